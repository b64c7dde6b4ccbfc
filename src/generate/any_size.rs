//! Puzzle making for every shape but 9x9.

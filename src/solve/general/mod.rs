//! The solver for every shape but 9x9.

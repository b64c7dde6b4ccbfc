//! From paths to located puzzles.

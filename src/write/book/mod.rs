//! Puzzles and answers laid out as a PDF.

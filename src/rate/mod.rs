//! Human solving techniques, and ratings on the Sudoku Explainer scale.

//! What goes into a book: its plan, and the puzzles of each section.

mod gather;
pub(crate) mod plan;
mod shelf;

pub(crate) use gather::{Gatherer, Notice, Terms};
pub(crate) use shelf::Shelf;

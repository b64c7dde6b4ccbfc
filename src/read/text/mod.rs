//! Puzzles in plain text: a line each, or a line a row.
//!
//! Each line is classified alone (`line`), on any thread. The [`Assembler`] then takes the lines in
//! order, and gathers rows up to a sure bound, such as a title. `resolve` cuts those into blocks
//! (`bounds`), and makes each a grid (`fit`, `columns`, `digits`) or an error. `inline` and `pairing`
//! tell the puzzles from their answers, within a line and across lines.

mod assemble;
mod block;
mod bounds;
mod columns;
mod digits;
mod fields;
mod fit;
mod inline;
mod line;
mod pairing;
pub(super) mod quick;
mod resolve;
mod row;
mod token;
mod value;
mod wrapped;

use std::sync::Arc;

pub(super) use assemble::Assembler;
pub(super) use digits::{Spelled, grid_of, record_of};
pub(super) use line::{Item, classify};
pub(super) use token::{Token, counts_on, largest};
pub(super) use value::{is_prose, puzzle_in, seems_a_puzzle};

use super::{Options, Record};

/// The records of a whole text, and how many answers were assumed among them.
pub(super) fn read(text: &[u8], options: &Arc<Options>) -> (Vec<Record>, u64) {
    let mut assembler = Assembler::new(Arc::clone(options));
    let mut records = Vec::new();
    for item in classify(text, 1, options) {
        assembler.push(item, &mut records);
    }
    assembler.finish(&mut records);
    (records, assembler.pairs_assumed)
}

//! Tables with a puzzle a row, from delimited text, a sheet or Parquet.
//!
//! A source finds the `header`, from which and the first row the `columns` are settled. It then gives
//! the values of each row to [`Rows`].

mod clues;
mod columns;
mod delimited;
mod header;
mod rows;
mod split;

pub(super) use columns::Columns;
pub(super) use delimited::{Table, detect};
pub(super) use header::Header;
pub(super) use rows::{Row, Rows};
pub(super) use split::record_length;

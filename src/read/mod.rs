//! Puzzles from files, folders, archives and streams, in the layouts that people keep them in.
//!
//! The layout is found from the content. What cannot be read for certain is an [`Error`], never a guess.
//! So is a [`Variant`](crate::Variant), which [`corpus`](crate::corpus) reads.
//!
//! ```no_run
//! for puzzle in gridmill::read::path("puzzles") {
//!     match puzzle {
//!         Ok(puzzle) => println!("{}: {}", puzzle.location, puzzle.grid),
//!         Err(error) => eprintln!("{error}"),
//!     }
//! }
//! ```

// Reading has three stages. One thread walks, unpacks and cuts the input into chunks (`source`). Any
// thread parses a chunk (`chunk`), as `text`, a `table` or a `document`. The `Sequencer` then takes the
// parsed chunks in order, and does the little that needs memory of what came before.
//
// Tables and documents only supply named, typed values. `fields` makes records of those, by what
// their `names` mean and the `roles` that follow. An answer is looked for, and not read: see `reply`.

mod api;
mod chunk;
mod decode;
mod document;
mod fault;
mod fields;
mod layout;
mod lone_answers;
mod names;
mod notation;
mod options;
mod pattern;
mod record;
mod reply;
mod roles;
mod row;
mod ruled;
mod sequence;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod typography;
mod variant;

pub use api::{Error, Location, Puzzle, Puzzles, bytes, path, reader};
pub(crate) use api::{first, records_of};
pub(crate) use chunk::{Chunk, Parsed};
pub(crate) use decode::decoded;
pub(crate) use document::is_guarded;
#[cfg(feature = "parquet")]
pub(crate) use document::parquet::{Source as ParquetSource, stored};
pub use fault::Fault;
pub(crate) use options::{InputFormat, Options, glob_set};
pub use pattern::PatternError;
pub(crate) use record::{Answer, Record};
pub(crate) use reply::{Mould, answer_in, final_one};
pub(crate) use row::{Copied, Heading, TableRow, needs_guard};
pub(crate) use sequence::{Batch, Run, Sequencer};
pub(crate) use source::{SkipReason, Skipped, chunks, total_bytes, without_compression};

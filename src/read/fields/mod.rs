//! From named, typed values to records, whatever format they came in.
//!
//! A source yields a [`Value`] for each row or document. `flatten` turns it into the fields of one record,
//! a `survey`, and sees what each holds (`grid`). `record` gives them their roles, and `walk` passes the
//! result on. Lists and maps within the record are a `collection`, whose items are read in the same way.

mod answer;
mod collection;
mod flatten;
mod grid;
mod name;
mod record;
mod rules;
mod survey;
mod usual;
mod value;
mod walk;

use grid::{classic, is_rounded};
pub(super) use name::{Name, Names, Note};
pub(super) use record::Settled;
pub(super) use usual::{Usual, is_rounded_puzzle};
pub(super) use value::{Member, Members, Value, Visit};
pub(super) use walk::Reader;

/// A member, and what its name means where it stands.
pub(super) type Named<'a> = (Member<'a>, Name);

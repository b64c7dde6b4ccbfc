//! From findings to bytes: tables, puzzle layouts, pages and books, and the files that hold them.

pub(crate) mod book;
mod column;
mod destination;
mod file_name;
mod filing;
mod folder;
mod format;
pub(crate) mod html;
mod layout;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod sink;
pub(crate) mod steps;
mod table;
mod template;
pub(crate) mod terminal;
pub(crate) mod text;
mod trace;
mod walls;

pub use column::Column;
pub(crate) use destination::{Destination, content_of};
pub(crate) use file_name::name_template;
pub(crate) use filing::{Filing, Slip};
pub(crate) use folder::Folder;
pub(crate) use format::{Encoded, Encoder, Form, Format};
pub(crate) use layout::Layout;
pub(crate) use sink::Sink;
pub(crate) use table::{Field, Kind, Table, TableFormat, Value, escaped_for};
pub(crate) use template::Template;
pub(crate) use trace::Trace;

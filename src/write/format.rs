//! Sets of puzzles as bytes, in a layout or as the rows of a table.

use super::{Column, Filing, Layout, Slip, Table, TableFormat};
use crate::study::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Layout(Layout),
    Table(TableFormat),
}

impl Format {
    pub(crate) fn all() -> Vec<Self> {
        Layout::ALL
            .iter()
            .copied()
            .map(Self::Layout)
            .chain(TableFormat::ALL.iter().copied().map(Self::Table))
            .collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Layout(layout) => layout.name(),
            Self::Table(format) => format.name(),
        }
    }

    pub(crate) fn layout(self) -> Option<Layout> {
        if let Self::Layout(layout) = self { Some(layout) } else { None }
    }

    pub(crate) fn table(self) -> Option<TableFormat> {
        match self {
            Self::Layout(_) => None,
            Self::Table(format) => Some(format),
        }
    }

    pub(crate) fn is_picture(self) -> bool {
        matches!(self, Self::Layout(layout) if layout.is_picture())
    }

    /// What goes between two puzzles of one file.
    pub(crate) fn separator(self) -> &'static [u8] {
        if let Self::Layout(layout) = self { layout.separator() } else { b"" }
    }
}

/// Turns puzzles into bytes, on any thread.
#[derive(Clone)]
pub(crate) struct Encoder {
    pub(crate) form: Form,
    /// If they go into a folder.
    pub(crate) filing: Option<Filing>,
}

#[derive(Clone)]
pub(crate) enum Form {
    Layout(Layout),
    Table(Table, Vec<Column>),
}

/// Encoded puzzles, which can still be told apart.
#[derive(Default)]
pub(crate) struct Encoded {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// One for each puzzle, if they go into a folder.
    pub(crate) slips: Vec<Slip>,
}

impl Encoder {
    pub(crate) fn push(&self, row: &Row, encoded: &mut Encoded) {
        encoded.push(|bytes| match &self.form {
            Form::Layout(layout) => {
                row.puzzle.into_iter().for_each(|(puzzle, _)| layout.write(puzzle, bytes))
            }
            Form::Table(table, columns) => table.row(bytes, |column| columns[column].value(row)),
        });
        if let Some((filing, (puzzle, findings))) = self.filing.as_ref().zip(row.puzzle) {
            encoded.slips.push(filing.slip(puzzle, findings, |column| column.value(row)));
        }
    }
}

impl Encoded {
    /// Adds the puzzle that `encode` appends to its argument.
    pub(crate) fn push(&mut self, encode: impl FnOnce(&mut Vec<u8>)) {
        encode(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.bytes[start..end])
    }
}

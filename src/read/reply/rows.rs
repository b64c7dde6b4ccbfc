//! Which of the rows that follow one another make a grid.

use std::ops::RangeInclusive;

use crate::read::Fault;
use crate::read::text::{self, Token};

/// A run of cells that is about as wide as the grid.
pub(super) struct Row {
    pub(super) line: u64,
    /// Its cells, if it has the right number.
    pub(super) plain: Option<Vec<Token>>,
    /// The same, if its first number is a label.
    pub(super) labelled: Option<(u32, Vec<Token>)>,
    pub(super) width: usize,
    /// Whether words stand beside it on its line.
    pub(super) is_worded: bool,
    /// Whether an empty line or a change of wording sets it apart from the row before.
    pub(super) is_apart: bool,
}

/// Some lines, and their cells or why they are no grid.
pub(super) type Block = (RangeInclusive<u64>, Result<Vec<Token>, Fault>);

impl Row {
    pub(super) fn is_blank(&self) -> bool {
        self.plain.as_ref().is_some_and(|cells| cells.iter().all(|cell| matches!(cell, Token::Mark(_))))
    }

    fn is_damaged(&self) -> bool {
        self.plain.is_none() && self.labelled.is_none()
    }

    pub(super) fn is_full(&self) -> bool {
        self.plain.as_ref().is_some_and(|cells| !cells.iter().any(|cell| cell.may_be_blank()))
    }

    pub(super) fn is_in_order(&self) -> bool {
        self.plain
            .as_ref()
            .is_some_and(|cells| cells.windows(2).all(|pair| text::counts_on(pair[0], pair[1])))
    }

    /// Whether it may number the columns, or be the empty header of a table.
    fn may_be_header(&self) -> bool {
        self.is_blank() || self.is_in_order()
    }
}

/// The grids among `rows`, and what is nearly one. Paragraphs are taken whole, so a grid may have empty lines
/// between its bands, and a stray row does not shift it.
pub(super) fn blocks(rows: &[Row], side: usize) -> Vec<Block> {
    let (mut blocks, mut spare) = (Vec::new(), Vec::new());
    let mut held: Vec<&[Row]> = Vec::new();
    let give_up = |spare: &mut Vec<&Row>, blocks: &mut Vec<Block>| {
        blocks.extend((spare.len() * 3 > side * 2).then(|| block(spare, side)));
        spare.clear();
    };
    for paragraph in rows.chunk_by(|_, next| !next.is_apart) {
        held.push(trimmed(paragraph, side, !rows.len().is_multiple_of(side)));
        let count = |held: &[&[Row]]| held.iter().map(|rows| rows.len()).sum::<usize>();
        while held.len() > 1 && count(&held) > side {
            spare.extend(held.remove(0));
        }
        held.retain(|rows| !rows.is_empty());
        if count(&held) >= side {
            give_up(&mut spare, &mut blocks);
            let whole = Vec::from_iter(held.drain(..).flatten());
            let size = if whole.len().is_multiple_of(side) { side } else { whole.len() };
            blocks
                .extend(whole.chunks(size).filter(|rows| !is_checklist(rows)).map(|rows| block(rows, side)));
        }
    }
    spare.extend(held.into_iter().flatten());
    give_up(&mut spare, &mut blocks);
    blocks
}

/// `paragraph` without a header, and without a date or the like above or below a grid.
fn trimmed(mut paragraph: &[Row], side: usize, has_spare_rows: bool) -> &[Row] {
    while let [first, rest @ ..] = paragraph
        && first.is_damaged()
        && rest.len() >= side
    {
        paragraph = rest;
    }
    while let [rest @ .., last] = paragraph
        && last.is_damaged()
        && rest.len() >= side
    {
        paragraph = rest;
    }
    match paragraph {
        [first, rest @ ..]
            if first.may_be_header() && (rest.len() == side || has_spare_rows && rest.len() + 1 < side) =>
        {
            rest
        }
        _ => paragraph,
    }
}

/// Whether each line says that some unit has all the digits.
fn is_checklist(rows: &[&Row]) -> bool {
    rows.iter().all(|row| row.is_worded && row.plain.is_some() && row.plain == rows[0].plain)
}

fn block(rows: &[&Row], side: usize) -> Block {
    (rows[0].line..=rows[rows.len() - 1].line, cells(rows, side))
}

fn cells(rows: &[&Row], side: usize) -> Result<Vec<Token>, Fault> {
    if rows.len() != side {
        return Err(Fault::RowCount { found: rows.len(), side });
    }
    let labelled = || rows.iter().map(|row| row.labelled.as_ref());
    let first = rows[0].labelled.as_ref().map_or(0, |(label, _)| *label);
    if labelled().zip(first..).all(|(row, due)| row.is_some_and(|(label, _)| *label == due)) {
        return Ok(labelled().flatten().flat_map(|(_, cells)| cells).copied().collect());
    }
    match rows.iter().position(|row| row.plain.is_none()) {
        Some(at) => Err(Fault::RowWidth { row: at + 1, found: rows[at].width, expected: side }),
        None => Ok(rows.iter().flat_map(|row| row.plain.iter().flatten()).copied().collect()),
    }
}

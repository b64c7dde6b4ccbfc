//! One share of a run that is split over machines.

use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::read::{Answer, Batch, Run};
use crate::study::Origin;
use crate::write::Column;

/// Share `number` of `of`. Rows are dealt out in turn, like cards, so shards need no coordination,
/// slow puzzles spread evenly, and merging is taking a row from each in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, of: 1 };

    /// This shard's part of `0..count`.
    pub(crate) fn indices(self, count: u64) -> impl Iterator<Item = u64> + use<> {
        (self.number - 1..count).step_by(usize::try_from(self.of).unwrap_or(usize::MAX))
    }
}

/// A shard of the input, and the columns that will be written of it.
pub(crate) struct Share {
    pub(crate) shard: Shard,
    pub(crate) columns: Vec<Column>,
}

/// Added up over all batches, these identify the input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checksums {
    /// Of the digits and rules, in their order.
    pub(crate) puzzles: u64,
    /// Of whatever else in the input shows in the columns.
    pub(crate) trimmings: u64,
}

impl Share {
    /// Drops the records of other shards from `batch`, which has `before` records ahead of it in
    /// the input. Returns the checksums of them all.
    pub(super) fn thin(&self, batch: &mut Batch, before: u64) -> Checksums {
        let is_ours = |position: u64| position % self.shard.of == self.shard.number - 1;
        let (mut runs, mut checksums, mut bytes) = (Vec::new(), Checksums::default(), Vec::new());
        for (origin, position) in Origin::of_each(batch).zip(before..) {
            let mut crc = flate2::Crc::new();
            crc.update(&position.to_le_bytes());
            crc.update(origin.record.puzzle.as_ref().map_or(&[], |puzzle| puzzle.digits()));
            origin.record.variant().inspect(|variant| crc.update(variant.to_string().as_bytes()));
            let puzzles = crc.sum().into();
            bytes.clear();
            self.spell_trimmings(origin, &mut bytes);
            crc.update(&bytes);
            checksums += Checksums { puzzles, trimmings: crc.sum().into() };
            runs.extend(is_ours(position).then(|| Run {
                file: origin.file.into(),
                first_index: origin.index,
                len: 1,
            }));
        }
        let mut positions = before..;
        batch.records.retain(|_| positions.next().is_some_and(is_ours));
        batch.runs = runs;
        checksums
    }

    fn spell_trimmings(&self, Origin { file, index, record }: Origin, out: &mut Vec<u8>) {
        out.push(record.puzzle.as_ref().map_or(0, |puzzle| puzzle.shape().box_rows() as u8));
        for column in &self.columns {
            match (column, record.sudoku(), record.answer()) {
                (Column::File, ..) => out.extend(file.as_bytes()),
                (Column::Index, ..) => out.extend(index.to_le_bytes()),
                (Column::Line, ..) => out.extend(record.line.map_or(0, u64::from).to_le_bytes()),
                (Column::Label, ..) => out.extend(record.label().as_bytes()),
                (Column::Detail, Err(fault), _) => out.extend(fault.to_string().as_bytes()),
                (Column::Detail, ..) if record.caveat().is_some() => {
                    out.extend(record.caveat().map(|it| it as u8))
                }
                (Column::Answer, _, Some(Answer::Grid(answer))) => out.extend(answer.digits()),
                (Column::Answer, _, Some(Answer::Short(_))) => out.extend(b"short"),
                (Column::Answer, _, Some(Answer::Rounded)) => out.extend(b"rounded"),
                (Column::Answer, _, Some(Answer::Malformed(_) | Answer::NoGrid)) => out.extend(b"malformed"),
                _ => continue,
            }
            // No text or grid holds this byte, so it keeps neighbours apart.
            out.push(0xff);
        }
    }
}

impl AddAssign for Checksums {
    fn add_assign(&mut self, other: Self) {
        self.puzzles = self.puzzles.wrapping_add(other.puzzles);
        self.trimmings = self.trimmings.wrapping_add(other.trimmings);
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(number, of): (&str, &str)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? });
        let shard =
            text.split_once('/').and_then(parse).filter(|shard| (1..=shard.of).contains(&shard.number));
        shard.ok_or("expected I/N, such as 2/8, with I from 1 to N")
    }
}

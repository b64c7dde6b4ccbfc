//! One share of a run that is split over machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::read::{Batch, Run};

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

    /// Drops the records of other shards from `batch`, which has `before` records ahead of it in
    /// the input. Returns a checksum of them all, and adding those up identifies the input.
    pub(super) fn thin(self, batch: &mut Batch, before: u64) -> u64 {
        let is_ours = |position: u64| position % self.of == self.number - 1;
        let (mut runs, mut checksum, mut position) = (Vec::new(), 0u64, before);
        for (run, records) in batch.by_file() {
            for (record, index) in records.iter().zip(run.first_index..) {
                let mut crc = flate2::Crc::new();
                crc.update(&position.to_le_bytes());
                crc.update(record.puzzle.as_ref().map_or(&[], |puzzle| puzzle.digits()));
                checksum = checksum.wrapping_add(crc.sum().into());
                runs.extend(is_ours(position).then(|| Run {
                    file: run.file.clone(),
                    first_index: index,
                    len: 1,
                }));
                position += 1;
            }
        }
        let mut positions = before..;
        batch.records.retain(|_| positions.next().is_some_and(is_ours));
        batch.runs = runs;
        checksum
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

//! Reading the puzzles of `--against`.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use super::console;
use super::input::{Reading, Source};
use crate::corpus::Likeness;
use crate::corpus::dedupe::{Role, Sieve};
use crate::study::Origin;

/// Shows `sieve` every puzzle of `source`. Names the records that cannot be read, and returns their number.
pub(super) fn read(source: Source, likeness: Likeness, sieve: &mut Sieve) -> Result<(Reading, u64)> {
    let mut unreadable = 0;
    let reading = source.follow(
        |job, source| likeness.pass(job, source),
        |_, keyed| {
            sieve.sift(&keyed, Role::Catalogue);
            let complaints = Origin::of_each(&keyed.batch).filter_map(Origin::complaint);
            unreadable += complaints.inspect(|complaint| console::error(complaint)).count() as u64;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    ensure!(reading.found.records > unreadable, "--against holds no puzzle");
    Ok((reading, unreadable))
}

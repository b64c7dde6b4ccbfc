//! The outputs of a run that was split over machines: marking them, and joining them again.

mod error;
mod mark;
mod repeats;
mod rows;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;
use std::path::{Path, PathBuf};

pub(crate) use error::ShardError;
pub(crate) use mark::{Mark, Run, Terms, Work, hash_of};
use repeats::Repeats;

use super::Job;
use crate::write::{Format, Table};

const BYTES_PER_PIECE: usize = 1 << 18;

/// Every shard of one run, each once, in order.
pub(crate) struct Shards {
    pub(crate) files: Vec<PathBuf>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) format: Format,
}

/// Some whole rows of the joined output.
#[derive(Default)]
pub(crate) struct Joined<'a> {
    pub(crate) bytes: Vec<u8>,
    pub(crate) rows: u64,
    /// The position and the file of each puzzle that is left out, because another shard made it too.
    pub(crate) dropped: Vec<(u64, &'a Path)>,
}

impl Shards {
    /// `paths` is not empty. A pattern such as `part-*` names each mark too, which is no repeat.
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self, ShardError> {
        let is_mark = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "shard");
        let (marks, mut files): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_mark);
        let marked: Vec<_> =
            marks.iter().map(|mark| mark.with_extension("")).filter(|file| !files.contains(file)).collect();
        files.extend(marked);
        let (files, marks): (Vec<_>, Vec<_>) = complete_set(files)?.into_iter().unzip();
        let name = &marks[0].run.format;
        let format = Format::all().into_iter().find(|format| format.name() == name && !format.is_picture());
        Ok(Self { format: format.ok_or_else(|| ShardError::Format(name.clone()))?, files, marks })
    }

    /// The table that the rows belong to, if they do.
    pub(crate) fn table(&self) -> Option<Table> {
        Some(Table::new(self.format.table()?, self.marks[0].run.fields.clone(), false))
    }

    /// What a single run would have written after the header: a row from each shard in turn.
    pub(crate) fn join(
        &self,
        job: Job,
    ) -> Result<impl Iterator<Item = Result<Joined<'_>, ShardError>>, ShardError> {
        let mut repeats = Repeats::of(&self.marks[0].run, self.format)?;
        let open = |file: &PathBuf| rows::of(file, self.format).map_err(ShardError::reading(file));
        let mut readers = self.files.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        let total: u64 = self.marks.iter().map(|mark| mark.rows).sum();
        job.expect(total);

        let (mut turns, mut separator) = ((1..=total).zip((0..self.files.len()).cycle()), &b""[..]);
        let next_piece = move || {
            let mut piece = Joined::default();
            while piece.bytes.len() < BYTES_PER_PIECE
                && let Some((position, turn)) = turns.next()
            {
                let file = self.files[turn].as_path();
                let row = readers[turn].next().ok_or_else(|| ShardError::TooFewRows(file.into()))?;
                let row = row.map_err(ShardError::reading(file))?;
                if repeats.as_mut().map_or(Ok(false), |repeats| repeats.has(&row))? {
                    piece.dropped.push((position, file));
                } else {
                    piece.bytes.extend(separator.iter().chain(&row));
                    piece.rows += 1;
                    separator = self.format.separator();
                }
            }
            let read = piece.rows + piece.dropped.len() as u64;
            job.advance(read, read);
            Ok((read > 0).then_some(piece))
        };
        Ok(iter::repeat_with(next_piece).map_while(Result::transpose))
    }
}

/// The shards in order, if they are all of one run, and each is there once.
fn complete_set(files: Vec<PathBuf>) -> Result<Vec<(PathBuf, Mark)>, ShardError> {
    let mut marks = files
        .into_iter()
        .map(|file| Ok((Mark::read(&file)?, file)))
        .collect::<Result<Vec<_>, ShardError>>()?;
    // The newest mark states the most, so the others are held against it.
    marks.sort_by_key(|(mark, _)| Reverse(mark.version));
    for ((mark, file), (theirs, other)) in marks.iter().zip(marks.first().into_iter().cycle()) {
        let counts_differ = (mark.shard.of != theirs.shard.of).then_some("the number of shards differs");
        if let Some(difference) = counts_differ.or_else(|| mark.run.difference(&theirs.run)) {
            return Err(ShardError::DifferentRuns(file.clone(), other.clone(), difference));
        }
    }
    let mut set: BTreeMap<u64, (PathBuf, Mark)> = BTreeMap::new();
    for (mark, file) in marks {
        if let Some((twin, _)) = set.remove(&mark.shard.number) {
            return Err(ShardError::Repeated(mark.shard, twin, file));
        }
        set.insert(mark.shard.number, (file, mark));
    }
    let of = set.values().next().map_or(0, |(_, mark)| mark.shard.of);
    let first: Vec<String> = (1..=of)
        .filter(|number| !set.contains_key(number))
        .take(20)
        .map(|number| number.to_string())
        .collect();
    if !first.is_empty() {
        return Err(ShardError::Missing { count: of - set.len() as u64, of, first });
    }
    Ok(set.into_values().collect())
}

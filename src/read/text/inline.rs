//! The records of a line that holds whole grids: which are puzzles, and what comes with them.

use super::digits;
use super::fields::{self, Field};
use crate::read::names::Meaning;
use crate::read::notation::title;
use crate::read::roles::{self, Role, Sight};
use crate::read::{Fault, Options, Record, decode};

/// A line, as written and in plain symbols, and its grids.
pub(super) struct Inline<'a> {
    pub(super) written: &'a [u8],
    pub(super) line: &'a str,
    pub(super) fields: &'a [Field<'a>],
}

impl<'a> Inline<'a> {
    /// The text before each grid, and after the last.
    fn gaps(&self) -> impl Iterator<Item = &str> {
        let start = |field: &Field| fields::offset(field.text, self.line);
        let starts = [0].into_iter().chain(self.fields.iter().map(move |it| start(it) + it.text.len()));
        starts
            .zip(self.fields.iter().map(start).chain([self.line.len()]))
            .map(|(from, to)| &self.line[from..to])
    }

    /// The text before the first grid, if it may name it as no puzzle.
    pub(super) fn name(&self) -> Option<&str> {
        let is_full = self.fields[0].reading.as_ref().map_or(true, |(grid, _)| grid.is_full());
        self.gaps().next().filter(|name| is_full || name.trim_end().ends_with([':', '=']))
    }

    fn roles(&self) -> Vec<Role> {
        let field = |(at, (Field { text, reading }, name)): (usize, (&'a Field, &str))| {
            let sight = match reading {
                Ok((grid, _)) => Sight::Grid(grid),
                Err(Fault::DigitsDropped(_)) => Sight::Damaged { looks_full: at > 0 },
                Err(_) => Sight::Damaged { looks_full: !text.contains(['.', '0', '_', '*', '-', 'x']) },
            };
            let meaning = name.contains(char::is_alphabetic).then(|| Meaning::of(name));
            // A grid that is not called a puzzle, beside one that is, is no less one.
            let meaning = meaning.filter(|it| matches!(it, Meaning::Answer(_) | Meaning::Attempt));
            roles::Field { meaning: meaning.unwrap_or_default(), sight }
        };
        let mut fields: Vec<_> = self.fields.iter().zip(self.gaps()).enumerate().map(field).collect();
        if fields.iter().all(|field| field.meaning != Meaning::Unknown) {
            fields.iter_mut().for_each(|field| field.meaning = Meaning::Unknown);
        }
        roles::assign(&fields)
    }

    pub(super) fn add_records(&self, number: u64, options: &Options, records: &mut Vec<Record>) {
        let grid = |at: usize| self.fields[at].reading.as_ref().ok().map(|(grid, _)| grid);
        let roles: &[Role] = match self.fields.len() {
            1 => &[Role::Puzzle],
            2 if grid(1).zip(grid(0)).is_some_and(|(a, b)| roles::answers(a, b)) => {
                &[Role::Puzzle, Role::Answer(0)]
            }
            _ => &self.roles(),
        };
        let variant = self.gaps().find_map(|gap| title::variant_besides(gap, &options.rules));
        let variant = variant.or_else(|| roles.contains(&Role::Rules).then(title::region_map));
        let label = if options.want_labels || options.want_margins { self.label() } else { String::new() };
        for (at, field) in self.fields.iter().enumerate().filter(|(at, _)| roles[*at] == Role::Puzzle) {
            let mut record = digits::record_of(number, variant.clone().map_or(field.reading.clone(), Err));
            // In a long list, an answer is next to its puzzle.
            let mut near = (at.saturating_sub(32)..roles.len()).take(64).filter(|_| options.want_answers);
            if let Some(answer) = near.find(|&other| roles[other] == Role::Answer(at)) {
                digits::add_answer(&mut record, self.fields[answer].reading.as_ref().map(|(grid, _)| grid));
            }
            record.annotate(label.clone(), || self.margins(field), options);
            records.push(record);
        }
    }

    fn label(&self) -> String {
        let label = title::label_of(self.gaps());
        // Every puzzle of a list would get a copy.
        if self.fields.len() > 2 && label.len() > fields::LONGEST_RUN { String::new() } else { label }
    }

    /// What was written around `puzzle`, less each other grid and what sets it apart. A long list has none.
    fn margins(&self, puzzle: &Field) -> Option<[String; 2]> {
        const APART: [char; 6] = [' ', '\t', ',', ';', ':', '|'];
        let written = decode::text(Some(self.written).filter(|_| self.fields.len() <= 4)?);
        let (written, at) = (written.trim_end_matches(['\n', '\r']), fields::offset(puzzle.text, self.line));
        let around = (written != self.line).then(|| written.split_once(puzzle.text)).flatten();
        let (before, after) = around.unwrap_or((&self.line[..at], &self.line[at + puzzle.text.len()..]));
        let others = self.fields.iter().filter(|it| !it.text.is_empty() && !std::ptr::eq(*it, puzzle));
        Some(others.fold([before.into(), after.into()], |[before, after]: [String; 2], other| {
            match (before.split_once(other.text), after.split_once(other.text)) {
                (Some((left, right)), _) => [left.to_owned() + right.trim_start_matches(APART), after],
                (_, Some((left, right))) => [before, left.trim_end_matches(APART).to_owned() + right],
                (None, None) => [before, after],
            }
        }))
    }
}

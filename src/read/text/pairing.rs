//! Which of the grids that follow one another are puzzles, and which are their answers, boards or regions.

use std::collections::VecDeque;
use std::mem;

use super::digits;
use crate::grid::Grid;
use crate::read::names::{self, Meaning, Rank};
use crate::read::notation::variant::{self, Statement};
use crate::read::record::append;
use crate::read::{Fault, Record, roles};

/// How many puzzles can wait for a key of answers.
const MOST_WAITING: usize = 1000;

/// What the grids under a title are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) enum Part {
    #[default]
    Puzzles,
    Answers,
    /// Predictions, or a player's boards.
    Attempts,
    /// The part of a saved game that is the player's, whatever it holds.
    Saved,
}

/// The part that `title` opens, and whether it says nothing else.
pub(super) fn part_under(title: &str) -> Option<(Part, bool)> {
    let title = title.trim();
    let is_figure = title.rsplit_once(':').is_some_and(|(_, value)| value.trim().parse::<f64>().is_ok());
    let is_short = title.split_whitespace().nth(4).is_none() || title.ends_with([':', '*']);
    if is_figure || !is_short || !title.contains(char::is_alphabetic) {
        return None;
    }
    let saved = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];
    let part = match Meaning::of(title) {
        _ if saved.iter().any(|name| title.eq_ignore_ascii_case(name)) => Part::Saved,
        Meaning::Answer(_) => Part::Answers,
        Meaning::Puzzle(rank) if rank < Rank::UNNAMED => Part::Puzzles,
        Meaning::Puzzle(_) | Meaning::Attempt | Meaning::Aside => Part::Attempts,
        Meaning::Label(_) | Meaning::Unknown => return None,
    };
    Some((part, names::words(title).len() == 1))
}

#[derive(Default)]
pub(super) struct Pairing {
    want_answers: bool,
    part: Part,
    /// Whether the next grid comes right under a title that names its part and nothing else.
    is_named: bool,
    /// Whether a title has announced a new puzzle, so that the rules stated next are not the last one's.
    is_announced: bool,
    variant: Option<Fault>,
    /// Puzzles that what follows may yet answer or condemn, and whether each has its answer.
    waiting: VecDeque<(Record, bool)>,
    /// The last puzzle, and whether it took several lines.
    last: Option<(Grid, bool)>,
    /// An answer that came when no puzzle lacked one.
    early: Option<Record>,
    /// Whether the text is more than a list of puzzles, which a pipe must get back line by line.
    is_mixed: bool,
    pub(super) puzzles: usize,
    answered: usize,
    pub(super) answers: u64,
}

impl Pairing {
    pub(super) fn new(want_answers: bool) -> Self {
        Self { want_answers, ..Self::default() }
    }

    pub(super) fn note_title(&mut self) {
        self.is_mixed = true;
        if self.part == Part::Saved {
            self.part = Part::Puzzles;
        }
    }

    pub(super) fn open(&mut self, part: Part, is_named: bool) {
        self.is_announced |= part == Part::Puzzles;
        // A key may give each answer its puzzle's title.
        if part != Part::Puzzles || self.part != Part::Answers || self.answered >= self.puzzles {
            (self.part, self.is_named) = (part, is_named);
        }
    }

    /// A variant holds until a later title calls a puzzle classic.
    pub(super) fn state(&mut self, statement: Statement, out: &mut [Record]) {
        match statement {
            Statement::Classic if self.is_announced && self.last.is_none() => {}
            Statement::Classic => self.variant = None,
            Statement::Name(fault) => {
                (self.variant, self.is_announced, self.last) = (Some(fault), true, None)
            }
            Statement::Rule(fault) => {
                if !self.is_announced {
                    self.condemn(fault.clone(), out);
                }
                (self.variant, self.is_announced, self.last) = (Some(fault), true, None);
            }
        }
    }

    /// Refuses the last puzzle, unless it has gone down a pipe.
    pub(super) fn condemn(&mut self, fault: Fault, out: &mut [Record]) {
        let last = self.waiting.back_mut().map(|(record, _)| record).or(out.last_mut());
        last.into_iter().for_each(|record| record.puzzle = Err(fault.clone()));
    }

    /// Takes one-line grids. After the first few of a plain list, they need no look.
    pub(super) fn push_lines(&mut self, mut records: Vec<Record>, out: &mut Vec<Record>) {
        let is_plain =
            !self.is_mixed && !self.want_answers && self.part == Part::Puzzles && self.variant.is_none();
        if is_plain && self.puzzles > 1 && records.len() > 1 {
            let last = records.split_off(records.len() - 1);
            self.release(0, out);
            self.puzzles += records.len();
            append(out, mem::replace(&mut records, last));
        }
        records.into_iter().for_each(|record| self.push(record, false, out));
    }

    pub(super) fn push(&mut self, record: Record, is_block: bool, out: &mut Vec<Record>) {
        let (is_named, grid) = (mem::take(&mut self.is_named), record.puzzle.as_ref().ok());
        let beside = grid.zip(self.last.as_ref());
        let is_map = (is_block || self.is_mixed || self.puzzles < 2) && grid.is_some_and(Grid::is_region_map);
        let follows = beside
            .is_some_and(|(grid, (last, was_block))| is_block && *was_block && roles::answers(grid, last));
        let is_work = self.part != Part::Puzzles
            && (grid.map_or(is_named, |grid| {
                grid.is_full() || is_named && grid.clues() * 5 > grid.digits().len() * 4
            }) || beside
                .is_some_and(|(grid, (last, _))| grid == last && is_named || roles::extends(grid, last)));
        if self.part == Part::Saved && (is_named || is_block)
            || is_map && beside.is_some() && grid.is_some_and(Grid::is_box_map)
        {
            // Neither says anything new.
        } else if is_map && !grid.is_some_and(Grid::is_box_map) {
            let fault = Fault::Variant(variant::REGION_MAP.into());
            if self.puzzles == 0 {
                self.variant = Some(fault)
            } else {
                self.condemn(fault, out)
            }
            self.is_mixed = true;
        } else if follows || is_work && self.answered < self.puzzles {
            self.answer(&record);
        } else if is_work {
            let earlier = self.early.replace(record);
            self.settle(earlier, out);
        } else {
            self.add_puzzle(record, is_block, out);
        }
    }

    fn add_puzzle(&mut self, mut record: Record, is_block: bool, out: &mut Vec<Record>) {
        let solves = |early: &mut Record| matches!((&early.puzzle, &record.puzzle), (Ok(full), Ok(puzzle)) if roles::answers(full, puzzle));
        let (answer, other) = (self.early.take_if(solves), self.early.take());
        self.settle(other, out);
        self.last = record.puzzle.as_ref().ok().map(|grid| (grid.clone(), is_block));
        if let (Some(fault), Ok(_)) = (&self.variant, &record.puzzle) {
            record.puzzle = Err(fault.clone());
        }
        self.waiting.push_back((record, false));
        (self.puzzles, self.part, self.is_announced) = (self.puzzles + 1, Part::Puzzles, false);
        answer.inspect(|answer| self.answer(answer));
        self.release(
            if self.want_answers { MOST_WAITING } else { usize::from(is_block || self.is_mixed) },
            out,
        );
    }

    /// Gives `answer` to the waiting puzzle whose givens it has most of. An attempt yields to a later answer.
    fn answer(&mut self, answer: &Record) {
        let is_final = self.part != Part::Attempts;
        self.answered = self.puzzles.min(self.answered + usize::from(is_final));
        self.answers += 1;
        let percent = |record: &Record| match (&record.puzzle, &answer.puzzle) {
            (Ok(puzzle), Ok(grid)) => {
                let kept = puzzle
                    .digits()
                    .iter()
                    .zip(grid.digits())
                    .filter(|(given, digit)| **given != 0 && given == digit);
                kept.count() * 100 / puzzle.clues().max(1)
            }
            _ => 0,
        };
        // A key for a long list begins with puzzles that no longer wait.
        let least = if self.puzzles - self.answered < MOST_WAITING / 2 { 0 } else { 90 };
        let open = self.waiting.iter_mut().filter(|(_, is_answered)| self.want_answers && !is_answered);
        if let Some((record, is_answered)) =
            open.max_by_key(|(it, _)| percent(it)).filter(|(it, _)| percent(it) >= least)
            && let Ok(puzzle) = &record.puzzle
        {
            record.extras_mut().answer = Some(digits::as_answer(answer.puzzle.as_ref(), puzzle));
            *is_answered = is_final;
        }
    }

    /// An answer to no puzzle is a puzzle itself, if none has come before it.
    fn settle(&mut self, early: Option<Record>, out: &mut Vec<Record>) {
        if self.puzzles == 0 { out.extend(early) } else { self.answers += u64::from(early.is_some()) }
    }

    fn release(&mut self, kept: usize, out: &mut Vec<Record>) {
        out.extend(self.waiting.drain(..self.waiting.len().saturating_sub(kept)).map(|(record, _)| record));
    }

    pub(super) fn finish(&mut self, out: &mut Vec<Record>) {
        // What is said after the only puzzle is said of it.
        if let Some(fault) = self.variant.take().filter(|_| self.puzzles == 1 && self.is_announced) {
            self.condemn(fault, out);
        }
        let early = self.early.take();
        self.settle(early, out);
        self.release(0, out);
    }
}

//! Which of the grids that follow one another are puzzles, and which are their answers, boards or regions.

use std::collections::VecDeque;
use std::mem;

use super::digits;
use crate::grid::Grid;
use crate::read::notation::title::{self, InForce, Part, Statement};
use crate::read::record::append;
use crate::read::{Fault, Record, roles};
use crate::variant::format::jigsaw;

/// How many puzzles can wait for a key of answers.
const MOST_WAITING: usize = 1000;

#[derive(Default)]
pub(super) struct Pairing {
    want_answers: bool,
    titles: InForce,
    /// Puzzles that what follows may yet answer or condemn.
    waiting: VecDeque<Record>,
    /// The last puzzle, and whether it took several lines.
    last: Option<(Grid, bool)>,
    /// An answer that came when no puzzle lacked one.
    early: Option<Record>,
    /// Whether the text starts with a map of regions, so that each stands above its puzzle.
    do_maps_lead: bool,
    map_above: Option<Vec<u8>>,
    /// Whether the text is more than a list, which a pipe gets back line by line.
    is_mixed: bool,
    unanswered: usize,
    is_after_answer: bool,
    /// How many puzzles have come since anything else.
    in_a_row: usize,
    pub(super) puzzles: usize,
    pub(super) answers: u64,
}

impl Pairing {
    pub(super) fn new(want_answers: bool) -> Self {
        Self { want_answers, ..Self::default() }
    }

    pub(super) fn note(&mut self, statement: Statement, out: &mut Vec<Record>) {
        (self.is_mixed, self.in_a_row) = (true, 0);
        let fault = self.titles.note(statement, self.unanswered > 0);
        self.condemn(fault, out);
    }

    /// Refuses the last puzzle for any `fault`. If it has gone down a pipe, an error follows it.
    pub(super) fn condemn(&mut self, fault: Option<Fault>, out: &mut Vec<Record>) {
        match (fault.filter(|_| self.puzzles > 0), self.waiting.back_mut().or(out.last_mut())) {
            (Some(fault), Some(record)) => record.refuse(&fault),
            (fault, _) => out.extend(fault.map(|it| Record::fault(0, it))),
        }
    }

    /// Takes one-line grids. Those in the middle of a plain list need no look.
    pub(super) fn push_lines(&mut self, records: Vec<Record>, out: &mut Vec<Record>) {
        let mut records = records.into_iter();
        while (self.in_a_row < 2 || self.want_answers && self.is_mixed || self.titles.variant.is_some())
            && let Some(record) = records.next()
        {
            self.push(record, false, out);
        }
        if let Some(last) = records.next_back() {
            self.puzzles += records.len();
            self.unanswered += records.len();
            self.release(0, out);
            append(out, records.collect());
            self.push(last, false, out);
        }
    }

    pub(super) fn push(&mut self, record: Record, is_block: bool, out: &mut Vec<Record>) {
        let (is_named, grid) = (mem::take(&mut self.titles.is_named), record.puzzle.as_ref().ok());
        let map = grid.filter(|it| self.is_map(it, is_block));
        let pair = grid.zip(self.last.as_ref());
        let follows = pair.is_some_and(|(grid, last)| is_block && last.1 && roles::answers(grid, &last.0));
        let extends = || pair.is_some_and(|(grid, last)| *grid == last.0 || roles::extends(grid, &last.0));
        let is_filled =
            |grid: &Grid| grid.is_full() || is_named && grid.clues() * 5 > grid.digits().len() * 4;
        let is_work = self.titles.part != Part::Puzzles && (extends() || grid.map_or(is_named, is_filled));
        if map.is_some() {
            (self.is_mixed, self.in_a_row) = (true, 0);
        }
        match map {
            _ if self.titles.part == Part::Saved && (is_named || is_block) => {}
            Some(map) if !map.is_box_map() => self.take_map(map.digits(), out),
            Some(_) if pair.is_some() => {}
            _ if record.is_whole() => self.add_puzzle(record, is_block, out),
            _ if follows || is_work && self.unanswered > 0 => self.answer(&record),
            _ if is_work => self.hold_early(record, out),
            _ => self.add_puzzle(record, is_block, out),
        }
    }

    /// An answer may be foolish enough to pass for a damaged map, and a test of solvers for the boxes.
    fn is_map(&self, grid: &Grid, is_block: bool) -> bool {
        jigsaw::looks_like_map(grid)
            && (self.titles.part == Part::Puzzles || grid.is_region_map())
            && (is_block || self.in_a_row < 2 || !grid.is_box_map())
    }

    /// Takes a map of regions, for the last puzzle or the next.
    pub(super) fn take_map(&mut self, labels: &[u8], out: &mut Vec<Record>) {
        (self.is_mixed, self.in_a_row) = (true, 0);
        self.do_maps_lead |= self.puzzles == 0;
        if self.do_maps_lead {
            self.titles.variant.get_or_insert_with(title::region_map);
            return self.replace_map(Some(labels.into()), out);
        }
        match self.waiting.back_mut().or(out.last_mut()) {
            Some(last) => last.divide(self.last.as_ref().map(|it| &it.0), labels),
            None => out.push(Record::fault(0, title::region_map())),
        }
    }

    fn replace_map(&mut self, next: Option<Vec<u8>>, out: &mut Vec<Record>) {
        if mem::replace(&mut self.map_above, next).is_some() {
            self.release(0, out);
            out.push(Record::fault(0, Fault::Ambiguous("a map of jigsaw regions has no puzzle under it")));
        }
    }

    fn add_puzzle(&mut self, mut record: Record, is_block: bool, out: &mut Vec<Record>) {
        let answer = self.early.take_if(|early| solves(early, &record));
        self.replace_early(None, out);
        let before = mem::replace(&mut self.last, record.puzzle.clone().ok().map(|grid| (grid, is_block)));
        // In a text that has lost its first puzzle, each map belongs to the one before. The givens show that.
        let givens = self.last.as_ref().map(|it| &it.0);
        let map = self.map_above.take().filter(|map| givens.is_some_and(|givens| jigsaw::fits(map, givens)));
        map.iter().for_each(|map| record.divide(givens, map));
        let is_open =
            |fault: &&Fault| record.sudoku().is_ok() && (map.is_none() || **fault != title::region_map());
        if let Some(fault) = self.titles.variant.as_ref().filter(is_open) {
            record.refuse(fault);
        }
        let is_variant = record.variant().is_some();
        self.waiting.push_back(record);
        // Puzzles that the last answers passed over get none.
        self.unanswered = if mem::take(&mut self.is_after_answer) { 1 } else { self.unanswered + 1 };
        (self.puzzles, self.in_a_row) = (self.puzzles + 1, self.in_a_row + 1);
        self.titles.pass_puzzle();
        answer.inspect(|answer| self.answer(answer));
        // A run of errors must reach the limits on them.
        let may_wait = self.want_answers && (before.is_some() || self.last.is_some() || is_variant);
        let kept = if may_wait { MOST_WAITING } else { 1 };
        self.release(if is_block || self.is_mixed { kept } else { 0 }, out);
    }

    /// Gives `answer` to the puzzle that it solves, else to the next in turn. An attempt leaves that open.
    fn answer(&mut self, answer: &Record) {
        let solved = self.waiting.iter().position(|it| it.answer().is_none() && solves(answer, it));
        let due = self.waiting.len().checked_sub(self.unanswered.max(1));
        if let Some(record) = solved.or(due).filter(|_| self.want_answers).map(|at| &mut self.waiting[at]) {
            digits::add_answer(record, answer.puzzle.as_ref());
        }
        self.unanswered = self.unanswered.saturating_sub((self.titles.part != Part::Attempts).into());
        (self.answers, self.is_after_answer) = (self.answers + 1, true);
    }

    /// It may yet be taken for a puzzle, so the rules in force are its own.
    fn hold_early(&mut self, mut answer: Record, out: &mut Vec<Record>) {
        self.titles.variant.iter().for_each(|fault| answer.refuse(fault));
        self.replace_early(Some(answer), out);
    }

    /// An answer to no puzzle is a puzzle itself, if none has come before it.
    fn replace_early(&mut self, next: Option<Record>, out: &mut Vec<Record>) {
        let early = mem::replace(&mut self.early, next);
        if self.puzzles == 0 { out.extend(early) } else { self.answers += u64::from(early.is_some()) }
    }

    fn release(&mut self, kept: usize, out: &mut Vec<Record>) {
        out.extend(self.waiting.drain(..self.waiting.len().saturating_sub(kept)));
    }

    pub(super) fn finish(&mut self, out: &mut Vec<Record>) {
        // What is said after the only puzzle is said of it.
        self.condemn(self.titles.left_over().filter(|_| self.puzzles == 1), out);
        self.replace_early(None, out);
        self.replace_map(None, out);
        self.release(0, out);
    }
}

fn solves(answer: &Record, puzzle: &Record) -> bool {
    matches!((&answer.puzzle, &puzzle.puzzle), (Ok(answer), Ok(puzzle)) if roles::answers(answer, puzzle))
}

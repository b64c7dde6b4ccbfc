//! Which fields of a record are its puzzles, their answers, its rules and its label.
//!
//! A record is a row of a table, an object of a document, a chat, or the grids on a line of text.
//! Every reader asks [`assign`], so the same fields mean the same in any format.

use super::names::{Meaning, Rank};
use crate::grid::Grid;
use crate::variant::format::jigsaw;

/// What [`assign`] needs to know of a field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub(super) meaning: Meaning,
    pub(super) sight: Sight<'a>,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight<'a> {
    Grid(&'a Grid),
    /// Nearly a grid.
    Damaged {
        looks_full: bool,
    },
    /// Enough to hold a grid, in no layout that is known.
    Unread,
    /// Null or empty.
    Missing,
    /// The name or the clues of a variant.
    Rules,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// If the field holds no sound grid, the record is an error.
    Puzzle,
    /// The solution that came with the field at this place.
    Answer(usize),
    /// Any other grid: a copy of the puzzle, a prediction, a player's board.
    Attempt,
    /// The puzzles of the record are not classic.
    Rules,
    Label,
    Other,
}

/// More grids than this make a list, in which each is compared with its neighbours alone.
const MOST_COMPARED: usize = 32;

/// The role of each field.
pub(super) fn assign(fields: &[Field]) -> Vec<Role> {
    let role = |field: &Field| match field.sight {
        Sight::Rules => Role::Rules,
        Sight::Grid(_) | Sight::Damaged { .. } => Role::Attempt,
        _ => Role::Other,
    };
    let mut record = Record { fields, roles: fields.iter().map(role).collect(), is_list: false };
    let grids = record.with_role(Role::Attempt).count();
    record.is_list = grids > MOST_COMPARED;
    if grids > 1 {
        record.find_region_maps();
    }
    let puzzles = record.puzzles();
    puzzles.iter().for_each(|&at| record.roles[at] = Role::Puzzle);
    match puzzles[..] {
        [puzzle] => record.answer_one(puzzle),
        _ => record.answer_several(&puzzles),
    }
    record.find_label();
    record.roles
}

/// Whether a grid that only follows `puzzle`, in a list or a text, is taken for its answer.
pub(super) fn answers(grid: &Grid, puzzle: &Grid) -> bool {
    grid.is_full() && extends(grid, puzzle)
}

/// Whether `grid` is `puzzle` with more cells filled in. Almost anything agrees with a few givens.
pub(super) fn extends(grid: &Grid, puzzle: &Grid) -> bool {
    // With no early exit, this is vectorised.
    let agrees = |all, (&given, &digit): (&u8, &u8)| all & ((given == 0) | (given == digit));
    grid.digits().len() == puzzle.digits().len()
        && (puzzle.digits().len().div_ceil(5)..grid.clues()).contains(&puzzle.clues())
        && puzzle.digits().iter().zip(grid.digits()).fold(true, agrees)
}

/// Whether `grid` is a go at `puzzle`, however poor.
pub(super) fn is_attempt_at(grid: &Grid, puzzle: &Grid) -> bool {
    grid.is_full() && !puzzle.is_full() || grid == puzzle || keeps_most_givens(grid, puzzle)
}

pub(super) fn keeps_most_givens(grid: &Grid, puzzle: &Grid) -> bool {
    let is_kept = |&(&given, &digit): &(&u8, &u8)| given != 0 && given == digit;
    let kept = puzzle.digits().iter().zip(grid.digits()).filter(is_kept).count();
    grid.digits().len() == puzzle.digits().len() && kept * 4 > puzzle.clues() * 3
}

impl<'a> Field<'a> {
    fn grid(&self) -> Option<&'a Grid> {
        if let Sight::Grid(grid) = self.sight { Some(grid) } else { None }
    }

    /// Whether it is a grid with no blank, or looks like one.
    fn is_full(&self) -> bool {
        self.grid().map_or(self.sight == Sight::Damaged { looks_full: true }, Grid::is_full)
    }

    fn is_sure(&self) -> bool {
        self.meaning.is_surely_puzzle()
    }

    fn puzzle_rank(&self) -> Option<Rank> {
        self.meaning.puzzle_rank()
    }
}

struct Record<'a> {
    fields: &'a [Field<'a>],
    /// Until a grid gets another role, it is an attempt.
    roles: Vec<Role>,
    is_list: bool,
}

impl Record<'_> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = usize> + Clone {
        (0..self.fields.len()).filter(move |&at| self.roles[at] == role)
    }

    fn first(&self, wanted: impl Fn(&Field) -> bool) -> Option<usize> {
        self.fields.iter().position(wanted)
    }

    /// A jigsaw's regions look like a grid, under any name or none.
    fn find_region_maps(&mut self) {
        for (field, role) in self.fields.iter().zip(&mut self.roles) {
            let is_map = |grid: &&Grid| match field.meaning {
                Meaning::Unknown => jigsaw::looks_like_map(grid),
                // A foolish answer may pass for a damaged map.
                _ => !field.is_sure() && grid.is_region_map(),
            };
            if let Some(map) = field.grid().filter(is_map) {
                *role = if map.is_box_map() { Role::Other } else { Role::Rules };
            }
        }
    }

    fn puzzles(&self) -> Vec<usize> {
        let grids = || self.with_role(Role::Attempt);
        let is_asked = |field: &Field| field.meaning == Meaning::Puzzle(Rank::ASKED);
        if let Some(asked) = self.first(is_asked) {
            let own = || grids().filter(|&at| is_asked(&self.fields[at]));
            let open = self.best_named(own().filter(|&at| !self.fields[at].is_full()));
            return if open.is_empty() { vec![own().next().unwrap_or(asked)] } else { open };
        }
        let open = self.best_named(grids().filter(|&at| !self.fields[at].is_full() && !self.is_played(at)));
        let missing = self.first(|field| field.is_sure() && field.sight == Sight::Missing);
        match (open.first(), missing) {
            (Some(&at), Some(missing)) if self.fields[at].puzzle_rank() >= Some(Rank::UNNAMED) => {
                vec![missing]
            }
            (Some(_), _) => open,
            (None, _) => self.puzzles_without_blanks(),
        }
    }

    /// Those of `candidates` whose names suit a puzzle best. Unless they have no names, copies count once.
    fn best_named(&self, candidates: impl Iterator<Item = usize> + Clone) -> Vec<usize> {
        let rank = |at: usize| self.fields[at].puzzle_rank();
        let Some(best) = candidates.clone().filter_map(rank).min() else { return Vec::new() };
        let mut chosen: Vec<usize> = Vec::new();
        for at in candidates.filter(|&at| rank(at) == Some(best)) {
            let is_copy = |&other: &usize| {
                let grid = self.fields[at].grid();
                grid.is_some_and(|grid| best != Rank::UNNAMED || grid.is_full())
                    && grid == self.fields[other].grid()
            };
            if self.is_list || !chosen.iter().any(is_copy) {
                chosen.push(at);
            }
        }
        chosen
    }

    /// Whether a grid that is not surely the puzzle extends another that may be.
    fn is_played(&self, at: usize) -> bool {
        let field = &self.fields[at];
        let Some(grid) = field.grid().filter(|_| !self.is_list && !field.is_sure()) else { return false };
        let mut others = self.fields.iter().filter(|other| other.puzzle_rank().is_some());
        others.any(|other| other.grid().is_some_and(|other| extends(grid, other)))
    }

    /// Where no field that may be the puzzle has a grid with blanks: the one that should have had it, or
    /// else the full grids.
    fn puzzles_without_blanks(&self) -> Vec<usize> {
        let grids = || self.with_role(Role::Attempt);
        let full = self.best_named(grids());
        let chosen = full.first().map(|&at| &self.fields[at]);
        if let Some(grid) = chosen.and_then(Field::grid) {
            let is_swapped = |field: &Field| {
                matches!(field.meaning, Meaning::Answer(_))
                    && field.grid().is_some_and(|own| extends(grid, own))
            };
            if let Some(swapped) = self.first(is_swapped) {
                return vec![swapped];
            }
        }
        let is_named = chosen.is_some_and(|field| field.puzzle_rank() < Some(Rank::UNNAMED));
        let has_grids = grids().next().is_some();
        let should_have_it = |field: &Field| match (field.sight, field.meaning) {
            (Sight::Unread | Sight::Missing, _) if field.is_sure() => !chosen.is_some_and(Field::is_sure),
            _ if is_named => false,
            (Sight::Other, _) => field.is_sure(),
            (Sight::Unread | Sight::Missing, Meaning::Puzzle(_)) => has_grids,
            (Sight::Unread, Meaning::Unknown) => has_grids && chosen.is_none(),
            _ => false,
        };
        match self.first(should_have_it) {
            Some(unreadable) => vec![unreadable],
            None if chosen.is_some() => full,
            // A table of nothing but solutions is still a table of grids to check.
            None => {
                let answer = grids().find(|&at| matches!(self.fields[at].meaning, Meaning::Answer(_)));
                let is_attempt = |field: &Field| field.meaning == Meaning::Attempt && field.is_full();
                Vec::from_iter(answer.or_else(|| grids().find(|&at| is_attempt(&self.fields[at]))))
            }
        }
    }

    /// The named reference, even if it is empty or damaged. Without one, any full grid.
    fn answer_one(&mut self, puzzle: usize) {
        let rank = |at: usize| {
            let (field, is_grid) = (&self.fields[at], self.roles[at] == Role::Attempt);
            let rank = match field.meaning {
                _ if !is_grid && self.roles[at] != Role::Other => return None,
                Meaning::Answer(rank) if rank == Rank::ASKED || field.sight != Sight::Other => rank,
                Meaning::Answer(_) | Meaning::Aside => return None,
                _ if !is_grid || !field.is_full() => return None,
                Meaning::Attempt => Rank::LAST,
                _ => Rank::UNNAMED,
            };
            Some((rank.tier(), !is_grid, rank, !field.is_full(), at))
        };
        if let Some((.., at)) = (0..self.fields.len()).filter_map(rank).min() {
            self.roles[at] = Role::Answer(puzzle);
        }
    }

    /// Gives each full grid to the puzzle that it solves, or else to its neighbour: the one after it if the
    /// record starts with a full grid, else the one before. An unnamed one that is left over is a puzzle.
    fn answer_several(&mut self, puzzles: &[usize]) {
        let grids: Vec<usize> = (0..self.fields.len())
            .filter(|&at| matches!(self.roles[at], Role::Puzzle | Role::Attempt))
            .collect();
        let answers_lead = grids.first().is_some_and(|&at| self.roles[at] == Role::Attempt);
        let mut is_answered = vec![false; self.fields.len()];
        for (place, &at) in grids.iter().enumerate() {
            let field = &self.fields[at];
            if self.roles[at] != Role::Attempt || !field.is_full() || field.meaning == Meaning::Aside {
                continue;
            }
            let is_solved = |&puzzle: &usize| {
                field
                    .grid()
                    .zip(self.fields[puzzle].grid())
                    .is_some_and(|(grid, puzzle)| answers(grid, puzzle))
            };
            let neighbour = grids.get(if answers_lead { place + 1 } else { place - 1 }).copied();
            let compared = if self.is_list { &[] } else { puzzles };
            let solved = compared.iter().copied().filter(is_solved);
            let is_open = |&puzzle: &usize| {
                self.roles[puzzle] == Role::Puzzle && !is_answered[puzzle] && !self.fields[puzzle].is_full()
            };
            match solved.clone().chain(neighbour).find(is_open) {
                Some(puzzle) => (self.roles[at], is_answered[puzzle]) = (Role::Answer(puzzle), true),
                None if field.meaning == Meaning::Unknown && solved.count() == 0 && !puzzles.is_empty() => {
                    self.roles[at] = Role::Puzzle;
                }
                None => {}
            }
        }
    }

    fn find_label(&mut self) {
        let rank = |at: usize| match (self.fields[at].meaning, self.roles[at]) {
            (Meaning::Label(rank), Role::Other | Role::Attempt) => Some((rank, at)),
            _ => None,
        };
        if let Some((_, at)) = (0..self.fields.len()).filter_map(rank).min() {
            self.roles[at] = Role::Label;
        }
    }
}

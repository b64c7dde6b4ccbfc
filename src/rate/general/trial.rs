//! Trials: suppose a digit, follow singles and clues, and meet a contradiction.
//!
//! The singles come in waves, all at once, so that a trial's length does not depend on where one looks first.

use super::board::{Board, Flow, GO_ON};
use super::clue::{self, Look, MOST_CELLS, View};
use super::reason::{Narrator, Reason, Trial};
use super::set::{self, Set};
use crate::rate::step::Link;
use crate::words::list;

const SHORT_WAVES: usize = 3;
const SHORT_CHOICES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Length {
    /// A few waves, from a cell with few candidates.
    Short,
    Any,
}

type Placement = (usize, u8);

/// Clues and houses are given by their numbers.
#[derive(Clone, Copy)]
pub(super) enum Contradiction {
    NoDigit { cell: usize },
    NoPlace { house: usize, digit: Set },
    Broken { clue: usize },
}

pub(super) fn sweep(board: &mut Board, length: Length) -> Flow {
    let (waves, choices) =
        if length == Length::Short { (SHORT_WAVES, SHORT_CHOICES) } else { (usize::MAX, usize::MAX) };
    let mut cells = Vec::from_iter((0..board.open.len()).filter(|&cell| board.choices(cell) <= choices));
    cells.sort_by_key(|&cell| board.choices(cell));
    for cell in cells {
        for digit in set::digits(board.open[cell]) {
            if board.deadline.has_passed() {
                return GO_ON;
            }
            let mut chain = vec![(cell, digit)];
            if let Err(contradiction) = board.clone().suppose(&mut chain, waves) {
                let before = board.alphabet.map(|_| board.clone());
                board.strike(cell, set::only(digit));
                board.because(|say| {
                    explain(say, &before.expect("there is an alphabet"), chain, contradiction)
                })?;
            }
        }
    }
    GO_ON
}

impl Board<'_> {
    /// Places the first of `chain`, then up to so many waves of singles, which it appends.
    pub(super) fn suppose(&mut self, chain: &mut Vec<Placement>, waves: usize) -> Result<(), Contradiction> {
        self.place(chain[0].0, chain[0].1);
        let mut singles = Vec::new();
        for wave in 0.. {
            self.follow_clues()?;
            self.find_singles(&mut singles)?;
            if singles.is_empty() || wave == waves {
                break;
            }
            for (cell, digit) in singles.drain(..) {
                // One that another has just ruled out leaves a contradiction for the next wave.
                if self.open[cell] & set::only(digit) != 0 {
                    self.place(cell, digit);
                    chain.push((cell, digit));
                }
            }
        }
        Ok(())
    }

    fn follow_clues(&mut self) -> Result<(), Contradiction> {
        let mut is_settled = self.clues.is_empty();
        while !is_settled {
            is_settled = true;
            let sets = &mut [0; MOST_CELLS];
            for at in 0..self.clues.len() {
                match clue::look(self, at, View::Candidates, sets) {
                    Look::Idle => {}
                    Look::Useful => is_settled = false,
                    Look::Broken => return Err(Contradiction::Broken { clue: at }),
                }
            }
        }
        Ok(())
    }

    fn find_singles(&self, singles: &mut Vec<Placement>) -> Result<(), Contradiction> {
        for (cell, (&open, &digit)) in self.open.iter().zip(&self.digits).enumerate() {
            if digit == 0 && set::is_single(open) {
                singles.push((cell, set::digits(open).next().ok_or(Contradiction::NoDigit { cell })?));
            }
        }
        for (number, (house, &missing)) in self.geometry.houses.iter().zip(&self.missing).enumerate() {
            if missing == 0 {
                continue;
            }
            let (open, lone) = set::tally(house.cells.iter().map(|&cell| self.open[cell]));
            if let Some(digit) = set::digits(missing & !open).next() {
                return Err(Contradiction::NoPlace { house: number, digit: set::only(digit) });
            }
            for digit in set::digits(lone) {
                let holder = house.cells.iter().find(|&&cell| self.open[cell] & set::only(digit) != 0);
                singles.extend(holder.map(|&cell| (cell, digit)));
            }
        }
        Ok(())
    }

    /// The contradiction that there would be without this placement, if it is a single.
    fn forcing(&self, (cell, digit): Placement) -> Option<Contradiction> {
        let digit = set::only(digit);
        let is_lone = |&house: &usize| {
            self.geometry.houses[house]
                .cells
                .iter()
                .all(|&other| other == cell || self.open[other] & digit == 0)
        };
        match self.open[cell] {
            open if open == digit => Some(Contradiction::NoDigit { cell }),
            open if open & digit == 0 => None,
            _ => self.geometry.homes[cell]
                .iter()
                .copied()
                .find(is_lone)
                .map(|house| Contradiction::NoPlace { house, digit }),
        }
    }

    /// The contradiction at the end of `chain`, if each link after the first is a single in its turn.
    fn replay(mut self, chain: impl Iterator<Item = Placement>) -> Option<Contradiction> {
        for (at, (cell, digit)) in chain.enumerate() {
            if at > 0 && (self.follow_clues().is_err() || self.forcing((cell, digit)).is_none()) {
                return None;
            }
            self.place(cell, digit);
        }
        self.follow_clues().and_then(|()| self.find_singles(&mut Vec::new())).err()
    }

    /// The candidates that `chain` looks at on its way to `end`. Any clue may have had a part in it.
    fn grounds(mut self, chain: &[Placement], end: Contradiction) -> Vec<(usize, Set)> {
        let mut met = vec![end];
        for pair in chain.windows(2) {
            self.place(pair[0].0, pair[0].1);
            met.extend(self.follow_clues().err().or_else(|| self.forcing(pair[1])));
        }
        met.extend((0..self.clues.len()).map(|clue| Contradiction::Broken { clue }));
        let each = |cells: &[usize], digits| Vec::from_iter(cells.iter().map(|&cell| (cell, digits)));
        let read = |met| match met {
            Contradiction::NoDigit { cell } => each(&[cell], Set::MAX),
            Contradiction::NoPlace { house, digit } => each(&self.geometry.houses[house].cells, digit),
            Contradiction::Broken { clue } => each(&self.clues[clue].clue.cells, Set::MAX),
        };
        met.into_iter().flat_map(read).collect()
    }

    /// Links each placement of `chain` to the earlier ones without which it is no single.
    fn links(&self, chain: &[Placement]) -> Vec<Link> {
        let mut links = Vec::new();
        let mut before = self.clone();
        for (spared, &(cell, digit)) in chain.iter().enumerate().take_while(|_| !self.deadline.has_passed()) {
            let mut board = before.clone();
            for (at, &next) in chain.iter().enumerate().skip(spared + 1) {
                if board.follow_clues().is_ok() && board.forcing(next).is_none() {
                    links.push([spared, at]);
                }
                board.place(next.0, next.1);
            }
            before.place(cell, digit);
        }
        // Where either of two would do, neither is needed.
        let loose = Vec::from_iter((1..chain.len()).filter(|&at| links.iter().all(|link| link[1] != at)));
        links.extend(loose.into_iter().map(|at| [at - 1, at]));
        links
    }
}

/// Keeps only the links that a contradiction needs.
fn explain(
    say: Narrator,
    board: &Board,
    mut chain: Vec<Placement>,
    mut contradiction: Contradiction,
) -> Reason {
    for spared in (1..chain.len()).rev() {
        let rest = chain[..spared].iter().chain(&chain[spared + 1..]).copied();
        if let Some(other) = (!board.deadline.has_passed()).then(|| board.clone().replay(rest)).flatten() {
            contradiction = other;
            chain.remove(spared);
        }
    }
    let ending = match contradiction {
        Contradiction::NoDigit { cell } => format!("no digit is left for {}", say.cells([cell])),
        Contradiction::NoPlace { house, digit } => {
            format!("{} has no place for {}", board.geometry.houses[house], say.digits(digit, "and"))
        }
        Contradiction::Broken { clue } => format!("{} cannot be met", say.name(board.clues[clue].clue)),
    };
    let mut claims = chain.iter().map(|&(cell, digit)| say.claim(cell, digit));
    let start = claims.next().unwrap_or_default();
    let words = format!("If {start}, then {}", list(claims.chain([ending.clone()]), "and"));
    let digits = chain.iter().fold(0, |digits, &(_, digit)| digits | set::only(digit));
    let reason = say.reason(words, chain.iter().map(|&(cell, _)| cell), digits);
    let read = board.clone().grounds(&chain, contradiction);
    let trial = Some(Trial { links: board.links(&chain), chain, ending });
    Reason { trial, read, ..reason }
}

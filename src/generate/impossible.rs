//! The requests that no puzzle can meet.

use super::{Method, Request};
use crate::grid::{Shape, ShapeError, Symmetry};
use crate::rate::{Difficulty, Technique};
use crate::variant::RuleKind;
use crate::words::{counted, list};

/// Why no puzzle can meet a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(pub(crate) String);

impl Request {
    pub(super) fn check(&self) -> Result<(), Impossible> {
        self.check_rules()
            .and_then(|()| self.check_clues())
            .and_then(|()| self.check_pattern())
            .and_then(|()| if self.is_rated() { self.check_rating() } else { self.check_level() })
            .map_err(Impossible)
    }

    /// Whether its puzzles can be held against a catalogue.
    pub(crate) fn check_against(&self) -> Result<(), Impossible> {
        let refusal =
            || Impossible("a variant has no isomorphs, so it cannot be made against a catalogue".into());
        if self.rules.is_empty() { Ok(()) } else { Err(refusal()) }
    }

    fn check_rules(&self) -> Result<(), String> {
        if let Some(kind) = self.rules.iter().find(|kind| !RuleKind::GENERATED.contains(kind)) {
            Err(format!("{kind} puzzles cannot be generated, only {}", list(RuleKind::GENERATED, "and")))
        } else if self.shape.is_flat() && !self.rules.contains(&RuleKind::Jigsaw) {
            Err(ShapeError::FlatBox.to_string())
        } else if self.method == Method::Grow && !self.rules.is_empty() {
            Err("variants are dug, not grown".into())
        } else {
            Ok(())
        }
    }

    fn check_level(&self) -> Result<(), String> {
        match (self.difficulty, self.technique) {
            _ if self.rating.is_some() => {
                Err("only a classic 9x9 has a rating; other puzzles have a difficulty".into())
            }
            (_, Some(technique)) if !self.can_need(technique) => {
                Err(format!("{technique} is never the hardest step of such a puzzle"))
            }
            (Some(difficulty), _) if difficulty > self.hardest() => {
                Err(format!("no classic {0}x{0} is harder than {1}", self.shape.side(), self.hardest()))
            }
            (Some(difficulty), Some(technique)) if self.wanted().rungs(self.bands()).is_none() => {
                Err(format!("{technique} is not a step of the difficulty {difficulty}"))
            }
            _ => Ok(()),
        }
    }

    /// The hardest band that such puzzles can have.
    fn hardest(&self) -> Difficulty {
        let is_possible = |&band: &Difficulty| self.bands().span(&[band], None).is_some();
        Difficulty::ALL.into_iter().rfind(is_possible).unwrap_or(Difficulty::Easy)
    }

    fn can_need(&self, technique: Technique) -> bool {
        use RuleKind::{Arrow, Jigsaw, Killer, Kropki, OddEven, Thermo, Xv};
        use Technique::*;
        let has_any = |kinds: &[RuleKind]| kinds.iter().any(|kind| self.rules.contains(kind));
        match technique {
            CageSum | CageCombination | InnieOutie | CagePointing | InniesOuties => has_any(&[Killer]),
            DirectRule | RuleElimination => has_any(&[Thermo, Arrow, Kropki, Xv, OddEven]),
            Leftovers => has_any(&[Jigsaw]),
            Search => false,
            _ => self.bands().span(&[], Some(technique)).is_some(),
        }
    }

    fn check_clues(&self) -> Result<(), String> {
        let (Some(asked), Some(possible)) = (&self.clues, self.possible_clues()) else { return Ok(()) };
        let (side, cells, fewest) = (self.shape.side(), self.shape.cell_count(), self.fewest_clues());
        if asked.is_empty() {
            return Err("the range of clues is reversed".into());
        } else if *asked.end() < fewest {
            return Err(format!(
                "no {side}x{side} puzzle with fewer than {fewest} clues has exactly one solution"
            ));
        } else if *asked.start() > cells {
            return Err(format!("a {side}x{side} grid has only {cells} cells"));
        } else if *asked.start() + 4 > cells && !self.rules.is_empty() {
            return Err("with fewer than four blanks, a puzzle has no use for further rules".into());
        }
        let counts = symmetric_counts(self.symmetry, self.shape);
        if counts.iter().any(|count| possible.contains(count)) {
            return Ok(());
        }
        let below = counts.iter().rfind(|&count| (fewest + 1..*possible.start()).contains(count));
        let above = counts.iter().find(|&count| count > possible.end());
        let nearest = list(below.into_iter().chain(above), "or");
        Err(format!("no pattern with {} symmetry has that many clues; try {}", self.symmetry, nearest))
    }

    fn check_pattern(&self) -> Result<(), String> {
        let Some(pattern) = &self.pattern else { return Ok(()) };
        let (side, count, fewest) = (self.shape.side(), pattern.givens().count(), self.fewest_clues());
        let givens = counted(count as u64, "given");
        if !self.rules.is_empty() {
            Err("only classic puzzles can be made to a pattern".into())
        } else if self.method == Method::Grow {
            Err("a pattern is filled, not grown".into())
        } else if pattern.side() != side {
            Err(format!("the pattern is {0}x{0}, but the grid is {side}x{side}", pattern.side()))
        } else if count < fewest {
            Err(format!(
                "the pattern has {givens}, and no {side}x{side} puzzle with fewer than {fewest} has exactly one solution"
            ))
        } else if let Some(pair) = pattern.blank_pair(self.shape) {
            Err(format!("the pattern's {pair}, so swapping them would always give a second solution"))
        } else if self.clues.as_ref().is_some_and(|clues| !clues.contains(&count)) {
            Err(format!("the pattern has {givens}, which is not the number of clues asked for"))
        } else if !self.symmetry.holds_for(&pattern.marked(self.shape)) {
            Err(format!("the pattern does not have {} symmetry", self.symmetry))
        } else {
            Ok(())
        }
    }

    fn check_rating(&self) -> Result<(), String> {
        let Some(ratings) = self.wanted().all_ratings() else { return Ok(()) };
        let overlaps = |technique: &Technique| {
            let own = technique.ratings();
            technique.is_on(self.scale) && own.start().max(ratings.start()) <= own.end().min(ratings.end())
        };
        match self.technique {
            Some(technique) if !technique.is_on(self.scale) => {
                Err(format!("the {} scale does not use {technique}", self.scale))
            }
            Some(Technique::DirectClaiming) => {
                Err("direct-claiming is never the hardest step: direct-pointing finds its singles first"
                    .into())
            }
            Some(technique) if !overlaps(&technique) => Err(format!(
                "{technique} rates from {} to {}, outside the ratings asked for",
                technique.ratings().start(),
                technique.ratings().end()
            )),
            _ if !Technique::ALL.iter().any(overlaps) => {
                Err(format!("no puzzle has such a rating on the {} scale", self.scale))
            }
            _ => Ok(()),
        }
    }
}

/// The numbers of givens that whole orbits add up to, in rising order.
fn symmetric_counts(symmetry: Symmetry, shape: Shape) -> Vec<usize> {
    let mut is_sum = vec![false; shape.cell_count() + 1];
    is_sum[0] = true;
    for orbit in symmetry.orbits(shape) {
        for count in (orbit.len()..is_sum.len()).rev() {
            is_sum[count] |= is_sum[count - orbit.len()];
        }
    }
    (0..is_sum.len()).filter(|&count| is_sum[count]).collect()
}

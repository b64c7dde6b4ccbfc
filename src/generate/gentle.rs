//! Easy and medium puzzles with as many givens as those in shops.

use std::ops::RangeInclusive;

use super::Request;
use crate::rate::Difficulty;

impl Request {
    /// The same request, but a classic easy 9x9 gets 36 to 38 givens and a medium one 30 to 32, where digging
    /// would leave about 25. A request that says more of its givens or its level stays as it is.
    pub(crate) fn with_shop_givens(self) -> Self {
        let is_open = self.rules.is_empty()
            && self.pattern.is_none()
            && self.rating.is_none()
            && self.technique.is_none();
        Self { clues: self.clues.clone().or_else(|| self.shop_givens().filter(|_| is_open)), ..self }
    }

    fn shop_givens(&self) -> Option<RangeInclusive<usize>> {
        let of_81 = match self.difficulty? {
            Difficulty::Easy => 36,
            Difficulty::Medium => 30,
            _ => return None,
        };
        // A larger grid needs a larger share of its cells to be as gentle, and has fewer attempts to hit it.
        let (cells, more) = (self.shape.cell_count(), self.shape.side().saturating_sub(9) * 3 / 4);
        let fewest = cells * (of_81 + more) / 81;
        // Every symmetry has a pattern with a multiple of four.
        Some(fewest..=fewest.next_multiple_of(4).max(fewest + cells / 40 + 3 * more))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::grid::Symmetry;
    use crate::solve::Solver;

    fn gentle(side: usize, difficulty: Difficulty) -> Request {
        Request { difficulty: Some(difficulty), ..Request::of_side(side, Vec::new()).unwrap() }
    }

    #[test]
    fn only_a_request_that_leaves_it_open_gets_more_givens() {
        let clues = |request: Request| request.with_shop_givens().clues;
        assert_eq!(clues(gentle(9, Difficulty::Easy)), Some(36..=38));
        assert_eq!(clues(gentle(9, Difficulty::Medium)), Some(30..=32));
        assert_eq!(clues(gentle(9, Difficulty::Hard)), None);
        assert_eq!(clues(Request { clues: Some(25..=25), ..gentle(9, Difficulty::Easy) }), Some(25..=25));
    }

    #[test]
    fn such_puzzles_exist_in_the_usual_sizes_and_symmetries() {
        for side in [4, 6, 9, 12] {
            for difficulty in [Difficulty::Easy, Difficulty::Medium] {
                for symmetry in [Symmetry::None, Symmetry::Rotate180, Symmetry::Rotate90] {
                    let request = Request { symmetry, ..gentle(side, difficulty) }.with_shop_givens();
                    let generator = Generator::new(request.clone(), 1, Solver::new()).unwrap();
                    let made = generator.puzzles().next().unwrap().unwrap();
                    assert!(request.clues.unwrap().contains(&made.puzzle.clues()));
                }
            }
        }
    }
}

//! Seeded isomorphic copies, for augmenting a set.

use crate::canon::Transform;
use crate::grid::Grid;
use crate::random::Random;

/// One of the changes that leave a puzzle the same puzzle: new names for the digits, new places for
/// bands, stacks and the lines within them, and perhaps a transposition.
///
/// ```
/// use gridmill::Grid;
/// use gridmill::corpus::Shuffle;
///
/// let (puzzle, solution): (Grid, Grid) = ("1.....2..3.....4".parse()?, "1243342143122134".parse()?);
/// let shuffle = Shuffle::draw(&puzzle, 7, 0);
/// let (copy, its_solution) = (shuffle.apply(&puzzle), shuffle.apply(&solution));
/// assert!(copy.is_part_of(&its_solution) && its_solution.is_solved());
/// assert_eq!(copy.canonical(), puzzle.canonical());
/// # Ok::<(), gridmill::read::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shuffle(Transform);

impl Shuffle {
    /// A random shuffle for `puzzle`, each as likely as the next. It depends on the three arguments
    /// alone, so copies do not depend on how work is divided. `index` tells equal puzzles apart.
    pub fn draw(puzzle: &Grid, seed: u64, index: u64) -> Self {
        Self(Transform::random(puzzle.shape(), &mut disguise(seed, index, puzzle, 0)))
    }

    /// What `grid` becomes.
    ///
    /// # Panics
    ///
    /// If `grid` has another shape than the puzzle that this was drawn for.
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.shape(), self.0.shape(), "the shuffle is for another shape");
        self.0.apply(grid)
    }
}

/// The stream for one copy of the puzzle that is number `index` in its file. It does not depend on
/// what else is read, or on how the input falls into batches.
pub(crate) fn disguise(seed: u64, index: u64, puzzle: &Grid, copy: u64) -> Random {
    let (words, rest) = puzzle.digits().as_chunks();
    let parts = words.iter().copied().map(u64::from_le_bytes).chain(rest.iter().copied().map(u64::from));
    let mix = |hash: u64, part: u64| (hash ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    Random::stream(seed, parts.chain([index, copy]).fold(0, mix))
}

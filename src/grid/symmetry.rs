//! Symmetries of the pattern that the givens make.

use super::{Cell, Grid, Shape};
use crate::named::known_by_name;

/// A symmetry of the pattern of givens. The digits play no part in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// Unchanged by a half turn.
    Rotate180,
    /// Unchanged by a quarter turn.
    Rotate90,
    /// The same left to right.
    Mirror,
    /// The same top to bottom.
    Flip,
    /// The same across the main diagonal.
    Diagonal,
    /// Unchanged by every turn and reflection.
    Dihedral,
}

impl Symmetry {
    /// Every symmetry, the fullest first.
    pub(crate) const ALL: [Self; 7] = [
        Self::Dihedral,
        Self::Rotate90,
        Self::Rotate180,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::None,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Dihedral => "dihedral",
        }
    }

    /// Whether the givens of `grid` have this symmetry.
    pub fn holds_for(self, grid: &Grid) -> bool {
        let shape = grid.shape();
        let mut givens = shape.cells().filter(|&cell| grid.get(cell) != 0);
        givens.all(|cell| self.images(shape, cell).all(|image| grid.get(image) != 0))
    }

    /// The sets of cells that are given or blank together, as sorted indices in row order.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit_led_by = |cell| {
            let mut orbit: Vec<usize> = self.images(shape, cell).map(|image| shape.index_of(image)).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == shape.index_of(cell)).then_some(orbit)
        };
        shape.cells().filter_map(orbit_led_by).collect()
    }

    /// Where each member of the symmetry's group takes `cell`.
    pub(crate) fn images(self, shape: Shape, cell: Cell) -> impl Iterator<Item = Cell> {
        let (top, left) = (cell.row(), cell.column());
        let (bottom, right) = (shape.side() - 1 - top, shape.side() - 1 - left);
        let turns = [(top, left), (bottom, right), (left, bottom), (right, top)];
        let reflections = [(top, right), (bottom, left), (left, top), (right, bottom)];
        let (turned, reflected) = match self {
            Self::None => (1, 0..0),
            Self::Rotate180 => (2, 0..0),
            Self::Rotate90 => (4, 0..0),
            Self::Mirror => (1, 0..1),
            Self::Flip => (1, 1..2),
            Self::Diagonal => (1, 2..3),
            Self::Dihedral => (4, 0..4),
        };
        let images = turns.into_iter().take(turned).chain(reflected.map(move |at| reflections[at]));
        images.map(|(row, column)| Cell::new(row, column))
    }
}

known_by_name!(Symmetry);

impl Grid {
    /// The fullest symmetry of the givens. Between equals, a half turn comes before a reflection.
    pub fn symmetry(&self) -> Symmetry {
        Symmetry::ALL.into_iter().find(|symmetry| symmetry.holds_for(self)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orbit_has_its_own_symmetry_and_no_fuller_one() {
        for symmetry in Symmetry::ALL {
            let orbits = symmetry.orbits(Shape::CLASSIC);
            assert_eq!(orbits.iter().map(Vec::len).sum::<usize>(), 81);
            let mut grid = Grid::empty(Shape::CLASSIC);
            orbits[1].iter().for_each(|&index| grid.digits_mut()[index] = 1);
            assert_eq!(grid.symmetry(), symmetry);
        }
    }

    #[test]
    fn mirror_is_left_to_right_and_flip_top_to_bottom() {
        assert_eq!(Grid::of("1..2............").symmetry(), Symmetry::Mirror);
        assert_eq!(Grid::of("1...........2...").symmetry(), Symmetry::Flip);
    }
}

//! The part of a puzzle that has no clues: its houses, and which cells see each other.

use std::fmt;
use std::sync::OnceLock;

use super::innies::{self, Areas};
use super::leftovers::{self, Leftovers};
use crate::grid::{Shape, Unit};
use crate::variant::constraint::{Constraint, Lowering};
use crate::variant::{Rule, Sudoku, naming};

/// Cells are indices in row order.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub(crate) shape: Shape,
    /// The rows, the columns, the regions, and then any others.
    pub(super) houses: Vec<House>,
    pub(super) region_count: usize,
    /// For each cell those that must differ from it, as bits in so many `words`.
    sight: Vec<u64>,
    pub(super) words: usize,
    /// For each cell, the numbers of the houses that hold it.
    pub(super) homes: Vec<Vec<usize>>,
    /// The same as a [`Focus`].
    pub(super) wakes: Vec<Focus>,
    widest_view: OnceLock<usize>,
    areas: OnceLock<Vec<Areas>>,
    leftovers: OnceLock<Vec<Leftovers>>,
}

/// Some houses, a bit for each.
pub(super) type Focus = u64;

/// The last bit stands for all the houses from there on.
pub(super) const SHARED_BIT: usize = 63;

/// Cells that hold each digit once.
#[derive(Clone, Debug)]
pub(super) struct House {
    pub(super) name: Name,
    pub(super) cells: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Name {
    Unit(Unit),
    Region(usize),
    OfRule(String),
}

impl Geometry {
    pub(crate) fn of(puzzle: Sudoku) -> Self {
        let shape = puzzle.givens().shape();
        let house_of = |unit| House {
            name: Name::Unit(unit),
            cells: shape.cells_of(unit).map(|cell| shape.index_of(cell)).collect(),
        };
        let mut houses: Vec<House> = shape.distinct_units().map(house_of).collect();
        let mut pairs = Vec::new();
        if let Some(variant) = puzzle.variant() {
            let house =
                |name, cells: &[u8]| House { name, cells: cells.iter().map(|&it| it.into()).collect() };
            let regions = variant.regions.iter().enumerate().filter(|_| shape.is_flat());
            houses.extend(regions.map(|(number, cells)| house(Name::Region(number), cells)));
            let mut lowering = Lowering::new(variant);
            for rule in variant.rules.iter().filter(|rule| Self::covers(rule, shape.side())) {
                lowering.add_rule(rule);
                lowering.constraints.drain(..).for_each(|constraint| match constraint {
                    Constraint::Distinct(cells) => {
                        houses.push(house(Name::OfRule(naming::name(rule, shape)), &cells))
                    }
                    Constraint::Pair(cells, _) => pairs.push(cells.map(usize::from)),
                    _ => unreachable!("these rules only keep cells apart"),
                });
            }
        }
        Self::new(shape, houses, &pairs)
    }

    /// The cells of each of `pairs` differ too.
    fn new(shape: Shape, houses: Vec<House>, pairs: &[[usize; 2]]) -> Self {
        let words = shape.cell_count().div_ceil(64);
        let (mut sight, mut homes) =
            (vec![0; shape.cell_count() * words], vec![Vec::new(); shape.cell_count()]);
        let mut join = |a: usize, b: usize| sight[a * words + b / 64] |= u64::from(a != b) << (b % 64);
        for (number, house) in houses.iter().enumerate() {
            for &cell in &house.cells {
                homes[cell].push(number);
                house.cells.iter().for_each(|&other| join(cell, other));
            }
        }
        pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).for_each(|[a, b]| join(a, b));
        let wakes = homes
            .iter()
            .map(|homes| homes.iter().fold(0, |focus, house| focus | 1 << SHARED_BIT.min(*house)))
            .collect();
        Self {
            shape,
            region_count: houses.iter().filter(|house| house.is_region()).count(),
            houses,
            sight,
            words,
            homes,
            wakes,
            widest_view: OnceLock::new(),
            areas: OnceLock::new(),
            leftovers: OnceLock::new(),
        }
    }

    /// Whether `rule` is all in the geometry, and so is no clue.
    pub(super) fn covers(rule: &Rule, side: usize) -> bool {
        match rule {
            Rule::Diagonal(_) | Rule::Disjoint | Rule::AntiKnight | Rule::AntiKing => true,
            Rule::ExtraRegion(cells) => cells.len() == side,
            _ => false,
        }
    }

    pub(super) fn side(&self) -> usize {
        self.shape.side()
    }

    pub(super) fn sees(&self, cell: usize, other: usize) -> bool {
        self.sight(cell)[other / 64] >> (other % 64) & 1 != 0
    }

    /// The peers of `cell`, 64 to a word.
    pub(super) fn sight(&self, cell: usize) -> &[u64] {
        &self.sight[cell * self.words..][..self.words]
    }

    /// The rows, then the columns.
    pub(super) fn lines(&self) -> [&[House]; 2] {
        [&self.houses[..self.side()], &self.houses[self.side()..2 * self.side()]]
    }

    pub(super) fn regions(&self) -> &[House] {
        &self.houses[2 * self.side()..][..self.region_count]
    }

    /// The most cells of a house that one cell outside it sees.
    pub(super) fn widest_view(&self) -> usize {
        let widest_of = |house: &House| {
            let outside = (0..self.homes.len()).filter(|cell| !house.cells.contains(cell));
            outside.map(|cell| house.cells.iter().filter(|&&other| self.sees(cell, other)).count()).max()
        };
        *self.widest_view.get_or_init(|| self.houses.iter().filter_map(widest_of).max().unwrap_or(0))
    }

    pub(super) fn leftovers(&self) -> &[Leftovers] {
        self.leftovers.get_or_init(|| leftovers::of(self))
    }

    pub(super) fn areas(&self) -> &[Areas] {
        self.areas.get_or_init(|| innies::areas(self))
    }
}

impl House {
    /// Whether it is a box, or what a jigsaw has instead.
    pub(super) fn is_region(&self) -> bool {
        matches!(self.name, Name::Unit(Unit::Box(_)) | Name::Region(_))
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.name {
            Name::Unit(unit) => unit.fmt(f),
            Name::Region(number) => write!(f, "region {}", number + 1),
            Name::OfRule(name) => f.write_str(name),
        }
    }
}

//! Putting a variant together from what a file says. All that the solver takes for granted is checked here.

use std::fmt::Display;

use super::{Digits, Line, Mark, Outside, Rule, RuleKind, Slope, Spot, Variant, kind};
use crate::grid::{Cell, Grid, Shape, Unit};
use crate::words::counted;

/// No rule needs more cells than the largest grid has.
const MOST_CELLS_OF_A_RULE: usize = 256;
const MOST_CELLS_OF_ALL_RULES: usize = 8192;

/// Why what was read is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Flaw(pub(super) String);

impl Flaw {
    /// The same, with the part of the input that it is about.
    pub(super) fn within(self, part: impl Display) -> Self {
        Self(format!("{part}: {self}"))
    }
}

/// Returns a [`Flaw`] unless the condition holds.
macro_rules! need {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::variant::Flaw(format!($($message)+)));
        }
    };
}

pub(super) use need;

/// A variant that is valid so far. Its regions come before its rules.
pub(crate) struct Draft {
    variant: Variant,
    cells_listed: usize,
}

impl Draft {
    /// An empty grid, with the usual boxes if its side has any.
    pub(crate) fn of_side(side: usize) -> Result<Self, Flaw> {
        Self::check_side(side)?;
        Self::of(Grid::empty(Shape::with_side(side).unwrap_or(Shape::flat(side))))
    }

    /// A puzzle whose regions are its boxes.
    pub(crate) fn of(givens: Grid) -> Result<Self, Flaw> {
        Self::check_side(givens.shape().side())?;
        let regions = boxes(givens.shape());
        Ok(Variant { givens, regions, pencilmarks: Vec::new(), rules: Vec::new() }.into())
    }

    fn check_side(side: usize) -> Result<(), Flaw> {
        let sides = Shape::MIN_SIDE..=Variant::MAX_SIDE;
        need!(sides.contains(&side), "a side of {side} is not supported: a variant's is from 4 to 16");
        Ok(())
    }

    pub(crate) fn side(&self) -> usize {
        self.variant.givens.shape().side()
    }

    fn cell(&self, spot: impl Into<usize>) -> Cell {
        self.variant.givens.shape().cell_at(spot.into())
    }

    /// The cell in a row and a column that count from 1.
    pub(super) fn spot(&self, [row, column]: [u8; 2]) -> Result<Spot, Flaw> {
        let side = self.side() as u8;
        let is_inside = (1..=side).contains(&row) && (1..=side).contains(&column);
        need!(is_inside, "r{row}c{column} is outside the {side}x{side} grid");
        Ok((row - 1) * side + (column - 1))
    }

    pub(super) fn spots(&self, places: impl IntoIterator<Item = [u8; 2]>) -> Result<Vec<Spot>, Flaw> {
        places.into_iter().map(|place| self.spot(place)).collect()
    }

    fn digit(&self, number: u32, cell: usize) -> Result<u8, Flaw> {
        let (side, cell) = (self.side(), self.cell(cell));
        let is_digit = (1..=side as u32).contains(&number);
        need!(is_digit, "{number} at {cell} is not a digit of a {side}x{side} grid");
        Ok(number as u8)
    }

    pub(super) fn give(&mut self, cell: usize, number: u32) -> Result<(), Flaw> {
        self.variant.givens.digits_mut()[cell] = self.digit(number, cell)?;
        Ok(())
    }

    /// Leaves `cell` only these digits.
    pub(super) fn pencil(&mut self, cell: usize, numbers: impl IntoIterator<Item = u32>) -> Result<(), Flaw> {
        let add = |marks: Digits, number| Ok(marks | 1 << (self.digit(number, cell)? - 1));
        let (marks, side) = (numbers.into_iter().try_fold(0, add)?, self.side());
        self.variant.pencilmarks.resize(side * side, all_digits(side));
        self.variant.pencilmarks[cell] = marks;
        Ok(())
    }

    /// Cells with the same label make a region, and those with none are in none.
    pub(crate) fn divide<T: PartialEq>(&mut self, labels: &[Option<T>]) -> Result<(), Flaw> {
        let side = self.side();
        need!(labels.len() == side * side, "the regions have {} cells, not {}", labels.len(), side * side);
        let mut regions: Vec<Vec<Spot>> = Vec::new();
        for (spot, label) in labels.iter().enumerate().filter(|(_, label)| label.is_some()) {
            match regions.iter_mut().find(|region| labels[usize::from(region[0])] == *label) {
                Some(region) => region.push(spot as Spot),
                None => regions.push(vec![spot as Spot]),
            }
        }
        for region in &regions {
            let (first, cells) = (self.cell(region[0]), region.len());
            need!(cells == side, "the region at {first} has {}, not {side}", counted(cells as u64, "cell"));
        }
        let mut shapes = (2..side).filter_map(|rows| Shape::new(rows, side / rows).ok());
        let shape = shapes.find(|&shape| shape.side() == side && boxes(shape) == regions);
        let givens = self.variant.givens.with_shape(shape.unwrap_or(Shape::flat(side)));
        (self.variant.givens, self.variant.regions) = (givens.expect("the side is the same"), regions);
        Ok(())
    }

    /// Adds the rules of a kind that needs no clues.
    pub(crate) fn impose(&mut self, kind: RuleKind) -> Result<(), Flaw> {
        let rules = match kind {
            RuleKind::Diagonal => vec![Rule::Diagonal(Slope::Falling), Rule::Diagonal(Slope::Rising)],
            RuleKind::AntiKnight => vec![Rule::AntiKnight],
            RuleKind::AntiKing => vec![Rule::AntiKing],
            RuleKind::Disjoint => vec![Rule::Disjoint],
            RuleKind::NonConsecutive => vec![Rule::NonConsecutive],
            RuleKind::Windoku => {
                kind::windows(self.side()).ok_or_else(|| Flaw("windoku needs a side of 4, 9 or 16".into()))?
            }
            _ => return Err(Flaw(format!("{kind} needs clues, so it cannot be put on a puzzle"))),
        };
        rules.into_iter().try_for_each(|rule| self.add(rule))
    }

    /// The cells that a clue outside the grid looks along: its row or column, unless `step` gives a way.
    pub(super) fn ray(&self, from: [u8; 2], step: Option<[i8; 2]>) -> Result<Vec<Spot>, Flaw> {
        let inward = from.map(|at| i8::from(at == 0) - i8::from(usize::from(at) == self.side() + 1));
        let is_beside = inward.contains(&0);
        let [down, right] = step.unwrap_or(inward);
        let next = |&[row, column]: &[u8; 2]| {
            Some([row.checked_add_signed(down)?, column.checked_add_signed(right)?])
        };
        let places = std::iter::successors(next(&from), next).take(self.side());
        let cells: Vec<Spot> = places.map_while(|place| self.spot(place).ok()).collect();
        let is_sound = inward != [0, 0] && (is_beside || step.is_some()) && !cells.is_empty();
        need!(is_sound, "r{}c{} does not look into the grid from its edge", from[0], from[1]);
        Ok(cells)
    }

    /// Adds `rule`, whose cells are on the grid, unless it says nothing.
    pub(crate) fn add(&mut self, mut rule: Rule) -> Result<(), Flaw> {
        let (side, listed) = (self.side(), cells_listed(&rule));
        self.cells_listed += listed;
        need!(listed <= MOST_CELLS_OF_A_RULE, "a rule lists more than the limit of 256 cells");
        need!(
            self.cells_listed <= MOST_CELLS_OF_ALL_RULES,
            "the rules list more than the limit of 8,192 cells"
        );
        // Where the order of cells means nothing, they are sorted, so that copies are equal.
        match &mut rule {
            Rule::Disjoint => need!(self.variant.regions.len() == side, "it needs a full set of regions"),
            Rule::ExtraRegion(cells) | Rule::Cage { cells, total: None } if cells.is_empty() => return Ok(()),
            Rule::ExtraRegion(cells) | Rule::Cage { cells, .. } => self.sort_distinct(cells)?,
            Rule::Edge(_, cells) => self.sort_distinct(cells)?,
            Rule::Mark(Mark::BoxIndexer, spot) => self.check_in_regions(&[*spot])?,
            Rule::Quadruple { digits, .. } if digits.is_empty() => return Ok(()),
            Rule::Quadruple { cells, digits } => {
                self.sort_distinct(cells)?;
                digits.sort_unstable();
                digits.iter().try_for_each(|&digit| self.digit(digit.into(), cells[0].into()).map(drop))?;
            }
            Rule::Clone(pairs) if pairs.is_empty() => return Ok(()),
            Rule::Outside { kind: Outside::LittleKiller, value: 0, .. } => return Ok(()),
            Rule::Arrow { circle, line } => {
                let starts_inside = line.first().is_some_and(|first| circle.contains(first));
                need!(starts_inside, "an arrow does not start in its circle");
                let first = self.cell(circle[0]);
                need!(circle.is_sorted_by(|a, b| a < b), "the pill at {first} is not in reading order");
                need!(circle.len() == 1 || side <= 9, "the pill at {first} is on a grid above 9x9");
                need!(circle.len() <= 4, "the pill at {first} has more than the limit of 4 cells");
                if line.len() == 1 {
                    return Ok(());
                }
            }
            Rule::Line(Line::Lockout, cells) => need!(cells.len() > 1, "a line lacks its two ends"),
            Rule::Line(Line::DoubleArrow, cells) if cells.len() < 3 => return Ok(()),
            Rule::Line(_, cells) if cells.len() < 2 => return Ok(()),
            Rule::Line(Line::Entropic, _) => {
                need!(side.is_multiple_of(3), "the digits do not fall in thirds")
            }
            Rule::Line(Line::RegionSum, cells) => {
                self.sort_distinct(&mut cells.clone())?;
                self.check_in_regions(cells)?;
            }
            _ => {}
        }
        self.variant.rules.push(rule);
        Ok(())
    }

    fn sort_distinct(&self, cells: &mut [Spot]) -> Result<(), Flaw> {
        need!(!cells.is_empty(), "a clue has no cells");
        cells.sort_unstable();
        for pair in cells.windows(2) {
            need!(pair[0] != pair[1], "{} is listed twice", self.cell(pair[0]));
        }
        Ok(())
    }

    fn check_in_regions(&self, cells: &[Spot]) -> Result<(), Flaw> {
        for spot in cells {
            need!(
                self.variant.regions.iter().any(|it| it.contains(spot)),
                "{} is in no region",
                self.cell(*spot)
            );
        }
        Ok(())
    }

    /// The variant, in the one form that all its copies have.
    pub(crate) fn finish(self) -> Variant {
        let (all, mut variant) = (all_digits(self.side()), self.variant);
        let cells = variant.pencilmarks.iter_mut().zip(variant.givens.digits());
        cells.filter(|(_, given)| **given != 0).for_each(|(marks, _)| *marks = all);
        if variant.pencilmarks.iter().all(|&marks| marks == all) {
            variant.pencilmarks = Vec::new();
        }
        variant.rules.sort_unstable();
        variant.rules.dedup();
        variant
    }
}

impl From<Variant> for Draft {
    fn from(variant: Variant) -> Self {
        Self { cells_listed: variant.rules.iter().map(cells_listed).sum(), variant }
    }
}

pub(super) fn all_digits(side: usize) -> Digits {
    Digits::MAX >> (Variant::MAX_SIDE - side)
}

fn boxes(shape: Shape) -> Vec<Vec<Spot>> {
    let cells = |number| shape.cells_of(Unit::Box(number)).map(|cell| shape.index_of(cell) as Spot).collect();
    if shape.is_flat() { Vec::new() } else { (0..shape.side()).map(cells).collect() }
}

fn cells_listed(rule: &Rule) -> usize {
    match rule {
        Rule::ExtraRegion(cells) | Rule::Cage { cells, .. } | Rule::Line(_, cells) => cells.len(),
        Rule::Outside { cells, .. } => cells.len(),
        Rule::Quadruple { cells, digits } => cells.len().max(digits.len()),
        Rule::Arrow { circle, line } => circle.len() + line.len(),
        Rule::Clone(pairs) => 2 * pairs.len(),
        Rule::Edge(..) => 2,
        _ => 1,
    }
}

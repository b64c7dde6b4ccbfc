//! Seeded puzzles with rules of every kind.

use super::oracle::{Judge, clue, sum};
use crate::grid::{Grid, Shape};
use crate::random::Random;
use crate::variant::{Edge, Line, Mark, Outside, Rule, Slope, Spot, Variant};

/// How many kinds [`Setter::any_rule`] knows.
pub(super) const KINDS: usize = 40;

/// No givens and no rules, in the usual boxes. A prime side has no regions.
pub(super) fn blank(side: usize) -> Variant {
    let shape = Shape::with_side(side).unwrap_or(Shape::flat(side));
    let cells_of = |region| {
        (0..side * side)
            .filter(|&cell| shape.box_of(shape.cell_at(cell)) == region)
            .map(|cell| cell as Spot)
            .collect()
    };
    let regions = if shape == Shape::flat(side) { Vec::new() } else { (0..side).map(cells_of).collect() };
    Variant { givens: Grid::empty(shape), regions, pencilmarks: Vec::new(), rules: Vec::new() }
}

pub(super) struct Setter {
    pub(super) puzzle: Variant,
    /// It keeps the houses, and the rules where it can.
    pub(super) answer: Vec<u8>,
    pub(super) random: Random,
    side: usize,
}

impl Setter {
    pub(super) fn new(side: usize, seed: u64) -> Self {
        let (mut puzzle, mut random) = (blank(side), Random::stream(seed, side as u64));
        let (high, wide) = (puzzle.givens.shape().box_rows(), puzzle.givens.shape().box_columns());
        let mut digits: Vec<u8> = (1..=side as u8).collect();
        random.shuffle(&mut digits);
        let mut columns: Vec<usize> = (0..side).collect();
        columns.chunks_mut(wide).for_each(|stack| random.shuffle(stack));
        let digit =
            |row: usize, column: usize| digits[(row % high * wide + row / high + columns[column]) % side];
        let answer: Vec<u8> = (0..side * side).map(|cell| digit(cell / side, cell % side)).collect();
        if high == 1 || seed % 3 == 2 {
            // Two cells with one digit may trade regions.
            let shape = puzzle.givens.shape();
            let mut labels: Vec<usize> = shape.cells().map(|cell| shape.box_of(cell)).collect();
            for _ in 0..3 * side {
                let (a, b) = (random.below(side * side), random.below(side * side));
                labels.swap(a, if answer[a] == answer[b] { b } else { a });
            }
            let cells_of = |label| {
                (0..side * side).filter(|&cell| labels[cell] == label).map(|cell| cell as Spot).collect()
            };
            (puzzle.givens, puzzle.regions) =
                (Grid::empty(Shape::flat(side)), (0..side).map(cells_of).collect());
        }
        Self { puzzle, answer, random, side }
    }

    pub(super) fn give(&mut self, count: usize) {
        let mut cells: Vec<usize> = (0..self.answer.len()).collect();
        self.random.shuffle(&mut cells);
        cells[..count].iter().for_each(|&cell| self.puzzle.givens.digits_mut()[cell] = self.answer[cell]);
    }

    /// Leaves each cell its answer, and each other digit by a chance of `kept` in 10.
    pub(super) fn pencil(&mut self, kept: usize) {
        for &digit in &self.answer {
            let others = (0..self.side).filter(|_| self.random.below(10) < kept);
            self.puzzle.pencilmarks.push(others.fold(1 << (digit - 1), |marks, bit| marks | 1 << bit));
        }
    }

    /// A rule of this kind that the answer keeps, if one turns up.
    pub(super) fn true_rule(&mut self, kind: usize) -> Option<Rule> {
        (0..if kind < 8 { 1 } else { 200 }).find_map(|_| {
            let rule = self.any_rule(kind);
            self.judge().accepts(&rule).then_some(rule)
        })
    }

    pub(super) fn any_rule(&mut self, kind: usize) -> Rule {
        let length =
            if self.random.below(8) == 0 { 1 + self.random.below(8) } else { 3 + self.random.below(3) };
        let (path, small) = (self.path(length + 1), 1 + self.random.below(3) as u8);
        let (cell, pair, cells) = (path[0], [path[0], path[1]], path[..length].to_vec());
        let total = sum(&self.judge().read(&cells)) as u16;
        let edges = [Edge::Difference(small), Edge::Ratio(small), Edge::X, Edge::V];
        let marks = [
            Mark::Odd,
            Mark::Even,
            Mark::Minimum,
            Mark::Maximum,
            Mark::RowIndexer,
            Mark::ColumnIndexer,
            Mark::BoxIndexer,
        ];
        let clues = [Outside::Sandwich, Outside::XSum, Outside::Skyscraper];
        let thirds = if self.side.is_multiple_of(3) { Line::Entropic } else { Line::Modular };
        let lines = [
            Line::Thermometer,
            Line::SlowThermometer,
            Line::Palindrome,
            Line::Renban,
            Line::Whispers(small),
            Line::Between,
            Line::Lockout,
            Line::RegionSum,
            thirds,
            Line::Modular,
            Line::Nabner,
            Line::DoubleArrow,
            Line::Zipper,
        ];
        match kind {
            0 => Rule::Diagonal([Slope::Falling, Slope::Rising][usize::from(small % 2)]),
            1 => Rule::AntiKnight,
            2 => Rule::AntiKing,
            3 => Rule::Disjoint,
            4 => Rule::NonConsecutive,
            5 => Rule::NegativeRatio,
            6 => Rule::NegativeXv,
            7 => Rule::ExtraRegion(cells),
            8 => Rule::Cage { cells, total: (length != 4).then_some(total) },
            9 => Rule::Outside { kind: Outside::LittleKiller, from: [0, 0], cells, value: total },
            10 => Rule::Arrow { circle: if small == 3 { pair.to_vec() } else { vec![cell] }, line: path },
            11 => {
                let digits = (0..=small).map(|_| 1 + self.random.below(self.side) as u8).collect();
                Rule::Quadruple { cells: self.path(4), digits }
            }
            12 => Rule::Clone(
                cells.iter().take(small.into()).copied().zip(self.path(3)).map(Into::into).collect(),
            ),
            13..16 => self.outside(clues[kind - 13], cell.into()),
            16..20 => Rule::Edge(edges[kind - 16], pair),
            20..27 => Rule::Mark(marks[kind - 20], cell),
            _ => Rule::Line(lines[kind - 27], cells),
        }
    }

    /// A true clue on the row or column of `cell`.
    fn outside(&mut self, kind: Outside, cell: usize) -> Rule {
        let (side, way) = (self.side, self.random.below(4));
        let nth = |at| if way < 2 { cell / side * side + at } else { at * side + cell % side } as Spot;
        let cells: Vec<Spot> =
            (0..side).map(|at| nth(if way % 2 == 0 { at } else { side - 1 - at })).collect();
        Rule::Outside { kind, from: [0, 0], value: clue(kind, &self.judge().read(&cells)) as u16, cells }
    }

    /// A king's walk, which may come back to a cell.
    fn path(&mut self, length: usize) -> Vec<Spot> {
        let (side, mut place) = (self.side, [0; 2].map(|_| self.random.below(self.side)));
        let mut step = |_| {
            place = place.map(|at| (at + self.random.below(3)).clamp(1, side) - 1);
            (place[0] * side + place[1]) as Spot
        };
        (0..length).map(&mut step).collect()
    }

    pub(super) fn judge(&self) -> Judge<'_> {
        Judge { puzzle: &self.puzzle, grid: &self.answer }
    }
}

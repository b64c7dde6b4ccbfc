//! The rules spelt out on full grids, with nothing of the solver's or of the constraints'.

use crate::variant::{Edge, Line, Mark, Outside, Rule, Slope, Spot, Variant};

/// Every grid that keeps the givens, the pencilmarks and the houses, in row order.
pub(super) fn fillings(puzzle: &Variant) -> Vec<Vec<u8>> {
    fn fill(puzzle: &Variant, grid: &mut Vec<u8>, found: &mut Vec<Vec<u8>>) {
        let (side, cell) = (puzzle.givens.shape().side(), grid.len());
        if cell == side * side {
            return found.push(grid.clone());
        }
        let region = puzzle.regions.iter().find(|region| region.contains(&(cell as Spot)));
        let sees = |other: usize| {
            other / side == cell / side
                || other % side == cell % side
                || region.is_some_and(|region| region.contains(&(other as Spot)))
        };
        for digit in 1..=side as u8 {
            let is_allowed = match puzzle.givens.digits()[cell] {
                0 => puzzle.pencilmarks.get(cell).is_none_or(|marks| marks >> (digit - 1) & 1 == 1),
                given => given == digit,
            };
            if is_allowed && !(0..cell).any(|other| grid[other] == digit && sees(other)) {
                grid.push(digit);
                fill(puzzle, grid, found);
                grid.pop();
            }
        }
    }
    let mut found = Vec::new();
    fill(puzzle, &mut Vec::new(), &mut found);
    found
}

/// A full grid, to be held to the rules of a puzzle.
pub(super) struct Judge<'a> {
    pub(super) puzzle: &'a Variant,
    pub(super) grid: &'a [u8],
}

impl Judge<'_> {
    pub(super) fn accepts_all(&self) -> bool {
        self.puzzle.rules.iter().all(|rule| self.accepts(rule))
    }

    pub(super) fn accepts(&self, rule: &Rule) -> bool {
        let (side, rules) = (self.side(), &self.puzzle.rules);
        let has = |a: Spot, b: Spot, dot: bool| {
            rules.iter().any(|rule| {
                matches!(rule, Rule::Edge(edge, cells) if [[a, b], [b, a]].contains(cells) && dot != matches!(edge, Edge::X | Edge::V))
            })
        };
        let along =
            |cell: &dyn Fn(i64) -> i64| (0..side).map(|at| self.at(cell(at) as Spot)).collect::<Vec<_>>();
        match rule {
            Rule::Diagonal(Slope::Falling) => differ(&along(&|at| at * side + at)),
            Rule::Diagonal(Slope::Rising) => differ(&along(&|at| (side - 1 - at) * side + at)),
            Rule::AntiKnight => self.at_distance(5, |_, [x, y]| x != y),
            Rule::AntiKing => self.at_distance(2, |_, [x, y]| x != y),
            Rule::Disjoint => (0..side as usize)
                .all(|at| differ(&along(&|region| self.puzzle.regions[region as usize][at].into()))),
            Rule::NonConsecutive => self.at_distance(1, |[a, b], [x, y]| x != y + 1 || has(a, b, true)),
            Rule::NegativeRatio => {
                let is_shown = |ratio: u8| {
                    rules
                        .iter()
                        .any(|rule| matches!(rule, Rule::Edge(edge, _) if *edge == Edge::Ratio(ratio)))
                };
                let is_barred =
                    |ratio: i64| if (0..=16).any(is_shown) { is_shown(ratio as u8) } else { ratio == 2 };
                self.at_distance(1, |[a, b], [x, y]| x % y != 0 || !is_barred(x / y) || has(a, b, true))
            }
            Rule::NegativeXv => {
                self.at_distance(1, |[a, b], [x, y]| ![5, 10].contains(&(x + y)) || has(a, b, false))
            }
            Rule::ExtraRegion(cells) => differ(&self.read(cells)),
            Rule::Cage { cells, total } => {
                differ(&self.read(cells))
                    && total.is_none_or(|total| sum(&self.read(cells)) == i64::from(total))
            }
            Rule::Edge(edge, cells) => match (*edge, cells.map(|cell| self.at(cell))) {
                (Edge::Difference(gap), [x, y]) => (x - y).abs() == i64::from(gap),
                (Edge::Ratio(ratio), [x, y]) => x == y * i64::from(ratio) || y == x * i64::from(ratio),
                (Edge::X, [x, y]) => x + y == 10,
                (Edge::V, [x, y]) => x + y == 5,
            },
            Rule::Mark(mark, cell) => self.accepts_mark(*mark, *cell),
            Rule::Quadruple { cells, digits } => {
                let mut left = self.read(cells);
                digits.iter().all(|&digit| {
                    left.iter().position(|&own| own == i64::from(digit)).map(|at| left.remove(at)).is_some()
                })
            }
            Rule::Clone(pairs) => pairs.iter().all(|&[a, b]| self.at(a) == self.at(b)),
            Rule::Outside { kind, cells, value, .. } => clue(*kind, &self.read(cells)) == i64::from(*value),
            Rule::Arrow { circle, line } => {
                let number = self.read(circle).iter().fold(0, |number, digit| number * 10 + digit);
                line.len() == 1 || number == sum(&self.read(&line[1..]))
            }
            Rule::Line(line, cells) => self.accepts_line(*line, cells),
        }
    }

    fn accepts_mark(&self, mark: Mark, cell: Spot) -> bool {
        let (side, digit) = (self.side(), self.at(cell));
        let (row, column) = (i64::from(cell) / side, i64::from(cell) % side);
        let is_exempt = |a: Spot, b: Spot| a != cell || self.puzzle.rules.contains(&Rule::Mark(mark, b));
        match mark {
            Mark::Odd => digit % 2 == 1,
            Mark::Even => digit % 2 == 0,
            Mark::Minimum => self.at_distance(1, |[a, b], [x, y]| x < y || is_exempt(a, b)),
            Mark::Maximum => self.at_distance(1, |[a, b], [x, y]| x > y || is_exempt(a, b)),
            Mark::RowIndexer => self.at(((digit - 1) * side + column) as Spot) == row + 1,
            Mark::ColumnIndexer => self.at((row * side + digit - 1) as Spot) == column + 1,
            Mark::BoxIndexer => {
                let region = &self.puzzle.regions[self.region(cell)];
                region[self.at(region[digit as usize - 1]) as usize - 1] == cell
            }
        }
    }

    fn accepts_line(&self, line: Line, cells: &[Spot]) -> bool {
        let (side, digits, len) = (self.side(), self.read(cells), cells.len());
        let (ends, inner) = ([digits[0], digits[len - 1]], digits.get(1..len - 1).unwrap_or_default());
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        let (mut cells_once, steps) = (cells.to_vec(), || digits.windows(2).map(|pair| pair[1] - pair[0]));
        cells_once.sort_unstable();
        cells_once.dedup();
        let mut sorted = self.read(&cells_once);
        sorted.sort_unstable();
        let threes_differ = |class: &dyn Fn(i64) -> i64| {
            digits
                .windows(len.min(3))
                .all(|run| differ(&run.iter().map(|&digit| class(digit)).collect::<Vec<_>>()))
        };
        let are_equal = |sums: Vec<i64>| sums.iter().all(|&sum| sum == sums[0]);
        match line {
            Line::Thermometer => steps().all(|step| step > 0),
            Line::SlowThermometer => steps().all(|step| step >= 0),
            Line::Palindrome => digits.iter().eq(digits.iter().rev()),
            Line::Renban => sorted.windows(2).all(|pair| pair[1] == pair[0] + 1),
            Line::Whispers(gap) => steps().all(|step| step.abs() >= i64::from(gap)),
            Line::Between => inner.iter().all(|digit| (low + 1..high).contains(digit)),
            Line::Lockout => {
                high - low >= side / 2 && !inner.iter().any(|digit| (low..=high).contains(digit))
            }
            Line::RegionSum => are_equal(
                cells
                    .chunk_by(|&a, &b| self.region(a) == self.region(b))
                    .map(|piece| sum(&self.read(piece)))
                    .collect(),
            ),
            Line::Entropic => threes_differ(&|digit| (digit - 1) / (side / 3)),
            Line::Modular => threes_differ(&|digit| digit % 3),
            Line::Nabner => sorted.windows(2).all(|pair| pair[1] > pair[0] + 1),
            Line::DoubleArrow => inner.is_empty() || sum(inner) == sum(&ends),
            Line::Zipper => are_equal(
                (0..len)
                    .map(|at| digits[at] + if 2 * at + 1 == len { 0 } else { digits[len - 1 - at] })
                    .collect(),
            ),
        }
    }

    /// Whether `holds` for the cells and digits of every two at this squared distance, in both orders.
    fn at_distance(&self, squared: i64, holds: impl Fn([Spot; 2], [i64; 2]) -> bool) -> bool {
        let side = self.side();
        (0..side * side).all(|a| {
            let mut near = (0..side * side)
                .filter(|b| (a / side - b / side).pow(2) + (a % side - b % side).pow(2) == squared);
            near.all(|b| holds([a as Spot, b as Spot], [self.at(a as Spot), self.at(b as Spot)]))
        })
    }

    fn side(&self) -> i64 {
        self.puzzle.givens.shape().side() as i64
    }

    fn region(&self, cell: Spot) -> usize {
        self.puzzle.regions.iter().position(|region| region.contains(&cell)).unwrap()
    }

    fn at(&self, cell: Spot) -> i64 {
        self.grid[usize::from(cell)].into()
    }

    pub(super) fn read(&self, cells: &[Spot]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }
}

/// The clue that is true of `digits`.
pub(super) fn clue(kind: Outside, digits: &[i64]) -> i64 {
    let place = |digit: i64| digits.iter().position(|&own| own == digit).unwrap();
    match kind {
        Outside::Sandwich => {
            let (a, b) = (place(1), place(digits.len() as i64));
            sum(&digits[a.min(b) + 1..a.max(b)])
        }
        Outside::XSum => sum(&digits[..digits[0] as usize]),
        Outside::Skyscraper => (0..digits.len())
            .filter(|&at| digits[..at].iter().all(|&digit| digit < digits[at]))
            .count() as i64,
        Outside::LittleKiller => sum(digits),
    }
}

pub(super) fn sum(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn differ(digits: &[i64]) -> bool {
    (0..digits.len()).all(|at| !digits[..at].contains(&digits[at]))
}

//! From a rule to its constraints.

use super::{Automaton, Constraint, Relation, digits_where, only};
use crate::variant::{Edge, Line, Mark, Outside, Rule, Slope, Spot, Variant};

/// Rows down and columns right. The opposite moves would give the same pairs again.
type Moves = &'static [(usize, isize)];

const SIDEWAYS: Moves = &[(0, 1), (1, 0)];
const CORNERWAYS: Moves = &[(1, -1), (1, 1)];
const KNIGHT: Moves = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// No line adds up to this much, so it can stand for any higher place in an arrow's circle.
const HIGHEST_PLACE_VALUE: i64 = 1 << 40;

/// Collects the constraints of a puzzle's rules.
pub(crate) struct Lowering<'a> {
    puzzle: &'a Variant,
    side: usize,
    pub(crate) constraints: Vec<Constraint>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(puzzle: &'a Variant) -> Self {
        Self { puzzle, side: puzzle.givens.shape().side(), constraints: Vec::new() }
    }

    pub(crate) fn row(&self, row: usize) -> Vec<Spot> {
        self.ray(row * self.side, 1)
    }

    pub(crate) fn column(&self, column: usize) -> Vec<Spot> {
        self.ray(column, self.side)
    }

    pub(super) fn add_grid(&mut self) {
        let Variant { givens, regions, pencilmarks, .. } = self.puzzle;
        for (cell, &given) in givens.digits().iter().enumerate() {
            let digits = if given == 0 { pencilmarks.get(cell).copied() } else { Some(only(given.into())) };
            self.constraints.extend(digits.map(|digits| Constraint::Within(cell as Spot, digits)));
        }
        (0..self.side).for_each(|row| self.distinct(self.row(row)));
        (0..self.side).for_each(|column| self.distinct(self.column(column)));
        regions.iter().for_each(|region| self.distinct(region.clone()));
    }

    pub(crate) fn add_rule(&mut self, rule: &Rule) {
        let side = self.side;
        match rule {
            Rule::Diagonal(Slope::Falling) => self.distinct(self.ray(0, side + 1)),
            Rule::Diagonal(Slope::Rising) => self.distinct(self.ray(side - 1, side - 1)),
            Rule::AntiKnight => self.pairs(self.apart(KNIGHT), |a, b| a != b),
            Rule::AntiKing => self.pairs(self.apart(CORNERWAYS), |a, b| a != b),
            Rule::Disjoint => (0..side)
                .for_each(|at| self.distinct(self.puzzle.regions.iter().map(|region| region[at]).collect())),
            Rule::NonConsecutive => self.pairs(self.neighbours_without(is_dot), |a, b| a.abs_diff(b) != 1),
            Rule::NegativeRatio => {
                let ratios = self.ratios();
                let is_in_none = |a, b| !ratios.iter().any(|&ratio| Edge::Ratio(ratio).holds(a, b));
                self.pairs(self.neighbours_without(is_dot), is_in_none);
            }
            Rule::NegativeXv => {
                self.pairs(self.neighbours_without(|edge| !is_dot(edge)), |a, b| a + b != 5 && a + b != 10);
            }
            Rule::ExtraRegion(cells) => self.distinct(cells.clone()),
            Rule::Cage { cells, total } => {
                self.distinct(cells.clone());
                total.iter().for_each(|&total| self.sum(cells, total));
            }
            Rule::Edge(edge, cells) => self.pairs([*cells], |a, b| edge.holds(a, b)),
            Rule::Mark(mark, cell) => self.mark(*mark, *cell),
            Rule::Quadruple { cells, digits } => self.quadruple(cells, digits),
            Rule::Clone(pairs) => self.pairs(pairs.iter().copied(), |a, b| a == b),
            Rule::Outside { kind, cells, value, .. } => match kind {
                Outside::Sandwich => self.walk(cells, Automaton::Sandwich(usize::from(*value))),
                Outside::XSum => self.walk(cells, Automaton::XSum(usize::from(*value))),
                Outside::Skyscraper => self.walk(cells, Automaton::Skyscraper(usize::from(*value))),
                Outside::LittleKiller => self.sum(cells, *value),
            },
            Rule::Arrow { circle, line } => self.arrow(circle, line.get(1..).unwrap_or_default()),
            Rule::Line(_, cells) if cells.is_empty() => {}
            Rule::Line(line, cells) => self.line(*line, cells),
        }
    }

    fn mark(&mut self, mark: Mark, cell: Spot) {
        let side = self.side;
        match mark {
            Mark::Odd => self.within(cell, |digit| digit % 2 == 1),
            Mark::Even => self.within(cell, |digit| digit % 2 == 0),
            Mark::Minimum => self.pairs(self.unmarked_around(cell, mark), |a, b| a < b),
            Mark::Maximum => self.pairs(self.unmarked_around(cell, mark), |a, b| a > b),
            Mark::RowIndexer => self.indexer(cell, &self.column(usize::from(cell) % side)),
            Mark::ColumnIndexer => self.indexer(cell, &self.row(usize::from(cell) / side)),
            Mark::BoxIndexer => self.indexer(cell, self.region_of(cell)),
        }
    }

    fn indexer(&mut self, cell: Spot, house: &[Spot]) {
        let own_place = house.iter().take_while(|&&other| other != cell).count() + 1;
        for (place, &target) in (1..).zip(house) {
            self.pairs([[cell, target]], |a, b| a != place || b == own_place);
        }
    }

    fn quadruple(&mut self, cells: &[Spot], digits: &[u8]) {
        for digit in each_once(digits) {
            let times = digits.iter().filter(|&&other| other == digit).count();
            self.walk(cells, Automaton::AtLeast { digit: digit.into(), times });
        }
        if digits.len() == cells.len() {
            cells.iter().for_each(|&cell| self.within(cell, |digit| digits.contains(&(digit as u8))));
        }
    }

    fn arrow(&mut self, circle: &[Spot], shaft: &[Spot]) {
        if !shaft.is_empty() {
            let places =
                std::iter::successors(Some(-1), |value| Some((-HIGHEST_PLACE_VALUE).max(value * 10)));
            let terms = weighted(shaft, 1).chain(circle.iter().rev().copied().zip(places)).collect();
            self.constraints.push(Constraint::Sum { terms, total: 0 });
        }
    }

    fn line(&mut self, line: Line, cells: &[Spot]) {
        let (side, half) = (self.side, cells.len() / 2);
        let steps = |gap| cells.iter().zip(cells.iter().skip(gap)).map(|(&a, &b)| [a, b]);
        let mirrored = cells.iter().zip(cells.iter().rev()).take(half).map(|(&a, &b)| [a, b]);
        let ends = [cells[0], cells[cells.len() - 1]];
        let inner = cells.get(1..cells.len() - 1).unwrap_or_default();
        match line {
            Line::Thermometer => self.pairs(steps(1), |a, b| a < b),
            Line::SlowThermometer => self.pairs(steps(1), |a, b| a <= b),
            Line::Palindrome => self.pairs(mirrored, |a, b| a == b),
            Line::Renban => {
                self.distinct(each_once(cells));
                self.constraints.push(Constraint::Run(each_once(cells)));
            }
            Line::Whispers(gap) => self.pairs(steps(1), |a, b| a.abs_diff(b) >= usize::from(gap)),
            Line::Between => self.walk(&[&ends[..], &each_once(inner)].concat(), Automaton::Between),
            Line::Lockout => {
                self.pairs([ends], |a, b| a.abs_diff(b) >= side / 2);
                self.walk(&[&ends[..], &each_once(inner)].concat(), Automaton::Lockout);
            }
            Line::RegionSum => {
                self.equal_sums(cells.chunk_by(|&a, b| self.region_of(a).contains(b)).collect());
            }
            Line::Entropic => {
                self.pairs(steps(1).chain(steps(2)), |a, b| (a - 1) * 3 / side != (b - 1) * 3 / side);
            }
            Line::Modular => self.pairs(steps(1).chain(steps(2)), |a, b| a % 3 != b % 3),
            Line::Nabner => {
                let cells = each_once(cells);
                let pairs = cells.iter().flat_map(|&b| cells.iter().map(move |&a| [a, b]));
                self.pairs(pairs.filter(|[a, b]| a < b), |a, b| a.abs_diff(b) > 1);
            }
            Line::DoubleArrow if inner.is_empty() => {}
            Line::DoubleArrow => self.equal_sums(vec![&ends, inner]),
            Line::Zipper => {
                let pairs: Vec<_> = mirrored.collect();
                let middle = (cells.len() % 2 == 1).then(|| &cells[half..=half]);
                self.equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle).collect());
            }
        }
    }

    fn within(&mut self, cell: Spot, is_allowed: impl Fn(usize) -> bool) {
        self.constraints.push(Constraint::Within(cell, digits_where(self.side, is_allowed)));
    }

    fn distinct(&mut self, cells: Vec<Spot>) {
        self.constraints.push(Constraint::Distinct(cells));
    }

    fn pairs(&mut self, pairs: impl IntoIterator<Item = [Spot; 2]>, holds: impl Fn(usize, usize) -> bool) {
        let relation = Relation::new(self.side, holds);
        self.constraints.extend(pairs.into_iter().map(|cells| Constraint::Pair(cells, relation)));
    }

    fn sum(&mut self, cells: &[Spot], total: u16) {
        self.constraints.push(Constraint::Sum { terms: weighted(cells, 1).collect(), total: total.into() });
    }

    /// Each part is held to the shortest, whose sum is the most tightly bounded.
    fn equal_sums(&mut self, mut parts: Vec<&[Spot]>) {
        parts.sort_by_key(|part| part.len());
        for part in parts.iter().skip(1) {
            let terms = weighted(part, 1).chain(weighted(parts[0], -1)).collect();
            self.constraints.push(Constraint::Sum { terms, total: 0 });
        }
    }

    fn walk(&mut self, cells: &[Spot], automaton: Automaton) {
        self.constraints.push(Constraint::Walk(cells.to_vec(), automaton));
    }

    fn ray(&self, first: usize, stride: usize) -> Vec<Spot> {
        (0..self.side).map(|at| (first + at * stride) as Spot).collect()
    }

    /// Empty if the cell is in none.
    fn region_of(&self, cell: Spot) -> &'a [Spot] {
        self.puzzle.regions.iter().find(|region| region.contains(&cell)).map_or(&[], |region| region)
    }

    /// Every two cells that are one of `moves` apart, in row order.
    fn apart(&self, moves: Moves) -> Vec<[Spot; 2]> {
        let (side, mut pairs) = (self.side, Vec::new());
        for from in 0..side * side {
            for &(down, right) in moves {
                let (row, column) = (from / side + down, (from % side).wrapping_add_signed(right));
                if row < side && column < side {
                    pairs.push([from as Spot, (row * side + column) as Spot]);
                }
            }
        }
        pairs
    }

    fn neighbours_without(&self, is_sign: fn(Edge) -> bool) -> Vec<[Spot; 2]> {
        let mut pairs = self.apart(SIDEWAYS);
        for rule in &self.puzzle.rules {
            if let &Rule::Edge(edge, [a, b]) = rule
                && is_sign(edge)
            {
                pairs.retain(|&pair| pair != [a.min(b), a.max(b)]);
            }
        }
        pairs
    }

    /// The cell, paired with each of its neighbours that lacks the mark.
    fn unmarked_around(&self, cell: Spot, mark: Mark) -> Vec<[Spot; 2]> {
        let either_way = self.apart(SIDEWAYS).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        either_way.filter(|&[a, b]| a == cell && !self.puzzle.rules.contains(&Rule::Mark(mark, b))).collect()
    }

    /// Those that black dots show, or else 2.
    pub(crate) fn ratios(&self) -> Vec<u8> {
        let ratio =
            |rule: &Rule| if let Rule::Edge(Edge::Ratio(ratio), _) = *rule { Some(ratio) } else { None };
        let shown: Vec<u8> = self.puzzle.rules.iter().filter_map(ratio).collect();
        if shown.is_empty() { vec![2] } else { each_once(&shown) }
    }
}

impl Edge {
    pub(crate) fn holds(self, a: usize, b: usize) -> bool {
        match self {
            Self::Difference(gap) => a.abs_diff(b) == usize::from(gap),
            Self::Ratio(ratio) => a.max(b) == a.min(b) * usize::from(ratio),
            Self::X => a + b == 10,
            Self::V => a + b == 5,
        }
    }
}

fn is_dot(edge: Edge) -> bool {
    matches!(edge, Edge::Difference(_) | Edge::Ratio(_))
}

fn weighted(cells: &[Spot], weight: i64) -> impl Iterator<Item = (Spot, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

fn each_once(items: &[u8]) -> Vec<u8> {
    let mut items = items.to_vec();
    items.sort_unstable();
    items.dedup();
    items
}

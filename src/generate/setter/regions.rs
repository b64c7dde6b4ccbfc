//! A jigsaw's regions: plain ones, bent by trading cells across their borders.

use crate::random::Random;

/// Trades that are tried in one round, for each cell of the grid.
const TRADES: usize = 4;
const MOST_ROUNDS: usize = 6;

/// A partition into compact, connected regions, each with as many cells as a row.
pub(super) struct Layout {
    side: usize,
    region_of: Vec<usize>,
    regions: Vec<Vec<usize>>,
}

impl Layout {
    /// Upright strips, cut in reading order. For most sides that makes boxes.
    pub(super) fn plain(side: usize) -> Self {
        let strips = side.isqrt();
        let columns = |strip: usize| strip * side / strips..(strip + 1) * side / strips;
        let cells =
            |strip| (0..side).flat_map(move |row| columns(strip).map(move |column| row * side + column));
        let regions: Vec<Vec<usize>> =
            Vec::from_iter((0..strips).flat_map(cells)).chunks(side).map(Vec::from).collect();
        let mut region_of = vec![0; side * side];
        for (number, cells) in regions.iter().enumerate() {
            cells.iter().for_each(|&cell| region_of[cell] = number);
        }
        Self { side, region_of, regions }
    }

    pub(super) fn labels(&self) -> Vec<Option<usize>> {
        self.region_of.iter().copied().map(Some).collect()
    }

    /// With the `digits` of a full grid, only cells with the same digit are traded, so that it still fits.
    pub(super) fn bend(&mut self, digits: Option<&[u8]>, random: &mut Random) {
        for _ in 0..MOST_ROUNDS {
            self.trade_at_random(digits, random);
            if !self.looks_plain() {
                return;
            }
        }
    }

    /// Whether a region is a rectangle, or a border runs straight across the grid.
    fn looks_plain(&self) -> bool {
        let side = self.side;
        let spans = |cells: &[usize], line: &dyn Fn(usize) -> usize| {
            cells.iter().fold(0_u32, |lines, &cell| lines | 1 << line(cell))
        };
        let lines =
            |cells: &Vec<usize>| [spans(cells, &|cell| cell / side), spans(cells, &|cell| cell % side)];
        let is_cut = |way: usize| {
            let crossed = self
                .regions
                .iter()
                .map(|cells| lines(cells)[way])
                .fold(0, |any, lines| any | lines & lines >> 1);
            (crossed.count_ones() as usize) < side - 1
        };
        is_cut(0)
            || is_cut(1)
            || self
                .regions
                .iter()
                .map(lines)
                .any(|[rows, columns]| (rows.count_ones() * columns.count_ones()) as usize == side)
    }

    fn trade_at_random(&mut self, digits: Option<&[u8]>, random: &mut Random) {
        let side = self.side;
        for _ in 0..TRADES * side * side {
            let cell = random.below(side * side);
            let Some(other) = neighbours(cell, side)[random.below(4)].map(|next| self.region_of[next]) else {
                continue;
            };
            let (own, theirs) = (self.region_of[cell], &self.regions[other]);
            let touches = |&it: &usize| {
                neighbours(it, side).into_iter().flatten().any(|next| self.region_of[next] == own)
            };
            let is_alike = |&it: &usize| digits.is_none_or(|digits| digits[it] == digits[cell]);
            let start = random.below(side);
            let offered = theirs[start..].iter().chain(&theirs[..start]).copied();
            let Some(partner) = offered.filter(|it| own != other && is_alike(it)).find(touches) else {
                continue;
            };
            self.trade(cell, partner);
            if !(self.is_shapely(own) && self.is_shapely(other)) {
                self.trade(cell, partner);
            }
        }
    }

    fn trade(&mut self, a: usize, b: usize) {
        for (old, new) in [(a, b), (b, a)] {
            self.regions[self.region_of[old]]
                .iter_mut()
                .filter(|cell| **cell == old)
                .for_each(|cell| *cell = new);
        }
        self.region_of.swap(a, b);
    }

    /// Whether the region is in one piece, is not long, and has nearly as many inner edges as a square would.
    fn is_shapely(&self, region: usize) -> bool {
        let side = self.side;
        // A word for each row, between two empty ones.
        let mut rows = [0_u32; 18];
        self.regions[region].iter().for_each(|cell| rows[cell / side + 1] |= 1 << (cell % side));
        let inner_edges: u32 = rows[1..side + 2]
            .windows(2)
            .map(|it| (it[0] & it[1]).count_ones() + (it[0] & it[0] >> 1).count_ones())
            .sum();
        let most_edges = 2 * side - ((4 * side - 1).isqrt() + 1);
        let height = rows.iter().filter(|&&row| row != 0).count();
        let width = rows.iter().fold(0, |any, row| any | row).count_ones() as usize;
        inner_edges as usize + ((side - 1) / 3).max(2) >= most_edges
            && height.max(width) <= (side.isqrt() + 2).min(side - 1)
            && is_connected(&rows, self.regions[region][0], side)
    }
}

fn is_connected(rows: &[u32; 18], start: usize, side: usize) -> bool {
    let mut reached = [0_u32; 18];
    reached[start / side + 1] = 1 << (start % side);
    loop {
        let before = reached;
        for row in 1..=side {
            let near = reached[row - 1] | reached[row + 1] | reached[row] << 1 | reached[row] >> 1;
            reached[row] |= near & rows[row];
        }
        if reached == before {
            return reached == *rows;
        }
    }
}

/// The cells above, to the left, to the right and below, where there are such.
pub(super) fn neighbours(cell: usize, side: usize) -> [Option<usize>; 4] {
    let column = cell % side;
    [
        cell.checked_sub(side),
        (column > 0).then(|| cell - 1),
        (column + 1 < side).then_some(cell + 1),
        (cell + side < side * side).then_some(cell + side),
    ]
}

//! A grid in text with a gap between every two cells, for the walls of regions and cages, and for dots.
//!
//! ```text
//! ┏7━━━━━━┳3━━┯6━━┓   Heavy walls part regions, and light ones cages. A total stands in the wall
//! ┃ . ○ . ┃ . │ . ┃   above its cage. Where a cage crosses the border of a region, that is dotted.
//! ┠8──────╂───┤   ┃
//! ┃ .   . ┊ . │ . ┃
//! ```

use std::fmt::{Display, Write};

use crate::grid::{Cell, Shape};
use crate::variant::{Edge, Rule, Variant};

/// By the weights of the walls above and below, and then of those to the left and right.
const CORNERS: [&str; 9] = [
    " ╶╺╴─╼╸╾━",
    "╷┌┍┐┬┮┑┭┯",
    "╻┎┏┒┰┲┓┱┳",
    "╵└┕┘┴┶┙┵┷",
    "│├┝┤┼┾┥┽┿",
    "╽┟┢┧╁╆┪╅╈",
    "╹┖┗┚┸┺┛┹┻",
    "╿┞┡┦╀╄┩╃╇",
    "┃┠┣┨╂╊┫╉╋",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    Open,
    Cage,
    Region,
    RegionInCage,
}

pub(super) struct Walls {
    shape: Shape,
    /// For each cell, its region and its cage.
    regions: Vec<Option<usize>>,
    cages: Vec<Option<usize>>,
    /// By the first cell of a cage.
    totals: Vec<Option<u16>>,
    /// Each with the places of its two cells.
    signs: Vec<([usize; 2], char)>,
}

impl Walls {
    /// `None` if rules between boxes show as much.
    pub(super) fn of(puzzle: &Variant) -> Option<Self> {
        let (shape, regions) = (puzzle.givens.shape(), puzzle.region_of_each());
        let (cages, totals) = (vec![None; regions.len()], vec![None; regions.len()]);
        let mut walls = Self { shape, regions, cages, totals, signs: Vec::new() };
        for (number, rule) in puzzle.rules.iter().enumerate() {
            match rule {
                // A cage that overlaps another is only listed.
                Rule::Cage { cells, total }
                    if cells.iter().all(|&it| walls.cages[usize::from(it)].is_none()) =>
                {
                    cells.iter().for_each(|&cell| walls.cages[usize::from(cell)] = Some(number));
                    walls.totals[usize::from(cells[0])] = *total;
                }
                Rule::Edge(edge, cells) => {
                    walls.signs.extend(sign(*edge).map(|it| (cells.map(usize::from), it)))
                }
                _ => {}
            }
        }
        let is_jigsaw = shape.is_flat() && !puzzle.regions.is_empty();
        (is_jigsaw || walls.cages.iter().any(Option::is_some) || !walls.signs.is_empty()).then_some(walls)
    }

    /// A line for each mark in the drawing that does not explain itself.
    pub(super) fn key(&self) -> String {
        let around =
            |cell: Cell| [self.above(cell.row(), cell.column()), self.left_of(cell.row(), cell.column())];
        let has_crossing = self.shape.cells().flat_map(around).any(|(wall, _)| wall == Wall::RegionInCage);
        // On a dark screen, the black dot is the bright one.
        let has_dots = self.signs.iter().any(|(_, sign)| !sign.is_ascii());
        let lines = [
            has_crossing.then_some("A cage goes on across a dotted line.\n"),
            has_dots.then_some("○ is a white dot, and ● a black one.\n"),
        ];
        lines.into_iter().flatten().collect()
    }

    /// `text` gives each cell exactly `width` columns wide.
    pub(super) fn draw<T: Display>(&self, width: usize, text: impl Fn(Cell) -> T) -> String {
        let (side, mut out) = (self.shape.side(), String::new());
        for row in 0..=side {
            for column in 0..side {
                out.push(self.corner(row, column));
                out.extend(self.lintel(row, column, width));
            }
            let _ = writeln!(out, "{}", self.corner(row, side));
            if row < side {
                for column in 0..side {
                    let (wall, sign) = self.left_of(row, column);
                    let _ =
                        write!(out, "{} {} ", sign.unwrap_or(wall.upright()), text(Cell::new(row, column)));
                }
                let _ = writeln!(out, "{}", Wall::Region.upright());
            }
        }
        out
    }

    /// The wall above a cell, with what is written on it.
    fn lintel(&self, row: usize, column: usize, width: usize) -> Vec<char> {
        let (wall, sign) = self.above(row, column);
        let total = self.place(row, column).and_then(|cell| self.totals[cell]).map(|total| total.to_string());
        let mut lintel =
            Vec::from_iter(total.filter(|total| total.len() <= width + 2).unwrap_or_default().chars());
        let middle = lintel.len().max(1);
        lintel.resize(width + 2, wall.level());
        if let (Some(sign), Some(place)) = (sign, lintel.get_mut(middle)) {
            *place = sign;
        }
        lintel
    }

    /// The corner at the top left of a cell.
    fn corner(&self, row: usize, column: usize) -> char {
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let arms = [
            self.left_of(above, column),
            self.left_of(row, column),
            self.above(row, left),
            self.above(row, column),
        ];
        let [up, down, left, right] = arms.map(|(wall, _)| wall.weight());
        CORNERS[3 * up + down].chars().nth(3 * left + right).expect("there are three weights")
    }

    fn above(&self, row: usize, column: usize) -> (Wall, Option<char>) {
        self.between(self.place(row.wrapping_sub(1), column), self.place(row, column))
    }

    fn left_of(&self, row: usize, column: usize) -> (Wall, Option<char>) {
        self.between(self.place(row, column.wrapping_sub(1)), self.place(row, column))
    }

    /// `None` outside the grid.
    fn place(&self, row: usize, column: usize) -> Option<usize> {
        let cell = Cell::new(row, column);
        self.shape.contains(cell).then(|| self.shape.index_of(cell))
    }

    fn between(&self, a: Option<usize>, b: Option<usize>) -> (Wall, Option<char>) {
        let (Some(a), Some(b)) = (a, b) else {
            return (if a == b { Wall::Open } else { Wall::Region }, None);
        };
        let wall = match (self.regions[a] == self.regions[b], self.cages[a] == self.cages[b]) {
            (true, true) => Wall::Open,
            (true, false) => Wall::Cage,
            (false, true) if self.cages[a].is_some() => Wall::RegionInCage,
            (false, _) => Wall::Region,
        };
        (wall, self.signs.iter().find(|(cells, _)| *cells == [a, b]).map(|&(_, sign)| sign))
    }
}

impl Wall {
    fn upright(self) -> char {
        [' ', '│', '┃', '┊'][self as usize]
    }

    fn level(self) -> char {
        [' ', '─', '━', '┈'][self as usize]
    }

    fn weight(self) -> usize {
        [0, 1, 2, 2][self as usize]
    }
}

/// A dot that bears a number is only listed.
fn sign(edge: Edge) -> Option<char> {
    match edge {
        Edge::Difference(1) => Some('○'),
        Edge::Ratio(2) => Some('●'),
        Edge::X => Some('X'),
        Edge::V => Some('V'),
        Edge::Difference(_) | Edge::Ratio(_) => None,
    }
}

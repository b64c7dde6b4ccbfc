//! A puzzle part way through its solve, with one piece of reasoning marked on it.

use super::marks::keypad;
use super::{Figure, Look, centre_of, small_print};
use crate::draw::path::Segment;
use crate::draw::{Anchor, Drawing, Font, Ink, Path, Pen, Point, Type, point};
use crate::grid::{Cell, Grid};
use crate::variant::{Rule, Sudoku, Variant};

const FRAME: Pen = Pen::round(Ink::Fix, 0.04);
const STRIKE: Pen = Pen::round(Ink::Fix, 0.028);
const SIGHT: Pen = Pen::round(Ink::Grey, 0.05);
const LINK: Pen = Pen::round(Ink::Grey, 0.028);
const START: Pen = Pen::round(Ink::Black, 0.02);

/// A digit in a cell.
type Candidate = (Cell, u8);

/// A position, and what is seen in it.
pub(crate) struct Working<'a> {
    /// The givens, and the digits found so far.
    pub(crate) position: &'a Grid,
    /// Those of each cell. Without them, lines show which digits rule the placement's out elsewhere.
    pub(crate) candidates: Option<Vec<Vec<u8>>>,
    /// The cells of the houses to look in.
    pub(crate) houses: Vec<Cell>,
    pub(crate) cells: &'a [Cell],
    pub(crate) digits: &'a [u8],
    /// Each says in turn whether a cell holds a digit.
    pub(crate) chains: &'a [Vec<(Cell, u8, bool)>],
    /// For each chain, the places in it of a claim and of one that follows from it.
    pub(crate) links: &'a [Vec<[usize; 2]>],
    pub(crate) placement: Option<Candidate>,
    pub(crate) eliminations: &'a [Candidate],
}

impl Figure {
    pub(crate) fn working(puzzle: Sudoku, working: &Working, look: Look) -> Self {
        // The candidates take the place of any pencilmarks.
        let unmarked = puzzle.variant().filter(|_| working.candidates.is_some());
        let unmarked = unmarked.map(|variant| Variant { pencilmarks: Vec::new(), ..variant.clone() });
        let mut figure = Self::blank(unmarked.as_ref().map_or(puzzle, Sudoku::Variant), look);

        let mut ground = Drawing::new(figure.drawing.bounds);
        let houses = working.houses.iter().map(|&cell| Path::square(centre_of(cell), 0.5));
        ground.fill(houses.collect(), Ink::Wash);
        ground.place(figure.drawing, Point::default(), 1.0);
        figure.drawing = ground;

        figure.write_over(puzzle.givens(), working.position);
        match &working.candidates {
            Some(candidates) => {
                let is_cage = |rule: &Rule| matches!(rule, Rule::Cage { .. });
                let has_cages = puzzle.variant().is_some_and(|variant| variant.rules.iter().any(is_cage));
                // Grey would be lost on a variant's marks.
                let ink = if puzzle.variant().is_some() { Ink::Text } else { Ink::Grey };
                figure.candidates(working, candidates, has_cages, ink);
            }
            None => figure.sight_lines(working),
        }
        if let Some((cell, digit)) = working.placement {
            figure.drawing.fill(Path::circle(centre_of(cell), 0.4), Ink::Paper);
            figure.drawing.stroke(Path::circle(centre_of(cell), 0.4), FRAME);
            figure.drawing.label(figure.symbol(digit), figure.digits, centre_of(cell));
        }
        figure
    }

    /// Numbers the rows and the columns, beyond any clues outside the grid.
    pub(crate) fn number_lines(&mut self) {
        const ROOM: f32 = 0.4;
        let (style, bounds) = (small_print(0.26, Anchor::Centre), &mut self.drawing.bounds);
        (bounds.left, bounds.top) = (bounds.left - ROOM, bounds.top - ROOM);
        let corner = point(bounds.left, bounds.top) + point(ROOM, ROOM) * 0.55;
        for number in 1..=self.shape.side() {
            let middle = number as f32 - 0.5;
            self.drawing.label(number.to_string(), style, point(middle, corner.y));
            self.drawing.label(number.to_string(), style, point(corner.x, middle));
        }
    }

    /// An arrow from each digit that rules the placement's out in a blank of the houses, to the last such blank.
    fn sight_lines(&mut self, working: &Working) {
        let Some((placed, digit)) = working.placement else { return };
        let is_open = |cell: &Cell| *cell != placed && working.position.get(*cell) == 0;
        let mut open = Vec::from_iter(working.houses.iter().copied().filter(is_open));
        for source in self.shape.cells().filter(|&cell| working.position.get(cell) == digit) {
            for line in [Cell::row, Cell::column] {
                let from = centre_of(source);
                let seen = open.extract_if(.., |cell| line(*cell) == line(source)).map(centre_of);
                if let Some(to) = seen.max_by_key(|&to| (to - from).length() as usize) {
                    self.drawing.stroke(Path::circle(from, 0.4), SIGHT);
                    self.arrow(from, to, [0.4, -0.1], SIGHT, 0.2);
                }
            }
        }
    }

    fn candidates(&mut self, working: &Working, candidates: &[Vec<u8>], has_cages: bool, plain: Ink) {
        // A cage's total has the top of its cell.
        let (span, drop) = if has_cages { (0.56, 0.09) } else { (0.78, 0.0) };
        let side = self.shape.side();
        let place =
            |(cell, digit): Candidate| centre_of(cell) + keypad(side, digit).0 * span + point(0.0, drop);
        let size = (span * keypad(side, 1).1).min(0.28);

        let is_placed = |cell: Cell| working.placement.is_some_and(|(placed, _)| placed == cell);
        let chains = working.chains.iter().zip(working.links);
        let links = chains.flat_map(|(chain, links)| links.iter().map(|link| link.map(|at| chain[at])));
        for [(from, was, _), (to, digit, holds)] in links {
            let pen = if holds { LINK } else { Pen::dashed(LINK.ink, LINK.width, 0.08, 0.06) };
            let short = |cell| if is_placed(cell) { 0.3 } else { 0.5 * size };
            let (tail, tip) = (place((from, was)), place((to, digit)));
            if from == to && (tip - tail).length() < 1.8 * size {
                self.bow(tail, tip, centre_of(from), size, pen);
            } else {
                self.arrow(tail, tip, [short(from), short(to)], pen, 0.1);
            }
        }
        let starts = working.chains.iter().filter_map(|chain| chain.first()).filter(|it| !is_placed(it.0));
        self.drawing.stroke(starts.map(|it| Path::square(place((it.0, it.1)), 0.64 * size)).collect(), START);
        let framed = working.cells.iter().filter(|&&cell| !is_placed(cell) && working.chains.is_empty());
        self.drawing.stroke(framed.map(|&cell| Path::square(centre_of(cell), 0.44)).collect(), FRAME);

        for (cell, digits) in self.shape.cells().zip(candidates) {
            for &digit in digits.iter().filter(|_| working.position.get(cell) == 0 && !is_placed(cell)) {
                let at = place((cell, digit));
                let is_in_pattern = match working.chains {
                    [] => working.cells.contains(&cell) && working.digits.contains(&digit),
                    chains => chains.iter().flatten().any(|link| (link.0, link.1) == (cell, digit)),
                };
                let (font, ink) = if working.eliminations.contains(&(cell, digit)) {
                    let slant = point(0.5, -0.5) * size;
                    self.drawing.stroke(Path::line([at - slant, at + slant]), STRIKE);
                    (Font::Regular, Ink::Text)
                } else if is_in_pattern {
                    self.drawing.fill(Path::circle(at, 0.52 * size), Ink::Black);
                    (Font::Bold, Ink::White)
                } else {
                    (Font::Regular, plain)
                };
                self.drawing.label(
                    self.symbol(digit),
                    Type { font, ink, ..small_print(size, Anchor::Centre) },
                    at,
                );
            }
        }
    }

    /// An arrow between candidates of `size` that touch, bent towards the `centre` of their cell.
    fn bow(&mut self, from: Point, to: Point, centre: Point, size: f32, pen: Pen) {
        let aside = from.way_to(to).turned();
        let is_inward = (from + aside - centre).length() <= (from - aside - centre).length();
        let out = aside * if is_inward { size } else { -size };
        let (tail, tip) = (from + out * 0.5, to + out * 0.55);
        self.drawing
            .stroke(Path(vec![Segment::Move(tail), Segment::Curve([tail + out, tip + out, tip])]), pen);
        let head = Path::chevron(tip, (tip + out).way_to(tip), 0.3 * size, 0.22 * size);
        self.drawing.stroke(head, Pen::round(pen.ink, pen.width));
    }

    /// It stops `short` of each end.
    fn arrow(&mut self, from: Point, to: Point, short: [f32; 2], pen: Pen, head: f32) {
        let way = from.way_to(to);
        let (tail, tip) = (from + way * short[0], to - way * short[1]);
        if (to - from).length() > short[0] + short[1] + head {
            self.drawing.stroke(Path::line([tail, tip]), pen);
            self.drawing.stroke(Path::chevron(tip, way, head, 0.6 * head), Pen::round(pen.ink, pen.width));
        }
    }
}

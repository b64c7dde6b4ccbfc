//! How to play: the rules of the kinds of puzzle in a book, and worked examples.

use super::entry::title_of;
use super::flow::{Flow, LEADING};
use super::slots::COMFORTABLE_GROWTH;
use super::{Entry, MM, grids};
use crate::deadline::Deadline;
use crate::draw::{Anchor, Figure, Font, Look, Rect, Type, point};
use crate::generate::{Generated, Generator, Request};
use crate::grid::{Alphabet, Symmetry};
use crate::rate::{Difficulty, Explanation, Scale, Technique};
use crate::solve::Solver;
use crate::variant::{RuleKind, Sudoku};
use crate::words::list;
use crate::write::steps;

/// The cells of an example are no larger, unless its type needs that.
const CELL: f32 = 11.0 * MM;
const SEED: u64 = 3;

/// A picture, and the words under it.
type Example<'a> = (&'a dyn Fn(Look) -> Figure, &'a str);

pub(super) fn write(flow: &mut Flow, entries: &[&Entry]) {
    let size = flow.style.text;
    flow.paragraph(&first_rule(entries), size);
    flow.paragraph("Each puzzle has exactly one solution. The answers are at the back of the book.", size);
    first_move(
        flow,
        entries.first().map(|entry| entry.side()).filter(|side| [4, 6].contains(side)).unwrap_or(9),
    );

    let (mut said, mut shown) = (Vec::new(), Vec::new());
    for alike in entries.chunk_by(|one, other| one.kinds() == other.kinds()) {
        let kinds = alike[0].kinds();
        let before = said.len();
        for text in alike.iter().flat_map(|entry| further_rules(entry.puzzle.as_ref(), entry.alphabet)) {
            if !said.contains(&text) {
                said.push(text);
            }
        }
        if said.len() == before {
            continue;
        }
        flow.subheading(&format!("{} Sudoku", title_of(&kinds)));
        let start = if alike[0].solution.shape().is_flat() { "" } else { "The usual rules apply. " };
        flow.unbroken(&format!("{start}{}", without_repeats(&said[before..].join(" "))));
        let unshown = Vec::from_iter(kinds.into_iter().filter(|kind| !shown.contains(kind)));
        shown.extend(&unshown);
        solved_variant(flow, unshown, &said);
    }
}

/// What `puzzle` asks besides the first rule.
fn further_rules(puzzle: Sudoku, alphabet: Alphabet) -> impl Iterator<Item = String> {
    let houses = puzzle.variant().filter(|variant| variant.givens.shape().is_flat()).map(|variant| {
        match variant.regions.is_empty() {
            true => "There are no boxes, so only rows and columns count.",
            false => "Outlined regions of any shape take the place of the boxes.",
        }
    });
    houses
        .map(String::from)
        .into_iter()
        .chain(puzzle.statements(alphabet).into_iter().skip(1).map(|it| it.text))
}

/// `text` with only the last of any sentences that are alike.
fn without_repeats(text: &str) -> String {
    let sentences = Vec::from_iter(text.split_inclusive('.').map(str::trim));
    let last = (0..sentences.len()).filter(|&at| !sentences[at + 1..].contains(&sentences[at]));
    Vec::from_iter(last.map(|at| sentences[at])).join(" ")
}

fn first_rule(entries: &[&Entry]) -> String {
    let mut sizes = Vec::from_iter(entries.iter().map(|entry| (entry.side(), entry.alphabet)));
    sizes.sort_by_key(|&(side, _)| side);
    sizes.dedup_by_key(|&mut (side, _)| side);
    let digits = |&(side, alphabet): &(usize, Alphabet)| {
        // Numerals and letters are two runs.
        let symbols = Vec::from_iter((1..=side as u8).map(|digit| alphabet.symbol(digit).to_string()));
        let run = |run: &[String]| match run {
            [first, .., last] => format!("{first}\u{a0}to\u{a0}{last}"),
            only => only.concat(),
        };
        list(symbols.chunk_by(|a, b| a.parse::<u8>().is_ok() == b.parse::<u8>().is_ok()).map(run), "and")
    };
    let start = "Fill the empty cells so that every row, every column and every outlined box holds each";
    match &sizes[..] {
        [only] => format!("{start} of the digits {} exactly once.", digits(only)),
        sizes => {
            let each =
                sizes.iter().map(|size| format!("{} in a {1}\u{a0}×\u{a0}{1} grid", digits(size), size.0));
            format!("{start} digit exactly once. The digits are {}.", list(each, "and"))
        }
    }
}

/// The same puzzles in every book.
fn examples(request: Request) -> impl Iterator<Item = Generated> {
    // An easy 4x4 needs no scanning.
    let difficulty = Some(if request.shape.side() == 4 { Difficulty::Medium } else { Difficulty::Easy });
    let request = Request { difficulty, symmetry: Symmetry::Rotate180, ..request };
    let generator = Generator::new(request.with_shop_givens(), SEED, Solver::new()).ok();
    (0..200).map_while(move |index| generator.as_ref()?.make(&[index]).pop()?.ok())
}

/// A classic puzzle's first digit, found by scanning, and its solution.
fn first_move(flow: &mut Flow, side: usize) {
    let with_clear_start = |made: Generated| {
        let explanation =
            Explanation::of(made.sudoku(), Scale::default(), Alphabet::Standard, Deadline::NEVER);
        let step = explanation.ok()?.steps().first()?.clone();
        let blanks = step.areas.first()?.cells.iter().filter(|&&cell| made.puzzle.get(cell) == 0).count();
        (step.technique == Technique::HiddenSingle && blanks > side / 2).then_some((made, step))
    };
    let request = Request::of_side(side, Vec::new()).expect("the side has boxes");
    let (made, step) = examples(request).find_map(with_clear_start).expect("the seed gives one");
    let (_, digit) = step.placement.expect("a single places a digit");
    flow.subheading("A first move");
    let words = format!(
        "The shaded box has no {digit} yet. A row or a column that already has one cannot take another, as the \
         arrows show. That leaves one cell of the box, so the {digit} goes there. Go on in this way, box by box \
         and digit by digit."
    );
    flow.unbroken(&words);
    let working = |look| steps::figure(made.sudoku(), std::slice::from_ref(&step), None, look);
    let answer = |look| Figure::answer(made.sudoku(), &made.solution, look);
    pictures(flow, side, &[(&working, &format!("Placing the {digit}")), (&answer, "The solution")], 0);
}

/// A small puzzle with these rules, and its solution, if one can be made whose rules have all been `said`.
fn solved_variant(flow: &mut Flow, mut kinds: Vec<RuleKind>, said: &[String]) {
    kinds.retain(|kind| RuleKind::GENERATED.contains(kind));
    let side = if kinds.contains(&RuleKind::Windoku) { 9 } else { 6 };
    let request = Request::of_side(side, kinds).ok().filter(|request| !request.rules.is_empty());
    let Some(made) = request.and_then(|request| examples(Request { effort: Some(30), ..request }).next())
    else {
        return;
    };
    let puzzle = made.sudoku();
    if further_rules(puzzle, Alphabet::Standard).all(|text| said.contains(&text)) {
        let solved = |look| {
            let mut figure = Figure::blank(puzzle, look);
            figure.write_over(&made.puzzle, &made.solution);
            figure
        };
        pictures(
            flow,
            side,
            &[(&|look| Figure::puzzle(puzzle, look), "A small example"), (&solved, "The example, solved")],
            1,
        );
    }
}

/// Two pictures side by side. If their type needs more room, just the one at `alone`, or else none.
fn pictures(flow: &mut Flow, side: usize, examples: &[Example; 2], alone: usize) {
    let style = *flow.style;
    let label = Type::new(Font::Regular, style.small, Anchor::Centre);
    let (width, under) = (style.width(), (0.3 + LEADING) * label.size);
    let natural = side as f32 * style.least / examples[alone].0(Look::default()).smallest_type();
    let room = |row: &[Example]| {
        ((width + style.gap) / row.len() as f32 - style.gap).min(style.body(1).height() - under)
    };
    let rows = [&examples[..], &examples[alone..=alone]];
    let Some(row) = rows.into_iter().find(|row| room(row) * COMFORTABLE_GROWTH >= natural) else { return };
    let length = (side as f32 * CELL).max(natural).min(room(row));
    flow.keep_with_next();
    flow.skip(style.text);
    let drawing = flow.add(length + under);
    let mut left = (width + style.gap - row.len() as f32 * (length + style.gap)) / 2.0;
    for (figure, words) in row {
        let grid = Rect::of_size(length, length).placed(point(left, 0.0), 1.0);
        grids::place(drawing, grid, side, &style, figure);
        drawing.text(*words, label, point(left + length / 2.0, length + LEADING * label.size));
        left += length + style.gap;
    }
}

//! Our own form: the cells, and then the rules, as in `12......3.......~1(anti-king+killer.7.r1c3r1c4)`.
//!
//! `~1` is the version. It touches the cells so that no reader of classic lines takes them for a puzzle,
//! and the bracket shows a line that was cut. It is a stored format: words may be added, and none changed.

use std::fmt::{self, Write};

use super::names::{self, DIRECTIONS, LINES, MARKS, NEGATIVES, OUTSIDE, SWITCHES};
use super::{Found, Stated, quoted, symbols};
use crate::grid::{Alphabet, Shape};
use crate::variant::build::{all_digits, need};
use crate::variant::{Draft, Edge, Flaw, Line, Outside, Rule, Spot, Variant};

pub(super) fn read(word: &str, text: &str) -> Found {
    let (cells, version) = word.split_once('~').filter(|(cells, _)| cells.len() >= 14)?;
    if cells.contains([':', '=', '#']) {
        return None;
    }
    let rest = text[word.len()..].strip_prefix('(').filter(|_| version.parse::<u8>().is_ok())?;
    let (reading, length) = match rest.split_once(')') {
        Some((rules, after)) => (variant(cells, version, rules), text.len() - after.len()),
        None => (Err(Flaw("it is cut short".into())), text.len()),
    };
    Some((reading.map(Stated::whole).map_err(|flaw| flaw.within("variant line")), length))
}

fn variant(cells: &str, version: &str, rules: &str) -> Result<Variant, Flaw> {
    need!(version == "1", "version {version} needs a later gridmill");
    let mut draft = symbols::givens(cells)?;
    for (place, item) in rules.split('+').enumerate() {
        let (word, arguments) = item.split_once('.').unwrap_or((item, ""));
        let added = match word {
            "box" | "jigsaw" | "latin" if place > 0 => Err(Flaw("the regions must come first".into())),
            "box" | "jigsaw" | "latin" => divide(&mut draft, word, arguments),
            "pencilmarks" => pencil(&mut draft, arguments),
            _ => rule(&draft, word, arguments).and_then(|rule| draft.add(rule)),
        };
        added.map_err(|flaw| flaw.within(quoted(item)))?;
    }
    Ok(draft.finish())
}

fn divide(draft: &mut Draft, word: &str, argument: &str) -> Result<(), Flaw> {
    let labels: Vec<Option<usize>> = match (word, argument.parse::<Shape>()) {
        ("box", Ok(shape)) => shape.cells().map(|cell| Some(shape.box_of(cell))).collect(),
        ("box", Err(error)) => return Err(Flaw(error.to_string())),
        ("latin", _) if argument.is_empty() => vec![None; draft.side().pow(2)],
        _ => argument.bytes().map(|label| (label != b'-').then_some(label.into())).collect(),
    };
    draft.divide(&labels)
}

fn pencil(draft: &mut Draft, arguments: &str) -> Result<(), Flaw> {
    let (cells, expected) = (arguments.split('.').count(), draft.side().pow(2));
    need!(cells == expected, "it has {cells} cells, not {expected}");
    for (cell, marks) in arguments.split('.').enumerate().filter(|(_, marks)| !marks.is_empty()) {
        let digits = marks.chars().filter(|_| marks != "-").map(|mark| mark.to_digit(36).unwrap_or(0));
        draft.pencil(cell, digits)?;
    }
    Ok(())
}

/// A rule's arguments are numbers, and then lists of cells.
fn rule(draft: &Draft, word: &str, arguments: &str) -> Result<Rule, Flaw> {
    let unknown = || Flaw("unknown rule".into());
    let (mut numbers, mut lists) = (Vec::new(), Vec::new());
    for argument in arguments.split('.').filter(|_| !arguments.is_empty()) {
        match argument.strip_prefix('r').map(|cells| cells.split('r').map(names::place_in)) {
            Some(places) => lists.push(places.collect::<Option<Vec<_>>>().ok_or_else(unknown)?),
            None => numbers.push(argument.parse::<u16>().map_err(|_| unknown())?),
        }
    }
    let small = |number: u16| u8::try_from(number).map_err(|_| Flaw(format!("{number} is too large")));
    if let (Some(kind), &[value], [places]) = (names::by_word(&OUTSIDE, word), &numbers[..], &lists[..]) {
        let step = places.get(1).map(|&first| names::step_between(places[0], first));
        let is_slanted = DIRECTIONS.iter().any(|direction| Some(direction.1) == step);
        let is_sound =
            if kind == Outside::LittleKiller { is_slanted && places.len() == 2 } else { step.is_none() };
        need!(is_sound, "it does not look the way that such a clue does");
        return Ok(Rule::Outside { kind, from: places[0], cells: draft.ray(places[0], step)?, value });
    }
    let lists = lists.into_iter().map(|places| draft.spots(places)).collect::<Result<Vec<_>, _>>()?;
    Ok(match (word, &numbers[..], &Vec::from_iter(lists.iter().map(Vec::as_slice))[..]) {
        (_, [], []) => {
            names::by_word(&SWITCHES, word).or(names::by_word(&NEGATIVES, word)).ok_or_else(unknown)?
        }
        ("extra-region", [], [cells]) => Rule::ExtraRegion(cells.to_vec()),
        ("killer", [] | [1..=u16::MAX], [cells]) => {
            Rule::Cage { cells: cells.to_vec(), total: numbers.first().copied() }
        }
        ("difference", &[by], &[&[a, b]]) => Rule::Edge(Edge::Difference(small(by)?), [a, b]),
        ("ratio", &[by], &[&[a, b]]) => Rule::Edge(Edge::Ratio(small(by)?), [a, b]),
        ("x", [], &[&[a, b]]) => Rule::Edge(Edge::X, [a, b]),
        ("v", [], &[&[a, b]]) => Rule::Edge(Edge::V, [a, b]),
        ("quadruple", digits, [cells]) => {
            let digits = digits.iter().copied().map(small).collect::<Result<_, _>>()?;
            Rule::Quadruple { cells: cells.to_vec(), digits }
        }
        ("clone", [], [cells, clones]) if cells.len() == clones.len() => {
            Rule::Clone(cells.iter().zip(*clones).map(|(&a, &b)| [a, b]).collect())
        }
        ("arrow", [], [circle, line]) => Rule::Arrow { circle: circle.to_vec(), line: line.to_vec() },
        ("whispers", &[by], [cells]) => Rule::Line(Line::Whispers(small(by)?), cells.to_vec()),
        (_, [], &[&[cell]]) => Rule::Mark(names::by_word(&MARKS, word).ok_or_else(unknown)?, cell),
        (_, [], [cells]) if word != "whispers" => {
            Rule::Line(names::by_word(&LINES, word).ok_or_else(unknown)?, cells.to_vec())
        }
        _ => return Err(unknown()),
    })
}

/// Writes one line, with no space, comma or quote in it: the cells as [`Grid`](crate::Grid) writes them,
/// and then the rules.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.givens.shape().side();
        let items = self.regions_item().into_iter().chain(self.pencilmarks_item());
        let items: Vec<String> = items.chain(self.rules.iter().map(|rule| item(rule, side))).collect();
        write!(f, "{}", self.givens)?;
        if items.is_empty() { Ok(()) } else { write!(f, "~1({})", items.join("+")) }
    }
}

impl Variant {
    fn regions_item(&self) -> Option<String> {
        let shape = self.givens.shape();
        if !shape.is_flat() {
            return shape.is_unusual().then(|| format!("box.{shape}"));
        }
        let label = |region: Option<usize>| region.map_or("-".into(), |it| symbol(it as u8 + 1));
        let map: String = self.region_of_each().into_iter().map(label).collect();
        Some(if self.regions.is_empty() { "latin".into() } else { format!("jigsaw.{map}") })
    }

    fn pencilmarks_item(&self) -> Option<String> {
        let side = self.givens.shape().side();
        let spelled = |&marks| match marks {
            0 => "-".into(),
            _ if marks == all_digits(side) => String::new(),
            _ => (1..=side as u8).filter(|digit| marks >> (digit - 1) & 1 != 0).map(symbol).collect(),
        };
        let cells: Vec<String> = self.pencilmarks.iter().map(spelled).collect();
        (!cells.is_empty()).then(|| format!("pencilmarks.{}", cells.join(".")))
    }

    /// The number of each cell's region.
    pub(crate) fn region_of_each(&self) -> Vec<Option<usize>> {
        let mut numbers = vec![None; self.givens.digits().len()];
        for (number, region) in self.regions.iter().enumerate() {
            region.iter().for_each(|&spot| numbers[usize::from(spot)] = Some(number));
        }
        numbers
    }
}

fn symbol(digit: u8) -> String {
    Alphabet::Standard.symbol(digit).to_string()
}

fn item(rule: &Rule, side: usize) -> String {
    let list = |cells: &[Spot]| {
        let mut names = String::new();
        for [row, column] in cells.iter().map(|&spot| names::place_of(spot, side)) {
            let _ = write!(names, "r{row}c{column}");
        }
        names
    };
    match rule {
        Rule::ExtraRegion(cells) => format!("extra-region.{}", list(cells)),
        Rule::Cage { cells, total: Some(total) } => format!("killer.{total}.{}", list(cells)),
        Rule::Cage { cells, total: None } => format!("killer.{}", list(cells)),
        Rule::Edge(Edge::Difference(by), cells) => format!("difference.{by}.{}", list(cells)),
        Rule::Edge(Edge::Ratio(by), cells) => format!("ratio.{by}.{}", list(cells)),
        Rule::Edge(Edge::X, cells) => format!("x.{}", list(cells)),
        Rule::Edge(Edge::V, cells) => format!("v.{}", list(cells)),
        Rule::Mark(mark, cell) => format!("{}.{}", names::of(&MARKS, mark).word, list(&[*cell])),
        Rule::Quadruple { cells, digits } => {
            format!(
                "quadruple.{}.{}",
                Vec::from_iter(digits.iter().map(u8::to_string)).join("."),
                list(cells)
            )
        }
        Rule::Clone(pairs) => {
            let [cells, clones] =
                [0, 1].map(|half| list(&Vec::from_iter(pairs.iter().map(|pair| pair[half]))));
            format!("clone.{cells}.{clones}")
        }
        Rule::Outside { kind, from: [row, column], cells, value } => {
            let first = list(&cells[..usize::from(*kind == Outside::LittleKiller)]);
            format!("{}.{value}.r{row}c{column}{first}", names::of(&OUTSIDE, kind).word)
        }
        Rule::Arrow { circle, line } => format!("arrow.{}.{}", list(circle), list(line)),
        Rule::Line(Line::Whispers(by), cells) => format!("whispers.{by}.{}", list(cells)),
        Rule::Line(line, cells) => format!("{}.{}", names::of(&LINES, line).word, list(cells)),
        _ => SWITCHES.iter().chain(&NEGATIVES).filter(|it| it.rule == *rule).map(|it| it.word).collect(),
    }
}

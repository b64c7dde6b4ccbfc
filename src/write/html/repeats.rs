//! The puzzles that repeat another, each drawn beside its original.

use super::gallery::Room;
use super::markup::{self, PLACE_LENGTH, name_of, plain};
use crate::draw::{Figure, Look};
use crate::grid::Grid;
use crate::study::{Origin, Original};
use crate::variant::Sudoku;

#[derive(Default)]
pub(super) struct Repeats {
    room: Room,
    figures: String,
}

impl Repeats {
    /// Returns the id of the drawing, if there is room for one.
    pub(super) fn add(&mut self, origin: Origin, puzzle: Sudoku, original: &Original) -> Option<String> {
        let id = format!("repeat-{}", self.room.admit(puzzle, 2)?);
        let drawn = |puzzle: Sudoku| {
            markup::drawing(
                Figure::puzzle(puzzle, Look { alphabet: origin.record.alphabet, ..Look::default() }),
                puzzle,
            )
        };
        self.figures += &format!(
            "<div class=\"pair\" id=\"{id}\"><figure>{}<figcaption>{}</figcaption></figure>\
             <figure>{}<figcaption><h3>The puzzle that it repeats</h3><p class=\"label\">{}</p></figcaption></figure>\
             <p>{}</p></div>\n",
            drawn(puzzle),
            markup::place(origin, true),
            drawn(original.puzzle.as_ref().map_or(puzzle, Sudoku::Classic)),
            place_of(original),
            likeness(puzzle, original),
        );
        Some(id)
    }

    /// Nothing, if no puzzle is a repeat.
    pub(super) fn section(&self) -> String {
        let pairs = format!("<div class=\"pairs\">\n{}</div>\n", self.figures);
        self.room.note().map_or(String::new(), |note| markup::section("Repeats", &note, &pairs))
    }
}

/// Which puzzle is repeated, as a sentence of HTML.
pub(super) fn in_words(original: &Original) -> String {
    let whose = if original.is_catalogued { "one in the catalogue" } else { "an earlier one that was sent" };
    format!("It repeats {whose}: {}.", place_of(original))
}

fn place_of(Original { location, .. }: &Original) -> String {
    let line = location.line.map(|line| format!(", line {line}")).unwrap_or_default();
    format!("<bdi>{}</bdi>, puzzle {}{line}", plain(name_of(&location.file), PLACE_LENGTH), location.index)
}

fn likeness(puzzle: Sudoku, original: &Original) -> String {
    const DISGUISE: &str = "Swapping digits, rows or columns, or turning the grid,";
    let givens = puzzle.givens();
    match original.puzzle.as_ref().filter(|&first| first != givens).map(Grid::representative) {
        None => "The two are the same, cell for cell.".into(),
        Some(class) if class == givens.representative() => {
            format!("They are one puzzle in disguise. {DISGUISE} makes one into the other.")
        }
        Some(_) => format!(
            "Their givens differ, but not their solutions. {DISGUISE} at most, makes one solution into the other."
        ),
    }
}

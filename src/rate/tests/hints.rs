//! Hints, judged by a reader who checks each argument and takes each of its words at face value.

use super::*;
use crate::grid::Cell;

impl Sheet {
    fn accepts(&self, step: &Deduction) -> bool {
        let words = step.to_string();
        let (reason, _) = words.rsplit_once(", so ").unwrap();
        self.proves(step) && self.agrees_with(reason, &step.cells())
    }

    /// Whether the marks are as `words` say.
    fn agrees_with(&self, words: &str, cited: &[Cell]) -> bool {
        let between = |text: &'_ str, start: &str, end: &str| {
            let (_, rest) = text.split_once(start)?;
            Some(rest.split_once(end).map_or(rest, |(part, _)| part).to_owned())
        };
        let lacks = |cells: &[Cell], unwanted: &dyn Fn(Cell, u8) -> bool| {
            self.marks_where(|(cell, digit)| cells.contains(&cell) && unwanted(cell, digit)).is_empty()
        };
        let hold_only = |cells: &[Cell], digits: &[u8]| lacks(cells, &|_, digit| !digits.contains(&digit));
        let fit_only = |digits: &[u8], within: &[Cell], places: &[Cell]| {
            lacks(within, &|cell, digit| digits.contains(&digit) && !places.contains(&cell))
        };
        let part = |start, end| between(words, start, end).map(|text| Nouns::of(&text));
        if let Some((before, after)) = words.split_once(" only ").filter(|_| words.contains(" fit")) {
            let (places, rest) =
                after.split_once(", which").or(after.split_once(". ")).unwrap_or((after, ""));
            let (before, places) = (Nouns::of(before), Nouns::of(places).all_cells());
            let rest = Nouns::of(if rest.contains("one place") { rest } else { "" });
            // What is left one place is a second digit of the same unit, or the same digit in a second unit.
            let (digits, within) = match (&rest.digits[..], &rest.in_units[..]) {
                ([], within) => (&before.digits, within),
                _ => (&rest.digits, &before.in_units[..]),
            };
            let left = self.marks_where(|(cell, digit)| {
                digits.contains(&digit) && within.contains(&cell) && !places.contains(&cell)
            });
            fit_only(&before.digits, &before.in_units, &places) && left.len() <= 1
        } else if let Some(held) = part("can hold only", ", and only").or(part("Every digit but", " is")) {
            hold_only(cited, &held.digits)
        } else if let Some(pivot) = part("Whether", ", there") {
            hold_only(&pivot.cells, &pivot.digits)
        } else if let (Some(all), Some(escape)) = (part("If", ", the puzzle"), part("Hence", ". ")) {
            let plain = Vec::from_iter(all.cells.iter().copied().filter(|cell| !escape.cells.contains(cell)));
            let needs = part(". In", " and the other").or(part("must be the", "."));
            hold_only(&plain, &all.digits)
                && hold_only(&escape.cells, &[all.digits, escape.digits].concat())
                && part("That cell", ".").is_none_or(|it| hold_only(&it.cells, &it.digits))
                && needs
                    .is_none_or(|it| fit_only(&it.digits, &it.in_units, &[it.cells, escape.cells].concat()))
        } else if let Some(cell) = part("every candidate of", ".") {
            self.marks_where(|mark| cell.cells.contains(&mark.0)).len() == words.matches("If ").count()
        } else if let Some(Nouns { digits, in_units, .. }) = part("every place for", ".") {
            let places = self.marks_where(|(cell, digit)| digits == [digit] && in_units.contains(&cell));
            places.len() == words.matches("If ").count()
        } else {
            true
        }
    }
}

/// What some words name.
#[derive(Default)]
struct Nouns {
    cells: Vec<Cell>,
    digits: Vec<u8>,
    in_units: Vec<Cell>,
}

impl Nouns {
    fn of(words: &str) -> Self {
        let (mut nouns, mut last) = (Self::default(), "");
        for word in words.split([' ', ',']).filter(|word| !word.is_empty()) {
            let unit = Shape::CLASSIC.units().find(|unit| unit.to_string() == format!("{last} {word}"));
            match unit {
                Some(unit) => nouns.in_units.extend(Shape::CLASSIC.cells_of(unit)),
                None => nouns.digits.extend(word.parse::<u8>()),
            }
            nouns.cells.extend(Shape::CLASSIC.cells().find(|cell| cell.to_string() == word));
            last = word;
        }
        nouns
    }

    fn all_cells(self) -> Vec<Cell> {
        [self.cells, self.in_units].concat()
    }
}

fn is_convincing<'a>(steps: impl IntoIterator<Item = &'a Deduction>, grid: &Grid, solution: &Grid) -> bool {
    let mut sheet = Sheet::new(grid);
    steps.into_iter().all(|step| sheet.accepts(step).then(|| sheet.follow(step, solution)).is_some())
}

/// Its words do not say which candidates around it matter, so it keeps the steps that remove any.
fn is_vague(step: &Deduction) -> bool {
    let name = step.technique.name();
    let has_inner = step.branches().iter().flatten().any(|claim| claim.by.is_some());
    has_inner || name.ends_with("wxyz-wing") || name.ends_with("exclusion") || name == "bug"
}

/// Checks the hint for `grid`, and returns it with the number of steps that were left out.
fn checked_hint(grid: &Grid, solution: &Grid) -> (Vec<Deduction>, usize) {
    let all = next_steps(grid, Scale::default());
    let kept = pruning::needed(all.clone(), grid);
    assert_eq!(kept.last().unwrap().effect, all.last().unwrap().effect);
    assert!(is_convincing(&kept, grid, solution), "{grid}");
    for spared in (0..kept.len() - 1).filter(|&at| !kept[at + 1..].iter().any(is_vague)) {
        let rest = kept[..spared].iter().chain(&kept[spared + 1..]);
        assert!(!is_convincing(rest, grid, solution), "{grid}: {}", kept[spared]);
    }
    let left_out = all.len() - kept.len();
    (kept, left_out)
}

#[test]
fn the_steps_of_a_hint_suffice_in_order_and_none_can_go() {
    let (mut kept, mut left_out) = (0, 0);
    for (mut grid, solution) in generated(7, 300) {
        let mut is_fresh = true;
        for step in Steps::new(&grid, Scale::default(), Deadline::NEVER).unwrap().map(Result::unwrap) {
            if is_fresh && step.placement().is_none() {
                let (hint, more) = checked_hint(&grid, &solution);
                (kept, left_out) = (kept + hint.len() - 1, left_out + more);
            }
            is_fresh = step.placement().inspect(|&(cell, digit)| grid.set(cell, digit)).is_some();
        }
    }
    assert!(kept > 300 && left_out > 300, "{kept} {left_out}");
}

#[test]
fn so_it_is_in_the_position_of_each_technique() {
    for line in POSITIONS.lines() {
        let grid = Grid::of(line.split(' ').nth(3).unwrap());
        checked_hint(&grid, &solution_of(&grid));
    }
}

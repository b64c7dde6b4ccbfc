//! So many things with just so many choices between them: cells and digits, digits and places, or lines and
//! the lines that cross them.

use super::board::{Board, Flow, GO_ON};
use super::geometry::House;
use super::set::{self, Set};
use crate::grid::Shape;
use crate::words::list;

/// The choices of each of a house's cells, digits or lines.
type Choices = [Set; Shape::MAX_SIDE];

/// In a house with fewer blanks than twice `size`, the other blanks make a smaller pattern with the same effect.
fn roomy<'a>(board: &Board<'a>, size: usize) -> Vec<&'a House> {
    let numbers = board.houses().filter(|&number| set::size(board.missing[number]) >= 2 * size);
    numbers.map(|number| &board.geometry.houses[number]).collect()
}

pub(super) fn naked(board: &mut Board, size: usize) -> Flow {
    for house in roomy(board, size) {
        each_tight(&digits_by_place(board, house), size, |places, digits| {
            if !board.strike_all(cells_at(house, !places), digits) {
                return GO_ON;
            }
            board.because(|say| {
                let (cells, symbols) = (cells_at(house, places), say.digits(digits, "and"));
                let words = format!("In {house}, {} hold {symbols} between them", say.cells(cells.clone()));
                say.reason(words, cells, digits).within([house])
            })
        })?;
    }
    GO_ON
}

pub(super) fn hidden(board: &mut Board, size: usize) -> Flow {
    for house in roomy(board, size) {
        each_tight(&places_by_digit(board, house), size, |digits, places| {
            if !board.strike_all(cells_at(house, places), !digits) {
                return GO_ON;
            }
            board.because(|say| {
                let (cells, symbols) = (cells_at(house, places), say.digits(digits, "and"));
                let words = format!("In {house}, {symbols} fit only in {}", say.cells(cells.clone()));
                say.reason(words, cells, digits).within([house]).reading(house.cells.clone(), digits)
            })
        })?;
    }
    GO_ON
}

pub(super) fn fish(board: &mut Board, size: usize) -> Flow {
    let [rows, columns] = board.geometry.lines();
    for (lines, crossing) in [(rows, columns), (columns, rows)] {
        let places = Vec::from_iter(lines.iter().map(|line| places_by_digit(board, line)));
        for at in 0..lines.len() {
            let (digit, mut choices) = (1 << at, Choices::default());
            choices.iter_mut().zip(&places).for_each(|(own, of_line)| *own = of_line[at]);
            if choices.iter().filter(|&&own| own != 0).count() < 2 * size {
                continue;
            }
            each_tight(&choices, size, |bases, covers| {
                let cells =
                    |among: Set| set::places(covers).flat_map(move |line| cells_at(&crossing[line], among));
                if !board.strike_all(cells(!bases), digit) {
                    return GO_ON;
                }
                let corners = Vec::from_iter(cells(bases).filter(|&cell| board.open[cell] & digit != 0));
                board.because(|say| {
                    let bases = set::places(bases).map(|line| &lines[line]);
                    let covers = set::places(covers).map(|line| &crossing[line]);
                    let (within, across) = (list(bases.clone(), "and"), list(covers.clone(), "and"));
                    let words =
                        format!("In {within}, {} fits only within {across}", say.digits(digit, "and"));
                    let read = bases.clone().flat_map(|line| line.cells.clone()).collect();
                    say.reason(words, corners, digit).within(bases.chain(covers)).reading(read, digit)
                })
            })?;
        }
    }
    GO_ON
}

pub(super) fn cells_at(house: &House, places: Set) -> impl Iterator<Item = usize> + Clone {
    set::places(places & set::first(house.cells.len())).map(|place| house.cells[place])
}

fn digits_by_place(board: &Board, house: &House) -> Choices {
    let mut digits = Choices::default();
    digits.iter_mut().zip(&house.cells).for_each(|(digits, &cell)| *digits = board.open[cell]);
    digits
}

pub(super) fn places_by_digit(board: &Board, house: &House) -> Choices {
    let mut places = Choices::default();
    for (place, &cell) in house.cells.iter().enumerate() {
        set::places(board.open[cell]).for_each(|digit| places[digit] |= 1 << place);
    }
    places
}

/// Visits each `size` things that have `size` choices between them, and those choices.
fn each_tight(choices: &Choices, size: usize, mut visit: impl FnMut(Set, Set) -> Flow) -> Flow {
    let mut narrow = 0;
    for (at, &own) in choices.iter().enumerate() {
        narrow |= Set::from(own != 0 && set::size(own) <= size) << at;
    }
    if set::size(narrow) < size { GO_ON } else { extend(choices, size, narrow, [0, 0], &mut visit) }
}

fn extend(
    choices: &Choices,
    size: usize,
    mut left: Set,
    [things, union]: [Set; 2],
    visit: &mut dyn FnMut(Set, Set) -> Flow,
) -> Flow {
    if set::size(things) == size {
        return visit(things, union);
    }
    for at in set::places(left) {
        left &= left - 1;
        if set::size(union | choices[at]) <= size {
            extend(choices, size, left, [things | 1 << at, union | choices[at]], visit)?;
        }
    }
    GO_ON
}

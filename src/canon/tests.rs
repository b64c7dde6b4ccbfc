use std::array;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use super::nibbles::Nibbles;
use super::packed::{pack, unpack};
use super::*;
use crate::deadline::Deadline;
use crate::grid::Cell;
use crate::random::Random;
use crate::solve::general::{self, Effort};
use crate::solve::{Goal, textbook};

fn shapes(sides: impl IntoIterator<Item = usize>) -> Vec<Shape> {
    sides.into_iter().filter_map(|side| Shape::with_side(side).ok()).flat_map(Shape::with_same_side).collect()
}

fn grid_by(shape: Shape, mut digit: impl FnMut(usize, usize) -> usize) -> Grid {
    let digits: Vec<u8> = shape.cells().map(|cell| digit(cell.row(), cell.column()) as u8).collect();
    Grid::new(shape, &digits).unwrap()
}

/// A solved grid with many automorphisms: each row is the first, shifted.
fn shifted(shape: Shape) -> Grid {
    let (high, wide) = (shape.box_rows(), shape.box_columns());
    grid_by(shape, |row, column| (row % high * wide + row / high + column) % shape.side() + 1)
}

pub(crate) fn random_solution(shape: Shape, random: &mut Random) -> Grid {
    general::random_solution(&Grid::empty(shape), Effort::UNLIMITED, random).unwrap()
}

fn thinned(grid: &Grid, random: &mut Random) -> Grid {
    let eighths = 1 + random.below(7);
    grid_by(
        grid.shape(),
        |row, column| {
            if random.below(8) < eighths { grid.get(Cell::new(row, column)).into() } else { 0 }
        },
    )
}

/// Solved, thinned and clashing grids, with and without automorphisms.
fn assortment(shape: Shape, random: &mut Random) -> [Grid; 7] {
    let (solution, top) = (random_solution(shape, random), 1 + random.below(shape.side()));
    let noise = grid_by(shape, |_, _| 1 + random.below(top));
    let mut typo = thinned(&solution, random);
    typo.digits_mut()[random.below(shape.cell_count())] = 1;
    let [a, b, c] = [&solution, &noise, &shifted(shape)].map(|grid| thinned(grid, random));
    [a, b, c, typo, solution, noise, shifted(shape)]
}

/// Every order of `groups` groups of `size` lines that keeps the groups together.
fn line_orders(groups: usize, size: usize) -> Vec<Vec<usize>> {
    (0..groups * size).fold(vec![vec![]], |orders, at| {
        let longer = |order: &Vec<usize>, line| {
            let fits = at % size == 0 || order[at - 1] / size == line / size;
            (fits && !order.contains(&line)).then(|| [order.as_slice(), &[line]].concat())
        };
        orders
            .iter()
            .flat_map(|order| (0..groups * size).filter_map(move |line| longer(order, line)))
            .collect()
    })
}

/// Calls `visit` with the digit of each row and column under each transform.
fn for_each_image(grid: &Grid, mut visit: impl FnMut(&dyn Fn(usize, usize) -> u8)) {
    let (high, wide, side) = (grid.shape().box_rows(), grid.shape().box_columns(), grid.shape().side());
    let (row_orders, column_orders) = (line_orders(wide, high), line_orders(high, wide));
    for (down, across) in [(side, 1), (1, side)].into_iter().take(if high == wide { 2 } else { 1 }) {
        for rows in &row_orders {
            for columns in &column_orders {
                visit(&|row, column| grid.digits()[rows[row] * down + columns[column] * across]);
            }
        }
    }
}

/// Tries every transform, leaving each as soon as it reads larger than the best.
fn brute_force(grid: &Grid) -> Grid {
    let mut best = grid.relabelled();
    for_each_image(grid, |digit| {
        if compare(digit, &best).is_lt() {
            best = grid_by(grid.shape(), |row, column| digit(row, column).into()).relabelled();
        }
    });
    best
}

fn compare(digit: impl Fn(usize, usize) -> u8, best: &Grid) -> Ordering {
    let (mut labels, mut last_label) = ([0; 10], 0);
    for (row, digits) in best.digits().chunks(best.shape().side()).enumerate() {
        for (column, &rival) in digits.iter().enumerate() {
            let digit = usize::from(digit(row, column));
            if digit != 0 && labels[digit] == 0 {
                last_label += 1;
                labels[digit] = last_label;
            }
            if labels[digit] != rival {
                return labels[digit].cmp(&rival);
            }
        }
    }
    Ordering::Equal
}

fn assert_laws(grid: &Grid, random: &mut Random) {
    let (form, transform) = minlex(grid);
    assert_eq!(transform.apply(grid), form);
    assert_eq!(transform.inverse().apply(&form), *grid);
    assert_eq!(form.canonical().as_ref(), Some(&form));
    let copy = Transform::random(grid.shape(), random).apply(grid);
    assert_eq!(copy.canonical(), Some(form), "{grid:?}");
}

#[test]
fn the_form_is_the_smallest_of_all_transforms() {
    for (side, rounds) in [(4, 200), (6, 20), (8, 1), (9, 1)] {
        for (shape, round) in
            shapes([side]).into_iter().flat_map(|shape| (0..rounds).map(move |n| (shape, n)))
        {
            for grid in assortment(shape, &mut Random::stream(1, round)) {
                assert_eq!(grid.canonical(), Some(brute_force(&grid)), "{grid:?}");
            }
        }
    }
}

#[test]
fn the_automorphisms_are_the_transforms_that_only_relabel() {
    for (side, rounds) in [(4, 300), (6, 30), (8, 1), (9, 1)] {
        for (shape, round) in
            shapes([side]).into_iter().flat_map(|shape| (0..rounds).map(move |n| (shape, n)))
        {
            let random = &mut Random::stream(3, round);
            // Equal lines, and equal bands, are what the search passes over.
            let [down, across] = [(); 2].map(|()| Vec::from_iter((0..side).map(|_| random.below(2))));
            let plaid = grid_by(shape, |row, column| (down[row] + round as usize % 2) * across[column]);
            for grid in assortment(shape, random).into_iter().chain([plaid]) {
                let (own, mut count) = (grid.relabelled(), 0);
                for_each_image(&grid, |digit| count += u64::from(compare(digit, &own).is_eq()));
                assert_eq!(grid.automorphisms(), Some(count), "{grid:?}");
            }
        }
    }
    assert_eq!(Grid::empty(Shape::with_side(12).unwrap()).automorphisms(), None);
}

#[test]
fn copies_share_a_form_that_the_transform_reaches() {
    for shape in shapes(4..=9) {
        for mut random in (0..30).map(|round| Random::stream(2, round)) {
            assortment(shape, &mut random).iter().for_each(|grid| assert_laws(grid, &mut random));
        }
    }
}

#[test]
fn grids_that_tie_in_every_way_obey_the_laws() {
    let patterns: [fn(usize, usize) -> usize; 9] = [
        |_, _| 0,
        |_, _| 1,
        |row, _| row + 1,
        |row, column| usize::from(row + column == 0),
        |row, column| usize::from(row == column),
        |row, column| usize::from(row != column),
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| if row == column { 0 } else { row + 1 },
        |row, column| (row + column) % 2 + 1,
    ];
    let mut random = Random::stream(3, 0);
    for shape in shapes(4..=9) {
        patterns.iter().for_each(|pattern| assert_laws(&grid_by(shape, pattern), &mut random));
    }
}

/// Few whole grids lack a second row that starts with 456 or 4571, but many single bands do.
#[test]
fn openings_give_the_smallest_second_row_of_any_band() {
    let orders: Vec<Nibbles> = line_orders(3, 3).into_iter().map(Nibbles::from_iter).collect();
    let mut starts = BTreeSet::new();
    for mut random in (0..150).map(|round| Random::stream(8, round)) {
        let grid = random_solution(Shape::CLASSIC, &mut random);
        let rows: [Nibbles; 9] =
            array::from_fn(|row| (0..9).map(|column| grid.get(Cell::new(row % 3, column)).into()).collect());
        let second_row = |top: usize, order: Nibbles| {
            let mut labels = [0; 10];
            (0..9).for_each(|at| labels[rows[top].get(order.get(at))] = at + 1);
            let read = |row: Nibbles| (0..9).map(|at| labels[row.get(order.get(at))]).collect::<Nibbles>();
            read(rows[(top + 1) % 3]).min(read(rows[(top + 2) % 3]))
        };
        let all = || (0..3).flat_map(|top| orders.iter().map(move |&order| (top, order)));
        let smallest = all().map(|(top, order)| second_row(top, order)).min().unwrap();
        let found =
            solved::openings(&[rows; 2]).into_iter().map(|opening| (opening.row % 3, opening.columns));
        let expected = all().filter(|&(top, order)| second_row(top, order) == smallest);
        assert_eq!(found.collect::<BTreeSet<_>>(), expected.collect());
        starts.insert(smallest.run(0, 4).min(0x4572));
    }
    assert_eq!(starts, BTreeSet::from([0x4567, 0x4571, 0x4572]));
}

#[test]
fn the_288_solved_4x4_grids_fall_into_two_classes() {
    let all = textbook::recursive(&Grid::of(&".".repeat(16)), Goal::VERDICT.keeping(288), Deadline::NEVER);
    let mut classes = GridSet::default();
    assert_eq!(all.solutions().iter().filter(|grid| classes.insert(&grid.representative())).count(), 2);
}

#[test]
fn larger_grids_are_the_same_only_up_to_relabelling() {
    let shape = Shape::with_side(12).unwrap();
    let grid = thinned(&shifted(shape), &mut Random::stream(4, 0));
    let renamed = grid_by(shape, |row, column| usize::from(grid.get(Cell::new(row, column))) * 5 % 13);
    let upside_down = grid_by(shape, |row, column| grid.get(Cell::new(11 - row, column)).into());
    assert_eq!(grid.canonical(), None);
    assert_eq!(grid.representative(), renamed.representative());
    assert_ne!(grid.representative(), upside_down.representative());
}

#[test]
fn a_transform_keeps_the_rules_and_can_be_undone() {
    for (shape, round) in shapes(4..=25).into_iter().cycle().zip(0..100) {
        let (grid, transform) = (shifted(shape), Transform::random(shape, &mut Random::stream(5, round)));
        let image = transform.apply(&grid);
        assert!(image.is_solved());
        assert_eq!(transform.inverse().apply(&image), grid);
        for cell in shape.cells() {
            assert_eq!(image.get(transform.cell(cell)), transform.digit(grid.get(cell)));
        }
    }
}

#[test]
fn every_shape_packs_and_unpacks() {
    let mut random = Random::stream(6, 0);
    for shape in shapes(4..=25) {
        let top = grid_by(shape, |_, _| shape.side());
        for grid in [Grid::empty(shape), thinned(&shifted(shape), &mut random), shifted(shape), top] {
            let mut bytes = Vec::new();
            pack(&grid, &mut bytes);
            assert_eq!(unpack(&bytes), grid);
        }
    }
}

#[test]
fn the_set_agrees_with_a_hash_map() {
    let (mut set, mut oracle) = (GridSet::default(), HashMap::new());
    let (shapes, mut random) = (shapes([4, 6, 9]), Random::stream(7, 0));
    for number in 0..20_000 {
        let mut grid = Grid::empty(shapes[random.below(shapes.len())]);
        for _ in 0..2 {
            let index = random.below(grid.digits().len());
            grid.digits_mut()[index] = random.below(5) as u8;
        }
        let note = number.to_string().into_bytes();
        assert_eq!(set.insert_noted(&grid, |out| out.extend(&note)), oracle.get(&grid).map(Vec::as_slice));
        oracle.entry(grid).or_insert(note);
    }
}

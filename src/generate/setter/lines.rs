//! Thermometers and arrows: every line that the solution allows, and then the handsomest that keep apart.

use std::cmp::Reverse;

use super::regions::neighbours;
use crate::grid::Grid;
use crate::random::Random;
use crate::variant::{Line, Rule, Spot};

/// Rows down and columns right, clockwise from the top. Those at even places are upright or level.
const HEADINGS: [[isize; 2]; 8] = [[-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1]];

const LONGEST_THERMOMETER: usize = 7;
const LONGEST_ARROW: usize = 5;
const MOST_BENDS: usize = 2;

/// A line with a bulb or a circle at its first cell.
#[derive(Clone)]
struct Path {
    cells: Vec<usize>,
    bends: usize,
}

/// Thermometers over about `room` free cells. They run upright or level.
pub(super) fn thermometers(
    solution: &Grid,
    room: usize,
    is_taken: &mut [bool],
    random: &mut Random,
) -> Vec<Rule> {
    let digits = solution.digits();
    let rises = |cells: &[usize]| {
        cells.len() <= LONGEST_THERMOMETER && cells.is_sorted_by(|&a, &b| digits[a] < digits[b])
    };
    let paths = paths(solution.shape().side(), 2, &rises);
    let chosen = choose(paths, solution.shape().side(), room, is_taken, random);
    chosen.into_iter().map(|cells| Rule::Line(Line::Thermometer, cells)).collect()
}

/// Arrows over about `room` free cells.
pub(super) fn arrows(solution: &Grid, room: usize, is_taken: &mut [bool], random: &mut Random) -> Vec<Rule> {
    let digit = |cell: &usize| i32::from(solution.digits()[*cell]);
    let lacking = |cells: &[usize]| digit(&cells[0]) - cells[1..].iter().map(digit).sum::<i32>();
    let mut paths =
        paths(solution.shape().side(), 1, &|cells| cells.len() <= LONGEST_ARROW && lacking(cells) >= 0);
    paths.retain(|path| lacking(&path.cells) == 0);
    let chosen = choose(paths, solution.shape().side(), room, is_taken, random);
    chosen.into_iter().map(|line| Rule::Arrow { circle: vec![line[0]], line }).collect()
}

/// Every path of three cells or more whose every start `is_sound`. It takes every `stride`th heading, bends by
/// one stride or a right angle, and never comes back beside itself.
fn paths(side: usize, stride: usize, is_sound: &dyn Fn(&[usize]) -> bool) -> Vec<Path> {
    let mut all = Vec::new();
    let mut open: Vec<(Path, Option<usize>)> =
        (0..side * side).map(|cell| (Path { cells: vec![cell], bends: 0 }, None)).collect();
    while let Some((path, last_heading)) = open.pop() {
        let (&end, earlier) = path.cells.split_last().expect("a path has a cell");
        for heading in (0..HEADINGS.len()).step_by(stride) {
            let turn = last_heading.map_or(0, |last| heading.abs_diff(last).min(8 - heading.abs_diff(last)));
            let bends = path.bends + usize::from(turn > 0);
            let is_gentle = bends <= MOST_BENDS && (turn < 2 || turn == 2 && heading % 2 == 0);
            let Some(next) = step(end, HEADINGS[heading], side).filter(|_| is_gentle) else { continue };
            let cells = [&path.cells[..], &[next]].concat();
            if neighbours(next, side).iter().flatten().all(|cell| !earlier.contains(cell)) && is_sound(&cells)
            {
                open.push((Path { cells, bends }, Some(heading)));
            }
        }
        all.extend((path.cells.len() >= 3).then_some(path));
    }
    all
}

fn step(cell: usize, [down, right]: [isize; 2], side: usize) -> Option<usize> {
    let (row, column) = ((cell / side).checked_add_signed(down)?, (cell % side).checked_add_signed(right)?);
    (row < side && column < side).then_some(row * side + column)
}

/// Takes long, straight paths first, with some luck mixed in.
fn choose(
    paths: Vec<Path>,
    side: usize,
    mut room: usize,
    is_taken: &mut [bool],
    random: &mut Random,
) -> Vec<Vec<Spot>> {
    let merit = |path: Path| (Reverse(16 * path.cells.len() - 6 * path.bends + random.below(24)), path.cells);
    let mut ranked = Vec::from_iter(paths.into_iter().map(merit));
    random.shuffle(&mut ranked);
    ranked.sort_by_key(|&(merit, _)| merit);
    let mut chosen = Vec::new();
    for (_, cells) in ranked {
        if room > 0 && keeps_apart(&cells, side, is_taken) {
            cells.iter().for_each(|&cell| is_taken[cell] = true);
            room = room.saturating_sub(cells.len());
            chosen.push(cells.into_iter().map(|cell| cell as Spot).collect());
        }
    }
    chosen
}

/// Whether the line shares no cell with another, passes between none, and runs beside others for two cells at most.
fn keeps_apart(cells: &[usize], side: usize, is_taken: &[bool]) -> bool {
    let corner = |a: usize, b: usize| is_taken[a / side * side + b % side];
    let is_crowded =
        |&&cell: &&usize| neighbours(cell, side).into_iter().flatten().any(|other| is_taken[other]);
    cells.iter().all(|&cell| !is_taken[cell])
        && cells.windows(2).all(|step| !(corner(step[0], step[1]) && corner(step[1], step[0])))
        && cells.iter().filter(is_crowded).count() <= 2
}

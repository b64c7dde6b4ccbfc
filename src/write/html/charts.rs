//! Charts of verdicts, clue counts and difficulty.

use std::fmt::Write;

use super::verdicts;
use crate::grid::{Grid, Shape};
use crate::rate::Difficulty;
use crate::study::{Findings, Tally};
use crate::words::{counted, grouped};

const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 150.0;
/// A histogram with a wider range puts several clue counts in a column.
const MOST_COLUMNS: usize = 30;
const MOST_TICKS: usize = 10;
/// Fewer puzzles of a size have no distribution to show.
const FEWEST_CHARTED: u64 = 3;

#[derive(Default)]
pub(super) struct Distributions {
    /// For each side met, how many puzzles have each number of clues.
    clues: [Vec<u64>; Shape::MAX_SIDE + 1],
    difficulties: [u64; Difficulty::ALL.len()],
}

impl Distributions {
    pub(super) fn add(&mut self, puzzle: &Grid, findings: &Findings) {
        let counts = &mut self.clues[puzzle.shape().side()];
        counts.resize(puzzle.shape().cell_count() + 1, 0);
        counts[puzzle.clues()] += 1;
        if let Some(level) = findings.level() {
            self.difficulties[level.difficulty as usize] += 1;
        }
    }

    /// The verdicts get a chart if there is a `tally`.
    pub(super) fn section(&self, tally: Option<&Tally>) -> String {
        let difficulties = Difficulty::ALL.map(|band| (band.name(), self.difficulties[band as usize]));
        let bars =
            [tally.and_then(|tally| bars("Verdicts", &verdicts(tally))), bars("Difficulty", &difficulties)];
        let sides =
            self.clues.iter().enumerate().filter(|(_, counts)| counts.iter().sum::<u64>() >= FEWEST_CHARTED);
        let histograms = sides.map(|(side, counts)| histogram(side, counts));
        let charts: String = bars.into_iter().chain(histograms).flatten().collect();
        format!("<section class=\"charts\">\n{charts}</section>\n")
    }
}

/// A bar for each name, unless every count is 0.
fn bars(title: &str, counts: &[(&str, u64)]) -> Option<String> {
    const START: f64 = 76.0;
    const LONGEST: f64 = 200.0;
    let most = counts.iter().map(|&(_, count)| count).max().filter(|&most| most > 0)?;
    let mut shapes = String::new();
    for (row, &(name, count)) in counts.iter().enumerate() {
        let (middle, length) =
            (HEIGHT / counts.len() as f64 * (row as f64 + 0.5), scaled(count, most, LONGEST));
        let _ = writeln!(
            shapes,
            r#"<text y="{baseline}">{name}</text><rect class="{name}" x="{START}" y="{top}" width="{length:.1}" height="18"/><text x="{end:.1}" y="{baseline}">{count}</text>"#,
            top = middle - 9.0,
            baseline = middle + 4.0,
            end = START + length + 6.0,
            count = grouped(count),
        );
    }
    Some(figure(title, &shapes))
}

/// The columns from the fewest clues met to the most, unless there is no puzzle of this side.
fn histogram(side: usize, counts: &[u64]) -> Option<String> {
    const FLOOR: f64 = HEIGHT - 20.0;
    const TALLEST: f64 = FLOOR - 18.0;
    const WIDEST: f64 = 36.0;
    let (fewest, most) = (counts.iter().position(|&n| n > 0)?, counts.iter().rposition(|&n| n > 0)?);
    let span = (most + 1 - fewest).div_ceil(MOST_COLUMNS);
    let columns: Vec<u64> = counts[fewest..=most].chunks(span).map(|counts| counts.iter().sum()).collect();
    let peak = *columns.iter().max()?;
    let width = ((WIDTH - 16.0) / columns.len() as f64).min(WIDEST);
    let left = (WIDTH - width * columns.len() as f64) / 2.0;

    let mut shapes = format!(
        "<path d=\"M0 {FLOOR}H{WIDTH}M0 {top}H{WIDTH}\"/><text y=\"{label}\">{peak}</text>\n",
        top = FLOOR - TALLEST,
        label = FLOOR - TALLEST - 5.0,
        peak = counted(peak, "puzzle"),
    );
    for (column, &count) in columns.iter().enumerate() {
        let (x, height) = (left + column as f64 * width, scaled(count, peak, TALLEST));
        let (first, last) = (fewest + column * span, most.min(fewest + (column + 1) * span - 1));
        let clues = if first == last { first.to_string() } else { format!("{first} to {last}") };
        let _ = write!(
            shapes,
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}"><title>{clues} clues: {}</title></rect>"#,
            x + 1.0,
            FLOOR - height,
            width - 2.0,
            grouped(count),
        );
        if column.is_multiple_of(columns.len().div_ceil(MOST_TICKS)) {
            let (x, y) = (x + width / 2.0, FLOOR + 15.0);
            let _ = writeln!(shapes, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{first}</text>"#);
        }
    }
    Some(figure(&format!("Clues, {side}×{side}"), &shapes))
}

/// The length of the bar for `count`. One puzzle in a million still shows.
fn scaled(count: u64, most: u64, longest: f64) -> f64 {
    if count == 0 { 0.0 } else { (count as f64 / most as f64 * longest).max(1.5) }
}

fn figure(title: &str, shapes: &str) -> String {
    format!(
        "<figure><figcaption>{title}</figcaption><svg viewBox=\"0 0 {WIDTH} {HEIGHT}\">\n{shapes}</svg></figure>\n"
    )
}

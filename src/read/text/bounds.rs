//! Where one grid ends and the next begins, in rows that no title divides.

use std::ops::Range;

use super::block::{self, Break, Row};
use super::columns::is_side;
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};

/// Where the width changes for good, as it does between grids of two sizes.
pub(super) fn size_changes(rows: &[Row]) -> Vec<usize> {
    const SETTLED: usize = 4;
    let solid: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].kind == Kind::Row).collect();
    let settled = |run: &[usize]| run.iter().all(|&at| rows[at].width() == rows[run[0]].width());
    let changes =
        solid.windows(2 * SETTLED).map(|window| window.split_at(SETTLED)).filter(|(before, after)| {
            rows[before[0]].width() != rows[after[0]].width() && settled(before) && settled(after)
        });
    changes.map(|(before, _)| before[SETTLED - 1] + 1).collect()
}

/// The ranges between `cuts`.
pub(super) fn pieces(cuts: &[usize], len: usize) -> Vec<Range<usize>> {
    let starts = [0].into_iter().chain(cuts.iter().copied());
    starts.zip(cuts.iter().copied().chain([len])).map(|(start, end)| start..end).collect()
}

/// The rows of `piece`, without the blank rows that were taken to end it.
pub(super) fn rows_of(rows: &[Row], piece: Range<usize>) -> &[Row] {
    let ended_by_blanks = rows.get(piece.end).is_some_and(|next| !next.before.has(Break::SURE));
    let rows = &rows[piece];
    let last = rows.iter().rposition(|row| row.kind != Kind::Blank).filter(|_| ended_by_blanks);
    last.map_or(rows, |last| &rows[..=last])
}

/// Places where grids end.
pub(super) struct Cuts {
    pub(super) places: Vec<usize>,
    /// Whether they were only counted off among separators that all look alike, or are at rows of blanks.
    pub(super) is_guess: bool,
    /// Whether every piece has the rows of a grid.
    pub(super) is_exact: bool,
}

/// The cuts at the kind of separator that recurs once a grid, if there is such a kind.
pub(super) fn recurring(block: &Block) -> Option<Cuts> {
    let rows = block.rows;
    let by_kind = Break::kinds().map(|kind| cuts_where(block, |at| rows[at].before.has(kind)));
    let aside = |at: usize| rows[at].is_aside(block.width);
    let by_title = cuts_where(block, |at| aside(at) && !aside(at - 1));
    let by_either = cuts_where(block, |at| !aside(at - 1) && (aside(at) || rows[at].before.has(Break::SURE)));
    let lacks_label = |row: &Row| row.tokens[0] == Token::Empty || row.width() < block.width;
    let by_heading = cuts_where(block, |at| lacks_label(&rows[at]) && rows[at].is_heading(block.side));
    let by_bands = every_few_bands(block, &by_either);
    let mut candidates: Vec<Vec<usize>> = by_kind.chain([by_title, by_either, by_heading]).collect();
    candidates.dedup();
    let candidates = candidates.into_iter().map(|places| (places, false)).chain([(by_bands, true)]);
    let costed = candidates.filter_map(|(places, by_count)| Some((cost(block, &places)?, places, by_count)));
    let (cost, places, by_count) = costed.min_by_key(|(cost, ..)| *cost)?;
    let by_blank_rows = places.iter().all(|&at| rows[at].before == Break::BLANK_ROW);
    // Where nothing is amiss, neither is a guess.
    Some(Cuts { places, is_guess: (by_count || by_blank_rows) && cost > 0, is_exact: cost == 0 })
}

/// The places where `is_cut` holds, with a solid row between any two and on either side.
fn cuts_where(block: &Block, is_cut: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut cuts = Vec::new();
    let mut has_solid = false;
    for at in 0..block.rows.len() {
        if has_solid && is_cut(at) {
            cuts.push(at);
            has_solid = false;
        }
        has_solid |= block::solid(&block.rows[at..=at], block.width).next().is_some();
    }
    if !has_solid {
        cuts.pop();
    }
    cuts
}

/// Where bands and grids are set apart alike: every third of `cuts`, if most bands are three rows of nine.
fn every_few_bands(block: &Block, cuts: &[usize]) -> Vec<usize> {
    let bands = pieces(cuts, block.rows.len());
    let heights = bands.iter().map(|band| block::solid(&block.rows[band.clone()], block.width).count());
    let height =
        block::commonest(heights.clone()).filter(|&height| height > 1 && block.side.is_multiple_of(height));
    // A file that breaks off within a band is in step up to there. Before a whole band, it may have rows too many.
    let last = bands.len() - 1;
    let breaks_off = heights.clone().position(|other| Some(other) != height) == Some(last)
        && heights.clone().next_back() < height;
    match height.map(|height| block.side / height) {
        Some(count @ 2..)
            if bands.len().is_multiple_of(count) || breaks_off && !last.is_multiple_of(count) =>
        {
            cuts.iter().copied().skip(count - 1).step_by(count).collect()
        }
        _ => Vec::new(),
    }
}

/// By how many rows the pieces miss being grids, if most come close.
fn cost(block: &Block, cuts: &[usize]) -> Option<usize> {
    if cuts.is_empty() {
        return None;
    }
    let pieces = pieces(cuts, block.rows.len());
    let blocks: Vec<Block> = pieces.into_iter().map(|piece| Block::new(rows_of(block.rows, piece))).collect();
    let distances =
        blocks.iter().map(|block| if is_side(block.side) { block.distance() } else { block.solid.len() });
    let close = distances.clone().filter(|&distance| distance <= 1).count();
    // A rule through the middle of every grid also recurs, and leaves half a grid at either end.
    let (first, last) = (&blocks[0], &blocks[cuts.len()]);
    let halves =
        first.distance() > 0 && last.distance() > 0 && first.solid.len() + last.solid.len() <= block.side + 1;
    // A stray empty line breaks one grid in two.
    (close * 3 >= blocks.len() && !halves).then(|| distances.sum())
}

/// The grids of a block that can only be counted off, if the count comes out and no separator disagrees.
pub(super) fn counted(block: &Block) -> Option<Vec<Range<usize>>> {
    let (rows, side) = (block.rows, block.side);
    let is_solid = |at: &usize| block::solid(&rows[*at..=*at], block.width).next().is_some();
    let mut places: Vec<usize> = (0..rows.len()).filter(is_solid).collect();
    let has_breaks = rows.iter().skip(1).any(|row| row.before.has(Break::SURE));
    if !places.len().is_multiple_of(side) && !has_breaks {
        // Grids stacked in a spreadsheet, where an empty row is a row of blanks.
        places = (0..rows.len()).filter(|at| is_solid(at) || rows[*at].tokens[0] == Token::Empty).collect();
        let is_separator = |at: usize| rows[at].kind == Kind::Blank && (at + 1).is_multiple_of(side + 1);
        if (0..rows.len()).any(is_separator) {
            return None;
        }
    }
    if !is_side(side) || places.len() <= side || !places.len().is_multiple_of(side) {
        return None;
    }
    let all_solid = places.iter().all(is_solid);
    let apart = |nth: usize| {
        all_solid && (places[nth] > places[nth - 1] + 1 || rows[places[nth]].before != Break::NONE)
    };
    let between_grids = (side..places.len()).step_by(side).all(apart);
    let alike =
        (side + 1..places.len()).all(|nth| nth.is_multiple_of(side) || apart(nth) == apart(nth - side));
    let cuts: Vec<usize> = places.chunks(side).map(|grid| grid[side - 1] + 1).collect();
    (between_grids || alike).then(|| pieces(&cuts[..cuts.len() - 1], rows.len()))
}

/// Whether each line is a whole 4x4 or 6x6, and not a row of a larger grid.
pub(super) fn are_small_puzzles(block: &Block) -> bool {
    let side = match block.side {
        15..=17 if block.solid.iter().any(|row| row.width() == 16) => 4,
        35..=37 => 6,
        _ => return false,
    };
    let largest = |row: &&&Row| token::largest(&row.tokens);
    let small = block.solid.iter().filter(|row| (1..=side).contains(&largest(row))).count();
    let large = block.solid.iter().filter(|row| largest(row) > side).count();
    let blank = block.solid.len() - small - large;
    if side == 4 && block.solid.len().abs_diff(16) <= 1 {
        // Sixteen puzzles with no given are less likely than one.
        large == 0 && blank < small || block.solid.len() != 16 && large == 1 && blank == 0
    } else {
        large * 2 <= small && (blank <= small || block.solid.len() < 15)
    }
}

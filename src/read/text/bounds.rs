//! Where one grid ends and the next begins, in rows that no title divides.

use std::ops::Range;

use super::block::{self, Break, Row};
use super::columns::is_side;
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use crate::grid::Shape;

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
pub(super) fn rows_of(rows: &[Row], piece: Range<usize>, by_blanks: bool) -> &[Row] {
    let ended_by_blanks = rows.get(piece.end).map_or(by_blanks, |next| !next.before.has(Break::SURE));
    let rows = &rows[piece];
    let last = rows.iter().rposition(|row| row.kind != Kind::Blank).filter(|_| ended_by_blanks);
    last.map_or(rows, |last| &rows[..=last])
}

/// The cuts at the kind of separator that recurs once a grid, and whether each piece has a grid's rows.
pub(super) fn recurring(block: &Block) -> Option<(Vec<usize>, bool)> {
    let rows = block.rows;
    let by_kind = Break::kinds().map(|kind| cuts_where(block, |at| rows[at].before.has(kind)));
    let aside = |at: usize| rows[at].is_aside(block.width);
    let by_title = cuts_where(block, |at| aside(at) && !aside(at - 1));
    let by_either = cuts_where(block, |at| !aside(at - 1) && (aside(at) || rows[at].before.has(Break::SURE)));
    let lacks_label = |row: &Row| row.tokens[0] == Token::Empty || row.width() < block.width;
    let by_heading = cuts_where(block, |at| lacks_label(&rows[at]) && rows[at].is_heading(block.side));
    let mut candidates: Vec<Vec<usize>> = by_kind.chain([by_title, by_either, by_heading]).collect();
    candidates.dedup();
    let (cost, cuts) =
        candidates.into_iter().filter_map(|cuts| Some((cost(block, &cuts)?, cuts))).min_by_key(|it| it.0)?;
    Some((cuts, cost == 0))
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
        has_solid |= block.rows[at].is_solid(block.width);
    }
    if !has_solid {
        cuts.pop();
    }
    cuts
}

/// By how many rows the pieces miss being grids, if most come close.
fn cost(block: &Block, cuts: &[usize]) -> Option<usize> {
    if cuts.is_empty() {
        return None;
    }
    let pieces = pieces(cuts, block.rows.len());
    let blocks: Vec<Block> =
        pieces.into_iter().map(|piece| Block::new(rows_of(block.rows, piece, false))).collect();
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

/// The ways to count off the grids of a block: by rows, by rows with the blank ones, and by bands.
pub(super) fn counted(block: &Block, is_open: bool) -> impl Iterator<Item = Vec<Range<usize>>> {
    let (rows, side) = (block.rows, block.side);
    let solid: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].is_solid(block.width)).collect();
    let mut all = solid.clone();
    all.extend((0..rows.len()).filter(|&at| block.may_be_blank_row(&rows[at])));
    all.sort_unstable();
    // Blank rows that start right after the first grid, and are as many as the grids, set them apart.
    let blanks = all.len() - solid.len();
    let are_rows = blanks > 0
        && (all.get(side) == solid.get(side)
            || blanks * 2 * side < all.len()
            || rows[all[side]].kind != Kind::Blank);
    let by_rows =
        [Some(&solid), are_rows.then_some(&all)].map(|places| by_rows(rows, places?, side, is_open));
    let counts = by_rows.into_iter().chain([by_bands(block)]).flatten().filter(move |_| is_side(side));
    counts.map(|cuts| pieces(&cuts, rows.len()))
}

/// The end of every `side` of `places`, if the count comes out and the grids are set apart, or ruled alike.
fn by_rows(rows: &[Row], places: &[usize], side: usize, is_open: bool) -> Option<Vec<usize>> {
    let apart = |nth: usize| places[nth] > places[nth - 1] + 1 || rows[places[nth]].before.has(Break::SURE);
    let starts = (side..places.len()).step_by(side.max(1));
    let alike =
        || (side + 1..places.len()).all(|nth| nth.is_multiple_of(side) || apart(nth) == apart(nth - side));
    (places.len() > side
        && (is_open || places.len().is_multiple_of(side))
        && (starts.clone().all(apart) || alike()))
    .then(|| starts.map(|nth| places[nth - 1] + 1).collect())
}

/// Where bands and grids are set apart alike, a band that lacks a row spoils only its own grid.
fn by_bands(block: &Block) -> Option<Vec<usize>> {
    let cuts = cuts_where(block, |at| block.rows[at].before.has(Break::SURE));
    let height = |band: Range<usize>| block.rows[band].iter().filter(|row| row.is_solid(block.width)).count();
    let heights: Vec<usize> = pieces(&cuts, block.rows.len()).into_iter().map(height).collect();
    let usual =
        block::commonest(heights.iter().copied()).filter(|&it| it > 1 && block.side.is_multiple_of(it))?;
    let count = Some(block.side / usual).filter(|&count| count > 1 && count < heights.len())?;
    // A file that breaks off within a band is in step up to there. Before a whole band, it may have rows too many.
    let breaks_off = heights.iter().position(|&height| height != usual) == Some(cuts.len())
        && heights[cuts.len()] < usual
        && !cuts.len().is_multiple_of(count);
    (heights.len().is_multiple_of(count) || breaks_off)
        .then(|| cuts.into_iter().skip(count - 1).step_by(count).collect())
}

/// Whether counted grids are those that were written. After lost rows they clash, where shifted ones do not.
pub(super) fn are_in_step(
    pieces: &[Range<usize>],
    sound: &[bool],
    is_sound: impl Fn(Range<usize>) -> bool,
) -> bool {
    /// Fewer may be puzzles with a mistake.
    const CLASHES: usize = 3;
    let is_better = |shift: usize| {
        let mut clashes = 0;
        pieces.iter().zip(sound).any(|(piece, &counted)| {
            let shifted = (!counted || clashes > 0) && is_sound(piece.start + shift..piece.end + shift);
            clashes = if shifted { clashes + usize::from(!counted) } else { 0 };
            clashes == CLASHES
        })
    };
    !(1..pieces[0].len().min(3 * Shape::MAX_SIDE)).any(is_better)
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

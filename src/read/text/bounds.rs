//! Where one grid ends and the next begins, in rows that no title divides.

use std::ops::Range;

use super::block::{Break, Row};
use super::columns::is_side;
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use super::wrapped;
use crate::read::Options;

type Pieces = Vec<Range<usize>>;

/// The ranges between the places where `is_cut` holds, if there are several.
fn pieces(len: usize, mut is_cut: impl FnMut(usize) -> bool) -> Option<Pieces> {
    let bounds: Vec<usize> = (0..=len).filter(|&at| at == 0 || at == len || is_cut(at)).collect();
    (bounds.len() > 2).then(|| bounds.windows(2).map(|pair| pair[0]..pair[1]).collect())
}

/// Cuts where the width changes for good, as it does between grids of two sizes.
pub(super) fn by_size(rows: &[Row]) -> Option<Pieces> {
    const SETTLED: usize = 4;
    let solid: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].kind == Kind::Row).collect();
    let runs: Vec<&[usize]> = solid.chunk_by(|&a, &b| rows[a].width() == rows[b].width()).collect();
    let changes = runs.windows(2).filter(|pair| pair.iter().all(|run| run.len() >= SETTLED));
    let mut cuts = changes.map(|pair| pair[0][pair[0].len() - 1] + 1).peekable();
    pieces(rows.len(), |at| cuts.next_if_eq(&at).is_some())
}

/// Cuts a block of several grids: at its separators, else by counting rows, else into wrapped paragraphs.
/// If it `is_open`, more rows follow, and a count need not come out.
pub(super) fn divide(block: &Block, is_open: bool, options: &Options) -> Option<Pieces> {
    let rows = block.rows;
    let is_sound = |piece: Range<usize>| rows.get(piece).is_some_and(|it| Block::new(it).is_sound(options));
    let Some((cost, separated)) = recurring(block) else {
        let paragraphs = || pieces(rows.len(), |at| rows[at].before.has(Break::SURE));
        let is_wrapped =
            |it: &&Range<_>| wrapped::grids(&Block::new(&rows[(*it).clone()]), options, false).is_some();
        let are_wrapped = |pieces: &Pieces| pieces.iter().filter(is_wrapped).count() * 2 >= pieces.len();
        return counted(block, is_open)
            .find(|it| are_in_step(it, is_sound))
            .or_else(|| paragraphs().filter(are_wrapped));
    };
    // What looks like separators may be rows of blanks, unless the first grid ends at one.
    let ends_first = Block::new(&rows[separated[0].clone()]).solid.len() == block.side;
    let may_be_rows = cost > 0 && !ends_first && !rows.iter().skip(1).any(|row| row.before.has(Break::SURE));
    let are_sound = |pieces: &Pieces| pieces.iter().rev().skip(is_open.into()).cloned().all(is_sound);
    may_be_rows.then(|| counted(block, is_open).find(are_sound)).flatten().or_else(|| {
        // A stray separator may have cut a grid. Parts of two grids would clash.
        let is_short = |piece: &Range<usize>| Block::new(&rows[piece.clone()]).is_short();
        let groups = separated.chunk_by(|a, b| cost > 0 && is_short(a) && is_short(b));
        let joined = groups.flat_map(|group| match group[0].start..group[group.len() - 1].end {
            whole if group.len() > 1 && is_sound(whole.clone()) => vec![whole],
            _ => group.to_vec(),
        });
        Some(joined.collect())
    })
}

/// The pieces between the kind of separator that recurs once a grid, and by how many rows they miss being grids.
fn recurring(block: &Block) -> Option<(usize, Pieces)> {
    let rows = block.rows;
    let by_kind = Break::kinds().map(|kind| separated(block, |at| rows[at].before.has(kind)));
    let aside = |at: usize| rows[at].is_aside(block.width);
    let by_title = separated(block, |at| aside(at) && !aside(at - 1));
    let by_either = separated(block, |at| !aside(at - 1) && (aside(at) || rows[at].before.has(Break::SURE)));
    let lacks_label = |row: &Row| row.tokens[0] == Token::Empty || row.width() < block.width;
    let by_heading = separated(block, |at| lacks_label(&rows[at]) && rows[at].is_heading(block.side));
    let mut candidates: Vec<Pieces> = by_kind.chain([by_title, by_either, by_heading]).flatten().collect();
    candidates.dedup();
    candidates.into_iter().filter_map(|pieces| Some((cost(block, &pieces)?, pieces))).min_by_key(|it| it.0)
}

/// Cuts where `is_cut` holds between solid rows. Blank rows that are taken to end a piece are left out of it.
fn separated(block: &Block, is_cut: impl Fn(usize) -> bool) -> Option<Pieces> {
    let (rows, mut has_solid) = (block.rows, false);
    let last = rows.iter().rposition(|row| row.is_solid(block.width))?;
    let mut pieces = pieces(rows.len(), |at| {
        has_solid |= rows[at - 1].is_solid(block.width);
        has_solid && at <= last && is_cut(at) && std::mem::take(&mut has_solid)
    })?;
    let second = pieces[1].start;
    for piece in
        pieces.iter_mut().filter(|it| !rows.get(it.end).unwrap_or(&rows[second]).before.has(Break::SURE))
    {
        piece.end -= rows[piece.clone()].iter().rev().take_while(|row| row.kind == Kind::Blank).count();
    }
    Some(pieces)
}

/// By how many rows the pieces miss being grids, if most come close.
fn cost(block: &Block, pieces: &Pieces) -> Option<usize> {
    let blocks: Vec<Block> = pieces.iter().map(|piece| Block::new(&block.rows[piece.clone()])).collect();
    let distances = blocks.iter().map(|it| if is_side(it.side) { it.distance() } else { it.solid.len() });
    let close = distances.clone().filter(|&distance| distance <= 1).count();
    // A rule through the middle of every grid also recurs, and leaves half a grid at either end.
    let (first, last) = (blocks.first()?, blocks.last()?);
    let halves =
        first.is_short() && last.is_short() && first.solid.len() + last.solid.len() <= block.side + 1;
    // A stray empty line breaks one grid in two.
    (close * 3 >= blocks.len() && !halves).then(|| distances.sum())
}

/// The ways to count off grids, without and with the blank rows, if each is set apart or all are ruled alike.
fn counted(block: &Block, is_open: bool) -> impl Iterator<Item = Pieces> {
    let (rows, side) = (block.rows, block.side);
    [false, true].into_iter().filter(move |_| is_side(side)).filter_map(move |with_blanks| {
        let counts = |row: &Row| row.is_solid(block.width) || with_blanks && block.may_be_blank_row(row);
        let places: Vec<usize> = (0..rows.len()).filter(|&at| counts(&rows[at])).collect();
        let apart =
            |nth: usize| places[nth] > places[nth - 1] + 1 || rows[places[nth]].before.has(Break::SURE);
        let starts = (side..places.len()).step_by(side);
        let alike = (side..places.len()).all(|nth| nth % side == 0 || apart(nth) == apart(nth - side));
        let agrees = (is_open || places.len().is_multiple_of(side)) && (alike || starts.clone().all(apart));
        let mut cuts = starts.map(|nth| places[nth - 1] + 1).peekable();
        pieces(rows.len(), |at| agrees && cuts.next_if_eq(&at).is_some())
    })
}

/// Whether counted grids are those that were written. After lost rows they clash, where shifted ones do not.
fn are_in_step(pieces: &Pieces, is_sound: impl Fn(Range<usize>) -> bool) -> bool {
    /// Fewer may be puzzles with a mistake.
    const CLASHES: usize = 3;
    let sound: Vec<bool> = pieces.iter().cloned().map(&is_sound).collect();
    !(1..pieces[0].len().min(100)).any(|shift| {
        let mut clashes = 0;
        pieces.iter().zip(&sound).any(|(piece, &counted)| {
            let shifted = (!counted || clashes > 0) && is_sound(piece.start + shift..piece.end + shift);
            clashes = if shifted { clashes + usize::from(!counted) } else { 0 };
            clashes == CLASHES
        })
    })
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

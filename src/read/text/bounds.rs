//! Where one grid ends and the next begins, in rows that no title divides.

use std::mem;
use std::ops::Range;

use super::block::{Break, Row};
use super::columns::is_side;
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use super::{digits, wrapped};
use crate::read::Options;

pub(super) type Pieces = Vec<Range<usize>>;

/// The ranges between cuts, if there are several.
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

/// Cuts a block of several grids in the way that leaves fewest rows outside sound ones: at a kind of
/// separator, or else by count. If it `is_open`, more rows follow, and a count need not come out.
pub(super) fn divide(block: &Block, is_open: bool, options: &Options) -> Option<Pieces> {
    // Whether the piece is a sound grid, if it is a grid at all.
    let judge = |piece: &Range<usize>| {
        let block = Block::new(block.rows.get(piece.clone())?);
        let wrapped = || wrapped::grids(&block, options, false)?.pop();
        block.grid(options).or_else(wrapped).map(|(_, grid)| digits::is_sound(&grid))
    };
    let height =
        |it: &Range<usize>| block.rows[it.clone()].iter().filter(|row| row.kind != Kind::Blank).count();
    let cost = |(pieces, is_counted): (Pieces, bool)| {
        let verdicts: Vec<_> = pieces.iter().map(judge).collect();
        let is_sure = !is_counted && !verdicts.contains(&None);
        // A rule through the middle of every grid also recurs, and leaves half a grid at either end.
        let halves = !is_sure && pieces[0].len() + pieces[pieces.len() - 1].len() == block.side;
        let is_likely = verdicts.iter().flatten().count() * 3 >= pieces.len() && !halves;
        let lost = pieces.iter().zip(&verdicts).filter(|it| *it.1 != Some(true)).map(|it| height(it.0)).sum();
        (is_likely && (is_sure || are_in_step(&pieces, &verdicts, judge)))
            .then_some((lost, is_counted, pieces))
    };
    let ways = separated(block).into_iter().map(|it| (it, false));
    let mut ways: Vec<(usize, _, _)> =
        ways.chain(counted(block, is_open).map(|it| (it, true))).filter_map(cost).collect();
    ways.sort_by_key(|way| way.0);
    // Of two kinds of separator, either may be the one between bands.
    let (least, _, best) = ways.first()?;
    let is_rival =
        |way: &(_, bool, Pieces)| way.0 == *least && !way.1 && height(&way.2[0]) != height(&best[0]);
    (*least == 0 || !ways.iter().any(is_rival)).then(|| best.clone())
}

/// The pieces between each kind of separator.
fn separated(block: &Block) -> Vec<Pieces> {
    let rows = block.rows;
    // Beside empty lines, a line that may be a row of blanks is one.
    let has_gaps =
        block.blank_rows().next().is_some() && rows[1..].iter().any(|row| row.before.has(Break::GAP));
    let kinds = Break::kinds().filter(|&kind| kind != Break::BLANK_ROW || !has_gaps);
    let by_kind = kinds.map(|kind| cut_where(block, |at| rows[at].before.has(kind)));
    let aside = |at: usize| rows[at].is_aside(block.width);
    let by_title = cut_where(block, |at| aside(at) && !aside(at - 1));
    let by_either = cut_where(block, |at| !aside(at - 1) && (aside(at) || rows[at].before.has(Break::SURE)));
    let lacks_label = |row: &Row| row.tokens[0] == Token::Empty || row.width() < block.width;
    let by_heading = cut_where(block, |at| lacks_label(&rows[at]) && rows[at].is_heading(block.side));
    let paragraphs = pieces(rows.len(), |at| block.solid.is_empty() && rows[at].before.has(Break::SURE));
    let mut ways: Vec<Pieces> =
        by_kind.chain([by_title, by_either, by_heading, paragraphs]).flatten().collect();
    ways.dedup();
    ways
}

/// Cuts where `is_cut` holds between solid rows. Blank rows that are taken to end a piece are left out of it.
fn cut_where(block: &Block, is_cut: impl Fn(usize) -> bool) -> Option<Pieces> {
    let (rows, mut has_solid) = (block.rows, false);
    let last = rows.iter().rposition(|row| row.is_solid(block.width))?;
    let mut pieces = pieces(rows.len(), |at| {
        has_solid |= rows[at - 1].is_solid(block.width);
        has_solid && at <= last && is_cut(at) && mem::take(&mut has_solid)
    })?;
    let second = pieces[1].start;
    for piece in
        pieces.iter_mut().filter(|it| !rows.get(it.end).unwrap_or(&rows[second]).before.has(Break::SURE))
    {
        piece.end -= rows[piece.clone()].iter().rev().take_while(|row| row.kind == Kind::Blank).count();
    }
    Some(pieces)
}

/// Counts off grids that are all set apart, or all ruled alike. By their number as a percentage of the grids,
/// blank rows are rules, or rows, or rows but for one after each grid.
fn counted(block: &Block, is_open: bool) -> impl Iterator<Item = Pieces> {
    let (rows, side) = (block.rows, block.side);
    let is_blank = move |at: usize| rows.get(at).is_some_and(|row| row.kind == Kind::Blank);
    let percent = block.blank_rows().count() * side * 100 / block.solid.len().max(1);
    let ends_in_doubt = is_blank(rows.len() - 1) && (rows.len() + 1).is_multiple_of(side + 1);
    let ways = [
        (percent >= 150).then_some((false, side)),
        (percent < 50 || percent < 150 && !is_blank(side)).then_some((true, side)),
        (percent >= 50 && !ends_in_doubt).then_some((true, side + 1)),
    ];
    ways.into_iter().flatten().filter(move |_| is_side(side)).filter_map(move |(with_blanks, step)| {
        let counts = |row: &Row| row.is_solid(block.width) || with_blanks && block.may_be_blank_row(row);
        let places: Vec<usize> = (0..rows.len()).filter(|&at| counts(&rows[at])).collect();
        let apart =
            |nth: usize| places[nth] > places[nth - 1] + 1 || rows[places[nth]].before.has(Break::SURE);
        let alike = (step..places.len()).all(|nth| nth % step == 0 || apart(nth) == apart(nth - step));
        let agrees = alike || (step..places.len()).step_by(step).all(apart);
        let mut next = 0;
        let piece = |grid: &[usize]| {
            let end = grid.get(side - 1).map(|at| at + 1).or(is_open.then_some(rows.len()))?;
            let start = mem::replace(&mut next, grid[grid.len() - 1] + 1);
            grid.get(side).is_none_or(|&at| is_blank(at)).then_some(start..end)
        };
        let mut pieces = places.chunks(step).map(piece).collect::<Option<Pieces>>()?;
        pieces.last_mut()?.end = rows.len();
        (pieces.len() > 1 && agrees).then_some(pieces)
    })
}

/// Whether the pieces are the grids that were written. After lost rows they clash, where shifted ones do not.
fn are_in_step(
    pieces: &Pieces,
    verdicts: &[Option<bool>],
    judge: impl Fn(&Range<usize>) -> Option<bool>,
) -> bool {
    /// Fewer may be puzzles with a mistake.
    const CLASHES: usize = 3;
    !(1..pieces[0].len().min(100)).any(|shift| {
        let mut clashes = 0;
        pieces.iter().zip(verdicts).any(|(piece, &verdict)| {
            let more = clashes + usize::from(verdict == Some(false));
            clashes = if more > 0 && judge(&(piece.start + shift..piece.end + shift)) == Some(true) {
                more
            } else {
                0
            };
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

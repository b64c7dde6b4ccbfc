//! Short cuts for the commonest input. Each gives what the general rules would give, or declines.

use crate::grid::Grid;

/// The 9x9 grid of 81 symbols, if they are all digits or dots.
///
/// It has no branch and a fixed length, so that it compiles to a few vector instructions.
#[inline(always)]
pub(in crate::read) fn classic(symbols: &[u8; 81]) -> Option<Grid> {
    let mut digits = [0; 81];
    let mut strays = 0;
    for (digit, &symbol) in digits.iter_mut().zip(symbols) {
        // A dot lies below '0', and so becomes 0.
        *digit = symbol.saturating_sub(b'0');
        strays |= u8::from((symbol.wrapping_sub(b'0') > 9) & (symbol != b'.'));
    }
    (strays == 0).then(|| Grid::classic(digits))
}

/// What follows the line end that `text` starts with.
#[inline(always)]
pub(super) fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Some(rest),
        [] => Some(text),
        _ => None,
    }
}

/// The grid of a file that has nine lines of nine digits or dots, all packed or all a space apart.
pub(in crate::read) fn nine_rows(mut text: &[u8]) -> Option<Grid> {
    let spaced = *text.get(1)? == b' ';
    let mut symbols = [0; 81];
    for row in symbols.as_chunks_mut::<9>().0 {
        if spaced {
            let line = text.split_off(..17)?;
            *row = std::array::from_fn(|column| line[2 * column]);
            line[1..].iter().step_by(2).all(|&byte| byte == b' ').then_some(())?;
        } else {
            row.copy_from_slice(text.split_off(..9)?);
        }
        text = after_line_end(text.strip_prefix(b" ").unwrap_or(text))?;
    }
    classic(&symbols).filter(|_| text.trim_ascii().is_empty())
}

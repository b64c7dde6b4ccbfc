//! Grids that a spreadsheet took for numbers.

/// Whether this is what a spreadsheet leaves of a 9x9, such as `4.30021E+78`.
pub(in crate::read) fn is_mangled(run: &str) -> bool {
    exponent(run).is_some_and(|exponent| (60..=81).contains(&exponent))
}

/// The exponent of `4.30021E+78`, which is about how many digits there were.
pub(in crate::read) fn exponent(run: &str) -> Option<usize> {
    let (mantissa, exponent) = run.get(..).filter(|run| run.len() < 26)?.split_once(['E', 'e'])?;
    let exponent = exponent.strip_prefix('+')?.parse().ok().filter(|exponent| (10..1000).contains(exponent));
    mantissa.parse::<f64>().ok().and(exponent)
}

//! Killers as JSudoku and SumoCue write them: `3x3::k:`, and a number for each cell.

use std::collections::BTreeMap;

use super::{Found, Stated};
use crate::variant::build::need;
use crate::variant::{Draft, Flaw, Rule, RuleKind, Spot, Variant};
use crate::words::counted;

pub(super) fn read(word: &str, _: &str) -> Found {
    let (diagonals, cells) = word.strip_prefix("3x3:")?.split_once(":k:")?;
    let cells = cells.strip_suffix('.').unwrap_or(cells);
    let reading = killer(diagonals, cells).map(Stated::whole).map_err(|flaw| flaw.within("3x3::k: killer"));
    Some((reading, word.len()))
}

/// A cell's number is 256 times the total of its cage, plus that cage's id.
fn killer(diagonals: &str, cells: &str) -> Result<Variant, Flaw> {
    let mut draft = Draft::of_side(9)?;
    need!(matches!(diagonals, "" | "d"), "unknown rule {}", super::quoted(diagonals));
    if diagonals == "d" {
        draft.impose(RuleKind::Diagonal)?;
    }
    let count = cells.split_terminator(':').count();
    need!(count == 81, "it has {}, not 81", counted(count as u64, "cell"));
    let mut cages: BTreeMap<u8, (u8, Vec<Spot>)> = BTreeMap::new();
    for (spot, number) in (0..).zip(cells.split_terminator(':')) {
        let number =
            number.parse::<u16>().map_err(|_| Flaw(format!("{} is no cage", super::quoted(number))))?;
        if let [total @ 1..=u8::MAX, id] = number.to_be_bytes() {
            let cage = cages.entry(id).or_insert((total, Vec::new()));
            need!(cage.0 == total, "cage {id} has the totals {} and {total}", cage.0);
            cage.1.push(spot);
        }
    }
    for (total, cells) in cages.into_values() {
        draft.add(Rule::Cage { cells, total: Some(total.into()) })?;
    }
    Ok(draft.finish())
}

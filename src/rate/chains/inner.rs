//! What a dynamic chain may use when singles take it no further: patterns, then other chains.

use super::forcing::{self, Method};
use super::proof::{Proof, Shortlist};
use super::single;
use crate::deadline::Deadline;
use crate::rate::Technique;
use crate::rate::board::{Board, Focus};
use crate::rate::patterns::locked::Lock;
use crate::rate::patterns::{fish, subsets};
use crate::rate::sets::{Candidates, Nine};

/// Candidates that are false while those of `premises` that are gone stay gone.
pub(super) struct Elimination {
    pub(super) technique: Technique,
    pub(super) victims: Candidates,
    pub(super) premises: Candidates,
    pub(super) proof: Option<Proof>,
}

/// All that the easiest technique to find anything finds. Only `changed` can have a new pattern.
pub(super) fn eliminations(
    board: &Board,
    changed: Focus,
    method: Method,
    deadline: Deadline,
) -> Vec<Elimination> {
    if matches!(method, Method::Nishio | Method::Static | Method::Dynamic) {
        return Vec::new();
    }
    let found = by_patterns(board, changed);
    if !found.is_empty() || method == Method::Plus || deadline.has_passed() {
        return found;
    }
    let by_forcing =
        |method| by_chains(board, |list| forcing::search(board, Nine::ALL, method, deadline, list));
    if let Method::Nesting(&inner) = method {
        return by_forcing(inner);
    }
    let found = by_chains(board, |shortlist| single::search(board, shortlist));
    if found.is_empty() && method == Method::NestingStatic { by_forcing(Method::Static) } else { found }
}

fn by_patterns(board: &Board, changed: Focus) -> Vec<Elimination> {
    let mut found = Vec::new();
    let note = |found: &mut Vec<Elimination>, technique, victims: Candidates, premises| {
        let victims = victims & board.candidates;
        if !victims.is_empty() {
            found.push(Elimination { technique, victims, premises, proof: None });
        }
        None::<()>
    };
    for lock in [Lock::Pointing, Lock::Claiming] {
        lock.each(board, changed.digits, |fish| {
            note(&mut found, lock.technique(), fish.victims(), fish.absent())
        });
    }
    if found.is_empty() {
        subsets::each_hidden(board, changed.units, 2, |pair| {
            note(&mut found, Technique::HiddenPair, pair.other_digits(), pair.other_places())
        });
    }
    if found.is_empty() {
        subsets::each_naked(board, changed.units, 2, |pair| {
            note(&mut found, Technique::NakedPair, pair.other_places(), pair.other_digits())
        });
    }
    if found.is_empty() {
        fish::each(board, changed.digits, 2, |fish| {
            note(&mut found, Technique::XWing, fish.victims(), fish.absent())
        });
    }
    found
}

fn by_chains(board: &Board, search: impl FnOnce(&mut Shortlist)) -> Vec<Elimination> {
    let mut shortlist = Shortlist::against_each(&board.candidates);
    search(&mut shortlist);
    let elimination = |proof: Proof| Elimination {
        technique: proof.deduction.technique,
        victims: proof.deduction.effect.victims(&board.candidates),
        premises: proof.premises,
        proof: Some(proof),
    };
    shortlist.into_proofs().into_iter().map(elimination).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rate::Scale;
    use crate::rate::tests::next_steps;
    use crate::rate::tests::oracle::Sheet;
    use crate::rate::tests::{position, solution_of};

    /// Puzzles that need nested chains are too rare to generate, but on a hard one they prove more.
    #[test]
    fn each_level_of_nesting_uses_its_inner_chains_soundly() {
        let grid = position(Technique::DynamicChainsPlus);
        let (mut sheet, solution) = (Sheet::new(&grid), solution_of(&grid));
        let steps = next_steps(&grid, Scale::Classic);
        let easier = steps.iter().take_while(|step| step.technique != Technique::DynamicChainsPlus);
        easier.for_each(|step| sheet.follow(step, &solution));
        let board = sheet.board();
        for (method, inner) in [
            (Method::NestingSingle, "(by forcing-chain)"),
            (Method::NestingStatic, "-forcing-chains)"),
            (Method::Nesting(&Method::Dynamic), "(by dynamic-chains)"),
        ] {
            let found =
                by_chains(&board, |list| forcing::search(&board, Nine::ALL, method, Deadline::NEVER, list));
            let steps: Vec<_> = found.into_iter().map(|found| found.proof.unwrap().deduction).collect();
            for step in &steps {
                assert_eq!(step.technique, method.technique());
                sheet.check_argument(step);
                sheet.clone().follow(step, &solution);
            }
            assert!(steps.iter().any(|step| step.to_string().contains(inner)), "{method:?}");
        }
    }
}

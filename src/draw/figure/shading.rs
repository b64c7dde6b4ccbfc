//! Shaded areas: windows, other extra regions, and clones.

use std::collections::BTreeSet;

use super::{Figure, area, key};
use crate::draw::{Ink, Path, Point};
use crate::variant::{Mark, Rule, Spot};

impl Figure {
    pub(super) fn extra_regions(&mut self, rules: &[Rule]) {
        let regions: Vec<&Vec<Spot>> = rules
            .iter()
            .filter_map(|rule| if let Rule::ExtraRegion(cells) = rule { Some(cells) } else { None })
            .collect();
        let areas: Vec<Vec<Point>> = regions.iter().map(|region| self.centres(region)).collect();
        // Shade alone tells them apart if there is one, or if each is one piece and no two meet.
        let are_apart = areas.len() == 1
            || areas.iter().all(|it| area::pieces(it).len() == 1)
                && area::pieces(&areas.concat()).len() == areas.len();
        let is_shaded =
            |rule: &Rule| matches!(rule, Rule::Clone(_) | Rule::Mark(Mark::Minimum | Mark::Maximum, _));
        let need_letters = !are_apart || rules.iter().any(is_shaded);
        for (region, cells) in regions.into_iter().zip(&areas) {
            self.shade(cells);
            if need_letters {
                let letter = self.letter();
                self.tag(region, &letter);
                self.key.say(key::SAME_LETTER);
            } else if areas.len() == 1 {
                self.key.say("The shaded cells hold different digits.");
            }
        }
    }

    /// A clone may be turned or scattered, so each set of equal cells has a letter.
    pub(super) fn clones(&mut self, rules: &[Rule]) {
        let mut sets: Vec<BTreeSet<Spot>> = Vec::new();
        for rule in rules {
            let Rule::Clone(pairs) = rule else { continue };
            for pair in pairs {
                let joined = sets.extract_if(.., |set| pair.iter().any(|spot| set.contains(spot)));
                let set = joined.flatten().chain(*pair).collect();
                sets.push(set);
            }
        }
        sets.sort_unstable();
        let all: BTreeSet<Spot> = sets.iter().flatten().copied().collect();
        self.shade(&self.centres(&Vec::from_iter(all)));
        for set in sets {
            let letter = self.letter();
            self.tag(&Vec::from_iter(set), &format!("={letter}"));
            self.key.say("Clones: the same letter after = means the same digit.");
        }
    }

    pub(super) fn shade(&mut self, cells: &[Point]) {
        self.drawing.fill(area::outline(cells, 0.0).into_iter().map(Path::polygon).collect(), Ink::Wash);
    }
}

//! Shaded areas: windows, other extra regions, and clones.

use super::{Figure, area, key};
use crate::draw::{Ink, Path, Point};
use crate::variant::{Rule, Spot};

impl Figure {
    pub(super) fn extra_regions(&mut self, rules: &[Rule]) {
        let regions: Vec<&Vec<Spot>> = rules
            .iter()
            .filter_map(|rule| if let Rule::ExtraRegion(cells) = rule { Some(cells) } else { None })
            .collect();
        let areas: Vec<Vec<Point>> = regions.iter().map(|region| self.centres(region)).collect();
        let all = areas.concat();
        // Shade alone tells them apart if each is one piece and no two meet.
        let are_plain = areas.iter().all(|it| area::pieces(it).len() == 1)
            && area::pieces(&all).len() == areas.len()
            && !rules.iter().any(|rule| matches!(rule, Rule::Clone(_)));
        for (region, cells) in regions.into_iter().zip(&areas) {
            self.shade(cells);
            if !are_plain {
                let letter = self.letter();
                self.tag(region, &letter);
                self.key.say(key::SAME_LETTER);
            }
        }
    }

    pub(super) fn clones(&mut self, rules: &[Rule]) {
        for rule in rules {
            let Rule::Clone(pairs) = rule else { continue };
            for side in 0..2 {
                let mut spots: Vec<Spot> = pairs.iter().map(|pair| pair[side]).collect();
                spots.sort_unstable();
                spots.dedup();
                self.shade(&self.centres(&spots));
            }
            // An area may be turned or scattered, so each pair has a letter of its own.
            for pair in pairs {
                let letter = self.letter();
                self.tag(pair, &format!("={letter}"));
            }
            self.key.say("Clones: cells with the same letter after = hold the same digit.");
        }
    }

    pub(super) fn shade(&mut self, cells: &[Point]) {
        self.drawing.fill(area::outline(cells, 0.0).into_iter().map(Path::polygon).collect(), Ink::Wash);
    }
}

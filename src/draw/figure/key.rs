//! The words under a grid: the rules that have no mark, and the marks that a solver may not know.

use crate::draw::{Anchor, Drawing, Font, Rect, Type, point};
use crate::variant::{Edge, Rule};

pub(super) const SAME_LETTER: &str = "Cells with the same letter hold different digits.";
/// From one line to the next, over the size of the type.
const LEADING: f32 = 1.4;

#[derive(Default)]
pub(crate) struct Key {
    pub(in crate::draw) notes: Vec<Note>,
    /// How many notes, at the start, state rules that have no mark.
    unmarked: usize,
}

pub(in crate::draw) struct Note {
    /// The mark that the words explain, one cell high.
    pub(in crate::draw) sample: Option<Drawing>,
    pub(in crate::draw) words: String,
}

impl Key {
    /// Without the rules that have no mark, for a page that states those itself.
    pub(in crate::draw) fn of_marks(self) -> impl Iterator<Item = Note> {
        self.notes.into_iter().skip(self.unmarked)
    }

    pub(super) fn say(&mut self, words: &str) {
        self.add(None, words);
    }

    pub(super) fn show(&mut self, sample: Drawing, words: &str) {
        self.add(Some(sample), words);
    }

    fn add(&mut self, sample: Option<Drawing>, words: &str) {
        if self.notes.iter().all(|note| note.words != words) {
            self.notes.push(Note { sample, words: words.into() });
        }
    }

    pub(super) fn state_unmarked(&mut self, rules: &[Rule]) {
        let has_dots =
            rules.iter().any(|it| matches!(it, Rule::Edge(Edge::Difference(_) | Edge::Ratio(_), _)));
        let has_other_ratios =
            rules.iter().any(|it| matches!(it, Rule::Edge(Edge::Ratio(by), _) if *by != 2));
        for rule in rules {
            self.say(match rule {
                Rule::AntiKnight => "Anti-knight: cells a knight’s move apart differ.",
                Rule::AntiKing => "Anti-king: cells that touch at a corner differ.",
                Rule::Disjoint => "Disjoint: cells in the same place of their regions differ.",
                Rule::NonConsecutive if has_dots => "Neighbours with no dot are not consecutive.",
                Rule::NonConsecutive => "Non-consecutive: neighbours never differ by 1.",
                Rule::NegativeRatio if has_other_ratios => {
                    "Neighbours with no dot are in no black dot’s ratio."
                }
                Rule::NegativeRatio => "Of neighbours with no dot, neither is twice the other.",
                Rule::NegativeXv => "Neighbours with no X or V sum to neither 10 nor 5.",
                _ => continue,
            });
        }
        self.unmarked = self.notes.len();
    }

    /// Each note on lines of its own, within `width`. The drawing starts with the space under a grid,
    /// and has no height if there is nothing to say.
    pub(crate) fn draw(&self, width: f32, size: f32) -> Drawing {
        let (mut drawing, line_height) = (Drawing::default(), LEADING * size);
        let (style, mut top) = (Type::new(Font::Regular, size, Anchor::Left), 0.4 * size);
        let (shown, said): (Vec<&Note>, Vec<&Note>) =
            self.notes.iter().partition(|note| note.sample.is_some());
        for note in said.into_iter().chain(shown) {
            let mut indent = 0.0;
            if let Some(sample) = &note.sample {
                drawing.place(sample.clone(), point(0.0, top), line_height);
                indent = sample.bounds.width() * line_height + 0.3 * size;
            }
            for line in style.font.wrapped(&note.words, size, width - indent) {
                drawing.label(line, style, point(indent, top + line_height / 2.0));
                top += line_height;
            }
            drawing.bounds = Rect::of_size(width, top);
        }
        drawing
    }
}

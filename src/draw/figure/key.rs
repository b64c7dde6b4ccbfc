//! The words under a grid: the rules that have no mark, and the marks that a solver may not know.

use crate::draw::{Anchor, Drawing, Font, Rect, Type, point};
use crate::variant::{Edge, Rule};

pub(super) const SAME_LETTER: &str = "Cells with the same letter hold different digits.";
/// From one line to the next, over the size of the type.
const LEADING: f32 = 1.25;
/// Above each note, likewise.
const GAP: f32 = 0.3;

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

    pub(crate) fn say(&mut self, words: &str) {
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
        let signs =
            || rules.iter().filter_map(|it| if let Rule::Edge(edge, _) = it { Some(*edge) } else { None });
        let has_dots = signs().any(|sign| matches!(sign, Edge::Difference(_) | Edge::Ratio(_)));
        let has_other_ratios = signs().any(|sign| matches!(sign, Edge::Ratio(by) if by != 2));
        let negatives = [Rule::NonConsecutive, Rule::NegativeRatio].map(|rule| rules.contains(&rule));
        for rule in rules {
            self.say(match rule {
                Rule::AntiKnight => "Anti-knight: cells a knight’s move apart differ.",
                Rule::AntiKing => "Anti-king: cells that touch at a corner differ.",
                Rule::Disjoint => "Disjoint: cells in the same place of their regions differ.",
                Rule::NonConsecutive | Rule::NegativeRatio if negatives == [true; 2] && !has_other_ratios => {
                    "Neighbours with no dot are neither consecutive nor double."
                }
                Rule::NonConsecutive if has_dots => "Neighbours with no dot are not consecutive.",
                Rule::NonConsecutive => "Non-consecutive: neighbours never differ by 1.",
                Rule::NegativeRatio if has_other_ratios => {
                    "Neighbours with no dot are in no black dot’s ratio."
                }
                Rule::NegativeRatio => "No digit is double a neighbour without a dot.",
                Rule::NegativeXv => "Neighbours with no X or V sum to neither 10 nor 5.",
                // Many books show them all, and a solver who assumed that here would go wrong.
                Rule::Edge(Edge::X | Edge::V, _) if !rules.contains(&Rule::NegativeXv) => {
                    "Not every possible X and V is shown."
                }
                Rule::Edge(Edge::Difference(_) | Edge::Ratio(_), _) if negatives == [false; 2] => {
                    "Not every possible dot is shown."
                }
                _ => continue,
            });
        }
        self.unmarked = self.notes.len();
    }

    /// Each note on lines of its own, within `width`. The drawing starts with the space under a grid,
    /// and has no height if there is nothing to say.
    pub(crate) fn draw(&self, width: f32, size: f32) -> Drawing {
        let (mut drawing, line_height) = (Drawing::default(), LEADING * size);
        let (style, mut top) = (Type::new(Font::Regular, size, Anchor::Left), 0.2 * size);
        let (shown, said): (Vec<&Note>, Vec<&Note>) =
            self.notes.iter().partition(|note| note.sample.is_some());
        for note in said.into_iter().chain(shown) {
            top += GAP * size;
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

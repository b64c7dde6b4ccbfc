//! The pages that hold no puzzle: the title, the copyright, the contents, and the opening of a section.

use std::str::FromStr;

use super::flow::{Flow, LEADING};
use super::{Prose, Style, Words, words};
use crate::draw::{Anchor, Drawing, Font, Ink, Path, Pen, Type, point};
use crate::words::counted;

/// What the first pages say.
#[derive(Default)]
pub(crate) struct Front {
    pub(crate) title: Option<Words>,
    pub(crate) subtitle: Option<Words>,
    pub(crate) author: Option<Words>,
    pub(crate) copyright: Option<Prose>,
    pub(crate) isbn: Option<Isbn>,
}

/// As it was written, with a check digit that is right.
#[derive(Clone)]
pub(crate) struct Isbn(String);

impl FromStr for Isbn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches("ISBN").trim_start_matches([':', ' ']);
        let text = text.replace(['‐', '‑', '–', '\u{a0}'], "-").replace('x', "X");
        let value = |symbol: char| if symbol == 'X' { Some(10) } else { symbol.to_digit(10) };
        let digits: Option<Vec<u32>> =
            text.chars().filter(|it| !matches!(it, '-' | ' ')).map(value).collect();
        let (weights, modulus): (&[u32], u32) = match digits.as_ref().map(Vec::len) {
            Some(13) if !text.contains('X') => (&[1, 3], 10),
            Some(10) => (&[10, 9, 8, 7, 6, 5, 4, 3, 2, 1], 11),
            _ => return Err("an ISBN has 13 digits, or 10"),
        };
        let sum: u32 = digits.iter().flatten().zip(weights.iter().cycle()).map(|(a, b)| a * b).sum();
        sum.is_multiple_of(modulus)
            .then_some(Self(text))
            .ok_or("its check digit is wrong, so a digit is mistyped")
    }
}

impl Front {
    pub(super) fn title_page(&self, title: &Words, puzzles: usize, style: &Style) -> Vec<Drawing> {
        let (mut flow, unit) = (Flow::new(style), style.width().min(0.7 * style.body(1).height()) / 16.0);
        flow.display(title.as_str(), Font::Bold, (1.7 * unit).round());
        if let Some(subtitle) = &self.subtitle {
            flow.skip(0.5 * unit);
            flow.display(subtitle.as_str(), Font::Regular, (0.72 * unit).round());
        }
        flow.skip(1.6 * unit);
        emblem(&mut flow, 1.5 * unit);
        flow.skip(1.4 * unit);
        let contents = match puzzles {
            1 => "1 puzzle with its answer".into(),
            count => format!("{} with answers", counted(count as u64, "puzzle")),
        };
        flow.display(&contents, Font::Regular, (0.5 * unit).round());
        if let Some(author) = &self.author {
            flow.skip(3.0 * unit);
            flow.display(author.as_str(), Font::Bold, (0.66 * unit).round());
        }
        flow.pages(0.42)
    }

    pub(super) fn has_imprint(&self) -> bool {
        self.copyright.is_some() || self.isbn.is_some()
    }

    /// The back of the title page.
    pub(super) fn copyright_page(&self, title: &Words, style: &Style) -> Vec<Drawing> {
        let mut flow = Flow::new(style);
        let subtitle = self.subtitle.as_ref().map(|it| format!(": {}", it.as_str())).unwrap_or_default();
        flow.paragraph(&format!("{}{subtitle}", title.as_str()), style.small);
        match (&self.copyright, &self.author) {
            (Some(notice), _) => flow.prose(&with_sign(notice), style.small),
            (None, Some(author)) => flow.paragraph(&format!("Copyright © {}", author.as_str()), style.small),
            (None, None) => {}
        }
        flow.paragraph("Every puzzle in this book has exactly one solution.", style.small);
        self.isbn.iter().for_each(|Isbn(number)| flow.paragraph(&format!("ISBN {number}"), style.small));
        flow.pages(1.0)
    }
}

/// A notice that starts with its year lacks only the sign.
fn with_sign(notice: &Prose) -> Prose {
    let mut notice = notice.clone();
    if let Some(first) = notice.0.first_mut().filter(|it| it.starts_with(|c: char| c.is_ascii_digit())) {
        first.insert_str(0, "Copyright © ");
    }
    notice
}

/// One box of a puzzle, with cells of the size `cell`.
fn emblem(flow: &mut Flow, cell: f32) {
    let (cell, middle) = (cell.max(1.5 * flow.style.least), flow.style.width() / 2.0);
    let (drawing, centre) = (flow.add(3.0 * cell), point(middle, 1.5 * cell));
    for (at, digit) in ["1", "", "", "", "5", "", "", "", "9"].into_iter().enumerate() {
        let place = centre + point((at % 3) as f32 - 1.0, (at / 3) as f32 - 1.0) * cell;
        let (ground, ink) = match at {
            4 => (Ink::Black, Ink::White),
            2 | 6 => (Ink::Pale, Ink::Text),
            _ => (Ink::White, Ink::Text),
        };
        drawing.fill(Path::square(place, cell / 2.0), ground);
        drawing.stroke(Path::square(place, cell / 2.0), Pen::round(Ink::Rule, 0.025 * cell));
        if !digit.is_empty() {
            drawing.label(digit, Type { ink, ..Type::new(Font::Bold, 0.66 * cell, Anchor::Centre) }, place);
        }
    }
    drawing.stroke(Path::square(centre, 1.5 * cell), Pen::round(Ink::Border, 0.08 * cell));
}

/// A line of the contents.
pub(super) struct Listed<'a> {
    pub(super) title: &'a str,
    /// Which puzzles it has, if any.
    pub(super) span: Option<String>,
    pub(super) page: usize,
}

pub(super) fn contents(sections: &[Listed], style: &Style) -> Vec<Drawing> {
    let (mut flow, width, size) = (Flow::new(style), style.width(), 1.15 * style.text);
    let (name, folio) =
        (Type::new(Font::Bold, size, Anchor::Left), Type::new(Font::Regular, size, Anchor::Right));
    // A wide page would leave the numbers far from their titles.
    let left = ((width - 28.0 * size) / 2.0).max(0.0);
    let (right, room) = (width - left, width - 2.0 * left - 4.0 * size);
    flow.heading("Contents");
    for Listed { title, span, page } in sections {
        let (_, lines) = words::displayed(title, name, size, room);
        let (last, before) = lines.split_last().expect("a title has words");
        before.iter().for_each(|line| _ = flow.line(line, name, left));
        let (drawing, page) = (flow.line(last, name, left), page.to_string());
        // Counted from the right, so that the dots of all lines stand in columns.
        let dots = (4..).map(|step| right - 0.55 * size * step as f32);
        let dots = dots.skip_while(|&x| x > right - folio.width(&page) - 0.4 * size);
        let dots = dots.take_while(|&x| x > left + name.width(last) + 0.5 * size);
        drawing.fill(dots.map(|x| Path::circle(point(x, 0.93 * size), 0.06 * size)).collect(), Ink::Text);
        drawing.text(page, folio, point(right, size));
        if let Some(span) = span {
            flow.keep_with_next();
            flow.line(span, Type::new(Font::Regular, style.small, Anchor::Left), left);
        }
        flow.skip(0.7 * LEADING * size);
    }
    flow.pages(0.2)
}

/// The page that opens a section of puzzles, or the answers.
pub(super) fn opening(title: &str, span: &str, text: Option<&Prose>, style: &Style) -> Vec<Drawing> {
    let mut flow = Flow::new(style);
    emblem(&mut flow, 0.8 * style.heading);
    flow.skip(style.heading);
    flow.display(title, Font::Bold, (1.4 * style.heading).round());
    flow.skip(0.7 * style.text);
    flow.rule();
    flow.skip(style.text);
    flow.display(span, Font::Regular, 1.15 * style.text);
    flow.skip(2.0 * style.text);
    match text {
        Some(Prose(paragraphs)) if paragraphs.len() == 1 && paragraphs[0].len() < 240 => {
            flow.display(&paragraphs[0], Font::Regular, style.text);
        }
        text => text.into_iter().for_each(|text| flow.prose(text, style.text)),
    }
    flow.pages(0.38)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_isbn_needs_its_check_digit() {
        let texts = ["978-0-306-40615-7", "ISBN 0-8044-2957-x", "9780306406158", "978-0-306", "pending"];
        assert_eq!(texts.map(|text| text.parse::<Isbn>().is_ok()), [true, true, false, false, false]);
    }
}

//! The pieces of HTML that every section uses.

use quick_xml::escape::partial_escape;

use crate::draw::Figure;
use crate::study::Origin;
use crate::variant::Sudoku;
use crate::write::text::for_terminal;

/// The most characters shown of a file's or a folder's name.
pub(super) const PLACE_LENGTH: usize = 140;
pub(super) const CAUSE_LENGTH: usize = 200;
const LABEL_LENGTH: usize = 80;

/// A heading with the file, and a line with the place in it. Of a file that has no puzzle, only the heading.
pub(super) fn place(origin: Origin, is_puzzle: bool) -> String {
    let heading = format!("<h3>{}</h3>", plain(name_of(origin.file), PLACE_LENGTH));
    if !is_puzzle && origin.index == 1 && origin.record.line.is_none() {
        return heading;
    }
    let mut place = format!("Puzzle {}", origin.index);
    place.extend(origin.record.line.map(|line| format!(", line {line}")));
    if !origin.record.label().is_empty() {
        place += &format!(": <bdi>{}</bdi>", plain(origin.record.label(), LABEL_LENGTH));
    }
    format!("{heading}<p class=\"label\">{place}</p>")
}

pub(super) fn drawing(figure: Figure, puzzle: Sudoku) -> String {
    let label = format!(r#"role="img" aria-label="A {0}×{0} puzzle""#, puzzle.givens().shape().side());
    figure.with_key().to_svg_element(&label)
}

pub(super) fn name_of(file: &str) -> &str {
    if file == "-" { "standard input" } else { file }
}

/// Text from the input as the content of an element. Past `most` characters it loses its middle,
/// since a path is known by its ends.
pub(super) fn plain(text: &str, most: usize) -> String {
    let characters: Vec<char> = for_terminal(text).chars().collect();
    let shown: String = if characters.len() <= most {
        characters.iter().collect()
    } else {
        let (start, end) = (&characters[..most / 2], &characters[characters.len() - most / 2..]);
        start.iter().chain(&['…']).chain(end).collect()
    };
    partial_escape(shown).into_owned()
}

/// A section under `heading`, with a `note` unless that is empty.
pub(super) fn section(heading: &str, note: &str, content: &str) -> String {
    let note = if note.is_empty() { String::new() } else { format!("<p class=\"note\">{note}</p>\n") };
    format!("<section>\n<h2>{heading}</h2>\n{note}{content}</section>\n")
}

pub(super) fn table(class: &str, headings: &[&str], rows: &str) -> String {
    let headings: String = headings.iter().map(|heading| format!("<th>{heading}</th>")).collect();
    format!(
        "<div class=\"scroll\"><table class=\"{class}\">\n<thead><tr>{headings}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_keeps_its_ends() {
        assert_eq!(plain("<b>é&\u{202e}", 20), r"&lt;b&gt;é&amp;\u{202e}");
        assert_eq!(plain("ααα/long/<<<", 6), "ααα…&lt;&lt;&lt;");
    }
}

//! The pieces of HTML that every section uses.

use quick_xml::escape::partial_escape;

use crate::write::text::for_terminal;

/// The most characters shown of a file's or a folder's name.
pub(super) const PLACE_LENGTH: usize = 140;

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

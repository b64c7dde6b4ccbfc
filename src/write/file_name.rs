//! Names of files that are safe on any system, whatever text went into them.

use super::Template;
use super::text::steers_terminal;

/// The bytes that a template may have of its own, and that its columns share. With the suffixes, a name then
/// leaves about eighty of the 260 characters of a Windows path to its folder.
const MOST_OWN: usize = 50;
pub(super) const MOST_SHARED: usize = 90;
pub(super) const NUMBER_WIDTH: usize = 6;

/// Parses the template of a file's name.
pub(crate) fn name_template(text: &str) -> Result<Template, String> {
    let template: Template = text.parse()?;
    let own = template.text();
    match own.chars().find(|&character| is_forbidden(character)) {
        Some(character) => Err(format!("a file's name cannot have {character:?} on every system")),
        None if text.trim().is_empty() => Err("it is empty".into()),
        None if own.len() + NUMBER_WIDTH * template.numbers().saturating_sub(1) > MOST_OWN => {
            Err(format!("it may have {MOST_OWN} bytes besides its columns"))
        }
        None => Ok(template),
    }
}

fn is_forbidden(character: char) -> bool {
    steers_terminal(character) || r#"/\:*?"<>|"#.contains(character)
}

/// Up to `most` bytes of `text`, as a part of a name.
pub(super) fn harmless(text: &str, most: usize) -> String {
    text[..text.floor_char_boundary(most)].replace(is_forbidden, "_")
}

/// `stem` without what would hide a file, or make it an option or a Windows device.
pub(super) fn plain_stem(stem: &str) -> String {
    let stem = stem.trim_matches(is_trimmed);
    let device = stem.split('.').next().unwrap_or_default().trim_end().to_uppercase();
    let port = device.strip_prefix("COM").or(device.strip_prefix("LPT"));
    let is_device = matches!(&*device, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$")
        || port.and_then(|port| port.parse().ok()).is_some_and(char::is_numeric);
    if is_device { format!("_{stem}") } else { stem.into() }
}

fn is_trimmed(character: char) -> bool {
    character.is_whitespace() || character == '.' || character == '-'
}

/// Whether a part of a stem is `texts` with anything between them, or what empty columns leave of those.
pub(super) fn fits(part: &str, texts: &[String]) -> bool {
    let is_whole = match texts {
        [first, between @ .., last] => {
            let inner = part.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
            inner
                .and_then(|inner| between.iter().try_fold(inner, |rest, text| Some(rest.split_once(text)?.1)))
                .is_some()
        }
        _ => texts == [part],
    };
    is_whole || part.trim_matches(is_trimmed) == texts.concat().trim_matches(is_trimmed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_no_path_option_or_device() {
        let stem = |text| plain_stem(&harmless(text, 12));
        let texts =
            ["../../a", r"C:\x", "-rf .", "con", "Nul .tar", "COM¹", "com10", "a\u{202e}b\n", "ééééééé"];
        assert_eq!(
            texts.map(stem),
            ["_.._a", "C__x", "rf", "_con", "_Nul .tar", "_COM¹", "com10", "a_b_", "éééééé"]
        );
    }
}

//! A book's plan, from TOML: settings for the whole book and for each section, each with its line.
//!
//! A key is the name of an option, and a value is what would follow it. What they mean is for those to say who
//! define the options.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::read;

const MOST_BYTES: u64 = 1 << 20;
const MOST_SECTIONS: usize = 500;
pub(crate) const SECTION: &str = "section";

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) book: Vec<Setting>,
    /// Each after the line of its header.
    pub(crate) sections: Vec<(usize, Vec<Setting>)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    /// In lower case, and with `-` for `_`.
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
    pub(crate) line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mistake {
    pub(crate) line: usize,
    pub(crate) cause: String,
}

impl Plan {
    /// The text of the plan at `path`.
    pub(crate) fn text_of(path: &Path) -> io::Result<String> {
        let mut bytes = Vec::new();
        if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(io::Error::other("a plan may have 1 MiB at most"));
        }
        Ok(read::decoded(bytes))
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Mistake> {
        let lines = Lines(Vec::from_iter(text.match_indices('\n').map(|(at, _)| at)));
        let mut top = DeTable::parse(text).map(Spanned::into_inner).map_err(|error| {
            let line = lines.of(error.span().map_or(0, |span| span.start));
            Mistake { line, cause: format!("{}{}", error.message(), hint(text.lines().nth(line - 1))) }
        })?;
        let sections = top.remove(SECTION);
        let sections = match sections.as_ref().map(Spanned::get_ref) {
            Some(DeValue::Array(sections)) => &sections[..],
            _ => sections.as_slice(),
        };
        if let Some(extra) = sections.get(MOST_SECTIONS) {
            let cause = format!("a plan may have {MOST_SECTIONS} sections at most");
            return Err(Mistake { line: lines.of(extra.span().start), cause });
        }
        let section = |section: &Spanned<DeValue>| {
            let line = lines.of(section.span().start);
            let cause = || Mistake { line, cause: "a section starts with the line [[section]]".into() };
            Ok((line, lines.settings(section.get_ref().as_table().ok_or_else(cause)?)?))
        };
        Ok(Self {
            book: lines.settings(&top)?,
            sections: sections.iter().map(section).collect::<Result<_, _>>()?,
        })
    }
}

/// For what word processors and Windows do to a line.
fn hint(line: Option<&str>) -> &'static str {
    match line.unwrap_or_default() {
        line if line.contains(['“', '”', '„', '‘', '’']) => {
            "; the quotes around a value must be straight ones"
        }
        line if line.contains('\u{a0}') => "; the line has a no-break space",
        line if line.contains('\\') => "; write a path with /, or in 'single quotes'",
        _ => "",
    }
}

/// Where each line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn of(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn settings(&self, table: &DeTable) -> Result<Vec<Setting>, Mistake> {
        let mut settings = Vec::new();
        for (key, value) in table {
            let (line, key) = (self.of(key.span().start), key.get_ref().to_lowercase().replace('_', "-"));
            let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| &items[..]);
            let Some(values) = items.iter().map(|item| spelled(item.get_ref())).collect() else {
                let cause = format!("`{key}` cannot be a table; the only tables are those of [[section]]");
                return Err(Mistake { line, cause });
            };
            settings.push(Setting { key, values, line });
        }
        settings.sort_by(|one, other| (&one.key, one.line).cmp(&(&other.key, other.line)));
        match settings.windows(2).find(|pair| pair[0].key == pair[1].key) {
            Some([first, again]) => Err(Mistake {
                line: again.line,
                cause: format!("`{}` is set on line {} too", first.key, first.line),
            }),
            _ => Ok(settings),
        }
    }
}

fn spelled(value: &DeValue) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_spelled_as_options_are_and_keep_their_lines() {
        let plan =
            Plan::parse("Per_Page = 1_0\n\n[[section]]\n[[section]]\nrules = ['xv', 3.0, true]").unwrap();
        let setting = |key: &str, values: &[&str], line| {
            vec![Setting { key: key.into(), values: values.iter().map(|&it| it.into()).collect(), line }]
        };
        assert_eq!(plan.book, setting("per-page", &["10"], 1));
        assert_eq!(plan.sections, [(3, Vec::new()), (4, setting("rules", &["xv", "3.0", "true"], 5))]);
    }
}

//! A file for each puzzle, under a name that is safe on any system and that no other file has.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::text::steers_terminal;
use super::{Column, Field, Kind, Layout, Template, Value};
use crate::solve::Verdict;
use crate::study::Findings;
use crate::variant::Sudoku;

/// The bytes that a template may have of its own, and that its columns share. With the suffixes, a name then
/// leaves about eighty of the 260 characters of a Windows path to its folder.
const MOST_OWN: usize = 50;
const MOST_SHARED: usize = 90;
const ANSWER: &str = "-answer";
const NUMBER_WIDTH: usize = 6;

/// What a folder is to know of each puzzle besides its bytes.
#[derive(Clone)]
pub(crate) struct Filing {
    pub(crate) name: Template,
    /// That of the answers, if they are written.
    pub(crate) answers: Option<Layout>,
    /// The manifest's, after the names.
    pub(crate) listed: Vec<Column>,
}

/// That knowledge, for one puzzle.
#[derive(Default)]
pub(crate) struct Slip {
    fields: Vec<String>,
    answer: Option<Vec<u8>>,
    listed: Vec<Value<'static>>,
}

impl Filing {
    /// The columns that a slip is made from.
    pub(crate) fn columns(&self) -> impl Iterator<Item = Column> {
        self.name.columns().chain(self.answers.map(|_| Column::Solution)).chain(self.listed.iter().copied())
    }

    /// Only a puzzle with exactly one solution has an answer.
    pub(crate) fn slip<'a>(
        &self,
        puzzle: Sudoku,
        findings: &Findings,
        value: impl Fn(Column) -> Value<'a>,
    ) -> Slip {
        let fields = self.name.fields(&value);
        let solution = findings.solutions().first().filter(|_| findings.verdict() == Verdict::Unique);
        Slip {
            fields: fields.iter().map(|field| harmless(field, MOST_SHARED / fields.len())).collect(),
            answer: self.answers.zip(solution).map(|(layout, solution)| layout.answer(puzzle, solution)),
            listed: self.listed.iter().map(|&column| value(column).into_owned()).collect(),
        }
    }

    /// The manifest's first columns.
    pub(crate) fn first_fields(&self) -> impl Iterator<Item = Field> {
        let names = [("number", Kind::Count), ("name", Kind::Text), ("answer_name", Kind::Text)];
        let names = names.into_iter().take(2 + usize::from(self.answers.is_some()));
        names.map(|(name, kind)| Field { name: name.into(), kind })
    }

    /// A row of the manifest.
    pub(crate) fn row<'a>(&self, filed: &'a Filed, slip: &'a Slip) -> Vec<Value<'a>> {
        let answer = self.answers.map(|_| filed.answer.as_deref().map_or(Value::Empty, Value::Path));
        let first = [Value::Count(filed.number), Value::Path(&filed.name)];
        first.into_iter().chain(answer).chain(slip.listed.iter().cloned()).collect()
    }
}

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
fn harmless(text: &str, most: usize) -> String {
    text[..text.floor_char_boundary(most)].replace(is_forbidden, "_")
}

/// `stem` without what would hide a file, or make it an option or a Windows device.
fn plain_stem(stem: &str) -> String {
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
fn fits(part: &str, texts: &[String]) -> bool {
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

/// Where a puzzle went.
pub(crate) struct Filed {
    number: u64,
    name: String,
    answer: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}", path.display())]
pub(crate) struct Unwritable {
    path: PathBuf,
    source: io::Error,
}

pub(crate) struct Folder {
    path: PathBuf,
    extension: &'static str,
    last_number: u64,
    /// Names in lower case, since the files may be copied to where case makes no difference.
    taken: HashSet<String>,
    /// Those that older files have, with other columns.
    taken_numbers: HashSet<u64>,
    /// How many names have been tried for each stem, in lower case.
    tries: HashMap<String, u64>,
}

impl Folder {
    /// Makes the folder if it is not there.
    pub(crate) fn open(path: &Path, extension: &'static str) -> io::Result<Self> {
        fs::create_dir_all(path)?;
        let names = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let taken = names.map(|name| name.to_string_lossy().to_lowercase()).collect();
        Ok(Self {
            path: path.into(),
            extension,
            last_number: 0,
            taken,
            taken_numbers: HashSet::new(),
            tries: HashMap::new(),
        })
    }

    /// Gives no file a number that one here has under `name`, whatever its columns.
    pub(crate) fn reserve_numbers(&mut self, name: &Template) {
        // Without columns, the name of such a number is taken.
        let Some(([before, after], width)) = name.columns().next().and(name.around_number()) else { return };
        let (width, extension) = (width.unwrap_or(NUMBER_WIDTH), format!(".{}", self.extension));
        for stem in self.taken.iter().filter_map(|name| name.strip_suffix(&extension)) {
            for (start, _) in stem.char_indices().filter(|&(start, _)| fits(&stem[..start], &before)) {
                let digits = stem[start..].bytes().take_while(u8::is_ascii_digit).count();
                let longest = if stem[start..].starts_with('0') { digits.min(width) } else { digits };
                let ends = (start + width..=start + longest).filter(|&end| fits(&stem[end..], &after));
                self.taken_numbers.extend(ends.filter_map(|end| stem[start..end].parse::<u64>().ok()));
            }
        }
    }

    /// Gives no file the name of `other`, which may yet be written here.
    pub(crate) fn reserve(&mut self, other: &Path) {
        self.taken.extend(other.file_name().map(|name| name.to_string_lossy().to_lowercase()));
    }

    /// Writes `bytes`, and the slip's answer. If a name is taken the next number is tried, or else `-2` and so on.
    pub(crate) fn add(&mut self, name: &Template, slip: &Slip, bytes: &[u8]) -> Result<Filed, Unwritable> {
        self.last_number += 1;
        loop {
            let stem = self.next_stem(name, slip);
            let [own, answer] = ["", ANSWER].map(|suffix| format!("{stem}{suffix}.{}", self.extension));
            let files = [Some((&*own, bytes)), slip.answer.as_deref().map(|bytes| (&*answer, bytes))];
            let files = Vec::from_iter(files.into_iter().flatten());
            if !self.taken_numbers.contains(&self.last_number) && self.create(&files)? {
                // Mere numbers cannot meet again, and there may be millions.
                if !slip.fields.is_empty() || name.numbers() == 0 {
                    self.taken.extend(files.iter().map(|(name, _)| name.to_lowercase()));
                }
                return Ok(Filed {
                    number: self.last_number,
                    name: own,
                    answer: slip.answer.as_ref().map(|_| answer),
                });
            }
            self.last_number += u64::from(name.numbers() > 0);
        }
    }

    fn next_stem(&mut self, name: &Template, slip: &Slip) -> String {
        let stem = Some(plain_stem(&name.fill(&slip.fields, self.last_number, NUMBER_WIDTH)))
            .filter(|it| !it.is_empty());
        let stem = stem.unwrap_or_else(|| format!("{:0NUMBER_WIDTH$}", self.last_number));
        if name.numbers() > 0 {
            return stem;
        }
        match self.tries.entry(stem.to_lowercase()).and_modify(|tries| *tries += 1).or_insert(1) {
            1 => stem,
            tries => format!("{stem}-{tries}"),
        }
    }

    /// Writes all of `files` or none, and returns whether their names were free.
    fn create(&self, files: &[(&str, &[u8])]) -> Result<bool, Unwritable> {
        let Some((&(name, bytes), others)) = files.split_first() else { return Ok(true) };
        if self.taken.contains(&name.to_lowercase()) {
            return Ok(false);
        }
        let path = self.path.join(name);
        let unwritable = |source| Unwritable { path: path.clone(), source };
        let written = match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
            file => file.map_err(unwritable)?.write_all(bytes),
        };
        let outcome = written.map_err(unwritable).and_then(|()| self.create(others));
        if !matches!(outcome, Ok(true)) {
            let _ = fs::remove_file(&path);
        }
        outcome
    }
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

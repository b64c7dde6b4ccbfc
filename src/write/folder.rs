//! A file for each puzzle, under a name that no other file has.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file_name::{NUMBER_WIDTH, fits, plain_stem};
use super::{Slip, Template};

const ANSWER: &str = "-answer";

/// Where a puzzle went.
pub(crate) struct Filed {
    pub(super) number: u64,
    pub(super) name: String,
    pub(super) answer: Option<String>,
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

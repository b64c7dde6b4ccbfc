//! Which file of puzzles a file of answers is named after.

use std::iter;
use std::path::is_separator;

use foldhash::HashMap;

use crate::read::without_compression;

/// A name that more files share tells nothing, and they would take too long to try.
const MOST_NAMESAKES: usize = 1000;

/// Some files, by the ends of their paths.
#[derive(Default)]
pub(super) struct Names {
    /// From an end, and the part of a path before it, to the longer end. A stem comes before none.
    longer: HashMap<(Option<usize>, String), usize>,
    /// The files that have each end.
    files: Vec<Vec<usize>>,
}

impl Names {
    /// Adds the file that is number `at`.
    pub(super) fn add(&mut self, file: &str, at: usize) {
        parts(file).fold(None, |end, part| {
            let longer = *self.longer.entry((end, part)).or_insert(self.files.len());
            self.files.resize_with(self.longer.len(), Vec::new);
            self.files[longer].push(at);
            Some(longer)
        });
    }

    /// The files that have the stem of `file`, and of those the ones that share most of its folders.
    pub(super) fn like(&self, file: &str) -> &[usize] {
        self.ending_in(parts(file))
    }

    /// The files whose stems start or end that of `file`, as `p1` does in `p1 (2)` and `ann-p1`.
    pub(super) fn within(&self, file: &str) -> Vec<usize> {
        let stem = stem(file);
        let gaps = stem.match_indices(|symbol: char| !symbol.is_alphanumeric());
        let ends = gaps.flat_map(|(at, gap)| [&stem[..at], &stem[at + gap.len()..]]);
        ends.flat_map(|end| self.ending_in(iter::once(end.into()))).copied().collect()
    }

    /// The files that have the first of `parts`, and as many of the next as any has.
    fn ending_in(&self, parts: impl Iterator<Item = String>) -> &[usize] {
        let ends = parts.scan(None, |end, part| Some(*end.insert(*self.longer.get(&(*end, part))?)));
        ends.last()
            .map(|end| &self.files[end][..])
            .filter(|it| it.len() <= MOST_NAMESAKES)
            .unwrap_or_default()
    }
}

fn stem(file: &str) -> String {
    let name = file.rsplit(is_separator).next().unwrap_or(file).to_lowercase();
    let name = without_compression(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim().into()
}

/// The stem, and then the folders from the innermost outwards.
fn parts(file: &str) -> impl Iterator<Item = String> {
    iter::once(stem(file)).chain(file.rsplit(is_separator).skip(1).map(str::to_lowercase))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(files: impl IntoIterator<Item: AsRef<str>>) -> Names {
        let mut names = Names::default();
        files.into_iter().enumerate().for_each(|(at, file)| names.add(file.as_ref(), at));
        names
    }

    #[test]
    fn a_stem_that_very_many_share_needs_its_folder() {
        let names = names((0..=MOST_NAMESAKES).map(|day| format!("set/{day}/puzzle.txt")));
        assert_eq!(names.like("ann/700/puzzle.md"), [700]);
        assert!(names.like("ann/puzzle.md").is_empty() && names.within("ann/puzzle (2).md").is_empty());
    }

    #[test]
    fn the_stem_decides_and_then_the_folders() {
        let names = names(["set/easy/1.txt", "set/hard/1.txt", "set/P2.sdk", "set/2026.01.05.txt"]);
        let files = ["a.zip!/Hard/1.md", "a/1.txt", "a/p2.txt.gz", "a/2026.01.05.csv", "a/2026.01.06.txt"];
        assert_eq!(files.map(|file| names.like(file)), [vec![1], vec![0, 1], vec![2], vec![3], vec![]]);
        assert_eq!(
            ["p2 (1).txt", "ann_P2.md", "p21.txt"].map(|file| names.within(file)),
            [vec![2], vec![2], vec![]]
        );
    }
}

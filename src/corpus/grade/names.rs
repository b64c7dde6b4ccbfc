//! Which file of puzzles a file of answers is named after.

use std::path::is_separator;

use foldhash::HashMap;

use crate::read::without_compression;

/// Some files, by their stems.
pub(super) struct Names<'a> {
    files: Vec<&'a str>,
    by_stem: HashMap<String, Vec<usize>>,
}

impl<'a> Names<'a> {
    pub(super) fn of(files: Vec<&'a str>) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::default();
        files.iter().enumerate().for_each(|(at, file)| by_stem.entry(stem(file)).or_default().push(at));
        Self { files, by_stem }
    }

    /// The files that have the stem of `file`, and of those the ones that share most of its folders.
    pub(super) fn like(&self, file: &str) -> Vec<usize> {
        let shared = |&at: &usize| {
            folders(self.files[at]).zip(folders(file)).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        let namesakes = self.by_stem.get(&stem(file)).map_or(&[][..], Vec::as_slice);
        let most = namesakes.iter().map(shared).max();
        namesakes.iter().copied().filter(|at| Some(shared(at)) == most).collect()
    }

    /// The files whose stems start or end that of `file`, as `p1` does in `p1 (2)` and `ann-p1`.
    pub(super) fn within(&self, file: &str) -> Vec<usize> {
        let stem = stem(file);
        let gaps = stem.match_indices(|symbol: char| !symbol.is_alphanumeric());
        let ends = gaps.flat_map(|(at, gap)| [&stem[..at], &stem[at + gap.len()..]]);
        ends.filter_map(|end| self.by_stem.get(end)).flatten().copied().collect()
    }
}

fn stem(file: &str) -> String {
    let name = file.rsplit(is_separator).next().unwrap_or(file).to_lowercase();
    let name = without_compression(&name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim().into()
}

/// From the innermost outwards.
fn folders(file: &str) -> impl Iterator<Item = &str> {
    file.rsplit(is_separator).skip(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stem_decides_and_then_the_folders() {
        let names = Names::of(vec!["set/easy/1.txt", "set/hard/1.txt", "set/P2.sdk", "set/2026.01.05.txt"]);
        let files = ["a.zip!/Hard/1.md", "a/1.txt", "a/p2.txt.gz", "a/2026.01.05.csv", "a/2026.01.06.txt"];
        assert_eq!(files.map(|file| names.like(file)), [vec![1], vec![0, 1], vec![2], vec![3], vec![]]);
        assert_eq!(
            ["p2 (1).txt", "ann_P2.md", "p21.txt"].map(|file| names.within(file)),
            [vec![2], vec![2], vec![]]
        );
    }
}

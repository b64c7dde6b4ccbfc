//! Loads small files ahead, on other threads, since opening them is most of what they cost.
//!
//! Only the first bytes show whether a file is small or an archive. So loading cannot be left to the
//! workers that parse, whose chunks must stay small.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::iter::Zip;
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::vec;

use super::walk::{Entry, Kind, Walk};

const GROUP: usize = 256;
const GROUPS_AHEAD: usize = 3;
const SMALL_FILE: usize = 8 << 10;

/// For each entry of a group, the content if it is a small file.
type Contents = Vec<Option<Vec<u8>>>;

/// Some entries, and the thread that loads them.
type Group = (Arc<Vec<Entry>>, Option<JoinHandle<Contents>>);

/// The entries of a walk, with the content of those that were loaded.
pub(super) struct Prefetch<'a> {
    walk: Walk<'a>,
    ahead: VecDeque<Group>,
    current: Zip<vec::IntoIter<Entry>, vec::IntoIter<Option<Vec<u8>>>>,
}

impl<'a> Prefetch<'a> {
    pub(super) fn new(walk: Walk<'a>) -> Self {
        Self { walk, ahead: VecDeque::new(), current: Vec::new().into_iter().zip(Vec::new()) }
    }

    fn look_ahead(&mut self) {
        while self.ahead.len() < GROUPS_AHEAD {
            let group: Arc<Vec<Entry>> = Arc::new(self.walk.by_ref().take(GROUP).collect());
            if group.is_empty() {
                return;
            }
            let shared = Arc::clone(&group);
            let loader = thread::Builder::new().stack_size(128 << 10);
            // A few files are not worth a thread, and without one they are only read later.
            let loader = (group.len() > 8).then(|| loader.spawn(move || load_all(&shared)).ok());
            self.ahead.push_back((group, loader.flatten()));
        }
    }
}

impl Iterator for Prefetch<'_> {
    type Item = (Entry, Option<Vec<u8>>);

    fn next(&mut self) -> Option<Self::Item> {
        self.current.next().or_else(|| {
            self.look_ahead();
            let (group, loader) = self.ahead.pop_front()?;
            let mut contents = loader.and_then(|loader| loader.join().ok()).unwrap_or_default();
            contents.resize(group.len(), None);
            self.current = Arc::unwrap_or_clone(group).into_iter().zip(contents);
            self.current.next()
        })
    }
}

fn load_all(group: &[Entry]) -> Contents {
    let mut buffer = [0; SMALL_FILE];
    group
        .iter()
        .map(|entry| matches!(entry.kind, Kind::File).then(|| load(&entry.path, &mut buffer))?)
        .collect()
}

/// Three system calls, where `fs::read` takes five. A file that fails is tried again in its turn.
fn load(path: &Path, buffer: &mut [u8]) -> Option<Vec<u8>> {
    let mut file = File::open(path).ok()?;
    let mut length = 0;
    while length < buffer.len() {
        let count = file.read(&mut buffer[length..]).ok()?;
        length += count;
        // A regular file gives less than is asked only at its end, or if interrupted, between two blocks.
        if count == 0 || !count.is_multiple_of(512) {
            return Some(buffer[..length].to_vec());
        }
    }
    None
}

//! The members of a JSON object or array, and which of them is the puzzle or its answer.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::grid::Grid;
use crate::read::text::Spelled;
use crate::read::{Fault, Options, names};

/// A member of an object, or with no key an item of an array.
pub(super) struct Member<'a> {
    pub(super) key: String,
    /// The key in its normal form.
    pub(super) name: String,
    pub(super) json: &'a str,
    /// What it is as one grid, if it is one or nearly.
    pub(super) grid: Option<Result<Spelled, Fault>>,
}

impl Member<'_> {
    pub(super) fn is_collection(&self) -> bool {
        self.grid.is_none() && self.json.starts_with(['[', '{'])
    }

    /// Whether it says, in flags, which cells of a saved game are givens.
    pub(super) fn is_given_mask(&self) -> bool {
        let words = ["fixed", "given", "locked", "editable", "readonly", "initial"];
        let is_ones = |grid: &Grid| grid.clash().is_some() && grid.digits().iter().all(|&digit| digit <= 1);
        self.json.starts_with('[')
            && words.iter().any(|word| self.name.contains(word))
            && (self.json.contains("true") || self.sound_grid().is_some_and(is_ones))
    }

    /// Whether it lays out the regions of a jigsaw or the cages of a killer Sudoku.
    pub(super) fn is_variant_rule(&self) -> bool {
        matches!(self.name.as_str(), "regions" | "cages")
            && (self.grid.is_some() || self.is_collection() && self.json.contains(char::is_numeric))
    }

    fn may_hold_grids(&self) -> bool {
        self.grid.is_some() || self.is_collection()
    }

    fn sound_grid(&self) -> Option<&Grid> {
        Some(&self.grid.as_ref()?.as_ref().ok()?.0)
    }
}

/// Places among some members.
pub(super) struct Roles {
    /// The member whose key says that it is the puzzle.
    pub(super) named: Option<usize>,
    pub(super) solution: Option<usize>,
    /// The members to read puzzles from.
    pub(super) own: Vec<usize>,
}

impl Roles {
    pub(super) fn of(members: &[Member], options: &Options) -> Self {
        let asked = |column: &Option<String>| {
            let name = names::normal(column.as_deref()?);
            members.iter().position(|member| member.name == name)
        };
        let holders = || members.iter().enumerate().filter(|(_, member)| member.may_hold_grids());
        let rank = |(at, member): (usize, &Member)| {
            Some((member.is_collection(), names::puzzle_rank(&member.name)?, at))
        };
        let chosen = asked(&options.puzzle_column);
        let named = chosen.or_else(|| holders().filter_map(rank).min().map(|(.., at)| at));
        let solution = asked(&options.solution_column)
            .or_else(|| holders().find(|(_, member)| names::is_solution(&member.name)).map(|(at, _)| at))
            .or_else(|| full_partner(members))
            .filter(|&at| Some(at) != named);

        let is_own = |&(at, member): &(usize, &Member)| {
            Some(at) == named || Some(at) != solution && stands_alone(member, named.map(|at| &members[at]))
        };
        let mut own: Vec<usize> =
            chosen.map_or_else(|| holders().filter(is_own).map(|(at, _)| at).collect(), |at| vec![at]);
        if chosen.is_none()
            && own.iter().all(|&at| members[at].is_collection() && members[at].json.len() < 32)
        {
            // With nothing else to read, a key that names a puzzle holds a damaged one.
            let sure = members
                .iter()
                .position(|member| names::is_surely_puzzle(&member.name) && !member.is_collection());
            own = Vec::from_iter(sure.or(named).or(solution));
        }
        Self { named, solution, own }
    }
}

/// Whether `member` holds puzzles of its own, beside the one that is `named` as the puzzle.
fn stands_alone(member: &Member, named: Option<&Member>) -> bool {
    let name = member.name.as_str();
    let is_marks = member.is_given_mask()
        || member.is_variant_rule()
        || !name.contains("masked")
            && ["candidates", "notes", "pencil", "mask"].iter().any(|word| name.contains(word));
    let is_like_named =
        names::puzzle_rank(name).or(names::label_rank(name)).is_some() && member.grid.is_some();
    !names::is_solution(name) && !is_marks && (named.is_none() || !names::is_derived(name) && !is_like_named)
}

/// In a list that is mostly puzzles, takes each scrap of the same type for a damaged one.
pub(super) fn mark_scraps(items: &mut [Member]) {
    let puzzles = || items.iter().filter(|item| item.sound_grid().is_some_and(|grid| !grid.is_full()));
    let is_list = puzzles().count() >= 2 && puzzles().count() * 2 >= items.len();
    let Some(opening) = puzzles().next().filter(|_| is_list).map(|item| item.json.as_bytes()[0]) else {
        return;
    };
    let is_short =
        |json: &str| json.bytes().filter(|&byte| byte.is_ascii_digit() || byte == b'.').count() < 32;
    for item in items.iter_mut().filter(|item| item.grid.is_none() && item.json.as_bytes()[0] == opening) {
        // Anything longer may be a list of puzzles itself.
        if !item.json.contains(char::is_alphabetic) && is_short(item.json) {
            item.grid = Some(Err(Fault::NoPuzzle));
        }
    }
}

/// Of just two grids, the full one, if it agrees with the other.
fn full_partner(members: &[Member]) -> Option<usize> {
    let found: Vec<usize> = (0..members.len()).filter(|&at| members[at].grid.is_some()).collect();
    let [first, second] = found[..] else { return None };
    let answers = |full: usize, puzzle: usize| {
        let is_derived = names::is_derived(&members[full].name);
        let (grid, puzzle) = (members[full].sound_grid()?, members[puzzle].sound_grid()?);
        (grid.is_full() && !puzzle.is_full() && puzzle.is_part_of(grid) && !is_derived).then_some(full)
    };
    answers(second, first).or_else(|| answers(first, second))
}

/// The text of a string, nothing for `null`, and any other value as it is written.
pub(super) fn scalar(json: &str) -> Cow<'_, str> {
    match json.as_bytes() {
        b"null" => "".into(),
        [b'"', ..] => serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned),
        _ => json.into(),
    }
}

pub(super) fn members(json: &str) -> Vec<Member<'_>> {
    let mut members = Vec::new();
    each_member(json, |key, json| members.push(Member { name: names::normal(&key), key, json, grid: None }));
    members
}

/// Calls `visit` with the key and the text of each member or item, up to the first error.
pub(super) fn each_member<'a>(json: &'a str, mut visit: impl FnMut(String, &'a str)) {
    if json.starts_with(['[', '{']) {
        let _ = serde_json::Deserializer::from_str(json).deserialize_any(Each(&mut visit));
    }
}

struct Each<'a, 'v>(&'v mut dyn FnMut(String, &'a str));

impl<'a> Visitor<'a> for Each<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0(String::new(), item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<String, &RawValue>()? {
            self.0(key, value.get());
        }
        Ok(())
    }
}

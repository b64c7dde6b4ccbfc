//! What the names of columns, keys and elements say about their values.

/// A name in lower case, with `_` between its words.
pub(super) fn normal(name: &str) -> String {
    name.trim().trim_matches('"').to_lowercase().replace([' ', '-', '.'], "_")
}

/// Whether these are the columns of a report that gridmill wrote.
pub(super) fn are_a_report<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    #[rustfmt::skip]
    let columns = [
        "file", "index", "line", "size", "clues", "verdict", "detail", "puzzle", "solution", "other_solution",
        "solutions", "box", "label", "answer", "minimal", "symmetry", "fix", "canonical", "rating", "difficulty",
        "technique", "rules", "repeats", "pearl", "diamond", "backdoor", "trial_depth", "automorphisms",
    ];
    let has = |needed: [&str; 2]| needed.iter().all(|needed| names.clone().any(|name| name == *needed));
    has(["submission", "blanks_right"])
        || has(["file", "verdict"]) && names.all(|name| columns.contains(&name))
}

/// Whether `name` is given to what a model or a student answered, and not to a reference.
pub(super) fn is_reply(name: &str) -> bool {
    const REPLIES: &str =
        "pred prediction predicted attempt guess submission reply generation generated resps";
    const OF_A_SOLVER: &str = "answer solution response output";
    let words = words(name);
    let is_among = |list: &str, word: Option<&String>| {
        list.split(' ').any(|known| Some(known) == word.map(String::as_str))
    };
    is_among(REPLIES, words.last())
        || words == ["generated", "text"]
        || is_among(OF_A_SOLVER, words.last()) && Meaning::of(name) == Meaning::Attempt
}

/// Whether `name` is given to the solution that answers are compared with.
pub(super) fn is_reference(name: &str) -> bool {
    const REFERENCES: &str =
        "solution solutions soln sol solved truth target targets gold expected reference goal";
    words(name).iter().any(|word| REFERENCES.split(' ').any(|known| known == word))
}

/// Whether `name` is given to the number of a record, by which an answer may find its puzzle.
pub(super) fn is_index(name: &str) -> bool {
    words(name).last().is_some_and(|word| matches!(&**word, "idx" | "index"))
}

/// Whether `name` is given to what a model says to itself.
pub(super) fn is_thinking(name: &str) -> bool {
    words(name)
        .iter()
        .any(|word| matches!(&**word, "reasoning" | "thinking" | "thought" | "thoughts" | "logprobs"))
}

/// What a name says that its field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Meaning {
    Puzzle(Rank),
    Answer(Rank),
    /// A prediction or a player's board.
    Attempt,
    /// Candidates, masks, other solutions: a grid here is neither the puzzle nor its answer.
    Aside,
    Label(Rank),
    #[default]
    Unknown,
}

/// How well a name suits its meaning: by its tier, and then by its place in a list. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(Tier, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// An option names the field, or the first rows of its table have settled it.
    Asked,
    Sure,
    /// The name is also given to ids, counts and the state of a game.
    Likely,
    Unnamed,
    Last,
}

impl Rank {
    pub(super) const ASKED: Self = Self(Tier::Asked, 0);
    pub(super) const UNNAMED: Self = Self(Tier::Unnamed, 0);
    pub(super) const LAST: Self = Self(Tier::Last, 0);

    pub(super) fn is_sure(self) -> bool {
        self.0 <= Tier::Sure
    }

    pub(super) fn tier(self) -> Tier {
        self.0
    }

    /// Whether the name means a puzzle wherever it stands, as `givens` does and `grid` does not.
    fn is_telling(self) -> bool {
        let vague = LIKELY_PUZZLES.split_whitespace().position(|word| word == "input");
        self.is_sure() || self.0 == Tier::Likely && Some(self.1.into()) < vague
    }
}

impl Meaning {
    /// The meaning of a column's name, a key, or a title such as `Solution 3`.
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let place = |list: &str| {
            list.split_whitespace()
                .position(|known| words.iter().any(|word| word == known))
                .map(|at| at as u8)
        };
        let whole = words.join("_");
        let exact = |list: &str| list.split_whitespace().position(|known| known == whole).map(|at| at as u8);
        // The first state of a game is its puzzle, and the last its solution.
        let is_first = place("initial start starting original unsolved").is_some();
        if let Some(at) = exact(PUZZLES) {
            Self::Puzzle(Rank(Tier::Sure, at))
        } else if let Some(at) = exact(ANSWERS) {
            Self::Answer(Rank(Tier::Sure, at))
        } else if let Some(at) = exact(PROMPTS) {
            Self::Puzzle(Rank(Tier::Likely, 100 + at))
        } else if place(ASIDES).is_some() {
            Self::Aside
        } else if place(ATTEMPTS).is_some() {
            Self::Attempt
        } else if let Some(at) = place(LIKELY_ANSWERS).filter(|_| !is_first) {
            Self::Answer(Rank(Tier::Likely, at))
        } else if let Some(at) =
            LABELS.split(' ').position(|label| words.last().is_some_and(|last| last == label))
        {
            Self::Label(Rank(Tier::Likely, at as u8))
        } else if let Some(at) = place(DERIVED).filter(|_| !is_first) {
            Self::Puzzle(Rank(Tier::Last, at))
        } else if let Some(at) = place(LIKELY_PUZZLES) {
            Self::Puzzle(Rank(Tier::Likely, at))
        } else {
            Self::Unknown
        }
    }

    /// What a name means inside a field whose name means `outer`: `solution.grid` is an answer, and
    /// `saved.puzzle` a puzzle.
    pub(super) fn within(self, outer: Self) -> Self {
        match (outer, self) {
            _ if self.is_asked() => self,
            (Self::Unknown | Self::Label(_), _) | (_, Self::Label(_)) => self,
            (Self::Puzzle(Rank::ASKED), Self::Puzzle(_) | Self::Unknown) => outer,
            (Self::Puzzle(Rank(tier, at)), Self::Unknown) => Self::Puzzle(Rank(tier.max(Tier::Likely), at)),
            (Self::Puzzle(_), _) => self,
            (_, Self::Puzzle(rank)) if rank.is_telling() && !outer.is_asked() => self,
            (Self::Answer(_), Self::Attempt | Self::Aside) if !outer.is_asked() => self,
            _ => outer,
        }
    }

    pub(super) fn is_asked(self) -> bool {
        matches!(self, Self::Puzzle(Rank::ASKED) | Self::Answer(Rank::ASKED))
    }

    pub(super) fn is_surely_puzzle(self) -> bool {
        matches!(self, Self::Puzzle(rank) if rank.is_sure())
    }

    /// How well the name suits a puzzle, if its field may be one.
    pub(super) fn puzzle_rank(self) -> Option<Rank> {
        match self {
            Self::Puzzle(rank) => Some(rank),
            Self::Unknown => Some(Rank::UNNAMED),
            Self::Label(_) => Some(Rank::LAST),
            Self::Answer(_) | Self::Attempt | Self::Aside => None,
        }
    }
}

const PUZZLES: &str = "puzzle puzzles quiz quizzes mission question questions";
/// From `input` on, these are also said of answers.
const LIKELY_PUZZLES: &str = "puzzle puzzles quiz quizzes mission question questions givens given clues initial \
    original start starting unsolved problem problems masked input inputs prompt sudoku sudokus grid grids board \
    boards cells game data";
/// Who or what asks, in a chat.
const PROMPTS: &str =
    "prompt user human user_prompt user_message model_input instruction query messages conversations";
const ANSWERS: &str = "solution ground_truth answer";
/// References first, then replies.
const LIKELY_ANSWERS: &str = "solution solutions truth answer answers soln sol target targets gold expected \
    reference solved goal complete completed final assistant gpt completion output outputs response chosen";
const ATTEMPTS: &str = "current progress user player entries saved moves history steps prediction predictions \
    predicted pred model attempt attempts guess submission submitted rejected reasoning thinking trace";
const ASIDES: &str = "other mask notes note candidates pencil pencilmarks marks symmetry system tool";
/// Made from a puzzle, and taken for one only where a record has nothing better.
const DERIVED: &str = "state canonical minlex";
const LABELS: &str = "label id uid name title comment source";

/// The words of a name in lower case, without its numbers: `initialBoard2` is `initial` and `board`.
pub(super) fn words(name: &str) -> Vec<String> {
    /// A longer name is data.
    const LONGEST: usize = 200;
    let mut words = vec![String::new()];
    let mut after_small = false;
    for symbol in name.chars().take(LONGEST) {
        if !symbol.is_alphabetic() || after_small && symbol.is_uppercase() {
            words.push(String::new());
        }
        after_small = symbol.is_lowercase();
        words
            .last_mut()
            .into_iter()
            .for_each(|word| word.extend(symbol.to_lowercase().filter(|it| it.is_alphabetic())));
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use crate::write::Column;

    #[test]
    fn a_report_is_known_with_every_column() {
        assert!(super::are_a_report(Column::ALL.iter().map(|column| column.name())));
    }
}

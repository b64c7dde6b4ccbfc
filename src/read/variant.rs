//! Whether a field says that its record is no classic Sudoku.
//!
//! A wrong verdict is worse than a refusal, so rules that are not plainly the classic ones are refused,
//! unless `fields::rules` can read them.

use super::fields::Value;
use super::names::words;
use super::notation::{stated, title};
use super::text::Spelled;
use super::{Fault, Options};
use crate::grid::{Grid, Shape};
use crate::variant::format::jigsaw;

/// What a field is about, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// The clues of a variant, or a switch for it: `cages`, `antiknight`.
    Clues,
    /// The same, by a name that also has everyday uses: `region`, `lines`.
    Shapes,
    /// The rules, in words or as members.
    Rules,
    /// A class, such as `Killer9x9`, `easy` or `object`.
    Kind,
    /// ipuz's switch for the rule on boxes.
    Boxes,
    /// Flags that tell givens from a player's entries.
    GivenMask,
}

/// Any word that starts so names a variant.
const VARIANTS: &str = "killer littlekiller cage jigsaw irregular squiggly nonomino thermo kropki xv sandwich whisper \
    renban palindrom diagonal antidiagonal windoku hypersudoku disjoint knight antiknight antiking consecutive \
    nonconsecutive inequalit greaterthan futoshiki quadruple extraregion samurai argyle asterisk girandola sudokux \
    xsudoku oddeven evenodd betweenline regionsum arrow";
const SHAPES: &str = "region regions zone zones odd even odds evens parity minimum maximum dots ratio ratios \
    difference clone clones skyscrapers overlays underlays";
const RULES: &str = "rule rules ruleset variant variants variation constraint constraints";
const KINDS: &str = "type types kind mode category style genre tags";
const MASKS: &str = "fixed given givens locked editable readonly initial";
/// A name with one of these measures something.
const MEASURES: &str = "symmetry symmetric symmetrical size width height color colour time";
/// All the words that the classic rules need.
const CLASSIC: &str = "a all an and any appear appears apply are as at be block blocks box boxes by can cannot cell \
    cells classic classical col cols column columns complete contain contains default different digit digits distinct \
    each easy empty every exactly expert false fill for from grid grids hard has have in into is it its may medium more \
    must n na nan no none normal not null number numbers of once one only or ordinary original place plain puzzle \
    regular repeat repeated repeating repeats repetition repetitions row rows rule rules s same should so solution \
    square squares standard sub subgrid subgrids such sudoku than that the through to traditional unique usual value \
    values vanilla with within without x";

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// The first word of `text` that names a variant.
fn variant_word(text: &str) -> Option<String> {
    let words = words(text);
    let names_one = |word: &String| VARIANTS.split_whitespace().any(|known| word.starts_with(known));
    let pairs = words.windows(2).map(<[String]>::concat);
    words.iter().cloned().chain(pairs).find(names_one)
}

impl Topic {
    pub(super) fn of(name: &str) -> Option<Self> {
        let words = words(name);
        let any = |list| words.iter().any(|word| has(list, word));
        let last = |list| words.last().is_some_and(|word| has(list, word));
        Some(match () {
            _ if any(MEASURES) => return None,
            _ if variant_word(name).is_some() => Self::Clues,
            _ if last(RULES) => Self::Rules,
            _ if any(SHAPES) => Self::Shapes,
            _ if last(KINDS) => Self::Kind,
            _ if any(MASKS) => Self::GivenMask,
            _ if name == "boxes" => Self::Boxes,
            _ => return None,
        })
    }

    /// Whether such a field is never a puzzle or its answer.
    pub(super) fn is_only_rules(self) -> bool {
        matches!(self, Self::Clues | Self::Shapes)
    }

    /// Why a record with this field cannot be judged as classic, if it cannot.
    pub(super) fn refusal(
        self,
        name: &str,
        value: &Value,
        grid: impl Fn() -> Option<Spelled>,
    ) -> Option<Fault> {
        let is_usual_map = || grid().is_some_and(|(map, _)| map.is_box_map());
        let is_laid_out = || {
            value.has_members()
                || value.is_roomy() && (value.text().contains(char::is_numeric) || is_map(value))
        };
        let is_variant = match self {
            Self::Clues => is_set(value) && !is_usual_map(),
            Self::Shapes => is_laid_out() && is_set(value) && !is_usual_map(),
            Self::Rules => has_other_rules(value),
            Self::Kind => {
                return kind(value).map(|kind| Fault::Variant(format!("its {} is {kind}", short(name))));
            }
            Self::Boxes => matches!(value, Value::Truth(false)),
            Self::GivenMask => return is_mask(value, grid).then_some(SAVED_GAME),
        };
        is_variant.then(|| rules_under(name))
    }
}

pub(super) fn rules_under(name: &str) -> Fault {
    Fault::Variant(format!("it has rules of its own under '{}'", short(name)))
}

const SAVED_GAME: Fault =
    Fault::Unsupported("a saved game whose grid mixes givens with the player's entries");

/// Enough for a 16x16 with a line for each label.
const LONGEST_MAP: usize = 8192;
/// That of a 9x9, less two labels.
pub(super) const SHORTEST_ODD_MAP: usize = 79;

/// Whether `value` labels each cell with its region, or was meant to.
pub(super) fn is_map(value: &Value) -> bool {
    value.size() <= LONGEST_MAP && jigsaw::is_map(&jigsaw::labels(&value.text()))
}

/// Whether a field with no telling name has a map that is no grid.
pub(super) fn is_odd_map(text: &str, options: &Options) -> bool {
    text.len() >= SHORTEST_ODD_MAP && stated::odd_map(text, options).is_some()
}

/// Whether `list` has the cells of each region of a jigsaw, by their numbers or their rows and columns.
pub(super) fn lists_regions(list: &Value) -> bool {
    let map = || {
        let side = Some(list).filter(|list| list.size() <= LONGEST_MAP)?.members(16)?.len();
        let (shape, text) = (Shape::with_side(side).ok()?, list.text());
        let words = text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|word| !word.is_empty());
        let numbers = words.map(|word| word.parse::<u16>().ok()).collect::<Option<Vec<_>>>()?;
        let axes = (1..=2).find(|axes| axes * side * side == numbers.len())?;
        let (first, mut labels) = (numbers.iter().min()?, vec![0; side * side]);
        for (at, place) in numbers.chunks(axes).enumerate() {
            let cell = place.iter().fold(0, |cell, number| cell * side + usize::from(number - first));
            *labels.get_mut(cell)? = (at / side + 1) as u8;
        }
        Grid::new(shape, &labels).ok()
    };
    map().is_some_and(|map| map.is_region_map() && !map.is_box_map())
}

/// Whether a switch is on, or a list has anything in it.
fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Opaque(_) => true,
        _ if value.has_members() => value.any(|member| is_set(&member.value)),
        _ => {
            let off = [
                "", "[]", "{}", "0", "0.0", "-", "false", "no", "n", "off", "none", "null", "nan", "na",
                "n/a",
            ];
            !off.iter().chain(&["classic"]).any(|word| value.text().trim().eq_ignore_ascii_case(word))
        }
    }
}

fn has_other_rules(value: &Value) -> bool {
    let is_classic = |text: &str| {
        let mut words = text.split(|symbol: char| !symbol.is_alphabetic());
        words.all(|word| word.is_empty() || has(CLASSIC, &word.to_lowercase()))
            && !text.trim().eq_ignore_ascii_case("x")
            && title::variant_in(text).is_none()
    };
    match value {
        // Cells in brackets are clues, though they have no words.
        Value::Text(text) => !is_classic(text) || text.starts_with('[') && text.contains(char::is_numeric),
        _ => value.any(|member| match &*member.name {
            "" if member.value.is_list() => is_set(&member.value),
            name if is_classic(name) || has("type name text description size", name) => {
                has_other_rules(&member.value)
            }
            _ => is_set(&member.value),
        }),
    }
}

/// The variant that a class, or any of a list of them, names.
fn kind(value: &Value) -> Option<String> {
    let mut found = value.as_str().and_then(|text| {
        let is_short_name = ["x", "hyper"].iter().any(|name| text.trim().eq_ignore_ascii_case(name));
        variant_word(text).or(is_short_name.then(|| text.into()))
    });
    if value.is_list() {
        value.any(|item| {
            found = kind(&item.value);
            found.is_some()
        });
    }
    found.map(|word| short(&word))
}

fn is_mask(value: &Value, grid: impl Fn() -> Option<Spelled>) -> bool {
    let is_ones =
        |(grid, _): Spelled| grid.clash().is_some() && grid.digits().iter().all(|&digit| digit <= 1);
    let has_truth = |list: &Value| list.any(|item| matches!(item.value, Value::Truth(true)));
    value.is_list()
        && (has_truth(value) || value.any(|row| has_truth(&row.value)) || grid().is_some_and(is_ones))
}

/// Every puzzle of a file may get the same message.
fn short(text: &str) -> String {
    text.chars().take(40).collect()
}

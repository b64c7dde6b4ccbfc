//! What the columns of a table hold, by their names and its first row.

use std::ops::Range;
use std::sync::Arc;

use super::clues::ClueColumns;
use crate::grid::Shape;
use crate::read::fields::{Member, Name, Named, Note, Settled, Value};
use crate::read::names::{self, Meaning, Rank};
use crate::read::text::{self, Token};
use crate::read::{Fault, Heading, Options};

pub(in crate::read) struct Columns {
    pub(in crate::read) heading: Arc<Heading>,
    pub(super) columns: Vec<Column>,
    /// The column that has the puzzle in every row. Without one, each row is judged alone.
    pub(super) puzzle: Option<usize>,
    pub(super) clues: Option<ClueColumns>,
    /// Whether the first row has a grid, or nearly one.
    pub(super) has_grids: bool,
    pub(in crate::read) is_report: bool,
    /// Why no row can be read, if none can.
    pub(in crate::read) fault: Option<Fault>,
}

pub(super) struct Column {
    pub(super) name: Name,
    /// The fields of a row that make it up: one, or one for each cell or row of a grid.
    pub(super) span: Range<usize>,
    /// Whether it bears on the record, as far as the options want that.
    pub(super) is_read: bool,
}

impl Column {
    #[inline]
    pub(super) fn value<'a>(&self, field: &impl Fn(usize) -> Value<'a>) -> Value<'a> {
        if self.span.len() == 1 { field(self.span.start) } else { Value::list(self.span.clone().map(field)) }
    }
}

impl Columns {
    /// `first` has a value for each of `names`.
    pub(in crate::read) fn new(names: &[String], first: &[Value], options: &Options) -> Self {
        let grids = cell_columns(names, first);
        let (mut titles, mut columns) = (Vec::new(), Vec::new());
        for (at, name) in names.iter().enumerate() {
            let (title, span) = match grids.iter().find(|(_, span)| span.contains(&at)) {
                Some((_, span)) if span.start < at => continue,
                Some((title, span)) => ((*title).into(), span.clone()),
                None if name.is_empty() => (format!("column{}", at + 1), at..at + 1),
                None => (name.clone(), at..at + 1),
            };
            columns.push(Column { name: Name::of(&title, options), span, is_read: true });
            titles.push(title);
        }
        let mut table = Self {
            is_report: names::are_a_report(names.iter().map(String::as_str)),
            clues: ClueColumns::of(names, first),
            heading: Arc::new(Heading::of(titles)),
            columns,
            puzzle: None,
            has_grids: false,
            fault: None,
        };
        table.fault = table.apply_options(first, options).err();
        table.settle(first, options);
        table
    }

    fn apply_options(&mut self, first: &[Value], options: &Options) -> Result<(), Fault> {
        if self.columns.iter().any(|column| column.name.note == Some(Note::Verdict)) {
            // A report's `answer` is a mark, such as `correct`.
            self.named("answer").into_iter().for_each(|at| self.columns[at].name = Name::default());
        }
        let asked = [
            (&options.puzzle_column, Meaning::Puzzle(Rank::ASKED)),
            (&options.solution_column, Meaning::Answer(Rank::ASKED)),
        ];
        for (name, meaning) in asked.into_iter().filter_map(|(name, meaning)| Some((name.as_ref()?, meaning)))
        {
            let by_number = || self.columns.iter().position(|it| name.parse() == Ok(it.span.start + 1));
            match self.named(name).or_else(by_number) {
                Some(at) => self.columns[at].name = Name::meaning(meaning),
                None if first.iter().any(|value| matches!(value, Value::Object(_))) => {}
                None => return Err(Fault::NoColumn(format!("'{name}'"))),
            }
        }
        if self.is_report && self.named("puzzle").is_none() && options.puzzle_column.is_none() {
            return Err(Fault::NoColumn("'puzzle' in this report".into()));
        }
        Ok(())
    }

    /// Holds every row to the roles of the first, so that a damaged puzzle cannot leave its place to another grid.
    fn settle(&mut self, first: &[Value], options: &Options) {
        let settled = Settled::by(&self.members(&|at| first[at].clone()), options);
        self.has_grids = settled.has_grids;
        let has = |meaning| self.columns.iter().any(|column| column.name.meaning == meaning);
        let is_nested = options.puzzle_column.is_some() && !has(Meaning::Puzzle(Rank::ASKED));
        let Some(puzzle) = settled.puzzle.filter(|_| !is_nested) else { return };
        self.puzzle = Some(puzzle);
        self.columns[puzzle].name = Name::meaning(Meaning::Puzzle(Rank::ASKED));
        if let Some(answer) = settled.answer.filter(|_| options.solution_column.is_none()) {
            self.columns[answer].name = Name::meaning(Meaning::Answer(Rank::ASKED));
        }
        for Column { name, is_read, .. } in &mut self.columns {
            let is_answer =
                matches!(name.meaning, Meaning::Answer(_) | Meaning::Attempt) && name.topic.is_none();
            *is_read =
                !is_answer || options.want_answers || options.want_rows || options.solution_column.is_some();
        }
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.heading.names.iter().position(|own| names::normal(own) == names::normal(name))
    }

    /// How many fields a row has.
    pub(in crate::read) fn width(&self) -> usize {
        self.columns.last().map_or(0, |column| column.span.end)
    }

    /// Whether every row is known to keep its puzzle in one place.
    #[cfg(feature = "parquet")]
    pub(in crate::read) fn is_settled(&self) -> bool {
        self.puzzle.is_some() || self.clues.is_some()
    }

    /// For each column of the heading, its fields and whether they are looked at.
    #[cfg(feature = "parquet")]
    pub(in crate::read) fn spans(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        self.columns.iter().map(|column| (column.span.clone(), column.is_read))
    }

    pub(super) fn members<'s, 'a: 's>(&'s self, field: &impl Fn(usize) -> Value<'a>) -> Vec<Named<'s>> {
        let columns = self.columns.iter().zip(&self.heading.names).filter(|(column, _)| column.is_read);
        columns.map(|(column, title)| (Member::new(title, column.value(field)), column.name)).collect()
    }
}

/// The grids of a table with a column a row, or a column a cell such as `r1c1` to `r9c9`: a puzzle, and
/// perhaps its solution.
fn cell_columns(names: &[String], first: &[Value]) -> Vec<(&'static str, Range<usize>)> {
    let is_row = |at: &usize| {
        names[*at].to_lowercase().strip_prefix("row").is_some_and(|it| it.ends_with(char::is_numeric))
    };
    if let [start, _, _, .., last] = (0..names.len()).filter(is_row).collect::<Vec<_>>()[..]
        && (start..last).all(|at| is_row(&at) && first[at].text().len() > 3)
    {
        return vec![("puzzle", start..last + 1)];
    }
    let token = |at: usize| Token::of_word(first[at].text().trim());
    let is_cell =
        |at: usize| names[at].contains(|symbol: char| symbol.is_ascii_digit()) && token(at).is_some();
    let columns: Vec<usize> = (0..names.len()).collect();
    let run = columns.split(|&at| !is_cell(at)).max_by_key(|run| run.len()).unwrap_or_default();
    // pandas calls its column of row numbers `Unnamed: 0`.
    let run = run.strip_prefix(&[0]).filter(|_| names[0].starts_with("Unnamed")).unwrap_or(run);
    let (start, count) = (run.first().copied().unwrap_or(0), run.len());
    let (middle, end) = (start + count / 2, start + count);
    let is_grid =
        |cells: usize| Shape::with_side(cells.isqrt()).is_ok_and(|shape| shape.cell_count() == cells);
    // Sixteen columns with nothing beside them more likely head one 16x16.
    let is_small = || {
        names.iter().filter(|name| !name.is_empty()).count() > count
            && text::largest(&(start..end).filter_map(token).collect::<Vec<_>>()) <= 4
    };
    if is_grid(count) && (count > 16 || is_small()) {
        vec![("puzzle", start..end)]
    } else if count.is_multiple_of(2) && is_grid(count / 2) {
        let answer_leads = matches!(Meaning::of(&names[start]), Meaning::Answer(_));
        let titles = if answer_leads { ["solution", "puzzle"] } else { ["puzzle", "solution"] };
        titles.into_iter().zip([start..middle, middle..end]).collect()
    } else {
        Vec::new()
    }
}

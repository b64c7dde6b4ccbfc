//! Writes grids in the layouts that people use, for the property tests.

use crate::grid::{Alphabet, Grid, Shape};
use crate::random::Random;

pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// A shuffled full grid with 30 to 70% of its cells kept, and every digit among them.
pub(super) fn puzzle(random: &mut Random, side: usize) -> Grid {
    let shape = Shape::with_side(side).unwrap();
    let (high, wide) = (shape.box_rows(), shape.box_columns());
    let mut order = |groups: usize, size: usize| {
        let mut lines: Vec<Vec<usize>> =
            (0..groups).map(|group| (group * size..(group + 1) * size).collect()).collect();
        lines.iter_mut().for_each(|group| random.shuffle(group));
        random.shuffle(&mut lines);
        lines.concat()
    };
    let (rows, columns, digits) = (order(wide, high), order(high, wide), order(1, side));
    let digit =
        |row: usize, column: usize| digits[(row % high * wide + row / high + column) % side] as u8 + 1;
    let full: Vec<u8> =
        rows.iter().flat_map(|&row| columns.iter().map(move |&column| digit(row, column))).collect();
    loop {
        let share = 30 + random.below(41);
        let kept: Vec<u8> =
            full.iter().map(|&digit| if random.below(100) < share { digit } else { 0 }).collect();
        if (0..=side as u8).all(|digit| kept.contains(&digit))
            && kept.iter().filter(|&&digit| digit == 0).count() > side
        {
            return Grid::new(shape, &kept).unwrap();
        }
    }
}

/// A puzzle that may have an empty row, an empty column, no top digit, or a long run of blanks at its start.
pub(super) fn awkward_puzzle(random: &mut Random, side: usize) -> Grid {
    let (mut grid, line, kind) = (puzzle(random, side), random.below(side), random.below(8));
    for (at, digit) in grid.digits_mut().iter_mut().enumerate() {
        let is_cleared = match kind {
            0 => at / side == line,
            1 => at % side == line,
            // In other sizes the top digit tells the alphabet, or the side.
            2 => side == 9 && *digit == 9,
            3 => at < side - 1,
            _ => false,
        };
        *digit = if is_cleared { 0 } else { *digit };
    }
    if side == 9 || grid.digits().contains(&(side as u8)) && grid.digits().contains(&1) {
        grid
    } else {
        puzzle(random, side)
    }
}

/// A grid as the text of its cells, row by row.
pub(super) type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    Line,
    FlatList,
    Packed,
    Spaced,
    Ruled,
    Sheet,
    /// A spreadsheet under the numbers of its columns.
    Headed,
    Markdown,
    /// A frame, with spaces for blanks.
    Framed,
    /// Nine characters a row, with spaces for blanks.
    Bare,
    Literal,
    MiniZinc,
    Sentence,
    Link,
    Json,
    Table,
}

/// One way to write a file of grids.
#[derive(Debug)]
pub(super) struct Style {
    pub(super) family: Family,
    shape: Shape,
    alphabet: Alphabet,
    lower_case: bool,
    pub(super) blank: &'static str,
    delimiter: &'static str,
    /// What follows each band, if anything.
    band_end: Option<&'static str>,
    /// What precedes each grid. `{}` is its number.
    pub(super) heading: &'static str,
    row_end: &'static str,
    pub(super) line_end: &'static str,
    top: &'static str,
}

impl Style {
    pub(super) fn random(random: &mut Random, side: usize) -> Self {
        use Family::*;
        let mut families = vec![Line, FlatList, Packed, Spaced, Ruled, Sheet, Markdown, Framed, Literal];
        families.extend([MiniZinc, Sentence, Link, Json, Table]);
        families.extend([Headed, Bare].into_iter().filter(|_| side == 9));
        let family = pick(random, &families);
        let alphabet = match family {
            FlatList | Literal | MiniZinc | Sentence | Json => Alphabet::Integers,
            _ if side <= 9 => Alphabet::Standard,
            Framed => pick(random, &[Alphabet::Standard, Alphabet::Integers]),
            Link => Alphabet::Standard,
            Line | Packed | Table => {
                pick(random, &[Alphabet::Standard, Alphabet::FromZero, Alphabet::Letters])
            }
            _ => {
                pick(random, &[Alphabet::Standard, Alphabet::FromZero, Alphabet::Letters, Alphabet::Integers])
            }
        };
        let blanks: &[&str] = match (family, alphabet) {
            (Json, _) => &["0", "null", "-1"],
            (FlatList | Literal, _) => &["0", "-1"],
            (MiniZinc, _) => &["0", "_"],
            (Sentence, _) => &["0", "*", "None"],
            (Link, _) => &["0", "."],
            (Framed | Bare | Markdown, _) => &[" "],
            (Sheet, Alphabet::FromZero) => &[".", ""],
            (Sheet | Headed, _) => &["0", "", "."],
            (_, Alphabet::FromZero | Alphabet::Letters) => &[".", "*", "_", "-"],
            _ => &[".", "0", ".", "0", "_", "*", "-", "x"],
        };
        let delimiter = pick(random, &[",", ";", "\t"]);
        let is_rows = matches!(family, Packed | Spaced | Ruled | Sheet | Framed | Bare | Literal);
        let headings =
            ["\n", "Grid {}\n", "# puzzle {}\n", "\nPuzzle {} (easy)\n\n", "=======\n", "", "\n\n", "{}\n"];
        Self {
            family,
            shape: Shape::with_side(side).unwrap(),
            alphabet,
            lower_case: random.below(2) == 0,
            blank: pick(random, blanks),
            delimiter,
            band_end: match family {
                Ruled => Some(pick(random, &["------+------+------", "───────┼───────", "+=====+=====+"])),
                Framed => Some("+---+---+"),
                Packed | Spaced => pick(random, &[None, None, Some("")]),
                _ => None,
            },
            heading: match family {
                Headed | Markdown => "\nGrid {}\n\n",
                _ if is_rows => pick(random, &headings),
                _ => "",
            },
            row_end: match family {
                Sheet => pick(random, &["", "", delimiter]),
                Headed | Bare => "",
                _ => pick(random, &["", " "]),
            },
            line_end: pick(random, &["\n", "\r\n", "\r"]),
            top: if family == Json {
                ""
            } else {
                pick(random, &["", "\u{feff}", "# 3 of 500, 2024\n", "My 12 best puzzles\n\n"])
            },
        }
    }

    pub(super) fn cells(&self, grid: &Grid) -> Cells {
        let symbol = |&digit: &u8| match (digit, self.alphabet.symbol(digit).to_string()) {
            (0, _) => self.blank.to_owned(),
            (_, symbol) if self.lower_case => symbol.to_lowercase(),
            (_, symbol) => symbol,
        };
        grid.digits().chunks(self.shape.side()).map(|row| row.iter().map(symbol).collect()).collect()
    }

    pub(super) fn file(&self, grids: &[Cells]) -> String {
        let grids = grids.iter().zip(1..).map(|(cells, number): (_, usize)| {
            self.heading.replace("{}", &number.to_string()) + &self.grid(cells, number)
        });
        let body = match self.family {
            Family::Json => format!("[\n{}]\n", grids.collect::<Vec<_>>().join(",\n")),
            Family::Table => format!("id{}puzzle\n{}", self.delimiter, grids.collect::<String>()),
            _ => grids.collect(),
        };
        format!("{}{body}", self.top).replace('\n', self.line_end)
    }

    fn grid(&self, cells: &Cells, number: usize) -> String {
        let lists = || cells.iter().map(|row| format!("[{}]", row.join(", "))).collect::<Vec<_>>();
        let side = self.shape.side();
        let rows = || cells.iter().enumerate().map(|(at, row)| self.row(row, at)).collect::<String>();
        match self.family {
            Family::Headed => ["0", "1", "2", "3", "4", "5", "6", "7", "8\n"].join(self.delimiter) + &rows(),
            Family::Markdown => format!("{}|\n{}|\n{}", "|   ".repeat(side), "|---".repeat(side), rows()),
            Family::Framed => format!("+---+---+\n{}+---+---+\n", rows()),
            Family::MiniZinc => {
                let rows: Vec<String> = cells.iter().map(|row| row.join(", ")).collect();
                match self.lower_case {
                    true => format!("start = array2d(1..{side}, 1..{side}, [\n{}\n]);\n", rows.join(",\n")),
                    false => format!("start = [| {} |];\n", rows.join("\n | ")),
                }
            }
            Family::Sentence => format!("Fill in [{}] with the digits 1-{side}.\n", lists().join(", ")),
            Family::Link => {
                format!("https://example.org/play?id={number}&p={}&level=2\n", cells.concat().concat())
            }
            Family::Line => format!("{}{}\n", cells.concat().concat(), self.row_end),
            Family::FlatList => cells.concat().join(" ") + "\n",
            Family::Table => format!("{number}{}{}\n", self.delimiter, cells.concat().concat()),
            Family::Json => format!("{{\"id\": {number}, \"grid\": [{}]}}", lists().join(",")),
            Family::Literal => format!("grid = [{}]\n", lists().join(",\n        ")),
            _ => rows(),
        }
    }

    fn row(&self, row: &[String], at: usize) -> String {
        let boxes = row.chunks(self.shape.box_columns());
        let text = match self.family {
            Family::Packed | Family::Bare => row.concat(),
            Family::Markdown => format!("| {} |", row.join(" | ")),
            Family::Framed => {
                let width = self.alphabet.width(self.shape.side());
                let padded =
                    |cells: &[String]| cells.iter().map(|it| format!("{it:>width$} ")).collect::<String>();
                boxes.map(|cells| format!("| {}", padded(cells))).collect::<String>() + "|"
            }
            Family::Spaced => row.join(" "),
            Family::Sheet | Family::Headed => row.join(self.delimiter),
            _ => boxes.map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" | "),
        };
        let above = self.band_end.filter(|_| at > 0 && at.is_multiple_of(self.shape.box_rows()));
        format!("{}{text}{}\n", above.map_or(String::new(), |rule| format!("{rule}\n")), self.row_end)
    }
}

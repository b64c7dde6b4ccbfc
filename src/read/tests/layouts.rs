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
    Literal,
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
        let family = pick(random, &[Line, FlatList, Packed, Spaced, Ruled, Sheet, Literal, Json, Table]);
        let alphabet = match family {
            FlatList | Literal | Json => Alphabet::Integers,
            _ if side <= 9 => Alphabet::Standard,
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
            (Sheet, Alphabet::FromZero) => &[".", ""],
            (Sheet, _) => &["0", "", "."],
            (_, Alphabet::FromZero | Alphabet::Letters) => &[".", "*", "_", "-"],
            _ => &[".", "0", ".", "0", "_", "*", "-", "x"],
        };
        let delimiter = pick(random, &[",", ";", "\t"]);
        let is_rows = matches!(family, Packed | Spaced | Ruled | Sheet | Literal);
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
                Packed | Spaced => pick(random, &[None, None, Some("")]),
                _ => None,
            },
            heading: if is_rows { pick(random, &headings) } else { "" },
            row_end: if family == Sheet {
                pick(random, &["", "", delimiter])
            } else {
                pick(random, &["", " "])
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
        match self.family {
            Family::Line => format!("{}{}\n", cells.concat().concat(), self.row_end),
            Family::FlatList => cells.concat().join(" ") + "\n",
            Family::Table => format!("{number}{}{}\n", self.delimiter, cells.concat().concat()),
            Family::Json => format!("{{\"id\": {number}, \"grid\": [{}]}}", lists().join(",")),
            Family::Literal => format!("grid = [{}]\n", lists().join(",\n        ")),
            _ => cells.iter().enumerate().map(|(at, row)| self.row(row, at)).collect(),
        }
    }

    fn row(&self, row: &[String], at: usize) -> String {
        let boxes = row.chunks(self.shape.box_columns());
        let text = match self.family {
            Family::Packed => row.concat(),
            Family::Spaced => row.join(" "),
            Family::Sheet => row.join(self.delimiter),
            _ => boxes.map(|cells| cells.join(" ")).collect::<Vec<_>>().join(" | "),
        };
        let above = self.band_end.filter(|_| at > 0 && at.is_multiple_of(self.shape.box_rows()));
        format!("{}{text}{}\n", above.map_or(String::new(), |rule| format!("{rule}\n")), self.row_end)
    }
}

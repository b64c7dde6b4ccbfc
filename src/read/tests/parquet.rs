//! Parquet. `.ci/parquet` tries files that pyarrow writes.

use ::parquet::basic::{Compression, Encoding};
use ::parquet::column::writer::ColumnWriter;
use ::parquet::file::properties::{WriterProperties, WriterPropertiesBuilder};
use ::parquet::file::writer::SerializedFileWriter;
use ::parquet::schema::parser::parse_message_type;

use super::containers::unpacked;
use super::*;
use crate::read::Copied;

/// The values of one leaf, with their definition and repetition levels.
struct Leaf<'a>(Vec<&'a str>, Vec<i16>, Vec<i16>);

fn flat<'a>(values: &[&'a str]) -> Leaf<'a> {
    Leaf(values.into(), vec![0; values.len()], vec![0; values.len()])
}

/// Lists of the digits of each grid, which start a list within the list every `row` cells.
fn lists<'a>(grids: &[&'a str], row: Option<usize>) -> Leaf<'a> {
    let depth = 1 + i16::from(row.is_some());
    let cells = || grids.iter().flat_map(|grid| (0..grid.len()).map(|at| (at, &grid[at..=at])));
    let repetition = |at: usize| {
        if at == 0 { 0 } else { depth - i16::from(row.is_some_and(|row| at.is_multiple_of(row))) }
    };
    Leaf(
        cells().map(|it| it.1).collect(),
        cells().map(|_| depth).collect(),
        cells().map(|it| repetition(it.0)).collect(),
    )
}

fn file(columns: &str, leaves: &[Leaf], properties: WriterPropertiesBuilder) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(&format!("message m {{ {columns} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties.build())).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for Leaf(values, definition, repetition) in leaves {
        let (mut column, levels) =
            (group.next_column().unwrap().unwrap(), (Some(&**definition), Some(&**repetition)));
        let numbers = || values.iter().map(|value| value.parse::<f64>().unwrap_or(0.0));
        let bytes = || values.iter().map(|value| value.as_bytes().to_vec());
        match column.untyped() {
            ColumnWriter::Int32ColumnWriter(it) => {
                it.write_batch(&numbers().map(|it| it as i32).collect::<Vec<_>>(), levels.0, levels.1)
            }
            ColumnWriter::DoubleColumnWriter(it) => {
                it.write_batch(&numbers().collect::<Vec<_>>(), levels.0, levels.1)
            }
            ColumnWriter::ByteArrayColumnWriter(it) => {
                it.write_batch(&bytes().map(Into::into).collect::<Vec<_>>(), levels.0, levels.1)
            }
            ColumnWriter::FixedLenByteArrayColumnWriter(it) => {
                it.write_batch(&bytes().map(Into::into).collect::<Vec<_>>(), levels.0, levels.1)
            }
            _ => unreachable!("no test has such a column"),
        }
        .unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

fn records(columns: &str, leaves: &[Leaf]) -> Vec<Record> {
    let file = file(columns, leaves, WriterProperties::builder());
    let records = |options| stream(&file, 1000, &options).into_iter().map(|(_, record)| record);
    assert!(records(Options::default()).map(|it| it.puzzle).eq(records(keeping()).map(|it| it.puzzle)));
    records(keeping()).collect()
}

const SOLUTIONS: &str = "required binary solution (UTF8);";

#[test]
fn a_puzzle_is_a_list_flat_or_nested() {
    let list = |name: &str, item: &str| {
        format!("required group {name} (LIST) {{ repeated group list {{ {item} }} }}")
    };
    let (grids, digit) = ([PUZZLE, &PUZZLE[..72], OTHER], "required int32 element;");
    let columns = [
        (list("x", digit), None, "0: 72 cells, where a 9x9 puzzle has 81"),
        ("repeated double x;".into(), None, "0: 72 cells, where a 9x9 puzzle has 81"),
        (list("x", &list("element", digit)), Some(9), "0: 8 rows, where a 9x9 grid has 9"),
    ];
    for (column, row, fault) in columns {
        let records = records(&(column + SOLUTIONS), &[lists(&grids, row), flat(&[SOLUTION; 3])]);
        assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), [PUZZLE, fault, OTHER]);
        assert_eq!(records[0].answer(), Some(&solved()));
    }
}

#[test]
fn a_puzzle_in_a_struct_or_a_chat_is_not_lost_to_its_solution() {
    let (long, prompt) = ("a\n".repeat(50_000), format!("Solve\n{}", rows(PUZZLE, " ", "0")));
    let turn = |values| Leaf(values, vec![1, 1], vec![0, 1]);
    let tables = [
        (
            "required group game { required binary note (UTF8); required binary grid (UTF8); }",
            [flat(&[&long]), flat(&[PUZZLE])],
        ),
        (
            "repeated group prompt { required binary role (UTF8); required binary content (UTF8); }",
            [turn(vec!["system", "user"]), turn(vec![&long, &prompt])],
        ),
    ];
    for (column, [first, second]) in tables {
        let records = records(&format!("{column}{SOLUTIONS}"), &[first, second, flat(&[SOLUTION])]);
        let got: Vec<_> = records.iter().map(|record| (outcome(record), record.answer())).collect();
        assert_eq!(got, [(PUZZLE.into(), Some(&solved()))], "{column}");
    }
}

#[test]
fn other_columns_keep_their_meaning_as_text() {
    let columns = "required binary puzzle (UTF8); required double score; required int32 day (DATE);
        required int32 price (DECIMAL(5,2)); required fixed_len_byte_array(12) span (INTERVAL);";
    let leaves = [PUZZLE, "0", "18263", "-5", "twelve bytes"].map(|value| flat(&[value]));
    let (text, json) = (|it: &str| Copied::Text(it.into()), |it: &str| Copied::Json(it.into()));
    let expected = [text(PUZZLE), json("0.0"), text("2020-01-02"), json("-0.05"), Copied::Lost];
    assert_eq!(records(columns, &leaves)[0].table_row().unwrap().cells, expected);
}

#[test]
fn a_size_that_cannot_be_true_is_one_error() {
    let written = |properties| file("required binary puzzle (UTF8);", &[flat(&[PUZZLE, OTHER])], properties);
    let plain = || WriterProperties::builder().set_dictionary_enabled(false);
    let brotli = written(plain().set_compression(Compression::BROTLI(Default::default())));
    assert_eq!(unpacked(&brotli), [format!("- {PUZZLE}"), format!("- {OTHER}")]);
    assert!(unpacked(&brotli[..brotli.len() - 1])[0].contains("damaged or truncated Parquet"));

    // Each is a file, the bytes before a number in its first page, and the cause.
    let files: [(_, &[u8], _); 3] = [
        (brotli, b"PAR1\x15\x00\x15", "limit of 256 MiB"),
        (written(WriterProperties::builder()), b"\x4c\x15", "more values than it can hold"),
        (
            written(plain().set_encoding(Encoding::DELTA_LENGTH_BYTE_ARRAY)),
            b"\x80\x01\x04",
            "more values than it can hold",
        ),
    ];
    for (mut file, before, cause) in files {
        let at = memchr::memmem::find(&file, before).unwrap() + before.len();
        let length = 1 + file[at..].iter().position(|&byte| byte < 128).unwrap();
        file.splice(at..at + length, *b"\xfe\xff\xff\xff\x0f");
        let got = unpacked(&file);
        assert!(got.len() == 1 && got[0].contains(cause), "{got:?}");
    }
}

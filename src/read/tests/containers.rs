//! Compressed files, archives, workbooks and Parquet.

use std::io::{Cursor, Write};

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let stored =
            zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        writer.start_file(*name, stored).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, *bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

/// `FILE OUTCOME` for each record.
fn unpacked(bytes: &[u8]) -> Vec<String> {
    stream(bytes, 100, &keeping())
        .iter()
        .map(|(file, record)| format!("{file} {}", outcome(record)))
        .collect()
}

#[test]
fn members_are_named_ordered_and_skipped_as_in_a_folder() {
    let (puzzle, other) = (PUZZLE.as_bytes(), OTHER.as_bytes());
    let inner = gzip(&tar(&[("./a.txt", puzzle), ("README.md", other), (".git/b", other)]));
    let outer =
        zip(&[("p10", other), ("p2.tgz", &inner), ("__MACOSX/p", other), ("scan", b"\x89PNG"), ("q", b"")]);
    let expected =
        [format!("-!/p2.tgz!/a.txt {PUZZLE}"), format!("-!/p10 {OTHER}"), "-!/q 0: the file is empty".into()];
    assert_eq!(unpacked(&outer), expected);
}

#[test]
fn every_member_of_a_compressed_stream_is_read() {
    let lines = [format!("{PUZZLE}\n"), format!("{OTHER}\n")];
    let expected = [format!("- {PUZZLE}"), format!("- {OTHER}")];
    assert_eq!(unpacked(&lines.each_ref().map(|line| gzip(line.as_bytes())).concat()), expected);
    assert_eq!(unpacked(&lines.map(|line| zstd::encode_all(line.as_bytes(), 1).unwrap()).concat()), expected);
}

#[test]
fn a_truncated_archive_keeps_its_rows_and_adds_an_error() {
    let text = format!("{PUZZLE}\n{OTHER}\n").repeat(4);
    let members: [(&str, &[u8]); 2] = [("a", text.as_bytes()), ("b", text.as_bytes())];
    let (tar, zip) = (tar(&members), zip(&members));
    // The second block of zeros at the end of a tar file holds nothing.
    for (archive, end) in [(&tar, tar.len() - 512), (&zip, zip.len()), (&gzip(&tar), gzip(&tar).len())] {
        let mut most = 0;
        for length in (300.min(end / 2)..end).step_by(end / 60).chain([end - 1]) {
            let got = unpacked(&archive[..length]);
            let (last, rows) = got.split_last().unwrap();
            assert!(last.contains("damaged or truncated"), "{length} of {end}: {got:?}");
            assert!(rows.iter().all(|row| row.ends_with(PUZZLE) || row.ends_with(OTHER)), "{got:?}");
            most = most.max(rows.len());
        }
        assert_eq!(most, 16);
    }
}

#[test]
fn archives_nest_three_deep() {
    let nest = |depth| (0..depth).fold(PUZZLE.as_bytes().to_vec(), |inner, _| zip(&[("a", &inner)]));
    assert_eq!(unpacked(&nest(3)), [format!("-!/a!/a!/a {PUZZLE}")]);
    assert_eq!(unpacked(&nest(4)), ["-!/a!/a!/a 0: archives within archives, past the limit of 3 deep"]);
}

fn workbook(sheets: &[String]) -> Vec<u8> {
    const NS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |part: &dyn Fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let listed = each(&|at| format!("<sheet name='S{at}' sheetId='{at}' r:id='r{at}'/>"));
    let linked =
        each(&|at| format!("<Relationship Id='r{at}' Type='{NS}/worksheet' Target='worksheets/{at}.xml'/>"));
    let root = format!("<Relationship Id='r' Type='{NS}/officeDocument' Target='xl/workbook.xml'/>");
    let mut parts = vec![
        ("_rels/.rels".to_owned(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook xmlns:r='{NS}'><sheets>{listed}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{linked}</Relationships>")),
    ];
    let sheet = |(at, cells)| {
        (format!("xl/worksheets/{at}.xml"), format!("<worksheet><sheetData>{cells}</sheetData></worksheet>"))
    };
    parts.extend(sheets.iter().enumerate().map(sheet));
    zip(&parts.iter().map(|(name, xml)| (name.as_str(), xml.as_bytes())).collect::<Vec<_>>())
}

#[test]
fn each_sheet_of_a_workbook_is_a_grid_or_a_table() {
    let given = |(at, digit): (usize, char)| {
        format!("<c r='{}{}'><v>{digit}</v></c>", char::from(b'C' + (at % 9) as u8), at / 9 + 4)
    };
    let grid = format!(
        "<row>{}</row>",
        PUZZLE.char_indices().filter(|cell| cell.1 != '.').map(given).collect::<String>()
    );
    let text = |place: &str, text: &str| {
        format!("<row><c r='{place}' t='inlineStr'><is><t>{text}</t></is></c></row>")
    };
    let table = text("A1", "puzzle") + &text("A2", OTHER) + "<row><c r='A3'><v>4.30021E+78</v></c></row>";
    let got = unpacked(&workbook(&[text("A1", "Notes"), grid, String::new(), table]));
    let lost = "- 3: 4.30021E+78: a spreadsheet stored the puzzle as a number and dropped its digits";
    assert_eq!(got, [format!("- {PUZZLE}"), format!("- {OTHER}"), lost.into()]);
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_has_strings_or_lists_and_no_lines() {
    use parquet::data_type::{ByteArrayType, Int32Type};
    use parquet::file::writer::SerializedFileWriter;

    let schema =
        "message m { required group puzzle (LIST) { repeated group list { required int32 element; } }
                              required binary solution (UTF8); }";
    let schema = Arc::new(parquet::schema::parser::parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    for cells in [81, 80, 81] {
        let digits: Vec<i32> = Grid::of(PUZZLE).digits()[..cells].iter().map(|&digit| digit.into()).collect();
        let repeats: Vec<i16> = (0..cells).map(|at| (at > 0).into()).collect();
        let mut group = writer.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<Int32Type>().write_batch(&digits, Some(&vec![1; cells]), Some(&repeats)).unwrap();
        column.close().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        column.typed::<ByteArrayType>().write_batch(&[SOLUTION.into()], None, None).unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    let file = writer.into_inner().unwrap();
    let short = "- 0: 80 cells, where a 9x9 puzzle has 81";
    assert_eq!(unpacked(&file), [format!("- {PUZZLE}"), short.into(), format!("- {PUZZLE}")]);
    assert_eq!(stream(&file, 100, &keeping())[0].1.answer(), Some(&solved()));
    assert!(unpacked(&file[..file.len() - 1])[0].contains("damaged or truncated Parquet"));
}

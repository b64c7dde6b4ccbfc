//! Workbooks.

use super::containers::{unpacked, zip};
use super::*;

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

fn drawn() -> String {
    let given = |(at, digit): (usize, char)| {
        format!("<c r='{}{}'><v>{digit}</v></c>", char::from(b'C' + (at % 9) as u8), at / 9 + 4)
    };
    format!(
        "<row>{}</row>",
        PUZZLE.char_indices().filter(|cell| cell.1 != '.').map(given).collect::<String>()
    )
}

fn text(place: &str, text: &str) -> String {
    format!("<row><c r='{place}' t='inlineStr'><is><t>{text}</t></is></c></row>")
}

#[test]
fn each_sheet_of_a_workbook_is_a_grid_or_a_table() {
    let table = text("A1", "puzzle") + &text("A2", OTHER) + "<row><c r='A3'><v>4.30021E+78</v></c></row>";
    let got = unpacked(&workbook(&[text("A1", "Notes"), drawn(), String::new(), table]));
    let lost = "- 3: 4.30021E+78: a spreadsheet stored the puzzle as a number and dropped its digits";
    assert_eq!(got, [format!("- {PUZZLE}"), format!("- {OTHER}"), lost.into()]);
}

#[test]
fn older_and_open_workbooks_are_read_alike() {
    let expected = [format!("- {PUZZLE}"), format!("- {OTHER}")];
    // Written by xlwt: PUZZLE drawn from B2, and OTHER in a table.
    assert_eq!(unpacked(include_bytes!("two-sheets.xls")), expected);

    let cell = |text: String| match text.as_str() {
        "." => "<table:table-cell/>".into(),
        _ if text.len() == 1 => {
            format!("<table:table-cell office:value-type='float' office:value='{text}'/>")
        }
        _ => {
            format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
        }
    };
    let row = |cells: String| format!("<table:table-row>{cells}</table:table-row>");
    let grid: String = rows(PUZZLE, "", ".")
        .lines()
        .map(|line| row(line.chars().map(|it| cell(it.into())).collect()))
        .collect();
    let table = row(cell("puzzle".into())) + &row(cell(OTHER.into()));
    let content = format!(
        "<office:document-content><table:table table:name='a'>{grid}</table:table>\
         <table:table table:name='b'>{table}</table:table></office:document-content>"
    );
    let mimetype = b"application/vnd.oasis.opendocument.spreadsheet";
    let parts = [
        ("mimetype", &mimetype[..]),
        ("META-INF/manifest.xml", b"<m/>"),
        ("content.xml", content.as_bytes()),
    ];
    assert_eq!(unpacked(&zip(&parts)), expected);
}

#[test]
fn a_formula_counts_only_by_its_stored_value() {
    let with = |formula: &str| unpacked(&workbook(&[drawn().replacen("<v>3</v>", formula, 1)]));
    assert_eq!(with("<f>1+2</f><v>3</v>"), [format!("- {PUZZLE}")]);
    let got = with("<f>1+2</f><v></v>");
    assert!(got.len() == 1 && got[0].starts_with("- 4: a formula with no stored value"), "{got:?}");
}

#[test]
fn a_far_cell_costs_no_more_than_a_near_one() {
    let lines: String = (2..3000).map(|row| text(&format!("A{row}"), PUZZLE)).collect();
    let got = unpacked(&workbook(&[text("XFD1", "note") + &lines]));
    assert_eq!(got, vec![format!("- {PUZZLE}"); 2998]);

    let letters = |at: u32| [at / 26, at % 26].map(|letter| char::from(b'A' + letter as u8));
    let place = |at: u32| format!("{}{}{}", letters(at)[0], letters(at)[1], 30 * at + 1);
    let scattered: String = (0..600).map(|at| text(&place(at), "1")).collect();
    assert!(unpacked(&workbook(&[scattered]))[0].contains("limit of 32 empty places"));
}

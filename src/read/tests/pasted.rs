//! Variants as people pass them around: in messages, in tables, and with their maps anywhere.

use serde_json::json;

use super::records::in_each_format;
use super::variants::{JIGSAW, rules};
use super::*;
use crate::Variant;

/// A cage for each row.
const SOLO: &str = "2x2k:p,l____________,10c10c10c10c";
const CAGE: &str = "1...............~1(killer.3.r1c1r1c2)";
/// Its givens fit [`JIGSAW`].
const GIVENS: &str = "1.......2.3.....4...5...6.....7.8.......9.......1.2.....3...4...5.....6.7.......8";

/// One killer in each format that states all its rules.
fn killers() -> [String; 5] {
    let killer: Variant = CAGE.parse().unwrap();
    let bare = killer.to_link().replace("https://sudokupad.app/fpuzzles", "");
    [killer.to_fpuzzles(), killer.to_link(), bare, SOLO.into(), CAGE.into()]
}

#[test]
fn a_variant_is_found_among_words_and_punctuation() {
    let messages =
        ["Try @.", "Is it @?", "**@**", "“@”", "Ann\u{a0}@", "id=@", "> [@](@)", "Solve #1: @, thanks"];
    for (killer, message) in killers().iter().flat_map(|killer| messages.map(|it| (killer, it))) {
        let text = format!("{PUZZLE}\n{}\n", message.replace('@', killer));
        assert_eq!(rules(&text), ["classic", "killer"], "{text}");
    }
    assert_eq!(rules(format!("https://example.org/solo.html#{SOLO}")), ["killer"]);
    assert_eq!(rules(format!("<{}>", killers()[1])), ["killer"]);
    assert_eq!(rules(CAGE.replace("...", "…")), ["killer"]);
}

#[test]
fn a_variant_is_found_in_any_field_and_makes_bare_givens_beside_it_an_error() {
    for killer in &killers()[1..] {
        let said = format!("Please solve {killer} for me");
        for field in [("puzzle", &*said), ("submission", killer), ("notes", killer)] {
            for text in in_each_format(&[("id", "a"), field]) {
                assert_eq!(rules(&text), ["killer"], "{text}");
            }
        }
        for field in [("url", killer.as_str()), ("notes", killer), ("comment", &said)] {
            for text in in_each_format(&[("puzzle", PUZZLE), field]) {
                assert_eq!(rules(&text), ["error"], "{text}");
            }
        }
    }
}

#[test]
fn a_variant_needs_no_quotes_in_a_table_or_in_json_lines() {
    for killer in killers() {
        let records = read(format!("id,puzzle,by\na,{PUZZLE},Ann\nb,{killer},Bob\n"));
        assert_eq!((records[1].label(), records[1].variant().is_some()), ("b", true), "{killer}");
        assert_eq!(rules(format!("{}\n{killer}\n", json!({"puzzle": PUZZLE}))), ["classic", "killer"]);
        assert_eq!(rules(format!("Ann,\"{}\"\n", killer.replace('"', "\"\""))), ["killer"]);
    }
}

#[test]
fn what_cannot_be_read_is_an_error_and_costs_no_other_puzzle() {
    let [object, link, ..] = killers();
    let short = "https://sudokupad.app/abcdef";
    let spread = format!("{:#}", serde_json::from_str::<serde_json::Value>(&object).unwrap());
    for unread in [&format!("Bob: {short}"), "https://tinyurl.com/abcdef", &object[..60], &spread] {
        assert_eq!(rules(format!("{link}\n{unread}\n{link}\n")), ["killer", "error", "killer"], "{unread}");
    }
    assert_eq!(rules(format!("{} and {link}", &link[..60])), ["error", "killer"]);
    assert_eq!(rules(format!("Source: {short}\n{PUZZLE}\n{OTHER} {short}\n")), ["classic"; 2]);
    assert_eq!(rules(format!("From Bob, see https://tinyurl.com/abcdef\n{PUZZLE}\n")), ["classic"]);
    assert_eq!(rules(format!("{PUZZLE} ~1(killer.3.r1c1r1c2)")), ["error"]);
}

#[test]
fn a_field_may_not_add_a_rule_to_a_variant_that_states_its_own() {
    let jigsaw = format!("{GIVENS}~1(jigsaw.{JIGSAW}+anti-king)");
    let plain = format!("{GIVENS}~1(anti-king)");
    let cases = [
        (json!({"puzzle": jigsaw, "regions": JIGSAW, "antiKing": true}), "anti-king+jigsaw"),
        (json!({"puzzle": plain, "antiKnight": true}), "error"),
        (json!({"puzzle": plain, "regions": JIGSAW}), "error"),
    ];
    for (record, expected) in cases {
        assert_eq!(rules(record.to_string()), [expected], "{record}");
    }
}

#[test]
fn a_map_may_have_any_symbols_and_a_damaged_one_is_an_error() {
    let spelled = |symbols: &[u8]| {
        String::from_iter(JIGSAW.bytes().map(|label| char::from(symbols[usize::from(label - b'1')])))
    };
    let maps = [
        (spelled(b"RGBYOPWKC"), "jigsaw"),
        (spelled(b"!@$^&*+=~"), "jigsaw"),
        (format!("{}1", &JIGSAW[..80]), "error"),
        (JIGSAW[1..].into(), "error"),
    ];
    for (map, expected) in maps {
        let texts = [" ", ":", "\n", "\nRegions: "].map(|gap| format!("Today\n{GIVENS}{gap}{map}\n"));
        for text in texts.into_iter().chain([format!("puzzle,regions\n{GIVENS},{map}\n")]) {
            assert_eq!(rules(&text), [expected], "{text}");
        }
        assert_eq!(rules(format!("puzzle,shape\n{GIVENS},{map}\n")), ["error"], "{map}");
    }
}

#[test]
fn a_map_is_noticed_in_a_long_list() {
    let text = format!("{PUZZLE}\n{OTHER}\n{PUZZLE}\n{GIVENS}\n{JIGSAW}\n{OTHER}\n");
    let records = crate::read::text::read(text.as_bytes(), &Arc::default()).0;
    let are_variants = Vec::from_iter(records.iter().map(|it| it.variant().is_some()));
    assert_eq!(are_variants, [false, false, false, true, false]);
}

#[test]
fn maps_stand_above_their_puzzles_if_the_text_starts_with_one() {
    let [givens, map] = [GIVENS, JIGSAW].map(|grid| rows(grid, "", ".") + "\n");
    assert_eq!(rules(format!("{map}{givens}{map}{givens}")), ["jigsaw"; 2]);
    assert_eq!(rules(format!("{JIGSAW} {GIVENS}")), ["jigsaw"]);
    assert_eq!(rules(format!("{map}{givens}{givens}")), ["jigsaw", "error"]);
    assert_eq!(rules(format!("{map}{givens}{map}")), ["jigsaw", "error"]);
    let clashing = format!("...3{}", &GIVENS[4..]);
    assert_eq!(rules(format!("{JIGSAW}\n{clashing}\n")), ["error"]);
}

#[test]
fn documents_with_rules_are_not_classic_however_they_are_written() {
    let cells_of =
        |label| (0..81).filter(move |&at| JIGSAW.as_bytes()[at] == label).map(|at| [at / 9, at % 9]);
    let blocks = Vec::from_iter((b'1'..=b'9').map(|label| Vec::from_iter(cells_of(label))));
    assert_eq!(rules(json!({"puzzle": GIVENS, "blocks": blocks}).to_string()), ["error"]);
    let ipuz = json!({"kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"], "puzzle": GIVENS});
    assert_eq!(rules(format!("ipuz({ipuz:#})\n")), ["diagonal"]);
    let regions = [[1, 1, 1, 2, 2], [1, 1, 2, 2, 2], [3, 3, 3, 3, 3], [4, 4, 4, 5, 5], [4, 4, 5, 5, 5]];
    let puzzle = [[1, 0, 0, 0, 0], [0, 2, 0, 0, 0], [0, 0, 3, 0, 0], [0, 0, 0, 4, 0], [0, 0, 0, 0, 5]];
    assert_eq!(rules(json!({"puzzle": puzzle, "regions": regions}).to_string()), ["jigsaw"]);
    let coloured = killers()[0].replacen("{}", r##"{"cArray":["#FFA0A0"]}"##, 1);
    assert_eq!(rules(coloured), ["killer"]);
}

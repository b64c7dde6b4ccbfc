use serde_json::{Value, json};

use super::names::{DIRECTIONS, LINES, MARKS, NEGATIVES, OUTSIDE, SWITCHES};
use super::*;
use crate::corpus::{Dedupe, Generation, Runner, Shuffle, Source};
use crate::generate::Request;
use crate::random::Random;
use crate::solve::{Goal, Solver};
use crate::variant::{Draft, Edge, Line, Outside, Rule, RuleKind, Spot, Variant};

/// Every word of version 1, which must go on meaning this.
const EVERY_RULE: &str = "1...................................~1(box.3x2\
    +pencilmarks..23.-.................................\
    +diagonal-down+diagonal-up+anti-knight+anti-king+disjoint+non-consecutive+negative-ratio+negative-xv\
    +extra-region.r1c1r2c2+killer.r1c1r1c2+killer.7.r2c1r2c2\
    +difference.1.r1c1r1c2+ratio.3.r1c1r2c1+x.r3c1r3c2+v.r4c1r4c2\
    +odd.r1c1+even.r1c2+minimum.r1c3+maximum.r1c4+row-indexer.r1c5+column-indexer.r1c6+box-indexer.r2c1\
    +quadruple.1.2.2.r1c1r1c2r2c1r2c2+clone.r1c1r1c2.r5c5r5c6\
    +sandwich.0.r0c1+x-sum.9.r1c0+skyscraper.2.r7c3+little-killer.5.r0c3r1c2+arrow.r1c1r1c2.r1c2r2c3r3c4\
    +thermo.r1c2r1c1+slow-thermo.r2c2r2c1+palindrome.r3c2r4c3+renban.r4c2r4c1+whispers.3.r5c2r5c1\
    +between.r6c1r6c2r6c3+lockout.r6c4r6c5r6c6+region-sum.r1c2r1c3+entropic.r2c3r2c4+modular.r3c3r3c4\
    +nabner.r4c3r4c4+double-arrow.r5c3r5c4r5c5+zipper.r1c6r2c6r3c6)";

fn read(text: &str) -> Reading {
    let mut found: Vec<_> = find(text).collect();
    if found.is_empty() {
        found.extend(unread::find(text).map(|(flaw, place)| (Err(flaw), place)));
    }
    let [(reading, place)] = &found[..] else { panic!("{found:?} in {text}") };
    assert_eq!(*place, 0..text.len(), "{text}");
    reading.clone()
}

#[track_caller]
fn variant(text: &str) -> Variant {
    read(text).unwrap().puzzle.as_ref().to_variant().unwrap()
}

/// A 4x4 with these keys.
fn fpuzzles(keys: Value) -> String {
    let mut object = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object.to_string()
}

fn random_rule(draft: &Draft, random: &mut Random) -> Option<Rule> {
    let side = draft.side();
    let mut cells: Vec<Spot> = (0..2 + random.below(4)).map(|_| random.below(side * side) as Spot).collect();
    let (pair, number) = ([cells[0], cells[1]], random.below(side) as u8 + 1);
    Some(match random.below(11) {
        0 => SWITCHES[random.below(SWITCHES.len())].rule.clone(),
        1 => NEGATIVES[random.below(2)].rule.clone(),
        2 => Rule::ExtraRegion(cells),
        3 => Rule::Cage { cells, total: (number > 1).then_some(3 * u16::from(number)) },
        4 => Rule::Edge(
            [Edge::Difference(number), Edge::Ratio(number), Edge::X, Edge::V][random.below(4)],
            pair,
        ),
        5 => Rule::Mark(MARKS[random.below(MARKS.len())].rule, pair[0]),
        6 => Rule::Quadruple { cells, digits: vec![number, 1] },
        7 => Rule::Clone(cells.as_chunks().0.into()),
        8 => {
            let (kind, mut from) =
                (OUTSIDE[random.below(4)].rule, [[0, side as u8 + 1][random.below(2)], number]);
            random.shuffle(&mut from);
            let step = (kind == Outside::LittleKiller).then(|| DIRECTIONS[random.below(4)].1);
            Rule::Outside { kind, from, cells: draft.ray(from, step).ok()?, value: random.below(20) as u16 }
        }
        9 => Rule::Arrow { line: cells.clone(), circle: cells.drain(..1 + random.below(2)).collect() },
        _ => match LINES[random.below(LINES.len())].rule {
            Line::Whispers(_) => Rule::Line(Line::Whispers(number), cells),
            line => Rule::Line(line, cells),
        },
    })
}

fn random_variant(random: &mut Random) -> Variant {
    let side = 4 + random.below(13);
    let mut draft = Draft::of_side(side).unwrap();
    if random.below(2) == 0 {
        let regions = random.below(2 * side);
        let mut labels: Vec<_> =
            (0..side * side).map(|cell| Some(cell / side).filter(|&it| it < regions)).collect();
        random.shuffle(&mut labels);
        draft.divide(&labels).unwrap();
    }
    for _ in 0..random.below(4) {
        draft.give(random.below(side * side), random.below(side) as u32 + 1).unwrap();
        draft.pencil(random.below(side * side), [1, random.below(side) as u32 + 1]).unwrap();
    }
    for _ in 0..random.below(8) {
        // One that does not fit the grid is left out.
        let _ = random_rule(&draft, random).map(|rule| draft.add(rule));
    }
    draft.finish()
}

#[test]
fn every_variant_reads_back_from_each_format() {
    for index in 0..2000 {
        let puzzle = random_variant(&mut Random::stream(16, index));
        let line = Some(puzzle.to_string()).filter(|line| line.contains('~'));
        for text in [puzzle.to_fpuzzles(), puzzle.to_link()].into_iter().chain(line) {
            assert_eq!((variant(&text), read(&text).unwrap().caveat), (puzzle.clone(), None), "{text}");
        }
    }
}

#[test]
fn a_damaged_text_is_refused_or_makes_a_sound_variant() {
    let (mut sound, mut refused) = (0, 0);
    for index in 0..3000 {
        let mut random = Random::stream(17, index);
        let puzzle = random_variant(&mut random);
        let mut text = [puzzle.to_string(), puzzle.to_fpuzzles(), puzzle.to_link()][random.below(3)].clone();
        let at = text.len() - 1 - random.below(text.len().min(200));
        text.replace_range(at..=at, ["", "0", "1", "2", "9", "r", ".", "+", "é", "\""][random.below(10)]);
        for (reading, _) in find(&text) {
            match reading.map(|stated| stated.puzzle.as_ref().to_variant().unwrap()) {
                Ok(read) => {
                    assert_eq!(read.to_string().parse().as_ref(), Ok(&read), "{text}");
                    sound += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(sound > 100 && refused > 100, "{sound} and {refused}");
}

#[test]
fn the_solver_takes_the_oddest_rules_that_are_valid() {
    let whole_row = "r1c1r1c2r1c3r1c4";
    let cases = [
        (format!("extra-region.{whole_row}r2c1"), 0),
        (format!("killer.65535.{whole_row}"), 0),
        ("difference.255.r1c1r4c4".into(), 0),
        ("ratio.0.r1c1r1c2".into(), 0),
        ("sandwich.65535.r0c1+x-sum.65535.r0c1+skyscraper.0.r0c1".into(), 0),
        ("quadruple.1.1.1.1.1.r1c1r2c3".into(), 0),
        ("thermo.r1c1r1c2r1c1".into(), 0),
        (format!("arrow.{whole_row}.r1c1r2c1"), 0),
        ("whispers.0.r1c1r1c1+clone.r1c1.r1c1+palindrome.r1c1r1c2r1c1".into(), 288),
        (format!("renban.{whole_row}r1c1+between.r1c1r2c1"), 288),
    ];
    for (rules, count) in cases {
        let outcome = Solver::new()
            .solve_variant(&variant(&format!("................~1({rules})")), Goal::VERDICT.counting_to(999));
        assert_eq!(outcome.count(), Some(count), "{rules}");
    }
}

#[test]
fn version_1_of_the_line_stays_as_it_is() {
    let puzzle = variant(EVERY_RULE);
    assert_eq!(puzzle.to_string(), EVERY_RULE);
    let unused = [RuleKind::Jigsaw, RuleKind::Latin, RuleKind::Windoku];
    assert!(puzzle.kinds().iter().eq(RuleKind::ALL.iter().filter(|kind| !unused.contains(kind))));
    assert!(puzzle.rules.contains(&Rule::Clone(vec![[0, 28], [1, 29]])));
    assert!(puzzle.rules.contains(&Rule::Arrow { circle: vec![0, 1], line: vec![1, 8, 15] }));
    assert_eq!(puzzle.pencilmarks[..4], [63, 6, 0, 63]);
    for (rules, kind, regions) in
        [("latin", RuleKind::Latin, 0), ("jigsaw.111-1--2--22---2", RuleKind::Jigsaw, 2)]
    {
        let line = format!("................~1({rules})");
        let puzzle = variant(&line);
        assert_eq!((puzzle.to_string(), puzzle.kinds(), puzzle.regions.len()), (line, vec![kind], regions));
    }
}

#[test]
fn other_formats_give_the_rules_that_they_state() {
    let open = "123456789".repeat(79);
    let cages = format!("3x3:d:k:769:769:{}", "0:".repeat(79));
    let cases = [
        ("2x2:a1d2b3d3a", ".1....2..3....3.".into()),
        ("2x2xdb:1_2n", "12..............~1(diagonal-down+diagonal-up)".into()),
        ("4j:1o,b_d_ca_____aa", "1...............~1(jigsaw.1112122233343444)".into()),
        ("1............... AAABABBBCCCDCDDD", "1...............~1(jigsaw.1112122233343444)".into()),
        ("1...............1122112233443344", "1...............".into()),
        (&cages, format!("{}~1(diagonal-down+diagonal-up+killer.3.r1c1r1c2)", ".".repeat(81))),
        (
            &format!("..3......12.000..9{open}"),
            format!("3{}~1(pencilmarks..129{})", ".".repeat(80), ".".repeat(79)),
        ),
    ];
    for (text, line) in cases {
        assert_eq!(variant(text).to_string(), line, "{text}");
    }
}

#[test]
fn a_link_is_read_however_it_was_passed_around() {
    let puzzle = variant(EVERY_RULE.replace(".-.", "..").as_str());
    let escaped = puzzle.to_link().replace("https://sudokupad.app/fpuzzles", "");
    let payload = escaped.replace("%2B", "+").replace("%2F", "/");
    assert!(payload.contains('+') && payload.contains('/'));
    for link in [
        format!("https://www.f-puzzles.com/?load={payload}=="),
        format!("https://f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("https://sudokupad.app/fpuz{payload}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}&a=b"),
        format!("https://F-Puzzles.com/index.html?from=mail&load={}", payload.replace('/', "-")),
        format!("https://example.org/?q=sudokupad.app%2Ffpuzzles{}&a=b", escaped.replace('%', "%25")),
        format!("fpuzzles{payload}"),
        payload,
    ] {
        assert_eq!(variant(&link), puzzle, "{link}");
    }
}

#[test]
fn any_text_is_packed_and_unpacked_up_to_the_limit() {
    for text in ["", "a", "aaaaaaaaaa", "abababababab", "é𝟙 Ωmega 𝟙𝟙"] {
        assert_eq!(lz::unpack(lz::pack(text).into_iter(), 99).as_deref(), Ok(text));
    }
    let long = link::to(&fpuzzles(json!({"title": "a".repeat(1 << 20)})));
    assert!(long.len() < 5000);
    assert_eq!(read(&long).unwrap_err().to_string(), "the link unpacks past the limit of 1 MiB");
}

#[test]
fn an_error_names_the_key_the_cell_or_the_cause() {
    let cage = |cage: Value| fpuzzles(json!({"killercage": [cage]}));
    let with_cell = |cell: &str| fpuzzles(json!({})).replacen("{}", cell, 1);
    let cases = [
        (fpuzzles(json!({"chaos": true})), "f-puzzles: 'chaos': unknown key"),
        (fpuzzles(json!({"negative": ["sum"]})), "'negative': unknown rule 'sum'"),
        (fpuzzles(json!({"size": 17})), "a side of 17 is not supported"),
        (fpuzzles(json!({"size": 5})), "'grid': it has 4 rows, not 5"),
        (fpuzzles(json!({"entropicline": [{"lines": [["R1C1", "R1C2"]]}]})), "do not fall in thirds"),
        (fpuzzles(json!({"xsum": [{"cell": "R1C1", "value": "3"}]})), "r1c1 does not look into the grid"),
        (
            fpuzzles(json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C1", "R2C1"]]}]})),
            "reading order",
        ),
        (cage(json!({"cells": ["R1C5"]})), "'killercage': r1c5 is outside the 4x4 grid"),
        (cage(json!({"cells": ["A1"]})), "'A1' is not a cell"),
        (cage(json!({"cells": ["R1C1", "R1C1"]})), "r1c1 is listed twice"),
        (cage(json!({"cells": ["R1C1"], "value": "<5"})), "'<5' is not a number"),
        (cage(json!({"cells": ["R1C1"], "unique": false})), "unknown field `unique`"),
        (cage(json!({"cells": ["R1C1"], "lines": []})), "unknown field `lines`"),
        (with_cell(r#"{"region":1}"#), "the region at r1c1 has 5 cells, not 4"),
        (with_cell(r#"{"value":5,"given":true}"#), "5 at r1c1 is not a digit of a 4x4 grid"),
        (with_cell(r#"{"value":3}"#), "no digit of the grid is marked as given"),
        (variant(EVERY_RULE).to_link()[..200].into(), "the link is damaged or cut short"),
        ("https://sudokupad.app/abcdef".into(), "a short link"),
        ("https://sudokumaker.app/?puzzle=N4IgZg9g".into(), "another program's format"),
        (fpuzzles(json!({})).replace('"', "'"), "f-puzzles: the JSON is damaged"),
        ("2x2k:p,aaa".into(), "Solo ID: it has 2 of its 3 parts"),
        ("4j:p,cb".into(), "the regions: their walls do not fit the grid"),
        ("3x3::k:769:".into(), "it has 1 cell, not 81"),
        ("1...............1122112233443343".into(), "the region at r3c1 has 5 cells, not 4"),
        ("................~1(anti-king".into(), "variant line: it is cut short"),
        ("................~2(anti-king)".into(), "version 2 needs a later gridmill"),
        (format!("................~1(renban.{})", "r1c1".repeat(257)), "the limit of 256 cells"),
    ];
    for (text, cause) in cases {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message} from {text}");
    }
}

#[test]
fn only_drawings_that_picture_no_key_may_hide_a_rule() {
    let cases = [
        (json!({"line": [{"lines": []}], "ruleset": "x"}), Some(Caveat::Drawings)),
        (json!({"cage": [{"value": "10"}]}), Some(Caveat::Drawings)),
        (json!({"ruleset": "Normal rules apply."}), Some(Caveat::RuleText)),
        (json!({"line": [{"fromConstraint": "Renban"}], "cage": [{"value": "FOW"}], "ruleset": ""}), None),
    ];
    for (keys, caveat) in cases {
        assert_eq!(read(&fpuzzles(keys)).unwrap().caveat, caveat);
    }
}

#[test]
fn a_grid_with_no_boxes_is_a_latin_square_to_all_that_takes_a_grid() {
    for side in [4, 5, 7, 9, 13, 16] {
        let blank = variant(&format!("{}~1(latin)", ".".repeat(side * side)));
        let mut grid = Solver::new().solve_variant(&blank, Goal::VERDICT.keeping(1)).solutions()[0].clone();
        assert!(grid.is_solved() && grid.canonical().is_none() && grid.to_svg().contains("<text"));
        assert_eq!(format!("{grid:#}").lines().count(), side + 2);
        assert!(Shuffle::draw(&grid, 1, 0).apply(&grid).is_solved());
        grid.digits_mut()[..side].fill(0);
        assert_eq!(Solver::new().solve(&grid, Goal::VERDICT).count(), Some(1));
        assert!(Runner::new().rate(&[grid.clone()], Default::default()).unwrap()[0].is_err());
        assert_eq!(Runner::new().repair(&[grid.clone()]).unwrap()[0].as_ref().unwrap().edits().len(), 0);
        let request = Request { shape: grid.shape(), ..Request::default() };
        assert!(Runner::new().generate(Generation::new(request, 1, 1)).is_err());
        let sifted = Runner::new().dedupe(Source::grids([grid.clone(), grid]), Dedupe::default()).unwrap();
        assert!(sifted.map(|it| it.unwrap().original().is_some()).eq([false, true]));
    }
}

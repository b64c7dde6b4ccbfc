//! `--format svg` and `--format png`, read back out of the files.

use std::collections::BTreeSet;

use quick_xml::events::Event;
use quick_xml::name::QName;

use crate::support::{Scratch, UNIQUE, lines};

/// Every rule. Those of one family are on the same cells, so that only their marks tell them apart.
fn every_rule() -> Vec<String> {
    let on =
        |cells: &'static str, names: &'static str| names.split(' ').map(move |name| format!("{name}{cells}"));
    let families = [
        on(
            "",
            "latin diagonal-down diagonal-up anti-knight anti-king disjoint non-consecutive negative-ratio",
        ),
        on("", "negative-xv quadruple.1.2.r2c2r2c3r3c2r3c3 clone.r1c1r1c2.r4c4r4c5 little-killer.9.r0c3r1c2"),
        on(
            "",
            "jigsaw.111122112222333344334444555566556666 arrow.r2c2.r2c2r2c3r3c4 arrow.r2c1r2c2.r2c2r2c3r3c4",
        ),
        on(".r2c2", "odd even minimum maximum row-indexer column-indexer box-indexer"),
        on(".r2c2r2c3", "difference.1 difference.2 ratio.2 ratio.3 x v killer killer.7 extra-region"),
        on(".3.r0c3", "sandwich x-sum skyscraper"),
        on(".r2c2r2c3r3c4", "thermo slow-thermo palindrome renban whispers.3 between lockout region-sum"),
        on(".r2c2r2c3r3c4", "entropic modular nabner double-arrow zipper"),
    ];
    let pencilmarks = format!("pencilmarks.12{}", ".".repeat(35));
    families.into_iter().flatten().chain([pencilmarks]).map(|rule| six(&rule)).collect()
}

/// An empty 6x6 with `rules`.
fn six(rules: &str) -> String {
    format!("{}~1({rules})", ".".repeat(36))
}

fn svg_of(puzzle: &str) -> String {
    let scratch = Scratch::new();
    scratch.pipe(puzzle, "filter -o one.svg").exits(0);
    scratch.read("one.svg")
}

/// Each text, after the row and the column of its anchor. Those of the grid run from 1.
fn texts(svg: &str) -> Vec<(i32, i32, String)> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(text) if text.name() == QName("text") => {
                let [row, column] = ["y", "x"].map(|name| {
                    let units: f32 = text.try_get_attribute(name).unwrap().unwrap().value.parse().unwrap();
                    (units / 40.0).floor() as i32 + 1
                });
                texts.push((row, column, reader.read_text(text.name()).unwrap().to_string()));
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

/// The words under a 6x6.
fn key(svg: &str) -> String {
    Vec::from_iter(texts(svg).into_iter().filter(|text| text.0 > 6).map(|text| text.2)).join(" ")
}

#[test]
fn an_svg_file_has_each_given_in_its_cell() {
    let scratch = Scratch::new();
    for side in [9, 6] {
        scratch.run(&format!("generate --seed 1 --size {side} --format svg --dir {side}")).exits(0);
        let mut cells = vec![".".to_owned(); (side * side) as usize];
        for (row, column, text) in texts(&scratch.read(&format!("{side}/000001.svg"))) {
            cells[((row - 1) * side + column - 1) as usize] = text;
        }
        assert_eq!(cells.concat(), scratch.run(&format!("generate --seed 1 --size {side}")).stdout.trim());
    }
}

#[test]
fn every_rule_has_a_picture_of_its_own() {
    let (scratch, mut puzzles) = (Scratch::new(), every_rule());
    puzzles.push(".".repeat(36));
    scratch.pipe(puzzles.join("\n"), "filter --format svg --dir out").exits(0);
    let pictures =
        Vec::from_iter((1..=puzzles.len()).map(|number| scratch.read(&format!("out/{number:06}.svg"))));
    assert_eq!(BTreeSet::from_iter(&pictures).len(), puzzles.len());
    assert!(pictures.iter().all(|svg| !svg.contains("NaN") && texts(svg).len() < 12));
}

#[test]
fn numbers_stand_where_their_rules_are() {
    let svg = svg_of(&six(
        "killer.12.r2c3r3c2r3c3+sandwich.0.r4c0+little-killer.17.r0c3r1c4+quadruple.2.5.r4c4r4c5r5c4r5c5",
    ));
    for (row, column, text) in [(2, 3, "12"), (4, 0, "0"), (0, 3, "17"), (5, 5, "2 5")] {
        assert!(texts(&svg).contains(&(row, column, text.into())), "{text}");
    }
    // The margin is only where there are clues.
    assert!(svg.contains(r#"viewBox="-3"#), "{svg}");
    assert!(svg_of(&six("sandwich.0.r4c7")).contains(r#"viewBox="-2 -2 27"#));
}

#[test]
fn what_has_no_mark_is_stated_under_the_grid() {
    let words =
        key(&svg_of(&six("anti-knight+anti-king+disjoint+non-consecutive+negative-ratio+negative-xv")));
    for rule in ["knight", "Anti-king", "Disjoint", "neither consecutive nor double", "10 nor 5"] {
        assert!(words.contains(rule), "{rule} in {words}");
    }
    assert_eq!(key(&svg_of(&six("x.r1c1r1c2"))), "Not every possible X and V is shown.");
    assert!(key(&svg_of(&six("whispers.4.r1c1r1c2"))).contains("differ by 4 or more"));
    assert_eq!(key(&svg_of(&six("killer.3.r1c1r1c2+thermo.r4c1r4c2+diagonal-up"))), "");
}

#[test]
fn areas_that_an_outline_cannot_show_are_lettered() {
    let places = |svg: &str, wanted: &str| {
        Vec::from_iter(texts(svg).into_iter().filter(|text| text.2 == wanted).map(|text| (text.0, text.1)))
    };
    assert_eq!(places(&svg_of(&six("killer.9.r1c1r1c2r4c4")), "9a"), [(1, 1), (4, 4)]);
    let nested = svg_of(&six("killer.3.r1c1r1c2+killer.8.r1c1r2c1"));
    assert_eq!([places(&nested, "3"), places(&nested, "8a")], [vec![(1, 1)], vec![(1, 1), (2, 1)]]);
    let cloned = svg_of(&six("clone.r1c1.r2c4+clone.r2c4.r5c5"));
    assert_eq!(places(&cloned, "=a"), [(1, 1), (2, 4), (5, 5)]);
    let adjoining = svg_of(&six("extra-region.r1c1r1c2+extra-region.r2c1r2c2"));
    assert_eq!([places(&adjoining, "a"), places(&adjoining, "b")], [[(1, 1), (1, 2)], [(2, 1), (2, 2)]]);
}

#[test]
fn a_file_takes_exactly_one_picture() {
    let scratch = Scratch::new();
    scratch.write("old.svg", "old");
    scratch.pipe(lines(&[UNIQUE, UNIQUE]), "filter -o old.svg").exits(2).says("--dir");
    scratch.run("generate -n 2 -o old.svg").exits(2).says("--dir");
    scratch.pipe(UNIQUE, "filter --verdict none -o old.svg").exits(2).says("no puzzle to draw");
    assert!(scratch.read("old.svg") == "old" && !scratch.path("old.svg.partial").exists());
    for shard in [1, 2] {
        scratch.run(&format!("generate -n 2 --seed 1 --shard {shard}/2 -o {shard}.svg")).exits(0);
    }
    scratch.run("merge 1.svg 2.svg").exits(2).says("cannot merge shards of svg");
}

#[cfg(feature = "png")]
mod png {
    use std::fs::File;
    use std::io::BufReader;

    use super::*;

    struct Picture {
        width: usize,
        pixels_per_metre: u32,
        greys: Vec<u8>,
    }

    impl Picture {
        fn read(scratch: &Scratch, name: &str) -> Self {
            let file = BufReader::new(File::open(scratch.path(name)).unwrap());
            let mut reader = ::png::Decoder::new(file).read_info().unwrap();
            let mut greys = vec![0; reader.output_buffer_size().unwrap()];
            let width = reader.next_frame(&mut greys).unwrap().line_size;
            Self { width, pixels_per_metre: reader.info().pixel_dims.unwrap().xppu, greys }
        }

        /// The darkest grey within `reach` of a point. All count cells, of a grid with no clues outside.
        fn darkest(&self, side: usize, (x, y): (f32, f32), reach: f32) -> u8 {
            let pixel = |at: f32| ((at + 0.05) * self.width as f32 / (side as f32 + 0.1)) as usize;
            let rows = self.greys.chunks(self.width).take(pixel(y + reach) + 1).skip(pixel(y - reach));
            *rows.flat_map(|row| &row[pixel(x - reach)..=pixel(x + reach)]).min().unwrap()
        }
    }

    #[test]
    fn just_the_givens_have_ink_and_a_cell_is_a_centimetre_at_any_resolution() {
        let scratch = Scratch::new();
        for (option, dpi) in [("", 300.0), ("--dpi 72", 72.0), ("--dpi 600", 600.0)] {
            scratch.pipe(UNIQUE, &format!("filter -o one.png {option}")).exits(0);
            let picture = Picture::read(&scratch, "one.png");
            assert_eq!(picture.pixels_per_metre, (dpi / 0.0254_f32).round() as u32);
            assert!((picture.width as f32 / dpi * 25.4 - 91.0).abs() < 1.0);
            assert_eq!(picture.greys.len(), picture.width.pow(2));
            for (at, symbol) in UNIQUE.chars().enumerate() {
                let centre = ((at % 9) as f32 + 0.5, (at / 9) as f32 + 0.5);
                assert_eq!(picture.darkest(9, centre, 0.35) < 255, symbol != '.', "{at} at {dpi}");
            }
        }
        scratch.pipe(UNIQUE, "filter --dpi 72 -o one.svg").exits(2).says("--dpi is for --format png");
        scratch.pipe(UNIQUE, "filter --dpi 0 -o one.png").exits(2).says("--dpi");
    }

    #[test]
    fn heavy_lines_part_just_the_cells_of_different_regions() {
        let (scratch, map) = (Scratch::new(), "1112211222333443354455554");
        scratch.pipe(format!("{}~1(jigsaw.{map})", ".".repeat(25)), "filter -o one.png").exits(0);
        let (picture, map) = (Picture::read(&scratch, "one.png"), map.as_bytes());
        for (line, along) in (1..5).flat_map(|line| (0..5).map(move |along| (line, along))) {
            let (beside, middle) = (line as f32 + 0.025, along as f32 + 0.5);
            let are_heavy = [(beside, middle), (middle, beside)].map(|at| picture.darkest(5, at, 0.0) < 128);
            let (right, below) = (along * 5 + line, line * 5 + along);
            assert_eq!(are_heavy, [map[right] != map[right - 1], map[below] != map[below - 5]]);
        }
    }

    #[test]
    fn marks_differ_without_their_key_and_leave_room_to_write() {
        let (scratch, puzzles) = (Scratch::new(), every_rule());
        scratch.pipe(puzzles.join("\n"), "filter --format png --dpi 100 --dir out").exits(0);
        let mut grids = BTreeSet::new();
        for (puzzle, number) in puzzles.iter().zip(1..).filter(|(puzzle, _)| puzzle.contains("r2c2")) {
            let picture = Picture::read(&scratch, &format!("out/{number:06}.png"));
            assert!(grids.insert(picture.greys[..picture.width.pow(2)].to_vec()), "{puzzle}");
            assert!([1.5, 2.5].iter().all(|&x| picture.darkest(6, (x, 1.5), 0.15) >= 128), "{puzzle}");
        }
    }
}

#[test]
fn a_step_has_numbered_lines_and_a_chain_shows_its_start_and_its_links_within_a_cell() {
    let scratch = Scratch::new();
    let puzzle = ".79..1.5...29.........73.2..9.3..1...1..4..63..7...5....1...........9687.....6...";
    scratch.pipe(puzzle, "explain --dir out").exits(0);
    let svg = scratch.read("out/step-036.svg");
    let texts = texts(&svg);
    assert!(
        (1..=9).all(|n| texts.contains(&(0, n, n.to_string())) && texts.contains(&(n, 0, n.to_string())))
    );
    let count = |class, command| -> usize {
        svg.lines().filter(|line| line.contains(class)).map(|line| line.matches(command).count()).sum()
    };
    // Only the links in r5c3 and r9c5 join candidates that touch, and so are curves.
    assert_eq!((count("black-stroke", 'M'), count("grey-stroke", 'C')), (1, 2));

    scratch.run("generate --seed 1 --size 6 --rules thermo -o thermo.txt").exits(0);
    scratch.run("explain thermo.txt --dir thermo").exits(0);
    let svg = scratch.read("thermo/step-001.svg");
    assert!(svg.matches("<text").count() > 60 && !svg.contains("grey-fill"), "{svg}");
}

//! Compressed files and archives.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::*;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    xz_with_dictionary(bytes, 22)
}

/// An xz stream of one stored chunk. A `dictionary` of 22 is 8 MiB, and 40 is 4 GiB.
fn xz_with_dictionary(bytes: &[u8], dictionary: u8) -> Vec<u8> {
    let summed = |bytes: &[u8]| [bytes, &crc(bytes)].concat();
    let padded = |mut bytes: Vec<u8>| {
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    };
    let number = |number: usize| match number {
        ..0x80 => vec![number as u8],
        _ => vec![number as u8 | 0x80, (number >> 7) as u8],
    };
    let header = summed(&[2, 0, 0x21, 1, dictionary, 0, 0, 0]);
    let block = [&header[..], &[1], &(bytes.len() as u16 - 1).to_be_bytes(), bytes, &[0]].concat();
    let index = summed(&padded([vec![0, 1], number(block.len() + 4), number(bytes.len())].concat()));
    let footer = [index.len() as u8 / 4 - 1, 0, 0, 0, 0, 1];
    let start = [&b"\xfd7zXZ\0"[..], &summed(&[0, 1])].concat();
    [&start[..], &padded(block), &crc(bytes), &index, &crc(&footer), &footer, b"YZ"].concat()
}

type Compressor = fn(&[u8]) -> Vec<u8>;
const COMPRESSORS: [Compressor; 4] = [gzip, zstd, xz, bzip2];

/// A zip as it is written to a pipe, with each member's length after its bytes.
fn streamed_zip(members: &[(&str, &[u8])], options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new_stream(Vec::new());
    for (name, bytes) in members {
        writer.start_file(*name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn ways_to_stream() -> [SimpleFileOptions; 3] {
    let deflated = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
    [deflated, deflated.large_file(true), deflated.compression_method(zip::CompressionMethod::Stored)]
}

pub(super) fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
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
pub(super) fn unpacked(bytes: &[u8]) -> Vec<String> {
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
    for compress in COMPRESSORS {
        let streams = lines.each_ref().map(|line| compress(line.as_bytes())).concat();
        assert_eq!(unpacked(&streams), expected);
        for step in [1, 3, 7] {
            let puzzles: Vec<_> =
                stream(&streams, step, &keeping()).iter().map(|it| outcome(&it.1)).collect();
            assert_eq!(puzzles, [PUZZLE, OTHER]);
        }
    }
    assert_eq!(unpacked(&[bzip2(b""), bzip2(PUZZLE.as_bytes())].concat()), expected[..1]);
}

#[test]
fn zeros_may_follow_a_compressed_tar_but_nothing_else_may() {
    for compress in COMPRESSORS {
        let mut packed = compress(&tar(&[("a", PUZZLE.as_bytes())]));
        packed.resize(10_240, 0);
        assert_eq!(unpacked(&packed), [format!("-!/a {PUZZLE}")]);
        packed.extend(OTHER.as_bytes());
        let got = unpacked(&packed);
        assert!(got.len() == 2 && got[1].contains("damaged or truncated"), "{got:?}");
    }
}

#[test]
fn a_compressed_file_that_is_cut_or_altered_ends_in_an_error() {
    for compress in COMPRESSORS {
        let packed = compress(format!("{PUZZLE}\n{OTHER}\n").as_bytes());
        for length in 10..packed.len() {
            let got = unpacked(&packed[..length]);
            let (last, rows) = got.split_last().unwrap();
            assert!(last.contains("damaged or truncated"), "{length}: {got:?}");
            assert!(rows.iter().all(|row| row.ends_with(PUZZLE) || row.ends_with(OTHER)), "{got:?}");
        }
    }
    let mut altered = xz(format!("{PUZZLE}\n").as_bytes());
    altered[27] = b'.';
    assert!(unpacked(&altered).last().unwrap().contains("damaged or truncated xz"));
}

#[test]
fn a_window_is_read_up_to_the_limit_and_refused_as_too_large_past_it() {
    // A frame of one raw block, whose window is a power of two.
    let zstd = |bits: u8| {
        let block = (81u32 << 3 | 1).to_le_bytes();
        [&[0x28, 0xb5, 0x2f, 0xfd, 0, (bits - 10) << 3], &block[..3], PUZZLE.as_bytes()].concat()
    };
    for packed in [zstd(31), xz_with_dictionary(PUZZLE.as_bytes(), 37)] {
        assert_eq!(unpacked(&packed), [format!("- {PUZZLE}")]);
    }
    for packed in [zstd(32), xz_with_dictionary(PUZZLE.as_bytes(), 40)] {
        let got = unpacked(&packed);
        assert!(got.len() == 1 && got[0].ends_with("the limit of 2 GiB"), "{got:?}");
    }
}

#[test]
fn a_member_may_be_packed_by_deflate64_and_an_unknown_method_is_no_damage() {
    // Text with no repeat of the greatest length is packed alike by both methods, so only the number differs.
    let mut archive = streamed_zip(&[("a", PUZZLE.as_bytes())], ways_to_stream()[0]);
    let directory = memchr::memmem::find(&archive, b"PK\x01\x02").unwrap();
    (archive[8], archive[directory + 10]) = (9, 9);
    assert_eq!(unpacked(&archive), [format!("-!/a {PUZZLE}")]);
    (archive[8], archive[directory + 10]) = (98, 98);
    assert!(unpacked(&archive)[0].ends_with("not supported: 98; unpack the zip archive first"));
}

#[test]
fn members_that_share_a_name_are_all_read() {
    let members = [("twin-1", PUZZLE.as_bytes()), ("twin-2", OTHER.as_bytes())];
    let streamed = ways_to_stream().map(|options| streamed_zip(&members, options));
    for mut archive in streamed.into_iter().chain([zip(&members)]) {
        while let Some(at) = memchr::memmem::find(&archive, b"twin-2") {
            archive[at + 5] = b'1';
        }
        assert_eq!(unpacked(&archive), [format!("-!/twin-1 {PUZZLE}"), format!("-!/twin-1 {OTHER}")]);
    }
}

#[test]
fn a_streamed_zip_keeps_the_rows_before_any_cut() {
    let text = format!("{PUZZLE}\n{OTHER}\n");
    let members = [("a", text.as_bytes()), ("empty.md", b""), ("b", text.as_bytes())];
    let rows = [("a", PUZZLE), ("a", OTHER), ("b", PUZZLE), ("b", OTHER)]
        .map(|(name, row)| format!("-!/{name} {row}"));
    for options in ways_to_stream() {
        let archive = streamed_zip(&members, options);
        let mut counts = Vec::new();
        for length in 4..archive.len() {
            let got = unpacked(&archive[..length]);
            let (last, kept) = got.split_last().unwrap();
            assert!(last.contains("damaged or truncated") && rows.starts_with(kept), "{length}: {got:?}");
            counts.push(kept.len());
        }
        counts.dedup();
        assert_eq!(counts, [0, 1, 2, 3, 4]);
    }
}

#[test]
fn spreadsheets_go_to_the_workbook_reader_and_other_office_files_are_skipped() {
    let ole = |stream: &str| {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(stream).unwrap().write_all(b"nothing that can be read").unwrap();
        file.into_inner().into_inner()
    };
    let open_document = |kind: &str| {
        let media_type = format!("application/vnd.oasis.opendocument.{kind}");
        zip(&[("mimetype", media_type.as_bytes()), ("content.xml", b"<")])
    };
    for other in [ole("WordDocument"), open_document("text")] {
        assert_eq!(unpacked(&zip(&[("a", &other), ("b", PUZZLE.as_bytes())])), [format!("-!/b {PUZZLE}")]);
        assert!(unpacked(&other)[0].contains("file that is no "));
    }
    for (name, empty_book) in [("a.xls", ole("Workbook")), ("a.ods", open_document("spreadsheet"))] {
        let got = unpacked(&zip(&[(name, &empty_book)]));
        assert!(
            got.len() == 1 && got[0].starts_with(&format!("-!/{name} 0: damaged or truncated")),
            "{got:?}"
        );
    }
}

#[test]
fn what_spark_leaves_beside_its_parts_is_skipped() {
    let names = [
        "_SUCCESS",
        "_metadata",
        "_common_metadata",
        "_committed_71",
        "_started_71",
        "part-0.crc",
        "README.xz",
    ];
    let mut members: Vec<(&str, &[u8])> = names.iter().map(|&name| (name, &b"?"[..])).collect();
    members.push(("_part-0", PUZZLE.as_bytes()));
    assert_eq!(unpacked(&tar(&members)), [format!("-!/_part-0 {PUZZLE}")]);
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

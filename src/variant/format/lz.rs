//! lz-string, which packs the JSON of a link: LZW over UTF-16, in pieces of six bits.
//!
//! Both ends keep a table of the phrases so far. A code is as wide as the table's length, with its low bit
//! first. The crates for it cannot stop at a limit, and a short link can unpack to gigabytes.

use foldhash::HashMap;

/// The codes before a new 8-bit or 16-bit unit, and the last. They take the first places of the table.
const NARROW: u32 = 0;
const WIDE: u32 = 1;
const END: u32 = 2;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Error {
    Damaged,
    TooLong,
}

fn width(table_length: usize) -> u32 {
    usize::BITS - table_length.leading_zeros()
}

/// A piece has its high bit first.
fn reversed(piece: u8) -> u8 {
    piece.reverse_bits() >> 2
}

/// The text, if it has at most `limit` units. No piece is taken after the one that ends it.
pub(super) fn unpack(mut pieces: impl Iterator<Item = u8>, limit: usize) -> Result<String, Error> {
    let (mut bits, mut count) = (0_u64, 0);
    let mut take = |width: u32| {
        while count < width {
            bits |= u64::from(reversed(pieces.next().ok_or(Error::Damaged)?)) << count;
            count += 6;
        }
        let number = bits & ((1 << width) - 1);
        (bits, count) = (bits >> width, count - width);
        Ok(number as u32)
    };
    // Every phrase is somewhere in the text already.
    let (mut text, mut table, mut previous) = (Vec::<u16>::new(), vec![0..0; 3], 0..0);
    loop {
        let start = text.len();
        match take(width(table.len()))? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW | WIDE) => {
                text.push(take(8 << code)? as u16);
                table.push(start..start + 1);
            }
            code if (code as usize) < table.len() => text.extend_from_within(table[code as usize].clone()),
            code if code as usize == table.len() && start > 0 => {
                text.extend_from_within(previous.clone());
                text.push(text[previous.start]);
            }
            _ => return Err(Error::Damaged),
        }
        if text.len() > limit {
            return Err(Error::TooLong);
        }
        table.extend((start > 0).then_some(previous.start..start + 1));
        previous = start..text.len();
    }
}

pub(super) fn pack(text: &str) -> Vec<u8> {
    let (mut pieces, mut bits, mut count) = (Vec::new(), 0_u64, 0);
    let mut put = |number: u32, width: u32| {
        (bits, count) = (bits | u64::from(number) << count, count + width);
        while count >= 6 {
            pieces.push(reversed(bits as u8 & 63));
            (bits, count) = (bits >> 6, count - 6);
        }
    };
    // A phrase by the code of all but its last unit, and that unit.
    let mut table: HashMap<(Option<u32>, u16), u32> = HashMap::default();
    let (mut units, mut previous) = (text.encode_utf16().peekable(), None);
    while let Some(first) = units.next() {
        let (known, is_new) = (table.len() + 3, !table.contains_key(&(None, first)));
        let mut code = *table.entry((None, first)).or_insert(known as u32);
        if previous.is_some() {
            table.insert((previous, first), table.len() as u32 + 3);
        }
        if is_new {
            let kind = if first < 256 { NARROW } else { WIDE };
            put(kind, width(known));
            put(first.into(), 8 << kind);
        } else {
            while let Some(&longer) = units.peek().and_then(|&next| table.get(&(Some(code), next))) {
                code = longer;
                units.next();
            }
            put(code, width(known));
        }
        previous = Some(code);
    }
    put(END, width(table.len() + 3));
    put(0, 6);
    pieces
}

//! The pages of a column chunk, less any whose declared sizes cannot be true.
//!
//! The library allocates what a page declares, and a failed allocation ends the process.

use std::sync::Arc;

use parquet::basic::Encoding;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::Length;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;

use super::source::{refusal, varints};
use super::{FORMAT, Source};
use crate::read::Fault;
use crate::read::fault::MAX_BYTES;

pub(super) fn open(
    file: &Arc<Source>,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
    let end = u64::try_from(start).ok().zip(u64::try_from(chunk.compressed_size()).ok());
    if end.is_none_or(|(start, length)| start + length > file.len()) {
        return Err(refusal(Fault::damaged(FORMAT, "a column lies outside the file")));
    }
    let pages = SerializedPageReader::new(Arc::clone(file), chunk, rows, None)?;
    let values_left = chunk.num_values().try_into().unwrap_or(0);
    Ok(Box::new(Pages { pages, column: chunk.column_descr_ptr(), values_left }))
}

struct Pages {
    pages: SerializedPageReader<Source>,
    column: ColumnDescPtr,
    values_left: u64,
}

impl Pages {
    fn is_possible(&mut self, page: &Page) -> bool {
        let (count, buffer) = (u64::from(page.num_values()), &page.buffer()[..]);
        if page.is_dictionary_page() {
            return count <= buffer.len() as u64;
        }
        let Some(left) = self.values_left.checked_sub(count).filter(|_| count <= MAX_BYTES as u64) else {
            return false;
        };
        self.values_left = left;
        let mut values = self.after_levels(page, buffer);
        let runs = match page.encoding() {
            Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
            Encoding::DELTA_BYTE_ARRAY => 2,
            _ => 0,
        };
        (0..runs).all(|_| values.is_empty() || pass_lengths(&mut values, count).is_some())
    }

    fn after_levels<'p>(&self, page: &Page, mut buffer: &'p [u8]) -> &'p [u8] {
        if let Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } = *page {
            return buffer
                .get(def_levels_byte_len as usize + rep_levels_byte_len as usize..)
                .unwrap_or_default();
        }
        for _ in [self.column.max_rep_level(), self.column.max_def_level()].iter().filter(|&&most| most > 0) {
            let after =
                |(length, rest): (&[u8; 4], &'p [u8])| rest.get(u32::from_le_bytes(*length) as usize..);
            buffer = buffer.split_first_chunk().and_then(after).unwrap_or_default();
        }
        buffer
    }
}

/// Passes a run of delta-encoded lengths, unless it declares more than `most` of them.
fn pass_lengths(bytes: &mut &[u8], most: u64) -> Option<()> {
    fn number(bytes: &mut &[u8]) -> Option<u64> {
        let length = 1 + bytes.iter().position(|&byte| byte < 128)?;
        varints(bytes.split_off(..length)?).next()
    }
    let (block, parts, count, _first) = (number(bytes)?, number(bytes)?, number(bytes)?, number(bytes)?);
    let part = block.checked_div(parts).filter(|&part| part > 0 && block <= 1 << 20 && count <= most)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        let _least = number(bytes)?;
        for &width in bytes.split_off(..parts as usize)?.iter().take(left.div_ceil(part) as usize) {
            *bytes = bytes.get((part * u64::from(width) / 8) as usize..).unwrap_or_default();
        }
        left = left.saturating_sub(block);
    }
    Some(())
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        match self.pages.get_next_page()? {
            Some(page) if !self.is_possible(&page) => {
                Err(refusal(Fault::damaged(FORMAT, "a page declares more values than it can hold")))
            }
            page => Ok(page),
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }

    fn at_record_boundary(&mut self) -> Result<bool> {
        self.pages.at_record_boundary()
    }
}

impl Iterator for Pages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

//! Cutting a shard back into the rows that were written to it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::iter;
use std::path::{Path, PathBuf};

use crate::write::{Format, TableFormat};

pub(super) type Rows = Box<dyn Iterator<Item = io::Result<Vec<u8>>>>;

/// The rows of `file`, without its header and separators.
pub(super) fn of(file: &Path, format: Format) -> io::Result<Rows> {
    let mut reader = BufReader::with_capacity(1 << 15, Reopening { path: file.into(), position: 0 });
    let (is_whole, headers): (fn(&mut Vec<u8>) -> bool, usize) = match format {
        #[cfg(feature = "parquet")]
        Format::Table(TableFormat::Parquet) => {
            return Ok(Box::new(crate::write::parquet::restage(File::open(file)?)?));
        }
        Format::Table(TableFormat::Csv | TableFormat::Tsv) => (|row| closes_its_quotes(row), 1),
        Format::Layout(layout) if !layout.separator().is_empty() => (drops_its_separator, 0),
        _ => (|_| true, 0),
    };
    let next = move || {
        let mut row = Vec::new();
        while reader.read_until(b'\n', &mut row)? > 0 && !is_whole(&mut row) {}
        Ok((!row.is_empty()).then_some(row))
    };
    Ok(Box::new(iter::repeat_with(next).map_while(Result::transpose).skip(headers)))
}

fn closes_its_quotes(row: &[u8]) -> bool {
    memchr::memchr_iter(b'"', row).count().is_multiple_of(2)
}

fn drops_its_separator(row: &mut Vec<u8>) -> bool {
    row.ends_with(b"\n\n") && row.pop().is_some()
}

/// A file that is open only while it is read, so that there may be more shards than descriptors.
struct Reopening {
    path: PathBuf,
    position: u64,
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&length| self.position += length as u64)
    }
}

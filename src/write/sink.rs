//! Encoded rows on their way to a destination.

use std::io;
use std::path::PathBuf;

use super::{Destination, Table};

pub(crate) struct Sink {
    destination: Destination,
    #[cfg(feature = "parquet")]
    parquet: Option<super::parquet::Encoder>,
    has_failed: bool,
}

impl Sink {
    pub(crate) fn new(destination: Destination) -> Self {
        Self {
            destination,
            #[cfg(feature = "parquet")]
            parquet: None,
            has_failed: false,
        }
    }

    /// Starts a table. Whatever is written next must be its rows.
    pub(crate) fn begin(&mut self, table: &Table) -> io::Result<()> {
        #[cfg(feature = "parquet")]
        if table.format() == super::TableFormat::Parquet {
            self.parquet = Some(super::parquet::Encoder::new(table)?);
        }
        self.write(&table.header())
    }

    /// Writes whole rows.
    pub(crate) fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        #[cfg(feature = "parquet")]
        if let Some(encoder) = &mut self.parquet {
            let ready = encoder.push(rows)?;
            return self.emit(&ready);
        }
        self.emit(rows)
    }

    pub(crate) fn commit(&mut self) -> io::Result<()> {
        self.end()?;
        self.destination.commit()
    }

    /// Gives up, and returns the file that keeps the whole rows so far, if there are any.
    pub(crate) fn abandon(mut self) -> Option<PathBuf> {
        if !self.has_failed {
            let _ = self.end();
        }
        self.destination.abandon()
    }

    /// Writes what the format needs after the last row.
    fn end(&mut self) -> io::Result<()> {
        #[cfg(feature = "parquet")]
        if let Some(encoder) = self.parquet.take() {
            self.emit(&encoder.finish()?)?;
        }
        Ok(())
    }

    fn emit(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.destination.write(bytes).inspect_err(|_| self.has_failed = true)
    }
}

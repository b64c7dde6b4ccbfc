//! Parquet, a batch of rows at a time. Only the columns that bear on the records are decoded.
//!
//! A `leaf` decodes one column chunk from its `pages`. `nesting` puts the leaves of a column back together
//! as a value, and `scalar` gives the values their types. `stored` carries them to a Parquet output as they are.

mod leaf;
mod nesting;
mod pages;
mod scalar;
mod source;
pub(crate) mod stored;

use std::cell::RefCell;
use std::sync::Arc;

use leaf::{Leaf, LeafReader};
use nesting::Node;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
pub(crate) use source::Source;

use super::guarded;
use crate::read::fields::Value;
use crate::read::table::{Columns, Row, Rows};
use crate::read::{Fault, Options, Record};

const FORMAT: &str = "Parquet file";
/// How many of the first rows may be needed to settle the columns, since some may be null.
const SAMPLE_ROWS: usize = 32;

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Self {
        match error {
            ParquetError::External(cause) if cause.is::<Self>() => {
                cause.downcast().map_or(Self::NoPuzzle, |fault| *fault)
            }
            ParquetError::NYI(_) => {
                Self::Unsupported("a Parquet file with a codec or an encoding that is not read")
            }
            _ => Self::damaged(FORMAT, error),
        }
    }
}

pub(in crate::read) struct Table {
    file: Arc<Source>,
    metadata: ParquetMetaData,
    /// One for each column at the top of the schema.
    nodes: Vec<Node>,
    pub(in crate::read) columns: Option<Columns>,
}

/// The same rows of each leaf, or `None` for one that is not read.
type Batch<'l> = &'l [Option<Leaf>];

impl Table {
    pub(in crate::read) fn open(file: Source, options: &Options) -> Result<Self, Fault> {
        guarded(FORMAT, || {
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&file)?;
            let nodes = Node::of_schema(metadata.file_metadata().schema())?;
            let mut table = Self { file: Arc::new(file), metadata, nodes, columns: None };
            table.columns = table.settle(options)?;
            Ok(table)
        })
    }

    /// The columns, unless there are no rows.
    fn settle(&self, options: &Options) -> Result<Option<Columns>, Fault> {
        let fields = self.metadata.file_metadata().schema().get_fields();
        let names: Vec<String> = fields.iter().map(|field| field.name().into()).collect();
        let Some(group) = self.metadata.row_groups().iter().find(|group| group.num_rows() > 0) else {
            return Ok(None);
        };
        let mut sample = None;
        self.batches(group, &vec![true; names.len()], SAMPLE_ROWS, &mut |batch, rows| {
            let columns = |row| {
                let values: Vec<Value> =
                    self.nodes.iter().map(|node| node.value(batch, row, &mut Vec::new())).collect();
                Columns::new(&names, &values, options)
            };
            sample = Some((0..rows).map(columns).find(Columns::is_settled).unwrap_or_else(|| columns(0)));
            false
        })?;
        if let Some(columns) = sample.as_mut().filter(|_| options.want_stored) {
            let schema =
                stored::Schema::new(self.metadata.file_metadata(), columns.spans().map(|(span, _)| span));
            Arc::make_mut(&mut columns.heading).stored = Some(schema);
        }
        Ok(sample.filter(|_| !names.is_empty()))
    }

    /// Passes on the records of a batch at a time, for as long as `emit` wants more.
    pub(in crate::read) fn read(
        &self,
        options: &Options,
        emit: &mut dyn FnMut(Vec<Record>) -> bool,
    ) -> Result<(), Fault> {
        /// So many lists of 81 integers stay in the cache.
        const BATCH_ROWS: usize = 128;
        let Some(columns) = &self.columns else { return Ok(()) };
        columns.fault.clone().map_or(Ok(()), Err)?;
        let wanted: Vec<bool> =
            columns.spans().flat_map(|(span, is_read)| span.map(move |_| is_read)).collect();
        let (mut rows, mut goes_on) = (Rows::new(columns, options), true);
        for group in self.metadata.row_groups() {
            guarded(FORMAT, || {
                self.batches(group, &wanted, BATCH_ROWS, &mut |batch, count| {
                    let cursors = RefCell::new(Vec::new());
                    rows.records.reserve(count);
                    for row in 0..count {
                        let field = |at: usize| self.nodes[at].value(batch, row, &mut cursors.borrow_mut());
                        let before = rows.records.len();
                        rows.push(&Row { field, width: wanted.len(), line: 0, is_typed: false });
                        if options.want_stored {
                            self.keep_stored(&mut rows.records[before..], columns, batch, row);
                        }
                    }
                    goes_on = emit(std::mem::take(&mut rows.records));
                    goes_on
                })
            })?;
            if !goes_on {
                return Ok(());
            }
        }
        emit(rows.finish());
        Ok(())
    }

    fn keep_stored(&self, records: &mut [Record], columns: &Columns, batch: Batch, row: usize) {
        let copies = records.iter_mut().filter_map(|record| record.extras.as_mut()?.row.as_mut());
        for copy in copies.filter(|copy| Arc::ptr_eq(&copy.heading, &columns.heading)) {
            let pack = |at: usize| stored::pack(batch[self.nodes[at].leaves.clone()].iter().flatten(), row);
            copy.stored = columns.spans().map(|(span, _)| pack(span.start)).collect();
        }
    }

    /// Decodes the `wanted` columns of a row group, for as long as `visit` wants more rows.
    fn batches(
        &self,
        group: &RowGroupMetaData,
        wanted: &[bool],
        most_rows: usize,
        visit: &mut dyn FnMut(Batch, usize) -> bool,
    ) -> Result<(), Fault> {
        const BATCH_BYTES: usize = 8 << 20;
        let mut left = usize::try_from(group.num_rows()).map_err(|error| Fault::damaged(FORMAT, error))?;
        let row_bytes = usize::try_from(group.total_byte_size()).unwrap_or(0) / left.max(1);
        let most_rows = (BATCH_BYTES / row_bytes.max(1)).clamp(1, most_rows);
        let mut readers = Vec::new();
        for (node, &is_wanted) in self.nodes.iter().zip(wanted).filter(|_| left > 0) {
            for leaf in node.leaves.clone() {
                let open = || LeafReader::open(&self.file, group.column(leaf), left);
                readers.push(is_wanted.then(open).transpose()?);
            }
        }
        while left > 0 {
            let rows = left.min(most_rows);
            let read = |reader: &mut Option<LeafReader>| reader.as_mut().map(|it| it.read(rows)).transpose();
            if !visit(&readers.iter_mut().map(read).collect::<Result<Vec<_>, _>>()?, rows) {
                break;
            }
            left -= rows;
        }
        Ok(())
    }
}

//! Workbooks and Parquet files, whose cells have types.

use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::feed::{Feed, Origin};
use super::input::Input;
use super::stream::Text;
use crate::read::chunk::Step;
use crate::read::document::sheet::Sheet;
use crate::read::document::{Stored, workbook};
use crate::read::layout::Layout;
use crate::read::{Fault, Record, text};

impl Feed {
    pub(super) fn workbook(&mut self, reader: Stored, origin: &Origin) {
        let given_up = self.open(origin.name.clone());
        let outcome = workbook::read(reader, &mut |sheet| self.sheet(sheet, &given_up));
        self.close(outcome);
    }

    fn sheet(&mut self, sheet: &Sheet, given_up: &AtomicBool) {
        let options = Arc::clone(&self.options);
        if sheet.read_table(&options, &mut |records| self.records(records)) {
            return;
        }
        let is_sound = |drawing: &[u8]| {
            let (records, _) = text::read(drawing, &options);
            !records.is_empty() && records.iter().all(|record| record.sudoku().is_ok())
        };
        match (sheet.drawing(), sheet.uncomputed()) {
            (Err(fault), _) => self.records(vec![Record::fault(0, fault)]),
            (Ok(drawing), Some(cause)) if !is_sound(&drawing) => self.records(vec![cause]),
            (Ok(drawing), _) => self.body(Text::new(Input::whole(drawing)), Layout::TEXT, given_up),
        }
    }

    fn close(&mut self, outcome: Result<(), Fault>) {
        self.records(Vec::from_iter(outcome.err().map(|fault| Record::fault(0, fault))));
        self.step(Step::Close);
    }

    #[cfg(feature = "parquet")]
    pub(super) fn parquet(
        &mut self,
        input: Input,
        origin: &Origin,
        file: Option<&File>,
    ) -> Result<(), Fault> {
        use crate::read::document::parquet::{Source, Table};
        let source = match file {
            Some(file) => Source::File(file.try_clone()?),
            None => Source::Held(input.hold_whole()?.into()),
        };
        let options = Arc::clone(&self.options);
        let table = Table::open(source, &options)?;
        if table.columns.as_ref().is_some_and(|it| it.is_report) && !origin.named && !options.read_reports {
            self.skip(origin.name.clone(), crate::read::SkipReason::Report);
            return Ok(());
        }
        let given_up = self.open(origin.name.clone());
        let outcome = table.read(&options, &mut |records| {
            self.records(records);
            !self.is_closed() && !given_up.load(std::sync::atomic::Ordering::Relaxed)
        });
        self.close(outcome);
        Ok(())
    }

    #[cfg(not(feature = "parquet"))]
    pub(super) fn parquet(&mut self, _: Input, _: &Origin, _: Option<&File>) -> Result<(), Fault> {
        Err(Fault::Unsupported("a Parquet file, and this gridmill was built without the parquet feature"))
    }
}

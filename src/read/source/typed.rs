//! Workbooks and Parquet files, whose cells have types.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Arc;

use super::feed::{Feed, Origin};
use super::input::Input;
use super::stream::Text;
use crate::read::chunk::Step;
use crate::read::document::workbook;
use crate::read::{Fault, Record};

impl Feed {
    pub(super) fn workbook(&mut self, reader: impl Read + Seek, origin: &Origin) {
        let given_up = self.open(origin.name.clone(), true);
        let options = Arc::clone(&self.options);
        let outcome = workbook::read(reader, &mut |sheet| {
            let mut text = Text::new(Input::whole(sheet));
            let layout = text.layout(&options);
            self.body(text, layout, &given_up);
        });
        self.step(Step::records(Vec::from_iter(outcome.err().map(|fault| Record::fault(0, fault))), 0));
        self.step(Step::Close);
    }

    #[cfg(feature = "parquet")]
    pub(super) fn parquet(
        &mut self,
        input: Input,
        origin: &Origin,
        file: Option<&File>,
    ) -> Result<(), Fault> {
        use crate::read::document::parquet::Csv;
        let table = match file {
            Some(file) => Csv::open(file.try_clone()?)?,
            None => Csv::open(bytes::Bytes::from(input.hold_whole()?))?,
        };
        let types = table.types.clone();
        self.text(Input::stored(table), origin.clone(), Some(types));
        Ok(())
    }

    #[cfg(not(feature = "parquet"))]
    pub(super) fn parquet(&mut self, _: Input, _: &Origin, _: Option<&File>) -> Result<(), Fault> {
        Err(Fault::Unsupported("a Parquet file, and this gridmill was built without the parquet feature"))
    }
}

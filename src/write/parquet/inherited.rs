//! The types that a Parquet output takes over from the Parquet input whose columns it copies.

use std::sync::Arc;

use parquet::file::metadata::KeyValue;
use parquet::schema::types::Type;

use super::type_of;
use crate::read::{Copied, TableRow, stored};
use crate::write::{Field, Kind, Value};

#[derive(Clone, Debug, Default)]
pub(in crate::write) struct Inherited {
    /// For each column whose type is no [`Kind`].
    types: Vec<Option<Arc<Type>>>,
    input: Option<stored::Schema>,
}

impl Inherited {
    /// Gives `fields` the types of their `sources`. One that is a [`Kind`] can also take values from other files.
    pub(in crate::write) fn from(
        input: &stored::Schema,
        sources: impl Iterator<Item = Option<usize>>,
        fields: &mut [Field],
    ) -> Self {
        let inherit = |(source, field): (Option<usize>, &mut Field)| {
            let stored = input.types[source?].as_ref()?;
            let is_kind = |&kind: &Kind| type_of(kind).is_ok_and(|own| are_alike(&own, stored));
            let kind = [Kind::Text, Kind::Count, Kind::Decimal, Kind::Truth].into_iter().find(is_kind);
            field.kind = kind.unwrap_or(field.kind);
            kind.is_none().then(|| Arc::clone(stored))
        };
        Self { types: sources.zip(fields).map(inherit).collect(), input: Some(input.clone()) }
    }

    pub(super) fn type_of(&self, column: usize) -> Option<&Arc<Type>> {
        self.types.get(column)?.as_ref()
    }

    /// The input's notes for Arrow, if the output has the very same `types`.
    pub(super) fn notes_for(&self, types: &[Arc<Type>]) -> Option<Vec<KeyValue>> {
        let input = self.input.as_ref()?;
        let are_the_same = input.types.iter().map(Option::as_ref).eq(types.iter().map(Some));
        input.arrow.clone().filter(|_| are_the_same).map(|note| vec![note])
    }

    /// A cell of `row` as a value of `column`, or an empty one if their types differ.
    pub(in crate::write) fn copy<'a>(
        &self,
        column: usize,
        kind: Kind,
        row: &'a TableRow,
        at: usize,
    ) -> Value<'a> {
        let own = row.heading.stored.as_ref().and_then(|schema| schema.types[at].as_ref());
        let suits = match (self.type_of(column), kind, &row.cells[at]) {
            (Some(wanted), ..) => {
                let is_alike = own.is_some_and(|own| Arc::ptr_eq(own, wanted) || are_alike(own, wanted));
                return if is_alike { Value::Stored(&row.stored[at]) } else { Value::Empty };
            }
            (_, Kind::Text, _) => true,
            (_, Kind::Count, Copied::Json(json)) => json.parse::<i64>().is_ok(),
            (_, Kind::Truth, Copied::Json(json)) => json.parse::<bool>().is_ok(),
            (_, Kind::Decimal, Copied::Json(text) | Copied::Text(text)) => text.parse::<f64>().is_ok(),
            _ => false,
        };
        if suits { Value::copy_of(&row.cells[at]) } else { Value::Empty }
    }
}

fn are_alike(one: &Type, other: &Type) -> bool {
    stored::renamed(one, "").is_ok_and(|one| stored::renamed(other, "").is_ok_and(|other| one == other))
}

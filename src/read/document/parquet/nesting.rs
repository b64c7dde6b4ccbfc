//! Lists and structs, put back together from the levels of their leaves.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::schema::types::Type;

use super::leaf::{Cursor, Leaf, run_length};
use super::{Batch, scalar};
use crate::read::Fault;
use crate::read::fault::MAX_NESTING;
use crate::read::fields::{Member, Members, Value};

/// A value takes far more room than its levels do, so a larger one is not put together.
const MOST_VALUES: usize = 1 << 20;

pub(super) struct Node {
    pub(super) leaves: Range<usize>,
    shape: Shape,
}

enum Shape {
    Leaf,
    Struct(Vec<(String, Node)>),
    /// Null below this definition level.
    Optional(i16, Box<Node>),
    /// Empty below the definition level, and continued by the repetition level.
    List(Depth, Box<Node>),
}

#[derive(Clone, Copy, Default)]
struct Depth {
    definition: i16,
    repetition: i16,
    nesting: usize,
}

impl Node {
    pub(super) fn of_schema(schema: &Type) -> Result<Vec<Self>, Fault> {
        let mut leaves = 0;
        schema
            .get_fields()
            .iter()
            .map(|field| Self::of(field, false, Depth::default(), &mut leaves))
            .collect()
    }

    /// `is_wrapper` marks the repeated group that a LIST puts around each item.
    fn of(field: &Type, is_wrapper: bool, mut depth: Depth, leaves: &mut usize) -> Result<Self, Fault> {
        let (info, first) = (field.get_basic_info(), *leaves);
        let repetition = if info.has_repetition() { info.repetition() } else { Repetition::REQUIRED };
        depth.definition += i16::from(repetition != Repetition::REQUIRED);
        depth.repetition += i16::from(repetition == Repetition::REPEATED);
        depth.nesting += 1;
        if depth.nesting > MAX_NESTING {
            return Err(Fault::DEEP_NESTING);
        }
        let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP);
        let shape = match field {
            Type::PrimitiveType { .. } => {
                *leaves += 1;
                Shape::Leaf
            }
            Type::GroupType { fields, .. } => match fields.as_slice() {
                [] => return Err(Fault::damaged(super::FORMAT, "a group has no columns")),
                [only] if is_list || is_wrapper => {
                    // Early writers made these groups the items themselves.
                    let wraps = is_list && only.name() != "array" && !only.name().ends_with("_tuple");
                    Self::of(only, wraps, depth, leaves)?.shape
                }
                _ => {
                    let member = |it: &Type| Ok((it.name().into(), Self::of(it, false, depth, leaves)?));
                    Shape::Struct(fields.iter().map(|it| &**it).map(member).collect::<Result<_, Fault>>()?)
                }
            },
        };
        let inner = Self { leaves: first..*leaves, shape };
        Ok(match repetition {
            Repetition::REQUIRED => inner,
            Repetition::OPTIONAL => {
                Self { leaves: first..*leaves, shape: Shape::Optional(depth.definition, inner.into()) }
            }
            Repetition::REPEATED => Self { leaves: first..*leaves, shape: Shape::List(depth, inner.into()) },
        })
    }

    /// The value of a top column in one row. `cursors` is room to work in.
    pub(super) fn value<'l>(&self, batch: Batch<'l>, row: usize, cursors: &mut Vec<Cursor>) -> Value<'l> {
        cursors.resize(batch.len(), Cursor::default());
        let mut count = 0;
        for at in self.leaves.clone() {
            let Some(leaf) = &batch[at] else { return Value::Null };
            let Range { start, end } = leaf.row(row);
            (cursors[at], count) = (start, count + end.level - start.level);
        }
        if count > MOST_VALUES {
            return Value::Opaque("a list with more than the limit of a million values");
        }
        self.take(batch, cursors)
    }

    /// The value at the cursors, which then stand after it.
    fn take<'l>(&self, batch: Batch<'l>, cursors: &mut [Cursor]) -> Value<'l> {
        let first = self.leaves.start;
        let Some(leaf) = &batch[first] else { return Value::Null };
        let definition = leaf.definition(cursors[first].level);
        match &self.shape {
            Shape::Optional(level, _) | Shape::List(Depth { definition: level, .. }, _)
                if definition < *level =>
            {
                cursors[self.leaves.clone()].iter_mut().for_each(|cursor| cursor.level += 1);
                if matches!(self.shape, Shape::List(..)) { Value::list([]) } else { Value::Null }
            }
            Shape::Optional(_, inner) => inner.take(batch, cursors),
            Shape::Leaf => {
                let Cursor { level, value } = cursors[first];
                cursors[first] = Cursor { level: level + 1, value: value + 1 };
                scalar::value(leaf, value)
            }
            Shape::Struct(members) => {
                let member =
                    |(name, node): &(String, Self)| Member::new(name.clone(), node.take(batch, cursors));
                Value::Object(Members::Held(members.iter().map(member).collect()))
            }
            Shape::List(depth, item) => item.digits(leaf, *depth, &mut cursors[first]).unwrap_or_else(|| {
                let mut items = Vec::with_capacity(9);
                while items.is_empty() || leaf.repetition(cursors[first].level) == depth.repetition {
                    items.push(item.take(batch, cursors));
                }
                Value::list(items)
            }),
        }
    }

    /// A whole list of these items at once, if they are small integers or nine rows of nine, and none is null.
    fn digits<'l>(&self, leaf: &'l Leaf, depth: Depth, cursor: &mut Cursor) -> Option<Value<'l>> {
        /// The repetition levels of a 9x9 after its first cell.
        const NINE_ROWS: [i16; 80] = {
            let (mut levels, mut row) = ([2; 80], 1);
            while row < 9 {
                (levels[9 * row - 1], row) = (1, row + 1);
            }
            levels
        };
        let (small, rest) = (leaf.small.as_ref()?, leaf.levels.repetition.get(cursor.level + 1..)?);
        let length = 1 + run_length(rest, depth.repetition, if depth.repetition == 1 { 80 } else { 8 });
        let digits = small.get(cursor.value..cursor.value + length)?;
        let value = match self.present() {
            Shape::Leaf => Value::Digits(digits),
            Shape::List(_, cell)
                if matches!(cell.present(), Shape::Leaf) && rest[..length - 1] == NINE_ROWS =>
            {
                Value::List(Members::NineRows(digits.try_into().ok()?))
            }
            _ => return None,
        };
        let defined = leaf.levels.definition.get(cursor.level..cursor.level + length)?;
        (run_length(defined, leaf.column.max_def_level(), length) == length).then(|| {
            *cursor = Cursor { level: cursor.level + length, value: cursor.value + length };
            value
        })
    }

    /// Its shape where it is not null.
    fn present(&self) -> &Shape {
        if let Shape::Optional(_, inner) = &self.shape { inner.present() } else { &self.shape }
    }
}

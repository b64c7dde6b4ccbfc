//! What a stored value means, by the annotation of its column.

use chrono::{DateTime, NaiveTime};
use parquet::basic::{ConvertedType as Converted, LogicalType as Logical, TimeUnit};
use parquet::schema::types::ColumnDescriptor;

use super::leaf::{Leaf, Values};
use crate::read::fields::Value;

const BINARY: Value = Value::Opaque("binary data, such as a picture, where the puzzle should be");

pub(super) fn value(leaf: &Leaf, at: usize) -> Value<'_> {
    let column = &*leaf.column;
    let is_unsigned = matches!(column.converted_type(), Converted::UINT_32 | Converted::UINT_64);
    let value = match &leaf.values {
        Values::Truths(values) => values.get(at).map(|&truth| Value::Truth(truth)),
        Values::Int32(values) if is_unsigned => {
            values.get(at).map(|it| Value::Integer(it.cast_unsigned().into()))
        }
        Values::Int64(values) if is_unsigned => {
            values.get(at).map(|it| Value::Number(it.cast_unsigned().to_string().into()))
        }
        Values::Int32(values) => values.get(at).and_then(|&number| integer(number.into(), column)),
        Values::Int64(values) => values.get(at).and_then(|&number| integer(number, column)),
        Values::Int96(values) => values.get(at).and_then(|moment| timestamp(moment.to_nanos(), 1, false)),
        Values::Floats(values) => {
            values.get(at).map(|number| float(format!("{number:?}"), number.is_finite()))
        }
        Values::Doubles(values) => {
            values.get(at).map(|number| float(format!("{number:?}"), number.is_finite()))
        }
        Values::Bytes(values) => values.get(at).and_then(|value| bytes(value.data(), column)),
    };
    value.unwrap_or(BINARY)
}

/// Whether the integers of a column are just numbers.
pub(super) fn is_plain_integer(column: &ColumnDescriptor) -> bool {
    use Converted::{INT_8, INT_16, INT_32, INT_64, NONE, UINT_8, UINT_16, UINT_32, UINT_64};
    matches!(column.logical_type_ref(), None | Some(Logical::Integer(_)))
        && [NONE, INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64]
            .contains(&column.converted_type())
}

fn integer(number: i64, column: &ColumnDescriptor) -> Option<Value<'static>> {
    const MILLI: i64 = 1_000_000;
    const MICRO: i64 = 1000;
    let nanos = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => MILLI,
        TimeUnit::MICROS => MICRO,
        TimeUnit::NANOS => 1,
    };
    match (column.logical_type_ref(), column.converted_type()) {
        (Some(Logical::Timestamp(it)), _) => timestamp(number, nanos(&it.unit), it.is_adjusted_to_u_t_c),
        (Some(Logical::Time(it)), _) => time(number, nanos(&it.unit)),
        (_, Converted::TIMESTAMP_MILLIS) => timestamp(number, MILLI, true),
        (_, Converted::TIMESTAMP_MICROS) => timestamp(number, MICRO, true),
        (_, Converted::TIME_MILLIS) => time(number, MILLI),
        (_, Converted::TIME_MICROS) => time(number, MICRO),
        (_, Converted::DATE) => {
            Some(text(DateTime::from_timestamp(number.checked_mul(86_400)?, 0)?.date_naive()))
        }
        (_, Converted::DECIMAL) => decimal(number.into(), column),
        _ => Some(Value::Integer(number)),
    }
}

fn text(value: impl std::fmt::Debug) -> Value<'static> {
    Value::Text(format!("{value:?}").into())
}

/// Whole seconds and the nanoseconds over, in `count` units of `nanos` each.
fn seconds(count: i64, nanos: i64) -> (i64, u32) {
    let per_second = 1_000_000_000 / nanos;
    (count.div_euclid(per_second), (count.rem_euclid(per_second) * nanos) as u32)
}

fn timestamp(count: i64, nanos: i64, is_utc: bool) -> Option<Value<'static>> {
    let (seconds, nanos) = seconds(count, nanos);
    let moment = DateTime::from_timestamp(seconds, nanos)?;
    Some(if is_utc { text(moment) } else { text(moment.naive_utc()) })
}

fn time(count: i64, nanos: i64) -> Option<Value<'static>> {
    let (seconds, nanos) = seconds(count, nanos);
    NaiveTime::from_num_seconds_from_midnight_opt(seconds.try_into().ok()?, nanos).map(text)
}

fn decimal(unscaled: i128, column: &ColumnDescriptor) -> Option<Value<'static>> {
    let scale = usize::try_from(column.type_scale()).ok().filter(|&scale| scale < 100)?;
    let digits = format!("{:0width$}", unscaled.unsigned_abs(), width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let (sign, point) = (if unscaled < 0 { "-" } else { "" }, if scale > 0 { "." } else { "" });
    Some(Value::Number(format!("{sign}{whole}{point}{fraction}").into()))
}

/// JSON has no word for an infinite number, or for one that is not a number.
fn float(written: String, is_finite: bool) -> Value<'static> {
    if is_finite { Value::Number(written.into()) } else { Value::Text(written.into()) }
}

fn bytes<'a>(bytes: &'a [u8], column: &ColumnDescriptor) -> Option<Value<'a>> {
    match (column.logical_type_ref(), column.converted_type()) {
        (_, Converted::DECIMAL) if bytes.len() <= 16 => {
            let sign = if bytes.first()?.cast_signed() < 0 { -1 } else { 0 };
            decimal(bytes.iter().fold(sign, |number, &byte| number << 8 | i128::from(byte)), column)
        }
        (Some(Logical::Uuid), _) => {
            let hex = format!("{:032x}", u128::from_be_bytes(bytes.try_into().ok()?));
            Some(Value::Text(
                [&hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]].join("-").into(),
            ))
        }
        (Some(Logical::Float16), _) | (_, Converted::DECIMAL | Converted::INTERVAL) => None,
        _ => str::from_utf8(bytes).ok().map(|text| Value::Text(text.into())),
    }
}

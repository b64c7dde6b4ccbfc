//! Types whose values are known by name, on the command line and in reports.

/// Text that is not a [`Rating`](crate::rate::Rating), or is no name of the type that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseError(pub(crate) String);

/// Implements `Display` and `FromStr` for types that have `ALL` and `name`.
macro_rules! known_by_name {
    ($($type:ty),*) => {$(
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Reads the name that `Display` writes, in any case.
        impl std::str::FromStr for $type {
            type Err = $crate::rate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::named::find(&Self::ALL[..], Self::name, text)
            }
        }
    )*};
}

pub(crate) use known_by_name;

pub(crate) fn find<T: Copy>(all: &[T], name: fn(T) -> &'static str, text: &str) -> Result<T, ParseError> {
    let named = all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text));
    named.ok_or_else(|| {
        ParseError(format!("one of {}", Vec::from_iter(all.iter().copied().map(name)).join(", ")))
    })
}

//! The typed values that tables and documents hold.

use std::borrow::Cow;
use std::rc::Rc;

use crate::read::Copied;

#[derive(Clone)]
pub(in crate::read) enum Value<'a> {
    Null,
    Truth(bool),
    Integer(i64),
    /// Any number, as it is written.
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// A list of small integers.
    Digits(&'a [i8]),
    List(Members<'a>),
    Object(Members<'a>),
    /// Something with no text, and why no puzzle is read from it.
    Opaque(&'static str),
}

/// A member of an object, or with no name an item of a list.
#[derive(Clone)]
pub(in crate::read) struct Member<'a> {
    pub(in crate::read) name: Cow<'a, str>,
    pub(in crate::read) value: Value<'a>,
    /// Where it starts in the text of its document. Empty if it has none.
    pub(in crate::read) place: &'a str,
}

/// Takes a member, and says whether it wants more.
pub(in crate::read) type Visit<'v, 'a> = &'v mut dyn FnMut(Member<'a>) -> bool;

#[derive(Clone)]
pub(in crate::read) enum Members<'a> {
    Held(Rc<[Member<'a>]>),
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet stores lists so"))]
    NineRows(&'a [i8; 81]),
    /// Part of a document, and the parser that opens one level of it. No tree of a large document is built.
    Written(&'a str, for<'t> fn(&'t str, Visit<'_, 't>)),
}

impl<'a> Member<'a> {
    pub(in crate::read) fn new(name: impl Into<Cow<'a, str>>, value: Value<'a>) -> Self {
        Self { name: name.into(), value, place: "" }
    }
}

impl<'a> Value<'a> {
    /// No grid is written in fewer bytes: it is a 4x4 that has lost two cells.
    const SHORTEST_GRID: usize = 14;

    pub(in crate::read) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Members::Held(items.into_iter().map(|item| Member::new("", item)).collect()))
    }

    /// Visits the members or items, if it has any.
    pub(in crate::read) fn each(&self, mut visit: impl FnMut(Member<'a>) -> bool) {
        match self {
            Self::Digits(digits) => {
                digits.iter().all(|&digit| visit(Member::new("", Self::Integer(digit.into()))));
            }
            Self::List(members) | Self::Object(members) => match members {
                Members::Held(members) => _ = members.iter().cloned().all(visit),
                Members::NineRows(cells) => {
                    cells.chunks(9).all(|row| visit(Member::new("", Self::Digits(row))));
                }
                Members::Written(text, open) => open(text, &mut visit),
            },
            _ => {}
        }
    }

    pub(in crate::read) fn any(&self, mut wanted: impl FnMut(&Member<'a>) -> bool) -> bool {
        let mut found = false;
        self.each(|member| {
            found = wanted(&member);
            !found
        });
        found
    }

    /// The members or items, unless there are more than `most`.
    pub(in crate::read) fn members(&self, most: usize) -> Option<Vec<Member<'a>>> {
        let mut members = Vec::new();
        self.each(|member| {
            members.push(member);
            members.len() <= most
        });
        (members.len() <= most).then_some(members)
    }

    pub(in crate::read) fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Digits(_))
    }

    pub(in crate::read) fn has_members(&self) -> bool {
        self.is_list() || matches!(self, Self::Object(_))
    }

    pub(in crate::read) fn is_missing(&self) -> bool {
        matches!(self, Self::Null) || self.as_str().is_some_and(|text| text.trim().is_empty())
    }

    /// Whether there is room in it for a grid.
    pub(in crate::read) fn is_roomy(&self) -> bool {
        self.size() >= Self::SHORTEST_GRID
    }

    /// About how many bytes it takes to write.
    pub(in crate::read) fn size(&self) -> usize {
        match self {
            Self::Null | Self::Truth(_) | Self::Integer(_) | Self::Opaque(_) => 1,
            Self::Number(text) | Self::Text(text) => text.len(),
            Self::Digits(digits) => 2 * digits.len(),
            Self::List(members) | Self::Object(members) => match members {
                Members::Held(members) => members.iter().map(|member| member.value.size() + 1).sum(),
                Members::NineRows(cells) => 2 * cells.len(),
                Members::Written(text, _) => text.len(),
            },
        }
    }

    pub(in crate::read) fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A string's own text, nothing for null, and anything else as JSON.
    pub(in crate::read) fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Null | Self::Opaque(_) => "".into(),
            Self::Number(text) | Self::Text(text) => text.as_ref().into(),
            _ => self.json().unwrap_or_default().into(),
        }
    }

    pub(in crate::read) fn copied(&self) -> Copied {
        match self {
            Self::Null => Copied::Null,
            Self::Text(text) => Copied::Text(text.as_ref().into()),
            _ => self.json().map_or(Copied::Lost, Copied::Json),
        }
    }

    /// `None` if any of it is opaque.
    fn json(&self) -> Option<String> {
        let string = |text: &str| serde_json::Value::from(text).to_string();
        let joined = |parts: Option<Vec<String>>| parts.map(|parts| parts.join(","));
        Some(match self {
            Self::Null => "null".into(),
            Self::Truth(truth) => truth.to_string(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => number.as_ref().into(),
            Self::Text(text) => string(text),
            Self::Digits(digits) => serde_json::to_string(digits).ok()?,
            Self::List(Members::Written(text, _)) | Self::Object(Members::Written(text, _)) => (*text).into(),
            Self::List(Members::NineRows(cells)) | Self::Object(Members::NineRows(cells)) => {
                serde_json::to_string(cells.as_chunks::<9>().0).ok()?
            }
            Self::List(Members::Held(items)) => {
                format!("[{}]", joined(items.iter().map(|item| item.value.json()).collect())?)
            }
            Self::Object(Members::Held(members)) => {
                let pair = |it: &Member| Some(format!("{}:{}", string(&it.name), it.value.json()?));
                format!("{{{}}}", joined(members.iter().map(pair).collect())?)
            }
            Self::Opaque(_) => return None,
        })
    }
}

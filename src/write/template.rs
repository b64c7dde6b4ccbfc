//! Text with a puzzle's number and columns in it, as in `{number}-{difficulty}`.

use std::str::FromStr;

use super::{Column, Value};

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Piece>);

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    /// With the least number of digits, if it is given.
    Number(Option<usize>),
    Column(Column),
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            let (field, after) = after.split_once('}').ok_or("a { has no }")?;
            pieces.extend([Piece::Text(before.into()), field.trim().parse()?]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.into()));
        let template = Self(pieces);
        if template.text().contains('}') { Err("a } has no {".into()) } else { Ok(template) }
    }
}

impl FromStr for Piece {
    type Err = String;

    fn from_str(field: &str) -> Result<Self, String> {
        match field.split_once(':').map_or((field, None), |(name, width)| (name, Some(width.parse()))) {
            ("number", None) => Ok(Self::Number(None)),
            ("number", Some(Ok(width @ 1..=20))) => Ok(Self::Number(Some(width))),
            ("number", _) => Err("a width is from 1 to 20, as in {number:3}".into()),
            _ => field.parse().map(Self::Column).map_err(|error| format!("in braces, {error}, or number")),
        }
    }
}

impl Template {
    pub(crate) fn number() -> Self {
        Self(vec![Piece::Number(None)])
    }

    pub(crate) fn of(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }

    /// All that stands outside the braces.
    pub(crate) fn text(&self) -> String {
        texts(&self.0).collect()
    }

    /// Without `.extension` at its end, in either case.
    pub(crate) fn without_extension(mut self, extension: &str) -> Self {
        if let Some(Piece::Text(text)) = self.0.last_mut()
            && let Some(dot) = text.rfind('.').filter(|dot| text[dot + 1..].eq_ignore_ascii_case(extension))
        {
            text.truncate(dot);
        }
        self
    }

    /// The texts before its first number and those after it, in lower case, and the number's own width.
    pub(super) fn around_number(&self) -> Option<([Vec<String>; 2], Option<usize>)> {
        self.0.iter().enumerate().find_map(|(at, piece)| {
            let Piece::Number(width) = piece else { return None };
            Some((
                [&self.0[..at], &self.0[at..]].map(|it| texts(it).map(str::to_lowercase).collect()),
                *width,
            ))
        })
    }

    pub(super) fn numbers(&self) -> usize {
        self.0.iter().filter(|piece| matches!(piece, Piece::Number(_))).count()
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = Column> {
        self.0.iter().filter_map(|piece| if let Piece::Column(column) = piece { Some(*column) } else { None })
    }

    /// The text of each of its columns, given their values.
    pub(crate) fn fields<'a>(&self, value: impl Fn(Column) -> Value<'a>) -> Vec<String> {
        self.columns().map(|column| value(column).into_text()).collect()
    }

    /// `number` has `width` digits or more, unless the template says otherwise.
    pub(crate) fn fill(&self, fields: &[String], number: u64, width: usize) -> String {
        let mut fields = fields.iter();
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Number(own) => format!("{number:0width$}", width = own.unwrap_or(width)),
            Piece::Column(_) => fields.next().cloned().unwrap_or_default(),
        };
        self.0.iter().map(text).collect()
    }
}

fn texts(pieces: &[Piece]) -> impl Iterator<Item = &str> {
    pieces.iter().filter_map(|piece| if let Piece::Text(text) = piece { Some(&**text) } else { None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_filled_in_once_and_mistakes_refused() {
        let template: Template = "{number:2} {label}, {number}".parse().unwrap();
        assert_eq!(template.fill(&["{number}".into()], 7, 4), "07 {number}, 0007");
        for text in ["{label", "label}", "{}", "{lable}", "{number:0}", "{label:3}"] {
            assert!(text.parse::<Template>().is_err(), "{text}");
        }
    }
}

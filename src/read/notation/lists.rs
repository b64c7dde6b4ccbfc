//! Array literals, as programs print them.

pub(in crate::read) const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

/// The part of a line that belongs to an array literal, without `grid = np.array(` or `dtype=int8)`.
pub(in crate::read) fn list_in(body: &str) -> Option<&str> {
    if !body.contains(['[', ']', '{', '}'])
        && !body.trim_start().starts_with(['(', ')'])
        && !body.contains("((")
    {
        return None;
    }
    let body =
        &body[..["dtype", "device="].iter().filter_map(|word| body.find(word)).min().unwrap_or(body.len())];
    let value = body.split_once('=').map_or(body, |(_, value)| value);
    let value = value.rsplit_once("[]").map_or(value, |(_, value)| value);
    let opening = value.find(['[', '{', '(']).filter(|&at| is_name(&value[..at]));
    Some(&value[opening.unwrap_or(0)..]).filter(|list| list.contains(BRACKETS))
}

pub(in crate::read) fn is_name(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

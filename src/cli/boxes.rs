//! Keeping the boxes with what is written. Digits alone are read back in the usual boxes of their side.

use std::sync::Once;

use super::console;
use crate::grid::Shape;
use crate::write::{Column, Format, Layout};

/// Warns, once in a run, if one of `shapes` would be read back as another from output in `format`.
/// `columns` are those of a table.
pub(super) fn warn_if_lost(shapes: impl IntoIterator<Item = Shape>, format: Format, columns: &[Column]) {
    static ONCE: Once = Once::new();
    let advice = match format {
        Format::Layout(Layout::Grid | Layout::Fpuzzles | Layout::Link) => return,
        _ if format.is_picture() => return,
        Format::Layout(_) => "--format grid",
        Format::Table(_) if columns.contains(&Column::Box) => return,
        Format::Table(_) if !columns.iter().any(|column| column.holds_a_grid()) => return,
        Format::Table(_) => "--with box",
    };
    if let Some(shape) = shapes.into_iter().find(|shape| shape.is_unusual()) {
        ONCE.call_once(|| {
            console::warning(format_args!(
                "the output does not show its {shape} boxes; read it with --box {shape}, or write it with {advice}"
            ));
        });
    }
}

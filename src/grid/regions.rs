//! Grids whose digits number regions, as a jigsaw's layout does.

use super::{Cell, Grid, Shape};

impl Grid {
    /// Whether each digit, and the blank, marks one connected area of as many cells as a row has, or none.
    pub(crate) fn is_region_map(&self) -> bool {
        let (labels, side) = (self.digits(), self.shape.side());
        // Most grids fail at their first cell. Stripes are likelier a foolish answer than regions.
        let are_rows = || labels.chunks(side).all(|row| row.iter().all(|&it| it == row[0]));
        let are_columns = || labels[side..] == labels[..labels.len() - side];
        if labels[0] != labels[1] && labels[0] != labels[side] || are_rows() || are_columns() {
            return false;
        }
        let mut is_seen = vec![false; labels.len()];
        let mut areas = 0;
        for start in 0..labels.len() {
            let (mut open, mut size) = (vec![start], 0);
            while let Some(at) = open.pop() {
                if labels[at] == labels[start] && !std::mem::replace(&mut is_seen[at], true) {
                    size += 1;
                    open.extend((at % side > 0).then(|| at - 1));
                    open.extend((at % side + 1 < side).then_some(at + 1));
                    open.extend(at.checked_sub(side));
                    open.extend((at + side < labels.len()).then_some(at + side));
                }
            }
            if size > 0 && (size != side || areas & 1 << labels[start] != 0) {
                return false;
            }
            areas |= 1_u32 << labels[start];
        }
        true
    }

    /// Whether a region map only draws the grid's own boxes.
    pub(crate) fn is_box_map(&self) -> bool {
        let corner = |shape: Shape, cell: Cell| {
            let (row, column) = (cell.row(), cell.column());
            Cell::new(row - row % shape.box_rows(), column - column % shape.box_columns())
        };
        self.shape.cells().all(|cell| self.get(cell) == self.get(corner(self.shape, cell)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_connected_and_of_one_size() {
        let kind = |cells| (Grid::of(cells).is_region_map(), Grid::of(cells).is_box_map());
        assert_eq!(kind("1122112233443344"), (true, true));
        assert_eq!(kind("...1.21132213332"), (false, false));
        assert_eq!(kind("...12.1122312333"), (true, false));
        for cells in [
            "1234341221434321",
            "12..34.........1",
            "................",
            "1111222233334444",
            "1234123412341234",
        ] {
            assert!(!Grid::of(cells).is_region_map(), "{cells}");
        }
    }
}

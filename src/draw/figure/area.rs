//! The geometry of sets of cells, each given by its centre.

use crate::draw::Point;

/// Whether two cells share a side or a corner, or are one.
pub(super) fn touch(one: Point, other: Point) -> bool {
    (one - other).length() < 1.5
}

/// The parts whose cells are joined by their sides. Each starts with its earliest cell.
pub(super) fn pieces(cells: &[Point]) -> Vec<Vec<Point>> {
    let (mut rest, mut pieces) = (cells.to_vec(), Vec::new());
    while !rest.is_empty() {
        let (mut piece, mut next) = (vec![rest.remove(0)], 0);
        while let Some(&cell) = piece.get(next) {
            piece.extend(rest.extract_if(.., |other| (*other - cell).length() == 1.0));
            next += 1;
        }
        pieces.push(piece);
    }
    pieces
}

/// The corners of each loop around `cells`, `inset` from their edge. The first loop is an outer one if
/// the first cell is the earliest, and then ends at that cell's top left.
pub(super) fn outline(cells: &[Point], inset: f32) -> Vec<Vec<Point>> {
    let [rightward, .., upward] = Point::WAYS;
    let (mut loops, mut tops_walked) = (Vec::new(), Vec::new());
    for &start in cells {
        if cells.contains(&(start + upward)) || tops_walked.contains(&start) {
            continue;
        }
        // Walks along the edge of one cell at a time, with the area on the right hand.
        let (mut cell, mut way, mut corners) = (start, rightward, Vec::new());
        loop {
            tops_walked.extend((way == rightward).then_some(cell));
            let (ahead, right) = (cell + way, way.turned());
            let vertex = cell + (way - right) * 0.5;
            if !cells.contains(&ahead) {
                corners.push(vertex + (right - way) * inset);
                way = right;
            } else if cells.contains(&(ahead - right)) {
                corners.push(vertex + (right + way) * inset);
                (cell, way) = (ahead - right, right * -1.0);
            } else {
                cell = ahead;
            }
            if (cell, way) == (start, rightward) {
                break;
            }
        }
        loops.push(corners);
    }
    loops
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::point;

    /// By the shoelace formula. A hole runs the other way, and so counts against the total.
    fn enclosed(corners: &[Point]) -> f32 {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(from, to)| from.x * to.y - to.x * from.y).sum::<f32>() / 2.0
    }

    #[test]
    fn an_outline_encloses_just_its_cells_whatever_their_holes_and_pieces() {
        for set in 0..1 << 12 {
            let members = (0..12).filter(|at| set >> at & 1 == 1);
            let cells: Vec<Point> =
                members.map(|at| point((at % 4) as f32 + 0.5, (at / 4) as f32 + 0.5)).collect();
            let areas: Vec<f32> = outline(&cells, 0.0).iter().map(|corners| enclosed(corners)).collect();
            assert_eq!(areas.iter().sum::<f32>(), cells.len() as f32, "{set:b}");
            assert_eq!(areas.iter().filter(|&&area| area > 0.0).count(), pieces(&cells).len(), "{set:b}");
        }
    }
}

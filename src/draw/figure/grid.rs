//! The lines between cells and between regions, and the diagonals.

use super::{Figure, area};
use crate::draw::{Ink, Path, Pen, point};
use crate::variant::{Rule, Slope, Spot, Variant};

/// The width of a line between cells, over that of the frame.
const THIN: f32 = 0.27;
const DIAGONAL: Pen = Pen::round(Ink::Grey, 0.035);

impl Figure {
    pub(super) fn grid(&mut self, variant: Option<&Variant>) {
        let (shape, border) = (self.shape, self.look.border);
        self.drawing.stroke(self.ruling(1, 1), Pen::square(Ink::Rule, THIN * border));
        let mut borders = self.ruling(shape.band_rows(), shape.box_columns());
        if let Some(variant) = variant.filter(|_| shape.is_flat()) {
            borders = [self.ruling(shape.side(), shape.side()), self.regions(&variant.regions)]
                .into_iter()
                .collect();
        }
        self.drawing.stroke(borders, Pen::square(Ink::Border, border));
    }

    /// Lines right across the grid, after every so many rows and columns.
    fn ruling(&self, rows: usize, columns: usize) -> Path {
        let end = self.shape.side() as f32;
        let every = |cells| (0..=self.shape.side()).step_by(cells).map(|line| line as f32);
        let across = every(rows).map(|y| [point(0.0, y), point(end, y)]);
        across.chain(every(columns).map(|x| [point(x, 0.0), point(x, end)])).map(Path::line).collect()
    }

    /// The borders of regions that are not boxes. What borders cannot show gets a tag.
    fn regions(&mut self, regions: &[Vec<Spot>]) -> Path {
        for region in regions {
            if area::pieces(&self.centres(region)).len() > 1 {
                let letter = self.letter();
                self.tag(region, &letter);
                self.key.say(super::key::SAME_LETTER);
            }
        }
        let spots = (0..self.shape.cell_count()).map(|spot| spot as Spot);
        let strays: Vec<Spot> = spots.filter(|spot| !regions.iter().any(|it| it.contains(spot))).collect();
        if !regions.is_empty() && !strays.is_empty() {
            self.tag(&strays, "×");
            self.key.say("A cell marked × is in no region.");
        }
        regions
            .iter()
            .flat_map(|region| area::outline(&self.centres(region), 0.0))
            .map(Path::polygon)
            .collect()
    }

    pub(super) fn diagonals(&mut self, rules: &[Rule]) {
        let end = self.shape.side() as f32;
        for (slope, from, to) in [(Slope::Falling, 0.0, end), (Slope::Rising, end, 0.0)] {
            if rules.contains(&Rule::Diagonal(slope)) {
                self.drawing.stroke(Path::line([point(0.0, from), point(end, to)]), DIAGONAL);
            }
        }
    }
}

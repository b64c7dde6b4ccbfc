//! Grids as SVG.

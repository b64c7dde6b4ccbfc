//! The rules, as a setter draws them. Digits may repeat unless a rule says that they differ.

/// A cell's place in row order.
pub(crate) type Spot = u8;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Rule {
    /// The digits of a long diagonal differ.
    Diagonal(Slope),
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// The first cells of all regions differ, and the second, and so on.
    Disjoint,
    /// Neighbours with no dot between them do not differ by 1.
    NonConsecutive,
    /// Neighbours with no dot between them are in none of the ratios that dots show, or else not 1 to 2.
    NegativeRatio,
    /// Neighbours with no X or V between them sum to neither 10 nor 5.
    NegativeXv,
    /// These cells differ.
    ExtraRegion(Vec<Spot>),
    /// These cells differ, and sum to the total if there is one.
    Cage {
        cells: Vec<Spot>,
        total: Option<u16>,
    },
    Edge(Edge, [Spot; 2]),
    Mark(Mark, Spot),
    /// Each digit is in the cells at least as often as it is listed.
    Quadruple {
        cells: Vec<Spot>,
        digits: Vec<u8>,
    },
    /// The cells of each pair are equal.
    Clone(Vec<[Spot; 2]>),
    /// A clue beside the grid, and the cells that it looks along, nearest first. `from` is its row and
    /// column, where the grid's run from 1.
    Outside {
        kind: Outside,
        from: [u8; 2],
        cells: Vec<Spot>,
        value: u16,
    },
    /// The line, less its first cell, sums to the circle. That cell is in the circle, whose cells are in
    /// row order and spell a decimal number.
    Arrow {
        circle: Vec<Spot>,
        line: Vec<Spot>,
    },
    Line(Line, Vec<Spot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Slope {
    /// From the top left.
    Falling,
    /// From the bottom left.
    Rising,
}

/// A sign between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Edge {
    /// A white dot: they differ by this much.
    Difference(u8),
    /// A black dot: one is this many times the other.
    Ratio(u8),
    /// They sum to 10.
    X,
    /// They sum to 5.
    V,
}

/// A sign in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Mark {
    Odd,
    Even,
    /// Below each neighbour that lacks this mark.
    Minimum,
    /// Above each neighbour that lacks this mark.
    Maximum,
    /// Its digit names the row in which its column holds its row's number.
    RowIndexer,
    /// Its digit names the column in which its row holds its column's number.
    ColumnIndexer,
    /// The same, for the places in its region.
    BoxIndexer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Outside {
    /// The sum of the digits between the smallest and the largest.
    Sandwich,
    /// The sum of as many digits as the first says.
    XSum,
    /// How many digits exceed all before them.
    Skyscraper,
    /// The sum of a diagonal.
    LittleKiller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Line {
    /// It rises from its first cell.
    Thermometer,
    /// It never falls.
    SlowThermometer,
    Palindrome,
    /// Its cells hold an unbroken run of digits, in any order.
    Renban,
    /// Each step changes the digit by at least this much.
    Whispers(u8),
    /// The inner digits lie strictly between the ends.
    Between,
    /// The ends differ by at least half the side, rounded down, and the inner digits lie strictly outside them.
    Lockout,
    /// Its pieces between region borders have one sum.
    RegionSum,
    /// Any three cells in a row hold a low, a middle and a high digit.
    Entropic,
    /// Any three cells in a row differ modulo 3.
    Modular,
    /// Any two of its digits differ by at least 2.
    Nabner,
    /// The ends sum to the same as the inner cells.
    DoubleArrow,
    /// Cells equally far from the middle have one sum, which is the middle digit if there is one.
    Zipper,
}

//! Rectangles of two digits in two boxes. The digits can be swapped, so a corner must be given.

/// Where each digit of a solution stands in each row and in each column.
#[derive(Clone)]
pub(super) struct Rectangles {
    column_in_row: [[u8; 10]; 9],
    row_in_column: [[u8; 10]; 9],
}

/// The other two lines of each line's band or stack.
const BESIDE: [[usize; 2]; 9] = [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];

impl Rectangles {
    pub(super) fn of(solution: &[u8; 81]) -> Self {
        let mut this = Self { column_in_row: [[0; 10]; 9], row_in_column: [[0; 10]; 9] };
        for (row, digits) in solution.as_chunks::<9>().0.iter().enumerate() {
            for (column, &digit) in digits.iter().enumerate() {
                this.column_in_row[row][usize::from(digit)] = column as u8;
                this.row_in_column[column][usize::from(digit)] = row as u8;
            }
        }
        this
    }

    /// Whether the blank `cell` is a corner of a rectangle that has no given.
    #[inline(always)]
    pub(super) fn is_open_at(&self, cell: usize, givens: &[u8; 81], solution: &[u8; 81]) -> bool {
        let (row, column, digit) = (cell / 9, cell % 9, usize::from(solution[cell]));
        // The far corner holds the cell's digit.
        let is_open = |far_row: usize, far_column: usize| {
            let (across, down) = (row * 9 + far_column, far_row * 9 + column);
            (solution[across] == solution[down])
                & (givens[across] | givens[down] | givens[far_row * 9 + far_column] == 0)
        };
        (0..2).fold(false, |found, side| {
            let (other_row, other_column) = (BESIDE[row][side], BESIDE[column][side]);
            found
                | is_open(other_row, self.column_in_row[other_row][digit].into())
                | is_open(self.row_in_column[other_column][digit].into(), other_column)
        })
    }
}

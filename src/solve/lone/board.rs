//! One node of a lone search: the places left to each digit, and how they are narrowed.

use std::array;

use super::band::{self, Band};

#[derive(Clone, Copy)]
pub(super) struct Board {
    /// By band and then by digit, so that a vector holds several digits and needs no shuffle.
    places: [[Band; 9]; 3],
    /// The cells not known to have just one candidate.
    open: [Band; 3],
}

/// Where propagation ends.
pub(super) enum Status {
    Dead,
    Solved,
    Stalled,
}

/// One cell: the number of its band, and its bit there.
#[derive(Clone, Copy)]
pub(super) struct Spot(usize, Band);

impl Board {
    pub(super) fn new(digits: &[u8; 81]) -> Self {
        // Sixteen entries spare a bounds check.
        let mut holding = [[0; 16]; 3];
        for index in 0..27 {
            for (number, holding) in holding.iter_mut().enumerate() {
                holding[usize::from(digits[number * 27 + index] % 16)] |= band::cell(index);
            }
        }
        Self {
            places: holding.map(|holding| array::from_fn(|digit| holding[0] | holding[digit + 1])),
            open: holding.map(|holding| holding[0]),
        }
    }

    /// The digits of a solved board.
    pub(super) fn digits(&self) -> [u8; 81] {
        let mut digits = [0; 81];
        for (digits, places) in digits.chunks_exact_mut(27).zip(self.places) {
            for (digit, mut places) in (1..).zip(places) {
                for _row in 0..3 {
                    digits[band::index_of_first(places)] = digit;
                    places &= places - 1;
                }
            }
        }
        digits
    }

    /// Sweeps until no more cells close. A full board gets one more sweep, which checks it.
    pub(super) fn propagate(&mut self) -> Status {
        loop {
            let mut singles = [[0; 9]; 3];
            // The compiler vectorises a loop of eight, but not one of nine.
            for digit in 0..8 {
                self.narrow(digit, &mut singles);
            }
            self.narrow(8, &mut singles);

            let (mut broken, mut closed) = (0, 0);
            for ((places, open), singles) in self.places.iter_mut().zip(&mut self.open).zip(&singles) {
                let taken = singles.iter().fold(0, |taken, single| taken | single);
                let (mut once, mut twice) = (0, 0);
                for (places, single) in places.iter_mut().zip(singles) {
                    *places = *places & !taken | single;
                    twice |= once & *places;
                    once |= *places;
                }
                // A closed cell is not taken only if its digit is twice in its row, or gone.
                let (empty, contested, repeated) = (!once, taken & twice, !*open & !taken);
                broken |= (empty | contested | repeated) & band::ALL;
                closed |= *open & !twice;
                *open = twice;
            }
            if broken != 0 {
                return Status::Dead;
            }
            if closed == 0 {
                return if self.open == [0; 3] { Status::Solved } else { Status::Stalled };
            }
        }
    }

    /// Applies the rules to one digit, and notes the cells that it must take.
    #[inline(always)]
    fn narrow(&mut self, digit: usize, singles: &mut [[Band; 9]; 3]) {
        let within = |number: usize| {
            let places = self.places[number][digit];
            let placed = places & !self.open[number];
            band::pair_rows_with_boxes(places & !band::whole_rows(placed) | placed)
        };
        let narrowed = band::pair_columns_with_boxes([within(0), within(1), within(2)]);
        for (number, places) in narrowed.into_iter().enumerate() {
            self.places[number][digit] = places;
            singles[number][digit] = band::alone_in_row(places);
        }
    }

    /// The first open cell in row order. There must be one.
    pub(super) fn first_open_cell(&self) -> Spot {
        let number = self.open.iter().take_while(|&&open| open == 0).count();
        Spot(number, lowest(self.open[number]))
    }

    /// A cell with two candidates, from the band that has most of them; failing that, any open cell.
    pub(super) fn best_cell(&self) -> Spot {
        let mut best = Spot(0, 0);
        for (number, places) in self.places.iter().enumerate() {
            let (mut once, mut twice, mut thrice) = (0, 0, 0);
            for places in places {
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            let pairs: Band = twice & !thrice;
            if pairs.count_ones() > best.1.count_ones() {
                best = Spot(number, pairs);
            }
        }
        match best {
            Spot(_, 0) => self.first_open_cell(),
            Spot(number, pairs) => Spot(number, lowest(pairs)),
        }
    }

    /// Takes a cell's smallest candidate from this board, and returns the board in which it is placed.
    pub(super) fn split(&mut self, Spot(number, cell): Spot) -> Self {
        let mut guess = *self;
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for (rest, guessed) in self.places[number].iter_mut().zip(&mut guess.places[number]) {
            let candidate = *rest & cell;
            *rest ^= candidate & !once;
            *guessed ^= candidate & once;
            thrice |= twice & candidate;
            twice |= once & candidate;
            once |= candidate;
        }
        guess.open[number] &= !cell;
        self.open[number] &= !cell | thrice;
        guess
    }
}

fn lowest(cells: Band) -> Band {
    cells & cells.wrapping_neg()
}

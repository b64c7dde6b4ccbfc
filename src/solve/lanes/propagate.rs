use super::kernel::Memory;
use super::node::NINES;
use super::vector::Vector;

macro_rules! each {
    ($index:ident => $value:expr) => {
        [
            {
                let $index = 0;
                $value
            },
            {
                let $index = 1;
                $value
            },
            {
                let $index = 2;
                $value
            },
        ]
    };
}

pub(super) struct Cells<V> {
    /// More than one candidate.
    pub(super) open: [V; 81],
    /// Not claimed by a digit so far in this sweep.
    free: [V; 81],
    pub(super) alive: V,
}

#[inline(always)]
fn any<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
fn others<V: Vector>(three: [V; 3], index: usize) -> V {
    three[(index + 1) % 3] | three[(index + 2) % 3]
}

#[inline(always)]
fn matched<V: Vector>(has: [[V; 3]; 3], fixed: [[V; 3]; 3]) -> [[V; 3]; 3] {
    let can = each!(line => each!(at => has[line][at].without(others(fixed[line], at))));
    let rising = each!(start => can[0][start] & can[1][(start + 1) % 3] & can[2][(start + 2) % 3]);
    let falling = each!(start => can[0][start] & can[1][(start + 2) % 3] & can[2][(start + 1) % 3]);
    each!(line => each!(at => rising[(at + 3 - line) % 3] | falling[(at + line) % 3]))
}

impl<V: Vector> Cells<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { open: [V::all(); 81], free: [V::all(); 81], alive: V::all() }
    }

    /// Returns the lanes in which a cell closed.
    #[inline(always)]
    pub(super) fn count<const SETTLE: bool>(&mut self, planes: &mut Memory<V>) -> V {
        let mut progress = V::none();
        let mut alive = self.alive;
        for cell in 0..81 {
            let free = self.free[cell];
            let (mut once, mut twice) = (planes[NINES + cell], V::none());
            for digit in (0..8).rev() {
                let plane = planes[cell * 8 + digit];
                if SETTLE {
                    planes[cell * 8 + digit] = plane.without(once.without(free));
                }
                twice = twice | once & plane;
                once = once | plane;
            }
            let open = if SETTLE { twice & free } else { twice };
            progress = progress | self.open[cell].without(open);
            alive = alive & once;
            self.open[cell] = open;
            self.free[cell] = V::all();
        }
        self.alive = alive;
        progress
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, planes: &mut Memory<V>) -> V {
        for digit in 0..8 {
            self.digit::<8>(&mut planes[digit..digit + 641]);
        }
        self.digit::<1>(&mut planes[NINES..NINES + 81]);
        self.count::<true>(planes)
    }

    #[inline(always)]
    fn digit<const STRIDE: usize>(&mut self, planes: &mut [V]) {
        let mut column_has = [[V::none(); 9]; 3];
        let mut column_fixed = [[V::none(); 9]; 3];
        for band in 0..3 {
            let at = |row: usize, column: usize| band * 27 + row * 9 + column;
            let mut has = [[V::none(); 3]; 3];
            let mut fixed = has;
            each!(stack => {
                let mut down = [V::none(); 3];
                each!(row => {
                    let cells = each!(k => at(row, stack * 3 + k));
                    let here = each!(k => planes[cells[k] * STRIDE] & self.free[cells[k]]);
                    let only = each!(k => here[k].without(self.open[cells[k]]));
                    has[row][stack] = any(here);
                    fixed[row][stack] = any(only);
                    down = each!(k => down[k] | only[k]);
                });
                each!(k => column_fixed[band][stack * 3 + k] = down[k]);
            });
            let may = matched(has, fixed);
            std::hint::black_box(&mut *planes);
            each!(stack => each!(k => {
                let kept = each!(row => {
                    let cell = at(row, stack * 3 + k);
                    let kept = planes[cell * STRIDE] & self.free[cell] & may[row][stack];
                    planes[cell * STRIDE] = kept;
                    kept
                });
                column_has[band][stack * 3 + k] = any(kept);
            }));
        }
        for stack in 0..3 {
            let has = each!(k => each!(band => column_has[band][stack * 3 + k]));
            let fixed = each!(k => each!(band => column_fixed[band][stack * 3 + k]));
            let may = matched(has, fixed);
            self.alive = self.alive & any(may[0]);
            each!(k => each!(band => {
                let cells = each!(row => band * 27 + row * 9 + stack * 3 + k);
                let kept = each!(row => planes[cells[row] * STRIDE] & may[k][band]);
                let elsewhere = others(may[k], band);
                each!(row => {
                    planes[cells[row] * STRIDE] = kept[row];
                    self.free[cells[row]] = self.free[cells[row]] & (elsewhere | others(kept, row));
                });
            }));
        }
    }

    #[inline(always)]
    pub(super) fn unsolved(&self) -> V {
        let mut open = V::none();
        for cell in self.open {
            open = open | cell;
        }
        open
    }

    #[inline(always)]
    pub(super) fn check_rows(&mut self, planes: &Memory<V>) {
        for digit in 0..8 {
            self.alive = self.alive & everywhere::<V, 8>(&planes[digit..digit + 641]);
        }
        self.alive = self.alive & everywhere::<V, 1>(&planes[NINES..NINES + 81]);
    }
}

#[inline(always)]
fn everywhere<V: Vector, const STRIDE: usize>(planes: &[V]) -> V {
    let mut found = V::all();
    let mut columns = [V::none(); 9];
    for band in 0..3 {
        let mut rows = [V::none(); 3];
        each!(stack => {
            let cells = each!(row => each!(k => planes[(band * 27 + row * 9 + stack * 3 + k) * STRIDE]));
            let down = each!(k => any(each!(row => cells[row][k])));
            each!(k => columns[stack * 3 + k] = columns[stack * 3 + k] | down[k]);
            rows = each!(row => rows[row] | any(cells[row]));
            found = found & any(down);
        });
        found = found & rows[0] & rows[1] & rows[2];
    }
    for column in columns {
        found = found & column;
    }
    found
}

//! The ways in which a solver can be made to work. All must give the same answers.

use arbitrary::{Arbitrary, Result, Unstructured};
use fearless_simd::{Level, Simd};

use crate::solve::Solver;
use crate::solve::tuning::Tuning;

/// Every instruction set that this machine has, the best first.
pub(super) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [
        best.as_avx512().and(best.as_avx2()).map(Simd::level),
        best.as_avx2().and(best.as_sse4_2()).map(Simd::level),
        best.as_sse4_2().and(best.as_sse2()).map(Simd::level),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older = [None];
    [best].into_iter().chain(older.into_iter().flatten()).collect()
}

/// A tuning that forces one search, and an instruction set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Method {
    pub tuning: Tuning,
    pub level: Level,
}

fn tunings() -> [Tuning; 10] {
    let usual = Tuning::default();
    let best_first = Tuning { few_letters: 0, refloods: 1 << 30, ..usual };
    let charted = Tuning { eagerness: 1000, charted_doors: 80, table_letters: 12, ..best_first };
    [
        usual,
        Tuning { few_letters: 12, ..usual },
        Tuning { eagerness: 0, sets_before_doubt: 0, ..best_first },
        Tuning { eagerness: 0, refloods: 0, ..best_first },
        charted,
        Tuning { table_letters: 0, ..charted },
        Tuning { table_letters: 0, reviews: u64::MAX, ..charted },
        Tuning { table_letters: 2, reviews: u64::MAX, sets_before_doubt: 1, ..charted },
        Tuning { charted_doors: 0, ..charted },
        Tuning { charted_keys: 0, reviews: u64::MAX, ..charted },
    ]
}

impl Method {
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|force_tiles| {
            tunings().map(|tuning| Self {
                tuning: Tuning { force_tiles, ..tuning },
                level: Level::new(),
            })
        })
    }

    pub fn solver(self) -> Solver {
        let mut solver = Solver::new();
        (solver.tuning, solver.grid.level) = (self.tuning, self.level);
        solver
    }
}

impl<'a> Arbitrary<'a> for Method {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        let tuning = Tuning { force_tiles: u.arbitrary()?, ..*u.choose(&tunings())? };
        Ok(Self { tuning, level: *u.choose(&levels())? })
    }
}

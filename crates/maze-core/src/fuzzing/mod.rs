//! The checks behind the fuzz targets, which `cargo test` also runs seeded. Each one panics with
//! the input that shows the fault. This module is no stable API.

mod grids;
mod reading;
mod solving;
mod symmetry;

use fearless_simd::{Level, Simd};

pub use grids::{LargeCase, SmallCases};
pub use reading::check_reader;
pub use solving::check_against_reference;
pub use symmetry::check_symmetries;

use crate::solve::tuning::Tuning;

/// Every instruction set that this machine has.
fn levels() -> Vec<Level> {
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

/// Tunings that force each method in turn, in both layouts.
fn strategies() -> impl Iterator<Item = Tuning> {
    let usual = Tuning::default();
    let best_first = Tuning { few_letters: 0, refloods: 1 << 30, ..usual };
    let charted = Tuning { eagerness: 1000, charted_doors: 80, table_letters: 12, ..best_first };
    let methods = [
        usual,
        Tuning { few_letters: 26, ..usual },
        Tuning { eagerness: 0, sets_before_doubt: 0, ..best_first },
        Tuning { eagerness: 0, refloods: 0, ..best_first },
        charted,
        Tuning { table_letters: 0, ..charted },
        Tuning { table_letters: 2, reviews: u64::MAX, sets_before_doubt: 1, ..charted },
        Tuning { charted_doors: 0, ..charted },
        Tuning { charted_keys: 0, reviews: u64::MAX, ..charted },
    ];
    [false, true]
        .into_iter()
        .flat_map(move |force_tiles| methods.map(|method| Tuning { force_tiles, ..method }))
}

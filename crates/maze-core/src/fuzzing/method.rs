//! The ways in which a solver can be made to work. All must give the same answers.

use arbitrary::{Arbitrary, Result, Unstructured};
use fearless_simd::Level;

use crate::solver::api::Solver;
use crate::solver::plan::{Plan, Rung};
use crate::walkers::ladder::Rung as WalkersRung;

/// Every instruction set that this machine has, the best first.
pub(super) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [
        best.as_avx512().and(best.as_avx2()).map(fearless_simd::Simd::level),
        best.as_avx2().and(best.as_sse4_2()).map(fearless_simd::Simd::level),
        best.as_sse4_2().and(best.as_sse2()).map(fearless_simd::Simd::level),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older = [None];
    [best].into_iter().chain(older.into_iter().flatten()).collect()
}

/// A plan, and an instruction set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Method {
    pub plan: Plan,
    pub level: Level,
}

/// Enough for a forced rung to settle any small maze. On a large one it may hand over.
pub(super) const AMPLE: u64 = 4_000_000;

/// The usual ladder, each rung first, and refinement over cells.
fn starts(allowance: u64) -> [Option<(Rung, u64)>; 7] {
    let from = |rung| Some((rung, allowance));
    let cells = Some((Rung::RefineGraph, 0));
    [
        None,
        from(Rung::NoBound),
        from(Rung::ExitDistance),
        from(Rung::OneTree),
        from(Rung::HeldKarp),
        from(Rung::RefineGraph),
        cells,
    ]
}

/// For several walkers, the rung to start from where one walker would start from this.
fn walkers_start(forced: Option<(Rung, u64)>) -> WalkersRung {
    match forced {
        None => WalkersRung::RegionTours,
        Some((Rung::HeldKarp, _)) => WalkersRung::PrizeTours,
        Some((Rung::NoBound, _)) => WalkersRung::NoBound,
        Some((Rung::OneTree, _)) | Some((Rung::RefineGraph, 0)) => WalkersRung::SpanningForest,
        Some(_) => WalkersRung::RegionsAlone,
    }
}

/// Every rule that prunes, none, and each alone.
fn rules() -> [Plan; 6] {
    let all = Plan::default();
    let none = Plan {
        no_dead_ends: true,
        no_dominance: true,
        no_simplifying: true,
        no_exchange: true,
        ..all
    };
    [
        all,
        none,
        Plan { no_dead_ends: false, ..none },
        Plan { no_dominance: false, ..none },
        Plan { no_simplifying: false, ..none },
        Plan { no_exchange: false, ..none },
    ]
}

impl Method {
    pub fn all() -> impl Iterator<Item = Self> {
        let layouts =
            starts(AMPLE).into_iter().flat_map(|forced| [(forced, false), (forced, true)]);
        layouts.flat_map(|(forced, force_tiles)| {
            rules().map(|rules| Self {
                plan: Plan { force_tiles, force_open_ground: force_tiles, forced, ..rules },
                level: Level::new(),
            })
        })
    }

    pub fn solver(self) -> Solver {
        let mut solver = Solver::new();
        (solver.ladder.plan, solver.ladder.grid.isa) = (self.plan, self.level);
        solver.walkers.first = walkers_start(self.plan.forced);
        solver.walkers.no_dive = self.plan.no_exchange;
        solver
    }
}

impl<'a> Arbitrary<'a> for Method {
    fn arbitrary(u: &mut Unstructured<'a>) -> Result<Self> {
        // A rung that is cut short hands its bound and its route to the next.
        let allowance = if u.ratio(3, 4)? { AMPLE } else { 100 * u.int_in_range(1..=200)? };
        let forced = *u.choose(&starts(allowance))?;
        let rules = if u.arbitrary()? { Plan::default() } else { *u.choose(&rules())? };
        Ok(Self {
            plan: Plan {
                force_tiles: u.arbitrary()?,
                force_open_ground: u.ratio(1, 3)?,
                forced,
                ..rules
            },
            level: *u.choose(&levels())?,
        })
    }
}

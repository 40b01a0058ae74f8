//! Times parsing and solving apart, beside two rivals, and checks every answer. One iteration is
//! one maze, so the mean is the figure of `docs/performance.md`.

mod rivals;
mod workloads;

use divan::Bencher;
use maze_core::{Case, Route, Solver};

use workloads::{WORKLOADS, Workload};

fn main() {
    divan::Divan::default()
        .sample_count(1)
        .min_time(std::time::Duration::from_millis(200))
        .config_with_args()
        .main();
}

/// Goes round the mazes of a workload, each of which must get its known answer.
fn race(bencher: Bencher, workload: &Workload, mut solve: impl FnMut(&Case) -> Option<u64>) {
    let mut solved = workload.batch().solved.iter().cycle();
    bencher.bench_local(|| solved.next().map(|(case, answer)| assert_eq!(solve(case), *answer)));
}

/// The rivals hold a state per cell and key set, so they run only up to this many.
fn within(most_states: u64) -> impl Iterator<Item = &'static Workload> {
    WORKLOADS.iter().filter(move |workload| workload.states().is_some_and(|all| all <= most_states))
}

#[divan::bench(args = WORKLOADS.iter())]
fn parse(bencher: Bencher, workload: &Workload) {
    let mut cases = std::iter::repeat(&workload.batch().text).flat_map(|text| workload.read(text));
    bencher.bench_local(|| cases.next());
}

#[divan::bench(args = WORKLOADS.iter())]
fn solve(bencher: Bencher, workload: &Workload) {
    let mut solver = Solver::new();
    race(bencher, workload, |case| solver.solve(case).unwrap());
}

#[divan::bench(args = WORKLOADS.iter())]
fn route(bencher: Bencher, workload: &Workload) {
    let mut solver = Solver::new();
    race(bencher, workload, |case| solver.route(case).unwrap().as_ref().map(Route::steps));
}

#[divan::bench(args = within(1 << 30))]
fn dense_bfs(bencher: Bencher, workload: &Workload) {
    let mut dense = rivals::DenseBfs::default();
    race(bencher, workload, |case| dense.solve(case));
}

#[divan::bench(args = within(1 << 24))]
fn pathfinding(bencher: Bencher, workload: &Workload) {
    race(bencher, workload, rivals::pathfinding);
}

//! Times parsing and solving apart, beside two rivals, and checks every answer. It prints the table
//! of `docs/performance.md`. `cargo bench -- WORD` runs the rows whose name holds the word.

mod rivals;

use std::hint::black_box;
use std::time::{Duration, Instant};

use maze_core::generate::{Generator, Kind, Recipe};
use maze_core::{Case, Format, Goal, Reader, Route, Solver};

/// The rivals hold a state per cell and key set, so they run only up to this many.
const DENSE_STATES: u64 = 1 << 30;
const PATHFINDING_STATES: u64 = 1 << 24;

/// Kind, side, letters, goal and number of mazes. Side 0 leaves size and letters to the kind.
const WORKLOADS: [(Kind, usize, usize, Goal, usize); 26] = [
    (Kind::Tiny, 0, 0, Goal::Exit, 20_000),
    (Kind::Chain, 20, 10, Goal::Exit, 1000),
    (Kind::Labyrinth, 20, 10, Goal::Exit, 1000),
    (Kind::Rooms, 20, 10, Goal::Exit, 500),
    (Kind::Crowded, 20, 10, Goal::Exit, 200),
    (Kind::Field, 20, 10, Goal::Exit, 20),
    (Kind::Spares, 20, 10, Goal::Exit, 20),
    (Kind::MissingKey, 20, 10, Goal::Exit, 1000),
    (Kind::Labyrinth, 100, 10, Goal::Exit, 50),
    (Kind::Rooms, 100, 10, Goal::Exit, 20),
    (Kind::Crowded, 100, 10, Goal::Exit, 5),
    (Kind::Field, 100, 10, Goal::Exit, 2),
    (Kind::Chain, 1000, 10, Goal::Exit, 2),
    (Kind::Labyrinth, 1000, 10, Goal::Exit, 2),
    (Kind::Rooms, 1000, 10, Goal::Exit, 2),
    (Kind::Chain, 4096, 0, Goal::Exit, 1),
    (Kind::Labyrinth, 4096, 0, Goal::Exit, 1),
    (Kind::Spares, 40, 16, Goal::Exit, 2),
    (Kind::Field, 100, 26, Goal::Exit, 10),
    (Kind::Spares, 40, 26, Goal::Exit, 10),
    (Kind::Crowded, 100, 26, Goal::Exit, 10),
    (Kind::Rooms, 100, 26, Goal::Exit, 10),
    (Kind::Labyrinth, 4096, 26, Goal::Exit, 1),
    (Kind::Rooms, 4096, 26, Goal::Exit, 1),
    (Kind::Labyrinth, 81, 26, Goal::Keys, 50),
    (Kind::Rooms, 100, 26, Goal::Keys, 10),
];

/// The best of up to twenty runs within half a second, and the result.
fn best_time<T>(mut run: impl FnMut() -> T) -> (Duration, T) {
    let (began, mut result) = (Instant::now(), run());
    let mut best = began.elapsed();
    for _ in (1..20).take_while(|_| began.elapsed() < Duration::from_millis(500)) {
        let started = Instant::now();
        result = black_box(run());
        best = best.min(started.elapsed());
    }
    (best, result)
}

fn shown(time: Duration) -> String {
    match time.as_secs_f64() * 1e6 {
        micros @ ..10.0 => format!("{micros:.2} µs"),
        micros @ ..1e3 => format!("{micros:.0} µs"),
        micros => format!("{:.1} ms", micros / 1e3),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!(
        "| maze | parse | solve | with route | dense BFS | `pathfinding` |\n|---|--:|--:|--:|--:|--:|"
    );
    for (kind, side, letters, goal, count) in WORKLOADS {
        let (recipe, mut name) = match side {
            0 => (Recipe { kind, ..Recipe::default() }, kind.name().to_string()),
            _ => (
                Recipe { kind, size: Some((side, side)), keys: Some(letters) },
                format!("{} {side}x{side}, {letters} keys", kind.name()),
            ),
        };
        name += if goal == Goal::Keys { ", `--goal keys`" } else { "" };
        if !name.contains(&filter) {
            continue;
        }
        let mut generator = Generator::new(1);
        let text = (0..count)
            .map(|_| generator.generate(recipe).map(|case| format!("{case}\n")))
            .collect::<Result<String, _>>()?;
        let read = || Reader::new(text.as_bytes(), Format::HDU1429).with_goal(goal);
        let (parse, _) = best_time(|| read().map(black_box).count());
        let cases = read().collect::<Result<Vec<_>, _>>()?;

        let mut solver = Solver::new();
        let (solve, answers) = best_time(|| {
            cases.iter().map(|case| solver.solve(case)).collect::<Result<Vec<_>, _>>()
        });
        let (route, routes) = best_time(|| {
            cases.iter().map(|case| solver.route(case)).collect::<Result<Vec<_>, _>>()
        });
        let answers = answers?;
        for ((case, route), answer) in cases.iter().zip(routes?).zip(&answers) {
            assert_eq!(route.as_ref().map(Route::steps), *answer, "{name}");
            route.map(|route| route.replay(&case.maze, goal)).transpose()?;
        }

        let race = |most_states: u64, rival: &mut dyn FnMut(&Case) -> Option<u64>| {
            if goal == Goal::Keys || ((side * side) as u64) << letters > most_states {
                return "not run".into();
            }
            let (time, theirs) = best_time(|| cases.iter().map(&mut *rival).collect::<Vec<_>>());
            assert_eq!(theirs, answers, "{name}");
            format!("{:.1}x", time.div_duration_f64(solve))
        };
        let mut dense = rivals::DenseBfs::default();
        let (dense, pathfinding) = (
            race(DENSE_STATES, &mut |case| dense.solve(case)),
            race(PATHFINDING_STATES, &mut rivals::pathfinding),
        );
        let [parse, solve, route] = [parse, solve, route].map(|time| shown(time / count as u32));
        println!("| {name} | {parse} | {solve} | {route} | {dense} | {pathfinding} |");
    }
    Ok(())
}

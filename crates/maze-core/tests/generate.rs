//! Generating, validating and shrinking.

use maze_core::generate::{Generator, Impossible, Kind, Recipe, shrink};
use maze_core::validate::validate;
use maze_core::{Case, Cause, Outcome, Reason, Route, Solver, Tile};

fn violations(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    validate(text.as_bytes(), |violation| {
        found.push(format!("{} {:?}", violation.place, violation.rule));
        Ok(())
    })
    .unwrap();
    found
}

/// Whether a route goes through a door of every letter that has one.
fn passes_every_door(case: &Case, route: &Route) -> bool {
    let passed: Vec<_> = route.positions(case.maze.start()).map(|at| case.maze.get(at)).collect();
    let mut doors = case.maze.tiles().filter(|(_, tile)| matches!(tile, Tile::Door(_)));
    doors.all(|(_, door)| passed.contains(&Some(door)))
}

/// Whether a case is what its kind promises.
fn is_of_kind(case: &Case, kind: Kind, solver: &mut Solver) -> bool {
    let causes = |locks: &[maze_core::Lock], wanted: fn(Cause) -> bool| {
        locks.iter().any(|lock| wanted(lock.cause))
    };
    match (kind, solver.explain(case).unwrap()) {
        (Kind::Mixed, _) => Kind::ALL[1..].iter().any(|&kind| is_of_kind(case, kind, solver)),
        (Kind::Tiny, Outcome::Solved(route) | Outcome::Failed(Reason::TooLong(route))) => {
            passes_every_door(case, &route)
        }
        (Kind::AtLimit, Outcome::Failed(Reason::TooLong(route))) => route.steps() == case.limit,
        (Kind::UnderLimit, Outcome::Solved(route)) => route.steps() + 1 == case.limit,
        (Kind::WalledExit, Outcome::Failed(Reason::WalledOff(_))) => true,
        (Kind::MissingKey, Outcome::Failed(Reason::Locked(locks))) => {
            causes(&locks, |cause| cause == Cause::KeyMissing)
        }
        (Kind::WalledKey, Outcome::Failed(Reason::Locked(locks))) => {
            causes(&locks, |cause| cause == Cause::KeyWalledIn)
        }
        (Kind::OwnDoor, Outcome::Failed(Reason::Locked(locks))) => {
            causes(&locks, |cause| cause == Cause::OwnDoor)
        }
        (Kind::Cycle, Outcome::Failed(Reason::Locked(locks))) => {
            causes(&locks, |cause| matches!(cause, Cause::Cycle(_)))
        }
        (
            Kind::Chain | Kind::Labyrinth | Kind::Field | Kind::Spares | Kind::Crowded,
            Outcome::Solved(route),
        ) => passes_every_door(case, &route),
        // Some doorways are left open, so a way through the rooms may need no key.
        (Kind::Rooms, Outcome::Solved(_)) => true,
        _ => false,
    }
}

#[test]
fn every_kind_keeps_its_promise_at_every_size_and_validates() {
    let (mut generator, mut solver) = (Generator::new(1), Solver::new());
    for &kind in Kind::ALL {
        let sizes = (2..=20).flat_map(|rows| (2..=20).map(move |cols| Some((rows, cols))));
        for size in sizes.chain([None; 100]) {
            match generator.generate(Recipe { kind, size, keys: None }) {
                Ok(case) => {
                    assert_eq!(violations(&case.to_string()), [""; 0], "{case}");
                    assert!(size.is_none_or(|size| size == (case.maze.rows(), case.maze.cols())));
                    assert!(is_of_kind(&case, kind, &mut solver), "{kind:?}\n{case}");
                }
                Err(error) => assert!(size.is_some_and(|(rows, cols)| rows + cols < 9), "{error}"),
            }
        }
    }
}

#[test]
fn mixed_cases_have_every_outcome_and_most_rooms_need_a_key() {
    let (mut generator, mut solver) = (Generator::new(4), Solver::new());
    let mut generate = |kind| generator.generate(Recipe { kind, ..Recipe::default() }).unwrap();
    let mixed = [Kind::Mixed; 200].map(&mut generate);
    for &kind in Kind::ALL {
        let count = mixed.iter().filter(|case| is_of_kind(case, kind, &mut solver)).count();
        assert!(count >= 5, "{count} of kind {kind:?}");
    }
    let rooms = [Kind::Rooms; 50].map(&mut generate);
    let needs_key = |case: &&Case| {
        let route = solver.route(case).unwrap().unwrap();
        route
            .positions(case.maze.start())
            .any(|at| matches!(case.maze.get(at), Some(Tile::Door(_))))
    };
    assert!(rooms.iter().filter(needs_key).count() >= 45);
}

#[test]
fn a_recipe_gets_exactly_its_keys_or_is_told_the_range_that_works() {
    let mut generator = Generator::new(2);
    for &kind in Kind::ALL {
        for size in [(1, 1), (1, 9), (2, 2), (9, 2), (7, 8), (30, 41)] {
            let (mut made, mut ranges) = (Vec::new(), Vec::new());
            for keys in 0..=27 {
                match generator.generate(Recipe { kind, size: Some(size), keys: Some(keys) }) {
                    Ok(case) => {
                        let text = case.maze.to_string();
                        let doors = ('A'..='Z').filter(|&door| text.contains(door));
                        assert_eq!(doors.count(), keys, "{kind:?}\n{case}");
                        made.push(keys);
                    }
                    Err(Impossible::Keys { fewest, most, .. }) => ranges.push(fewest..=most),
                    Err(Impossible::Letters { most }) => assert_eq!((keys, most), (27, 26)),
                    Err(error) => assert!(size.0 * size.1 < 20, "{error}"),
                }
            }
            for range in ranges {
                assert_eq!(range.collect::<Vec<_>>(), made, "{kind:?} {size:?}");
            }
            assert!(size != (30, 41) || made.last() >= Some(&20), "{kind:?} takes only {made:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let (mut generator, mut digest) = (Generator::new(7), std::num::Wrapping(0_u64));
    for _ in 0..300 {
        for byte in generator.generate(Recipe::default()).unwrap().to_string().bytes() {
            digest = digest * std::num::Wrapping(131) + std::num::Wrapping(byte.into());
        }
    }
    assert_eq!(digest.0, 6_643_671_314_209_683_834);
}

#[test]
fn the_validator_reports_every_violation_with_its_place() {
    for (text, expected) in [
        ("2 2 2147483647\n@a\nJ^\n\n2 2 1\n@.\n*^\n", &[][..]),
        ("", &["1:1 Empty"]),
        (
            "1 21 2147483648\n@^...................\n",
            &[
                "1:1 Side { least: 2, most: 20 }",
                "1:3 Side { least: 2, most: 20 }",
                "1:6 Limit { least: 1, most: 2147483647 }",
            ],
        ),
        ("2 2 09\n@#\nk^\n", &["1:1 Header { numbers: 3 }", "2:2 Tile('#')", "3:1 Tile('k')"]),
        ("2  2 9\n@.\n.^\n", &["1:1 Header { numbers: 3 }"]),
        ("2 2\n@.\n.^\n", &["1:1 Header { numbers: 3 }"]),
        ("@.\n.^\n", &["1:1 Header { numbers: 3 }"]),
        (
            "2 2 9\n@@\n...\n..\n",
            &[
                "2:2 Repeated(Start)",
                "3:1 RowLength { found: 3, expected: 2 }",
                "1:1 RowCount { found: 3, expected: 2 }",
                "1:1 Missing(Exit)",
            ],
        ),
        (
            "\u{feff}2 2 9\r\n @.\n.^ ",
            &[
                "1:1 ByteOrderMark",
                "1:7 LineEnd",
                "2:1 Whitespace",
                "3:3 Whitespace",
                "3:4 LineEnd",
            ],
        ),
        (
            "\n2 2 9\n@.\n\n.^\n2 2 9\n@.\n.^\n\n\n",
            &[
                "1:1 StrayBlankLine",
                "4:1 StrayBlankLine",
                "6:1 MissingBlankLine",
                "10:1 StrayBlankLine",
                "9:1 StrayBlankLine",
            ],
        ),
        ("2 2 9\n@.\n.^\n\n@.\n.^\n", &["5:1 Header { numbers: 3 }"]),
    ] {
        assert_eq!(violations(text), expected, "{text:?}");
    }
    assert_eq!(violations(&".".repeat((16 << 20) + 1)), ["1:1 LongLine"]);
}

#[test]
fn shrinking_keeps_the_failure_and_validity() {
    let mut generator = Generator::new(3);
    let mut generate = |kind| generator.generate(Recipe { kind, ..Recipe::default() }).unwrap();
    let cases = [Kind::Rooms, Kind::Chain, Kind::AtLimit, Kind::Field].map(&mut generate).to_vec();
    let mut solver = Solver::new();
    let small = shrink(cases.clone(), |cases| {
        assert!(cases.iter().all(|case| violations(&case.to_string()).is_empty()));
        Ok::<_, ()>(Some(cases.iter().any(|case| is_of_kind(case, Kind::AtLimit, &mut solver))))
    });
    let [Case { maze, .. }] = &small.unwrap()[..] else { panic!("one case is enough") };
    assert_eq!(
        maze.tiles().filter(|(_, tile)| *tile == Tile::Floor).count() + 2,
        maze.rows() * maze.cols()
    );
    assert_eq!((maze.rows(), maze.cols()), (2, 2));
    assert_eq!(shrink(cases.clone(), |_| Ok::<_, ()>(None)), Ok(cases.clone()));
    assert_eq!(shrink(cases, |_| Err("broken")), Err("broken"));
}

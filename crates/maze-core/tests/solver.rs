//! Sizes, budgets, reasons and replays that random small grids do not reach.

use std::assert_matches;
use std::time::Instant;

use maze_core::generate::{Generator, Kind, Recipe};
use maze_core::{
    Cancel, Case, Cause, Format, Foul, Goal, Letter, Limit, Limits, Maze, MazeError, Outcome,
    Position, Reader, Reason, Route, Solver, Stopped, Tile, Walkers, reference,
};

fn generated(kind: Kind, side: usize, keys: usize) -> Case {
    Generator::new(1).generate(Recipe { kind, size: Some((side, side)), keys: Some(keys) }).unwrap()
}

fn steps(case: &Case) -> Option<u64> {
    let route = Solver::new().route(case).unwrap()?;
    route.replay(&case.maze, case.goal).unwrap();
    Some(route.steps())
}

#[test]
fn no_bit_leaks_across_an_edge_at_any_width() {
    for cols in 3..140 {
        let split = |at: Position| match (at.row, at.col) {
            (0, 0) => Tile::Exit,
            (_, 1) => Tile::Wall,
            (16, 2) => Tile::Start,
            _ => Tile::Floor,
        };
        let ends = |at: Position| {
            [(Position::new(0, 0), Tile::Start), (Position::new(cols - 1, cols - 1), Tile::Exit)]
                .iter()
                .find(|(end, _)| *end == at)
                .map_or(Tile::Floor, |end| end.1)
        };
        let case = |maze: Result<Maze, _>| Case::new(maze.unwrap(), Goal::Exit, Case::NO_LIMIT);
        assert_eq!(steps(&case(Maze::from_fn(17, cols, split))), None, "{cols}");
        assert_eq!(
            steps(&case(Maze::from_fn(cols, cols, ends))),
            Some(2 * cols as u64 - 2),
            "{cols}"
        );
    }
}

#[test]
fn long_strips_have_routes_past_sixteen_bits() {
    let gap = ".".repeat(100_000);
    let strip = format!("c{gap}Ba{gap}@{gap}Ab{gap}C^");
    let length = 100_001 + 200_003 + 300_005 + 400_007;
    assert_eq!(steps(&strip.parse().unwrap()), Some(length));
    assert_eq!(
        steps(&format!("{} 1 9999999{}", strip.len(), strip.replace("", "\n")).parse().unwrap()),
        Some(length)
    );
}

#[test]
fn many_letters_and_many_copies_agree_with_the_reference() {
    let mut cases = vec![
        generated(Kind::Chain, 40, 26),
        generated(Kind::Labyrinth, 41, 14),
        generated(Kind::Rooms, 30, 13),
        generated(Kind::Field, 14, 12),
    ];
    // Fields with 18, 36, 60, 120 and 240 keys: each width of the table over subsets.
    for copies in [3, 6, 10, 20, 40] {
        let field = generated(Kind::Field, 24, 6).maze;
        let spare = |at: Position| (at.row * 24 + at.col) * 7 % 577;
        let tile = |at| match field.get(at).unwrap() {
            Tile::Floor if spare(at) < 6 * (copies - 1) => {
                field
                    .tiles()
                    .filter(|(_, tile)| matches!(tile, Tile::Key(_)))
                    .nth(spare(at) / (copies - 1))
                    .unwrap()
                    .1
            }
            tile => tile,
        };
        cases.push(Case::new(Maze::from_fn(24, 24, tile).unwrap(), Goal::Exit, Case::NO_LIMIT));
    }
    for mut case in cases {
        for goal in [Goal::Exit, Goal::Keys] {
            case.goal = goal;
            assert_eq!(steps(&case), reference::solve(&case), "{case}");
        }
    }
}

/// Every tooth of this comb costs the same, so its search outlasts any test.
fn endless_comb() -> Case {
    let teeth = "xjlwcmtljfdzrpxuvvonmyguzaikhdsorsabqbtgnypecfhqewki";
    let keys: String = teeth.chars().flat_map(|key| ['*', key]).collect();
    let (spine, passages) = (".".repeat(teeth.len()), ("*.".repeat(teeth.len()) + "\n").repeat(6));
    let mut case: Case =
        format!("^{}@{}\n{passages}{keys}", &spine[1..], &spine[1..]).parse().unwrap();
    case.goal = Goal::Keys;
    case
}

/// Open ground with many doors, where very many key sets can be had on equally short paths.
fn two_far_keys() -> Case {
    let letter = |index: usize| Letter::new(char::from(b'a' + index as u8)).unwrap();
    let tile = |at: Position| match (at.row, at.col, (at.row * 100 + at.col) * 613 % 10_007) {
        (0, 0, _) => Tile::Exit,
        (0, 1, _) | (1, 0, _) => Tile::Door(letter(at.row)),
        (99, 98, _) | (98, 99, _) => Tile::Key(letter(at.row - 98)),
        (9, 9, _) => Tile::Start,
        (_, _, index @ 2..26) => Tile::Key(letter(index)),
        (_, _, index @ 100..1300) => Tile::Door(letter(2 + index % 24)),
        _ => Tile::Floor,
    };
    Case::new(Maze::from_fn(100, 100, tile).unwrap(), Goal::Exit, Case::NO_LIMIT)
}

#[test]
fn a_search_past_its_budget_tells_what_it_proved() {
    let (case, mut solver) = (generated(Kind::Spares, 40, 26), Solver::new());
    solver.set_memory(200_000);
    let error = solver.solve(&case).unwrap_err();
    assert_eq!(error.budget, Some(200_000));
    assert!((1..=149).contains(&error.at_least) && Some(149) <= error.best_known, "{error}");

    let mut hurried = case.clone();
    hurried.limit = 5;
    assert_eq!(
        solver.explain(&hurried),
        Ok(Outcome::Failed(Reason::TooLongAtLeast(error.at_least)))
    );
    solver.set_memory(Solver::DEFAULT_MEMORY);
    assert_eq!(solver.solve(&case), Ok(Some(149)));
}

#[test]
fn a_stopped_search_has_a_bound_and_a_legal_route() {
    let (case, cancel, mut solver) = (endless_comb(), Cancel::new(), Solver::new());
    // The heartbeat stops the search after a known amount of work, whatever the machine.
    let handle = cancel.clone();
    solver.set_heartbeat(move || handle.cancel());
    let stopped = solver.within(Limits { deadline: None, cancel: Some(&cancel) }).solve(&case);
    let Stopped { limit, at_least, best_known, .. } = stopped.unwrap_err();
    let route = best_known.unwrap();
    route.replay(&case.maze, case.goal).unwrap();
    assert!(limit == Limit::Cancelled && (100..route.steps()).contains(&at_least), "{at_least}");

    let late = Limits { deadline: Some(Instant::now()), cancel: None };
    assert_eq!(Solver::new().within(late).route(&case).unwrap_err().limit, Limit::Deadline);
}

#[test]
fn a_settled_search_is_not_stopped() {
    // The first heartbeat comes after a fixed amount of work, and so at another point of the search
    // for each side. A chain of doors leads off open ground, and `z` is walled in.
    let chain = b"z*mLlKkJjIiHhGgFfEeDdCcBbAa@";
    for side in (800..960).step_by(10) {
        let tile = |at: Position| match (at.row, at.col) {
            (0, col) if col < chain.len() => chain[col].into(),
            (1, col) if col < chain.len() => '*',
            (row, col) if row % 3 == 2 && col % 3 == 2 && row > 2 => 'A',
            _ => '.',
        };
        let maze = Maze::from_fn(side, side, |at| tile(at).try_into().unwrap()).unwrap();
        let (case, mut solver) = (Case::new(maze, Goal::Keys, 1_000_000), Solver::new());
        let cancel = Cancel::new();
        let handle = cancel.clone();
        solver.set_heartbeat(move || handle.cancel());
        match solver.within(Limits { deadline: None, cancel: Some(&cancel) }).solve(&case) {
            Ok(steps) => assert_eq!(steps, None),
            Err(stopped) => assert!(stopped.at_least < case.limit, "{side}: {stopped}"),
        }
    }
}

#[test]
fn a_route_is_traced_to_one_of_several_exits_on_both_colours() {
    let maze = "\
.E.*d^.*D
.*.*e*.*U
.*.*o*O*^
.*.*.*.*U
.*O*.*.*O
.*.*.*d*u
.*.*.*.*.
a*.*.*.*.
.*u*e*.*.
A*...*o.@";
    let case: Case = maze.parse().unwrap();
    let route = Solver::new().route(&case).unwrap().unwrap();
    route.replay(&case.maze, case.goal).unwrap();
    assert_eq!(route.steps(), 11);
}

#[test]
fn explaining_a_route_that_is_too_long_takes_little_work() {
    let mut case = endless_comb();
    case.limit = 5;
    let outcome = Solver::new().explain(&case);
    assert_matches!(outcome, Ok(Outcome::Failed(Reason::TooLongAtLeast(100..))));
}

#[test]
fn blaming_all_26_letters_takes_little_work() {
    // The doors behind the wall make each flood dear, however few cells it reaches.
    let tile = |at: Position| match (at.row, at.col) {
        (0, 0) => Tile::Start,
        (0, 27) => Tile::Exit,
        (1, _) => Tile::Wall,
        (_, col) => Tile::Door(Letter::new(char::from(b'a' + (col % 26) as u8)).unwrap()),
    };
    let case = Case::new(Maze::from_fn(1600, 1600, tile).unwrap(), Goal::Exit, Case::NO_LIMIT);
    let mut solver = Solver::new();
    solver.set_heartbeat(|| panic!("a heartbeat"));
    let outcome = solver.explain(&case);
    assert_matches!(outcome, Ok(Outcome::Failed(Reason::Locked(locks))) if locks.len() == 26);
}

/// The budget counts states, so it shows without a clock whether the bounds still prune.
#[test]
fn bounds_keep_hard_mazes_within_a_small_budget() {
    let mut labyrinth = generated(Kind::Labyrinth, 81, 26);
    labyrinth.goal = Goal::Keys;
    let mut solver = Solver::new();
    for (case, megabytes, fewest) in [
        (generated(Kind::Field, 60, 26), 1, 352),
        (generated(Kind::Spares, 30, 12), 1, 78),
        (labyrinth, 1, 2871),
        (generated(Kind::Spares, 40, 26), 8, 149),
        (generated(Kind::Tiny, 100, 26), 32, 220),
        (two_far_keys(), 16, 390),
    ] {
        solver.set_memory(megabytes << 20);
        assert_eq!(solver.solve(&case), Ok(Some(fewest)));
    }
}

#[test]
fn tour_bounds_serve_among_thousands_of_doors() {
    let letter = |index: usize| Letter::new(char::from(b'a' + index as u8)).unwrap();
    let tile = |at: Position| match (at.row * 150 + at.col).pow(3) % 22_511 {
        0 => Tile::Start,
        index @ 1000..1026 => Tile::Key(letter(index - 1000)),
        index @ 2000..4000 => Tile::Door(letter(index % 26)),
        _ => Tile::Floor,
    };
    let case = Case::new(Maze::from_fn(150, 150, tile).unwrap(), Goal::Keys, Case::NO_LIMIT);
    let mut solver = Solver::new();
    solver.set_memory(4 << 20);
    assert_eq!(solver.solve(&case), Ok(Some(662)));
}

#[test]
fn a_table_that_does_not_fit_is_passed_over() {
    // Hundreds of doors make a large graph, and few key sets.
    let (case, mut solver) = (generated(Kind::Rooms, 600, 8), Solver::new());
    solver.set_memory(10_000);
    assert_eq!(solver.solve(&case), Ok(Some(1772)));
}

#[test]
fn a_graph_that_barely_fits_leaves_room_for_a_search() {
    let mut one: Case = "3 7 23\no*gvXYq\ny*u***l\nx@XQL*^".parse().unwrap();
    one.goal = Goal::KeysThenStart;
    let rooms = generated(Kind::Rooms, 20, 8).maze.to_string();
    let two = with_walkers(&rooms.replacen('.', "@", 1), Goal::KeysThenExit);
    for case in [one, two] {
        let (mut solver, mut budget) = (Solver::new(), 1000);
        let (expected, mut has_fitted) = (solver.solve(&case), false);
        while budget < 200_000 {
            solver.set_memory(budget);
            let answer = solver.solve(&case);
            has_fitted |= answer.is_ok();
            assert!(!has_fitted || answer == expected, "{budget} bytes gave {answer:?}");
            budget += budget / 100;
        }
        assert!(has_fitted);
    }
}

#[test]
fn a_short_search_has_no_heartbeat() {
    let mut solver = Solver::new();
    solver.set_heartbeat(|| panic!("a heartbeat"));
    assert!(solver.solve(&generated(Kind::Field, 20, 10)).unwrap().is_some());
}

#[test]
fn few_key_sets_take_little_work_however_many_the_doors_and_keys() {
    let mut solver = Solver::new();
    solver.set_heartbeat(|| panic!("a heartbeat"));
    for (kind, side, keys, goal) in [
        (Kind::Chain, 400, 16, Goal::Keys),
        (Kind::Chain, 400, 16, Goal::Exit),
        (Kind::Crowded, 400, 2, Goal::Exit),
    ] {
        let case = Case::new(generated(kind, side, keys).maze, goal, Case::NO_LIMIT);
        assert!(solver.solve(&case).unwrap().is_some());
    }
}

#[test]
fn a_door_without_a_key_before_the_exit_takes_little_work_on_open_ground() {
    let letter = |index: usize| Letter::new(char::from(b'a' + index as u8)).unwrap();
    let tile = |at: Position| match (at.row, at.col) {
        (0, 0) => Tile::Exit,
        (0, 1..=26) => Tile::Door(letter(at.col - 1)),
        (1, ..=26) => Tile::Wall,
        (500, 999) => Tile::Start,
        (row, col) if row == col && row % 39 == 0 => Tile::Key(letter(row / 39)),
        _ => Tile::Floor,
    };
    let case = Case::new(Maze::from_fn(1000, 1000, tile).unwrap(), Goal::Exit, Case::NO_LIMIT);
    let mut solver = Solver::new();
    solver.set_heartbeat(|| panic!("a heartbeat"));
    assert_eq!(solver.solve(&case), Ok(None));
}

#[test]
fn walkers_among_hundreds_of_doors_can_afford_the_distance_matrix() {
    let letter = |index: usize| Letter::new(char::from(b'a' + (index % 12) as u8)).unwrap();
    let tile = |at: Position| match (63 * at.row + at.col) * 1013 % (63 * 63) {
        ..4 => Tile::Start,
        index @ 4..40 => Tile::Key(letter(index)),
        index @ 40..450 => Tile::Door(letter(index)),
        _ => Tile::Floor,
    };
    let maze = Maze::from_fn_with_walkers(63, 63, tile).unwrap();
    let case = Case::new(maze, Goal::Keys, Case::NO_LIMIT);
    let (mut solver, mut heartbeats) = (Solver::new(), 0..25);
    solver.set_heartbeat(move || assert!(heartbeats.next().is_some(), "too much work"));
    assert_eq!(solver.solve(&case), Ok(Some(112)));
}

#[test]
fn every_small_height_is_flooded_and_retraced() {
    for (rows, cols) in (5..=64).flat_map(|rows| [(rows, 20), (rows, 33)]) {
        let recipe = Recipe { kind: Kind::Field, size: Some((rows, cols)), keys: Some(4) };
        let case = Generator::new(1).generate(recipe).unwrap();
        assert_eq!(steps(&case), reference::solve(&case), "{rows}x{cols}");
    }
}

/// The way from the doors to their keys winds through every other row, and is one edge of the graph.
#[test]
fn the_longest_edge_of_a_small_maze_is_counted_at_any_width() {
    for (rows, cols) in (8..=64).flat_map(|cols| [(63, cols), (cols | 1, cols)]) {
        let first_row = format!("{:.<cols$}", "^ABC@");
        let last_row = format!("{:.^cols$}", "abc");
        let row = |row: usize| match row % 4 {
            _ if row == 0 => first_row.clone(),
            _ if row == rows - 1 => last_row.clone(),
            1 => format!("{:*>cols$}", '.'),
            3 => format!("{:*<cols$}", '.'),
            _ => ".".repeat(cols),
        };
        let case: Case = Vec::from_iter((0..rows).map(row)).join("\n").parse().unwrap();
        let fewest = reference::solve(&case);
        assert!(fewest > Some((rows * cols / 2) as u64));
        assert_eq!(Solver::new().solve(&case), Ok(fewest), "{rows}x{cols}");
    }
}

#[test]
fn locks_name_their_chain_and_cause() {
    let cycle = Cause::Cycle(Letter::new('a').unwrap());
    for (maze, expected) in [
        ("@A^", vec![("A", Cause::KeyMissing)]),
        ("a*@A^", vec![("A", Cause::KeyWalledIn)]),
        ("@Aa^", vec![("A", Cause::OwnDoor)]),
        ("bA@BA^\n**B***\n**a***", vec![("BA", Cause::Cycle(Letter::new('b').unwrap()))]),
        ("aB@Ab\n**A**\n**^**", vec![("AB", cycle)]),
        ("caB@AC^", vec![("B", Cause::KeyMissing)]),
        ("C@AB^", vec![("A", Cause::KeyMissing), ("B", Cause::KeyMissing)]),
        ("@AabB^", vec![("A", Cause::OwnDoor)]),
        ("@AaZ^", vec![("A", Cause::OwnDoor), ("Z", Cause::KeyMissing)]),
        // Of two ways, blame goes to a key that is lost, and else to the shorter way.
        ("^aA@Z...^", vec![("Z", Cause::KeyMissing)]),
        ("^A@Z..^", vec![("A", Cause::KeyMissing)]),
        ("^..A@Z^", vec![("Z", Cause::KeyMissing)]),
        ("^aA@Zz..^", vec![("A", Cause::OwnDoor)]),
    ] {
        let Ok(Outcome::Failed(Reason::Locked(locks))) =
            Solver::new().explain(&maze.parse().unwrap())
        else {
            panic!("{maze}")
        };
        let found: Vec<(String, _)> = locks
            .iter()
            .map(|lock| (lock.chain.iter().map(|link| link.letter.door()).collect(), lock.cause))
            .collect();
        assert_eq!(
            found,
            expected.into_iter().map(|(chain, cause)| (chain.into(), cause)).collect::<Vec<_>>(),
            "{maze}"
        );
    }
}

#[test]
fn reachable_cells_include_those_behind_doors_that_open() {
    let case: Case = "a@A.B^".parse().unwrap();
    assert_eq!(
        Solver::new().reachable(&case.maze).unwrap(),
        [true, true, true, true, false, false]
    );
}

#[test]
fn a_replay_names_the_step_that_breaks_a_rule() {
    let case: Case = "a@A^\n*.b.".parse().unwrap();
    let replay = |moves: &str, goal| moves.parse::<Route>().unwrap().replay(&case.maze, goal);
    assert_eq!(replay("lu", Goal::Exit), Err(Foul::OffTheEdge { step: 2 }));
    assert_eq!(replay("drrr", Goal::Exit), Err(Foul::OffTheEdge { step: 4 }));
    assert_eq!(replay("ld", Goal::Exit), Err(Foul::Wall { step: 2 }));
    assert_eq!(
        replay("dru", Goal::Exit),
        Err(Foul::Locked { step: 3, letter: Letter::new('A').unwrap() })
    );
    assert_eq!(replay("lrr", Goal::Exit), Err(Foul::Unfinished { step: 3 }));
    assert_eq!(replay("lrrr", Goal::Keys), Err(Foul::Unfinished { step: 4 }));
    let keys = replay("lrlrdr", Goal::Keys).unwrap();
    assert_eq!(
        keys.iter().map(|key| (key.letter.key(), key.step, key.position)).collect::<Vec<_>>(),
        [('a', 1, Position::new(0, 0)), ('b', 6, Position::new(1, 2))]
    );
    assert_eq!("lux".parse::<Route>().unwrap_err().to_string(), "step 3 is 'x', not l, u, r or d");
}

fn with_walkers(text: &str, goal: Goal) -> Case {
    let reader = Reader::new(text.as_bytes(), Format::HDU1429).with_goal(goal);
    reader.with_walkers(Walkers::Several).next().unwrap().unwrap()
}

#[test]
fn a_replay_follows_each_walker() {
    let Case { maze, .. } = with_walkers("@A^\n***\n@.a", Goal::Exit);
    let replay = |moves: &str, goal| moves.parse::<Route>().unwrap().replay(&maze, goal);
    assert_eq!(replay("2rr1rr", Goal::KeysThenExit).unwrap()[0].walker, 2);
    // The walker on the exit need not be the last to move.
    assert!(replay("2rr1rr2l", Goal::Exit).is_ok());
    assert!(replay("2rrll", Goal::KeysThenStart).is_ok());
    assert_eq!(replay("2rrll1r", Goal::KeysThenStart), Err(Foul::Unfinished { step: 5 }));
    assert_eq!(replay("2r3r", Goal::Exit), Err(Foul::NoSuchWalker { step: 2, walker: 3 }));
    assert_eq!("1rr2dl1u".parse::<Route>().unwrap().to_string(), "1rr2dl1u");
    assert_eq!("1r0r".parse::<Route>().unwrap_err().found, '0');

    // Two walkers who have changed places have not returned.
    let Case { maze, goal, .. } = with_walkers("@a@", Goal::KeysThenStart);
    let route: Route = "1rr2ll".parse().unwrap();
    assert_eq!(route.replay(&maze, goal), Err(Foul::Unfinished { step: 4 }));
}

#[test]
fn several_walkers_have_a_route_on_any_budget() {
    let [a, b, c, floor] = ["a", "b", "c", "."].map(|tile| tile.repeat(20));
    let case =
        with_walkers(&format!("3 40 99\n{a}{b}\n@@{floor}{}\n{c}{c}", &floor[2..]), Goal::Keys);
    let mut solver = Solver::new();
    solver.set_memory(100);
    let stopped = solver.within(Limits::default()).route(&case).unwrap_err();
    stopped.best_known.unwrap().replay(&case.maze, case.goal).unwrap();
}

#[test]
fn a_hard_region_is_solved_alone_within_a_small_budget() {
    let maze = generated(Kind::Spares, 40, 26).maze;
    let case = with_walkers(&format!("{maze}{}\n@{}", "*".repeat(40), ".".repeat(39)), Goal::Exit);
    let mut solver = Solver::new();
    solver.set_memory(8 << 20);
    assert_eq!(solver.solve(&case), Ok(Some(149)));
}

#[test]
fn a_maze_is_valid_by_construction() {
    assert_eq!(Maze::from_fn(0, 3, |_| Tile::Start), Err(MazeError::Empty));
    assert_eq!(Maze::from_fn(usize::MAX, 2, |_| Tile::Start), Err(MazeError::TooLarge));
    assert_eq!(Maze::from_fn(1, 2, |_| Tile::Floor), Err(MazeError::NoStart));
    assert_eq!(Maze::from_fn(1, 2, |_| Tile::Start), Err(MazeError::SecondStart));
    assert_eq!(Letter::new('1'), None);
}

#[test]
fn a_deadline_that_spares_the_reason_for_no_route_spares_its_lint() {
    let (limits, mut explained) = (Limits { deadline: Some(Instant::now()), cancel: None }, 0);
    for side in (100..600).step_by(20) {
        let mut case = generated(Kind::Crowded, side, 10);
        case.limit = 3;
        if Solver::new().within(limits).explain(&case).is_ok() {
            assert!(Solver::new().within(limits).lint(&case).is_ok(), "{side}");
            explained += 1;
        }
    }
    assert!(explained > 0);
}

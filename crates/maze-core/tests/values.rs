//! Mazes, tiles and goals as values: editing, parsing, printing, hashing and serializing them.

use std::collections::HashSet;

use maze_core::{Goal, Maze, MazeError, Position, Solver, Tile};

fn maze(text: &str) -> Maze {
    text.parse().unwrap()
}

#[test]
fn an_edited_maze_equals_the_one_that_is_written_so() {
    let mut edited = maze("..@\n.a^");
    let at = Position::new;
    assert_eq!(edited.set(at(1, 1), Tile::Start), Ok('a'.try_into().unwrap()));
    assert_eq!(edited.set(at(0, 0), Tile::Start), Ok(Tile::Floor));
    assert_eq!(edited, maze("@.@\n.@^"));
    for start in [at(0, 0), at(0, 2)] {
        assert_eq!(edited.set(start, Tile::Wall), Ok(Tile::Start));
    }
    assert_eq!((edited.start(), edited.walkers(), edited.keys().len()), (at(1, 1), 1, 0));
    assert_eq!(HashSet::from([edited, maze("#.*\r\n.@^\r\n"), maze("*.*.@^")]).len(), 2);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let edits = [
        ("@.", 0, Tile::Floor, MazeError::NoStart),
        ("@.", 2, Tile::Floor, MazeError::Outside(Position::new(0, 2))),
        ("@@@@@@@@@.", 9, Tile::Start, MazeError::TooManyStarts),
    ];
    for (text, col, tile, error) in edits {
        let mut edited = maze(text);
        assert_eq!(edited.set(Position::new(0, col), tile), Err(error));
        assert_eq!(edited, maze(text));
    }
}

#[test]
fn cells_are_found_by_position_and_by_tile() {
    let maze = maze("@a*\nZ^a");
    assert!(maze.tiles().all(|(at, tile)| maze[at] == tile));
    let found = |symbol: char| Vec::from_iter(maze.positions(symbol.try_into().unwrap()));
    assert_eq!(found('a'), [Position::new(0, 1), Position::new(1, 2)]);
    assert_eq!(found('*'), [Position::new(0, 2)]);
}

#[test]
#[should_panic = "row 1, column 3 is outside the maze"]
fn an_index_does_not_wrap_into_the_next_row() {
    let _ = maze("@.\n.^")[Position::new(0, 2)];
}

#[test]
fn bad_rows_are_refused_with_their_position() {
    let errors = [
        ("@.\n.é", "row 2, column 2: 'é' is not a tile"),
        ("@Į", "row 1, column 2: 'Į' is not a tile"),
        ("@..\n.^", "row 2, column 3: the row is not as long as the first"),
        ("..", "the maze has no start"),
        ("", "a maze needs at least one row and one column"),
    ];
    for (text, error) in errors {
        assert_eq!(text.parse::<Maze>().unwrap_err().to_string(), error);
    }
}

#[test]
fn goals_parse_from_their_names() {
    assert!(Goal::ALL.iter().all(|&goal| goal.to_string().parse() == Ok(goal)));
    assert!("key".parse::<Goal>().unwrap_err().to_string().contains("exit, keys, keys-then-exit"));
}

#[test]
fn reasons_print_without_their_case() {
    let reasons = [
        ("@*^", "walls cut off a cell that the goal needs (row 1, column 3)"),
        ("1 2 1\n@^", "the best route needs 1 step, which is not under the limit"),
        (
            "@ABb^",
            "the way needs door A (row 1, column 2), whose key is not in the maze\n\
             the way needs door B (row 1, column 3), whose key (row 1, column 4) lies behind door \
             A (row 1, column 2), whose key is not in the maze",
        ),
    ];
    for (text, words) in reasons {
        let outcome = Solver::new().explain(&text.parse().unwrap()).unwrap();
        assert_eq!(outcome.reason().unwrap().to_string(), words);
    }
}

mod serial {
    use std::fmt::Debug;

    use maze_core::{Case, Pickup, Reason};
    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{from_str, from_value, to_string, to_value};

    use super::*;

    #[track_caller]
    fn survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> String {
        let json = to_string(value).unwrap();
        assert_eq!(&from_str::<T>(&json).unwrap(), value);
        json
    }

    #[test]
    fn a_case_and_its_answer_read_back() {
        let case = Case::new(maze("@A^\n***\n@.a"), Goal::KeysThenExit, Case::NO_LIMIT);
        let json = r#"{"maze":["@A^","***","@.a"],"goal":"keys-then-exit","limit":null}"#;
        assert_eq!(survives(&case), json);
        let outcome = Solver::new().explain(&case).unwrap();
        assert_eq!(survives(&outcome), r#"{"solved":"2rr1rr"}"#);
        let keys = outcome.route().unwrap().replay(&case.maze, case.goal).unwrap();
        let json = r#"[{"key":"a","step":2,"position":{"row":3,"column":3},"walker":2}]"#;
        assert_eq!(survives(&keys), json);
        assert_eq!(survives(&maze("@ca").keys()), r#"["a","c"]"#);
    }

    #[test]
    fn a_key_that_names_no_walker_is_taken_by_the_first() {
        let json = r#"{"key":"a","step":2,"position":{"row":3,"column":3}}"#;
        assert_eq!(from_str::<Pickup>(json).unwrap().walker, 1);
    }

    #[test]
    fn every_reason_reads_back_with_its_words_or_without() {
        survives(&Reason::TooLongAtLeast(7));
        for text in ["1 1 9\n@", "@*^", "@A^", "@Aa^", "a*@A^", "aB@Ab^", "1 2 1\n@^"] {
            let case = text.parse().unwrap();
            let outcome = Solver::new().explain(&case).unwrap();
            let reason = outcome.reason().unwrap();
            survives(reason);
            let worded = to_value(reason.in_file(&case, "a.in")).unwrap();
            assert_eq!(&from_value::<Reason>(worded).unwrap(), reason);
        }
    }

    #[test]
    fn what_would_not_parse_does_not_deserialize() {
        assert!(from_str::<Maze>(r#"["..","^."]"#).is_err());
        assert!(from_str::<Position>(r#"{"row":0,"column":1}"#).is_err());
        assert!(from_str::<Case>(r#"{"maze":["@^"],"goal":"exit","limt":1}"#).is_err());
        assert!(from_str::<Tile>(r#""?""#).is_err());
    }
}

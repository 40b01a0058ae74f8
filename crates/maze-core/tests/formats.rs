//! Formats as data: loading, reading, generating, validating and shrinking.

use std::assert_matches;

use maze_core::generate::{Generator, Kind, Recipe, Shrinker};
use maze_core::validate::validate_as;
use maze_core::{Case, Format, Goal, Position, Reader, Solver, Tile, WriteError, Writer, fuzzing};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const NUMBERS: &str = "separator = ','\nlegend = { -1 = '.', 0 = '.', 1 = '*', 2 = '@', 30 = '^' }";
const SPACES: &str = "header = []\nlegend = { '█' = '*', ' ' = '.', ';' = '*', '＠' = '^' }";

fn load(settings: &str) -> Format {
    Format::from_toml(settings).unwrap()
}

/// Each maze with `/` between its rows, and then any error.
fn read(settings: &str, text: &str) -> String {
    let show = |case: Result<Case, _>| match case {
        Ok(case) => case.maze.to_string().trim_end().replace('\n', "/"),
        Err(error) => format!("{error}"),
    };
    Reader::new(text.as_bytes(), &load(settings)).map(show).collect::<Vec<_>>().join(" ")
}

fn violations(format: &Format, text: &str) -> Vec<String> {
    let mut found = Vec::new();
    validate_as(format, text.as_bytes(), |violation| {
        found.push(violation.to_string());
        Ok(())
    })
    .unwrap();
    found
}

#[test]
fn a_mistake_has_its_place_and_the_nearest_name() {
    for (settings, expected) in [
        ("\nseperator = ','", "2:1: unknown setting `seperator`; the nearest is `separator`"),
        ("no_answer = 'x'", "1:1: unknown setting `no_answer`; the nearest is `no-answer`"),
        ("like = 'boj'", "1:8: unknown format `boj`; the nearest is `boj1194`"),
        ("header = ['rows', 'columns']", "1:19: unknown field `columns`; the nearest is `cols`"),
        ("answer = '{step}'", "1:10: unknown placeholder `{step}`; the nearest is `{steps}`"),
        ("header = ['rows', 'rows']", "1:10: a header is empty"),
        ("like = 'leetcode864'\nheader = ['rows', 'cols']", "2:10: a JSON array"),
        ("like = 'leetcode864'\ngoal = 'exit'", "2:8: the goal ends on an exit"),
        ("like = 'keytask'\nletters = 'x'", "2:11: `X` is a symbol already"),
        ("letters = 'a-f'", "1:11: letters are"),
        ("sides = [3, 2]", "1:9: sides are"),
        ("sides = [1, 2, 3]", "1:9: sides are"),
        ("sides = 3", "1:9: invalid type"),
        ("separator = '.'", "1:13: a separator is"),
        ("answer = 'yes'", "1:10: an answer must"),
        ("no-answer = ''", "1:13: the answer for no route"),
        ("answer = '{steps} \u{fffd}tapes'", "1:10: this answer is not text in UTF-8"),
        ("answer = '{steps}'\nno-answer = '\u{fffd}'", "2:13: this answer is not text in UTF-8"),
        ("[legend]\n'█' = 'wall'", "2:7: `wall` is no tile"),
        ("[legend]\n17 = 'a'", "2:1: the symbol \"17\" is more than one character"),
        ("[legend]\n'' = '.'", "2:1: \"\" cannot be a symbol"),
        ("[legend]\nw = '*'\nheader = []", "3:1: `header` is a setting"),
        ("[legend]\n'@' = '*'", "2:1: no symbol is left for the tile `@`"),
        ("[legend]\nw = '*'\nw = '.'", "3:1: duplicate key"),
    ] {
        let error = Format::from_toml(settings).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{settings}: {error}");
    }
    assert_eq!(&"keytask".parse::<Format>().unwrap(), Format::KEYTASK);
    assert_eq!("ketask".parse::<Format>().unwrap_err().nearest, "keytask");
}

#[test]
fn symbols_win_over_every_leniency() {
    let spaced = format!("header = ['rows', 'cols']\n{}", NUMBERS.replace("','", "' '"));
    let tabbed = spaced.replace("' '", "'\t'");
    for (settings, text, expected) in [
        (NUMBERS, "-1,2,1,\n; aside\n 0 , 0,30\n", ".@*/..^"),
        (NUMBERS, "1 2 9\n2,30\n", "@^"),
        (NUMBERS, "2,30\n1,19\n", "2:3: unknown symbol"),
        (NUMBERS, ",,\n2,30\n,,\n30,2\n,\n", "@^ ^@"),
        (NUMBERS, "2,,30\n", "1:3: an empty cell"),
        (NUMBERS, "2,30\n;1,1\n", "2:1: ambiguous line: a comment, or a row of the grid?"),
        (NUMBERS, "Level one\n2,30\n", "1:1: unknown symbol"),
        (&spaced, "1 2\n2  30\n2 2\n1 1\n2 30", "@^ **/@^"),
        (&tabbed, "1\t2\n2\t30\n", "@^"),
        (SPACES, " @█\r\n   \r\n;＠ \r\n\r\n@^\x1a", ".@*/.../*^. @^"),
        (SPACES, "@\t^", "1:2: unknown character U+0009"),
        (SPACES, "@a^", "1:2: unknown character `a`"),
        ("header = []", "ab\n@^", "ab/@^"),
        ("header = ['limit', 'cols', 'rows']", "9 2 1\n@^\n9 1 2\n@\n^\n", "@^ @/^"),
        ("cases = 'counted'", "2\n@^\n\n^@", "@^ ^@"),
        ("cases = 'counted'", "2\n@^", "@^ 1:1: missing cases: the file has 1 of 2"),
        (
            "cases = 'counted'",
            "1\n1 2 9\n@^\n1 2 9\n@^\n",
            "@^ 4:1: more cases than the 1 that the file counts",
        ),
        (
            "cases = 'counted'",
            "1 2 9\n@^\n",
            "1:1: expected the number of cases, on a line of its own",
        ),
        ("walkers = 'several'\nseparator = '|'", "@|^\n@|.\n", "@^/@."),
    ] {
        assert_eq!(read(settings, text), expected, "{settings}\n{text}");
    }
}

#[test]
fn a_file_must_hold_the_cases_that_it_counts() {
    let format = load("cases = 'counted'");
    let mut writer = Writer::new(Vec::new(), &format, 2).unwrap();
    writer.write(&"@^".parse().unwrap()).unwrap();
    assert_eq!(writer.finish().unwrap_err().to_string(), "the file counts 2 cases, but has 1");
}

#[test]
fn cells_of_uneven_width_know_their_place() {
    let text = format!("1,1,1\n-1, 2,30\n{}", "0,0,0\n".repeat(20));
    let case = Reader::new(text.as_bytes(), &load(NUMBERS)).next().unwrap().unwrap();
    let places = [(1, 0), (1, 1), (1, 2), (2, 2)]
        .map(|(row, col)| case.place_of(Position::new(row, col)).unwrap().to_string());
    assert_eq!(places, ["2:1", "2:5", "2:7", "3:5"]);
}

#[test]
fn a_tile_is_written_with_its_first_symbol_and_nothing_is_dropped() {
    let [case, with_key, with_limit] =
        ["@.\n*^", "@z^", "1 2 9\n@^"].map(|text| [text.parse::<Case>().unwrap()]);
    assert_eq!(load(&format!("header = []\n{NUMBERS}")).spell(&case).unwrap(), "2,-1\n1,30\n");
    assert_matches!(Format::BOJ1194.spell(&with_key), Err(WriteError::NoSymbol(Tile::Key(_))));
    assert_matches!(Format::BOJ1194.spell(&with_limit), Err(WriteError::Limit));
}

#[test]
fn answers_are_written_and_read_by_their_templates() {
    let format = load("answer = \"#{case}\\n{ {steps} }\"\nno-answer = '#{case} -'");
    let mut text = Vec::new();
    format.write_numbered_answer(3, Some(12), &mut text).unwrap();
    assert_eq!(text, b"#3\n{ 12 }");
    assert_eq!(format.read_answer(3, " #3 {\t12 } x"), Some((Some(12), " x")));
    assert_eq!(format.read_answer(3, "#3 -"), Some((None, "")));
    for wrong in ["#4 -", "#3-", "#3 { x }", "#3 --"] {
        assert_eq!(format.read_answer(3, wrong), None, "{wrong}");
    }
}

#[test]
fn each_statement_has_its_own_rules() {
    let counted = load("cases = 'counted'\nseparator = ','");
    for (format, text, expected) in [
        (Format::KEYTASK, "1 1\n*\n\n1 3\nX*X\n\n0 0\n", &[][..]),
        (
            Format::KEYTASK,
            "1 2\n*X\n0 0\n1",
            &["3:1: a blank line must", "4:1: input after", "4:2: a line must"],
        ),
        (Format::KEYTASK, "1 2\n*X\n\n", &["4:1: a header of zeros"]),
        (Format::BOJ1194, "2 2\n01\n1g\n", &["3:2: `g` is no symbol"]),
        (
            Format::BOJ1194,
            "1 2\n0.\n\n1 2\n01\n",
            &["1:1: the maze has no exit", "4:1: a second maze"],
        ),
        (Format::NOWCODER, "2 2\n2A\n03\n", &["1:1: the maze has no route"]),
        (Format::NOWCODER, "2 7\n2aAAAAA\nAAAAAA3\n", &["3:6: more than 10 doors"]),
        (Format::LEETCODE864, "[\"@aA\",\"bB#\"]\n", &[]),
        (
            Format::LEETCODE864,
            "[\"@bBb\"]\n",
            &[
                "1:6: one key b too many",
                "1:1: the maze has no key a",
                "1:1: the maze has no door A",
            ],
        ),
        (Format::LEETCODE864, "[\"@aA\", \"...\"]\n", &["1:1: expected an array"]),
        (
            &counted,
            "2\n2 2 9\n@,.\n., ^\n",
            &["4:2: cells must be", "1:1: the file has 1 case, not 2"],
        ),
    ] {
        let found = violations(format, text);
        assert!(
            found.len() == expected.len()
                && found.iter().zip(expected).all(|(found, start)| found.starts_with(start)),
            "{text:?}: {found:?}"
        );
    }
}

/// Every built-in format with every goal that it can have.
fn judges() -> impl Iterator<Item = Format> {
    let with_goals =
        |format: &'static Format| Goal::ALL.map(|goal| format.builder().goal(goal).build());
    Format::ALL.into_iter().flat_map(with_goals).flatten()
}

#[test]
fn every_kind_obeys_every_statement_and_keeps_its_promise() {
    let mut solver = Solver::new();
    for format in judges() {
        let mut generator = Generator::with_format(5, &format);
        for &kind in Kind::ALL.iter().filter(|kind| kind.suits(&format)) {
            let sizes = format
                .sides()
                .take(6)
                .flat_map(|rows| format.sides().take(9).map(move |cols| Some((rows, cols))));
            for size in sizes.chain([None; 4]) {
                let Ok(case) = generator.generate(Recipe { kind, size, keys: None }) else {
                    assert!(size.is_some(), "{kind:?}");
                    continue;
                };
                let text = format.spell(std::slice::from_ref(&case)).unwrap();
                assert_eq!(violations(&format, &text), [""; 0], "{kind:?}\n{text}");
                assert_eq!(Reader::new(text.as_bytes(), &format).next().unwrap().unwrap(), case);
                let is_unsolvable = kind.about().starts_with("Unsolvable") || kind == Kind::AtLimit;
                let is_either = matches!(kind, Kind::Mixed | Kind::Tiny);
                assert!(
                    is_either || solver.solve(&case).unwrap().is_none() == is_unsolvable,
                    "{kind:?}\n{case}"
                );
            }
        }
    }
}

#[test]
fn keys_without_a_size_get_the_room_that_they_need() {
    let mut generator = Generator::new(1);
    for &kind in Kind::ALL {
        let recipe = Recipe { kind, size: None, keys: Some(26) };
        let maze = generator.generate(recipe).unwrap().maze;
        let side = generator.smallest_side(recipe).unwrap();
        assert!(maze.rows() <= side.max(20) && maze.keys().len() >= 25, "{kind:?}");
        assert!(generator.generate(Recipe { size: Some((side - 1, side - 1)), ..recipe }).is_err());
    }
}

#[test]
fn shrinking_obeys_the_statement_however_many_candidates_run_at_once() {
    for format in Format::ALL {
        let recipe = Recipe { kind: Kind::Labyrinth, size: Some((15, 15)), keys: Some(4) };
        let case = Generator::with_format(2, format).generate(recipe).unwrap();
        let fails = |cases: &Vec<Case>| {
            assert_eq!(violations(format, &format.spell(cases).unwrap()), [""; 0], "{}", cases[0]);
            cases[0].maze.keys().len() >= 2 && Solver::new().solve(&cases[0]).unwrap().is_some()
        };
        let [one, five] = [1, 5].map(|at_once| {
            let (mut shrinker, mut calls) =
                (Shrinker::new(format, vec![case.clone()]).at_once(at_once), 0);
            let finished = shrinker.run(|inputs| {
                calls += 1;
                Ok::<_, ()>(inputs.iter().position(fails))
            });
            assert!(finished == Ok(true) && calls < 100, "{format:?}: {calls} calls");
            shrinker.into_cases()
        });
        assert!(one == five && one[0].maze.rows() * one[0].maze.cols() <= 9, "{}", one[0]);
    }
}

#[test]
fn arbitrary_formats_read_what_they_write() {
    for seed in 0..6000 {
        let mut bytes = [0; 80];
        Pcg32::new(seed, 0).fill_bytes(&mut bytes);
        fuzzing::check_reader(&bytes);
    }
}

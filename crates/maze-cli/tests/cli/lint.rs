use serde_json::{Value, json};

use crate::{Run, Sandbox, endless_maze};

fn lint(level: &str, options: &str) -> Run {
    Sandbox::new().write("a.txt", level).run(&format!("lint a.txt {options}"))
}

#[test]
fn a_clean_level_gets_one_line() {
    let levels = [
        ("@a.A^", "", "4 steps; needs a"),
        ("@.^", "", "2 steps; needs no key"),
        ("a@bAB^", "", "6 steps; needs a b; any order"),
        ("cbA@aBCdD^", "", "14 steps; needs a b c d; order a → b c → d"),
        ("bA@acCdBD^", "", "13 steps; needs a b c d; order a → b, c → d"),
        ("a@b", "--goal keys", "3 steps; needs a b; any order"),
        ("@Ab\n***\n@.a", "--walkers --goal keys", "4 steps; needs a b; order a → b"),
    ];
    for (level, options, line) in levels {
        let run = lint(level, &format!("--strict {options}")).exits(0);
        assert_eq!((run.out, run.err), (format!("a.txt:1:1: {line}\n"), String::new()));
    }
}

#[test]
fn a_level_that_cannot_be_finished_is_an_error() {
    let reason = "error: a.txt:1:2: the way needs door A, whose key is not in the maze";
    let run = lint("@A.bB^", "").exits(1).out_has(&["a.txt:1:1: cannot be finished\n"]);
    let run = run.err_has(&[reason, "1 | @A.bB^\n  |  ^\n"]);
    assert!(!run.err.contains("never be reached"), "what lies behind the door is not told");
    lint("1 3 2\n@.^", "").exits(1).out_has(&["under its limit"]).err_has(&["that route is rr"]);
}

#[test]
fn warnings_fail_only_when_strict() {
    let levels = [
        ("@aA^\n....", "1:3: door A can be walked around: a route of 5 steps"),
        ("@^A", "1:3: door A has no key"),
        ("@a^", "1:2: key a opens no door"),
        ("@aA^*a", "1:6: key a can never be reached"),
        ("@aA^*A.A", "1:6: door A can never be reached, nor can 1 more like it"),
        ("^*@^", "1:1: this exit can never be reached"),
    ];
    for (level, warning) in levels {
        let run = lint(level, "").exits(0).err_has(&[&format!("warning: a.txt:{warning}")]);
        assert_eq!(run.err.matches("warning").count(), 1, "{run:?}");
        lint(level, "--strict").exits(1);
    }
}

#[test]
fn a_way_around_counts_only_under_the_limit() {
    lint("2 4 6\n@aA^\n*...", "").err_has(&["that route is rdrru"]).out_has(&["needs no key"]);
    lint("2 4 5\n@aA^\n*...", "--strict").exits(0).out_has(&["3 steps; needs a"]);
}

#[test]
fn the_line_shown_is_that_of_the_file() {
    for ending in ["\n", "\r\n", "\r"] {
        let level = ["\u{feff}@^", "", "; the second", "  #@^", "  #B#"].join(ending);
        lint(&level, "").exits(0).err_has(&["a.txt:5:4: door B", "5 |   #B#\n  |    ^\n"]);
    }
}

#[test]
fn json_has_the_answer_and_the_findings() {
    let run = lint("bA@aB^C*^", "--json").exits(0);
    let object: Value = serde_json::from_str(&run.out).unwrap();
    let at = |column| json!({"row": 1, "column": column});
    let warnings = json!([
        {"kind": "door_without_key", "letter": "c", "position": at(7),
            "message": "a.txt:1:7: door C has no key"},
        {"kind": "unreachable", "tile": "^", "positions": [at(9)],
            "message": "a.txt:1:9: this exit can never be reached"},
    ]);
    let fields = ["steps", "needs", "order", "warnings"].map(|name| &object[name]);
    assert_eq!(json!(fields), json!([9, ["a", "b"], [["a", "b"]], warnings]));
    assert_eq!(run.err, "");
    lint("@*^", "--json").exits(1).out_has(&[r#""reason":{"kind":"walled_off""#]);
}

#[test]
fn a_folder_is_read_by_its_format_files() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("levels/tiled")).unwrap();
    sandbox.run("lint levels").exits(2).err_has(&["has no *.in"]);
    let format = "header = []\nseparator = \",\"\n[legend]\n1 = \"@\"\n20 = \"^\"\n30 = \"A\"\n";
    sandbox.write("levels/a.in", "@.^").write("levels/notes.md", "Not a level");
    sandbox.write("levels/tiled/maze.toml", format).write("levels/tiled/b.csv", "1,20,30");
    let run =
        sandbox.run("lint levels").exits(0).out_has(&["a.in:1:1: 2 steps", "b.csv:1:1: 1 step"]);
    run.err_has(&["b.csv:1:6: door A has no key", "1 | 1,20,30\n  |      ^\n"]);
    sandbox.write("levels/a.in", "@?^").run("lint levels").exits(2).out_has(&["b.csv"]);
    sandbox.write("levels/a.in", "").run("lint levels").exits(2).err_has(&["holds no maze"]);
}

#[test]
fn a_missing_file_or_an_empty_folder_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.write("a.in", "@^").path("empty")).unwrap();
    let run = sandbox.run("lint gone.in empty a.in").exits(2).out_has(&["a.in:1:1: 1 step"]);
    run.err_has(&["cannot read gone.in", "empty has no *.in"]);
}

#[test]
#[cfg(unix)]
fn a_pipe_is_read_once_if_it_is_named_and_never_in_a_folder() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.fifo("a.in").path("a.in");
    sandbox.run("lint .").exits(2).err_has(&["a.in is not a regular file"]);
    std::thread::spawn(move || std::fs::write(pipe, "@^A"));
    sandbox
        .run("lint a.in")
        .exits(0)
        .out_has(&["1 step"])
        .err_has(&["a.in:1:3: door A has no key"]);
}

#[test]
fn a_finding_far_into_a_line_has_its_place_but_no_excerpt() {
    let run = lint(&format!("@^{}A", ".".repeat(70_000)), "").exits(0);
    assert!(!run.err_has(&["a.txt:1:70003: door A has no key"]).err.contains("..."));
}

#[test]
fn a_finding_in_a_vast_file_has_its_place_but_no_excerpt() {
    let comment = format!("; {}\n", "x".repeat(1 << 20));
    for (mebibytes, has_excerpt) in [(31, true), (32, false)] {
        let run = lint(&format!("@^A\n\n{}", comment.repeat(mebibytes)), "").exits(0);
        let run = run.err_has(&["a.txt:1:3: door A has no key"]);
        assert_eq!(run.err.contains("@^A"), has_excerpt);
    }
}

#[test]
fn a_route_without_moves_is_not_spelled() {
    lint("1 3 0\n@.^", "--goal keys").exits(1).err_has(&["the goal is met at the start"]);
}

#[test]
fn a_hard_level_stops_at_a_limit_and_the_next_is_checked() {
    let levels = endless_maze() + "1 2 9\n@^\n";
    for limit in ["--timeout 0.1", "--memory 1M"] {
        let run = Sandbox::new().pipe(&levels, &format!("lint {limit}")).exits(3);
        run.err_has(&["<stdin>:1:1: the search reached"]).out_has(&["<stdin>:10:1: 1 step"]);
    }
}

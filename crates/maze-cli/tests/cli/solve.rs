use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::Sandbox;

#[test]
fn several_files_are_prefixed_and_a_bad_one_spoils_only_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "1 2 9\n@^\n").write("bad", "1 3 9\n@.^\n1 2 9\n@?\n1 2 9\n@^\n");
    let run = sandbox.pipe("@..^", "a bad missing . - a").exits(2).err_has(&[
        "bad:4:2: unknown character",
        "cannot read missing",
        "cannot read .:",
    ]);
    assert_eq!(run.out, "a:1\nbad:2\n<stdin>:3\na:1\n");
    assert_eq!(sandbox.pipe("; nothing\n", "solve").exits(0).err_has(&["holds no maze"]).out, "");
}

#[test]
fn output_is_the_same_for_any_number_of_jobs() {
    let sandbox = Sandbox::new();
    let mazes = sandbox.run("gen --seed 1 --cases 3000").out + "\n2 2 9\n@\n";
    let one = sandbox.pipe(&mazes, "--json --jobs 1").exits(2).err_has(&["short row"]);
    assert_eq!(one.out.lines().count(), 3000);
    for jobs in [2, 7] {
        assert!(
            sandbox
                .pipe(&mazes, &format!("--json --jobs {jobs}"))
                .exits(2)
                .err_has(&[&one.err])
                .out
                == one.out
        );
    }
}

#[test]
fn a_maze_that_outgrows_its_share_gets_the_whole_budget() {
    let sandbox = Sandbox::new();
    let mazes = sandbox.run("gen --seed 1 --kind spares --size 30x30 --keys 13 --cases 8").out;
    let expected = sandbox.pipe(&mazes, "--jobs 1").exits(0).out;
    assert_eq!(expected.lines().count(), 8);
    assert_eq!(sandbox.pipe(&mazes, "--memory 2M --jobs 64").exits(0).out, expected);

    sandbox.write("hard", format!("1 2 9\n@^\n{mazes}")).write("bad", "?");
    for jobs in [1, 4] {
        let texts = [
            "hard:3:1: the search reached its memory budget",
            "no route has fewer than",
            "the best one known has",
            "raise `--memory`, which is 30 KiB",
        ];
        assert_eq!(
            sandbox
                .run(&format!("hard bad --memory 30K --jobs {jobs}"))
                .exits(3)
                .err_has(&texts)
                .out,
            "hard:1\n"
        );
    }
}

#[test]
fn a_case_is_answered_as_soon_as_its_last_row_arrives() {
    let sandbox = Sandbox::new();
    let busy = sandbox.run("gen --seed 1 --kind field --cases 40").out;
    let answers = sandbox.pipe(&busy, "--jobs 1").exits(0).out;
    let answers: Vec<_> = answers.lines().collect();
    let mut child =
        sandbox.command("--jobs 3").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    // Before and after there are threads.
    for _ in 0..2 {
        stdin.write_all(b"1 3 9\n@.^\n").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "2");
        stdin.write_all(busy.as_bytes()).unwrap();
        assert_eq!(lines.by_ref().take(40).map(Result::unwrap).collect::<Vec<_>>(), answers);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_program_silently() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "1 2 9\n@^\n");
    for arguments in ["a", "show a", "gen --seed 1 --cases 999999999", "completions zsh"] {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = sandbox.command(arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_keeps_an_earlier_failure() {
    let (sandbox, (reader, closed)) = (Sandbox::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = sandbox.write("a", "@^").command("missing a").stdout(closed).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a", "2 2 9\n@^\n..\n");
    for arguments in [
        "a",
        "show a --svg",
        "gen --seed 1",
        "validate a",
        "lint a a",
        "test .",
        "completions bash",
    ] {
        let output = sandbox
            .command(arguments)
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(errors.contains("cannot write the"), "{arguments}: {errors}");
        assert_eq!(errors.matches("No space left").count(), 1, "{arguments}: {errors}");
    }
}

#[test]
#[cfg(unix)]
fn names_and_lines_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .write("\x1b[2J", "1 2 9\n@^\n1 2 9\n@\x1b]0;\u{9b}\x07\n")
        .command("\x1b[2J \x1b[3J")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(printed.contains("\\u{1b}[2J:1") && printed.contains("U+001B"), "{printed}");
    assert!(
        ["\x1b[2J", "\x1b[3J", "\x1b]", "\u{9b}", "\x07"]
            .iter()
            .all(|code| !printed.contains(code)),
        "{printed:?}"
    );
}

#[test]
fn routes_follow_their_answers() {
    assert_eq!(Sandbox::new().pipe("a@A^\n\n@A^\n", "--route").exits(0).out, "4 lrrr\n-1\n");
}

#[test]
fn json_has_the_documented_reasons() {
    let at = |column| json!({"row": 1, "column": column});
    let link = |door, position, key: Value| json!({"door": door, "position": at(position), "key_position": key});
    for (maze, reason, message) in [
        ("1 2 9\n@.", json!({"kind": "no_exit"}), "1:1: there is no exit"),
        (
            "@*^",
            json!({"kind": "walled_off", "target": "^", "position": at(3)}),
            "1:3: walls cut off the exit",
        ),
        (
            "1 3 2\n@.^",
            json!({"kind": "too_long", "needs": 2, "exact": true, "limit": 2, "route": "rr"}),
            "1:1: the best route needs 2 steps; the limit is fewer than 2",
        ),
        (
            "@A^",
            json!({"kind": "locked", "doors": [{"door": "A", "cause": "key_missing", "chain": [link("A", 2, Value::Null)]}]}),
            "1:2: the way needs door A, whose key is not in the maze",
        ),
        (
            "a*@A^",
            json!({"kind": "locked", "doors": [{"door": "A", "cause": "key_walled_in", "chain": [link("A", 4, at(1))]}]}),
            "1:4: the way needs door A, whose key (<stdin>:1:1) is walled in",
        ),
        (
            "@Aa^",
            json!({"kind": "locked", "doors": [{"door": "A", "cause": "own_door", "chain": [link("A", 2, at(3))]}]}),
            "1:2: the way needs door A, whose key (<stdin>:1:3) lies behind its own door",
        ),
        (
            "bA@Ba^",
            json!({"kind": "locked", "doors": [{"door": "B", "cause": "cycle", "back_to": "B", "chain": [link("B", 4, at(1)), link("A", 2, at(5))]}]}),
            "1:4: the way needs door B, whose key (<stdin>:1:1) lies behind door A (<stdin>:1:2), whose key (<stdin>:1:5) lies behind door B: a cycle of doors, B → A → B",
        ),
    ] {
        let mut expected = json!({"file": "<stdin>", "case": 1, "line": 1, "steps": null, "route": null, "keys": [], "reason": reason});
        expected["reason"]["message"] = format!("<stdin>:{message}").into();
        assert_eq!(
            serde_json::from_str::<Value>(&Sandbox::new().pipe(maze, "--json").out).unwrap(),
            expected
        );
    }
    Sandbox::new()
        .pipe("@a*b", "--json --goal keys")
        .exits(0)
        .out_has(&["1:4: walls cut off key b"]);
}

//! Every command in every format, and the hints that lead to one.

use maze_core::Format;

use crate::Sandbox;

const OWN: &str = "cases = 'counted'\nseparator = ','\nanswer = 'Case {case}: {steps}'\n\
    no-answer = 'Case {case}: no way out'\nsides = [3, 9]\n[legend]\n-1 = '.'\n7 = 'a'\n8 = 'A'";

fn formats() -> impl Iterator<Item = &'static str> {
    Format::ALL.into_iter().map(Format::name).chain(["own.toml", "boj1194 --goal keys-then-start"])
}

#[test]
fn a_suite_in_any_format_is_valid_and_answered() {
    for format in formats() {
        let sandbox = Sandbox::new();
        sandbox
            .write("own.toml", OWN)
            .run(&format!("gen --suite . --seed 1 --format {format}"))
            .exits(0);
        let inputs = sandbox.inputs();
        assert!(inputs.len() >= 12, "{format}: {inputs:?}");
        sandbox.run(&format!("validate {} --format {format}", inputs.join(" "))).exits(0);
        sandbox.run(&format!("test . --format {format} -- MAZE --format {format}")).exits(0);
    }
}

#[test]
#[cfg(unix)]
fn stress_feeds_only_valid_input_also_while_it_shrinks() {
    for format in formats() {
        let sandbox = Sandbox::new();
        // It notes any invalid input, and is wrong wherever there is a door.
        sandbox.write("own.toml", OWN).script("strict", &format!(
            "f=$(mktemp ./XXXXXX); cat > $f; $MAZE validate --format {format} $f >> log\n\
             tail -n +2 $f | grep -q '[A-GRY8]' || grep -q '^\\[.*B' $f || exec $MAZE --format {format} $f"
        ));
        sandbox
            .run(&format!(
                "stress --seed 1 --timeout 60 --duration 600 --format {format} -- ./strict"
            ))
            .exits(1)
            .out_has(&["wrong answer", &format!("--format {format}")]);
        let log = sandbox.read("log");
        assert!(log.lines().all(|line| line.contains(": valid")), "{format}: {log}");
        assert!(
            format == "own.toml" || sandbox.read("stress-1.in").len() < 40,
            "{}",
            sandbox.read("stress-1.in")
        );
    }
}

#[test]
fn gen_says_what_would_do() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --size 20").exits(0).out_has(&["20 20 "]);
    sandbox.run("gen --keys 26 --kind chain").exits(0).out_has(&["28 28 ", "z"]);
    sandbox.run("gen --keys 26 --size 20").exits(2).err_has(&["`--size 28` would do"]);
    sandbox.run("gen --keys 7 --format boj1194").exits(2).err_has(&["only 6 letters"]);
    sandbox.run("gen --cases 2 --format boj1194").exits(2).err_has(&["holds one maze", "--suite"]);
    sandbox.run("gen --kind cycle --format nowcoder").exits(2).err_has(&["rules out", "labyrinth"]);
}

#[test]
fn a_mistake_in_a_format_file_is_shown_by_every_command() {
    let sandbox = Sandbox::new();
    sandbox.write("f.toml", "\u{feff}header = []\r\ngoal = \"kyes\u{9b}\"\r\n");
    for command in ["solve", "show", "lint", "test .", "gen", "validate"] {
        let run = sandbox.run(&format!("{command} --format f.toml")).exits(2);
        let run = run.err_has(&["f.toml:2:8: unknown goal", "the nearest is `keys`", "2 | goal ="]);
        assert!(!run.err.contains('\u{9b}'));
    }
    sandbox.run("stress --format f.toml -- MAZE").exits(2).err_has(&["f.toml:2:8"]);
    sandbox.run("--format none.toml").exits(2).err_has(&["cannot read none.toml"]);
    sandbox
        .run("--format boj119")
        .exits(2)
        .err_has(&["similar value exists: 'boj1194'", "FILE.toml"]);
}

#[test]
fn test_takes_the_nearest_format_file_below_the_named_folder() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("a/b/c")).unwrap();
    sandbox
        .write("maze.toml", "like = 'boj1194'")
        .write("a/x.in", "1 2\n01\n")
        .write("a/x.ans", "1");
    sandbox
        .write("a/b/maze.toml", "goal = 'keys'")
        .write("a/b/c/y.in", "@^.a")
        .write("a/b/c/y.ans", "3");
    sandbox.run("test .").exits(0).out_has(&["2 passed"]);
    sandbox.run("test a").exits(2).out_has(&["FAIL a", "x.in", "1 passed, 1 failed"]);
    sandbox.run("test a/b --goal exit").exits(1).out_has(&["expected 3, got 1"]);
    sandbox.run("test a/b --format hdu1429").exits(1).out_has(&["expected 3, got 1"]);
    sandbox
        .write("a/b/maze.toml", "gaol = 1")
        .run("test .")
        .exits(2)
        .out_has(&["1 passed, 1 failed"])
        .err_has(&["`goal`"]);
}

#[test]
fn a_format_file_above_what_is_named_is_mentioned_and_keeps_its_answers() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("a")).unwrap();
    sandbox.write("maze.toml", "goal = 'keys-then-exit'").write("a/x.in", "a..@^");
    sandbox.run("test . --bless").exits(0);
    for (arguments, code) in
        [("test a", 1), ("test a/x.in", 1), ("lint a", 0), ("test a --bless --force", 2)]
    {
        sandbox.run(arguments).exits(code).err_has(&["maze.toml is not used"]);
    }
    assert_eq!(sandbox.read("a/x.ans"), "7\n");
    for arguments in [
        "test .",
        "test a/x.in .",
        "test a ./maze.toml",
        "test a/x.in a/../maze.toml",
        "test a --format maze.toml",
    ] {
        assert_eq!(sandbox.run(arguments).exits(0).err, "");
    }
    sandbox.run("lint a maze.toml").exits(0).out_has(&["7 steps"]);
    sandbox.run("lint - maze.toml").exits(2).err_has(&["not the nearest format file"]);
    sandbox.run("lint maze.toml").exits(2).err_has(&["name its folder"]);
    std::fs::create_dir(sandbox.path("b")).unwrap();
    std::fs::rename(sandbox.path("maze.toml"), sandbox.path("b/maze.toml")).unwrap();
    sandbox
        .run("test a b/maze.toml --bless --force")
        .exits(2)
        .err_has(&["not the nearest format file"]);
}

#[test]
fn answers_of_any_length_are_matched_to_their_cases() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.toml", OWN).write("a.in", "3\n@,8,^\n\n@,^\n\n@,.,^\n");
    sandbox
        .write("a.ans", "Case 1: no way out\nCase 2: 1\nCase 3: 5\n")
        .run("test .")
        .exits(1)
        .out_has(&["case 3: expected Case 3: 5, got Case 3: 2", "a.in:6:1"]);
}

#[test]
fn a_hint_is_given_only_if_it_works() {
    let sandbox = Sandbox::new();
    for (text, flags, hint) in [
        ("2 3\n...\n@.^\n", "", None),
        ("2 3\n...\n*.X\n", "", Some("--format keytask")),
        ("Input: grid = ['@.a']\n", "", Some("--format leetcode864")),
        ("#@.a#\n", "", Some("--goal keys")),
        ("@^@\n", "", Some("--walkers")),
        ("1 3\n010\n", "--format boj1194", Some("--walkers")),
    ] {
        let run = sandbox.pipe(text, flags).exits(2);
        let flag = run.err.split('`').find(|quoted| quoted.starts_with("--"));
        assert_eq!(flag, hint, "{text}");
        if let Some(hint) = hint {
            sandbox.pipe(text, &format!("{flags} {hint}")).exits(0);
        }
    }
    for text in ["#####\n#@.E#\n#####\n", "+-+-+\n|S E|\n+-+-+\n", "1,1,1\n2,0,3\n", "wwww\nwAgw\n"]
    {
        let run = sandbox.pipe(text, "").exits(2).err_has(&["--format FILE.toml"]);
        assert!(!run.err.contains("--goal"), "{}", run.err);
    }
    let braces = sandbox.pipe("{\"@.a\",\"#.A\"}\n", "--format leetcode864").exits(2);
    assert!(!braces.err_has(&["all in `[` and `]`"]).err.contains("FILE.toml"));
    sandbox.pipe("@^@", "--split").exits(2).err_has(&["use `--walkers` without it"]);
}

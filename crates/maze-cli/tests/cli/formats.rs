//! Every command in every format, and the hints that lead to one.

use maze_core::Format;

use crate::Desk;

const OWN: &str = "cases = 'counted'\nseparator = ','\nanswer = 'Case {case}: {steps}'\n\
    no-answer = 'Case {case}: no way out'\nsides = [3, 9]\n[legend]\n-1 = '.'\n7 = 'a'\n8 = 'A'";

fn formats() -> impl Iterator<Item = &'static str> {
    Format::ALL.into_iter().map(Format::name).chain(["own.toml", "boj1194 --goal keys-then-start"])
}

#[test]
fn a_suite_in_any_format_is_valid_and_answered() {
    for format in formats() {
        let desk = Desk::new();
        desk.write("own.toml", OWN)
            .run(&format!("gen --suite . --seed 1 --format {format}"))
            .exits(0);
        let inputs = desk.inputs();
        assert!(inputs.len() >= 12, "{format}: {inputs:?}");
        desk.run(&format!("validate {} --format {format}", inputs.join(" "))).exits(0);
        desk.run(&format!("test . --format {format} -- MAZE --format {format}")).exits(0);
    }
}

#[test]
#[cfg(unix)]
fn stress_feeds_only_valid_input_also_while_it_shrinks() {
    for format in formats() {
        let desk = Desk::new();
        // It notes any invalid input, and is wrong wherever there is a door.
        desk.write("own.toml", OWN).script("strict", &format!(
            "f=$(mktemp ./XXXXXX); cat > $f; $MAZE validate --format {format} $f >> log\n\
             tail -n +2 $f | grep -q '[A-GRY8]' || grep -q '^\\[.*B' $f || exec $MAZE --format {format} $f"
        ));
        desk.run(&format!(
            "stress --seed 1 --timeout 60 --duration 600 --format {format} -- ./strict"
        ))
        .exits(1)
        .out_has(&["wrong answer", &format!("--format {format}")]);
        let log = desk.read("log");
        assert!(log.lines().all(|line| line.contains(": valid")), "{format}: {log}");
        assert!(
            format == "own.toml" || desk.read("stress-1.in").len() < 40,
            "{}",
            desk.read("stress-1.in")
        );
    }
}

#[test]
fn gen_says_what_would_do() {
    let desk = Desk::new();
    desk.run("gen --size 20").exits(0).out_has(&["20 20 "]);
    desk.run("gen --keys 26 --kind chain").exits(0).out_has(&["28 28 ", "z"]);
    desk.run("gen --keys 26 --size 20").exits(2).err_has(&["`--size 28` would do"]);
    desk.run("gen --keys 7 --format boj1194").exits(2).err_has(&["only 6 letters"]);
    desk.run("gen --cases 2 --format boj1194").exits(2).err_has(&["holds one maze", "--suite"]);
    desk.run("gen --kind cycle --format nowcoder").exits(2).err_has(&["rules out", "labyrinth"]);
}

#[test]
fn a_mistake_in_a_format_file_is_shown_by_every_command() {
    let desk = Desk::new();
    desk.write("f.toml", "\u{feff}header = []\r\ngoal = \"kyes\u{9b}\"\r\n");
    for command in ["solve", "show", "test .", "gen", "validate"] {
        let ran = desk.run(&format!("{command} --format f.toml")).exits(2);
        let ran = ran.err_has(&["f.toml:2:8: unknown goal", "the nearest is `keys`", "2 | goal ="]);
        assert!(!ran.err.contains('\u{9b}'));
    }
    desk.run("stress --format f.toml -- MAZE").exits(2).err_has(&["f.toml:2:8"]);
    desk.run("--format none.toml").exits(2).err_has(&["cannot read none.toml"]);
    desk.run("--format boj119").exits(2).err_has(&["similar value exists: 'boj1194'", "FILE.toml"]);
}

#[test]
fn test_takes_the_nearest_format_file_below_the_named_folder() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("a/b/c")).unwrap();
    desk.write("maze.toml", "like = 'boj1194'").write("a/x.in", "1 2\n01\n").write("a/x.ans", "1");
    desk.write("a/b/maze.toml", "goal = 'keys'")
        .write("a/b/c/y.in", "@^.a")
        .write("a/b/c/y.ans", "3");
    desk.run("test .").exits(0).out_has(&["2 passed"]);
    desk.run("test a").exits(2).out_has(&["FAIL a", "x.in", "1 passed, 1 failed"]);
    desk.run("test a/b --goal exit").exits(1).out_has(&["expected 3, got 1"]);
    desk.run("test a/b --format hdu1429").exits(1).out_has(&["expected 3, got 1"]);
    desk.write("a/b/maze.toml", "gaol = 1")
        .run("test .")
        .exits(2)
        .out_has(&["1 passed, 1 failed"])
        .err_has(&["`goal`"]);
}

#[test]
fn answers_of_any_length_are_matched_to_their_cases() {
    let desk = Desk::new();
    desk.write("maze.toml", OWN).write("a.in", "3\n@,8,^\n\n@,^\n\n@,.,^\n");
    desk.write("a.ans", "Case 1: no way out\nCase 2: 1\nCase 3: 5\n")
        .run("test .")
        .exits(1)
        .out_has(&["case 3: expected Case 3: 5, got Case 3: 2", "a.in:6:1"]);
}

#[test]
fn a_hint_is_given_only_if_it_works() {
    let desk = Desk::new();
    for (text, flags, hint) in [
        ("2 3\n...\n@.^\n", "", None),
        ("2 3\n...\n*.X\n", "", Some("--format keytask")),
        ("Input: grid = ['@.a']\n", "", Some("--format leetcode864")),
        ("#@.a#\n", "", Some("--goal keys")),
        ("@^@\n", "", Some("--walkers")),
        ("1 3\n010\n", "--format boj1194", Some("--walkers")),
    ] {
        let ran = desk.pipe(text, flags).exits(2);
        let flag = ran.err.split('`').find(|quoted| quoted.starts_with("--"));
        assert_eq!(flag, hint, "{text}");
        hint.map(|hint| desk.pipe(text, &format!("{flags} {hint}")).exits(0));
    }
    for text in ["#####\n#@.E#\n#####\n", "+-+-+\n|S E|\n+-+-+\n", "1,1,1\n2,0,3\n", "wwww\nwAgw\n"]
    {
        let ran = desk.pipe(text, "").exits(2).err_has(&["--format FILE.toml"]);
        assert!(!ran.err.contains("--goal"), "{}", ran.err);
    }
    desk.pipe("@^@", "--split").exits(2).err_has(&["use `--walkers` without it"]);
}

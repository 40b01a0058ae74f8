//! The commands of a problem setter: `gen`, `validate` and `test`.

use crate::Sandbox;

#[test]
fn a_random_seed_is_announced_and_repeats_the_output() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("gen --cases 5").exits(0).err_has(&["--seed"]);
    assert_eq!(
        sandbox
            .run(&format!("gen --cases 5 --seed {}", first.err.split_whitespace().last().unwrap()))
            .out,
        first.out
    );
    sandbox.pipe(&first.out, "validate").exits(0).out_has(&["valid, 5 mazes"]);
    sandbox
        .run("gen --kind chain --size 4x4 --keys 9")
        .exits(2)
        .err_has(&["takes 0 to 2 keys", "`--size 11` would do"]);
    sandbox.run("gen --size 1x1").exits(2).err_has(&["too small"]);
}

#[test]
fn validate_has_both_kinds_of_exit_code() {
    let sandbox = Sandbox::new();
    sandbox.write("good", "2 2 9\n@.\n.^\n").write("bad", "2 2 0\n@#\n.^\n");
    sandbox.run("validate good bad").exits(1).out_has(&[
        "good: valid",
        "bad:1:5: the limit",
        "bad:2:2: `#` is no symbol of the statement, which allows ",
        " a A b B c C d D e E f F g G h H i I j J\n",
        "bad: 2 violations",
    ]);
    sandbox
        .write("wide", b"\xff\xfe2\0 \x002\0 \x009\0\n\0")
        .run("validate wide")
        .exits(1)
        .out_has(&["wide:1:1: the file is in UTF-16", "wide: 1 violation\n"]);
    sandbox.run("validate --kattis good").exits(42);
    sandbox.run("validate --kattis bad").exits(43);
    sandbox.run("validate --kattis missing").exits(2).err_has(&["cannot read missing"]);
}

#[test]
fn a_suite_is_valid_and_overwrites_nothing_unasked() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --suite . --seed 1").exits(0).out_has(&["18 pairs"]);
    sandbox.run(&format!("validate {}", sandbox.inputs().join(" "))).exits(0);
    sandbox.run("test . --timeout 600 -- WRONG none").exits(0).out_has(&["18 passed, 0 failed"]);

    std::fs::remove_file(sandbox.path("01-smallest.in")).unwrap();
    sandbox
        .write("18-field.ans", "mine")
        .run("gen --suite . --seed 2")
        .exits(2)
        .err_has(&["--force"]);
    assert_eq!(
        (sandbox.read("18-field.ans").as_str(), sandbox.path("01-smallest.in").exists()),
        ("mine", false)
    );
    sandbox.run("gen --suite . --seed 2 --force").exits(0);
    sandbox.run("test .").exits(0).out_has(&["18 passed, 0 failed"]);
}

#[test]
fn a_failed_test_names_the_case_both_answers_and_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.run("test .").exits(1).out_has(&["0 passed, 0 failed"]);
    sandbox.run("test nowhere").exits(2).err_has(&["nowhere"]);
    sandbox
        .write("a.in", "1 2 9\n@^\n\n1 3 9\n@A^\n")
        .run("test a.in")
        .exits(1)
        .out_has(&["no .ans or .out", "0 passed, 1 failed"]);
    sandbox
        .write("a.out", "\u{feff}1   -1\r\n")
        .run("test a.in")
        .exits(0)
        .out_has(&["1 passed, 0 failed"]);
    sandbox.write("a.ans", "1\n2\n").run("test a.in").exits(1).out_has(&[
        "FAIL a.in: wrong answer on case 2: expected 2, got -1",
        "a.in:4:1",
        "a.in:5:2: the way needs door A",
    ]);
    sandbox
        .write("a.ans", "1\n-1\n7\n")
        .run("test a.in")
        .exits(1)
        .out_has(&["case 3: expected 7, got nothing"]);
    sandbox
        .write("k.in", "1 2\n*X\n1 2\n*X\n")
        .write("k.ans", "Escape possible in 1 steps.\nEscape possible in 2 steps.\n");
    sandbox.run("test k.in --format keytask").exits(1).out_has(&[
        "case 2: expected Escape possible in 2 steps., got Escape possible in 1 steps.",
    ]);
}

#[test]
fn a_blank_input_is_a_test_only_with_its_answer_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "").write("b.in", " \r\n");
    sandbox.write("c.in", b"\xff\xfe\r\0\n\0").write("d.in", "\u{feff}\r\n\x1a");
    for arguments in ["test .", "test . --bless", "test . -- MAZE"] {
        sandbox.run(arguments).exits(2).out_has(&[
            "a.in is blank",
            "b.in is blank",
            "c.in is blank",
            "d.in is blank",
            "0 passed",
        ]);
    }
    assert!(!sandbox.path("b.ans").exists());
    sandbox.write("a.ans", "").run("test a.in").exits(0);
}

#[test]
fn blessing_writes_only_our_answers_and_only_whole_ones() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "1 3 2\n@.^\n").write("bad.in", "1 2 9\n@^\n1 2 9\n@\n");
    sandbox
        .run("test . --bless -- WRONG arrival-at-limit")
        .exits(2)
        .out_has(&["expected -1, got 2", "0 passed, 2 failed"])
        .err_has(&["short row"]);
    assert_eq!((sandbox.read("a.ans").as_str(), sandbox.path("bad.ans").exists()), ("-1\n", false));
    sandbox.write("a.ans", "5").run("test a.in --bless").exits(1).out_has(&["--force"]);
    assert_eq!(sandbox.read("a.ans"), "5");
    sandbox.run("test a.in --bless --force").exits(0).out_has(&["1 passed"]);
    assert_eq!(sandbox.read("a.ans"), "-1\n");
}

#[test]
fn no_program_can_hang_a_test() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "1 4 9\n@aA^\n".repeat(20_000)).write("a.ans", "3\n".repeat(20_000));
    sandbox.run("test . --timeout 100ms -- WRONG hang").exits(1).out_has(&["time-out"]);
    sandbox.run("test . --timeout 60 -- WRONG flood").exits(1).out_has(&["far more output"]);
    sandbox.run("test . --timeout 60 -- WRONG crash").exits(1).out_has(&["crash"]);
    sandbox.run("test . --timeout 60 -- WRONG orphan").exits(0).out_has(&["1 passed"]);
}

#[test]
fn a_missing_program_cannot_be_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "@^\n").write("a.ans", "1\n");
    sandbox.run("test . -- ./missing").exits(2).err_has(&["cannot run ./missing"]);
}

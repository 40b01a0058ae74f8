//! What `test` and `stress` tell about a program.

use std::time::Instant;

use serde_json::{Value, json};

use crate::Sandbox;

fn with_one_test() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "2 3 9\n@..\n..^\n\n1 3 9\n@A^\n").write("a.ans", "3\n-1\n");
    sandbox
}

#[test]
fn a_crash_shows_the_signal_and_the_end_of_standard_error() {
    let sandbox = with_one_test();
    sandbox.script("p", r"seq 99999 >&2; printf 'last \033[2J%0999d\n' 0 >&2; kill -SEGV $$");
    for command in ["test .", "stress --seed 1"] {
        let run = sandbox.run(&format!("{command} -- ./p")).exits(1);
        let run =
            run.out_has(&["crash: killed by SIGSEGV", "| 99999\n", "| last \\u{1b}[2J000", "0…"]);
        assert!(run.out.len() < 2000 && !run.out.contains('\x1b'), "{}", run.out);
    }
    sandbox
        .script("p", "exit 7")
        .run("test a.in -- ./p")
        .exits(1)
        .out_has(&["crash: exit status: 7"]);
}

#[test]
fn a_wrong_answer_shows_the_whole_line() {
    let sandbox = with_one_test();
    for (output, verdict) in [
        (r"Case 1: 3\n-1", "case 1: expected 3, got Case 1: 3\n"),
        (r"3 steps\n-1", "case 1: expected 3, got 3 steps\n"),
        (r"3\n\033[0m-1", "case 2: expected -1, got \\u{1b}[0m-1\n"),
        (r"3 4", "case 2: expected -1, got 3 4\n"),
        (r"3\n-1\n0", "case 3: expected nothing, got 0\n"),
        (r"3\n", "answers only the first case"),
        (r"%0999d", "000…\n"),
    ] {
        sandbox
            .script("p", &format!("printf '{output}'"))
            .run("test . -- ./p")
            .exits(1)
            .out_has(&[verdict]);
    }
}

#[test]
fn time_and_memory_are_reported_and_memory_is_a_verdict() {
    let sandbox = with_one_test();
    let number_after = |out: &str, text: &str| -> f64 {
        out.split_once(text).unwrap().1.split([' ', 's']).next().unwrap().parse().unwrap()
    };
    // The hog fills 60 MiB. What it takes beside that depends on the system.
    let hog = 60.0..120.0;
    let began = Instant::now();
    let run = sandbox.run("test . --timeout 60 --memory-limit 500M -- WRONG hog").exits(0);
    let out = run.out_has(&["MiB\nworst: ", "MiB (./a.in)\n1 passed"]).out;
    let cpu = number_after(&out, "ok ./a.in: ");
    assert!(0.0 < cpu && cpu <= began.elapsed().as_secs_f64(), "{out}");
    assert!(hog.contains(&number_after(&out, "s CPU, ")), "{out}");
    let run = sandbox.run("test . --timeout 60 --memory-limit 40M -- WRONG hog").exits(1);
    let out = run.out_has(&["the limit is 40"]).out;
    assert!(hog.contains(&number_after(&out, "memory limit: it used ")), "{out}");
    sandbox.run("test . --timeout 60 --memory-limit 40M -- WRONG none").exits(0);
    sandbox
        .run("stress --seed 1 --timeout 60 --shrink-time 600 --memory-limit 40M -- WRONG hog")
        .exits(1)
        .out_has(&["memory limit", "--memory-limit 41943040"]);
    assert_eq!(sandbox.read("stress-1.in").matches(char::is_uppercase).count(), 1);
    sandbox.run("test . --memory 40M -- WRONG hog").exits(2).err_has(&["use `--memory-limit`"]);
    sandbox.run("test . --memory-limit 40M").exits(2).err_has(&["`--memory`"]);
}

#[test]
fn any_shortest_route_passes_and_a_bad_one_is_told_where() {
    let sandbox = with_one_test();
    let run = |output: &str| {
        sandbox.script("p", &format!("printf '{output}'")).run("test a.in --route -- ./p")
    };
    run(r"3 rrd\n-1").exits(0);
    run(r"3\ndrr\n-1").exits(0);
    for (output, why) in [
        ("3 rur -1", "case 1: step 2 leaves the maze; the walker is at a.in:2:2"),
        ("3 rrl -1", "ends at step 3 without meeting its goal"),
        ("3 rlrrd -1", "it says 3 steps, but makes 5 moves"),
        ("3 rRd -1", "step 2 is 'R'"),
        ("3 -1", "no moves follow"),
        ("5 rlrrd -1", "wrong answer on case 1: expected 3, got 5 rlrrd"),
    ] {
        run(output).exits(1).out_has(&[why]);
    }
    sandbox.write("a.ans", "3 rrd\n-1\n");
    run("3 drr -1").exits(0);
    sandbox.run("stress --route --seed 1 --duration 200ms --timeout 60 -- MAZE --route").exits(0);
    sandbox
        .run("stress --route --seed 1 --timeout 60 -- MAZE")
        .exits(1)
        .out_has(&["wrong route", "--route"]);
    sandbox
        .write("w.in", "@A^\n***\n@.a\n")
        .write("w.ans", "4")
        .run("test w.in --walkers --route -- MAZE --walkers --route")
        .exits(0);
    for (route, place) in [("2r1r", "1:1"), ("1u", "1:1"), ("2rru", "3:3"), ("2rr1r", "1:2")] {
        sandbox
            .script("p", &format!("echo 4 {route}"))
            .run("test w.in --walkers --route -- ./p")
            .exits(1)
            .out_has(&[&format!("the walker is at w.in:{place}")]);
    }
}

#[test]
fn it_is_a_kattis_output_validator() {
    let sandbox = with_one_test();
    sandbox.pipe("3 drr\n-1\n", "test --kattis --route a.in a.ans .").exits(42);
    sandbox.pipe("3 ddr\n-1\n", "test --kattis --route a.in a.ans .").exits(43);
    assert!(sandbox.read("judgemessage.txt").contains("step 2 leaves the maze"));
    sandbox.pipe("", "test --kattis a.in").exits(2).err_has(&["three paths"]);
}

#[test]
fn a_program_that_cannot_start_gets_the_likely_cause() {
    let sandbox = with_one_test();
    sandbox
        .script("solution", "")
        .script("bare", "")
        .script("crlf", "")
        .write("s.py", "print(3)")
        .write("s.cpp", "");
    sandbox.write("bare", "echo 3\n").write("crlf", "#!/bin/sh\r\n").write("locked", "#!/bin/sh\n");
    for (program, cause) in [
        ("solution", "`-- ./solution`"),
        ("./s.py", "`-- python3 ./s.py`"),
        ("s.cpp", "compile it"),
        ("./bare", "`#!/bin/sh`"),
        ("./crlf", "CRLF"),
        ("./locked", "`chmod +x ./locked`"),
    ] {
        sandbox.run(&format!("test . -- {program}")).exits(2).err_has(&["cannot run", cause]);
    }
    let output = sandbox.command("stress --").arg("python3 s.py").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("leave out the quotes"));
}

#[test]
fn basic_mistakes_are_not_taken_for_left_over_state() {
    let sandbox = with_one_test();
    sandbox.script("first", "$MAZE | head -n 1").script("constant", "echo hello");
    sandbox.script("digit", "$MAZE | sed 's/$/1/'");
    for (program, advice) in [
        ("./first", "answers only the first case"),
        ("./constant", "fails even on the simplest maze: it must read standard input"),
        ("./digit", "check how it counts the steps"),
        ("MAZE --route", "it prints moves"),
        ("MAZE --format boj1194", "name that with `--format`"),
    ] {
        let run = sandbox
            .run(&format!("stress --seed 1 --timeout 60 -- {program}"))
            .exits(1)
            .out_has(&[advice]);
        assert!(!run.out.contains("look for state"), "{}", run.out);
    }
    sandbox.run("test a.in -- ./constant").exits(1).err_has(&["fails even on the simplest maze"]);
}

#[test]
fn json_has_an_object_for_each_file() {
    let sandbox = with_one_test();
    sandbox
        .write("b.in", "@^")
        .write("c.in", "@?")
        .write("c.ans", "")
        .script("p", r"printf '3\n\033x'");
    let run = sandbox.run("test . --json --route -- ./p").exits(2);
    let records: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = records.iter().map(|record| &record["verdict"]).collect();
    assert_eq!(verdicts, ["wrong_route", "no_answer_file", "error"]);

    let record: Value =
        serde_json::from_str(&sandbox.run("test a.in --json -- ./p").exits(1).out).unwrap();
    let fields = ["file", "verdict", "case", "expected", "found"].map(|field| &record[field]);
    assert_eq!(json!(fields), json!(["a.in", "wrong_answer", 2, "-1", "\x1bx"]));
    assert!(record["cpu_seconds"].is_f64() && record["peak_bytes"].as_u64() > Some(0));
}

#[test]
fn files_run_together_and_are_reported_in_order() {
    let sandbox = Sandbox::new();
    // The first file's run can end only after the second's has begun.
    sandbox.script("p", "read n; touch $n; until [ -e 2 ]; do sleep 0.01; done; echo $n");
    sandbox.write("a.in", "1\n").write("a.ans", "1").write("b.in", "2\n").write("b.ans", "2");
    let run = sandbox.run("test . --jobs 2 --timeout 60 -- ./p").exits(0);
    assert!(run.out.starts_with("ok ./a.in") && run.out.contains("\nok ./b.in"), "{}", run.out);
}

#[test]
fn a_run_that_times_out_beside_others_is_tried_alone() {
    let sandbox = Sandbox::new();
    // Only the first run on each file stalls.
    sandbox.script("p", "read n; [ -e $n ] && exec echo $n; touch $n; sleep 60");
    sandbox.write("a.in", "1\n").write("a.ans", "1").write("b.in", "2\n").write("b.ans", "2");
    sandbox.run("test . --jobs 2 --timeout 1 -- ./p").exits(0).out_has(&["2 passed"]);
}

#[test]
fn shrinking_gives_the_same_for_any_jobs_and_has_a_time_limit() {
    let sandbox = Sandbox::new();
    for jobs in [1, 5] {
        sandbox
            .run(&format!(
                "stress --seed 3 --timeout 60 --shrink-time 600 --jobs {jobs} -- WRONG key-spent"
            ))
            .exits(1);
    }
    assert_eq!(sandbox.read("stress-1.in"), sandbox.read("stress-2.in"));
    sandbox
        .run("stress --seed 3 --timeout 60 --shrink-time 1ns -- WRONG key-spent")
        .exits(1)
        .err_has(&["raise `--shrink-time`"]);
}

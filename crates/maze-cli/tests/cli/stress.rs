//! The classic mistakes of `examples/wrong.rs` against the suite and `stress`.

use crate::Sandbox;

/// Each with the most cells that its shrunk failure may have.
const MISTAKES: [(&str, usize); 10] = [
    ("arrival-at-limit", 20),
    ("start-not-walkable", 20),
    ("last-key-ignored", 20),
    ("key-spent", 20),
    ("key-removed-for-all", 20),
    ("visited-by-cell", 20),
    ("visited-by-key-count", 20),
    ("plus-for-or", 20),
    ("state-not-reset", 20),
    ("small-queue", 400),
];

fn cells(mazes: &str) -> usize {
    mazes.lines().filter(|line| !line.contains(' ')).map(str::len).sum()
}

#[test]
fn the_suite_catches_every_mistake() {
    let sandbox = Sandbox::new();
    sandbox.run("gen --suite . --seed 1").exits(0);
    for (mistake, _) in MISTAKES {
        // The first file that fails is enough, and spares these slow solutions the worst cases.
        let run = |input| sandbox.run(&format!("test {input} --timeout 60 -- WRONG {mistake}"));
        assert!(
            sandbox.inputs().iter().any(|input| run(input).out.contains("wrong answer on case")),
            "{mistake}"
        );
    }
}

#[test]
fn stress_finds_and_shrinks_every_mistake() {
    let sandbox = Sandbox::new();
    for (number, (mistake, most_cells)) in (1..).zip(MISTAKES) {
        let run = sandbox.run(&format!(
            "stress --seed 1 --timeout 60 --duration 600 --shrink-time 600 -- WRONG {mistake}"
        ));
        let (name, run) = (
            format!("stress-{number}.in"),
            run.exits(1).out_has(&["wrong answer on case", "replay: maze stress --seed 1"]),
        );
        let saved = sandbox.read(&name);
        assert!(run.out.contains(&saved) && cells(&saved) <= most_cells, "{mistake}: {}", run.out);
        assert_eq!(run.out.contains("each case passes alone"), mistake == "state-not-reset");
        sandbox.run(&format!("validate {name}")).exits(0);
        sandbox
            .run(&format!("test {name} -- WRONG {mistake}"))
            .exits(1)
            .out_has(&["wrong answer on case"]);
        sandbox.run(&format!("test {name} -- WRONG none")).exits(0).out_has(&["1 passed"]);
    }
}

#[test]
fn verdicts_are_told_apart_and_kept_while_shrinking() {
    let sandbox = Sandbox::new();
    sandbox
        .run("stress --seed 1 --duration 200ms --timeout 60 -- WRONG none")
        .exits(0)
        .out_has(&["no failure"]);
    sandbox.run("stress --seed 1 --timeout 60 -- WRONG crash").exits(1).out_has(&["crash: "]);
    assert!(sandbox.read("stress-1.in").contains(char::is_uppercase));
    sandbox.run("stress --seed 1 --timeout 20ms -- WRONG hang").exits(1).out_has(&["time-out"]);
    assert_eq!(cells(&sandbox.read("stress-2.in")), 4);
}

#[test]
fn a_given_failure_is_shrunk() {
    let sandbox = Sandbox::new();
    sandbox.write("it's.in", sandbox.run("gen --kind labyrinth --seed 1 --cases 5").out);
    sandbox
        .run("stress --from it's.in --timeout 60 -- WRONG none")
        .exits(0)
        .out_has(&["no failure"]);
    sandbox
        .run("stress --from it's.in --timeout 60 --shrink-time 600 -- WRONG visited-by-cell")
        .exits(1)
        .out_has(&["a shortest route", "--from \"it's.in\""]);
    assert!(cells(&sandbox.read("stress-1.in")) <= 20);
    sandbox.write("vast.in", "2 2 3000000000\n@.\n.^\n");
    sandbox
        .run("stress --from vast.in --timeout 60 -- MAZE")
        .exits(0)
        .err_has(&["lowered to 2147483647"]);
}

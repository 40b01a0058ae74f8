//! Under `ulimit -v`, a command does what it would without, or exits with 3 and says why.

use std::process::Command;

use crate::{MAZE, Sandbox};

/// Raises the limit in steps, from one at which the program just starts, until all goes as usual.
fn sweep(sandbox: &Sandbox, arguments: &str) {
    let run = |limit: &str, arguments: &str| {
        let script = format!("ulimit -v {limit} && exec \"$0\" {arguments}");
        let mut command = Command::new("sh");
        command
            .args(["-c", &script, MAZE])
            .current_dir(sandbox.path(""))
            .env("RUST_BACKTRACE", "0");
        command.output().unwrap()
    };
    let limits = (1..400).map(|mebibytes| (mebibytes << 10).to_string());
    let limits = limits.skip_while(|limit| !run(limit, "--version").status.success()).skip(1);
    let usual = sandbox.command(arguments).env("RUST_BACKTRACE", "0").output().unwrap();
    for (refusals, limit) in limits.enumerate() {
        let output = run(&limit, arguments);
        if (output.status, &output.stdout) == (usual.status, &usual.stdout) {
            return assert!(refusals > 0, "`{arguments}` needs too little memory to test");
        }
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(3) && errors.contains("memory"),
            "`{arguments}` in {limit} KiB: {}, {errors}",
            output.status
        );
    }
    panic!("`{arguments}` never had enough memory");
}

#[test]
fn reading_never_aborts() {
    let sandbox = Sandbox::new();
    sandbox
        .write("long", "Title ".repeat(400_000))
        .write("foreign", [b"\xff".repeat(1 << 20), b"\n1 2 9\n@^\n".into()].concat())
        .write("indented", format!(" @^\n{}", " ..\n".repeat(100_000)))
        .write("json", format!("[{}\"@\"]", "\".\",".repeat(200_000)));
    for arguments in ["long", "foreign", "indented", "json --format leetcode864"] {
        sweep(&sandbox, arguments);
    }
}

#[test]
fn validating_never_aborts() {
    sweep(Sandbox::new().write("a", [b"1".into(), b"\xff".repeat(1 << 21)].concat()), "validate a");
}

#[test]
fn generating_never_aborts() {
    for kind in ["labyrinth", "crowded", "rooms", "field"] {
        sweep(&Sandbox::new(), &format!("gen --seed 1 --size 1300x1300 --kind {kind}"));
    }
}

#[test]
fn routes_and_pictures_never_abort() {
    let sandbox = Sandbox::new();
    let floor = ".".repeat(500_000);
    sandbox.write("a", format!("a{floor}@A^\n"));
    sandbox.write("b", sandbox.run("gen --seed 1 --kind crowded --size 130x130").out);
    for arguments in ["a --route --jobs 4", "a --json", "show a", "lint a", "show b --svg"] {
        sweep(&sandbox, arguments);
    }
}

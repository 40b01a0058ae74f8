//! `test` and `gen --suite` among odd files, failures and signals.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::{MAZE, Sandbox};

fn with_one_test() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", "@^\n\n@.^\n").write("a.ans", "1\n2\n");
    sandbox
}

/// Runs `maze` from a shell, after some commands.
fn after(sandbox: &Sandbox, commands: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("{commands}; exec \"$0\" {arguments}"), MAZE])
        .current_dir(sandbox.path(""));
    shell
}

#[test]
fn a_forgotten_double_dash_is_a_usage_error() {
    let sandbox = with_one_test();
    sandbox.script("solution", "").write("a.out", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0");
    for program in ["./solution", "./a.out", "python3 s.py"] {
        let run = sandbox
            .run(&format!("test a.in {program}"))
            .exits(2)
            .err_has(&[&format!("-- {program}`")]);
        assert_eq!(run.out, "");
    }
    sandbox.run("stress ./solution").exits(2).err_has(&["`maze stress -- ./solution`"]);
}

#[test]
fn a_named_answer_file_must_belong_to_a_named_input() {
    let sandbox = with_one_test();
    for arguments in ["test a.ans a.in", "test ./a.in a.ans", "test . a.ans", "test . a.in"] {
        sandbox.run(arguments).exits(0).out_has(&["1 passed"]);
    }
    for arguments in ["test a.in b.ans", "test . b.ans"] {
        sandbox.write("b.ans", "9").run(arguments).exits(2).err_has(&["b.ans belongs to no"]);
    }
}

#[test]
fn a_bad_entry_fails_only_its_own_test() {
    let sandbox = with_one_test();
    sandbox.write("._a.in", b"\0\x05\x16\x07");
    for (target, link) in [("nowhere", "stray"), (".", "loop"), ("self", "self")] {
        symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.run("test . -- MAZE").exits(0).out_has(&["1 passed, 0 failed"]);

    sandbox.fifo("b.in").fifo("d.ans");
    symlink("nowhere", sandbox.path("c.in")).unwrap();
    sandbox.write("d.in", "@^").write("b.ans", "1");
    for arguments in ["test .", "test a.in b.in c.in d.in -- MAZE"] {
        sandbox
            .run(arguments)
            .exits(2)
            .out_has(&["b.in is not a regular file", "1 passed, 3 failed"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_cannot_be_entered_is_not_passed_over() {
    use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set};

    // This binds root to the modes too, in what this thread starts. Others are bound already.
    for capability in [CapabilitySet::DAC_OVERRIDE, CapabilitySet::DAC_READ_SEARCH] {
        let _ = remove_capability_from_bounding_set(capability);
    }
    let sandbox = with_one_test();
    fs::create_dir_all(sandbox.path("shut/inner")).unwrap();
    sandbox.write("shut/b.in", "@^").write("shut/inner/c.in", "@^");
    symlink("shut/inner", sandbox.path("link")).unwrap();
    fs::set_permissions(sandbox.path("shut"), Permissions::from_mode(0o444)).unwrap();
    let run = sandbox.run("test .");
    fs::set_permissions(sandbox.path("shut"), Permissions::from_mode(0o755)).unwrap();
    run.exits(2).out_has(&[
        "link: Permission denied",
        "b.in: Permission denied",
        "inner: Permission denied",
        "1 passed, 3 failed",
    ]);
}

#[test]
fn a_deep_folder_needs_few_open_files() {
    let (sandbox, folder) = (Sandbox::new(), "d/".repeat(100));
    fs::create_dir_all(sandbox.path(&folder)).unwrap();
    sandbox.write(&format!("{folder}a.in"), "@^").write(&format!("{folder}a.ans"), "1");
    let output = after(&sandbox, "ulimit -n 64", "test .").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed, 0 failed"), "{output:?}");
}

#[test]
fn answer_files_are_read_as_leniently_as_inputs() {
    let sandbox = with_one_test();
    let utf16: Vec<_> =
        "\u{feff}1\r\n\u{feff}2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for answers in [
        "1\r\n2\r\n\x1a".as_bytes(),
        "\u{feff}\u{feff}1\n\u{feff}2".as_bytes(),
        "１\u{a0}\r２".as_bytes(),
        &utf16,
    ] {
        sandbox.write("a.ans", answers).run("test .").exits(0);
        sandbox.run("test . -- MAZE").exits(0);
    }
}

#[test]
fn a_broken_link_is_an_unreadable_answer_file() {
    let sandbox = Sandbox::new();
    symlink("nowhere", sandbox.write("a.in", "@^").path("a.ans")).unwrap();
    for arguments in ["test .", "test . --bless --force"] {
        sandbox.run(arguments).exits(2).out_has(&["a.ans: No such file"]);
    }
    assert!(!sandbox.path("nowhere").exists());
}

#[test]
fn blessing_follows_a_link_and_keeps_the_mode() {
    let sandbox = with_one_test();
    fs::rename(sandbox.path("a.ans"), sandbox.path("target")).unwrap();
    symlink("target", sandbox.path("a.ans")).unwrap();
    fs::set_permissions(sandbox.path("target"), Permissions::from_mode(0o640)).unwrap();
    sandbox.write("target", "7").run("test . --bless --force").exits(0);
    assert!(sandbox.path("a.ans").is_symlink());
    assert_eq!(
        (
            sandbox.read("target").as_str(),
            sandbox.path("target").metadata().unwrap().permissions().mode() & 0o777
        ),
        ("1\n2\n", 0o640)
    );
}

#[test]
fn a_suite_that_fails_midway_leaves_nothing() {
    let sandbox = Sandbox::new();
    // Only the largest files are over 8 KiB. Under a much lower limit, QEMU cannot start `maze`.
    let output = after(&sandbox, "ulimit -f 16", "gen --suite . --seed 1").output().unwrap();
    assert_eq!((output.status.code(), sandbox.path("").read_dir().unwrap().count()), (Some(2), 0));
    fs::create_dir(sandbox.path("09-walled-key.ans")).unwrap();
    sandbox.run("gen --suite . --seed 1 --force").exits(2).err_has(&["09-walled-key.ans"]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

/// Sends signals to a `maze` that runs a program. Both must end, and `maze` of SIGTERM.
#[cfg(target_os = "linux")]
fn check_terminated(setup: &str, signals: &[Signal]) {
    let sandbox = with_one_test();
    sandbox.fifo("alive");
    sandbox.script("p", "(echo begun; sleep 60; echo survived) > alive");
    let mut maze = after(&sandbox, setup, "test . --timeout 600 -- ./p")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let (mut alive, mut text) =
        (BufReader::new(fs::File::open(sandbox.path("alive")).unwrap()), String::new());
    alive.read_line(&mut text).unwrap();
    signals.iter().for_each(|&signal| kill_process(Pid::from_child(&maze), signal).unwrap());
    assert_eq!(maze.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    alive.read_to_string(&mut text).unwrap();
    assert_eq!(text, "begun\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_stops_the_program_and_then_maze() {
    check_terminated("true", &[Signal::TERM]);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    check_terminated("trap '' HUP", &[Signal::HUP, Signal::TERM]);
}

#[test]
fn our_solver_has_the_time_and_memory_that_are_given() {
    let sandbox = with_one_test();
    sandbox.write("hard.in", crate::endless_maze()).write("hard.ans", "1");
    sandbox
        .run("test . --jobs 2 --timeout 200ms")
        .exits(1)
        .out_has(&["FAIL ./hard.in: time-out", "1 passed"]);
    sandbox
        .run("test . --jobs 2 --memory 1M")
        .exits(3)
        .out_has(&["1 passed"])
        .err_has(&["raise `--memory`"]);
}

#[test]
fn a_compiled_program_is_no_answer_file() {
    let (sandbox, program) = (Sandbox::new(), "\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0");
    sandbox.write("a.in", "@^\n").write("a.out", program).run("test . --bless --force").exits(0);
    assert_eq!([sandbox.read("a.out"), sandbox.read("a.ans")], [program, "1\n"]);
}

#[test]
fn routes_in_an_answer_file_do_not_fail_our_solver() {
    for answers in ["1 r\n2 rr\n", "1 r\n2\n"] {
        with_one_test().write("a.ans", answers).run("test .").exits(0);
    }
}

#[test]
fn routes_in_an_answer_file_stay_with_their_cases() {
    let sandbox = with_one_test();
    sandbox.write("a.ans", "1 r\n2 rr\n").run("test . -- MAZE --route").exits(0);
    sandbox.run("test . -- MAZE").exits(1).out_has(&["case 1: expected 1 r, got 1", "`--route`"]);
    sandbox.write("a.in", "@^\n\n^..@\n").run("test . --bless --force").exits(0);
    assert_eq!(sandbox.read("a.ans"), "1 r\n3 lll\n");
    sandbox
        .write("a.in", "@^\n\n@..^\n")
        .run("test .")
        .exits(1)
        .out_has(&["wrong route on case 2"]);
    sandbox.run("test . --bless --force").exits(0);
    assert_eq!(sandbox.read("a.ans"), "1 r\n3 rrr\n");
}

#[test]
fn answers_behind_a_link_are_not_replaced_in_another_format() {
    let sandbox = Sandbox::new();
    for folder in ["levels/data", "store", "folders", "files"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    sandbox.write("levels/maze.toml", "goal = 'keys'").write("store/b.in", "a..@^");
    sandbox.write("levels/data/a.in", "a..@^");
    symlink("../store", sandbox.path("levels/linked")).unwrap();
    symlink("../levels/data", sandbox.path("folders/data")).unwrap();
    for name in ["a.in", "a.ans"] {
        symlink(format!("../levels/data/{name}"), sandbox.path("files").join(name)).unwrap();
    }
    assert_eq!(sandbox.run("test folders levels/linked levels --bless").exits(0).err, "");
    let refuses = |path, words| {
        sandbox.run(&format!("test {path} --bless --force")).exits(2).err_has(&[words]);
    };
    refuses("levels/linked", "maze.toml is not used");
    refuses("files/../levels/linked", "maze.toml is not used");
    refuses("folders", "maze.toml is not used");
    refuses("files", "another format");
    sandbox.write("folders/maze.toml", "goal = 'exit'");
    refuses("folders", "another format");
    assert_eq!([sandbox.read("levels/data/a.ans"), sandbox.read("store/b.ans")], ["3\n"; 2]);
    sandbox.run("test levels --bless --force").exits(0);
}

#[test]
fn a_slip_in_a_limit_does_not_pass_a_program() {
    let sandbox = with_one_test();
    sandbox.run("test . --memory-limit 32 -- true").exits(2).err_has(&["as in 32M"]);
    sandbox.run("stress --seed 1 --duration 1ns -- false").exits(1);
}

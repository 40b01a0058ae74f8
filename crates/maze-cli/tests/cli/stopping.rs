//! Time limits, errors and closed pipes end the work at once.

use std::io::{BufRead, BufReader, PipeWriter, Read, Write};
use std::process::{Child, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use maze_core::{Case, Route};

use crate::{Sandbox, endless_maze};

const EASY: &str = "1 2 9\n@^\n";
/// Far longer than any of these runs needs.
const PATIENCE: Duration = Duration::from_secs(20);

/// A running `maze` whose standard input stays open. It is killed if a test fails.
struct Running {
    child: Child,
    _input: PipeWriter,
}

impl Running {
    fn new(sandbox: &Sandbox, arguments: &str, input: String, stdout: impl Into<Stdio>) -> Self {
        let (reader, mut writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(arguments);
        let child = command.stdin(reader).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
        let _input = writer.try_clone().unwrap();
        // The program may well end before it has read everything.
        thread::spawn(move || writer.write_all(input.as_bytes()));
        Self { child, _input }
    }

    /// The exit code and standard error.
    fn end(&mut self) -> (i32, String) {
        let began = Instant::now();
        while self.child.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the program does not end");
            thread::sleep(Duration::from_millis(10));
        }
        let mut errors = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        (self.child.wait().unwrap().code().unwrap(), errors)
    }

    /// Reads some lines of the output, and then closes it.
    fn head(&mut self, count: usize) -> Vec<String> {
        let lines = BufReader::new(self.child.stdout.take().unwrap()).lines();
        let (sender, receiver) = std::sync::mpsc::channel();
        thread::spawn(move || {
            let head = lines.take(count).map(Result::unwrap).collect();
            sender.send(head)
        });
        receiver.recv_timeout(PATIENCE).expect("the answers are held back")
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Forty mazes that are enough work to start the threads.
fn warm_up(sandbox: &Sandbox) -> String {
    sandbox.run("gen --seed 1 --kind labyrinth --size 150x150 --cases 40").exits(0).out
}

#[test]
fn a_timeout_ends_its_file_with_a_bound_and_a_route() {
    let (sandbox, maze) = (Sandbox::new(), endless_maze());
    sandbox.write("hard", format!("{EASY}{maze}{EASY}")).write("easy", EASY);
    let texts = [
        "hard:3:1: the search reached its time limit: no route has fewer than",
        "raise `--timeout`, which is 0.3s",
    ];
    for flags in ["--jobs 1", "--jobs 3"] {
        let run =
            sandbox.run(&format!("hard easy --timeout 300ms {flags}")).exits(3).err_has(&texts);
        assert_eq!(run.out, "hard:1\neasy:1\n");
    }
    sandbox.run("hard --json --timeout 0.3").exits(3).err_has(&texts);
    let run = sandbox.run("show hard --case 2 --timeout 0.3s").exits(3).err_has(&texts);
    assert_eq!(run.out, "");

    let after = |text| run.err.split_once(text).unwrap().1.lines().next().unwrap();
    let steps: usize = after("the best one known has ").parse().unwrap();
    let route: Route = after("that route is ").parse().unwrap();
    let case: Case = maze.parse().unwrap();
    assert_eq!(route.moves().len(), steps);
    route.replay(&case.maze, case.goal).unwrap();
}

#[test]
fn cases_after_a_far_larger_one_keep_their_order_and_their_error() {
    let sandbox = Sandbox::new();
    let long = |steps: usize| format!("1 {} 9999\n@{}^\n", steps + 1, ".".repeat(steps - 1));
    let steps = [[1; 70].as_slice(), &[500, 1, 501, 3000, 2, 3]].concat();
    sandbox.write("a", String::from_iter(steps.iter().map(|&steps| long(steps))) + "1 2 9\n@?\n");
    for jobs in [1, 3] {
        let run = sandbox.run(&format!("a --jobs {jobs}")).exits(2).err_has(&["a:154:2"]);
        assert_eq!(
            Vec::from_iter(run.out.lines().map(|line| line.parse::<usize>().unwrap())),
            steps
        );
    }
}

#[test]
fn a_timeout_is_above_zero_and_may_be_vast() {
    let sandbox = Sandbox::new();
    sandbox.pipe(EASY, "--timeout 0").exits(2).err_has(&["a time above zero"]);
    assert_eq!(sandbox.pipe(EASY, "--timeout 1e19").exits(0).out, "1\n");
}

#[test]
fn a_limit_is_reported_while_the_input_stays_open() {
    let sandbox = Sandbox::new();
    let input = warm_up(&sandbox) + &endless_maze();
    for (flag, message) in [("--timeout 1", "time limit"), ("--memory 1M", "which is 1 MiB")] {
        for jobs in [1, 3] {
            let arguments = format!("{flag} --jobs {jobs}");
            let mut running = Running::new(&sandbox, &arguments, input.clone(), Stdio::piped());
            let (code, errors) = running.end();
            assert!(code == 3 && errors.contains(message), "{arguments}: {errors}");
            assert_eq!(running.head(usize::MAX).len(), 40);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_error_stops_a_hard_maze_while_the_input_stays_open() {
    let sandbox = Sandbox::new();
    // A large first maze starts the threads before anything is written.
    let large = sandbox.run("gen --seed 1 --kind chain --size 600x600 --keys 2").exits(0).out;
    let input = large + &endless_maze();
    for arguments in ["--jobs 1", "--jobs 3"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let (code, errors) = Running::new(&sandbox, arguments, input.clone(), full).end();
        assert!(code == 2 && errors.contains("cannot write the answers"), "{errors}");
    }
}

#[test]
#[cfg(unix)]
fn a_hard_maze_neither_holds_back_answers_nor_outlasts_their_reader() {
    let sandbox = Sandbox::new();
    // Easy mazes let batches grow, so the last of them share theirs with the hard one.
    sandbox.write("a", warm_up(&sandbox) + &EASY.repeat(100) + &endless_maze().repeat(3));
    for arguments in ["a --jobs 1", "a --jobs 3"] {
        let mut running = Running::new(&sandbox, arguments, String::new(), Stdio::piped());
        assert_eq!(running.head(140)[40..], ["1"; 100]);
        assert_eq!(running.end(), (0, String::new()));
    }
}

//! Every file of `testdata/`. A folder's name gives its options, `.ans` the answers, and `.err`
//! the error that follows them.

use std::path::Path;

use maze_core::{Format, Goal, Reader, Walkers, fuzzing, reference};

use crate::Desk;

#[test]
fn every_file_gives_its_answers_or_its_error() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata"));
    let inputs: Vec<_> = files
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("in".as_ref()))
        .collect();
    assert!(inputs.len() > 80);
    inputs.iter().for_each(|path| check(path));
}

fn check(path: &Path) {
    let folder = path.parent().unwrap().file_name().unwrap();
    let format =
        Format::ALL.into_iter().find(|format| folder == format.name()).unwrap_or(Format::HDU1429);
    let goals = [Goal::Keys, Goal::KeysThenExit, Goal::KeysThenStart];
    let named = goals.into_iter().find(|goal| folder == goal.name());
    let flag = named.map(|goal| format!("--goal {}", goal.name())).unwrap_or_default();
    let (goal, walkers, flag) = match folder.to_str() {
        Some("walkers") => (Goal::Keys, Walkers::Several, "--goal keys --walkers".into()),
        Some("split") => (Goal::Keys, Walkers::Split, "--goal keys --split".into()),
        _ => (named.unwrap_or(format.goal()), Walkers::One, flag),
    };
    let bytes = std::fs::read(path).unwrap();
    let [answers, error] = ["ans", "err"].map(|extension| {
        std::fs::read_to_string(path.with_extension(extension)).unwrap_or_default()
    });

    let ran =
        Desk::new().write("FILE", &bytes).run(&format!("FILE --format {} {flag}", format.name()));
    assert_eq!(
        (ran.code, ran.out.as_str()),
        (if error.is_empty() { 0 } else { 2 }, answers.as_str()),
        "{path:?}"
    );
    assert!(error.is_empty() || ran.err == error, "{path:?}\n{}", ran.err);

    // They are the reference's answers too, with every search, however the input is split.
    let mut slow = Vec::new();
    for case in Reader::new(&bytes[..], format).with_goal(goal).with_walkers(walkers).flatten() {
        format.write_answer(reference::solve(&case), &mut slow).unwrap();
        slow.push(b'\n');
        fuzzing::Trial::all(&case).for_each(|trial| fuzzing::check_against_reference(&trial));
    }
    assert_eq!(slow, answers.as_bytes(), "{path:?}");
    fuzzing::check_reader(&bytes);
}

//! Every file of `testdata/`. A folder's `maze.toml` gives its format, and `.ans` the answers.
//! After them, a `.bad` input gives the error in `.err`.

use std::path::Path;

use maze_core::{Format, Reader, fuzzing, reference};

use crate::Sandbox;

#[test]
fn every_file_gives_its_answers_or_its_error() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata"));
    let inputs: Vec<_> = files
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|end| end == "in" || end == "bad"))
        .collect();
    assert!(inputs.len() > 80);
    inputs.iter().for_each(|path| check(path));
}

fn check(path: &Path) {
    let settings = std::fs::read_to_string(path.with_file_name("maze.toml")).unwrap_or_default();
    let format = Format::from_toml(&settings).unwrap();
    let bytes = std::fs::read(path).unwrap();
    let [answers, error] = ["ans", "err"].map(|extension| {
        std::fs::read_to_string(path.with_extension(extension)).unwrap_or_default()
    });

    let sandbox = Sandbox::new();
    let run = sandbox.write("FILE", &bytes).write("f.toml", &settings).run("FILE --format f.toml");
    assert_eq!(
        (run.code, run.out.as_str()),
        (if error.is_empty() { 0 } else { 2 }, answers.as_str()),
        "{path:?}"
    );
    assert!(error.is_empty() || run.err == error, "{path:?}\n{}", run.err);

    // They are the reference's answers too, with every search, however the input is split.
    let mut slow = Vec::new();
    for (number, case) in (1..).zip(Reader::new(&bytes[..], &format).flatten()) {
        format.write_numbered_answer(number, reference::solve(&case), &mut slow).unwrap();
        slow.push(b'\n');
        fuzzing::Trial::all(&case).for_each(|trial| fuzzing::check_against_reference(&trial));
    }
    assert_eq!(slow, answers.as_bytes(), "{path:?}");
    fuzzing::check_reader(&bytes);
}

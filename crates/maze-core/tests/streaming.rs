//! Reading and validating give the same results however the input is taken in pieces.

use std::assert_matches;
use std::io::BufReader;

use maze_core::generate::{Generator, Recipe};
use maze_core::validate::validate;
use maze_core::{Case, Format, Place, Position, ReadError, Reader};

fn mixed_cases(count: usize) -> Vec<Case> {
    let mut generator = Generator::new(1);
    (0..count).map(|_| generator.generate(Recipe::default()).unwrap()).collect()
}

#[test]
fn batches_in_reused_memory_hold_every_case_up_to_an_error() {
    let mut cases = mixed_cases(300);
    for (index, side) in [(0, 300), (1, 200), (2, 310), (50, 60), (299, 300)] {
        let recipe = Recipe { size: Some((side, side)), ..Recipe::default() };
        cases[index] = Generator::new(1).generate(recipe).unwrap();
    }
    let text = Format::HDU1429.spell(&cases).unwrap() + "\n1 2 9\n@?\n";
    for most in [1, 7, 1000] {
        let mut reader = Reader::new(text.as_bytes(), Format::HDU1429);
        let (mut batch, mut read) = (Vec::new(), Vec::new());
        let error = loop {
            let result = reader.refill(&mut batch, most);
            assert!(batch.len() <= most && (result.is_err() || !batch.is_empty()));
            read.extend_from_slice(&batch);
            if let Err(error) = result {
                break error;
            }
        };
        assert_matches!(error, ReadError::Syntax(_));
        assert_eq!(read, cases);
        assert!(reader.refill(&mut batch, most).is_ok() && batch.is_empty());
    }
}

#[test]
fn spaces_after_rows_change_nothing() {
    let cases = mixed_cases(50);
    let text = Format::HDU1429.spell(&cases).unwrap();
    for (spaces, end) in (0..10).flat_map(|spaces| [(spaces, "\n"), (spaces, "\r\n")]) {
        let padded = text.replace('\n', &(" ".repeat(spaces) + end));
        let read: Result<Vec<_>, _> = Reader::new(padded.as_bytes(), Format::HDU1429).collect();
        assert_eq!(read.unwrap(), cases, "{spaces} spaces and {end:?}");
    }
    assert!("2 2 9\n@. \n.^.\n".parse::<Case>().is_err());
}

#[test]
fn cells_keep_their_places_among_even_and_ragged_rows() {
    let format = Format::from_toml("header = []\nseparator = ','\n[legend]\n10 = '.'").unwrap();
    let text = "@,.,.\n.,.,.\n10,.,10\n.,10,.\n; aside\n.,.,.\n .,.,.\n10,10,^\n";
    let case = Reader::new(text.as_bytes(), &format).next().unwrap().unwrap();
    let rows = (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with(';'));
    for (row, (line, cells)) in rows.enumerate() {
        for (col, cell) in cells.split(',').map(str::trim).enumerate() {
            let column = 1 + cell.as_ptr().addr() - cells.as_ptr().addr();
            assert_eq!(case.place_of(Position { row, col }), Some(Place { line, column }));
        }
    }
}

#[test]
fn violations_do_not_depend_on_the_buffer() {
    let text = ["2 3 9\r\n@é^\n.?.\n\n\n2 2 01\n@@\n".as_bytes(), b"\xff^"].concat();
    let violations = |capacity| {
        let mut found = Vec::new();
        let input = BufReader::with_capacity(capacity, &text[..]);
        validate(input, |violation| {
            found.push(violation);
            Ok(())
        })
        .unwrap();
        found
    };
    assert_eq!(violations(1).len(), 8, "{:?}", violations(1));
    (2..=text.len()).for_each(|capacity| assert_eq!(violations(capacity), violations(1)));
}

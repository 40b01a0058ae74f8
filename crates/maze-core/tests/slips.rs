//! After any one slip in a valid file, the file is refused or every row and limit is still there.
//!
//! The files avoid the slips that leave no trace, which `docs/formats.md` lists.

use maze_core::{Case, Format, Goal, Reader};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const TITLES: [&str; 8] =
    ["Level 1", "The cellar", "Case 2:", "Crypt", "a b", "# Two", "样例", "Go on."];
const COMMENTS: [&str; 5] = ["; a remark", ";", ";note", "; see below.", "; try 2"];
const TYPOS: &str = "\n ;.#aX0123@?█";

fn pick<T: Copy>(rng: &mut Pcg32, items: &[T]) -> T {
    items[rng.next_u32() as usize % items.len()]
}

fn one_in(rng: &mut Pcg32, count: u32) -> bool {
    rng.next_u32().is_multiple_of(count)
}

/// A grid in a format's symbols. Rows of letters are common, since they look most like words.
fn grid(rng: &mut Pcg32, format: &Format) -> Vec<String> {
    let (start, ground, letters) = match format.name() {
        "hdu1429" => (b'@', "..*#^", "abAB"),
        "keytask" => (b'*', "..#X", "byBYX"),
        "boj1194" => (b'0', "..#1", "abAB"),
        "nowcoder" => (b'2', "0013", "abAB"),
        _ => (b'@', "..#", "abAB"),
    };
    let rows = pick(rng, &[2, 3, 4]);
    let cols = pick(rng, &[2, 3, 4, 5, 7]);
    let mut cells = Vec::new();
    for _ in 0..rows {
        let symbols = pick(rng, &[ground, letters, &format!("{ground}{letters}")]).to_owned();
        cells.extend((0..cols).map(|_| pick(rng, symbols.as_bytes())));
    }
    cells[rng.next_u32() as usize % (rows * cols)] = start;
    cells.chunks(cols).map(|row| String::from_utf8(row.to_vec()).unwrap()).collect()
}

/// A file of one or two mazes, with titles, comments and blank lines here and there.
fn file(rng: &mut Pcg32, format: &Format, has_header: bool) -> String {
    let mut lines = Vec::new();
    for _ in 0..pick(rng, &[1, 2, 2]) {
        let rows = grid(rng, format);
        if one_in(rng, 2) {
            lines.push(pick(rng, &TITLES).to_owned());
            lines.extend(one_in(rng, 3).then(String::new));
        }
        if format == Format::LEETCODE864 {
            lines.push(format!("{rows:?}").replace(", ", pick(rng, &[", ", ",\n"])));
            continue;
        }
        if has_header {
            let limit = if format == Format::HDU1429 { " 9" } else { "" };
            lines.push(format!("{} {}{limit}", rows.len(), rows[0].len()));
        }
        if has_header && one_in(rng, 4) {
            *lines.last_mut().unwrap() += &format!(" {}", rows.join(" "));
            continue;
        }
        let is_double_spaced = has_header && one_in(rng, 5);
        for row in rows {
            lines.extend(is_double_spaced.then(String::new));
            let reads_as_word = !has_header && row.chars().all(char::is_alphabetic);
            if one_in(rng, 4) && !reads_as_word {
                lines.push(pick(rng, &COMMENTS).to_owned());
            }
            lines.push(row);
        }
        lines.extend((!has_header || one_in(rng, 2)).then(String::new));
    }
    lines.join(pick(rng, &["\n", "\n", "\r\n"])) + "\n"
}

/// Every text that has one character added, dropped or changed.
fn slips(text: &str) -> impl Iterator<Item = String> {
    text.char_indices().flat_map(|(at, symbol)| {
        let (before, from, after) = (&text[..at], &text[at..], &text[at + symbol.len_utf8()..]);
        TYPOS
            .chars()
            .flat_map(move |typo| [from, after].map(|rest| format!("{before}{typo}{rest}")))
            .chain([format!("{before}{after}")])
    })
}

/// The cells of all mazes together and how many have a limit, or `None` if the text is refused.
fn count(text: &str, format: &'static Format) -> Option<(usize, usize)> {
    Reader::new(text.as_bytes(), format).with_goal(Goal::Keys).try_fold((0, 0), |sums, case| {
        let Case { maze, limit, .. } = case.ok()?;
        Some((sums.0 + maze.tiles().count(), sums.1 + usize::from(limit != Case::NO_LIMIT)))
    })
}

fn check(format: &'static Format, has_header: bool) {
    let (mut rng, mut valid) = (Pcg32::new(1, 1429), 0);
    for _ in 0..300 {
        let text = file(&mut rng, format, has_header);
        let Some((cells, limits)) = count(&text, format) else { continue };
        valid += 1;
        let is_case = |line: &&str| {
            line.starts_with(|first: char| first.is_ascii_digit()) && line.matches(' ').count() > 2
        };
        for slipped in slips(&text) {
            let Some((cells_left, limits_left)) = count(&slipped, format) else { continue };
            let is_commented_maze = |line: &str| {
                let is_whole = line.contains('@') && line.ends_with(']')
                    || text.lines().filter(is_case).any(|case| line.ends_with(&case[1..]));
                line.starts_with(';') && is_whole
            };
            let is_commented_header = |line: &str| line.starts_with(';') && line.ends_with(" 9");
            let mut lines = slipped.split(['\n', '\r']);
            if !lines.clone().any(is_commented_maze) {
                assert!(cells_left >= cells, "{format:?}: {text:?} loses a row in {slipped:?}");
                assert!(
                    limits_left >= limits || lines.any(is_commented_header),
                    "{text:?} loses a limit in {slipped:?}"
                );
            }
        }
    }
    assert!(valid >= 100, "{format:?}: only {valid} files were valid");
}

#[test]
fn no_slip_loses_a_row_of_a_grid_without_a_header() {
    check(Format::HDU1429, false);
}

#[test]
fn no_slip_loses_a_row_in_any_judges_format() {
    for format in Format::ALL {
        check(format, true);
    }
}

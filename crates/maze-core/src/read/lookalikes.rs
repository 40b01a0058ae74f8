//! Formats are never guessed, but an error can say what the beginning of its input looks like.

use super::header::is_numbers;
use crate::format::Format;
use crate::maze::Tile;

/// Whether a text begins with a rectangle of cells that are not the format's.
pub(super) fn has_other_symbols(text: &[u8], Format { alphabet, .. }: &Format) -> bool {
    let text = String::from_utf8_lossy(text);
    let lines =
        text.lines().filter(|line| !line.starts_with(';')).skip_while(|line| line.is_empty());
    // The last line of a large grid may have arrived only in part.
    let mut rows: Vec<_> = lines.take_while(|line| !line.is_empty()).take(20).collect();
    rows.truncate(rows.len() - usize::from(rows.len() > 2 && !text.ends_with('\n')));
    let is_header = |line: &&str| {
        (1..=3).any(|count| is_numbers(line.as_bytes(), count)) && !line.contains(',')
    };
    let has_header = rows.first().is_some_and(is_header) && !rows.get(1).is_some_and(is_header);
    let rows = &rows[usize::from(has_header)..];

    let agree = |width: &dyn Fn(&str) -> usize, least| {
        rows.iter().all(|row| width(row) == width(rows[0]) && width(row) >= least)
    };
    let is_rectangle = agree(&|row| row.chars().count(), 1)
        || agree(&|row| row.trim_end_matches([',', ';']).split([',', ';', '\t']).count(), 2)
        || agree(&|row| row.split_whitespace().count(), 3);
    let cells = rows.iter().flat_map(|row| alphabet.cells(row.trim_ascii().as_bytes()));
    let tiles: Vec<_> = cells.map(|(_, cell)| alphabet.tile(cell)).collect();
    let strays = tiles.iter().filter(|tile| tile.is_none()).count()
        + rows
            .iter()
            .filter(|row| row.trim_ascii().contains(' ') && !alphabet.spells(row.as_bytes()))
            .count();
    // One stray is a typo, and one line without a start is prose.
    let has_start = tiles.contains(&Some(Tile::Start.byte()));
    is_rectangle
        && if has_start { strays > 1 } else { rows.len() > 1 && (strays > 0 || !has_header) }
}

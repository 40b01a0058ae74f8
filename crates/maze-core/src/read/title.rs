//! Tells titles and comments from rows, so that a mistyped row or header never passes for one.

use super::error::Problem;
use super::text::FOREIGN;
use crate::format::{Alphabet, Format};

/// Whether a line between mazes is a row, however mistyped.
pub(super) fn is_row(line: &[u8]) -> bool {
    let symbols = || line.iter().filter(|&&byte| byte != b' ');
    let ground = symbols().filter(|byte| b".*#".contains(byte)).count();
    let mut words = line.split(|&byte| byte == b' ');
    let spelled = |word: &[u8]| Format::HDU1429.alphabet.spells(word);
    let all_tiles = spelled(line) || words.all(|word| word.len() <= 1 && spelled(word));
    memchr::memchr2(b'@', b'^', line).is_some()
        || 2 * ground >= symbols().count()
        || (all_tiles && ground > 0)
}

/// What else a title could be, if a grid without a header follows it.
pub(super) fn doubt(title: &[u8]) -> Option<Problem> {
    let numbers = title.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    if numbers.count() >= 3 {
        Some(Problem::TitleOrHeader)
    } else if memchr::memchr2(b' ', FOREIGN, title).is_none() {
        Some(Problem::TitleOrRow)
    } else {
        None
    }
}

/// Whether a line is a row of `cols` cells, with or without spaces between all of them.
pub(super) fn spells_row(line: &[u8], cols: usize, alphabet: &Alphabet) -> bool {
    let mut cells = line.split(|&byte| byte == b' ').filter(|cell| !cell.is_empty());
    (line.len() == cols && alphabet.spells(line))
        || (cells.clone().count() == cols
            && cells.all(|cell| cell.len() == 1 && alphabet.spells(cell)))
}

/// The widths of grid in which a title or a comment could be a row with a slip in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Widths {
    /// The least and greatest width at which the whole line could be a mistyped row.
    whole: Option<(usize, usize)>,
    /// The same for the end of the line, which is a row if a line break was lost before it.
    end: Option<(usize, usize)>,
    /// The same for what comes before a `;`, which is a row if a comment was joined to it.
    start: Option<(usize, usize)>,
}

impl Widths {
    /// A title may be a row in the wrong symbols, a row with a character added, a row and a
    /// comment, or end in a row.
    pub fn of_title(line: &[u8], alphabet: &Alphabet) -> Self {
        let strays = line.iter().filter(|&&byte| alphabet.tile(byte).is_none()).count();
        let row = memchr::memchr(b';', line).and_then(|end| line[..end].trim_ascii().split_last());
        let row = row.map(|(_, row)| row).filter(|row| alphabet.spells(row));
        Self {
            start: row.map(|row| (row.len(), row.len() + 1)),
            whole: Some((line.len() - usize::from(strays == 1), line.len())),
            end: Some((1, last_tiles(line, alphabet).len())),
        }
    }

    /// A comment may be a row with `;` before or in place of its first cell, or end in a row.
    /// Most comments end in a word, so an ending of letters alone does not count.
    pub fn of_comment(line: &[u8], alphabet: &Alphabet) -> Self {
        let tiles = last_tiles(line, alphabet);
        let letters = tiles.iter().rev().position(|byte| !byte.is_ascii_alphabetic());
        Self {
            whole: (tiles.len() + 1 == line.len()).then_some((tiles.len(), line.len())),
            end: letters.map(|letters| (letters + 1, tiles.len())),
            start: None,
        }
    }

    pub fn contains(self, cols: usize) -> bool {
        [self.whole, self.end, self.start]
            .into_iter()
            .flatten()
            .any(|(min, max)| (min..=max).contains(&cols))
    }
}

/// The longest ending of a line that is all tiles.
fn last_tiles<'a>(line: &'a [u8], alphabet: &Alphabet) -> &'a [u8] {
    line.rsplit(|&byte| alphabet.tile(byte).is_none()).next().unwrap_or_default()
}

//! Tells titles from rows, so that a mistyped row or header never passes for a title.

use super::text::FOREIGN;
use super::{Format, Problem};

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

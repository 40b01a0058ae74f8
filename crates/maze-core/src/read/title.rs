//! Tells headers, titles and comments from rows, so that a mistyped row or header does not pass
//! for text.

use super::array;
use super::error::Problem;
use super::header::{begins_number, is_numbers, marks, number};
use super::text::{FOREIGN, Span, Text};
use crate::format::{Alphabet, Format, Frame};
use crate::maze::Tile;

/// What a line between mazes is.
pub(super) enum Role {
    Header,
    Row,
    Title,
    /// It holds the `[` of an array, at this offset.
    Array(usize),
    /// It names the array below it, as `grid =` does.
    Name,
}

/// `headers` is whether the mazes before the line have them.
pub(super) fn role(text: &Text, span: Span, format: &Format, headers: Option<bool>) -> Role {
    let (line, Format { alphabet, header, frame, .. }) = (&text.plain[span.clone()], format);
    if *frame == Frame::Json {
        match array::opening(line) {
            Some(offset) if !line[..offset].contains(&Tile::Start.byte()) => {
                return Role::Array(span.start + offset);
            }
            None if line.ends_with(b"=") && !is_row(line, alphabet) => return Role::Name,
            // Its quotes are not plain ones.
            None if line.ends_with(b"]") && line.contains(&Tile::Start.byte()) => return Role::Row,
            // It is the rest of an array whose first line has become a comment.
            None if matches!(line, [.., b']' | b',']) && array::ends_in_row(line) => {
                return Role::Row;
            }
            _ => {}
        }
    }
    if alphabet.is_plain() {
        // Only a line that is no header is scanned: many cases may follow a header on its line.
        return match begins_number(line) {
            true if header.is_empty() => Role::Row,
            true => Role::Header,
            false if text.is_utf8 && is_row(line, alphabet) => Role::Row,
            false if !header.is_empty() && holds_case(line, format) => Role::Header,
            false if !text.is_utf8 && first_bytes(&text.raw).any(is_start_or_exit) => Role::Row,
            false if *frame == Frame::Lines && header.is_empty() && alphabet.spells(line) => {
                Role::Row
            }
            false => Role::Title,
        };
    }
    if header.is_empty() || !begins_number(line) {
        return Role::Row;
    }
    // Symbols may be numbers, and win over a header unless it is due or plainly spelled.
    let is_header = if !header.is_optional || headers == Some(true) {
        let numbers = words(line, format).map_while(|word| number(word).ok());
        [numbers.count(), words(line, format).count()] == [header.len(); 2]
            || !alphabet.spells(line)
    } else {
        let is_spaced = is_numbers(line, header.len()) && !line.contains(&b',');
        alphabet.cells(line).next().is_some_and(|(_, cell)| alphabet.tile(cell).is_none())
            || is_spaced && (headers.is_none() || !alphabet.spells(line))
    };
    if is_header { Role::Header } else { Role::Row }
}

/// The parts of a line between the marks that may part a header's numbers.
fn words<'a>(line: &'a [u8], format: &Format) -> impl Iterator<Item = &'a [u8]> + use<'a> {
    let marks = marks(format);
    line.split(move |byte| marks.contains(byte)).filter(|word| !word.is_empty())
}

/// Whether a line holds a header and its rows, though the first number may be mistyped or follow
/// a title. The rows are words of one width, and one of them has the start.
fn holds_case(line: &[u8], format @ Format { alphabet, header, .. }: &Format) -> bool {
    let is_start = |&byte: &u8| alphabet.tile(&[byte]) == Some(Tile::Start.byte());
    // The last words are kept in order, as many as a header has.
    let (mut last, mut width) = ([&b""[..]; 3], None);
    words(line, format).any(|word| {
        let numbers = last.map(|word| number(word).ok());
        let [_, cols, _] = header.arrange([None, numbers[1], numbers[2]]);
        let is_first_row = could_be_number(last[0])
            && numbers[1..header.len()].iter().all(Option::is_some)
            && cols.is_none_or(|cols| cols == word.len() as u64);
        let is_due = is_first_row || width == Some(word.len());
        width = (is_due && alphabet.spells(word)).then_some(word.len());
        last.copy_within(1.., 0);
        last[header.len() - 1] = word;
        width.is_some() && word.iter().any(is_start)
    })
}

/// Whether a word is a number with one slip in it, or ends in one.
fn could_be_number(word: &[u8]) -> bool {
    let strays = word.iter().filter(|byte| !byte.is_ascii_digit()).count();
    strays == 1 || word.last().is_some_and(u8::is_ascii_digit)
}

fn is_start_or_exit(byte: u8) -> bool {
    byte == Tile::Start.byte() || byte == Tile::Exit.byte()
}

/// The first byte of each character in an unknown encoding, if those outside ASCII take two.
fn first_bytes(raw: &[u8]) -> impl Iterator<Item = u8> {
    let mut is_second = false;
    raw.iter().copied().filter(move |byte| {
        let is_first = !is_second;
        is_second = is_first && !byte.is_ascii();
        is_first
    })
}

/// Whether a line is a row, or a mistyped one, even in the symbols that mazes usually have.
pub(super) fn is_row(line: &[u8], alphabet: &Alphabet) -> bool {
    let symbols = || line.iter().filter(|&&byte| byte != b' ');
    let ground = symbols().filter(|byte| matches!(byte, b'.' | b'*' | b'#')).count();
    let mut words = line.split(|&byte| byte == b' ');
    let is_tile = |word: &[u8]| word.len() <= 1 && alphabet.spells(word);
    let is_border = matches!(line, [b'+' | b'-', ..]) && symbols().all(u8::is_ascii_punctuation);
    2 * ground >= symbols().count()
        || line.iter().copied().any(is_start_or_exit)
        || ground > 0 && (alphabet.spells(line) || words.all(is_tile))
        || is_border
}

/// What else a title could be, if a grid without a header follows it.
pub(super) fn doubt(title: &[u8], format: &Format) -> Option<Problem> {
    let numbers = title.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let (first, rest) = title.split_at(memchr::memchr2(b' ', b',', title).unwrap_or(0));
    let is_like_header = numbers.count() >= 3 || could_be_number(first) && is_numbers(rest, 2);
    if is_like_header && !format.header.is_empty() {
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
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Widths {
    /// The least and greatest width at which the whole line could be a mistyped row.
    whole: Option<(usize, usize)>,
    /// The same for the end of the line, which is a row if a line break was lost before it.
    end: Option<(usize, usize)>,
    /// The same for its beginning, which is a row if a remark was added to it.
    start: Option<(usize, usize)>,
    /// The widths that the line may have been typed with, if it is not UTF-8.
    undecoded: Option<[usize; 4]>,
}

impl Widths {
    /// A title may be a row in the wrong symbols or encoding, a row with a character added, a row
    /// and a remark, or end in a row. Most titles begin with a word, so a beginning of letters
    /// alone counts only before a `;`.
    pub fn of_title(text: &Text, span: Span, alphabet: &Alphabet) -> Self {
        let (line, is_stray) = (&text.plain[span], |&byte: &u8| alphabet.tile(&[byte]).is_none());
        let strays = line.iter().filter(|byte| is_stray(byte)).count();
        // An emoji may be two characters, of which the second cannot be seen.
        let is_one = strays == 1 || strays == 2 && line.windows(2).any(|two| two == [FOREIGN; 2]);
        let row = memchr::memchr(b';', line).and_then(|end| line[..end].trim_ascii().split_last());
        let row = row.map(|(_, row)| row).filter(|row| alphabet.spells(row));
        let tiles = line.split(is_stray).next().unwrap_or_default();
        let letters = tiles.iter().position(|byte| !byte.is_ascii_alphabetic());
        let remarked = letters.map(|letters| (letters + 1, tiles.len()));
        let could_be_undecoded = !text.is_utf8 && !line.contains(&b' ');
        Self {
            undecoded: could_be_undecoded.then(|| typed_widths(text.raw.trim_ascii())),
            start: row.map(|row| (row.len(), row.len() + 1)).or(remarked),
            whole: Some((line.len() - if is_one { strays } else { 0 }, line.len())),
            end: Some((1, last_tiles(line, alphabet).len())),
        }
    }

    /// A comment may be a row with `;` before or in place of its first cell, or end in a row.
    /// Most comments end in a word, so an ending of letters alone does not count.
    pub fn of_comment(line: &[u8], alphabet: &Alphabet) -> Self {
        if !alphabet.is_plain() {
            let row = line[1..].strip_prefix(alphabet.joint.as_bytes()).unwrap_or(&line[1..]);
            let cells = alphabet.spells(row).then(|| alphabet.cells(row).count());
            return Self { whole: cells.map(|cells| (cells, cells + 1)), ..Self::default() };
        }
        let tiles = last_tiles(line, alphabet);
        let letters = tiles.iter().rev().position(|byte| !byte.is_ascii_alphabetic());
        Self {
            whole: (tiles.len() + 1 == line.len()).then_some((tiles.len(), line.len())),
            end: letters.map(|letters| (letters + 1, tiles.len())),
            ..Self::default()
        }
    }

    pub fn contains(self, cols: usize) -> bool {
        let mut ranges = [self.whole, self.end, self.start].into_iter().flatten();
        ranges.any(|(min, max)| (min..=max).contains(&cols))
            || self.undecoded.is_some_and(|widths| widths.contains(&cols))
    }
}

/// The cells of a row in an unknown encoding. A character outside ASCII takes one byte or two, and
/// is one cell or, as `…`, three.
fn typed_widths(bytes: &[u8]) -> [usize; 4] {
    let characters = first_bytes(bytes).count();
    let wide = bytes.len() - characters;
    let foreign = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    [bytes.len(), bytes.len() + 2 * foreign, characters, characters + 2 * wide]
}

/// The longest ending of a line that is all tiles.
fn last_tiles<'a>(line: &'a [u8], alphabet: &Alphabet) -> &'a [u8] {
    line.rsplit(|&byte| alphabet.tile(&[byte]).is_none()).next().unwrap_or_default()
}

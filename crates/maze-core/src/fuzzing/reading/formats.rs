//! Arbitrary formats, from settings that are likely to clash.

use arbitrary::{Result, Unstructured};

use crate::format::{Cases, Field, Format, Walkers};
use crate::maze::{Goal, Tile};

const CHARACTERS: [&str; 22] = [
    " ", ";", ",", "0", "1", "2", "9", "-", "+", "*", ".", "@", "^", "#", "a", "A", "X", "[", "=",
    "█", "＊", "🔑",
];
const WORDS: [&str; 8] = ["-1", "17", "20", "00", "wall", "a b", "██", "a-rather-long-word"];
const SEPARATORS: [&str; 7] = [",", " ", ", ", ";", "\t", "|", "│"];

/// Returns `None` if the settings do not make a format.
pub(super) fn format(u: &mut Unstructured) -> Result<Option<Format>> {
    let mut builder = u.choose(&Format::ALL)?.builder();
    if u.ratio(1, 2)? {
        let mut fields =
            [Field::Rows, Field::Cols, Field::Limit][..*u.choose(&[0, 2, 3])?].to_vec();
        for last in 1..fields.len() {
            fields.swap(last, u.int_in_range(0..=last)?);
        }
        builder = builder.header(fields);
    }
    if u.ratio(1, 2)? {
        builder = builder.cases(*u.choose(&[Cases::One, Cases::Many, Cases::Counted])?);
    }
    if u.ratio(1, 3)? {
        builder = builder.goal(*u.choose(&Goal::ALL)?);
    }
    if u.ratio(1, 8)? {
        builder = builder.walkers(Walkers::Several);
    }
    if u.ratio(1, 3)? {
        builder = builder.letters(u.choose(&["", "a", "abc", "zyq"])?);
    }
    let has_separator = u.ratio(1, 2)?;
    if has_separator {
        builder = builder.separator(u.choose(&SEPARATORS)?);
    }
    for _ in 0..*u.choose(&[0, 1, 3, 6])? {
        let symbols = if has_separator && u.ratio(1, 2)? { &WORDS[..] } else { &CHARACTERS };
        builder = builder.symbol(u.choose(symbols)?, Tile::of_byte(*u.choose(b"..**@^aAbB")?));
    }
    let least = u.int_in_range(1..=3)?;
    Ok(builder.sides(least..=least + *u.choose(&[1, 4, 9, 40])?).build().ok())
}

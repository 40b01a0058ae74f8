//! The symbols of a format, and how a row falls into cells.

use std::fmt;

use crate::maze::{KeySet, Letter, Tile};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A format's symbols. The legend wins over the built-in symbols, and those over the letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    /// A user's symbols, in the order given.
    legend: Vec<(String, Tile)>,
    /// A built-in format's symbols for all but keys and doors.
    ground: &'static [(&'static str, Tile)],
    /// The letters that stand for themselves.
    letters: KeySet,
    pub separator: Separator,
    /// The separator as it is written, with any spaces around it.
    pub joint: String,
    /// For each ASCII character the byte of its [`Tile`], or 0.
    pub table: [u8; 128],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Each character is a cell.
    None,
    /// Any run of blanks.
    Blanks,
    Character(char),
}

impl Alphabet {
    /// Each symbol of `ground` is one ASCII character.
    pub const fn new(ground: &'static [(&'static str, Tile)], letters: KeySet) -> Self {
        let (mut table, mut index) = ([0; 128], 0);
        while index < Letter::COUNT {
            if letters.bits() >> index & 1 == 1 {
                let letter = Letter::of_byte(b'a' + index as u8);
                table[letter.key() as usize] = Tile::Key(letter).byte();
                table[letter.door() as usize] = Tile::Door(letter).byte();
            }
            index += 1;
        }
        let mut rest = ground;
        while let [(symbol, tile), others @ ..] = rest {
            table[symbol.as_bytes()[0] as usize] = tile.byte();
            rest = others;
        }
        let separator = Separator::None;
        Self { legend: Vec::new(), ground, letters, separator, joint: String::new(), table }
    }

    /// The same built-in symbols and separator, with other letters and another legend.
    pub fn with(&self, letters: KeySet, legend: Vec<(String, Tile)>) -> Self {
        let mut alphabet = Self::new(self.ground, letters);
        for (symbol, tile) in &legend {
            if let &[byte] = symbol.as_bytes() {
                alphabet.table[usize::from(byte)] = tile.byte();
            }
        }
        Self { legend, separator: self.separator, joint: self.joint.clone(), ..alphabet }
    }

    pub fn legend(&self) -> &[(String, Tile)] {
        &self.legend
    }

    pub fn letters(&self) -> KeySet {
        self.letters
    }

    /// Whether there is neither a legend nor a separator. Only then can text be told from rows.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.legend.is_empty() && self.separator == Separator::None
    }

    /// Whether each cell is one byte.
    pub fn is_bytewise(&self) -> bool {
        self.separator == Separator::None && self.legend.iter().all(|(symbol, _)| symbol.len() == 1)
    }

    #[inline]
    pub fn has_space(&self) -> bool {
        self.table[usize::from(b' ')] != 0
    }

    /// Whether the legend or the separator gives a character a meaning.
    pub fn claims(&self, character: char) -> bool {
        self.separator == Separator::Character(character)
            || self.legend.iter().any(|(symbol, _)| symbol.contains(character))
    }

    /// The byte of a symbol's [`Tile`].
    #[inline]
    pub fn tile(&self, symbol: &[u8]) -> Option<u8> {
        match *symbol {
            [byte] => self.table.get(usize::from(byte)).copied().filter(|&tile| tile != 0),
            _ => {
                // Words are short, and `==` would call `memcmp` for each.
                let is_same = |own: &str| {
                    own.len() == symbol.len() && own.bytes().zip(symbol).all(|(a, &b)| a == b)
                };
                self.legend.iter().find(|(own, _)| is_same(own)).map(|(_, tile)| tile.byte())
            }
        }
    }

    /// Every symbol with its tile. A tile is written with the first of its symbols.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, Tile)> {
        let letters = self.letters.iter().flat_map(|letter| {
            [(0, Tile::Key(letter)), (Letter::COUNT, Tile::Door(letter))]
                .map(|(first, tile)| (&LETTERS[first + letter.index()..][..1], tile))
        });
        let inherited = self.ground.iter().copied().chain(letters).filter(|&(symbol, tile)| {
            self.tile(symbol.as_bytes()) == Some(tile.byte())
                && self.legend.iter().all(|(own, _)| own != symbol)
        });
        self.legend.iter().map(|(symbol, tile)| (symbol.as_str(), *tile)).chain(inherited)
    }

    /// The symbol that a tile is written with.
    pub fn symbol(&self, tile: Tile) -> Option<&str> {
        self.symbols().find(|&(_, own)| own == tile).map(|(symbol, _)| symbol)
    }

    /// The letters that have a symbol both as a key and as a door.
    pub fn pairs(&self) -> KeySet {
        let (mut keys, mut doors) = (KeySet::EMPTY, KeySet::EMPTY);
        for (_, tile) in self.symbols() {
            match tile {
                Tile::Key(letter) => keys |= letter,
                Tile::Door(letter) => doors |= letter,
                _ => {}
            }
        }
        keys & doors
    }

    /// Whether a symbol could be taken for the beginning of a header.
    pub fn has_numerals(&self) -> bool {
        self.symbols().any(|(symbol, _)| {
            symbol.trim_start_matches(['+', '-']).starts_with(|first: char| first.is_ascii_digit())
        })
    }

    /// The offset and the text of each cell of a row in UTF-8. Spaces that are no symbol are skipped.
    #[inline]
    pub fn cells<'a>(&'a self, row: &'a [u8]) -> impl Iterator<Item = (usize, &'a [u8])> + Clone {
        let (mut next, skips_spaces) = (0, !self.has_space());
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while skips_spaces && row.get(next) == Some(&b' ') {
                    next += 1;
                }
                let (start, rest) = (next, row.get(next..).filter(|rest| !rest.is_empty())?);
                let (len, gap) = match self.separator {
                    // The two ASCII arms only skip work that the arms after them would do.
                    Separator::None if rest[0].is_ascii() => {
                        next += 1;
                        return Some((start, &rest[..1]));
                    }
                    Separator::None => (rest.len().min(rest[0].leading_ones().max(1) as usize), 0),
                    Separator::Blanks => (memchr::memchr(b' ', rest).unwrap_or(rest.len()), 1),
                    Separator::Character(mark @ ..'\u{80}') => {
                        (rest.iter().position(|&byte| byte == mark as u8).unwrap_or(rest.len()), 1)
                    }
                    Separator::Character(character) => {
                        let mut buffer = [0; 4];
                        let mark = character.encode_utf8(&mut buffer).as_bytes();
                        let end = rest.windows(mark.len()).position(|window| window == mark);
                        (end.unwrap_or(rest.len()), mark.len())
                    }
                };
                next += len + gap;
                let mut cell = &rest[..len];
                while skips_spaces && let [symbol @ .., b' '] = cell {
                    cell = symbol;
                }
                Some((start, cell))
            },
        )
    }

    /// Whether a text is all symbols, with no space between them unless it is a separator's.
    pub fn spells(&self, text: &[u8]) -> bool {
        (self.separator != Separator::None || self.has_space() || !text.contains(&b' '))
            && self.cells(text).all(|(_, cell)| self.tile(cell).is_some())
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Only this many symbols of a tile are listed, since a legend may have hundreds.
        const SHOWN: usize = 6;
        let quoted = |wanted: &dyn Fn(&str, Tile) -> bool| {
            let symbols = self.symbols().filter(|&(symbol, tile)| wanted(symbol, tile));
            let mut symbols = symbols.map(|(symbol, _)| format!("`{symbol}`"));
            let mut shown: Vec<_> = symbols.by_ref().take(SHOWN).collect();
            shown.extend(symbols.next().map(|_| "others".into()));
            shown.join(" or ")
        };
        let ground = [
            (Tile::Wall, "wall"),
            (Tile::Floor, "floor"),
            (Tile::Start, "start"),
            (Tile::Exit, "exit"),
        ];
        let listed = |symbol: &str| self.legend.iter().any(|(own, _)| own == symbol);
        let mut parts = ground.map(|(own, name)| (quoted(&|_, tile| tile == own), name)).to_vec();
        parts.push((quoted(&|symbol, tile| matches!(tile, Tile::Key(_)) && listed(symbol)), "key"));
        parts.push((
            quoted(&|symbol, tile| matches!(tile, Tile::Door(_)) && listed(symbol)),
            "door",
        ));
        parts.retain(|(symbols, _)| !symbols.is_empty());
        let parts: Vec<_> =
            parts.iter().map(|(symbols, name)| format!("{symbols} {name}")).collect();
        f.write_str(&parts.join(", "))?;
        let keys: String = match self.letters {
            KeySet::EMPTY => return Ok(()),
            KeySet::ALL => "a-z".into(),
            letters => letters.iter().map(Letter::key).collect(),
        };
        write!(f, ", keys `{keys}` and their capitals as doors")
    }
}

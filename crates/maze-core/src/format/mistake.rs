//! What can be wrong with the description of a format.

use crate::maze::Tile;

/// A name that is none of those that could stand there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{found}`; the nearest is `{nearest}`")]
#[non_exhaustive]
pub struct UnknownName {
    /// What was to be named, as in "format".
    pub what: &'static str,
    /// The name that was given.
    pub found: String,
    /// The valid name that is most like it.
    pub nearest: &'static str,
    /// Every valid name.
    pub valid: Vec<&'static str>,
}

/// Why some settings are not a [`Format`](crate::Format).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Mistake {
    #[error("{0}")]
    Toml(String),
    #[error(transparent)]
    Name(#[from] UnknownName),
    #[error("`{0}` is a setting, and must stand above `[legend]`")]
    SettingInLegend(String),
    #[error(
        "`{0}` is no tile: `*` is wall, `.` floor, `@` start, `^` exit, `a` a key and `A` its door"
    )]
    Tile(String),
    #[error("a header is empty, or has `rows`, `cols` and perhaps `limit`, once each")]
    Header,
    #[error("a JSON array of rows has no header")]
    HeaderOfArray,
    #[error("letters are `a` to `z`, each written out, as in \"abcdef\"")]
    Letters,
    #[error("`{0}` is a symbol already, so it cannot be a key or a door")]
    TakenLetter(char),
    #[error("sides are the least and the most, from 1 to {MAX_SIDE}")]
    Sides,
    #[error("a separator is a space, or one character that is no letter or digit and in no symbol")]
    Separator,
    #[error("the symbol {0:?} is more than one character, which needs a `separator`")]
    LongSymbol(String),
    #[error("{0:?} cannot be a symbol, since it could not be told from the text around it")]
    Symbol(String),
    #[error("the symbol {0:?} is listed twice")]
    RepeatedSymbol(String),
    #[error("no symbol is left for the tile `{}`", .0.symbol())]
    NoSymbol(Tile),
    #[error("the goal ends on an exit, but the format has no exits")]
    NoExits,
    #[error("an answer must hold `{{steps}}`")]
    Answer,
    #[error("the answer for no route must hold some text, and no `{{steps}}`")]
    NoAnswer,
    #[error("this answer is not text in UTF-8; save the file as that")]
    Garbled,
}

/// The longest side of a statement. A square with it has as many cells as a maze can.
pub(super) const MAX_SIDE: usize = crate::maze::Maze::MAX_CELLS.isqrt();

/// Looks a name up among `values`. The error has the nearest valid name.
pub(super) fn choose<T: Copy>(
    what: &'static str,
    found: &str,
    values: &[(&'static str, T)],
) -> Result<T, UnknownName> {
    values.iter().find(|(name, _)| *name == found).map(|&(_, value)| value).ok_or_else(|| {
        let valid: Vec<_> = values.iter().map(|&(name, _)| name).collect();
        let likeness = |name| strsim::jaro_winkler(name, &found.to_lowercase());
        let nearest = valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        UnknownName { what, found: found.into(), nearest: nearest.unwrap_or(&""), valid }
    })
}

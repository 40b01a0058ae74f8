//! Makes a format from another, and refuses one whose files could not be read back.

use std::ops::RangeInclusive;

use super::alphabet::{Alphabet, Separator};
use super::answers::{CASE, STEPS, Template, placeholder};
use super::description::Format;
use super::layout::{Cases, Field, Frame, Header, Walkers};
use super::mistake::{MAX_SIDE, Mistake, choose};
use crate::maze::{Ending, Goal, KeySet, Letter, Tile};

/// The settings of a format. Whatever is not set stays as it is in the format that it is like.
///
/// ```
/// use maze_core::{Format, Reader, Tile};
///
/// let builder = Format::HDU1429.builder().header([]);
/// let format = builder.symbol("█", Tile::Wall).symbol(" ", Tile::Floor).build()?;
/// let case = Reader::new("@ █^".as_bytes(), &format).next().unwrap()?;
/// assert_eq!(case.maze.to_string(), "@.*^\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FormatBuilder {
    format: Format,
    header: Option<Vec<Field>>,
    separator: Option<String>,
    letters: Option<String>,
    legend: Vec<(String, Tile)>,
}

impl Format {
    /// Begins a format that is like this one.
    pub fn builder(&self) -> FormatBuilder {
        let format = self.clone();
        FormatBuilder { format, header: None, separator: None, letters: None, legend: Vec::new() }
    }
}

impl FormatBuilder {
    /// The numbers above each maze, in their order. There may be none.
    pub fn header(self, fields: impl IntoIterator<Item = Field>) -> Self {
        Self { header: Some(fields.into_iter().collect()), ..self }
    }

    /// How many cases a file holds.
    pub fn cases(mut self, cases: Cases) -> Self {
        self.format.cases = cases;
        self
    }

    /// What ends the walk.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.format.goal = goal;
        self
    }

    /// How many walkers a maze has.
    pub fn walkers(mut self, walkers: Walkers) -> Self {
        self.format.walkers = walkers;
        self
    }

    /// What stands between cells, which may then be words. A space is any run of blanks.
    pub fn separator(self, separator: &str) -> Self {
        Self { separator: Some(separator.into()), ..self }
    }

    /// The answer where there is a route. It holds `{steps}`, and may hold `{case}`.
    pub fn answer(mut self, template: &str) -> Self {
        self.format.answer = Template::owned(template);
        self
    }

    /// The answer where there is none. It may hold `{case}`.
    pub fn no_answer(mut self, template: &str) -> Self {
        self.format.no_answer = Template::owned(template);
        self
    }

    /// The letters that stand for themselves as keys, and their capitals as doors.
    /// With a legend there are none unless they are given.
    pub fn letters(self, letters: &str) -> Self {
        Self { letters: Some(letters.into()), ..self }
    }

    /// The numbers of rows, and of columns, that test data may have.
    pub fn sides(mut self, sides: RangeInclusive<usize>) -> Self {
        self.format.statement.sides = sides.into_inner().into();
        self
    }

    /// Adds a symbol to the legend. A tile is written with the first that is added for it.
    pub fn symbol(mut self, symbol: &str, tile: Tile) -> Self {
        self.legend.push((symbol.into(), tile));
        self
    }

    /// Checks the settings, and makes the format.
    ///
    /// # Errors
    /// The first setting that is wrong, or does not go with another.
    pub fn build(self) -> Result<Format, Mistake> {
        let Self { mut format, header, separator, letters, legend } = self;
        if letters.is_some() || !legend.is_empty() {
            set_symbols(&mut format, letters.as_deref(), legend)?;
        }
        if let Some(separator) = separator {
            set_separator(&mut format.alphabet, separator)?;
        }
        if let Some(fields) = header {
            set_header(&mut format, &fields)?;
        }
        format.statement.closing_zeros &=
            !format.header.is_empty() && format.cases != Cases::Counted;
        check_symbols(&format)?;
        check_answers(&format)?;
        let [least, most] = format.statement.sides;
        ensure(1 <= least && least <= most && most <= MAX_SIDE, Mistake::Sides)?;
        let has_exit = format.symbol(Tile::Exit).is_some();
        ensure(has_exit || format.goal.ending() != Ending::Exit, Mistake::NoExits)?;
        if !Format::ALL.contains(&&format) {
            format.name = "custom";
        }
        Ok(format)
    }
}

fn ensure(holds: bool, mistake: Mistake) -> Result<(), Mistake> {
    if holds { Ok(()) } else { Err(mistake) }
}

fn set_symbols(
    format: &mut Format,
    letters: Option<&str>,
    mut legend: Vec<(String, Tile)>,
) -> Result<(), Mistake> {
    for (index, (symbol, _)) in legend.iter().enumerate() {
        if legend[..index].iter().any(|(earlier, _)| earlier == symbol) {
            return Err(Mistake::RepeatedSymbol(symbol.clone()));
        }
    }
    let old = format.alphabet.legend();
    let kept = old.iter().filter(|(symbol, _)| legend.iter().all(|(new, _)| new != symbol));
    legend.extend(kept.cloned().collect::<Vec<_>>());

    let letter = |key: char| Letter::new(key).filter(|_| key.is_ascii_lowercase());
    let letters = match letters {
        Some(keys) => keys.chars().map(letter).collect::<Option<_>>().ok_or(Mistake::Letters)?,
        None if old.is_empty() => KeySet::EMPTY,
        None => format.alphabet.letters(),
    };
    let ground = format.alphabet.with(KeySet::EMPTY, Vec::new());
    let is_taken = |&symbol: &char| {
        ground.tile(&[symbol as u8]).is_some()
            && legend.iter().all(|(own, _)| *own != symbol.to_string())
    };
    if let Some(taken) = letters.iter().map(Letter::door).find(is_taken) {
        return Err(Mistake::TakenLetter(taken));
    }
    let listed = legend.iter().filter_map(|(_, tile)| Letter::new(tile.symbol()));
    format.statement.letters = letters | listed.collect::<KeySet>();
    format.alphabet = format.alphabet.with(letters, legend);
    Ok(())
}

fn set_separator(alphabet: &mut Alphabet, joint: String) -> Result<(), Mistake> {
    let mut marks = joint.trim_matches(' ').chars();
    alphabet.separator = match (marks.next(), marks.next()) {
        _ if joint.is_empty() => Separator::None,
        (None, _) => Separator::Blanks,
        (Some(mark), None) if mark == '\t' || !(mark.is_alphanumeric() || breaks_text(mark)) => {
            Separator::Character(mark)
        }
        _ => return Err(Mistake::Separator),
    };
    alphabet.joint = joint;
    Ok(())
}

fn set_header(format: &mut Format, fields: &[Field]) -> Result<(), Mistake> {
    let count = |wanted| fields.iter().filter(|&&field| field == wanted).count();
    let counts = [Field::Rows, Field::Cols, Field::Limit].map(count);
    ensure(matches!(counts, [0, 0, 0] | [1, 1, 0 | 1]), Mistake::Header)?;
    ensure(fields.is_empty() || format.frame == Frame::Lines, Mistake::HeaderOfArray)?;
    // Where rows look like numbers, only a header that is always there can be told from one.
    let is_optional = format.header.is_optional && !format.alphabet.has_numerals();
    format.header = Header::new(fields, is_optional || fields.is_empty());
    Ok(())
}

/// Whether a character ends a line or a file, or cannot be seen.
fn breaks_text(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffd}')
}

fn check_symbols(Format { alphabet, frame, .. }: &Format) -> Result<(), Mistake> {
    let is_reserved =
        |character| breaks_text(character) || (*frame == Frame::Json && "\"\\".contains(character));
    for (symbol, _) in alphabet.symbols() {
        let has_bad_space = match alphabet.separator {
            Separator::Blanks => symbol.contains(' '),
            _ if symbol == " " => alphabet.joint.contains(' '),
            _ => symbol.trim_matches(' ') != symbol,
        };
        if symbol.is_empty() || has_bad_space || symbol.contains(is_reserved) {
            return Err(Mistake::Symbol(symbol.into()));
        }
        match alphabet.separator {
            Separator::None if symbol.chars().count() > 1 => {
                return Err(Mistake::LongSymbol(symbol.into()));
            }
            Separator::Character(mark)
                if symbol.contains(mark) || mark != '\t' && is_reserved(mark) =>
            {
                return Err(Mistake::Separator);
            }
            _ => {}
        }
    }
    [Tile::Start, Tile::Floor, Tile::Wall]
        .into_iter()
        .try_for_each(|tile| ensure(alphabet.symbol(tile).is_some(), Mistake::NoSymbol(tile)))
}

fn check_answers(Format { answer, no_answer, .. }: &Format) -> Result<(), Mistake> {
    for name in answer.pieces().chain(no_answer.pieces()).filter_map(placeholder) {
        choose("placeholder", name, &[(STEPS, ()), (CASE, ())])?;
    }
    let is_garbled = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    ensure(!is_garbled(&answer.text) && !is_garbled(&no_answer.text), Mistake::Garbled)?;
    ensure(answer.text.contains(STEPS), Mistake::Answer)?;
    ensure(!no_answer.text.contains(STEPS) && !no_answer.text.trim().is_empty(), Mistake::NoAnswer)
}

//! Loads a format from TOML, and finds the place of any mistake in it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::builder::FormatBuilder;
use super::description::Format;
use super::layout::{Cases, Field, Walkers};
use super::mistake::{Mistake, choose};
use crate::maze::{Goal, Place, Tile};

/// A [`Mistake`] and its place in a format file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {mistake}")]
#[non_exhaustive]
pub struct FormatError {
    /// What is wrong.
    pub mistake: Mistake,
    /// The name or the value to blame.
    pub place: Place,
    /// The line at `place`. It may hold control characters.
    pub line: String,
}

/// A mistake, and its offset in the text.
type Located = (Mistake, usize);
type Word = Spanned<String>;

const SETTINGS: [&str; 11] = [
    "like",
    "header",
    "cases",
    "goal",
    "walkers",
    "separator",
    "answer",
    "no-answer",
    "letters",
    "sides",
    "legend",
];
const FIELDS: [(&str, Field); 3] =
    [("rows", Field::Rows), ("cols", Field::Cols), ("limit", Field::Limit)];
const CASES: [(&str, Cases); 3] =
    [("one", Cases::One), ("many", Cases::Many), ("counted", Cases::Counted)];
const WALKERS: [(&str, Walkers); 3] =
    [("one", Walkers::One), ("several", Walkers::Several), ("split", Walkers::Split)];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Settings {
    like: Option<Word>,
    header: Option<Spanned<Vec<Word>>>,
    cases: Option<Word>,
    goal: Option<Word>,
    walkers: Option<Word>,
    separator: Option<Word>,
    answer: Option<Word>,
    no_answer: Option<Word>,
    letters: Option<Word>,
    sides: Option<Spanned<Vec<usize>>>,
    #[serde(default)]
    legend: BTreeMap<Word, Spanned<toml::Value>>,
}

impl Format {
    /// Loads the text of a format file.
    ///
    /// # Errors
    /// The first mistake, with its place.
    ///
    /// ```
    /// use maze_core::Format;
    ///
    /// let format = Format::from_toml("like = 'boj1194'\nsides = [2, 9]")?;
    /// assert_eq!(format.sides(), 2..=9);
    ///
    /// let error = Format::from_toml("goal = 'kyes'").unwrap_err();
    /// assert_eq!(error.to_string(), "1:8: unknown goal `kyes`; the nearest is `keys`");
    /// # Ok::<(), Box<maze_core::FormatError>>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Box<FormatError>> {
        load(text).map_err(|(mistake, offset)| {
            let before = text.get(..offset).unwrap_or(text);
            let start = before.rfind('\n').map_or(0, |end| end + 1);
            let place = Place {
                line: before.matches('\n').count() as u64 + 1,
                column: before[start..].chars().count() + 1,
            };
            let line = text[start..].lines().next().unwrap_or_default().into();
            Box::new(FormatError { mistake, place, line })
        })
    }
}

fn load(text: &str) -> Result<Format, Located> {
    let locate = |error: toml::de::Error| {
        (Mistake::Toml(error.message().into()), error.span().unwrap_or_default().start)
    };
    let names: BTreeMap<Word, IgnoredAny> = toml::from_str(text).map_err(locate)?;
    for name in names.keys() {
        named("setting", name, &SETTINGS.map(|name| (name, ())))?;
    }
    let settings: Settings = toml::from_str(text).map_err(locate)?;
    settings.builder()?.build().map_err(|mistake| {
        let offset = settings.blame(&mistake).unwrap_or(0);
        (mistake, offset)
    })
}

fn named<T: Copy>(
    what: &'static str,
    word: &Word,
    all: &[(&'static str, T)],
) -> Result<T, Located> {
    choose(what, word.as_ref(), all).map_err(|error| (error.into(), word.span().start))
}

impl Settings {
    fn builder(&self) -> Result<FormatBuilder, Located> {
        let formats = Format::ALL.map(|format| (format.name(), format));
        let like = self.like.as_ref().map(|like| named("format", like, &formats)).transpose()?;
        let mut builder = like.unwrap_or_default().builder();
        if let Some(header) = &self.header {
            let fields = header.as_ref().iter().map(|field| named("field", field, &FIELDS));
            builder = builder.header(fields.collect::<Result<Vec<_>, _>>()?);
        }
        if let Some(cases) = &self.cases {
            builder = builder.cases(named("number of cases", cases, &CASES)?);
        }
        if let Some(goal) = &self.goal {
            let goals: Vec<_> = Goal::ALL.iter().map(|&goal| (goal.name(), goal)).collect();
            builder = builder.goal(named("goal", goal, &goals)?);
        }
        if let Some(walkers) = &self.walkers {
            builder = builder.walkers(named("number of walkers", walkers, &WALKERS)?);
        }
        if let Some(sides) = &self.sides {
            let [least, most] = sides.as_ref()[..] else {
                return Err((Mistake::Sides, sides.span().start));
            };
            builder = builder.sides(least..=most);
        }
        for (text, set) in [
            (&self.separator, FormatBuilder::separator as fn(_, &str) -> _),
            (&self.answer, FormatBuilder::answer),
            (&self.no_answer, FormatBuilder::no_answer),
            (&self.letters, FormatBuilder::letters),
        ] {
            builder = text.iter().fold(builder, |builder, text| set(builder, text.as_ref()));
        }
        let mut legend: Vec<_> = self.legend.iter().collect();
        legend.sort_by_key(|(symbol, _)| symbol.span().start);
        legend.into_iter().try_fold(builder, |builder, (symbol, value)| {
            Ok(builder.symbol(symbol.as_ref(), tile(symbol, value)?))
        })
    }

    /// Where the setting that a mistake is about stands.
    fn blame(&self, mistake: &Mistake) -> Option<usize> {
        let start = |word: &Option<Word>| word.as_ref().map(|word| word.span().start);
        let symbol =
            |wanted: &str| self.legend.get_key_value(wanted).map(|(key, _)| key.span().start);
        // A tile loses its symbol when the legend gives that to another tile.
        let overriding_entry = |tile| {
            let like = self.like.as_ref().and_then(|like| like.as_ref().parse::<Format>().ok());
            symbol(like.as_ref().unwrap_or_default().symbol(tile)?)
        };
        let answer_with = |text: &str| {
            let mut answers = [&self.answer, &self.no_answer].into_iter().flatten();
            Some(answers.find(|answer| answer.as_ref().contains(text))?.span().start)
        };
        match mistake {
            Mistake::Header | Mistake::HeaderOfArray => Some(self.header.as_ref()?.span().start),
            Mistake::Sides => Some(self.sides.as_ref()?.span().start),
            Mistake::Letters | Mistake::TakenLetter(_) => start(&self.letters),
            Mistake::Separator => start(&self.separator),
            Mistake::LongSymbol(text) | Mistake::Symbol(text) => symbol(text),
            Mistake::NoSymbol(tile) => overriding_entry(*tile),
            Mistake::NoExits => start(&self.goal).or_else(|| overriding_entry(Tile::Exit)),
            Mistake::Answer => start(&self.answer),
            Mistake::NoAnswer => start(&self.no_answer),
            Mistake::Garbled => answer_with("\u{fffd}"),
            Mistake::Name(name) => answer_with(&name.found),
            _ => None,
        }
    }
}

/// A legend spells its tiles as the default format does.
fn tile(symbol: &Word, value: &Spanned<toml::Value>) -> Result<Tile, Located> {
    let text = value.as_ref().as_str();
    let tile = text.and_then(|text| <&Format>::default().alphabet.tile(text.as_bytes()));
    tile.map(Tile::of_byte).ok_or_else(|| {
        if SETTINGS.contains(&symbol.as_ref().as_str()) {
            (Mistake::SettingInLegend(symbol.as_ref().clone()), symbol.span().start)
        } else {
            (Mistake::Tile(text.unwrap_or(value.as_ref().type_str()).into()), value.span().start)
        }
    })
}

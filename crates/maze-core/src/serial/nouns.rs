//! Mazes, cases, routes and their parts.

use std::num::NonZeroUsize;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::maze::{Case, Goal, KeySet, Letter, Maze, Position, Route, Tile};

/// Gives a type the serial form of another, with a conversion to it and a fallible one back.
macro_rules! serial_form {
    ($Type:ty as $Form:ty, |$this:ident| $to:expr, |$form:pat_param| $back:expr) => {
        impl Serialize for $Type {
            #[inline]
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $to.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $form = <$Form>::deserialize(deserializer)?;
                $back
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Position")]
struct Cell<N> {
    row: N,
    column: N,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Case", deny_unknown_fields)]
struct Question<M> {
    maze: M,
    goal: Goal,
    limit: Option<u64>,
}

serial_form!(
    Position as Cell<NonZeroUsize>,
    |at| Cell { row: at.row.wrapping_add(1), column: at.col.wrapping_add(1) },
    |Cell { row, column }| Ok(Self::new(row.get() - 1, column.get() - 1))
);
serial_form!(Letter as char, |letter| letter.key(), |symbol| {
    Self::new(symbol).ok_or_else(|| Error::custom(format_args!("{symbol:?} is not a letter")))
});
serial_form!(KeySet as Vec<Letter>, |set| Vec::from_iter(set.iter()), |letters| {
    Ok(Self::from_iter(letters))
});
serial_form!(Tile as char, |tile| tile.symbol(), |symbol| symbol.try_into().map_err(Error::custom));
serial_form!(Goal as String, |goal| goal.name(), |name| name.parse().map_err(Error::custom));
serial_form!(Route as String, |route| format_args!("{route}"), |moves| {
    moves.parse().map_err(Error::custom)
});
serial_form!(Maze as Vec<String>, |maze| Vec::from_iter(maze.to_string().lines()), |rows| {
    rows.join("\n").parse().map_err(Error::custom)
});
serial_form!(
    Case as Question<Maze>,
    |case| Question {
        maze: &case.maze,
        goal: case.goal,
        limit: (case.limit != Self::NO_LIMIT).then_some(case.limit),
    },
    |Question { maze, goal, limit }| Ok(Self::new(maze, goal, limit.unwrap_or(Self::NO_LIMIT)))
);

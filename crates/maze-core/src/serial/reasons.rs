//! Reasons for -1. An [`Explanation`] adds to a [`Reason`] what only its case can tell, and reads
//! back as that reason.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::explain::{Cause, Explanation, Link, Lock, Reason};
use crate::maze::{Case, Letter, Position, Route, Tile};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Reason", tag = "kind", rename_all = "snake_case")]
enum Details<'a> {
    NoExit,
    WalledOff {
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<Tile>,
        position: Position,
    },
    Locked {
        doors: Cow<'a, [Lock]>,
    },
    TooLong {
        needs: u64,
        exact: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<u64>,
        route: Option<Cow<'a, Route>>,
    },
}

#[derive(Serialize)]
struct Worded<'a, M> {
    #[serde(flatten)]
    details: Details<'a>,
    message: M,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Lock")]
struct Blame<'a> {
    door: Option<char>,
    cause: CauseName,
    chain: Cow<'a, [Link]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back_to: Option<char>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum CauseName {
    KeyMissing,
    KeyWalledIn,
    OwnDoor,
    Cycle,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Link")]
struct Door<L> {
    door: L,
    position: Position,
    key_position: Option<Position>,
}

impl<'a> Details<'a> {
    fn new(reason: &'a Reason, case: Option<&Case>) -> Self {
        let limit = case.map(|case| case.limit);
        match *reason {
            Reason::NoExit => Self::NoExit,
            Reason::WalledOff(position) => {
                Self::WalledOff { target: case.and_then(|case| case.maze.get(position)), position }
            }
            Reason::Locked(ref locks) => Self::Locked { doors: locks.into() },
            Reason::TooLong(ref route) => {
                let (needs, route) = (route.steps(), Some(Cow::Borrowed(route)));
                Self::TooLong { needs, exact: true, limit, route }
            }
            Reason::TooLongAtLeast(needs) => {
                Self::TooLong { needs, exact: false, limit, route: None }
            }
        }
    }
}

impl Serialize for Explanation<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let details = Details::new(self.reason, Some(self.case));
        Worded { details, message: format_args!("{self}") }.serialize(serializer)
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Details::new(self, None).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Reason {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Details::deserialize(deserializer)? {
            Details::NoExit => Self::NoExit,
            Details::WalledOff { position, .. } => Self::WalledOff(position),
            Details::Locked { doors } => Self::Locked(doors.into()),
            Details::TooLong { route: Some(route), .. } => Self::TooLong(route.into_owned()),
            Details::TooLong { needs, .. } => Self::TooLongAtLeast(needs),
        })
    }
}

impl Serialize for Lock {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (cause, back_to) = match self.cause {
            Cause::KeyMissing => (CauseName::KeyMissing, None),
            Cause::KeyWalledIn => (CauseName::KeyWalledIn, None),
            Cause::OwnDoor => (CauseName::OwnDoor, None),
            Cause::Cycle(letter) => (CauseName::Cycle, Some(letter.door())),
        };
        let door = self.chain.first().map(|link| link.letter.door());
        Blame { door, cause, chain: Cow::from(&self.chain), back_to }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Lock {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Blame { cause, chain, back_to, .. } = Blame::deserialize(deserializer)?;
        let cause = match (cause, back_to.and_then(Letter::new)) {
            (CauseName::KeyMissing, _) => Cause::KeyMissing,
            (CauseName::KeyWalledIn, _) => Cause::KeyWalledIn,
            (CauseName::OwnDoor, _) => Cause::OwnDoor,
            (CauseName::Cycle, Some(letter)) => Cause::Cycle(letter),
            (CauseName::Cycle, None) => return Err(Error::missing_field("back_to")),
        };
        Ok(Self { chain: chain.into(), cause })
    }
}

impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Door { door: self.letter.door(), position: self.door, key_position: self.key }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Link {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Door { door, position, key_position } = Door::deserialize(deserializer)?;
        Ok(Self { letter: door, door: position, key: key_position })
    }
}

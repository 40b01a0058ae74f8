//! What a judge's or a game's files look like, as data. Only `built_in` knows any judge.

mod alphabet;
mod answers;
mod builder;
mod built_in;
mod description;
mod file;
mod layout;
mod mistake;
mod statement;
mod writer;

pub(crate) use alphabet::{Alphabet, Separator};
pub use builder::FormatBuilder;
pub(crate) use built_in::hdu1429;
pub use description::Format;
pub use file::FormatError;
pub use layout::{Cases, Field, Walkers};
pub(crate) use layout::{Frame, Header};
pub use mistake::{Mistake, UnknownName};
pub(crate) use statement::{BlankLines, Statement};
pub use writer::{WriteError, Writer};

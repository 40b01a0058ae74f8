//! Pictures of a maze. A [`Scene`] says what to show, and each medium how.

mod colour;
mod scene;
pub mod svg;
mod terminal;

pub use scene::Scene;
pub use terminal::Terminal;

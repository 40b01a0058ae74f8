//! Pictures of a maze. A [`Scene`] says what to show, and each medium how.

mod scene;
mod svg;
mod terminal;

pub use scene::Scene;
pub use svg::svg;
pub use terminal::Terminal;

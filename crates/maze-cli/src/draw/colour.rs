//! The colour that a key shares with its doors, in both media.

use anstyle::Ansi256Color;
use maze_core::Letter;

/// Red, green and blue from 0 to 60. Hues are a golden angle apart, so any first few differ well.
fn channels(letter: Letter) -> [usize; 3] {
    let hue = 210 + letter.index() * 1375 / 10;
    [0, 120, 240].map(|peak| {
        let away = ((hue + 540 - peak) % 360).abs_diff(180);
        120_usize.saturating_sub(away).min(60)
    })
}

/// A colour of the terminal's 6x6x6 cube that shows on light and dark backgrounds.
pub fn ansi(letter: Letter) -> Ansi256Color {
    let [red, green, blue] = channels(letter).map(|level| (level / 15) as u8);
    Ansi256Color(16 + 36 * red + 6 * green.min(3) + blue + u8::from(blue == 4))
}

/// A colour that is dark enough for white text, as `#rrggbb`, which every renderer knows.
pub fn hex(letter: Letter) -> String {
    let [red, green, blue] = channels(letter);
    format!("#{:02x}{:02x}{:02x}", 20 + red * 5 / 2, 20 + green * 7 / 4, 20 + blue * 3)
}

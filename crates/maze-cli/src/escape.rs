//! Keeps a user's text from steering the terminal.

/// A user's text with whatever could steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    let spelled = |symbol: char| {
        if is_unprintable(symbol) { symbol.escape_default().to_string() } else { symbol.into() }
    };
    text.chars().map(spelled).collect()
}

/// Control characters, and those that reorder the text around them.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{feff}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

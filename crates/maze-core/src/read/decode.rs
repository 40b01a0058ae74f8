//! Bytes to text, for every file but those that are validated, whose exact bytes matter.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::text::{CTRL_Z, plain_form};
use crate::fallible::{lossy_chars, lossy_string};
use crate::format::Format;

pub(super) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// UTF-8, from whatever a byte-order mark says the input is. Without one, it passes unchanged.
pub(super) fn decode<R: Read>(input: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

fn decode_all(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decode(input).read_to_end(&mut bytes).map(|_| bytes)
}

/// Reads a whole file, such as a format's, in any encoding that a [`Reader`](crate::Reader) takes.
/// Bytes that are not text become U+FFFD.
///
/// # Errors
/// Those of `input`.
pub fn read_text(input: impl Read) -> io::Result<String> {
    Ok(lossy_string(&decode_all(input)?)?)
}

impl Format {
    /// Reads a file of answers as leniently as a file of mazes: byte-order marks become line
    /// breaks, Ctrl-Z a space, and full-width forms plain, unless the format's answers have them.
    ///
    /// # Errors
    /// Those of `input`.
    pub fn read_answer_file(&self, input: impl Read) -> io::Result<String> {
        let (bytes, mut text) = (decode_all(input)?, String::new());
        text.try_reserve(bytes.len())?;
        for character in lossy_chars(&bytes) {
            if character.is_ascii() {
                text.push(if character == CTRL_Z.into() { ' ' } else { character });
            } else if self.answers_with(character) || !plain_form(character, |c| text.push(c)) {
                text.push(character);
            }
        }
        Ok(text)
    }
}

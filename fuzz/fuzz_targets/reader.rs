//! In any format, any bytes read alike however they arrive, and what is written reads back.

#![cfg_attr(not(test), no_main)]

use maze_core::fuzzing::check_reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_reader(bytes));

//! A large maze keeps its answer when mirrored, transposed, renamed or padded.

#![cfg_attr(not(test), no_main)]

use maze_core::fuzzing::{LargeCase, check_symmetries};

libfuzzer_sys::fuzz_target!(|case: LargeCase| check_symmetries(&case));

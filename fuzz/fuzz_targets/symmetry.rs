//! A large maze keeps its answer when mirrored, transposed, renamed, padded or stretched.

#![cfg_attr(not(test), no_main)]

use maze_core::fuzzing::{SymmetryTrial, check_symmetries};

libfuzzer_sys::fuzz_target!(|case: SymmetryTrial| check_symmetries(&case));

//! One method gives the reference's answer, with a legal route or a true reason.

#![cfg_attr(not(test), no_main)]

use maze_core::fuzzing::{Trial, check_against_reference};

libfuzzer_sys::fuzz_target!(|trial: Trial| check_against_reference(&trial));

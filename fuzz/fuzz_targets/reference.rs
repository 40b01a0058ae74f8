//! Every search gives the reference's answer, with a legal route or a true reason.

#![cfg_attr(not(test), no_main)]

use maze_core::fuzzing::{SmallCases, check_against_reference};

libfuzzer_sys::fuzz_target!(|cases: SmallCases| check_against_reference(&cases));

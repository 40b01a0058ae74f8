//! The solver: `api` is its public face, `ladder` its rungs, and `plan` what each may cost.

pub(crate) mod api;
pub(crate) mod ladder;
pub(crate) mod plan;

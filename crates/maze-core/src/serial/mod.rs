//! `Serialize` and `Deserialize` for the types whose serial form is not just their fields. That
//! form is the one of `docs/json.md`, and reading it goes through the same checks as parsing.

mod nouns;
mod reasons;

//! `maze lint`.

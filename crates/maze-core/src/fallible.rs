//! Allocations that may be large. They fail with an error where the usual ones would abort.

use std::collections::TryReserveError;

pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut items = Vec::new();
    refill(&mut items, value, len).map(|()| items)
}

/// As [`filled`], in the memory of some other items.
pub(crate) fn refill<T: Clone>(
    items: &mut Vec<T>,
    value: T,
    len: usize,
) -> Result<(), TryReserveError> {
    items.clear();
    grow(items, value, len)
}

/// Adds copies of `value` until there are at least `len` items.
pub(crate) fn grow<T: Clone>(
    items: &mut Vec<T>,
    value: T,
    len: usize,
) -> Result<(), TryReserveError> {
    if let more @ 1.. = len.saturating_sub(items.len()) {
        items.try_reserve_exact(more)?;
        items.resize(len, value);
    }
    Ok(())
}

/// The most bytes for an item of a hash table, which is at worst 7/16 full, and stands beside its
/// old self while it grows.
pub(crate) const fn hashed<T>() -> usize {
    (size_of::<T>() + 1) * 7 / 2
}

/// The characters of [`String::from_utf8_lossy`], without its allocation.
pub(crate) fn lossy_chars(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let replacement = (!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER);
        chunk.valid().chars().chain(replacement)
    })
}

pub(crate) fn lossy_string(bytes: &[u8]) -> Result<String, TryReserveError> {
    let mut text = String::new();
    text.try_reserve_exact(lossy_chars(bytes).map(char::len_utf8).sum())?;
    text.extend(lossy_chars(bytes));
    Ok(text)
}

//! The memory that hash tables take.

/// The most bytes for an item of a hash table, which stands beside its old self while it grows.
pub(super) const fn hashed<T>() -> usize {
    (size_of::<T>() + 1) * 7 / 2
}

//! Keeping to a memory limit.

/// The bytes that a vector has claimed.
pub fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

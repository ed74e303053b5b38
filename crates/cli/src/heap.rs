//! Fitting the allocator to a small memory limit.

/// From this limit up, the solver's reserve covers the allocator's holes.
const AMPLE_BYTES: usize = 64_000_000;

/// Under a small limit, has large blocks mapped one by one, so that they leave no holes when they are freed.
///
/// glibc stops doing that after the first such block, and over a batch the holes come to 2 MB. Mapping costs page
/// faults, so with ample memory the default stays.
pub fn fit_heap_to(limit: usize) {
    if limit < AMPLE_BYTES {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        #[allow(unsafe_code)]
        // SAFETY: the call takes no pointer, and only sets the allocator's threshold to its initial value.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        }
    }
}

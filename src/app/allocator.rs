//! Keeps glibc from using up a limited address space.

use std::{ffi::c_int, fs};

const M_ARENA_MAX: c_int = -8;

// SAFETY: this is glibc's signature, and the function takes no pointer and refuses bad values.
#[expect(unsafe_code)]
unsafe extern "C" {
    safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
}

/// Each thread's own heap sets 64 MB of addresses aside, which no estimate of memory can foresee.
/// With one heap, the built-in world renders under `ulimit -v 200000`; without, not under 300000.
pub fn use_one_heap_if_limited() {
    let limits = fs::read_to_string("/proc/self/limits").unwrap_or_default();
    if limits
        .lines()
        .any(|line| line.starts_with("Max address space") && line.contains(char::is_numeric))
    {
        mallopt(M_ARENA_MAX, 1);
    }
}

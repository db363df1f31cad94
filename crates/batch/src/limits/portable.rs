//! A system that tells nothing about this process's signals, output or memory.

pub fn is_ignored(_signal: std::ffi::c_int) -> bool {
    false
}

pub fn output_is_blocked() -> bool {
    false
}

pub fn free_mib() -> Option<usize> {
    None
}

pub fn prepare_for_memory_limit() {}

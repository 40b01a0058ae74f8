//! What Linux tells about this process.

/// The first word of a field of `/proc/self/status`, which only Linux has.
pub fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    value.split_whitespace().next().map(String::from)
}

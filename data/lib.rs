//! The text of the files in this folder.
//!
//! A published crate can include only files in its own folder, so `data/` is a crate too.

macro_rules! data_file {
    ($path:literal) => {
        ($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))
    };
}

/// Each file's path and text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The text of the file at `path`, such as `night/road.ron`.
///
/// # Panics
/// If there is no such file. Call it in a constant, so that a wrong path stops the build.
pub const fn text(path: &str) -> &'static str {
    let mut index = 0;
    while index < FILES.len() {
        if is_same(FILES[index].0.as_bytes(), path.as_bytes()) {
            return FILES[index].1;
        }
        index += 1;
    }
    panic!("data/ has no such file")
}

/// `==` does not work on text in a constant.
const fn is_same(left: &[u8], right: &[u8]) -> bool {
    match (left, right) {
        ([a, left @ ..], [b, right @ ..]) => *a == *b && is_same(left, right),
        _ => left.is_empty() && right.is_empty(),
    }
}

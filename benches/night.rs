//! Measures the night with bots: `cargo bench --features bench --bench night -- [ROW]... [WORD]... [FIRST [COUNT]]`.
//!
//! It runs the named rows, or all of them, on COUNT seeds from FIRST. A WORD keeps only the lines that contain it.

use woodlands::bench::night::{MEASURES, SeedBatch};

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (numbers, words): (Vec<_>, Vec<_>) = arguments.partition(|argument| argument.parse::<u64>().is_ok());
    let (rows, only): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|word| MEASURES.iter().any(|(name, _)| name == word));
    let number = |index: usize, default| numbers.get(index).and_then(|it| it.parse().ok()).unwrap_or(default);
    let seeds = SeedBatch::new(number(0, 6_000_000), number(1, 1000), only);
    for (_, measure) in MEASURES.into_iter().filter(|(name, _)| rows.is_empty() || rows.iter().any(|row| row == name)) {
        measure(&seeds);
    }
}

//! Loading takes time and memory in proportion to the file: `cargo bench --features bench --bench levels`.

use divan::{AllocProfiler, Bencher, counter::BytesCount};
use woodlands::Level;

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// A level of chunks of 32 by 21 tiles, each with letters, a listed enemy and a sign.
fn level(chunks: usize) -> String {
    let woods = "\"T..,,..T....F...o...#..~~..*..!T\",\n".repeat(10);
    let chunk = |index| {
        let first = if index == 0 { '@' } else { '=' };
        let last = if index + 1 == chunks { '>' } else { '=' };
        format!(
            "Chunk(rows: [\n{woods}\"{first}==============R==============={last}\",\n{woods}],\n\
             enemies: [Enemy(kind: Stalker, at: (2, 2))], signs: [Sign(at: (1, 10), text: \"Go on.\")]),\n"
        )
    };
    format!("Level(chunks: [{}])", (0..chunks).map(chunk).collect::<String>())
}

#[divan::bench(args = [10, 100, 1000], sample_count = 10)]
fn load(bencher: Bencher, chunks: usize) {
    let text = level(chunks);
    bencher.counter(BytesCount::of_str(&text)).bench(|| Level::from_ron(&text).expect("the level is sound"));
}

//! Loading takes time and memory in proportion to the file, and rules at rest cost almost nothing:
//! `cargo bench --features bench --bench levels`.

use divan::counter::{BytesCount, ItemsCount};
use divan::{AllocProfiler, Bencher};
use woodlands::{Action, Direction, Level, Simulation};

const PROPS_IN_CHUNK: usize = 20;
/// The length of a measured walk.
const TICKS: u32 = 3000;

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

/// A long wood with so many props, and as many rules. Nothing on the trail sets one off.
fn level_with_rules(count: usize) -> String {
    let chunks = count.max(1000) / PROPS_IN_CHUNK;
    let chunk = |index: usize| {
        let first = if index == 0 { '@' } else { '=' };
        let last = if index + 1 == chunks { '>' } else { '=' };
        let grass = format!("\"{}\",\n", ".".repeat(PROPS_IN_CHUNK)).repeat(5);
        let props: String = (index * PROPS_IN_CHUNK..count).take(PROPS_IN_CHUNK).map(prop).collect();
        format!(
            "Chunk(rows: [\n{grass}\"{first}{}{last}\",\n{grass}], props: [\n{props}]),\n",
            "=".repeat(PROPS_IN_CHUNK - 2)
        )
    };
    let rules: String = (0..count).map(rule).collect();
    format!("Level(chunks: [{}], rules: [\n{rules}])", (0..chunks).map(chunk).collect::<String>())
}

/// The kinds take turns, so that `index % 7` tells which it is.
fn prop(index: usize) -> String {
    let col = index % PROPS_IN_CHUNK;
    let (kind, fields) = match index % 7 {
        0 => ("Gate", format!("from: ({col}, 0), to: ({col}, 1)")),
        1 => ("Area", format!("from: ({col}, 8), to: ({col}, 10)")),
        2 => ("Lever", format!("at: ({col}, 2)")),
        3 => ("Plate", format!("at: ({col}, 8)")),
        4 => ("Brazier", format!("at: ({col}, 2)")),
        5 => ("Note", format!("at: ({col}, 8), text: \"Go on.\"")),
        _ => ("Figure", format!("at: ({col}, 2), art: \"cairn\"")),
    };
    format!("{kind}(name: \"p{index}\", {fields}),\n")
}

fn rule(index: usize) -> String {
    let when = match index % 7 {
        1 => format!("In(\"p{index}\"), Lit"),
        2 => format!("Used(\"p{index}\")"),
        5 => format!("Seen(\"p{index}\"), On(\"p{index}\")"),
        6 => format!("Off(\"p{index}\")"),
        _ => format!("On(\"p{index}\")"),
    };
    format!("(when: [{when}], then: [TurnOn(\"p{}\"), Say(\"It opens.\")]),\n", index - index % 7)
}

/// The second should take at most ten times as long as the first.
#[divan::bench(args = [1000, 10_000], sample_count = 10)]
fn load_rules_and_props(bencher: Bencher, count: usize) {
    let text = level_with_rules(count);
    bencher.counter(BytesCount::of_str(&text)).bench(|| Level::from_ron(&text).expect("the level is sound"));
}

/// The second should take at most 1.2 times as long as the first. The player walks past the props, and sees them.
#[divan::bench(args = [0, 1000], sample_count = 30, sample_size = 1)]
fn tick_with_rules_and_props(bencher: Bencher, count: usize) {
    let level = Level::from_ron(&level_with_rules(count)).expect("the level is sound");
    let start = || {
        let mut game = Simulation::new(&level, 0);
        game.step(&[Action::Move(Direction::E)]);
        game
    };
    bencher.counter(ItemsCount::new(TICKS)).with_inputs(start).bench_local_refs(|game| {
        (0..TICKS).for_each(|_| game.step(&[]));
        assert!(game.outcome().is_none() && game.view().position().0 > 900.0, "the walk was cut short");
    });
}

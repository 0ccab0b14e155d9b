//! Games for property tests: random ones, and one in which every enemy acts.

use crate::grid::{Dice, Direction};
use crate::level::Level;
use crate::protocol::Action::{self, *};
use crate::sim::Script;

/// The letters of the night's creatures.
pub(crate) const NIGHT_CAST: &[u8] = b"mLOENVwX";

/// Three to six chunks of wandering trail, strewn with the creatures and items of a level without oil.
pub(crate) fn level(seed: u64) -> Level {
    let mut dice = Dice::new(seed, "test level", 0);
    // A random level sometimes breaks a rule of the format, such as a Watcher by a campfire.
    (0..100).find_map(|_| Level::from_ron(&level_text(&mut dice)).ok()).expect("no level could be drawn")
}

/// The same with oil, and with one of the night's creatures just ahead of the start. The seed says which.
pub(crate) fn night_level(seed: u64) -> Level {
    let letter = char::from(NIGHT_CAST[seed as usize % NIGHT_CAST.len()]);
    let mut dice = Dice::new(seed, "test night", 0);
    let mut draw = || {
        let mut plan = Level::from_ron(&level_text(&mut dice)).ok()?.plan().clone();
        let first = &mut plan.chunks[0];
        // Near a campfire it would never wake.
        first.rows = first.rows.iter().map(|row| row.replace('^', "=")).collect();
        let row = first.rows.len() / 2;
        if letter == 'V' {
            let weaver = format!("Enemy(kind: Weaver, at: (2, {row}), patrol: [(2, {}), (2, {})])", row - 2, row + 2);
            first.enemies.push(crate::parse::built_in(&weaver));
        } else {
            first.rows[row].replace_range(1..2, &letter.to_string());
        }
        plan.oil = Some(100);
        Level::from_plan(plan).ok()
    };
    (0..100).find_map(|_| draw()).expect("no level could be drawn")
}

fn level_text(dice: &mut Dice) -> String {
    let count = dice.between(3..=6);
    let height = dice.between(7..=15) as usize;
    let mut row = height / 2;
    let chunks: Vec<_> =
        (0..count).map(|index| chunk(dice, height, &mut row, index == 0, index == count - 1)).collect();
    let sweeps: Vec<_> = (0..dice.below(3))
        .map(|_| {
            let after = dice.between(4..=25);
            let from = ["Ahead", "Behind"][dice.below(2)];
            format!("Sweep(after: {after}, from: {from}, fair: {})", dice.chance(50))
        })
        .collect();
    format!("Level(chunks: [{}], sweeps: [{}], boons: true)", chunks.join(","), sweeps.join(","))
}

fn chunk(dice: &mut Dice, height: usize, row: &mut usize, is_first: bool, is_last: bool) -> String {
    let width = dice.between(10..=22) as usize;
    let mut strew = |_| {
        let glyphs: &[u8] = if dice.chance(7) { b"FFFFffRRrSSBBQQMKK!!!!" } else { b"..................TTT#~,,o*" };
        char::from(glyphs[dice.below(glyphs.len())])
    };
    let mut rows: Vec<Vec<char>> = (0..height).map(|_| (0..width).map(&mut strew).collect()).collect();
    if dice.chance(15) {
        rows[dice.below(height)][dice.below(width)] = 'W';
    }
    let first = *row;
    let fire = dice.below(width * 3);
    #[allow(clippy::needless_range_loop, reason = "the row wanders as the column goes on")]
    for col in 0..width {
        rows[*row][col] = '=';
        if dice.chance(25) {
            *row = (*row + dice.below(3)).saturating_sub(1).min(height - 1);
        }
        rows[*row][col] = if col == fire { '^' } else { '=' };
    }
    if is_first {
        rows[first][0] = '@';
    }
    if is_last {
        rows[*row][width - 1] = '>';
    }
    let rows: Vec<String> = rows.iter().map(|row| row.iter().collect()).collect();
    let patrol = format!("Enemy(kind: Stalker, at: ({}, {row}), patrol: [(0, {first}), ({0}, {row})])", width - 1);
    format!("Chunk(rows: {rows:?}, enemies: [{}])", if dice.chance(25) { &patrol } else { "" })
}

/// A script that uses every action, and mostly moves east.
pub(crate) fn script(seed: u64, player: usize, ticks: u32) -> Script {
    let mut dice = Dice::new(seed, "test script", player as u64);
    let mut lines = Vec::new();
    for tick in 0..ticks {
        lines.extend(dice.chance(40).then_some((tick, Struggle)));
        lines.extend(dice.chance(15).then(|| (tick, action(&mut dice))));
    }
    Script::new(lines)
}

fn action(dice: &mut Dice) -> Action {
    let direction = Direction::ALL[dice.below(8)];
    match dice.below(16) {
        0..=3 => Move([Direction::E, Direction::NE, Direction::SE][dice.below(3)]),
        4..=5 => Move(direction),
        6 => Stop,
        7 => Look(direction),
        8 => LookAt(dice.below(200) as f64, dice.below(300) as f64 / 10.0),
        9 => LookAhead,
        10 => Sprint(dice.chance(60)),
        11 => Jump,
        12..=13 => Interact,
        14 => Use(dice.below(4)),
        _ => Choose(dice.below(4)),
    }
}

/// A level and a script that bring all eight enemies into action, and end in an escape.
pub(crate) fn menagerie() -> (Level, Script) {
    let level = r#"Level(
        name: "Menagerie",
        chunks: [
            Chunk(rows: ["o...............", "@=======R=======", ".Q.............."]),
            Chunk(rows: ["....F...........", "================", "................"]),
            Chunk(
                rows: ["................", "========S=======", "................"],
                enemies: [Enemy(kind: GigglingBush, at: (14, 0), lethal: true)],
            ),
            Chunk(rows: ["............K...", "================", "................"], wakes_watcher: true),
            Chunk(rows: ["................", "=======^=======>", "................"]),
        ],
        sweeps: [Sweep(after: 1, from: Ahead)],
    )"#;
    let mut lines = vec![(1, Interact), (65, Interact), (250, Move(Direction::S)), (256, Move(Direction::E))];
    // The drag and the knock-back leave the player on the verge, from which they would miss the goal.
    lines.extend([(790, Sprint(true)), (840, Move(Direction::S)), (842, Move(Direction::E))]);
    lines.extend((500..900).map(|tick| (tick, Struggle)));
    (Level::from_ron(level).unwrap(), Script::new(lines))
}

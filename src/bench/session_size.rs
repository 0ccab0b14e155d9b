//! Records a long, busy walk, to measure the size of a session.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use woodlands_core::grid::{Dice, Direction};
use woodlands_core::level::Level;
use woodlands_game::protocol::Action;
use woodlands_game::server::Setup;
use woodlands_host::host::Host;
use woodlands_host::sim::Simulation;
use woodlands_session::session::SessionInfo;

/// The ticks in a minute.
pub const MINUTE: u32 = 1800;
const TRAIL_ROW: usize = 9;

/// Records a player who walks, jumps, looks about and struggles along a trail with two enemies to
/// a chunk, and has the health to outlast them. With `uses_mouse` they aim anew in every tick.
///
/// # Errors
/// If the file cannot be written, or the game ends early.
pub fn record_walk(
    path: &Path,
    minutes: u32,
    uses_mouse: bool,
    mut after_minute: impl FnMut(u32, &Simulation),
) -> Result<(), Box<dyn Error>> {
    let mut dice = Dice::new(1, "long walk", 0);
    let mut setup = Setup::new(&long_level(&mut dice, minutes * 20)?, 1);
    Arc::make_mut(&mut setup.tuning).player.health = u16::MAX;
    let about = SessionInfo::new(&setup, None);
    let mut walk = Direction::W;
    let mut game = Simulation::on(Host::new(setup, about));
    let file =
        std::fs::File::create(path).map_err(|error| woodlands_session::session::SessionError::new(path, error))?;
    // Recorded as `sim` does it, without a sync at each keyframe.
    game.host.record_to(Box::new(file) as Box<dyn std::io::Write + Send>, path);
    for minute in 1..=minutes {
        for _ in 0..MINUTE {
            game.step(&actions(&game, &mut dice, &mut walk, uses_mouse));
            if game.outcome().is_some() {
                return Err(format!("the walk ended at tick {}: {:?}", game.ticks(), game.view().me().ending).into());
            }
        }
        after_minute(minute, &game);
    }
    Ok(game.host.save()?)
}

fn long_level(dice: &mut Dice, chunks: u32) -> Result<Level, woodlands_core::parse::Report> {
    let chunk = |index| {
        let mut glyph = |row: usize| match row.abs_diff(TRAIL_ROW) {
            0 => '=',
            3.. if dice.chance(20) => 'T',
            _ => '.',
        };
        let mut rows: Vec<Vec<char>> = (0..=2 * TRAIL_ROW).map(|row| (0..32).map(|_| glyph(row)).collect()).collect();
        for col in [10, 26] {
            rows[TRAIL_ROW - 1 + dice.below(3)][col] = ['F', 'f', 'R', 'S', 'Q'][dice.below(5)];
        }
        rows[TRAIL_ROW][0] = if index == 0 { '@' } else { '=' };
        rows[TRAIL_ROW][31] = if index == chunks - 1 { '>' } else { '=' };
        format!("Chunk(rows: {:?})", rows.into_iter().map(String::from_iter).collect::<Vec<_>>())
    };
    Level::from_ron(&format!(
        "Level(chunks: [{}], watcher: false)",
        (0..chunks).map(chunk).collect::<Vec<_>>().join(",")
    ))
}

fn actions(game: &Simulation, dice: &mut Dice, walk: &mut Direction, uses_mouse: bool) -> Vec<Action> {
    let view = game.view();
    let (x, y) = game.view().position();
    let way = match ((y / 2.0) as usize).cmp(&TRAIL_ROW) {
        std::cmp::Ordering::Less => Direction::SE,
        std::cmp::Ordering::Equal => Direction::E,
        std::cmp::Ordering::Greater => Direction::NE,
    };
    let turn = f64::from(game.ticks()) / 5.0;
    let pointer = woodlands_core::grid::Point::from_studs(x + 14.0 * turn.cos(), y + 14.0 * turn.sin());
    let actions = [
        (std::mem::replace(walk, way) != way).then_some(Action::Move(way)),
        view.is_dragged().then_some(Action::Struggle),
        dice.chance(2).then_some(Action::Jump),
        dice.chance(2).then(|| Action::Sprint(dice.chance(50))),
        if uses_mouse {
            Some(Action::look_at(view.at(), pointer))
        } else {
            dice.chance(7).then(|| Action::Look(Direction::ALL[dice.below(8)]))
        },
    ];
    actions.into_iter().flatten().collect()
}

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test may panic")]
mod tests {
    use super::*;

    #[test]
    fn a_minute_of_busy_play_takes_at_most_100_kb_with_keys_or_mouse() {
        for uses_mouse in [false, true] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let has_walked = |minute, game: &Simulation| assert!(game.view().position().0 > 300.0 * f64::from(minute));
            record_walk(file.path(), 3, uses_mouse, has_walked).unwrap();
            let each_minute = file.path().metadata().unwrap().len() / 3;
            println!("mouse: {uses_mouse}, {each_minute} bytes a minute");
            assert!(each_minute <= 100_000, "{each_minute} bytes a minute");
        }
    }
}

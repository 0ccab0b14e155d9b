//! A script: one player's actions, each with its tick.

use woodlands_core::grid::Ticks;
use woodlands_core::parse::{Report, Source};
use woodlands_core::sort;
use woodlands_game::protocol::{Action, PlayerId};

use super::simulation::Simulation;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(Vec<(u32, Action)>);

impl Script {
    /// The lines may come in any order. Those of one tick keep theirs.
    pub fn new(mut lines: Vec<(u32, Action)>) -> Self {
        sort::by_key(&mut lines, |&(tick, _)| tick);
        Self(lines)
    }

    pub fn read(source: &Source) -> Result<Self, Report> {
        let reading = source.reading().pairs("write `(tick, action)`, as in `(0, Move(E))`; a second has 30 ticks");
        reading.checked(|_| Vec::new()).map(|(lines, _)| Self::new(lines))
    }

    /// Has each script's player do its actions for the coming tick. The scripts are in the order of the seats.
    pub fn perform(scripts: &[Self], game: &mut Simulation) {
        for (script, player) in scripts.iter().zip((0..).map(PlayerId)) {
            script.actions_at(game.now()).for_each(|action| game.act(player, action));
        }
    }

    pub fn actions_at(&self, tick: Ticks) -> impl Iterator<Item = Action> {
        let later = &self.0[self.0.partition_point(|&(at, _)| at < tick.0)..];
        later.iter().take_while(move |&&(at, _)| at == tick.0).map(|&(_, action)| action)
    }
}

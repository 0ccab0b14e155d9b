//! Applies the weather to each player. Its effect on noise is in `access::hearing`.

use crate::level::{CLIMATE, Spell, Weather};
use crate::rules::{Breath, Intent};
use crate::server::prelude::*;

/// Runs after players have moved and before their journeys are updated, so that it can tell which ground is new.
pub struct Weathering;

#[derive(SystemData)]
pub struct WeatherData<'a> {
    game: ReadExpect<'a, GameContext>,
    positions: ReadStorage<'a, Position>,
    journeys: ReadStorage<'a, Journey>,
    gazes: ReadStorage<'a, Gaze>,
    stances: ReadStorage<'a, Stance>,
    lungs: Lazy<'a, Lungs<'a>>,
    belongings: Belongings<'a>,
}

type Lungs<'a> = (WriteStorage<'a, Breath>, ReadStorage<'a, Intent>, ReadStorage<'a, Held>);

impl<'a> System<'a> for Weathering {
    type SystemData = (WeatherData<'a>, Read<'a, Party>);

    fn run(&mut self, (mut data, party): Self::SystemData) {
        for player in party.standing() {
            let (tile, journey) = (data.positions[player].0.tile(), &data.journeys[player]);
            let (chunks, chunk) = (data.game.chunks(), data.game.layout().map.chunk_at(tile, journey.chunk));
            let before = journey.tile.and_then(|_| chunks[journey.chunk].weather);
            let Some(weather) = chunk.and_then(|chunk| chunks[chunk].weather) else { continue };
            if before != Some(weather) {
                data.belongings.outbox.to(player).push(SyncEvent::Sign { text: weather.greeting() });
            }
            data.endure(player, weather);
        }
    }
}

impl WeatherData<'_> {
    fn endure(&mut self, player: Player, weather: Weather) {
        let (now, stance, none) = (self.game.now, self.stances[player], Dimming::NONE);
        match weather {
            Weather::Fog => self.belongings.flames[player].dim(Dimming { reach: CLIMATE.fog_reach, ..none }),
            Weather::Wind if weather.buffets(self.gazes[player].0, now) && !stance.safe && !stance.hiding => {
                self.belongings.flames[player].dim(Dimming {
                    reach: CLIMATE.gust_reach,
                    thirst: CLIMATE.gust_thirst,
                    ..none
                });
            }
            Weather::Moon if weather.spell(now).is_some_and(Spell::holds) => {
                self.belongings.flames[player].dim(Dimming { halo: CLIMATE.moonlight, ..none });
            }
            Weather::Frost if !stance.hiding && !stance.safe => self.chill(player),
            Weather::Embers if !stance.on_path => {
                let (from, to) = self.new_ground(player);
                self.belongings.flames[player].pour(u16::try_from(to - from).unwrap_or_default(), CLIMATE.embers_oil);
            }
            Weather::Spores if self.belongings.flames[player].shutter.is_shut(now) => {
                let (from, to) = self.new_ground(player);
                let health = to / CLIMATE.spores_every - from / CLIMATE.spores_every;
                if health > 0 {
                    self.belongings.heal(player, u16::try_from(health).unwrap_or_default());
                }
            }
            _ => {}
        }
    }

    /// The furthest path node that a player had reached before this tick, and now. Walking back and forth gains nothing.
    fn new_ground(&self, player: Player) -> (usize, usize) {
        let (tile, journey) = (self.positions[player].0.tile(), &self.journeys[player]);
        let node = if journey.tile.is_some_and(|last| last != tile) { self.game.trail().nearest(tile) } else { 0 };
        (journey.furthest_node, journey.furthest_node.max(node))
    }

    /// Cancels the breath that the player recovered in this tick.
    fn chill(&mut self, player: Player) {
        let (breath, intents, held) = &mut *self.lungs;
        let (breath, intent) = (&mut breath[player], intents[player]);
        let has_sprinted = intent.sprint && intent.walk.is_some() && !breath.is_winded && !held[player].is_held();
        if !has_sprinted && breath.left < Ratio::ONE {
            breath.left = (breath.left - self.belongings.traits[player].recovery).clamped();
        }
    }
}

//! Applies the weather to each player. Its effect on noise is in `system_data::hearing`.

use woodlands_core::common::{Breath, Intent};
use woodlands_core::level::{WEATHER_NUMBERS, Weather, WeatherCycle};

use crate::server::prelude::*;

/// Runs after players have moved and before their journeys are updated, so that it can tell which ground is new.
pub struct ApplyWeather;

#[derive(SystemData)]
pub struct WeatherData<'a> {
    game: ReadExpect<'a, GameContext>,
    positions: ReadStorage<'a, Position>,
    journeys: ReadStorage<'a, Journey>,
    gazes: LazyRead<'a, Gaze>,
    stances: LazyRead<'a, Stance>,
    breath_data: Lazy<'a, BreathData<'a>>,
    inventory: Lazy<'a, Inventory<'a>>,
}

type BreathData<'a> = (WriteStorage<'a, Breath>, ReadStorage<'a, Intent>, ReadStorage<'a, Held>);

impl<'a> System<'a> for ApplyWeather {
    type SystemData = (WeatherData<'a>, Read<'a, Party>);

    fn run(&mut self, (mut data, party): Self::SystemData) {
        for player in party.standing() {
            let tile = data.positions[player].0.tile();
            let journey = &data.journeys[player];
            let chunks = data.game.chunks();
            let chunk = data.game.layout().map.chunk_at(tile, journey.chunk);
            let before = journey.tile.and_then(|_| chunks[journey.chunk].weather);
            let Some(weather) = chunk.and_then(|chunk| chunks[chunk].weather) else { continue };
            if before != Some(weather) {
                data.inventory.outbox.to(player).push(SyncEvent::Sign { text: weather.greeting() });
            }
            data.apply(player, weather);
        }
    }
}

impl WeatherData<'_> {
    fn apply(&mut self, player: Player, weather: Weather) {
        let now = self.game.now;
        let stance = self.stances[player];
        let none = Dimming::NONE;
        match weather {
            Weather::Fog => self.inventory.flames[player].dim(Dimming { reach: WEATHER_NUMBERS.fog_reach, ..none }),
            Weather::Wind if weather.blows_into(self.gazes[player].0, now) && !stance.safe && !stance.hiding => {
                self.inventory.flames[player].dim(Dimming {
                    reach: WEATHER_NUMBERS.gust_reach,
                    thirst: WEATHER_NUMBERS.gust_thirst,
                    ..none
                });
            }
            Weather::Moon if weather.cycle(now).is_some_and(WeatherCycle::is_active) => {
                self.inventory.flames[player].dim(Dimming { halo: WEATHER_NUMBERS.moonlight, ..none });
            }
            Weather::Frost if !stance.hiding && !stance.safe => self.chill(player),
            Weather::Embers if !stance.on_path => {
                let (from, to) = self.new_ground(player);
                self.inventory.flames[player]
                    .pour(u16::try_from(to - from).unwrap_or_default(), WEATHER_NUMBERS.embers_oil);
            }
            Weather::Spores if self.inventory.flames[player].shutter.is_shut(now) => {
                let (from, to) = self.new_ground(player);
                let health = to / WEATHER_NUMBERS.spores_every - from / WEATHER_NUMBERS.spores_every;
                if health > 0 {
                    self.inventory.heal(player, u16::try_from(health).unwrap_or_default());
                }
            }
            _ => {}
        }
    }

    /// The furthest path node that a player had reached before this tick, and now. Walking back and forth gains nothing.
    fn new_ground(&self, player: Player) -> (usize, usize) {
        let tile = self.positions[player].0.tile();
        let journey = &self.journeys[player];
        let node = if journey.tile.is_some_and(|last| last != tile) { self.game.trail().nearest(tile) } else { 0 };
        (journey.furthest_node, journey.furthest_node.max(node))
    }

    /// Cancels the breath that the player recovered in this tick.
    fn chill(&mut self, player: Player) {
        let (breath, intents, held) = &mut *self.breath_data;
        let breath = &mut breath[player];
        let intent = intents[player];
        let has_sprinted = intent.sprint && intent.walk.is_some() && !breath.is_winded && !held[player].is_held();
        if !has_sprinted && breath.left < Ratio::ONE {
            breath.left = (breath.left - self.inventory.stats[player].recovery).clamped();
        }
    }
}

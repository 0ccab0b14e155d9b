//! Format 2 has every seat's events, players who join late, any creature's own state, and whether a
//! Watcher can come. The rest is format 1.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::stored::{Loaded, Stored, stored};
use super::v1::client::{self, State};
use super::v1::header::{self, Origin};
use super::v1::tick::{self, Command, Event};
use super::v1::world::{self, OWN_FIELDS};
use crate::grid::{Point, Tile};
use crate::level;
use crate::protocol::{Knowledge, MOST_PLAYERS, Scenario};
use crate::rules::{Difficulty, Tuning};
use crate::server::{OwnState, WorldSnapshot};
use crate::session::content;

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct About = content::About {
        rules: u32, level: String, origin: Option<Origin>, seed: u64, difficulty: Difficulty, players: usize,
        started: i64, takes_turns: bool, scored: bool, practice: bool, continues: Option<String>, all_seats_from: u32,
    }

    struct Client = Knowledge { you: u32, state: State, explored: Vec<u32> }
}

#[derive(Serialize, Deserialize)]
pub struct Welcome {
    at: Point,
    map: Box<header::Map>,
    #[serde(deserialize_with = "Tuning::stored")]
    tuning: Arc<Tuning>,
    palette: Vec<u16>,
    items: Vec<(Tile, usize)>,
    has_watcher: bool,
}

impl Stored<Scenario> for Welcome {
    fn store(Scenario { start, map, tuning, palette, items, has_watcher }: &Scenario) -> Self {
        let (map, items, tuning) = (Stored::store(map), Stored::store(items), Arc::clone(tuning));
        Self { at: *start, map, tuning, palette: palette.clone(), items, has_watcher: *has_watcher }
    }
    fn load(self) -> Loaded<Scenario> {
        let Self { at, map, tuning, palette, items, has_watcher } = self;
        Ok(Scenario { start: at, map: map.load()?, tuning, palette, items: items.load()?, has_watcher })
    }
}

/// Dread showed in every game of format 1.
pub fn welcome_from_v1(header::Welcome { at, map, tuning, palette, items, .. }: header::Welcome) -> Welcome {
    Welcome { at, map, tuning, palette, items, has_watcher: true }
}

/// Its number, each command with its player, each player's events, and how many joined before it.
#[derive(Serialize, Deserialize)]
pub struct Tick(u32, Vec<(u32, Command)>, Vec<(u32, Vec<Event>)>, u8);

impl Stored<content::Tick> for Tick {
    fn store(live: &content::Tick) -> Self {
        Self(live.number, Stored::store(&live.commands), Stored::store(&live.events), live.joined)
    }
    fn load(self) -> Loaded<content::Tick> {
        Ok(content::Tick { number: self.0, commands: self.1.load()?, events: self.2.load()?, joined: self.3 })
    }
}

/// `own` is what format 1 has no field for, under the id of its player or enemy, or of none for a resource.
#[derive(Serialize, Deserialize)]
pub struct World {
    world: world::World,
    own: BTreeMap<Option<u32>, OwnState>,
}

fn owners(live: &mut WorldSnapshot) -> impl Iterator<Item = (Option<u32>, &mut OwnState)> {
    let players = live.players.iter_mut().map(|player| (Some(player.id.0), &mut player.own));
    let enemies = live.enemies.iter_mut().map(|enemy| (Some(enemy.id.0), &mut enemy.own));
    players.chain(enemies).chain([(None, &mut live.own)])
}

impl Stored<WorldSnapshot> for World {
    fn store(live: &WorldSnapshot) -> Self {
        let newer = |own: &mut OwnState| own.extract_if(.., |name, _| !OWN_FIELDS.contains(&name.as_str())).collect();
        let mut own: BTreeMap<_, OwnState> = owners(&mut live.clone()).map(|(id, own)| (id, newer(own))).collect();
        own.retain(|_, own| !own.is_empty());
        Self { world: Stored::store(live), own }
    }
    fn load(mut self) -> Loaded<WorldSnapshot> {
        if self.world.players.len() > MOST_PLAYERS {
            return Err("it has more players than a game can hold");
        }
        let mut live = self.world.load()?;
        owners(&mut live).for_each(|(id, own)| own.extend(self.own.remove(&id).unwrap_or_default()));
        Ok(live)
    }
}

pub fn world_from_v1(world: world::World) -> World {
    World { world, own: BTreeMap::new() }
}

pub fn about_from_v1(about: header::About) -> About {
    let header::About {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
    } = about;
    let all_seats_from = u32::MAX;
    // Format 1 has a level's whole path, which must go no further.
    let origin = origin.map(|origin| match origin {
        Origin::File(path) => Origin::File(level::Origin::file_name(path.as_ref())),
        other => other,
    });
    About {
        rules,
        level,
        origin,
        seed,
        difficulty,
        players,
        started,
        takes_turns,
        scored,
        practice,
        continues,
        all_seats_from,
    }
}

pub fn ticks_from_v1(ticks: Vec<tick::Tick>) -> Vec<Tick> {
    let seated = |events: Vec<Event>| if events.is_empty() { Vec::new() } else { vec![(0, events)] };
    ticks.into_iter().map(|tick::Tick(number, commands, events)| Tick(number, commands, seated(events), 0)).collect()
}

pub fn clients_from_v1(clients: Vec<client::Client>) -> Vec<Client> {
    clients
        .into_iter()
        .zip(0..)
        .map(|(client::Client { state, explored }, you)| Client { you, state, explored })
        .collect()
}

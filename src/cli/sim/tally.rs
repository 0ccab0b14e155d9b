//! Totals of how the games of `sim` ended.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;
use woodlands_core::common::{DropPool, EnemyKind, ModifierId};
use woodlands_core::grid::Ticks;
use woodlands_core::level::Look;
use woodlands_core::parse::counted;
use woodlands_game::client::Client;
use woodlands_game::protocol::{Outcome, Status};
use woodlands_host::sim::{Losses, Simulation};

use crate::cli::Failure;

/// Every field but the last is printed by `sim --json`.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    runs: u64,
    escaped: u64,
    died: u64,
    unfinished: u64,
    ticks: u64,
    /// Players, by what killed them.
    deaths: BTreeMap<EnemyKind, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    boons: BTreeMap<String, BoonTally>,
    /// The first player's losses, if the level has oil.
    #[serde(flatten)]
    losses: Option<Losses>,
    #[serde(flatten)]
    party: Option<PartyTally>,
    /// Lost games, by the look of the chunk where the first player died. For a party, the furthest player counts.
    #[serde(skip)]
    deaths_by_look: BTreeMap<Look, u64>,
}

/// Totals for games that were played together.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct PartyTally {
    players: u64,
    players_escaped: u64,
    /// How many times a player was revived.
    raised: u64,
}

impl PartyTally {
    fn of(game: &Simulation) -> Self {
        let players = game.server().world_facts().players;
        let view = game.view();
        Self {
            players: players.len() as u64,
            players_escaped: players.iter().filter(|player| player.status == Some(Status::Escaped)).count() as u64,
            raised: view.party().player_summaries().iter().map(|summary| summary.raised.len() as u64).sum(),
        }
    }
}

/// The games in which a player had a boon, and those in which its rule came into play.
#[derive(Clone, Copy, Debug, Default, Serialize)]
struct BoonTally {
    had: u64,
    acted: u64,
}

/// The boons of one game. In a level without oil, a boon is listed only if it was given at the start or has acted.
fn boons(game: &Simulation) -> BTreeMap<String, BoonTally> {
    let tuning = &game.setup().tuning;
    let views = || game.clients().iter().map(Client::view);
    let signs = views()
        .flat_map(|view| view.hud().activated_modifiers())
        .filter(|modifier| matches!(modifier, ModifierId::Boon(_)));
    let acted: BTreeSet<_> = signs.map(|modifier| &tuning.modifier(modifier).name).collect();
    let had = views().flat_map(|view| &view.me().boons).map(|&boon| tuning.boon(boon));
    let had = had
        .filter(|boon| game.setup().options().announces_boons || boon.found == DropPool::Given)
        .map(|boon| &boon.name);
    let tally = |name: &String| (name.clone(), BoonTally { had: 1, acted: acted.contains(name).into() });
    had.chain(acted.iter().copied()).map(tally).collect()
}

/// The look of the chunk where a game was lost.
fn death_look(game: &Simulation) -> Option<Look> {
    let map = &game.setup().level.layouts()[game.server().leg()].map;
    let me = game.view().me();
    let tile = if game.setup().options().is_party {
        let fallen = game.clients().iter().map(|client| client.replica().me.at.tile());
        fallen.max_by_key(|&tile| map.trail.nearest(tile)).filter(|_| game.outcome() == Some(Outcome::Died))
    } else {
        (me.vitals.health == 0).then(|| me.at.tile())
    };
    Some(map.regions[map.chunk_at(tile?, 0)?].look)
}

impl Tally {
    pub fn of(game: &Simulation, losses: Losses) -> Self {
        let mut deaths = BTreeMap::new();
        for killer in game.clients().iter().filter_map(|client| client.replica().me.ending?.killer) {
            *deaths.entry(killer).or_default() += 1;
        }
        let ended = |outcome| u64::from(game.outcome() == outcome);
        Self {
            runs: 1,
            escaped: ended(Some(Outcome::Escaped)),
            died: ended(Some(Outcome::Died)),
            unfinished: ended(None),
            ticks: game.ticks().into(),
            deaths,
            boons: boons(game),
            losses: game.setup().options().light_costs_oil.then_some(losses),
            party: game.setup().together.then(|| PartyTally::of(game)),
            deaths_by_look: death_look(game).map(|look| (look, 1)).into_iter().collect(),
        }
    }

    pub fn to_json(&self) -> Result<String, Failure> {
        serde_json::to_string(self).map_err(|error| Failure::Other(error.to_string()))
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.escaped += other.escaped;
        self.died += other.died;
        self.unfinished += other.unfinished;
        self.ticks += other.ticks;
        if let Some(theirs) = other.losses {
            *self.losses.get_or_insert_default() += theirs;
        }
        if let Some(theirs) = other.party {
            let ours = self.party.get_or_insert_default();
            ours.players += theirs.players;
            ours.players_escaped += theirs.players_escaped;
            ours.raised += theirs.raised;
        }
        for (name, theirs) in other.boons {
            let ours = self.boons.entry(name).or_default();
            ours.had = ours.had + theirs.had;
            ours.acted = ours.acted + theirs.acted;
        }
        for (killer, count) in other.deaths {
            *self.deaths.entry(killer).or_default() += count;
        }
        for (look, count) in other.deaths_by_look {
            *self.deaths_by_look.entry(look).or_default() += count;
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { runs, escaped, died, unfinished, ticks, .. } = *self;
        match (runs, escaped, died) {
            (1, 1, _) => f.write_str("Escaped")?,
            (1, _, 1) => f.write_str("Died")?,
            (1, ..) => f.write_str("Unfinished")?,
            _ => write!(f, "{runs} runs: {escaped} escaped, {died} died, {unfinished} unfinished")?,
        }
        write!(f, " after {} ({:.1} s)", counted(ticks as usize, "tick"), ticks as f64 / f64::from(Ticks::PER_SECOND))?;
        if let Some(PartyTally { players, players_escaped, raised }) = self.party {
            let players = counted(players as usize, "player");
            let were = if raised == 1 { "was" } else { "were" };
            write!(f, "\n  {players_escaped} of {players} got out, and {raised} {were} raised on the way")?;
        }
        if let Some(Losses { health_lost, oil_lost }) = self.losses {
            write!(f, "\n  {} health and {} oil lost in a game", health_lost / runs, oil_lost / runs)?;
        }
        for (killer, count) in &self.deaths {
            let name = if killer.is_in_bestiary() { format!("{killer:?}") } else { format!("the {}", killer.noun()) };
            write!(f, "\n  {count} killed by {name}")?;
        }
        let mut graves = self.deaths_by_look.iter().filter(|_| runs > 1);
        graves.try_for_each(|(look, count)| write!(f, "\n  {count} died in {}", look.name()))
    }
}

//! How some games ended.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use crate::cli::Failure;
use crate::grid::Ticks;
use crate::level::Look;
use crate::protocol::Outcome;
use crate::rules::EnemyKind;
use crate::sim::Simulation;
use crate::text::grouped;

/// All but the last field are those of `sim --json`.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    runs: u64,
    escaped: u64,
    died: u64,
    unfinished: u64,
    ticks: u64,
    /// Players, by what killed them.
    deaths: BTreeMap<EnemyKind, u64>,
    /// Games, by the look of the chunk in which the first player died.
    #[serde(skip)]
    graves: BTreeMap<Look, u64>,
}

impl Tally {
    pub fn of(game: &Simulation) -> Self {
        let mut deaths = BTreeMap::new();
        for killer in game.clients().iter().filter_map(|client| client.replica().me.ending?.killer) {
            *deaths.entry(killer).or_default() += 1;
        }
        let (map, me) = (&game.setup().level.layout().map, game.view().me());
        let grave =
            map.chunk_at(me.at.tile(), 0).filter(|_| me.vitals.health == 0).map(|chunk| (map.regions[chunk].look, 1));
        let ended = |outcome| u64::from(game.outcome() == outcome);
        Self {
            runs: 1,
            escaped: ended(Some(Outcome::Escaped)),
            died: ended(Some(Outcome::Died)),
            unfinished: ended(None),
            ticks: game.ticks().into(),
            deaths,
            graves: grave.into_iter().collect(),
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
        for (killer, count) in other.deaths {
            *self.deaths.entry(killer).or_default() += count;
        }
        for (look, count) in other.graves {
            *self.graves.entry(look).or_default() += count;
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
        write!(f, " after {} ticks ({:.1} s)", grouped(ticks as usize), ticks as f64 / f64::from(Ticks::PER_SECOND))?;
        self.deaths.iter().try_for_each(|(killer, count)| write!(f, "\n  {count} killed by {killer:?}"))?;
        let mut graves = self.graves.iter().filter(|_| runs > 1);
        graves.try_for_each(|(look, count)| write!(f, "\n  {count} died in {}", look.name()))
    }
}

//! Plays one night with a bot, and collects the result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use woodlands_core::common::{BoonId, DropPool, EnemyKind, Loadout, Modifier, ModifierId, Property};
use woodlands_core::grid::Ticks;
use woodlands_core::level::{Level, Origin, Weather};
use woodlands_game::bots::{BotName, NoviceBot, choose_fork};
use woodlands_game::protocol::{Action, Notice, Outcome};
use woodlands_game::server::Setup;
use woodlands_host::sim::{BotTeam, LossTracker, Losses, Simulation};

use super::exploit::Exploit;
use super::pacing::Timing;

const TIME_LIMIT: Ticks = Ticks::seconds(45 * 60);

/// Which bot plays, and under what conditions.
#[derive(Clone, Copy)]
pub struct BotNight {
    pub bot: BotName,
    pub loadout: Loadout,
    pub players: usize,
    pub ignored: Option<EnemyKind>,
    pub boon: Option<BoonId>,
    pub exploit: Option<Exploit>,
}

/// Everything on the legs that the bot would choose for a seed, even if it dies before it gets there.
#[derive(Default)]
pub struct RouteContents {
    pub kinds: BTreeSet<EnemyKind>,
    pub weathers: BTreeSet<Weather>,
    pub pieces: BTreeSet<String>,
}

#[derive(Default)]
pub struct NightResult {
    pub seed: u64,
    pub outcome: Option<Outcome>,
    pub killer: Option<EnemyKind>,
    /// How many legs were completed.
    pub legs: usize,
    pub has_reached_last_lamp: bool,
    pub end: String,
    pub ticks: u32,
    pub losses: Losses,
    pub wounds: BTreeMap<Option<EnemyKind>, u64>,
    pub sweeps: usize,
    pub timing: Timing,
    pub has_boon_acted: bool,
    pub route: RouteContents,
}

impl BotNight {
    pub fn of(bot: BotName) -> Self {
        Self { bot, loadout: Loadout::default(), players: 1, ignored: None, boon: None, exploit: None }
    }

    /// Plays a seed. Returns `None` if the night lacks the creature to be ignored, or would never offer the boon.
    pub fn run(self, seed: u64) -> Option<NightResult> {
        let level = Origin::Night(self.loadout).level_for(self.players, seed, None).ok()?;
        let mut setup = Setup { players: self.players, together: self.players > 1, ..Setup::new(&level, seed) };
        setup = setup.with_lantern(self.loadout.lantern);
        let route = RouteContents::of(&level, seed);
        if let Some(boon) = self.boon {
            let boon = &mut Arc::make_mut(&mut setup.tuning).content.boons[boon.0];
            boon.found = DropPool::Given;
            if !route.could_offer(boon) {
                return None;
            }
        }
        let is_there = self.ignored.is_none_or(|kind| route.kinds.contains(&kind));
        is_there.then(|| NightResult { seed, route, ..self.play(Simulation::start(setup)) })
    }

    fn play(self, mut game: Simulation) -> NightResult {
        let mut bot_team = BotTeam::of(game.server().players(), game.setup().seed, |seed| match self.exploit {
            Some(Exploit::Camping) => Box::new(NoviceBot::ignoring_friends(seed)),
            _ => self.bot.ignoring(self.ignored, seed),
        });
        let mut result = NightResult::default();
        let mut tracker = LossTracker::default();
        let mut is_howling = false;
        while game.outcome().is_none() && game.now() < TIME_LIMIT {
            bot_team.act_with(&mut game, |view, actions: &mut Vec<Action>| {
                self.exploit.iter().for_each(|exploit| exploit.apply(view, actions));
            });
            game.advance();
            let view = game.view();
            let before = tracker.losses.health_lost;
            tracker.update(&view);
            if tracker.losses.health_lost > before {
                let by = view.hud().notice().and_then(|it| if let Notice::Hurt(by) = it { Some(by) } else { None });
                *result.wounds.entry(by).or_default() += tracker.losses.health_lost - before;
            }
            // A monster that has passed may come near again on a bend, so only its warning counts.
            let is_warned = view.howl().is_some_and(|howl| !howl.is_charging);
            let has_howled = !std::mem::replace(&mut is_howling, is_warned) && is_warned;
            result.sweeps += usize::from(has_howled);
            result.timing.update(&game, has_howled);
        }
        let view = game.view();
        let chunk = view.map().chunk_at(view.at().tile(), 0).and_then(|chunk| view.current_leg().locales.get(chunk));
        NightResult {
            outcome: game.outcome(),
            killer: view.me().ending.and_then(|ending| ending.killer),
            legs: view.road().taken.len(),
            has_reached_last_lamp: view.current_leg().ways.is_empty(),
            end: format!("{} ({}), tick {}", view.current_leg().name, chunk.map_or("", |it| &it.name), game.ticks()),
            ticks: game.ticks(),
            losses: tracker.losses,
            has_boon_acted: view
                .hud()
                .activated_modifiers()
                .any(|modifier| Some(modifier) == self.boon.map(ModifierId::Boon)),
            ..result
        }
    }
}

impl NightResult {
    pub fn has_escaped(&self) -> bool {
        self.outcome == Some(Outcome::Escaped)
    }
}

impl RouteContents {
    pub fn could_offer(&self, boon: &Modifier) -> bool {
        boon.is_useful(|kind| self.kinds.contains(kind))
    }

    fn of(level: &Level, seed: u64) -> Self {
        let next = |&leg: &usize| {
            let ways = &level.layouts()[leg].ways;
            (!ways.is_empty()).then(|| ways[choose_fork(seed, leg, ways.len())])
        };
        let mut all = Self { kinds: [EnemyKind::with(Property::HuntsOffPath)].into(), ..Self::default() };
        for leg in std::iter::successors(Some(0), next) {
            let plan = level.plan().leg(leg);
            all.kinds.extend(level.layouts()[leg].enemies.iter().map(|placed| placed.enemy.kind));
            all.kinds.extend(plan.sweeps.first().map(|_| EnemyKind::with(Property::SweepsTrail)));
            // A last leg has its own special rule, so its weather is not counted.
            all.weathers.extend(plan.chunks.iter().filter(|_| !plan.ways.is_empty()).filter_map(|it| it.weather));
            all.pieces.extend(plan.chunks.iter().filter(|it| !it.name.is_empty()).map(|it| it.name.clone()));
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_runner_does_not_wait_for_a_player_who_camps() {
        let experiment = BotNight { players: 2, exploit: Some(Exploit::Camping), ..BotNight::of(BotName::Novice) };
        let result = experiment.run(1).unwrap();
        assert!(result.outcome.is_some() && result.legs > 0, "{}", result.end);
    }
}

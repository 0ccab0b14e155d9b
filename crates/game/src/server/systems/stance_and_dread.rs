//! Updates each player's stance (on the path, safe, hiding) and their dread.

use woodlands_core::common::{Breath, JumpState};

use crate::server::prelude::*;

pub struct UpdateStanceAndDread;

#[derive(SystemData)]
pub struct StanceData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    positions: ReadStorage<'a, Position>,
    velocities: LazyRead<'a, Velocity>,
    leaps: ReadStorage<'a, JumpState>,
    breath: ReadStorage<'a, Breath>,
    stats: ReadStorage<'a, Stats>,
    held: ReadStorage<'a, Held>,
    flames: ReadStorage<'a, Flame>,
    journeys: LazyRead<'a, Journey>,
    kinds: LazyRead<'a, EnemyType>,
}

impl<'a> System<'a> for UpdateStanceAndDread {
    type SystemData = (StanceData<'a>, WriteStorage<'a, Stance>, WriteStorage<'a, Dread>);

    fn run(&mut self, (data, mut stances, mut dread): Self::SystemData) {
        for player in data.party.in_woods() {
            stances[player] = data.stance(player, &stances);
            if data.stats[player].respite {
                dread[player] = Dread::default();
            } else if data.party.stands(player) {
                data.update_dread(player, stances[player], &mut dread[player]);
            }
        }
    }
}

impl StanceData<'_> {
    fn stance(&self, player: Player, stances: &WriteStorage<Stance>) -> Stance {
        let terrain = self.game.terrain();
        let at = self.positions[player].0;
        let safe = self.game.is_safe(at);
        let airborne = self.game.now < self.leaps[player].lands_at;
        let is_cloaked = self.stats[player].cloak && self.velocities[player].0 == Point::ZERO;
        let is_exposed_by_light = || self.stats[player].betrayed && !self.flames[player].shutter.is_shut(self.game.now);
        let is_covered =
            terrain.ground(at.tile()).hides() && !is_exposed_by_light() && !self.is_crowded_out(player, stances);
        let hiding = !airborne && (is_covered || is_cloaked) && self.party.stands(player);
        let on_path = safe || terrain.is_by_trail(at.tile());
        Stance { on_path, safe, hiding, airborne, winded: self.breath[player].is_winded }
    }

    /// Those who were in a log first keep their places.
    fn is_crowded_out(&self, player: Player, stances: &WriteStorage<Stance>) -> bool {
        let tile = self.positions[player].0.tile();
        let is_inside = |it: &Player| it.id != player.id && stances[*it].hiding && self.positions[*it].0.tile() == tile;
        self.game.is_full(tile, || self.party.standing().filter(is_inside).count())
            && !(stances[player].hiding && self.journeys[player].tile == Some(tile))
    }

    /// Whether they have friends in play, but none nearby.
    fn is_lonely(&self, player: Player) -> bool {
        let at = self.positions[player].0;
        let lonely = self.game.tuning.together.lonely;
        let mut friends = self.party.in_woods().filter(|it| it.id != player.id).peekable();
        friends.peek().is_some() && friends.all(|it| !self.positions[it].0.is_within(lonely, at))
    }

    /// The arrow shown during a howl may point to a log far off the path. Hiding there must not summon the Watcher.
    fn is_sheltering(&self, stance: Stance) -> bool {
        let is_howl = || common::is_howl((&*self.kinds).join().map(|kind| kind.0));
        stance.hiding && self.game.options.shelter_stops_dread && is_howl()
    }

    fn update_dread(&self, player: Player, stance: Stance, dread: &mut Dread) {
        let tuning = &self.game.tuning;
        let is_lonely = self.game.options.loneliness_adds_dread && !stance.safe && self.is_lonely(player);
        if is_lonely && !self.held[player].is_held() {
            // Perks that change the rate of dread off the path change this rate too.
            let share = Ratio::of(tuning.dread.fill.0.into(), tuning.together.lonely_fill.0.into());
            dread.level = (dread.level + self.stats[player].dread * share).clamped();
        }
        let is_long_in_dark =
            !stance.safe && self.flames[player].shutter.dark_for(self.game.now) > tuning.dark.dread_after;
        if is_long_in_dark && !self.held[player].is_held() {
            let share = Ratio::of(tuning.dread.fill.0.into(), tuning.dark.dread_fill.0.into());
            dread.level = (dread.level + self.stats[player].dread * share * self.stats[player].dark_dread).clamped();
        }
        if stance.on_path && !is_lonely && !is_long_in_dark {
            dread.level = (dread.level - Ratio::per_tick(tuning.dread.drain)).clamped();
        } else if !stance.on_path && !self.held[player].is_held() && !self.is_sheltering(stance) {
            dread.level = (dread.level + self.stats[player].dread).clamped();
            dread.exposed_for += Ticks::ONE;
        }
        if stance.on_path || stance.hiding {
            dread.exposed_for = Ticks(0);
        }
    }
}

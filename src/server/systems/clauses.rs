//! Runs the rules of each player's modifiers, and evaluates their conditions.

use std::sync::Arc;

use crate::protocol::PlayerId;
use crate::rules::{Body, CharmId, Clause, Effect, Lantern, Moment, Provenance};
use crate::server::prelude::*;

pub struct Uphold;

#[derive(SystemData)]
pub struct UpholdData<'a> {
    party: Read<'a, Party>,
    belongings: Belongings<'a>,
    bodies: Bodies<'a>,
    held: LazyWrite<'a, Held>,
    around: Surroundings<'a>,
    stances: ReadStorage<'a, Stance>,
    velocities: LazyRead<'a, Velocity>,
    targets: LazyRead<'a, TargetPlayer>,
    lanterns: LazyRead<'a, Lantern>,
}

impl<'a> Occasional<'a> for UpholdData<'a> {
    type Check = ReadStorage<'a, Sway>;

    fn is_due(sways: Self::Check) -> bool {
        !sways.as_slice().is_empty()
    }
}

impl<'a> System<'a> for Uphold {
    type SystemData = (IfDue<UpholdData<'a>>, Lazy<'a, Read<'a, Party>>);

    fn run(&mut self, (IfDue(data), party): Self::SystemData) {
        let Some(mut data) = data else { return };
        let tuning = Arc::clone(&data.belongings.game.tuning);
        for player in party.in_woods() {
            if data.belongings.sways.contains(player.entity) {
                data.endow(player, &tuning);
                data.uphold(player, &tuning);
            }
        }
    }
}

impl<'a> UpholdData<'a> {
    fn conjuring(&mut self, player: Player, charm: CharmId) -> Conjuring<'_, 'a> {
        let Self { belongings, bodies, held, around, .. } = self;
        Conjuring { player, charm, belongings, bodies, held: &mut held[player], around }
    }

    fn endow(&mut self, player: Player, tuning: &Tuning) {
        if !std::mem::replace(&mut self.belongings.sways[player].is_endowed, true) {
            for boon in tuning.boons_found(Provenance::Given) {
                self.conjuring(player, CharmId::Boon(boon)).gain(boon);
            }
        }
    }

    fn uphold(&mut self, player: Player, tuning: &Tuning) {
        let (now, mut courses, mut has_changed) = (self.belongings.game.now, Vec::new(), false);
        if self.belongings.outbox.to(player).iter().any(|event| matches!(event, SyncEvent::ItemUsed { .. })) {
            self.belongings.sways[player].lately.push(Moment::Using);
        }
        for charm in self.belongings.charms[player].with_rules(tuning) {
            for (nth, clause) in tuning.charm(charm).rules.iter().enumerate() {
                let before = self.belongings.sways[player].course((charm, nth));
                let course = self.follow(player, charm, clause, before);
                has_changed |= course.has_begun != before.has_begun && !clause.perks.is_empty();
                courses.extend((course.since.is_some() || now < course.rests_until).then_some(((charm, nth), course)));
            }
        }
        // When a modifier is removed, so are the perks of its rules.
        let before = std::mem::replace(&mut self.belongings.sways[player].clauses, courses);
        if has_changed || before.iter().any(|&((charm, _), _)| !self.belongings.charms[player].has(charm)) {
            self.belongings.refresh_traits(player);
        }
    }

    /// Advances a rule by one tick. In a safe zone, only the rules of items act.
    fn follow(&mut self, player: Player, charm: CharmId, clause: &Clause, course: ClauseCourse) -> ClauseCourse {
        let (now, is_awake) =
            (self.belongings.game.now, !self.stances[player].safe || matches!(charm, CharmId::Item(_)));
        let is_awake = is_awake && self.party.stands(player);
        if !is_awake || !clause.when.iter().all(|&moment| self.is_so(moment, player)) {
            if course.has_begun && is_awake && self.can_pay(player, &clause.finally) {
                self.act(player, charm, clause, &clause.finally, false);
            }
            return ClauseCourse { rests_until: course.rests_until, ..ClauseCourse::default() };
        }
        let since = course.since.unwrap_or(now);
        let is_due = (clause.repeats || !course.has_begun) && now >= course.rests_until.max(since + clause.after);
        if !is_due || !self.can_pay(player, &clause.then) {
            return ClauseCourse { since: Some(since), ..course };
        }
        self.act(player, charm, clause, &clause.then, !clause.perks.is_empty() || clause.is_only_a_sign());
        ClauseCourse { since: Some(now), has_begun: true, rests_until: now + clause.rest }
    }

    fn can_pay(&self, player: Player, effects: &[Effect]) -> bool {
        effects.is_empty() || self.belongings.purse(player).after(effects).is_some()
    }

    /// Applies a rule's effects. An item needs no notice, because the player has just used it.
    fn act(&mut self, player: Player, charm: CharmId, clause: &Clause, effects: &[Effect], tells_anyway: bool) {
        let has_told = self.conjuring(player, charm).cast(effects) || tells_anyway;
        if has_told && !clause.quiet && !matches!(charm, CharmId::Item(_)) {
            self.belongings.sign(player, charm);
        }
    }

    /// Evaluates a condition from this tick's input and the state that the last tick left.
    fn is_so(&self, moment: Moment, player: Player) -> bool {
        let (Belongings { game, flames, pockets, .. }, stance) = (&self.belongings, self.stances[player]);
        let is_covered = || game.terrain().ground(self.bodies.positions[player].0.tile()).hides();
        match moment {
            Moment::Lit => !flames[player].shutter.is_shut(game.now),
            Moment::Dark => flames[player].shutter.is_shut(game.now),
            Moment::Shutting => flames[player].shutter.dark_for(game.now) == Ticks::ONE,
            Moment::Guttering => flames[player].oil().is_some_and(|oil| oil < game.tuning.oil.gutters_below),
            Moment::Low(less_than) => flames[player].oil().is_some_and(|oil| oil < less_than),
            Moment::Still
            | Moment::Walking
            | Moment::Sprinting
            | Moment::Backwards
            | Moment::Airborne
            | Moment::Flung => is_gait(moment, &self.bodies.get(player), game.now) && !self.held[player].is_held(),
            Moment::Hiding => stance.hiding,
            Moment::Covered => is_covered(),
            Moment::Uncovered => !is_covered(),
            Moment::InTheOpen => !stance.hiding && !self.held[player].is_held(),
            Moment::OffPath => !stance.on_path,
            Moment::Snared => self.held[player].has(HeldBy::Snare),
            Moment::Dragged => self.held[player].has(HeldBy::Drag),
            Moment::Hurt => self.belongings.purse(player).health < self.belongings.traits[player].health,
            Moment::Below(health) => self.belongings.purse(player).health < health,
            Moment::Afraid(level) => self.around.dread[player].level >= level,
            Moment::EmptyHanded => pockets[player].0.iter().all(Option::is_none),
            Moment::Carrying => pockets[player].0.iter().any(Option::is_some),
            Moment::Wounded | Moment::Pouring | Moment::Using => self.belongings.sways[player].lately.contains(&moment),
            _ => self.around.creatures(&self.bodies).any(|creature| self.makes_it_so(creature, moment, player)),
        }
    }

    fn makes_it_so(&self, it: Neighbour, moment: Moment, player: Player) -> bool {
        let at = self.bodies.positions[player].0;
        let is_astir = !matches!(it.state, Idle | Cooldown | Spent);
        match moment {
            Moment::Howl => it.kind == EnemyKind::PathMonster,
            Moment::Near(kind, radius) => it.kind == kind && it.at.is_within(radius, at),
            Moment::Coming(kind, radius) if it.kind == kind && it.at.is_within(radius, at) => {
                self.velocities.get(it.entity).is_some_and(|step| step.0.dot(at - it.at) > 0)
            }
            Moment::With(kind, state) if (it.kind, it.state) == (kind, state) => {
                self.targets.get(it.entity).is_some_and(|target| target.0 == player.id)
            }
            Moment::Facing(kind) => it.kind == kind && is_astir && self.around.is_observed_by(it, player),
            Moment::Lingering if is_astir && !self.lanterns[player].shows(it.at) => {
                let is_dazzle =
                    |&(who, until): &(PlayerId, Ticks)| who == PlayerId::NOBODY && self.belongings.game.now <= until;
                self.around.observed.get(it.entity).is_some_and(|observed| observed.lately.iter().any(is_dazzle))
            }
            _ => false,
        }
    }
}

fn is_gait(moment: Moment, body: &Body, now: Ticks) -> bool {
    let (Body { intent, breath, leap, gaze, .. }, is_up) = (*body, now < body.leap.lands_at);
    match (moment, intent.walk) {
        (Moment::Airborne, _) => is_up,
        (Moment::Flung, _) => leap.is_a_fling(now),
        (Moment::Still, None) => !is_up,
        (Moment::Walking, Some(_)) => true,
        (Moment::Sprinting, Some(_)) => intent.sprint && !breath.is_winded,
        (Moment::Backwards, Some(walk)) => walk.stride(Studs::TILE).dot(intent.gaze(gaze).vector()) < 0,
        _ => false,
    }
}

/// Records what happened to each player in this tick, for rules to react to in the next.
pub struct Recall;

impl<'a> System<'a> for Recall {
    type SystemData = (WriteStorage<'a, Sway>, Lazy<'a, Read<'a, Party>>, Lazy<'a, Write<'a, Outbox>>);

    fn run(&mut self, (mut sways, party, mut outbox): Self::SystemData) {
        if sways.as_slice().is_empty() {
            return;
        }
        let moment = |event: &SyncEvent| match *event {
            SyncEvent::Hurt { .. } => Some(Moment::Wounded),
            SyncEvent::ItemFound { item: rules::ItemId::OIL } => Some(Moment::Pouring),
            _ => None,
        };
        for player in party.all() {
            if let Some(sway) = sways.get_mut(player.entity) {
                sway.lately = outbox.to(player).iter().filter_map(moment).collect();
            }
        }
    }
}

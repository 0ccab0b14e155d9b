//! Saves and restores the components and resources that only some creatures, players or games have.

use specs::prelude::*;
use woodlands_core::common::Scoring;

use super::components::*;
use super::enemies::{
    CreptDistance, DownedUntil, DrawnTo, Footprints, GiftsFrom, HomeLog, LastHeard, MirroredPosition, Stare,
    SweepClocks, SwoopTarget, ThreadTouch,
};
use super::resources::{
    GameContext, Lamp, LampId, Lamps, LegFirstId, LegTracker, MemberState, Party, Player, ScoreTrackers, SwitchState,
    Switches,
};

macro_rules! creature_state {
    ($($field:ident: $Component:ty,)*) => {
        /// The components that creatures' own systems put on a creature or a player. They last until the leg ends.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct CreatureState { $(pub $field: Option<$Component>),* }

        impl CreatureState {
            pub(super) fn save(world: &World, entity: Entity) -> Self {
                Self { $($field: get(world, entity)),* }
            }

            pub(super) fn restore(self, world: &World, entity: Entity) {
                $(set(world, entity, self.$field);)*
            }
        }
    };
}

creature_state! {
    crept_distance: CreptDistance,
    decoy: Decoy,
    downed_until: DownedUntil,
    drawn_to: DrawnTo,
    footprints: Footprints,
    gifts_from: GiftsFrom,
    home_log: HomeLog,
    last_heard: LastHeard,
    mirrored_position: MirroredPosition,
    pinned_until: PinnedUntil,
    stare: Stare,
    swoop_target: SwoopTarget,
    thread_touch: ThreadTouch,
}

/// A player's lantern, shop and rules. The first three are saved only if they differ from their defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerState {
    pub flame: Option<Flame>,
    pub shop: Option<Shop>,
    pub sent_lights: Option<SentLights>,
    pub rule_state: Option<RuleState>,
}

impl PlayerState {
    pub(super) fn save(world: &World, entity: Entity) -> Self {
        Self {
            flame: get(world, entity).filter(is_changed),
            shop: get(world, entity).filter(is_changed),
            sent_lights: get(world, entity).filter(is_changed),
            rule_state: get(world, entity),
        }
    }

    pub(super) fn restore(self, world: &World, entity: Entity) {
        set_or_default(world, entity, self.flame);
        set_or_default(world, entity, self.shop);
        set_or_default(world, entity, self.sent_lights);
        set(world, entity, self.rule_state);
    }
}

/// What a player has only in a party. Restoring the default gives a new member's values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartyMemberState {
    pub member_state: Option<MemberState>,
    pub name: Option<PlayerName>,
    pub latency: Option<Latency>,
    pub rate_limits: Option<RateLimits>,
    pub record: Option<PartyRecord>,
    pub sent_party_state: Option<SentPartyState>,
    pub helping: Option<Helping>,
}

impl PartyMemberState {
    pub(super) fn save(world: &World, player: Player) -> Self {
        if !world.fetch::<GameContext>().options.is_party {
            return Self::default();
        }
        Self {
            member_state: Some(world.fetch::<Party>().member_state(player)),
            name: get(world, player.entity),
            latency: get(world, player.entity),
            rate_limits: get(world, player.entity),
            record: get(world, player.entity),
            sent_party_state: get(world, player.entity),
            helping: get(world, player.entity),
        }
    }

    pub(super) fn restore(self, world: &World, player: Player) {
        if world.fetch::<GameContext>().options.is_party {
            *world.fetch_mut::<Party>().member_state_mut(player) = self.member_state.unwrap_or_default();
            set_or_default(world, player.entity, self.name);
            set_or_default(world, player.entity, self.latency);
            set_or_default(world, player.entity, self.rate_limits);
            set_or_default(world, player.entity, self.record);
            set_or_default(world, player.entity, self.sent_party_state);
            set(world, player.entity, self.helping);
        }
    }
}

/// The resources that change during play. The last three exist only in a level with legs or scorecards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResourceState {
    pub sweep_clocks: SweepClocks,
    pub lamps: Option<Vec<(LampId, Lamp)>>,
    /// `None` in a game without switches.
    pub switches: Option<SwitchState>,
    pub leg_tracker: Option<LegTracker>,
    pub leg_first_id: Option<LegFirstId>,
    pub score_trackers: Option<ScoreTrackers>,
}

impl ResourceState {
    pub(super) fn save(world: &World) -> Self {
        let options = world.fetch::<GameContext>().options;
        let has_scorecards = options.scoring == Scoring::Scorecard;
        let lamps: Vec<_> = world.fetch::<Lamps>().all().collect();
        let switches = world.fetch::<Switches>();
        Self {
            switches: switches.switch_index.is_used.then(|| switches.state.clone()),
            sweep_clocks: SweepClocks::clone(&world.fetch()),
            lamps: (!lamps.is_empty()).then_some(lamps),
            leg_tracker: options.has_legs.then(|| LegTracker::clone(&world.fetch())),
            leg_first_id: options.has_legs.then(|| *world.fetch::<LegFirstId>()),
            score_trackers: has_scorecards.then(|| ScoreTrackers::clone(&world.fetch())),
        }
    }

    /// Restores what lasts from one leg to the next.
    pub(super) fn restore_progress(&self, world: &mut World) -> Result<(), String> {
        let options = world.fetch::<GameContext>().options;
        let has_scorecards = options.scoring == Scoring::Scorecard;
        if options.has_legs {
            world.insert(self.leg_tracker.clone().unwrap_or_default());
            world.insert(self.leg_first_id.unwrap_or_default());
        } else if self.leg_tracker.is_some() || self.leg_first_id.is_some() {
            return Err("it has progress through legs, and its level has none".to_owned());
        }
        if has_scorecards {
            world.insert(self.score_trackers.clone().unwrap_or_default());
        } else if self.score_trackers.is_some() {
            return Err("it has scorecards, and its level has none".to_owned());
        }
        Ok(())
    }

    /// Restores what lasts only until the leg ends.
    pub(super) fn restore_within_leg(self, world: &mut World) {
        world.insert(self.sweep_clocks);
        world.insert(Lamps::new(self.lamps.unwrap_or_default()));
    }
}

fn get<C: Component + Clone>(world: &World, entity: Entity) -> Option<C> {
    world.read_storage().get(entity).cloned()
}

fn set<C: Component>(world: &World, entity: Entity, component: Option<C>) {
    match component {
        Some(component) => insert(&mut world.write_storage(), entity, component),
        None => drop(world.write_storage::<C>().remove(entity)),
    }
}

fn set_or_default<C: Component + Default>(world: &World, entity: Entity, component: Option<C>) {
    insert(&mut world.write_storage(), entity, component.unwrap_or_default());
}

fn is_changed<C: Default + PartialEq>(component: &C) -> bool {
    *component != C::default()
}

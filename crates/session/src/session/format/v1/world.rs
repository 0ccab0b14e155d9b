//! Format 1: the server state of a keyframe.

use woodlands_core::common::{Body, Breath, EnemyKind, EnemyState, JumpState};
use woodlands_core::grid::{Heading, Point, Ratio, Studs, Ticks, Tile};
use woodlands_game::protocol::NetworkId;
use woodlands_game::server::enemies::{DownedUntil, GiftsFrom, SweepClocks};
use woodlands_game::server::extra_state::{CreatureState, PartyMemberState, PlayerState, ResourceState};
use woodlands_game::server::snapshot::{SavedEnemy, SavedPlayer};
use woodlands_game::server::{self, WorldSnapshot, components as live};

use super::client::GroundChanges;
use super::stats::Stats;
use super::tick::{Debuff, Ending, Intent, Stance, Vitals};
use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct World {
        ticks: Ticks, next_id: u32, players: Vec<PlayerRecord>, enemies: Vec<EnemyRecord>, gone: Vec<u32>,
        dropped: Vec<u32>, debuffs: Vec<(u32, Attached)>, sweeps: Sweeps, litter: GroundChanges,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Sweeps = SweepClocks {
        entered: Vec<usize>, waiting: Vec<(Ticks, usize)>,
        #[serde(skip_serializing_if = "Option::is_none")] rests_until: Option<Ticks>,
    }

    struct Attached = live::Attached { kind: Debuff, target: u32, source: u32, level: u8, until: Ticks }

    struct PlayerRecord { at: Point, player: Player, told: LastSent }

    #[derive(Default)]
    #[serde(default)]
    struct Player {
        id: u32, intent: Intent, gaze: Heading, stance: Stance, #[serde(rename = "traits")] stats: Stats,
        health: u16, breath: Ratio,
        dread: Ratio, exposed_for: Ticks, lands_at: Ticks, can_jump_at: Ticks, sees: Vec<u32>, snare: Option<Snare>,
        drag: Option<Drag>, control: Option<Control>, knock: Option<Knock>, grace_until: Ticks, rescue: Option<Rescue>,
        pockets: [Option<usize>; 3], charms: Vec<(usize, Ticks)>, boons: Vec<usize>, offer: Vec<usize>,
        givers: Vec<u32>, journey: Journey, ending: Option<Ending>,
    }

    struct Snare = live::Snare { by: u32, anchor: Point, taut: bool }

    struct Drag = live::Drag {
        by: u32, towards: Option<Point>, progress: Ratio, next_struggle: Ticks, pulled_for: Ticks,
    }

    struct Control = live::Compulsion { by: u32, towards: Point }

    struct Knock = live::Knock { velocity: Point, until: Ticks }

    struct Rescue = live::Rescue { of: u32, until: Ticks }

    #[derive(Default)]
    #[serde(default)]
    struct Journey = live::Journey {
        tile: Option<Tile>, chunk: usize, node: usize, furthest_node: usize, campfires: Vec<Tile>,
        signs: Vec<(usize, usize)>, saved: u32,
    }

    #[derive(Default)]
    #[serde(default)]
    struct LastSent = live::LastSent {
        entities: Vec<u32>, at: Option<Point>, facing: (Heading, Intent), stance: Stance, vitals: Vitals,
        pockets: [Option<usize>; 3], has_ended: bool,
    }

    struct EnemyRecord {
        id: u32, kind: EnemyKind, life: Life, #[serde(default)] observed: ObservedBy, route: Option<Route>,
        route_index: Option<usize>, lethal: Option<Lethal>, downed_until: Option<Ticks>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Life = server::EnemyStatus {
        at: Point, velocity: Point, state: EnemyState, since: Ticks, cooldown_until: Ticks, target: Option<u32>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct ObservedBy = live::ObservedBy { players: Vec<u32>, lately: Vec<(u32, Ticks)> }

    enum Route = live::PatrolNodes { Round(stops: Vec<Point>), TrailTo(node: usize) }

    struct Lethal { touch: Option<Touch> }

    struct Touch = live::Touch { reach: Studs, spares: Spared }

    enum Spared = live::Spared { Nobody, Hidden, HiddenHeldOrOnPath }
}

impl Stored<WorldSnapshot> for World {
    fn store(live: &WorldSnapshot) -> Self {
        Self {
            ticks: live.ticks,
            next_id: live.next_id.0,
            players: Stored::store(&live.players),
            enemies: Stored::store(&live.enemies),
            gone: Stored::store(&live.gone),
            dropped: Stored::store(&live.dropped),
            debuffs: Stored::store(&live.debuffs),
            sweeps: Stored::store(&live.resources.sweep_clocks),
            litter: Stored::store(&live.ground),
        }
    }

    fn load(self) -> Loaded<WorldSnapshot> {
        if self.players.is_empty() || !self.players.is_sorted_by(|one, next| one.player.id < next.player.id) {
            return Err("its players are missing or out of order");
        }
        Ok(WorldSnapshot {
            ticks: self.ticks,
            next_id: self.next_id.load()?,
            players: self.players.load()?,
            enemies: self.enemies.load()?,
            gone: self.gone.load()?,
            dropped: self.dropped.load()?,
            debuffs: self.debuffs.load()?,
            ground: self.litter.load()?,
            resources: ResourceState { sweep_clocks: self.sweeps.load()?, ..ResourceState::default() },
            checkpoint: None,
        })
    }
}

impl Stored<SavedPlayer> for PlayerRecord {
    fn store(saved: &SavedPlayer) -> Self {
        let SavedPlayer { body, dread, held, modifiers, .. } = saved;
        let player = Player {
            id: saved.id.0,
            intent: Stored::store(&body.intent),
            gaze: body.gaze,
            stance: Stored::store(&saved.stance),
            stats: Stored::store(&saved.stats),
            health: saved.health,
            breath: body.breath.left,
            dread: dread.level,
            exposed_for: dread.exposed_for,
            lands_at: body.leap.lands_at,
            can_jump_at: body.leap.next_at,
            sees: Stored::store(&saved.reported),
            snare: Stored::store(&held.get::<live::Snare>()),
            drag: Stored::store(&held.get::<live::Drag>()),
            control: Stored::store(&held.get::<live::Compulsion>()),
            knock: Stored::store(&held.get::<live::Knock>()),
            grace_until: held.grace_until,
            rescue: Stored::store(&saved.rescue),
            pockets: Stored::store(&saved.pockets),
            charms: Stored::store(&modifiers.items),
            boons: Stored::store(&modifiers.boons),
            offer: Stored::store(&modifiers.offer),
            givers: saved.creature_state.gifts_from.iter().flat_map(|gifts| &gifts.0).map(|bush| bush.0).collect(),
            journey: Stored::store(&saved.journey),
            ending: Stored::store(&saved.ending),
        };
        Self { at: body.at, player, told: Stored::store(&saved.sent) }
    }

    fn load(self) -> Loaded<SavedPlayer> {
        let Self { at, player, told } = self;
        let mut held = live::Held::default();
        held.grace_until = player.grace_until;
        hold::<live::Snare>(&mut held, player.snare.load()?);
        hold::<live::Drag>(&mut held, player.drag.load()?);
        hold::<live::Compulsion>(&mut held, player.control.load()?);
        hold::<live::Knock>(&mut held, player.knock.load()?);
        let breath = Breath { left: player.breath, is_winded: player.stance.winded };
        let leap = JumpState { lands_at: player.lands_at, next_at: player.can_jump_at };
        let items = player.charms.load()?;
        let boons = player.boons.load()?;
        let offer = player.offer.load()?;
        let gifts = GiftsFrom(player.givers.into_iter().map(NetworkId).collect());
        let gifts_from = (!gifts.0.is_empty()).then_some(gifts);
        Ok(SavedPlayer {
            id: player.id.load()?,
            ending: player.ending.load()?,
            body: Body { at, gaze: player.gaze, intent: player.intent.load()?, breath, leap },
            stance: player.stance.load()?,
            stats: player.stats.load()?,
            health: player.health,
            dread: live::Dread { level: player.dread, exposed_for: player.exposed_for },
            reported: player.sees.load()?,
            held,
            rescue: player.rescue.load()?,
            pockets: player.pockets.load()?,
            modifiers: live::Modifiers { items, boons, offer },
            journey: player.journey.load()?,
            sent: told.load()?,
            player_state: PlayerState::default(),
            party_state: PartyMemberState::default(),
            creature_state: CreatureState { gifts_from, ..CreatureState::default() },
        })
    }
}

fn hold<G: live::GripKind>(held: &mut live::Held, grip: Option<G>) {
    if let Some(grip) = grip {
        held.set(grip);
    }
}

impl Stored<SavedEnemy> for EnemyRecord {
    fn store(saved: &SavedEnemy) -> Self {
        Self {
            id: saved.id.0,
            kind: saved.kind,
            life: Stored::store(&saved.status),
            observed: Stored::store(&saved.observed),
            route: Stored::store(&saved.route),
            route_index: saved.route_index,
            lethal: saved.lethal.map(|lethal| Lethal { touch: Stored::store(&lethal.0) }),
            downed_until: saved.creature_state.downed_until.as_ref().map(|until| until.0),
        }
    }

    fn load(self) -> Loaded<SavedEnemy> {
        Ok(SavedEnemy {
            id: self.id.load()?,
            kind: self.kind,
            status: self.life.load()?,
            observed: self.observed.load()?,
            route: self.route.load()?,
            route_index: self.route_index,
            lethal: self.lethal.map(|lethal| lethal.touch.load().map(live::IsLethal)).transpose()?,
            creature_state: CreatureState {
                downed_until: self.downed_until.map(DownedUntil),
                ..CreatureState::default()
            },
        })
    }
}

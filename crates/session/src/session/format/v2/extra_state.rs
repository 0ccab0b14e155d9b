//! Format 2: the server state of one player, one enemy or the whole game that format 1 has no field for.

use serde::{Deserialize, Serialize};
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Heading, Point, Ratio, Studs, Ticks, Tile};
use woodlands_game::protocol::Status;
use woodlands_game::server::extra_state::{CreatureState, PartyMemberState, PlayerState, ResourceState};
use woodlands_game::server::{components, enemies, resources};

use super::lantern_state::{Lights, ShopEntry, Shutter};
use super::legs::LegProgress;
use super::modifier_state::ModifierId;
use super::party_state::{Assist, FriendUpdate, Lens, PlayerStatus};
use super::rule_progress::RuleProgress;
use super::scorecard::{OtherHarm, Scorecard};
use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::tuning::Condition;
use crate::session::format::v3::switches::SwitchState;

/// Declares `ExtraState`, and its conversions from and to each live struct. A live struct is listed in full, with the
/// fields that format 1 stores after `except`, so a new field does not compile until it is stored.
macro_rules! extra_state {
    ($($Live:ident by $store:ident $load:ident { $($name:literal $field:ident: $Type:ty,)* } except { $($older:ident)* })*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct ExtraState {
            $($(#[serde(rename = $name, skip_serializing_if = "Option::is_none")] $field: Option<$Type>,)*)*
        }

        impl ExtraState {
            pub fn is_empty(&self) -> bool {
                $($(self.$field.is_none())&&*)&&*
            }
            $(
                pub fn $store(&mut self, $Live { $($field,)* $($older: _,)* }: &$Live) {
                    $(self.$field = Stored::store($field);)*
                }

                /// Moves its values into the live struct.
                pub fn $load(&mut self, live: &mut $Live) -> Loaded<()> {
                    $(live.$field = self.$field.take().load()?;)*
                    Ok(())
                }
            )*
        }
    };
}

extra_state! {
    CreatureState by store_creature load_creature {
        "crept" crept_distance: Studs,
        "decoy" decoy: Tile,
        "spoor" footprints: Vec<Point>,
        "lodging" home_log: Tile,
        "last_heard" last_heard: Point,
        "likeness" mirrored_position: (Point, Ticks),
        "pinned" pinned_until: Ticks,
        "stoop" swoop_target: u32,
        "tremor" thread_touch: Point,
        "stare" stare: Stare,
        "drawn_to" drawn_to: Point,
    } except { downed_until gifts_from }

    PlayerState by store_player load_player {
        "flame" flame: Flame,
        "stall" shop: Vec<ShopEntry>,
        "lights" sent_lights: Lights,
        "sway" rule_state: RuleState,
    } except {}

    PartyMemberState by store_party_member load_party_member {
        "fate" member_state: MemberState,
        "name" name: String,
        "latency" latency: Latency,
        "manners" rate_limits: RateLimits,
        "tale" record: PartyRecord,
        "told_of_party" sent_party_state: SentPartyState,
        "helping" helping: Helping,
    } except {}

    ResourceState by store_resources load_resources {
        "lamps" lamps: Lamps,
        "switches" switches: SwitchState,
        "road" leg_tracker: LegTracker,
        "first_of_leg" leg_first_id: u32,
        "feats" score_trackers: Vec<(u32, ScoreTracker)>,
    } except { sweep_clocks }
}

stored! {
    #[serde(deny_unknown_fields)]
    struct Flame = components::Flame { shutter: Shutter, drops: Option<i64>, dimming: Dimming, asked: Dimming }

    #[serde(deny_unknown_fields)]
    struct Dimming = components::Dimming { reach: Ratio, most: Option<Studs>, thirst: Ratio, halo: Studs, sip: u16 }

    #[serde(deny_unknown_fields)]
    struct RuleState = components::RuleState {
        #[serde(rename = "clauses")] rules_in_progress: Vec<((ModifierId, usize), RuleProgress)>,
        #[serde(rename = "lately")] recent_events: Vec<Condition>,
        #[serde(rename = "signs")] last_notices: Vec<(ModifierId, Ticks)>,
        #[serde(rename = "bargains")] used_shrines: Vec<(usize, Tile)>,
        #[serde(rename = "sentry")] companion: Option<u32>,
        #[serde(rename = "is_endowed")] has_starting_boons: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] level_rules: Vec<usize>,
    }

    #[serde(deny_unknown_fields)]
    struct MemberState = resources::MemberState {
        state: Status, away_since: Option<Ticks>, downed_until: Ticks, has_fallen: bool, safe_until: Ticks,
        came_at: Option<Ticks>, returned_at: Option<Ticks>, #[serde(rename = "eyes")] spectating: Option<u32>,
    }

    #[serde(deny_unknown_fields)]
    struct Latency = components::Latency { allowance: Ticks, late_at: Option<Ticks> }

    #[serde(deny_unknown_fields)]
    struct RateLimits = components::RateLimits { said_until: Ticks, next_point: Ticks }

    #[serde(deny_unknown_fields)]
    struct PartyRecord = components::PartyRecord {
        raised: Vec<u32>, freed: u32, falls: u32, #[serde(rename = "felled_by")] downed_by: Option<EnemyKind>,
    }

    #[serde(deny_unknown_fields)]
    struct SentPartyState = components::SentPartyState {
        #[serde(rename = "lot")] status: PlayerStatus, friends: Vec<SentFriendState>,
    }

    #[serde(deny_unknown_fields)]
    struct SentFriendState = components::SentFriendState {
        #[serde(rename = "news")] update: Option<FriendUpdate>, at: Option<Point>, gaze: Option<Heading>,
    }

    #[serde(deny_unknown_fields)]
    struct Helping = components::Helping {
        #[serde(rename = "aid")] assist: Assist, #[serde(rename = "is_raising")] is_reviving: bool,
    }

    #[serde(deny_unknown_fields)]
    struct Lamps { lamps: Vec<(LampId, Lamp)> }

    struct Stare = enemies::Stare { lasted: Ticks, dazzle: Ticks, away: Ticks }

    enum LampId = resources::LampId { Player(player: u32, number: u32), Creature(creature: u32) }

    #[serde(deny_unknown_fields)]
    struct Lamp = resources::Lamp { at: Point, gaze: Heading, lens: Lens, until: Ticks }

    #[serde(deny_unknown_fields)]
    struct LegTracker = resources::LegTracker {
        #[serde(rename = "road")] progress: LegProgress, #[serde(rename = "told")] last_sent: LegProgress,
        next: Option<usize>,
    }

    #[serde(deny_unknown_fields)]
    struct ScoreTracker = resources::ScoreTracker {
        card: Scorecard, is_hurt: bool, detours: Vec<(usize, usize)>,
        #[serde(default, skip_serializing_if = "OtherHarm::is_none")] other_harm: OtherHarm,
    }
}

/// Converts live structs of one unnamed field, each of which is stored as that field.
macro_rules! newtypes {
    ($($module:ident::$Live:ident($Type:ty),)*) => {$(
        impl Stored<$module::$Live> for $Type {
            fn store(live: &$module::$Live) -> Self {
                Stored::store(&live.0)
            }
            fn load(self) -> Loaded<$module::$Live> {
                Ok($module::$Live(Stored::load(self)?))
            }
        }
    )*};
}

newtypes! {
    components::Decoy(Tile),
    components::PinnedUntil(Ticks),
    components::PlayerName(String),
    components::SentLights(Lights),
    components::Shop(Vec<ShopEntry>),
    enemies::CreptDistance(Studs),
    enemies::DrawnTo(Point),
    enemies::HomeLog(Tile),
    enemies::LastHeard(Point),
    enemies::SwoopTarget(u32),
    enemies::ThreadTouch(Point),
    resources::LegFirstId(u32),
    resources::ScoreTrackers(Vec<(u32, ScoreTracker)>),
}

impl Stored<enemies::Footprints> for Vec<Point> {
    fn store(live: &enemies::Footprints) -> Self {
        live.0.iter().copied().collect()
    }
    fn load(self) -> Loaded<enemies::Footprints> {
        Ok(enemies::Footprints(self.into()))
    }
}

impl Stored<enemies::MirroredPosition> for (Point, Ticks) {
    fn store(live: &enemies::MirroredPosition) -> Self {
        (live.0, live.1)
    }
    fn load(self) -> Loaded<enemies::MirroredPosition> {
        Ok(enemies::MirroredPosition(self.0, self.1))
    }
}

impl Stored<Vec<(resources::LampId, resources::Lamp)>> for Lamps {
    fn store(live: &Vec<(resources::LampId, resources::Lamp)>) -> Self {
        Self { lamps: Stored::store(live) }
    }
    fn load(self) -> Loaded<Vec<(resources::LampId, resources::Lamp)>> {
        self.lamps.load()
    }
}

//! Format 2: the state and events of a party.

use woodlands_core::common::{self, EnemyKind};
use woodlands_core::grid::{Direction, Heading, Point, Studs, Ticks};
use woodlands_game::protocol::{self, Status};

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    struct PlayerStatus = protocol::PlayerStatus {
        status: Status, downed_until: Option<Ticks>, has_fallen: bool, safe_until: Ticks, eyes: Option<u32>,
        helping: Option<Assist>, helped: Option<Assist>,
    }

    #[serde(deny_unknown_fields)]
    struct Assist = protocol::Assist { friend: u32, since: Ticks, until: Ticks }

    #[serde(deny_unknown_fields)]
    struct FriendUpdate = protocol::FriendUpdate {
        status: Status, health: u16, downed_until: Option<Ticks>, far: Option<Direction>, is_held: bool,
        is_hiding: bool, lens: Option<Lens>, helps: Option<u32>,
    }

    struct Friend = protocol::Friend {
        id: u32, name: String, at: Point, gaze: Heading, status: Status, health: u16, downed_until: Option<Ticks>,
        far: Option<Direction>, is_held: bool, is_hiding: bool, lens: Option<Lens>, helps: Option<u32>,
    }

    #[serde(deny_unknown_fields)]
    struct Lens = common::Lens { cone: i32, reach: Studs, halo: Studs, mirror: bool }

    enum PartyEvent = protocol::PartyEvent {
        Came(who: u32), Left(who: u32), Fell(who: u32), Lost(who: u32), Returned(who: u32), Escaped(who: u32),
        Raised { who: u32, by: u32 }, Freed { who: u32, by: u32 }, Gave { by: u32, to: u32, item: usize },
    }

    struct ChatLine = protocol::ChatLine { by: u32, text: String, at: Ticks }

    struct PointMarker = protocol::PointMarker { by: u32, at: Point, kind: Option<EnemyKind>, since: Ticks }

    struct PlayerSummary = protocol::PlayerSummary {
        who: u32, name: String, status: Status, raised: Vec<u32>, freed: u32, falls: u32, saved: u32,
        killer: Option<EnemyKind>, score: u64,
    }

    #[derive(Default)]
    struct PartyState = protocol::PartyState {
        name: String, #[serde(rename = "lot")] own: PlayerStatus, friends: Vec<Friend>, chat: Vec<ChatLine>,
        #[serde(rename = "pointings")] markers: Vec<PointMarker>, #[serde(rename = "tales")] summaries: Vec<PlayerSummary>,
    }
}

//! Format 2: the state and events of a party.

use crate::grid::{Direction, Heading, Point, Studs, Ticks};
use crate::protocol::{self, Status};
use crate::rules::{self, EnemyKind};
use crate::session::record::stored::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    struct Lot = protocol::Lot {
        status: Status, downed_until: Option<Ticks>, has_fallen: bool, safe_until: Ticks, eyes: Option<u32>,
        helping: Option<Aid>, helped: Option<Aid>,
    }

    struct Aid = protocol::Aid { friend: u32, since: Ticks, until: Ticks }

    struct FriendNews = protocol::FriendNews {
        status: Status, health: u16, downed_until: Option<Ticks>, far: Option<Direction>, is_held: bool,
        is_hiding: bool, lens: Option<Lens>, helps: Option<u32>,
    }

    struct Friend = protocol::Friend {
        id: u32, name: String, at: Point, gaze: Heading, status: Status, health: u16, downed_until: Option<Ticks>,
        far: Option<Direction>, is_held: bool, is_hiding: bool, lens: Option<Lens>, helps: Option<u32>,
    }

    struct Lens = rules::Lens { cone: i32, reach: Studs, halo: Studs, mirror: bool }

    enum Tiding = protocol::Tiding {
        Came(who: u32), Left(who: u32), Fell(who: u32), Lost(who: u32), Returned(who: u32), Escaped(who: u32),
        Raised { who: u32, by: u32 }, Freed { who: u32, by: u32 }, Gave { by: u32, to: u32, item: usize },
    }

    struct Remark = protocol::Remark { by: u32, text: String, at: Ticks }

    struct Pointing = protocol::Pointing { by: u32, at: Point, kind: Option<EnemyKind>, since: Ticks }

    struct Deeds = protocol::Deeds {
        who: u32, name: String, status: Status, raised: Vec<u32>, freed: u32, falls: u32, saved: u32,
        killer: Option<EnemyKind>, score: u64,
    }

    #[derive(Default)]
    struct Company = protocol::Company {
        name: String, lot: Lot, friends: Vec<Friend>, chat: Vec<Remark>, pointings: Vec<Pointing>, tales: Vec<Deeds>,
    }
}

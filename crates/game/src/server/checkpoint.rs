//! Turns a checkpoint into the game that a death goes back to, and tells the clients of it.

use woodlands_core::common::{EnemyKind, Intent};
use woodlands_core::grid::{Ticks, Tile};

use super::components::{Held, Journey, LastSent};
use super::extra_state::{CreatureState, PlayerState};
use super::resources::{MemberState, SwitchIndex};
use super::snapshot::{SavedPlayer, WorldSnapshot};
use crate::protocol::{Belongings, LegProgress, PartyEvent, Status, SyncEvent};

/// The checkpoint as it would be at tick `now`, for the players of the game that is `lost`.
pub fn rewound(checkpoint: &WorldSnapshot, lost: &WorldSnapshot, now: Ticks) -> WorldSnapshot {
    let mut game = checkpoint.clone();
    game.delay(now - checkpoint.ticks);
    game.next_id = game.next_id.max(lost.next_id);
    game.debuffs.clear();
    let stands = |it: &&SavedPlayer| it.party_state.member_state.unwrap_or_default().state == Status::Standing;
    let then = std::mem::take(&mut game.players);
    for player in &lost.players {
        let own = then.iter().find(|it| it.id == player.id).cloned();
        let saved = own.or_else(|| then.iter().find(stands).map(|friend| newcomer(player, friend)));
        game.players.extend(saved.map(|saved| returning(saved, player)));
    }
    if let Some(switches) = &mut game.resources.switches {
        switches.asked_at = None;
        switches.asked.clear();
    }
    game
}

/// A player who joined after the checkpoint starts beside a friend, with as much oil, their own boons and empty pockets.
fn newcomer(player: &SavedPlayer, friend: &SavedPlayer) -> SavedPlayer {
    let mut party_state = player.party_state.clone();
    party_state.member_state = party_state.member_state.map(|_| MemberState::default());
    SavedPlayer {
        id: player.id,
        body: friend.body,
        stance: friend.stance,
        stats: player.stats,
        health: player.stats.health,
        journey: Journey { saved: 0, signs: Vec::new(), ..friend.journey.clone() },
        modifiers: player.modifiers.clone(),
        player_state: PlayerState { flame: friend.player_state.flame, ..player.player_state.clone() },
        creature_state: CreatureState::default(),
        party_state,
        ..SavedPlayer::default()
    }
}

/// A player comes back free and standing still. Their connection is as it is now, and they are told everything afresh.
fn returning(mut saved: SavedPlayer, now: &SavedPlayer) -> SavedPlayer {
    saved.body.intent = Intent { walk: None, ..now.body.intent };
    saved.held = Held::default();
    saved.rescue = None;
    saved.reported.clone_from(&now.reported);
    saved.sent = LastSent::default();
    saved.player_state.sent_lights = None;
    let member = std::mem::replace(&mut saved.party_state, now.party_state.clone()).member_state;
    let away_since = now.party_state.member_state.and_then(|it| it.away_since);
    saved.party_state.member_state = member.map(|member| MemberState { away_since, ..member });
    saved.party_state.sent_party_state = None;
    saved.party_state.helping = None;
    saved.party_state.record.iter_mut().for_each(|record| record.downed_by = None);
    saved
}

/// The events that bring a client back to the checkpoint, apart from those that a newcomer gets anyway.
pub fn briefing(
    game: &WorldSnapshot,
    switch_index: &SwitchIndex,
    player: &SavedPlayer,
    killer: Option<EnemyKind>,
) -> Vec<SyncEvent> {
    let road = game.resources.leg_tracker.as_ref().map(|tracker| &tracker.progress);
    let leg = road.map_or(0, LegProgress::leg);
    let shrines = player.player_state.rule_state.iter().flat_map(|state| &state.used_shrines);
    let used_shrines: Vec<Tile> = shrines.filter(|&&(of, _)| of == leg).map(|&(_, tile)| tile).collect();
    let kept = Box::new(Belongings {
        boons: player.modifiers.boons.clone(),
        offer: player.modifiers.offer.clone(),
        active_items: player.modifiers.items.clone(),
        used_shrines,
        saved: player.journey.saved,
    });
    let mut events = vec![SyncEvent::WentBack { killer, kept }, SyncEvent::StatsChanged(Box::new(player.stats))];
    events.extend(road.cloned().map(SyncEvent::RoadChanged));
    // If the leg was ending, the next begins at once, and the client learns its props as it sees them.
    let stays = game.resources.leg_tracker.as_ref().is_none_or(|tracker| tracker.next.is_none());
    let told = game.resources.switches.iter().flat_map(|it| &it.told).filter(|((to, _), _)| stays && *to == player.id);
    events.extend(told.filter_map(|(&(_, id), &(is_on, at))| {
        Some(SyncEvent::PropSeen { prop: switch_index.switches.get(id)?.prop()?.shown_as?, is_on, at })
    }));
    events
}

/// Whether an event of the fatal tick is still true after going back.
pub fn outlasts_death(event: &SyncEvent) -> bool {
    matches!(
        event,
        SyncEvent::Said { .. }
            | SyncEvent::Named { .. }
            | SyncEvent::PartyEvent(PartyEvent::Left(_) | PartyEvent::Came(_))
    )
}

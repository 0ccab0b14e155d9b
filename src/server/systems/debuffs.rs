//! Debuffs: entities of their own, attached to a player until their countdown ends.
//!
//! Attaching, extending and stopping are the same for all. A kind says only how long its
//! countdown is, what it does each tick, and what to undo.

use serde::{Deserialize, Serialize};
use specs::{Join, World, WorldExt};

use crate::grid::{Ratio, Ticks};
use crate::protocol::{Debuff, NetworkId, SyncEvent};
use crate::server::components::{Classified, Position, TargetPlayer};
use crate::server::game::Game;
use crate::server::player::{Control, Player};
use crate::server::roster::Roster;
use crate::server::spawn::{despawn, give, spawn};

/// The component that makes an entity a debuff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attached {
    pub kind: Debuff,
    pub target: NetworkId,
    pub source: NetworkId,
    pub level: u8,
    /// The tick in which its countdown runs out.
    pub until: Ticks,
}

/// A player has at most one debuff of a kind: attaching another extends it.
pub fn attach_or_extend(world: &World, game: &Game, kind: Debuff, target: NetworkId, source: NetworkId) {
    if !is_on(world, kind, target) {
        attach(world, Attached { kind, target, source, level: 0, until: game.now });
    }
    for debuff in
        (&mut world.write_storage::<Attached>()).join().filter(|debuff| (debuff.kind, debuff.target) == (kind, target))
    {
        debuff.until = game.now + countdown(game, debuff);
    }
}

pub fn attach(world: &World, debuff: Attached) {
    let (entity, _) = spawn(world);
    give(world, entity, debuff);
    give(world, entity, TargetPlayer(debuff.target));
    give(world, entity, Classified);
}

pub fn is_on(world: &World, kind: Debuff, target: NetworkId) -> bool {
    world.read_storage::<Attached>().join().any(|debuff| (debuff.kind, debuff.target) == (kind, target))
}

pub fn run(world: &World) {
    let mut debuffs = world.write_storage::<Attached>();
    if debuffs.is_empty() {
        return;
    }
    let (game, ids, mut players) =
        (world.read_resource::<Game>(), world.read_storage::<NetworkId>(), world.write_storage::<Player>());
    for (debuff, &id) in (&mut debuffs, &ids).join() {
        let Some(player) = (&mut players).join().find(|player| player.id == debuff.target) else { continue };
        advance(&game, debuff);
        if game.now >= debuff.until || is_shielded(debuff, player) || !player.is_in_woods() {
            undo(debuff, player);
            despawn(world, id);
        } else {
            apply(world, &game, debuff, player);
        }
    }
}

fn is_shielded(debuff: &Attached, player: &Player) -> bool {
    let Debuff::Mindcontroller = debuff.kind;
    player.stance.safe || player.traits.ward
}

fn countdown(game: &Game, debuff: &Attached) -> Ticks {
    let (Debuff::Mindcontroller, mind) = (debuff.kind, game.tuning.mind);
    let lingering = if debuff.level < mind.control_from { mind.most.saturating_sub(mind.control_from) } else { 0 };
    Ticks(u32::from(mind.countdown) + u32::from(lingering))
}

fn advance(game: &Game, debuff: &mut Attached) {
    let (Debuff::Mindcontroller, mind) = (debuff.kind, game.tuning.mind);
    if debuff.level < mind.most {
        debuff.level += 1;
        if debuff.level == mind.control_from {
            debuff.until = game.now + countdown(game, debuff) + Ticks(mind.control.into());
        }
    }
}

fn apply(world: &World, game: &Game, debuff: &Attached, player: &mut Player) {
    let (Debuff::Mindcontroller, mind) = (debuff.kind, game.tuning.mind);
    player.tell(SyncEvent::MindControlLevel { level: Ratio::of(debuff.level.into(), mind.most.into()) });
    if debuff.level >= mind.control_from {
        let source = world.read_resource::<Roster>().entity(debuff.source);
        let at = source.and_then(|source| world.read_storage::<Position>().get(source).copied());
        player.control = at.map(|Position(towards)| Control { by: debuff.source, towards });
        player.tell(SyncEvent::MindControlled);
    }
}

fn undo(debuff: &Attached, player: &mut Player) {
    let Debuff::Mindcontroller = debuff.kind;
    player.control = None;
}

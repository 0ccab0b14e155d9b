//! The list of players, and indexing a storage by player, as in `health[player]`.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use specs::storage::MaskedStorage;
use specs::{Component, DenseVecStorage, Entity, Storage};
use woodlands_core::grid::Ticks;

use crate::protocol::{Ending, Outcome, PlayerId, Status};

#[derive(Clone, Copy)]
pub struct Player {
    pub id: PlayerId,
    pub entity: Entity,
}

#[derive(Clone, Copy)]
pub struct PlayerEntry {
    pub player: Player,
    pub ending: Option<Ending>,
    pub member_state: MemberState,
}

/// Whether a party member is standing, downed, lost or away. It never changes in a solo game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MemberState {
    /// Never `Away`: `away_since` records that, so this keeps its value until they return.
    pub state: Status,
    pub away_since: Option<Ticks>,
    pub downed_until: Ticks,
    /// They have fallen since their last new campfire.
    pub has_fallen: bool,
    pub safe_until: Ticks,
    /// When they were last placed next to a friend, and when they last respawned at a campfire.
    pub came_at: Option<Ticks>,
    pub returned_at: Option<Ticks>,
    /// The friend that they are spectating.
    pub spectating: Option<PlayerId>,
}

impl MemberState {
    pub fn status(self) -> Status {
        if self.away_since.is_some() && self.state != Status::Escaped { Status::Away } else { self.state }
    }

    pub fn lies_until(self) -> Option<Ticks> {
        (self.status() == Status::Downed).then_some(self.downed_until)
    }
}

impl PlayerEntry {
    pub fn is_in_woods(&self) -> bool {
        self.ending.is_none() && self.member_state.status().is_in_woods()
    }

    pub fn stands(&self) -> bool {
        self.ending.is_none() && self.member_state.status() == Status::Standing
    }
}

/// Every player that the game has had, in the order of their ids.
/// Systems iterate over this and not over a join, because a join's order changes after a restore.
#[derive(Default)]
pub struct Party(pub Vec<PlayerEntry>);

impl Party {
    /// The players who are standing or downed.
    pub fn in_woods(&self) -> impl Iterator<Item = Player> {
        self.0.iter().filter(|member| member.is_in_woods()).map(|member| member.player)
    }

    pub fn standing(&self) -> impl Iterator<Item = Player> {
        self.0.iter().filter(|member| member.stands()).map(|member| member.player)
    }

    pub fn all(&self) -> impl Iterator<Item = Player> {
        self.0.iter().map(|member| member.player)
    }

    pub fn find(&self, id: PlayerId) -> Option<Player> {
        self.all().find(|player| player.id == id)
    }

    pub fn member_state(&self, player: Player) -> MemberState {
        self.0[self.index_of(player)].member_state
    }

    pub fn member_state_mut(&mut self, player: Player) -> &mut MemberState {
        let place = self.index_of(player);
        &mut self.0[place].member_state
    }

    fn index_of(&self, player: Player) -> usize {
        self.0.partition_point(|member| member.player.id < player.id)
    }

    pub fn status(&self, player: Player) -> Status {
        self.member_state(player).status()
    }

    pub fn stands(&self, player: Player) -> bool {
        self.0[self.index_of(player)].stands()
    }

    /// The friend whom a player watches, or else the player.
    pub fn viewpoint(&self, player: Player) -> Player {
        self.member_state(player).spectating.and_then(|friend| self.find(friend)).unwrap_or(player)
    }

    /// Gives each lost or escaped player a friend to spectate, unless their current one is still in play.
    pub fn assign_spectators(&mut self) {
        let watchable: Vec<_> = self.standing().chain(self.in_woods()).map(|player| player.id).collect();
        for PlayerEntry { member_state, .. } in
            self.0.iter_mut().filter(|member| !member.member_state.state.is_in_woods())
        {
            member_state.spectating =
                member_state.spectating.filter(|friend| watchable.contains(friend)).or(watchable.first().copied());
        }
    }

    /// `None` until everyone's game has ended, and then an escape if anyone escaped.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.iter().try_fold(Outcome::Died, |so_far, member| {
            member.ending.map(|ending| if ending.outcome == Outcome::Escaped { Outcome::Escaped } else { so_far })
        })
    }
}

impl<C: Component, D: Deref<Target = MaskedStorage<C>>> Index<Player> for Storage<'_, C, D> {
    type Output = C;

    fn index(&self, player: Player) -> &C {
        self.get(player.entity).expect("a player has each of a player's components")
    }
}

impl<C, D> IndexMut<Player> for Storage<'_, C, D>
where
    C: Component<Storage = DenseVecStorage<C>>,
    D: DerefMut<Target = MaskedStorage<C>>,
{
    fn index_mut(&mut self, player: Player) -> &mut C {
        self.get_mut(player.entity).expect("a player has each of a player's components")
    }
}

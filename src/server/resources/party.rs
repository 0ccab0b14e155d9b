//! Who plays, and how a player's components are reached: `health[player]`.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use specs::storage::MaskedStorage;
use specs::{Component, DenseVecStorage, Entity, Storage};

use crate::protocol::{Ending, Outcome, PlayerId};

#[derive(Clone, Copy)]
pub struct Player {
    pub id: PlayerId,
    pub entity: Entity,
}

/// Every player that the game has had, in the order of their ids, and how it ended for each.
/// Systems go by this and not by a join, whose order differs after a restore.
#[derive(Default)]
pub struct Party(pub Vec<(Player, Option<Ending>)>);

impl Party {
    pub fn in_woods(&self) -> impl Iterator<Item = Player> {
        self.0.iter().filter(|(_, ending)| ending.is_none()).map(|&(player, _)| player)
    }

    pub fn all(&self) -> impl Iterator<Item = Player> {
        self.0.iter().map(|&(player, _)| player)
    }

    pub fn find(&self, id: PlayerId) -> Option<Player> {
        self.all().find(|player| player.id == id)
    }

    /// `None` while anyone is in the woods, and then an escape if anyone escaped.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.iter().try_fold(Outcome::Died, |so_far, (_, ending)| {
            ending.map(|ending| if ending.outcome == Outcome::Escaped { Outcome::Escaped } else { so_far })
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

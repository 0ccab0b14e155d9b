//! What the player carries, and what it lets them do.

use super::View;
use crate::rules::Knacks;

impl View<'_> {
    pub(crate) fn knacks(&self) -> Knacks {
        let in_use = self.me().charms.iter().filter(|&&(_, until)| self.now() < until).map(|&(item, _)| item);
        Knacks::new(self.tuning(), self.tuning().perks_of(&self.me().boons, in_use))
    }
}

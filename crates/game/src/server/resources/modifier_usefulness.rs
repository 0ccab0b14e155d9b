//! Decides whether an item or a boon could do anything for a player on the road that is left.

use woodlands_core::common::{Condition, Effect, Modifier, Perk, Property, Rule, Slots, Stats};
use woodlands_core::grid::Ratio;

use super::road_ahead::RoadAhead;

const FULL_CIRCLE: i32 = 360;
/// With fewer empty pockets, filling them is no better than the one item that a fire sells.
const WORTH_FILLING: usize = 2;

pub struct ModifierUsefulness {
    pub road: RoadAhead,
    pub stats: Stats,
    pub pockets: Slots,
    pub oil: u16,
}

impl ModifierUsefulness {
    /// Whether any part of a modifier could help. One that has nothing but drawbacks is left to its author.
    pub fn can_use(&self, modifier: &Modifier) -> bool {
        let rules = modifier.rules.iter().flat_map(|rule| self.gains_of_rule(rule));
        let mut gains = self.gains(&modifier.now, &modifier.perks).chain(rules).peekable();
        modifier.is_useful(|&kind| self.road.has(kind)) && (gains.peek().is_none() || gains.any(|acts| acts))
    }

    /// For each effect and perk that is not a drawback, whether it could act.
    fn gains(&self, effects: &[Effect], perks: &[Perk]) -> impl Iterator<Item = bool> {
        let effects = effects.iter().filter(|effect| !effect.is_drawback()).map(|effect| self.can_use_effect(effect));
        effects.chain(perks.iter().filter(|perk| !perk.is_drawback()).map(|&perk| self.can_use_perk(perk)))
    }

    fn gains_of_rule(&self, rule: &Rule) -> impl Iterator<Item = bool> {
        let can_start = rule.when.iter().all(|condition| self.can_hold(condition));
        self.gains(&rule.then, &rule.perks).chain(self.gains(&rule.finally, &[])).map(move |acts| acts && can_start)
    }

    fn can_hold(&self, condition: &Condition) -> bool {
        use Condition::*;
        match *condition {
            Using | Carrying => self.pockets.iter().any(Option::is_some),
            Hiding | Flung | Covered | Pouring | Afraid(_) => self.has_woods(),
            Low(oil) => self.has_woods() || self.oil < oil,
            _ => true,
        }
    }

    fn can_use_effect(&self, effect: &Effect) -> bool {
        match effect {
            Effect::Forage => self.pockets.iter().filter(|it| it.is_none()).count() >= WORTH_FILLING,
            Effect::Wilt(..) => self.road.has_any(Property::FrozenByLight),
            Effect::Pour(_) | Effect::Calm => self.has_woods(),
            _ => true,
        }
    }

    fn can_use_perk(&self, perk: Perk) -> bool {
        let has_dark_side = self.stats.cone < FULL_CIRCLE;
        match perk {
            Perk::Ward => self.road.has_any(Property::ControlsMind) || self.road.is_only_last_lamp(),
            Perk::Mirror | Perk::Sentry => has_dark_side,
            Perk::Halo(radius) => has_dark_side || radius > self.stats.reach,
            Perk::Thirst(_) => self.has_woods() && self.stats.thirst > Ratio::ZERO,
            Perk::Dread(_) | Perk::Fling(_) | Perk::Cloak => self.has_woods(),
            _ => true,
        }
    }

    fn has_woods(&self) -> bool {
        !self.road.is_only_last_lamp()
    }
}

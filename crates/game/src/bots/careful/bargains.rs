//! Decides which shrine bargains the careful bot accepts.

use woodlands_core::common::{Effect, Perk};
use woodlands_core::grid::Ratio;

use crate::client::{KnownShrine, View};

/// The least oil and health that a bargain may leave, and the oil at which the bot accepts more dread.
const MIN_OIL_LEFT: u16 = 30;
const MIN_HEALTH_LEFT: u16 = 60;
const DESPERATE_OIL: u16 = 20;
/// With this much oil it wants no more.
const PLENTY_OF_OIL: u16 = 60;

/// Whether the bot can afford the price and wants the reward.
pub fn is_worth_it(shrine: KnownShrine, view: &View) -> bool {
    let bargain = shrine.bargain;
    let funds = view.funds();
    let me = view.me();
    let Some(left) = funds.after_paying(&bargain.now).filter(|_| view.shrine_refusal(shrine).is_none()) else {
        return false;
    };
    let can_spare = left.oil >= funds.oil.min(MIN_OIL_LEFT) && left.health >= funds.health.min(MIN_HEALTH_LEFT);
    let is_a_curse = |perk: &Perk| match *perk {
        Perk::Harm(times) => times > Ratio::ONE,
        Perk::Dread(times) => times > Ratio::ONE && funds.oil > DESPERATE_OIL,
        Perk::Mending(times) | Perk::Breath(times) => times < Ratio::ONE,
        _ => false,
    };
    let is_wanted = |effect: &Effect| match *effect {
        Effect::Pour(_) => funds.oil < PLENTY_OF_OIL,
        Effect::Heal(health) => me.vitals.health.saturating_add(health / 2) <= me.stats.health,
        Effect::Forage => funds.items <= 1,
        Effect::Bless => bargain.rules.is_empty(),
        _ => false,
    };
    let is_a_gift = |perk: &Perk| matches!(perk, Perk::Undying | Perk::Thirst(_));
    can_spare
        && !bargain.perks.iter().any(is_a_curse)
        && (bargain.now.iter().any(is_wanted) || bargain.perks.iter().any(is_a_gift))
}

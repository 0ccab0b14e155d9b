//! The player's items and boons, and the shrines that offer more.

use super::View;
use crate::client::{Cue, CueSource, ModifierSound};
use crate::common::{DropPool, Effect, Funds, ItemId, Modifier, ModifierId, Rule, Stats};
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::Notice;

/// How long the screen shows that a modifier fired, and a thrown item's flight and dust.
const ACTIVATION_SHOWN_FOR: Ticks = Ticks::seconds(2);
const THROW_SHOWN_FOR: Ticks = Ticks(18);
/// The distances within which a shrine's candles show through trees, and its bargain can be read.
const SHRINE_VISIBLE_WITHIN: Studs = Studs::whole(30);
const SHRINE_READABLE_WITHIN: Studs = Studs::whole(12);

/// A shrine, as the player knows it.
#[derive(Clone, Copy, Debug)]
pub struct KnownShrine<'a> {
    pub tile: Tile,
    pub bargain: &'a Modifier,
    pub is_spent: bool,
}

/// Why a shrine cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrineRefusal {
    Spent,
    /// So that a key pressed to hide never accepts a bargain.
    Howl,
    TooPoor,
}

impl<'a> View<'a> {
    pub(crate) fn stats(&self) -> &'a Stats {
        &self.me().stats
    }

    /// What the player's stats would be without the perks that rules are granting at this moment.
    pub(crate) fn stats_without_rules(&self) -> Stats {
        let tuning = self.tuning();
        Stats::new(tuning, tuning.perks_of(&self.me().boons, self.active_items().map(|(item, _)| item)))
    }

    /// The used items that are still in effect, each with its remaining time.
    pub(crate) fn active_items(&self) -> impl Iterator<Item = (ItemId, Ticks)> + use<'a> {
        let now = self.now();
        self.me().charms.iter().filter(move |&&(_, until)| now < until).map(move |&(item, until)| (item, until - now))
    }

    /// The rules of the player's gear and boons, each with whether its cooldown is over.
    pub(crate) fn active_rules(&self) -> impl Iterator<Item = (&'a Rule, bool)> + use<'a> {
        let tuning = self.tuning();
        let signs = &self.client.state.tokens.signs;
        let now = self.now();
        let charms =
            (0..tuning.gear.len()).map(ModifierId::Gear).chain(self.me().boons.iter().copied().map(ModifierId::Boon));
        charms.flat_map(move |charm| {
            let has_rested = move |rest| !signs.iter().any(|&(other, when)| other == charm && now < when + rest);
            tuning.modifier(charm).rules.iter().map(move |rule| (rule, rule.rest == Ticks(0) || has_rested(rule.rest)))
        })
    }

    /// The modifiers that have fired in this game.
    pub(crate) fn activated_modifiers(&self) -> impl Iterator<Item = ModifierId> + use<'a> {
        self.client.state.tokens.signs.iter().map(|&(charm, _)| charm)
    }

    /// The modifiers that fired just now, latest first.
    pub(crate) fn recent_activations(&self) -> impl Iterator<Item = (ModifierId, Ticks)> + use<'a> {
        let now = self.now();
        self.client
            .state
            .tokens
            .signs
            .iter()
            .rev()
            .copied()
            .take_while(move |&(_, when)| now < when + ACTIVATION_SHOWN_FOR)
    }

    /// The start and end of a recent throw, and the progress of its animation.
    pub(crate) fn recent_throw(&self) -> Option<(Point, Point, Ratio)> {
        let throw = self.client.state.tokens.throw.filter(|it| self.now() < it.when + THROW_SHOWN_FOR)?;
        Some((throw.from, throw.to, Ratio::of((self.now() - throw.when).0.into(), THROW_SHOWN_FOR.0.into())))
    }

    pub(crate) fn purse(&self) -> Funds {
        let health = self.me().vitals.health;
        let items = self.me().pockets.iter().flatten().count();
        Funds { oil: self.oil().unwrap_or(0), health, items }
    }

    /// The shrines that have been seen, or shine from near enough.
    pub(crate) fn shrines(&self) -> impl Iterator<Item = KnownShrine<'a>> + use<'a> {
        let view = *self;
        self.current_leg().shrines.iter().filter_map(move |&(tile, boon)| {
            let is_spent = view.client.state.tokens.spent.contains(&tile);
            let shines = !is_spent && tile.centre().is_within(SHRINE_VISIBLE_WITHIN, view.at());
            let bargain = view.tuning().boon(boon);
            (shines || view.ground_at(tile).is_some()).then_some(KnownShrine { tile, bargain, is_spent })
        })
    }

    /// The nearest unused shrine within `radius`.
    pub(crate) fn shrine_within(&self, radius: Studs, of: Point) -> Option<KnownShrine<'a>> {
        let near = self.shrines().filter(|it| !it.is_spent && it.tile.centre().is_within(radius, of));
        near.min_by_key(|it| it.tile.centre().distance_squared(of))
    }

    /// The shrine that is near enough for its bargain to be read.
    pub(crate) fn readable_shrine(&self) -> Option<KnownShrine<'a>> {
        self.shrine_within(SHRINE_READABLE_WITHIN, self.at())
    }

    pub(crate) fn shrine_refusal(&self, shrine: KnownShrine) -> Option<ShrineRefusal> {
        Some(match () {
            () if shrine.is_spent => ShrineRefusal::Spent,
            () if self.replica().is_howl() => ShrineRefusal::Howl,
            () if self.purse().after_paying(&shrine.bargain.now).is_none() => ShrineRefusal::TooPoor,
            () => return None,
        })
    }

    /// Whether `Interact` would strike a bargain there.
    pub(crate) fn can_bargain(&self, at: Point) -> bool {
        self.shrine_within(self.tuning().player.reach, at).is_some_and(|shrine| self.shrine_refusal(shrine).is_none())
    }

    pub(super) fn modifier_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let chime = |chime, at, since| Cue { at, since, ..Cue::new(CueSource::Modifier(chime)) };
        let sign = self.recent_activations().next().map(|(charm, when)| {
            chime(
                if matches!(charm, ModifierId::Gear(_)) { ModifierSound::Omen } else { ModifierSound::Sign },
                None,
                Some(when),
            )
        });
        let thud = self.client.state.tokens.throw.filter(|_| self.recent_throw().is_some());
        let shrine = self.shrine_within(SHRINE_VISIBLE_WITHIN, self.at());
        let news =
            self.notice_cue().and_then(|news| Some(chime(self.modifier_sound_of(self.notice()?)?, None, news.since)));
        let thud = thud.map(|throw| chime(ModifierSound::Thud, Some(throw.to), Some(throw.when)));
        [sign, thud, shrine.map(|it| chime(ModifierSound::Shrine, Some(it.tile.centre()), None)), news]
            .into_iter()
            .flatten()
    }

    fn modifier_sound_of(&self, notice: Notice) -> Option<ModifierSound> {
        match notice {
            Notice::Boon(boon) => {
                (self.tuning().boon(boon).found == DropPool::Shrine).then_some(ModifierSound::Bargain)
            }
            Notice::Used(item) => ModifierSound::of(self.tuning().item(item)),
            _ => None,
        }
    }
}

impl ModifierSound {
    /// The sound of using one of the night's items, chosen by the item's effects.
    fn of(item: &Modifier) -> Option<Self> {
        let of_effect = |effect: &Effect| match effect {
            Effect::Shine(..) => Some(Self::Kindle),
            Effect::Scare(..) => Some(Self::Bell),
            Effect::Weigh => Some(Self::Toss),
            Effect::Heal(_) | Effect::Pour(_) => Some(Self::Gulp),
            _ => None,
        };
        let effects = item.now.iter().chain(item.rules.iter().flat_map(|rule| &rule.then));
        (item.found == DropPool::Night).then(|| effects.rev().find_map(of_effect).unwrap_or(Self::Spell))
    }
}

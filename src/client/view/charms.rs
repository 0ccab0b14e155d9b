//! The player's items and boons, and the shrines that offer more.

use super::View;
use crate::client::{Chime, Cue, Subject};
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::Notice;
use crate::rules::{Charm, CharmId, Clause, Effect, EnemyKind, ItemId, Knacks, Provenance, Purse};

/// How long the screen shows that a modifier fired, and a thrown item's flight and dust.
const SIGN_SHOWS: Ticks = Ticks::seconds(2);
const THROW_SHOWS: Ticks = Ticks(18);
/// The distances within which a shrine's candles show through trees, and its bargain can be read.
const SHRINE_SHINES: Studs = Studs::whole(30);
const SHRINE_TELLS: Studs = Studs::whole(12);

/// A shrine, as the player knows it.
#[derive(Clone, Copy, Debug)]
pub struct Altar<'a> {
    pub tile: Tile,
    pub bargain: &'a Charm,
    pub is_spent: bool,
}

/// Why a shrine cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Spent,
    /// So that a key pressed to hide never accepts a bargain.
    Howl,
    TooPoor,
}

impl<'a> View<'a> {
    /// Perks that a rule grants only while its condition holds are left out. Only the server tracks those.
    pub(crate) fn knacks(&self) -> Knacks {
        self.client.knacks
    }

    /// The used items that are still in effect, each with its remaining time.
    pub(crate) fn in_use(&self) -> impl Iterator<Item = (ItemId, Ticks)> + use<'a> {
        let now = self.now();
        self.me().charms.iter().filter(move |&&(_, until)| now < until).map(move |&(item, until)| (item, until - now))
    }

    /// The rules of the player's gear and boons, each with whether its cooldown is over.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = (&'a Clause, bool)> + use<'a> {
        let (tuning, signs, now) = (self.tuning(), &self.client.state.tokens.signs, self.now());
        let charms =
            (0..tuning.gear.len()).map(CharmId::Gear).chain(self.me().boons.iter().copied().map(CharmId::Boon));
        charms.flat_map(move |charm| {
            let has_rested = move |rest| !signs.iter().any(|&(other, when)| other == charm && now < when + rest);
            tuning.charm(charm).rules.iter().map(move |rule| (rule, rule.rest == Ticks(0) || has_rested(rule.rest)))
        })
    }

    /// The modifiers that have fired in this game.
    pub(crate) fn have_acted(&self) -> impl Iterator<Item = CharmId> + use<'a> {
        self.client.state.tokens.signs.iter().map(|&(charm, _)| charm)
    }

    /// The modifiers that fired just now, latest first.
    pub(crate) fn signs(&self) -> impl Iterator<Item = (CharmId, Ticks)> + use<'a> {
        let now = self.now();
        self.client.state.tokens.signs.iter().rev().copied().take_while(move |&(_, when)| now < when + SIGN_SHOWS)
    }

    /// The start and end of a recent throw, and the progress of its animation.
    pub(crate) fn throw(&self) -> Option<(Point, Point, Ratio)> {
        let throw = self.client.state.tokens.throw.filter(|it| self.now() < it.when + THROW_SHOWS)?;
        Some((throw.from, throw.to, Ratio::of((self.now() - throw.when).0.into(), THROW_SHOWS.0.into())))
    }

    pub(crate) fn purse(&self) -> Purse {
        let (health, items) = (self.me().vitals.health, self.me().pockets.iter().flatten().count());
        Purse { oil: self.oil().unwrap_or(0), health, items }
    }

    /// The shrines that have been seen, or shine from near enough.
    pub(crate) fn shrines(&self) -> impl Iterator<Item = Altar<'a>> + use<'a> {
        let view = *self;
        self.chart().shrines.iter().filter_map(move |&(tile, boon)| {
            let is_spent = view.client.state.tokens.spent.contains(&tile);
            let shines = !is_spent && tile.centre().is_within(SHRINE_SHINES, view.at());
            let bargain = view.tuning().boon(boon);
            (shines || view.ground_at(tile).is_some()).then_some(Altar { tile, bargain, is_spent })
        })
    }

    /// The nearest unused shrine within `radius`.
    pub(crate) fn shrine_within(&self, radius: Studs, of: Point) -> Option<Altar<'a>> {
        let near = self.shrines().filter(|it| !it.is_spent && it.tile.centre().is_within(radius, of));
        near.min_by_key(|it| it.tile.centre().distance_squared(of))
    }

    /// The shrine that is near enough for its bargain to be read.
    pub(crate) fn telling_shrine(&self) -> Option<Altar<'a>> {
        self.shrine_within(SHRINE_TELLS, self.at())
    }

    pub(crate) fn refusal(&self, shrine: Altar) -> Option<Refusal> {
        Some(match () {
            () if shrine.is_spent => Refusal::Spent,
            () if self.replica().creatures.iter().any(|it| it.kind == EnemyKind::PathMonster) => Refusal::Howl,
            () if self.purse().after(&shrine.bargain.now).is_none() => Refusal::TooPoor,
            () => return None,
        })
    }

    /// Whether `Interact` would strike a bargain there.
    pub(crate) fn can_bargain(&self, at: Point) -> bool {
        self.shrine_within(self.tuning().player.reach, at).is_some_and(|shrine| self.refusal(shrine).is_none())
    }

    pub(super) fn charm_cues(&self) -> impl Iterator<Item = Cue> + use<> {
        let chime = |chime, at, since| Cue { at, since, ..Cue::new(Subject::Chime(chime)) };
        let sign = self.signs().next().map(|(charm, when)| {
            chime(if matches!(charm, CharmId::Gear(_)) { Chime::Omen } else { Chime::Sign }, None, Some(when))
        });
        let thud = self.client.state.tokens.throw.filter(|_| self.throw().is_some());
        let shrine = self.shrine_within(SHRINE_SHINES, self.at());
        let news = self.news().and_then(|news| Some(chime(self.chime_of(self.notice()?)?, None, news.since)));
        let thud = thud.map(|throw| chime(Chime::Thud, Some(throw.to), Some(throw.when)));
        [sign, thud, shrine.map(|it| chime(Chime::Shrine, Some(it.tile.centre()), None)), news].into_iter().flatten()
    }

    fn chime_of(&self, notice: Notice) -> Option<Chime> {
        match notice {
            Notice::Boon(boon) => (self.tuning().boon(boon).found == Provenance::Shrine).then_some(Chime::Bargain),
            Notice::Used(item) => Chime::of(self.tuning().item(item)),
            _ => None,
        }
    }
}

impl Chime {
    /// The sound of using one of the night's items, chosen by the item's effects.
    fn of(item: &Charm) -> Option<Self> {
        let of_effect = |effect: &Effect| match effect {
            Effect::Shine(..) => Some(Self::Kindle),
            Effect::Scare(..) => Some(Self::Bell),
            Effect::Weigh => Some(Self::Toss),
            Effect::Heal(_) | Effect::Pour(_) => Some(Self::Gulp),
            _ => None,
        };
        let effects = item.now.iter().chain(item.rules.iter().flat_map(|rule| &rule.then));
        (item.found == Provenance::Night).then(|| effects.rev().find_map(of_effect).unwrap_or(Self::Spell))
    }
}

//! A player's numbers after items and boons are applied.

use serde::{Deserialize, Serialize};

use super::{BoonId, ItemId, Perk, Tuning, TuningKey};
use crate::grid::{Ratio, Speed, Studs, Ticks};

static SNARE_TELL: TuningKey<Studs> = TuningKey::named("snare.tell");
static STRUGGLE: TuningKey<Ratio> = TuningKey::named("flower.struggle");
static RESCUE: TuningKey<Ticks> = TuningKey::named("quirkymal.rescue");

/// Everything about a player that a modifier can change: the tuning's numbers, with perks applied. The server computes
/// it and sends all of it to the player's client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "each is a perk of its own")]
pub struct Stats {
    /// The cone's width in degrees.
    pub cone: i32,
    pub reach: Studs,
    /// The radius that is lit whichever way the player looks.
    pub halo: Studs,
    /// Whether a second cone shines backwards.
    pub mirror: bool,
    /// How near cracked earth must be to show.
    pub snare_tell: Studs,
    pub walk: Speed,
    pub sprint: Speed,
    pub backwards: Ratio,
    pub breath: Ticks,
    /// The breath that returns in a tick.
    pub recovery: Ratio,
    pub jump: Ticks,
    pub jump_rest: Ticks,
    pub health: u16,
    /// The dread that a tick off the path adds.
    pub dread: Ratio,
    pub struggle: Ratio,
    pub rescue: Ticks,
    pub rescue_heal: u16,
    /// Whether standing still is hiding.
    pub cloak: bool,
    /// Whether Stalkers cannot control them.
    pub ward: bool,
    /// Multiplies the oil that an open lantern burns.
    pub thirst: Ratio,
    /// Multiplies the oil that a flask gives.
    pub flask: Ratio,
    /// Multiplies the oil that a campfire asks.
    pub prices: Ratio,
    /// Multiplies the oil that opening the shutter takes.
    pub opening: Ratio,
    /// How long the shutter stays open, if it shuts by itself.
    pub flash: Option<Ticks>,
    /// How long the shutter stays stuck after it shuts.
    pub stiff: Ticks,
    /// How long a flower stays frozen once the light has left it.
    pub afterglow: Ticks,
    /// How far creatures show in the dark. They are not observed.
    pub night_eyes: Studs,
    /// Whether the eyes adjust to the dark at once.
    pub quick_eyes: bool,
    /// Multiplies the dread that the dark brings.
    pub dark_dread: Ratio,
    /// Multiplies each wound that does not kill outright.
    pub harm: Ratio,
    /// Multiplies what a campfire heals for free.
    pub mending: Ratio,
    /// How far a log throws them as they leave it.
    pub fling: Studs,
    /// How far creatures show all round, without light. They are not observed.
    pub insight: Studs,
    /// Whether a sprint in the dark is silent.
    pub hush: bool,
    /// Whether their steps make no sound, and wake nothing that waits for a weight.
    pub weightless: bool,
    /// Whether a log or a bush hides them only in the dark.
    pub betrayed: bool,
    /// Whether wounds always leave them at least 1 health.
    pub undying: bool,
    /// Whether a companion Quirkymal follows them.
    pub sentry: bool,
    /// Whether the night leaves them be: light is free and full, and no dread, depth or countdown acts.
    pub respite: bool,
    /// These came from an older session, which did not store the fields from `thirst` on.
    /// [`Self::completed_from`] supplies them.
    pub is_partial: bool,
}

impl Stats {
    /// The stats of a player who has the tuning's gear and these perks.
    pub fn new(tuning: &Tuning, perks: impl IntoIterator<Item = Perk>) -> Self {
        let player = &tuning.player;
        let mut stats = Self {
            cone: tuning.sight.cone.into(),
            reach: tuning.sight.reach,
            snare_tell: tuning.get(&SNARE_TELL),
            walk: player.walk,
            sprint: player.sprint,
            backwards: player.backwards,
            breath: player.breath,
            recovery: Ratio::per_tick(player.breath_return),
            jump: player.jump,
            jump_rest: player.jump_rest,
            health: player.health.max(1),
            dread: Ratio::per_tick(tuning.dread.fill),
            struggle: tuning.get(&STRUGGLE),
            rescue: tuning.get(&RESCUE),
            thirst: Ratio::ONE,
            flask: Ratio::ONE,
            prices: Ratio::ONE,
            opening: Ratio::ONE,
            dark_dread: Ratio::ONE,
            harm: Ratio::ONE,
            mending: Ratio::ONE,
            ..Self::default()
        };
        let perks: Vec<_> = perks.into_iter().collect();
        let gear = if perks.contains(&Perk::Respite) { &tuning.gear[..tuning.first_depth()] } else { &tuning.gear };
        let gear = gear.iter().flat_map(|modifier| modifier.perks.iter().copied());
        gear.chain(perks).for_each(|perk| stats.gain(perk));
        if stats.respite {
            stats.stiff = Ticks(0);
        }
        stats
    }

    /// Whether perks could have produced these values. No perk makes a length or speed negative, or large enough to
    /// overflow.
    pub fn is_valid(&self) -> bool {
        let lengths = [
            self.reach,
            self.halo,
            self.snare_tell,
            self.night_eyes,
            self.insight,
            self.fling,
            self.walk.stride(),
            self.sprint.stride(),
        ];
        lengths.iter().all(|length| (0..=i64::MAX / i64::from(Ratio::ONE.0)).contains(&length.0))
    }

    /// Clamps the light's size so that rendering cannot overflow. No real light comes near the limit.
    pub fn clamped(self) -> Self {
        let [reach, halo, insight] = [self.reach, self.halo, self.insight].map(|it| it.min(Studs::whole(10_000)));
        Self { reach, halo, insight, ..self }
    }

    /// Keeps the fields that every session stores, and takes the others from `computed`.
    pub fn completed_from(self, computed: &Self) -> Self {
        Self {
            thirst: computed.thirst,
            flask: computed.flask,
            prices: computed.prices,
            opening: computed.opening,
            flash: computed.flash,
            stiff: computed.stiff,
            afterglow: computed.afterglow,
            night_eyes: computed.night_eyes,
            quick_eyes: computed.quick_eyes,
            dark_dread: computed.dark_dread,
            harm: computed.harm,
            mending: computed.mending,
            fling: computed.fling,
            insight: computed.insight,
            hush: computed.hush,
            weightless: computed.weightless,
            betrayed: computed.betrayed,
            undying: computed.undying,
            sentry: computed.sentry,
            respite: computed.respite,
            ..self
        }
    }

    /// How long the eyes take to get used to the dark.
    pub fn adjusts_after(&self, tuning: &Tuning) -> Ticks {
        if self.quick_eyes || self.night_eyes > Studs(0) { Ticks(0) } else { tuning.dark.adjusts_after }
    }

    /// How far the ground then shows.
    pub fn dark_glow(&self, tuning: &Tuning) -> Studs {
        (tuning.sight.glow * tuning.dark.glow).max(self.night_eyes).min(Studs::whole(30))
    }

    fn gain(&mut self, perk: Perk) {
        match perk {
            Perk::Cone(degrees) => self.cone = self.cone.saturating_add(degrees),
            Perk::Reach(times) => self.reach = self.reach * times,
            Perk::Halo(radius) => self.halo = self.halo.max(radius),
            Perk::Mirror => self.mirror = true,
            Perk::SnareTell(radius) => self.snare_tell = self.snare_tell.max(radius),
            Perk::Pace(times) => {
                self.walk = self.walk * times;
                self.sprint = self.sprint * times;
            }
            Perk::Backwards(share) => self.backwards = share,
            Perk::Breath(times) => self.breath = self.breath * times,
            Perk::Recovery(times) => self.recovery = self.recovery * times,
            Perk::Jump(times) => self.jump = self.jump * times,
            Perk::JumpRest(times) => self.jump_rest = self.jump_rest * times,
            Perk::Health(more) => self.health = i32::from(self.health).saturating_add(more).clamp(1, 60_000) as u16,
            Perk::Dread(times) => self.dread = self.dread * times,
            Perk::Struggle(times) => self.struggle = self.struggle * times,
            Perk::Rescue(times) => self.rescue = self.rescue * times,
            Perk::RescueHeal(health) => self.rescue_heal = self.rescue_heal.saturating_add(health),
            Perk::Cloak => self.cloak = true,
            Perk::Ward => self.ward = true,
            Perk::Thirst(times) => self.thirst = self.thirst * times,
            Perk::Flask(times) => self.flask = self.flask * times,
            Perk::Opening(times) => self.opening = self.opening * times,
            Perk::Flash(lasts) => self.flash = Some(lasts),
            Perk::Stiff(time) => self.stiff = self.stiff.max(time),
            Perk::Afterglow(time) => self.afterglow += time,
            Perk::NightEyes(radius) => self.night_eyes = self.night_eyes.max(radius),
            Perk::QuickEyes => self.quick_eyes = true,
            Perk::DarkDread(times) => self.dark_dread = self.dark_dread * times,
            Perk::Prices(times) => self.prices = self.prices * times,
            Perk::Harm(times) => self.harm = self.harm * times,
            Perk::Mending(times) => self.mending = self.mending * times,
            Perk::Fling(distance) => self.fling = self.fling.max(distance),
            Perk::Insight(radius) => self.insight = self.insight.max(radius),
            Perk::Hush => self.hush = true,
            Perk::Weightless => self.weightless = true,
            Perk::Betrayed => self.betrayed = true,
            Perk::Undying => self.undying = true,
            Perk::Sentry => self.sentry = true,
            Perk::Respite => self.respite = true,
        }
    }
}

impl Tuning {
    /// The index in `gear` at which the depths' modifiers begin, after the lantern's.
    pub fn first_depth(&self) -> usize {
        self.gear.len().saturating_sub(self.loadout.depth.into())
    }

    /// The perks of these boons, and of these items in use.
    pub fn perks_of<'a>(
        &'a self,
        boons: &'a [BoonId],
        in_use: impl IntoIterator<Item = ItemId> + 'a,
    ) -> impl Iterator<Item = Perk> {
        let modifiers = boons.iter().map(|&boon| self.boon(boon)).chain(in_use.into_iter().map(|item| self.item(item)));
        modifiers.flat_map(|modifier| modifier.perks.iter().copied())
    }
}

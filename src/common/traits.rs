//! A player's numbers after items and boons are applied.

use serde::{Deserialize, Serialize};

use super::{Perk, Tuning, TuningKey};
use crate::grid::{Ratio, Speed, Studs, Ticks};

static SNARE_TELL: TuningKey<Studs> = TuningKey::named("snare.tell");
static STRUGGLE: TuningKey<Ratio> = TuningKey::named("flower.struggle");
static RESCUE: TuningKey<Ticks> = TuningKey::named("quirkymal.rescue");

/// The player's numbers: the tuning's, changed by perks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Traits {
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
    /// Whether Stalkers find no hold.
    pub ward: bool,
}

impl Traits {
    pub fn new(tuning: &Tuning, perks: impl IntoIterator<Item = Perk>) -> Self {
        let player = &tuning.player;
        let mut traits = Self {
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
            ..Self::default()
        };
        let gear = tuning.gear.iter().flat_map(|charm| charm.perks.iter().copied());
        gear.chain(perks).for_each(|perk| traits.gain(perk));
        traits
    }

    /// Whether perks could have produced these values. No perk makes a length or speed negative, or large enough to
    /// overflow.
    pub fn is_valid(&self) -> bool {
        let lengths = [self.reach, self.halo, self.snare_tell, self.walk.stride(), self.sprint.stride()];
        lengths.iter().all(|length| (0..=i64::MAX / i64::from(Ratio::ONE.0)).contains(&length.0))
    }

    /// Clamps the light's size so that rendering cannot overflow. No real light comes near the limit.
    pub fn clamped(self) -> Self {
        let [reach, halo] = [self.reach, self.halo].map(|it| it.min(Studs::whole(10_000)));
        Self { reach, halo, ..self }
    }

    fn gain(&mut self, perk: Perk) {
        match perk {
            Perk::Cone(degrees) => self.cone = self.cone.saturating_add(degrees),
            Perk::Reach(times) => self.reach = self.reach * times,
            Perk::Halo(radius) => self.halo = self.halo.max(radius),
            Perk::Mirror => self.mirror = true,
            Perk::SnareTell(radius) => self.snare_tell = self.snare_tell.max(radius),
            Perk::Pace(times) => (self.walk, self.sprint) = (self.walk * times, self.sprint * times),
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
            // The rest change knacks.
            _ => {}
        }
    }
}

//! What modifiers and their rules do: effects happen once, and perks last for a time.

use serde::{Deserialize, Serialize};

use crate::grid::{Ratio, Studs, Ticks};

/// Something that a modifier or a level's rule does once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Heal(u16),
    /// Frees the player from roots and vines, and disarms hidden snares within this distance.
    Cut(Studs),
    /// Empties dread.
    Calm,
    /// Fills breath.
    Refresh,
    /// Makes the woken flowers within this distance rest for this long.
    Wilt(Studs, Ticks),
    /// Fills the empty pockets.
    Forage,
    /// These three are costs: oil, health and carried items. A rule or a bargain does not fire until they can be paid.
    Spend(u16),
    Bleed(u16),
    Forfeit(u8),
    /// Adds oil.
    Pour(u16),
    /// Adds dread.
    Fright(Ratio),
    /// Gives a boon that the seed chooses.
    Bless,
    /// Removes the boon that has this effect.
    Crumble,
    /// Leaves the lantern's light where it is for this long. `TakeUp` picks it up again.
    SetDown(Ticks),
    TakeUp,
    /// The following effects apply where a throw lands, at most this far away.
    Throw(Studs),
    /// The following effects apply to each creature in the player's light.
    AtGaze,
    /// Makes a noise that is heard this far away.
    Noise(Studs),
    /// Presses on the ground, as a foot would.
    Weigh,
    /// Lights this far all round, for this long.
    Shine(Studs, Ticks),
    /// Drives off following or watching creatures within this distance, for this long.
    Scare(Studs, Ticks),
    /// Lays the first item in the pockets on the ground.
    Drop,
    /// These two set one of the level's switches. Rules see the change in the next tick.
    TurnOn(String),
    TurnOff(String),
    /// Shows a line of text.
    Say(String),
    /// Offers a choice. Each answer is paired with the flag that it turns on.
    Ask(String, Vec<(String, String)>),
    /// Moves a named enemy or figure to an area, once both places are unseen.
    Send(String, String),
    /// From now on a death goes back to this moment. Only a level's own rule can do this.
    Checkpoint,
    /// Plays a recipe from the place of a named thing.
    Sound(String, String),
    /// Sends a path monster, as soon as that is fair.
    Howl(Side),
    /// Gives the item of this name.
    Give(String),
    /// Wins the game, with these last words.
    Escape(String),
    /// Moves the player to an area of this leg at once, and frees them.
    Teleport(String),
}

impl Effect {
    /// Whether it acts on the level, and so happens once however many players there are.
    pub fn is_on_level(&self) -> bool {
        use Effect::*;
        matches!(
            self,
            TurnOn(_)
                | TurnOff(_)
                | Say(_)
                | Ask(..)
                | Send(..)
                | Checkpoint
                | Sound(..)
                | Howl(_)
                | Escape(_)
                | Teleport(_)
        )
    }

    /// Whether it is a price or a harm to the player.
    pub fn is_drawback(&self) -> bool {
        matches!(self, Self::Spend(_) | Self::Bleed(_) | Self::Forfeit(_) | Self::Fright(_))
    }

    /// The names of the switches that it mentions.
    pub fn switches(&self) -> Vec<&str> {
        match self {
            Self::TurnOn(name) | Self::TurnOff(name) | Self::Sound(_, name) | Self::Teleport(name) => vec![name],
            Self::Send(name, area) => vec![name, area],
            Self::Ask(_, answers) => answers.iter().map(|(_, flag)| flag.as_str()).collect(),
            _ => Vec::new(),
        }
    }
}

/// An end of the trail, as seen by a player who walks to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Behind,
    Ahead,
}

/// A change to a player's [`Stats`](super::Stats), whose fields say what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Perk {
    Cone(i32),
    Reach(Ratio),
    Halo(Studs),
    Mirror,
    SnareTell(Studs),
    Pace(Ratio),
    Backwards(Ratio),
    Breath(Ratio),
    Recovery(Ratio),
    Jump(Ratio),
    JumpRest(Ratio),
    Health(i32),
    Dread(Ratio),
    Struggle(Ratio),
    Rescue(Ratio),
    RescueHeal(u16),
    Cloak,
    Ward,
    Thirst(Ratio),
    Flask(Ratio),
    Prices(Ratio),
    Opening(Ratio),
    Flash(Ticks),
    Stiff(Ticks),
    Afterglow(Ticks),
    NightEyes(Studs),
    QuickEyes,
    DarkDread(Ratio),
    Harm(Ratio),
    Mending(Ratio),
    Fling(Studs),
    Insight(Studs),
    Hush,
    Weightless,
    Betrayed,
    Undying,
    Sentry,
    Respite,
}

impl Perk {
    /// Whether it leaves the player worse off.
    pub fn is_drawback(self) -> bool {
        use Perk::*;
        match self {
            Reach(times) | Pace(times) | Breath(times) | Flask(times) | Mending(times) => times < Ratio::ONE,
            Dread(times) | Thirst(times) | Harm(times) | Prices(times) => times > Ratio::ONE,
            Health(more) => more < 0,
            Stiff(_) | Betrayed => true,
            _ => false,
        }
    }
}

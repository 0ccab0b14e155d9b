//! The colours that mean something. Those of the forest are in `data/looks.ron`.

use woodlands_core::common::Ink;

use super::Colour;

const BRIGHT: u8 = Colour::BRIGHT;

#[derive(Debug)]
pub struct Palette {
    /// The background of all that is unknown or only remembered.
    pub night: Colour,
    pub panel: Colour,
    /// The empty part of a bar, and rules between things.
    pub track: Colour,
    pub text: Colour,
    pub quiet: Colour,
    pub key: Colour,
    pub memory: Colour,
    pub lantern: Colour,
    pub fire: Colour,
    pub good: Colour,
    pub warning: Colour,
    pub danger: Colour,
    /// The tint of ground that is about to be struck. It must not look like firelight.
    pub struck: Colour,
    pub dread: Colour,
    pub mind: Colour,
    pub friend: Colour,
    pub bone: Colour,
    pub bark: Colour,
    pub faded: Colour,
    /// The players' colours, by seat.
    seats: [Colour; 4],
}

impl Palette {
    pub const USUAL: Self = Self {
        night: Colour::new(0x07_090e, Colour::BLACK),
        panel: Colour::new(0x13_1620, Colour::BLACK),
        track: Colour::new(0x30_3548, Colour::BLACK + BRIGHT),
        text: Colour::new(0xd4_d2c8, Colour::WHITE),
        quiet: Colour::new(0x8a_92aa, Colour::WHITE),
        key: Colour::new(0xf4_e2b0, Colour::YELLOW + BRIGHT),
        memory: Colour::new(0x34_4266, Colour::BLUE),
        lantern: Colour::new(0xff_d98a, Colour::YELLOW + BRIGHT),
        fire: Colour::new(0xff_8a2e, Colour::RED + BRIGHT),
        good: Colour::new(0x86_e08a, Colour::GREEN + BRIGHT),
        warning: Colour::new(0xff_c44d, Colour::YELLOW + BRIGHT),
        danger: Colour::new(0xff_5f56, Colour::RED + BRIGHT),
        struck: Colour::new(0xff_5f56, Colour::RED + BRIGHT),
        dread: Colour::new(0xc4_96ff, Colour::MAGENTA + BRIGHT),
        mind: Colour::new(0xf0_7cf0, Colour::MAGENTA + BRIGHT),
        friend: Colour::new(0x86_e2ff, Colour::CYAN + BRIGHT),
        bone: Colour::new(0xff_faf0, Colour::WHITE + BRIGHT),
        bark: Colour::new(0xe6_b47c, Colour::YELLOW),
        faded: Colour::new(0xb4_b0a8, Colour::WHITE),
        seats: [
            Colour::new(0xff_8578, Colour::RED + BRIGHT),
            Colour::new(0x6c_c8ff, Colour::CYAN + BRIGHT),
            Colour::new(0xa8_f070, Colour::GREEN + BRIGHT),
            Colour::new(0xe6_9cff, Colour::MAGENTA + BRIGHT),
        ],
    };

    /// Never sets red against green: good is blue, and danger is orange.
    pub const COLOUR_BLIND: Self = Self {
        good: Colour::new(0x7c_c4ff, Colour::CYAN + BRIGHT),
        warning: Colour::new(0xf6_ea62, Colour::YELLOW + BRIGHT),
        danger: Colour::new(0xff_8c3a, Colour::RED + BRIGHT),
        struck: Colour::new(0xf0_60d8, Colour::MAGENTA + BRIGHT),
        dread: Colour::new(0xe0_a8d0, Colour::MAGENTA + BRIGHT),
        friend: Colour::new(0xb4_f0ff, Colour::CYAN + BRIGHT),
        seats: [
            Colour::new(0xff_9440, Colour::RED + BRIGHT),
            Colour::new(0x58_a8ff, Colour::CYAN + BRIGHT),
            Colour::new(0xff_f460, Colour::YELLOW + BRIGHT),
            Colour::new(0xe4_ccf4, Colour::MAGENTA + BRIGHT),
        ],
        ..Self::USUAL
    };

    /// A player's colour, by their seat.
    pub fn seat(&self, seat: usize) -> Colour {
        self.seats[seat % self.seats.len()]
    }

    pub fn ink(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Hue(degrees) => Colour::petal(degrees),
            Ink::Petal | Ink::InnerPetal | Ink::Mind => self.mind,
            Ink::Stem | Ink::Good => self.good,
            Ink::Quiet => self.quiet,
            Ink::Bark => self.bark,
            Ink::Bone => self.bone,
            Ink::Faded => self.faded,
            Ink::Friend => self.friend,
            Ink::Warning => self.warning,
            Ink::Danger => self.danger,
            Ink::Dread => self.dread,
        }
    }
}

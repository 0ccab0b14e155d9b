//! An ink: a colour, a surface, and how it is laid on what is beneath.

use super::format::Drawing;
use super::notation::Words;

/// The colours that a drawing takes from the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colours {
    /// A cloak, or outer petals.
    pub tint: [u8; 3],
    /// Inner petals.
    pub accent: [u8; 3],
    /// A colour that stains the whole figure, for a level's own variant of a creature.
    pub wash: Option<[u8; 3]>,
    pub danger: [u8; 3],
    pub warning: [u8; 3],
    pub good: [u8; 3],
    pub dread: [u8; 3],
    pub mind: [u8; 3],
    pub friend: [u8; 3],
}

impl Colours {
    pub const USUAL: Self = Self {
        tint: [214, 40, 36],
        accent: [240, 190, 200],
        wash: None,
        danger: [255, 95, 86],
        warning: [255, 196, 77],
        good: [134, 224, 138],
        dread: [196, 150, 255],
        mind: [240, 124, 240],
        friend: [134, 226, 255],
    };

    fn named(&self, name: &str) -> Option<[u8; 3]> {
        Some(match name {
            "tint" => self.tint,
            "accent" => self.accent,
            "danger" => self.danger,
            "warning" => self.warning,
            "good" => self.good,
            "dread" => self.dread,
            "mind" => self.mind,
            "friend" => self.friend,
            _ => {
                let [_, red, green, blue] = u32::from_str_radix(name.strip_prefix('#')?, 16).ok()?.to_be_bytes();
                [red, green, blue]
            }
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layering {
    /// It lies on top, and shades what is just beside it.
    #[default]
    Over,
    /// It swells out of what is beneath, with no seam.
    Join,
    /// It only colours what is there.
    Stain,
    /// It colours what is there, and hollows it.
    Carve,
    /// It removes what is there.
    Erase,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// From 0 to 1, as a screen shows it.
    pub colour: [f32; 3],
    pub layering: Layering,
    pub opacity: f32,
    /// 1 is as round as a tube, and 0 is flat.
    pub relief: f32,
    pub grain: f32,
    /// The grain runs along a stroke, or down a fill.
    pub is_fibrous: bool,
    pub gloss: f32,
    /// How much light it gives.
    pub shine: f32,
    /// The width of a blurred edge.
    pub blur: f32,
    /// How far noise pushes its edge.
    pub raggedness: f32,
    /// How far chance moves its points.
    pub shake: f32,
    /// How much chance changes its brightness.
    pub variety: f32,
    /// It fades where it is thinner than a pixel.
    pub is_fine: bool,
}

impl Ink {
    /// Reads an ink's words. Those that name other inks are looked up in `drawings`, in order.
    pub fn parse(text: &str, drawings: &[&Drawing], colours: &Colours) -> Result<Self, String> {
        let mut ink = Self { opacity: 1.0, relief: 1.0, ..Self::default() };
        ink.read(text, drawings, colours)?;
        if let Some(wash) = colours.wash {
            let brightness = ink.colour.iter().fold(0.25, |most: f32, &channel| most.max(channel));
            for (own, wash) in ink.colour.iter_mut().zip(wash) {
                *own = 0.3 * *own + 0.7 * brightness * f32::from(wash) / 255.0;
            }
        }
        Ok(ink)
    }

    pub fn brighten(&mut self, by: f32) {
        self.colour = self.colour.map(|channel| channel * by);
    }

    fn read(&mut self, text: &str, drawings: &[&Drawing], colours: &Colours) -> Result<(), String> {
        let mut words = Words::new(text);
        while let Some(word) = words.name() {
            match word {
                "over" => self.layering = Layering::Over,
                "join" => self.layering = Layering::Join,
                "stain" => self.layering = Layering::Stain,
                "carve" => self.layering = Layering::Carve,
                "erase" => self.layering = Layering::Erase,
                "x" => self.brighten(words.number()?),
                "deep" => self.colour = self.colour.map(|channel| channel * channel),
                "opacity" => self.opacity = words.number()?,
                "relief" => self.relief = words.number()?,
                "grain" | "fibre" => {
                    self.grain = words.number()?;
                    self.is_fibrous = word == "fibre";
                }
                "gloss" => self.gloss = words.number()?,
                "shine" => self.shine = words.number()?,
                "blur" => self.blur = words.number()?,
                "ragged" => self.raggedness = words.number()?,
                "shake" => self.shake = words.number()?,
                "vary" => self.variety = words.number()?,
                "fine" => self.is_fine = true,
                _ => {
                    if let Some(text) = drawings.iter().find_map(|drawing| drawing.inks.get(word)) {
                        self.read(text, drawings, colours)?;
                    } else {
                        let colour = colours.named(word).ok_or_else(|| format!("there is no ink `{word}`"))?;
                        self.colour = colour.map(|channel| f32::from(channel) / 255.0);
                    }
                }
            }
        }
        Ok(())
    }
}

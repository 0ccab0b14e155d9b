//! Chooses the colours of a GIF's patch, by cutting the set of its colours in two until there are enough parts.

use std::collections::HashMap;

use super::screenshot::Pixel;

/// The first of a GIF's 256 is the transparent one.
const MAX_COLOURS: usize = 255;

pub struct ColourTable {
    pub table: Vec<Pixel>,
    indices: HashMap<Pixel, u8>,
}

impl ColourTable {
    /// Takes colours, each with how many pixels have it. They are kept exactly if a GIF allows that many.
    pub fn of(colours: impl Iterator<Item = (Pixel, usize)>) -> Self {
        let mut counts = HashMap::<Pixel, usize>::new();
        for (colour, count) in colours {
            *counts.entry(colour).or_default() += count;
        }
        let mut families = vec![Family::of(counts.into_iter().collect())];
        while families.len() < MAX_COLOURS {
            let widest = families.iter_mut().filter(|it| it.spread > 0).max_by_key(|it| it.spread);
            let Some(widest) = widest else { break };
            let (low, high) = widest.members.iter().partition(|(colour, _)| colour[widest.channel] <= widest.middle);
            *widest = Family::of(low);
            families.push(Family::of(high));
        }
        let mut table = vec![Pixel::default()];
        let mut indices = HashMap::new();
        for family in families {
            indices.extend(family.members.iter().map(|&(colour, _)| (colour, table.len() as u8)));
            table.push(family.mean());
        }
        Self { table, indices }
    }

    /// For one of the colours that it was made of.
    pub fn index_of(&self, colour: Pixel) -> u8 {
        self.indices[&colour]
    }
}

/// Colours that will be shown as one. Nothing here depends on their order.
struct Family {
    members: Vec<(Pixel, usize)>,
    /// The channel in which they differ most, the middle of its range, and how much the difference shows.
    channel: usize,
    middle: u8,
    spread: u32,
}

impl Family {
    fn of(members: Vec<(Pixel, usize)>) -> Self {
        let mut family = Self { members, channel: 0, middle: 0, spread: 0 };
        for channel in 0..3 {
            let values = family.members.iter().map(|(colour, _)| colour[channel]);
            let least = values.clone().min().unwrap_or_default();
            let most = values.max().unwrap_or_default();
            // The eye tells dark colours apart better.
            let spread = 1024 * u32::from(most - least) / (64 + u32::from(most));
            if spread > family.spread {
                family = Self { channel, middle: least.midpoint(most), spread, ..family };
            }
        }
        family
    }

    fn mean(&self) -> Pixel {
        let pixels = self.members.iter().map(|(_, count)| count).sum::<usize>().max(1);
        let sum = |at: usize| self.members.iter().map(|(colour, count)| usize::from(colour[at]) * count).sum::<usize>();
        std::array::from_fn(|at| ((sum(at) + pixels / 2) / pixels) as u8)
    }
}

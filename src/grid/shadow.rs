//! Symmetric shadowcasting in one quarter of the circle, from a table of shadows.
//!
//! A trunk blocks the lines of sight that cross the middle of its row between its two sides. A clear
//! tile is seen if a line grazes its centre, and a trunk if any line reaches it. What each trunk
//! would hide is worked out once, so a cast only adds shadows up.

use std::array::from_fn;
use std::sync::LazyLock;

use super::Patch;

/// A set of 256 things, a bit for each.
type Bits = [u64; 4];

fn bits(has: impl Fn(usize) -> bool) -> Bits {
    from_fn(|word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum())
}

/// A set of a quarter's tiles, from the eye outwards. The row at `depth` has the columns from
/// `-depth` to `depth`, so it starts at bit `depth²`.
#[derive(Default)]
pub struct Quarter(Bits);

impl Quarter {
    /// Adds a [`Patch`]'s row, as far as it lies in the quarter.
    #[inline]
    pub fn insert_row(&mut self, depth: i32, row: u32) {
        let (start, row) = (depth.pow(2) as usize, (row & Patch::span(-depth, depth)) >> (Patch::RADIUS - depth));
        let pair = u128::from(row) << (start % 64);
        self.0[start / 64] |= pair as u64;
        self.0[(start / 64 + 1) % 4] |= (pair >> 64) as u64;
    }

    /// A row as a [`Patch`] has it.
    #[inline]
    pub fn row(&self, depth: i32) -> u32 {
        let start = depth.pow(2) as usize;
        let pair = u128::from(self.0[start / 64]) | u128::from(self.0[(start / 64 + 1) % 4]) << 64;
        ((pair >> (start % 64)) as u32) << (Patch::RADIUS - depth) & Patch::span(-depth, depth)
    }
}

/// The tiles that the eye sees, among these trunks.
pub fn in_view(Quarter(trunks): &Quarter) -> Quarter {
    let (shadows, mut dark, mut seen_trunks) = (&*SHADOWS, Shadow::default(), Bits::default());
    for (word, mut left) in trunks.iter().copied().enumerate() {
        while left != 0 {
            let bit = left.trailing_zeros() as usize;
            let shadow = &shadows[64 * word + bit];
            seen_trunks[word] |= u64::from(!dark.covers(shadow)) << bit;
            dark.add(shadow);
            left &= left - 1;
        }
    }
    Quarter(from_fn(|word| seen_trunks[word] | !trunks[word] & !(dark.west[word] & dark.east[word])))
}

/// What some trunks hide.
#[derive(Clone, Copy, Default)]
struct Shadow {
    /// The sides of all the tiles cut the quarter into thin wedges. These are the ones blocked.
    wedges: Bits,
    /// The tiles that are dark just west of their centre, and just east. It takes both to hide one,
    /// as a line may graze one trunk but not pass between two.
    west: Bits,
    east: Bits,
}

impl Shadow {
    fn covers(&self, other: &Self) -> bool {
        (0..4).fold(0, |uncovered, word| uncovered | other.wedges[word] & !self.wedges[word]) == 0
    }

    fn add(&mut self, other: &Self) {
        let union = |own: Bits, other: Bits| from_fn(|word| own[word] | other[word]);
        *self = Self {
            wedges: union(self.wedges, other.wedges),
            west: union(self.west, other.west),
            east: union(self.east, other.east),
        };
    }
}

/// The shadow of a trunk on each tile of a [`Quarter`].
static SHADOWS: LazyLock<Vec<Shadow>> = LazyLock::new(|| {
    let tiles: Vec<Slopes> = (0..256).map(Slopes::of).collect();
    let mut cuts: Vec<i32> = tiles.iter().map(|tile| tile.west.max(-Slopes::ONE)).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let shadow = |trunk: &Slopes| {
        let (west, east) = (trunk.west + 1..=trunk.east, trunk.west..trunk.east);
        let is_behind = |tile: &Slopes| tile.depth > trunk.depth;
        Shadow {
            wedges: bits(|wedge| cuts.get(wedge).is_some_and(|cut| east.contains(cut))),
            west: bits(|tile| is_behind(&tiles[tile]) && west.contains(&tiles[tile].centre)),
            east: bits(|tile| is_behind(&tiles[tile]) && east.contains(&tiles[tile].centre)),
        }
    };
    tiles.iter().map(shadow).collect()
});

/// The lines from the eye to a tile's sides and its centre, in columns for each row outwards.
struct Slopes {
    depth: i32,
    west: i32,
    centre: i32,
    east: i32,
}

impl Slopes {
    /// Twice any depth divides this, so every slope is a whole number.
    const ONE: i32 = 720_720;

    fn of(bit: i32) -> Self {
        let depth = bit.isqrt();
        let (col, half_a_tile) = (bit - depth * (depth + 1), Self::ONE / (2 * depth.max(1)));
        let centre = 2 * col * half_a_tile;
        Self { depth, west: centre - half_a_tile, centre, east: centre + half_a_tile }
    }
}

//! Symmetric shadowcasting in one quadrant, from a table of precomputed shadows.
//!
//! A trunk blocks the lines of sight that cross the middle of its row between its two sides. A trunk
//! is seen if any line reaches it, and a clear tile if one grazes its centre. What each trunk would
//! hide is worked out once, so a cast only adds shadows up.

use std::array::from_fn;
use std::sync::LazyLock;

use super::Patch;

// These sets are worked on word by word, which keeps them in registers in a build made for size.

/// A bit for each tile of a [`Quadrant`].
type Tiles = [u64; 4];
/// The sides of all the tiles cut a quadrant into 191 thin wedges. This has a bit for each.
type Wedges = [u64; 3];

fn bits<const WORDS: usize>(has: impl Fn(usize) -> bool) -> [u64; WORDS] {
    from_fn(|word| (0..64).map(|bit| u64::from(has(64 * word + bit)) << bit).sum())
}

fn union(a: Tiles, b: Tiles) -> Tiles {
    [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
}

/// Blocks more wedges. True if any of them was open.
fn block(blocked: &mut Wedges, more: Wedges) -> bool {
    let [a, b, c] = *blocked;
    *blocked = [a | more[0], b | more[1], c | more[2]];
    more[0] & !a | more[1] & !b | more[2] & !c != 0
}

/// The indices of a word's set bits, the lowest first.
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A set of a quadrant's tiles, from the eye outwards. The row at `depth` has the columns from
/// `-depth` to `depth`, so it starts at bit `depth²`.
#[derive(Default)]
pub struct Quadrant(Tiles);

impl Quadrant {
    /// Adds the part of a [`Patch`]'s row that lies in the quadrant.
    #[inline]
    pub fn insert_row(&mut self, depth: i32, row: u32) {
        let start = depth.pow(2) as usize;
        let row = (row & Patch::span(-depth, depth)) >> (Patch::RADIUS - depth);
        let pair = u128::from(row) << (start % 64);
        self.0[start / 64] |= pair as u64;
        self.0[(start / 64 + 1) % 4] |= (pair >> 64) as u64;
    }

    /// A row, in the bit layout of a [`Patch`].
    #[inline]
    pub fn row(&self, depth: i32) -> u32 {
        let start = depth.pow(2) as usize;
        let pair = u128::from(self.0[start / 64]) | u128::from(self.0[(start / 64 + 1) % 4]) << 64;
        ((pair >> (start % 64)) as u32) << (Patch::RADIUS - depth) & Patch::span(-depth, depth)
    }
}

/// The tiles that the eye sees, among these trunks.
pub fn in_view(Quadrant(trunks): &Quadrant) -> Quadrant {
    let mut seen = Tiles::default();
    let mut dark = Shadow::default();
    for (word, shadows) in SHADOWS.as_chunks::<64>().0.iter().enumerate().take(4) {
        let mut seen_trunks = 0;
        for trunk in ones(trunks[word]) {
            seen_trunks |= u64::from(block(&mut dark.wedges, shadows[trunk].wedges)) << trunk;
        }
        // A trunk that is hidden hides nothing more.
        for trunk in ones(seen_trunks) {
            dark.west = union(dark.west, shadows[trunk].west);
            dark.east = union(dark.east, shadows[trunk].east);
        }
        seen[word] = seen_trunks;
    }
    let Shadow { west, east, .. } = dark;
    let clear = |word: usize| !(trunks[word] | west[word] & east[word]);
    Quadrant(union(seen, [clear(0), clear(1), clear(2), clear(3)]))
}

/// What some trunks hide.
#[derive(Clone, Copy, Default)]
struct Shadow {
    wedges: Wedges,
    /// The tiles that are dark just west of their centre, and just east. A tile is hidden only if it is in both,
    /// because a line may graze one trunk but not pass between two.
    west: Tiles,
    east: Tiles,
}

/// The shadow of a trunk on each tile of a [`Quadrant`].
static SHADOWS: LazyLock<Vec<Shadow>> = LazyLock::new(|| {
    let tiles: Vec<Slopes> = (0..256).map(Slopes::of).collect();
    let mut cuts: Vec<i32> = tiles.iter().map(|tile| tile.west.max(-Slopes::ONE)).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let shadow = |trunk: &Slopes| {
        let west = trunk.west + 1..=trunk.east;
        let east = trunk.west..trunk.east;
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
        let col = bit - depth * (depth + 1);
        let half_a_tile = Self::ONE / (2 * depth.max(1));
        let centre = 2 * col * half_a_tile;
        Self { depth, west: centre - half_a_tile, centre, east: centre + half_a_tile }
    }
}

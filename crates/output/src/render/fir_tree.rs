//! The outline of a fir tree, for the menus' pictures.

/// The height of a tier of branches.
const TIER_ROWS: u32 = 5;

/// A fir as seen from one column of pixels. Rows count downwards.
pub struct Fir {
    pub tip: f64,
    pub foot: f64,
    pub from_trunk: f64,
}

impl Fir {
    /// Whether its widest branches could reach the column.
    pub fn is_within_reach(&self) -> bool {
        self.from_trunk <= half_width(self.foot - self.tip, TIER_ROWS - 1)
    }

    pub fn covers(&self, down: f64) -> bool {
        let from_tip = down - self.tip;
        (self.tip..=self.foot).contains(&down) && self.from_trunk <= half_width(from_tip, from_tip as u32 % TIER_ROWS)
    }
}

/// Each tier of branches starts narrower than the one above it ended.
fn half_width(from_tip: f64, row_in_tier: u32) -> f64 {
    from_tip * 0.15 + f64::from(row_in_tier) * 0.4 + 0.4
}

//! The outline of a fir tree, for the menus' pictures.

/// A fir as seen from one column of pixels. Rows count downwards.
pub struct Fir {
    pub tip: f64,
    pub foot: f64,
    pub from_trunk: f64,
}

impl Fir {
    /// Whether its widest branches could reach the column.
    pub fn is_within_reach(&self) -> bool {
        self.from_trunk <= (self.foot - self.tip) * 0.15 + 2.0
    }

    pub fn covers(&self, down: f64) -> bool {
        let from_tip = down - self.tip;
        // Each tier of branches starts narrower than the one above it ended.
        (self.tip..=self.foot).contains(&down)
            && self.from_trunk <= from_tip * 0.15 + f64::from(from_tip as u32 % 5) * 0.4 + 0.4
    }
}

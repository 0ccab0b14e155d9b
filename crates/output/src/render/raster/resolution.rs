//! How many dots a cell of the screen holds.

/// The dots across and down one cell. A cell is taken to be twice as high as it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    pub column: i32,
    pub row: i32,
}

impl Resolution {
    /// Two dots side by side make a square.
    pub const BLOCKS: Self = Self { column: 2, row: 2 };

    /// Square pixels, with this many across a cell.
    pub const fn image(column: i32) -> Self {
        Self { column, row: 2 * column }
    }
}

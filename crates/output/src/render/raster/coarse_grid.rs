//! Light, mist and stains, which change slowly from dot to dot. They are computed at the nodes of a coarse grid, and
//! spread over the dots by integer loops that the compiler vectorises.

use std::borrow::Cow;
use std::ops::Range;

use multiversion::multiversion;

use super::bitmap::{Bitmap, SIGN};
use super::projection::{Dot, Place, Projection, nearest};
use super::rgb::Light;

/// The pixels from one node to the next in an image. In blocks, each pixel is a node.
const STEP: i32 = 4;
/// The same for what has no edges, such as mist.
const COARSE_STEP: i32 = 2 * STEP;
/// A factor of 1 in fixed point.
const UNITY: f32 = 8192.0;
/// Sums of colours have this many bits after the point.
const FRACTION: i32 = 4;

/// The nodes over a part of a bitmap. They keep their places in the world as the picture scrolls.
#[derive(Clone, Default)]
pub struct Grid {
    projection: Projection,
    columns: Range<i32>,
    rows: Range<i32>,
    step: Dot,
    /// The dot of the first node.
    first: Dot,
    width: usize,
    height: usize,
}

impl Grid {
    pub fn whole(projection: Projection) -> Self {
        Self::new(projection, (0..projection.width, 0..projection.height))
    }

    /// In an image, it has every other row and column of [`Self::whole`].
    pub fn coarse(projection: Projection) -> Self {
        Self::with_step(projection, (0..projection.width, 0..projection.height), COARSE_STEP)
    }

    pub fn new(projection: Projection, dots: (Range<i32>, Range<i32>)) -> Self {
        Self::with_step(projection, dots, STEP)
    }

    fn with_step(projection: Projection, (columns, rows): (Range<i32>, Range<i32>), step: i32) -> Self {
        let spacing = |step: i32| if projection.scale.is_blocks() { (2, 1) } else { (step, step) };
        let step = spacing(step);
        let widest = spacing(COARSE_STEP);
        let first = (
            columns.start - (columns.start + projection.corner.0).rem_euclid(widest.0),
            rows.start - (rows.start + projection.corner.1).rem_euclid(widest.1),
        );
        let count = |first: i32, dots: &Range<i32>, step: i32| ((dots.end - first).max(0) / step + 2) as usize;
        let width = count(first.0, &columns, step.0);
        let height = count(first.1, &rows, step.1);
        Self { projection, columns, rows, step, first, width, height }
    }

    pub fn len(&self) -> usize {
        self.width * self.height
    }

    /// Interpolates the values of a coarse grid over the same dots, to give one for each of these nodes.
    pub fn refine<'a>(&self, coarse: &Self, values: &'a [f32]) -> Cow<'a, [f32]> {
        if self.step == coarse.step {
            return values.into();
        }
        let row_of = |row: usize| &values[row * coarse.width..][..coarse.width];
        let mut refined = Vec::with_capacity(self.len());
        for row in 0..self.height {
            let north = row_of(row / 2);
            let south = row_of(row.div_ceil(2));
            let sum = |column: usize| north[column] + south[column];
            refined.extend((0..self.width).map(|column| 0.25 * (sum(column / 2) + sum(column.div_ceil(2)))));
        }
        refined.into()
    }

    /// Visits each node in order, with its index.
    #[inline]
    pub fn each(&self, visit: impl FnMut(usize, Place)) {
        self.each_of(0..self.width, 0..self.height, visit);
    }

    /// The same for some rows of nodes.
    #[inline]
    pub fn each_in_rows(&self, rows: Range<usize>, visit: impl FnMut(usize, Place)) {
        self.each_of(0..self.width, rows, visit);
    }

    /// How many rows of nodes are needed to read a row of dots.
    pub fn rows_needed_for(&self, y: i32) -> usize {
        ((y - self.first.1) / self.step.1 + 2) as usize
    }

    /// Visits at least the nodes that are within `radius` of a place.
    #[inline]
    pub fn each_around(&self, centre: Place, radius: f32, visit: impl FnMut(usize, Place)) {
        let (columns, rows) = self.projection.around(centre, radius);
        let nodes = |dots: Range<i32>, first: i32, step: i32, count: usize| {
            let node = |dot: i32| ((dot - first).max(0) / step) as usize;
            node(dots.start)..(node(dots.end) + 2).min(count)
        };
        let columns = nodes(columns, self.first.0, self.step.0, self.width);
        self.each_of(columns, nodes(rows, self.first.1, self.step.1, self.height), visit);
    }

    #[inline]
    fn each_of(&self, columns: Range<usize>, rows: Range<usize>, mut visit: impl FnMut(usize, Place)) {
        let per_dot = 1.0 / self.projection.scale.across as f32;
        // In blocks, the middle of a pixel lies between its two dots.
        let middle = if self.projection.scale.is_blocks() { 1.0 } else { 0.5 };
        let first = (self.first.0 + self.projection.corner.0) as f32 + middle;
        for row in rows {
            let down = self.projection.place((0, self.first.1 + row as i32 * self.step.1)).1;
            for column in columns.clone() {
                let across = (first + (column as i32 * self.step.0) as f32) * per_dot;
                visit(row * self.width + column, Place(across, down));
            }
        }
    }

    /// The index of the node at a place, or of the nearest one.
    pub fn index(&self, place: Place) -> usize {
        let (x, y) = self.projection.dot(place);
        let node = |dot: i32, first: i32, step: i32, count: usize| {
            ((dot.saturating_sub(first).max(0) / step) as usize).min(count - 1)
        };
        node(y, self.first.1, self.step.1, self.height) * self.width + node(x, self.first.0, self.step.0, self.width)
    }
}

/// A value for each channel at each node, which is read out row by row.
pub struct Field<'a> {
    grid: &'a Grid,
    nodes: Vec<[i16; 4]>,
    /// The row of nodes with which `nodes` begins.
    first_row: usize,
    /// For each dot: the row last read, the next row of nodes, and the change from one row of dots to the next.
    row: Vec<[i16; 4]>,
    next: Vec<[i16; 4]>,
    change: Vec<[i16; 4]>,
    rows_read: i32,
}

impl<'a> Field<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let row = vec![[0; 4]; (grid.width - 1) * grid.step.0 as usize];
        Self { grid, nodes: Vec::new(), first_row: 0, next: row.clone(), change: row.clone(), row, rows_read: 0 }
    }

    /// Appends a node that multiplies a colour, and leaves its claim as it is.
    #[inline]
    pub fn push_factor(&mut self, factor: Light) {
        self.nodes.push(fixed(factor * UNITY, UNITY as i16));
    }

    /// Appends a node that adds to a colour and its claim.
    #[inline]
    pub fn push_term(&mut self, term: Light, claim: u8) {
        self.nodes.push(fixed(term * (255 << FRACTION) as f32, i16::from(claim) << FRACTION));
    }

    /// Appends copies of the last node.
    #[inline]
    pub fn repeat(&mut self, times: usize) {
        self.nodes.extend(std::iter::repeat_n(self.nodes[self.nodes.len() - 1], times));
    }

    /// The channels of each dot in a row. Rows must be read from the top down.
    pub fn row(&mut self, y: i32) -> &[i16] {
        while self.rows_read <= y - self.grid.first.1 {
            self.advance();
        }
        let skipped = (self.grid.columns.start - self.grid.first.0) as usize;
        self.row[skipped..][..self.grid.columns.len()].as_flattened()
    }

    /// Drops the nodes that no later row needs, so that those in use stay in the processor's cache.
    pub fn forget_rows_read(&mut self) {
        let row = (self.rows_read / self.grid.step.1) as usize;
        self.nodes.drain(..(row - self.first_row) * self.grid.width);
        self.first_row = row;
    }

    fn advance(&mut self) {
        let width = self.grid.width;
        let step = self.grid.step.1;
        let nodes = &self.nodes[((self.rows_read / step) as usize - self.first_row) * width..];
        if step == 1 {
            self.row.as_chunks_mut::<2>().0.iter_mut().zip(nodes).for_each(|(dots, &node)| *dots = [node; 2]);
        } else if self.rows_read % step == 0 {
            let spread = if step == STEP { spread::<{ STEP as usize }> } else { spread::<{ COARSE_STEP as usize }> };
            if self.rows_read == 0 {
                spread(&nodes[..width], &mut self.next);
            }
            std::mem::swap(&mut self.row, &mut self.next);
            spread(&nodes[width..][..width], &mut self.next);
            divide(self.row.as_flattened(), self.next.as_flattened(), step.ilog2(), self.change.as_flattened_mut());
        } else {
            add(self.row.as_flattened_mut(), self.change.as_flattened());
        }
        self.rows_read += 1;
    }
}

/// Finds the change in each of the steps from one row to another. There are two to the power of `halvings`.
#[multiversion(targets("x86_64+avx2"))]
fn divide(from: &[i16], to: &[i16], halvings: u32, changes: &mut [i16]) {
    for (change, (from, to)) in changes.iter_mut().zip(from.iter().zip(to)) {
        *change = to.wrapping_sub(*from).wrapping_shr(halvings);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn add(values: &mut [i16], changes: &[i16]) {
    for (value, change) in values.iter_mut().zip(changes) {
        *value = value.wrapping_add(*change);
    }
}

#[inline]
fn fixed(light: Light, claim: i16) -> [i16; 4] {
    let fixed = |value: f32| nearest(value.clamp(0.0, i16::MAX.into())) as i16;
    [fixed(light.0), fixed(light.1), fixed(light.2), claim]
}

/// Interpolates along a row of nodes. No value is negative, so one word holds all four channels without carries.
fn spread<const DOTS: usize>(nodes: &[[i16; 4]], row: &mut [[i16; 4]]) {
    let kept_bits = 0x0001_0001_0001_0001 * u64::from(u16::MAX >> DOTS.ilog2());
    let share = |node: [i16; 4]| {
        let lane = |at: usize| u64::from(node[at] as u16) << (16 * at);
        (lane(0) | lane(1) | lane(2) | lane(3)) >> DOTS.ilog2() & kept_bits
    };
    let mut from = share(nodes[0]);
    for (dots, &node) in row.as_chunks_mut::<DOTS>().0.iter_mut().zip(&nodes[1..]) {
        let to = share(node);
        let mut word = from << DOTS.ilog2();
        for dot in dots {
            *dot = [word as i16, (word >> 16) as i16, (word >> 32) as i16, (word >> 48) as i16];
            word = word.wrapping_add(to.wrapping_sub(from));
        }
        from = to;
    }
}

/// A channel times a factor from a [`Field`]. It can be added to a term.
#[inline]
pub fn scaled(channel: u8, factor: i16) -> i16 {
    ((i32::from(i16::from(channel) << 7) * i32::from(factor)) >> 16) as i16
}

/// The channel that a sum of terms makes.
#[inline]
pub fn channel(sum: i16) -> u8 {
    (sum >> FRACTION).clamp(0, 255) as u8
}

/// A change to a colour: it is multiplied by one light, and another is added.
#[derive(Clone, Copy)]
pub struct Tint {
    pub factor: Light,
    pub term: Light,
    /// Whether it is part of a tell.
    pub is_sign: bool,
}

impl Tint {
    pub const CLEAR: Self = Self { factor: Light::WHITE, term: Light::NONE, is_sign: false };

    /// The same, and then a veil of some colour that is `opacity` thick.
    #[inline]
    pub fn veiled(self, colour: Light, opacity: f32) -> Self {
        Self { factor: self.factor * (1.0 - opacity), term: self.term.towards(colour, opacity), ..self }
    }

    /// A tell that has this tint in full where `share` is 1.
    #[inline]
    pub fn sign(factor: Light, term: Light, share: f32) -> Self {
        Self { factor: Light::WHITE.towards(factor, share), term: term * share, is_sign: share > 0.0 }
    }
}

/// Tints the dots under a grid. `tint` gets each node's index and place.
#[inline]
pub fn wash(bitmap: &mut Bitmap, grid: &Grid, mut tint: impl FnMut(usize, Place) -> Tint) {
    if grid.columns.is_empty() || grid.rows.is_empty() {
        return;
    }
    let mut factors = Field::new(grid);
    let mut terms = Field::new(grid);
    grid.each(|index, place| {
        let tint = tint(index, place);
        factors.push_factor(tint.factor);
        terms.push_term(tint.term, if tint.is_sign { SIGN } else { 0 });
    });
    apply(bitmap, &mut factors, &mut terms);
}

fn apply(bitmap: &mut Bitmap, factors: &mut Field, terms: &mut Field) {
    let grid = factors.grid;
    for y in grid.rows.clone() {
        let dots = bitmap.row_mut(y)[grid.columns.start as usize..grid.columns.end as usize].as_flattened_mut();
        tint_row(dots, factors.row(y), terms.row(y));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn tint_row(values: &mut [u8], factors: &[i16], terms: &[i16]) {
    for ((value, &factor), &term) in values.iter_mut().zip(factors).zip(terms) {
        *value = channel(scaled(*value, factor).wrapping_add(term));
    }
}

/// Tints the dots within `radius` of a centre. `tint` gets each node's offset from there.
#[inline]
pub fn wash_around(bitmap: &mut Bitmap, centre: Place, radius: f32, mut tint: impl FnMut(Place) -> Tint) {
    let grid = Grid::new(bitmap.projection, bitmap.projection.around(centre, radius));
    wash(bitmap, &grid, |_, place| tint(place - centre));
}

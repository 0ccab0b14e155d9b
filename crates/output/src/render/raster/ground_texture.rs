//! Paints one tile of bare ground in white light: earth, water, and in an image each blade, stone and fallen leaf.

use woodlands_core::common::Ground;
use woodlands_core::grid::Tile;

use super::noise::{Noise, Scatter, ramp, stepped};
use super::projection::{Place, Projection, Scale};
use super::region_style::Blend;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::viewport::noise_place;

const MUD: Light = Rgb(58, 50, 38).light();
const LEAF_MOULD: Light = Rgb(50, 42, 32).light();
const DEAD_LEAF: Light = Rgb(132, 96, 54).light();
const STRAW: Light = Rgb(150, 140, 88).light();
const BONE: Light = Rgb(214, 206, 182).light();
const GLINT: Light = Rgb(200, 200, 214).light();
/// Remembered ground is never darker than this, so that it is never taken for the unknown.
const MIN_REMEMBERED: Light = Rgb(8, 23, 26).light();
/// Remembered water. It is greener than any mist, for the same reason.
const DARK_WATER: Light = Rgb(0, 24, 30).light();

/// All that decides how a tile's ground looks.
#[derive(Clone, Copy, PartialEq)]
pub struct Plot {
    pub tile: Tile,
    /// The tile and its neighbours, in reading order.
    pub around: [Ground; 9],
    pub blend: Blend,
}

/// A dot of ground.
#[derive(Clone, Copy)]
pub struct Soil {
    pub colour: Light,
    water: f32,
}

impl Soil {
    /// How it looks when it is only remembered.
    #[inline]
    pub fn remembered(self, moon: Light) -> Light {
        let dry = self.colour.moonlit(moon) * 0.32 + MIN_REMEMBERED;
        dry.towards(DARK_WATER * (0.65 + self.colour.1), self.water)
    }
}

struct Colours {
    grass: (Light, Light),
    trail: Light,
    water: Light,
}

/// Which of nine tiles have some kind of ground.
struct Coverage([f32; 9]);

impl Coverage {
    /// How much of that ground there is at a place in the middle tile. This rounds the tiles' corners, but the
    /// middle of a tile always shows its own ground.
    #[inline]
    fn at(&self, place: Place) -> f32 {
        let weights = |at: f32| [0.5 * (1.0 - at) * (1.0 - at), 0.5 + at * (1.0 - at), 0.5 * at * at];
        let across = weights(place.0);
        let down = weights(place.1);
        let row = |at: usize| self.0[at] * across[0] + self.0[at + 1] * across[1] + self.0[at + 2] * across[2];
        let smooth = row(0) * down[0] + row(3) * down[1] + row(6) * down[2];
        let middle = 16.0 * place.0 * (1.0 - place.0) * place.1 * (1.0 - place.1);
        smooth + (self.0[4] - smooth) * 0.4 * middle
    }
}

impl Plot {
    /// The tile's dots, row by row.
    pub fn paint(&self, scale: Scale) -> Vec<Soil> {
        let projection = Projection { scale, corner: (0, 0), width: scale.across, height: scale.down };
        let colours = Colours {
            grass: (self.blend.colour(|it| it.grass.0), self.blend.colour(|it| it.grass.1)),
            trail: self.blend.colour(|it| it.trail),
            water: self.blend.colour(|it| it.water),
        };
        let mut dots = self.earth(projection, &colours);
        // Nothing on the row to the north reaches this far.
        for at in (3..9).filter(|_| !scale.is_blocks()) {
            let cols = at as i32 % 3 - 1;
            let rows = at as i32 / 3 - 1;
            let tile = self.tile.offset(cols, rows);
            let mut litter = Litter {
                dots: &mut dots,
                projection,
                corner: Place(cols as f32, rows as f32),
                scatter: Scatter::new(tile.col, tile.row, 2),
            };
            let style = self.blend.style();
            match self.around[at] {
                Ground::Water => {}
                ground if is_trodden(ground) => litter.trail(colours.trail, style.fallen / 2),
                Ground::Tree | Ground::Rock => litter.leaves(8 + style.fallen, 0.6),
                _ => {
                    let patch = noise_place(tile) * 0.5;
                    let lushness = 0.35 + 1.3 * Noise::shared().at(patch.0, patch.1);
                    litter.leaves(style.fallen, 0.85);
                    litter.grass((style.blades as f32 * lushness) as u32, colours.grass);
                }
            }
        }
        dots
    }

    fn earth(&self, projection: Projection, colours: &Colours) -> Vec<Soil> {
        let coverage = |is_of_it: fn(Ground) -> bool| Coverage(self.around.map(|it| f32::from(is_of_it(it))));
        let trail = coverage(is_trodden);
        let water = coverage(|ground| ground == Ground::Water);
        let forest = coverage(|ground| matches!(ground, Ground::Tree | Ground::Rock));
        let noise = Noise::shared();
        let origin = noise_place(self.tile);
        let is_blocks = projection.scale.is_blocks();
        // Blocks get flat colours and hard edges, which read clearly and cost few bytes.
        let level = |part: f32| if is_blocks { stepped(part, 2.0) } else { part };
        let edge = |cover: f32, soft: f32| {
            if is_blocks { f32::from(cover > 0.5) } else { ramp(0.5 - soft, 0.5 + soft, cover) }
        };
        let soil = |x: i32, y: i32| {
            let place = projection.place((x, y));
            let Place(east, south) = origin + if is_blocks { projection.place((x & !1, y)) } else { place };
            let broad = level(ramp(0.2, 0.8, noise.at(east * 0.5, south * 0.5)));
            let lumps = noise.at(east * 2.0, south * 2.0 + 9.0);
            let grain = if is_blocks { 0.5 } else { noise.at(east * 8.0 + 3.0 * lumps, south * 16.0) };
            let ragged = (lumps - 0.5) * 0.24 + (grain - 0.5) * 0.14;
            let mut colour = colours.grass.0.towards(colours.grass.1, broad);
            if !is_blocks {
                colour = colour * (0.6 + 0.3 * lumps + 0.3 * grain);
            }
            colour = colour
                .towards(LEAF_MOULD * (0.6 + 0.6 * grain), 0.8 * level(ramp(0.2, 0.75, forest.at(place) + ragged)));
            let trodden = trail.at(place) + ragged;
            if trodden > 0.25 {
                let ruts = if is_blocks { 0.5 } else { noise.at(east, south * 4.0 + 2.0 * broad) };
                let worn = 0.6 + 0.16 * level(ramp(0.5, 0.95, trodden)) + 0.08 * broad + 0.2 * ruts + 0.14 * grain;
                colour = colour.towards(colours.trail * worn, edge(trodden, 0.09));
            }
            let depth = water.at(place) + 0.5 * ragged;
            let wet = edge(depth, 0.03);
            if depth > 0.25 {
                let ripple = if is_blocks { 0.5 } else { noise.at(east * 2.0, south * 8.0 + 2.0 * lumps) };
                // The crests throw a lantern back.
                let surface = colours.water * (0.8 - 0.1 * level(ramp(0.5, 1.0, depth)) + 0.3 * ripple);
                let surface = surface.towards(GLINT, 0.45 * ramp(0.72, 0.95, ripple));
                colour = colour.towards(MUD, 0.8 * level(ramp(0.25, 0.45, depth))).towards(surface, wet);
            }
            Soil { colour, water: wet }
        };
        (0..projection.width * projection.height).map(|at| soil(at % projection.width, at / projection.width)).collect()
    }
}

fn is_trodden(ground: Ground) -> bool {
    ground.is_trail() || ground == Ground::Thorns
}

/// Strews one tile's small things over the tile that is being painted. They keep to their own rows or reach north.
struct Litter<'a> {
    dots: &'a mut [Soil],
    projection: Projection,
    corner: Place,
    scatter: Scatter,
}

impl Litter<'_> {
    fn somewhere(&mut self) -> Place {
        self.corner + Place(self.scatter.part(), self.scatter.between(-0.1, 0.88))
    }

    /// Its upper side is lighter by `relief`.
    fn lay(&mut self, stroke: Stroke, colour: Light, relief: f32) {
        stroke.trace(self.projection, |touch| {
            let dot = &mut self.dots[touch.index];
            let shaded = colour * (1.0 - relief * touch.slope.1);
            dot.colour = dot.colour.towards(shaded, touch.cover * (1.0 - 0.8 * dot.water));
        });
    }

    /// Tufts of blades, each with a shadow at its root.
    fn grass(&mut self, blades: u32, (dark, pale): (Light, Light)) {
        const TUFT: u32 = 4;
        for _ in 0..blades / TUFT {
            let root = self.somewhere();
            let height = self.scatter.between(0.16, 0.46);
            let colour = if self.scatter.chance(0.14) { STRAW * 0.7 } else { dark.towards(pale, self.scatter.part()) };
            self.lay(Stroke::new(root - Place(0.07, 0.0), root + Place(0.07, 0.0), 0.035, 0.035), dark * 0.42, 0.0);
            for _ in 0..TUFT {
                let lean = self.scatter.within(0.2);
                let tip = root + Place(lean + 0.04, -height * self.scatter.between(0.6, 1.0));
                let colour = colour * self.scatter.between(0.85, 1.65);
                self.lay(Stroke::new(root + Place(0.3 * lean, 0.0), tip, 0.026, 0.008), colour, 0.0);
            }
        }
    }

    fn leaves(&mut self, count: u32, brightness: f32) {
        for _ in 0..count {
            let at = self.somewhere();
            let tip = at + self.scatter.offset(0.11, 0.05);
            let colour = DEAD_LEAF * (brightness * self.scatter.between(0.45, 1.05));
            self.lay(Stroke::new(at, tip, 0.042, 0.012), colour, 0.3);
        }
    }

    /// Stones, twigs, and now and then a bone.
    fn trail(&mut self, earth: Light, leaves: u32) {
        self.leaves(leaves, 0.9);
        for _ in 0..3 {
            let at = self.somewhere();
            let radius = 0.02 + 0.055 * self.scatter.part().powi(3);
            let stone = Stroke::new(at, at + Place(radius, 0.0), radius, 0.8 * radius);
            let beneath = Place(0.01, 0.028);
            let colour = Light::grey(earth.brightness()).towards(earth, 0.5) * self.scatter.between(0.75, 1.2);
            self.lay(Stroke { from: stone.from + beneath, to: stone.to + beneath, ..stone }, earth * 0.45, 0.0);
            self.lay(stone, colour, 0.4);
        }
        let mut at = self.corner + Place(0.5, 0.35) + self.scatter.offset(0.3, 0.1);
        if self.scatter.chance(0.2) {
            let along = Place(self.scatter.within(0.2), 0.0);
            for radius in [0.028, 0.022, 0.016, 0.01] {
                let next = at + along + self.scatter.offset(0.06, 0.09);
                self.lay(Stroke::new(at, next, radius, 0.8 * radius), earth * 0.42, 0.4);
                at = next;
            }
        } else if self.scatter.chance(0.02) {
            let end = at + Place(0.3, self.scatter.within(0.14));
            self.lay(Stroke::new(at + Place(0.0, 0.04), end + Place(0.0, 0.04), 0.04, 0.04), earth * 0.45, 0.0);
            for stroke in [Stroke::new(at, end, 0.026, 0.026), Stroke::spot(at, 0.05), Stroke::spot(end, 0.045)] {
                self.lay(stroke, BONE, 0.3);
            }
        }
    }
}

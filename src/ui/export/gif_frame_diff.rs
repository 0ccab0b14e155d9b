//! Turns frames of cells into GIF patches. A patch holds only the pixels that changed since the previous frame.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::font::{FULL, Font, HEIGHT, WIDTH};
use crate::render::raster::QUADRANTS;
use crate::render::theme::{Colour, Palette};

type Pixel = [u8; 3];

/// The transparent index in every patch's colour table.
const TRANSPARENT: u8 = 0;

/// Everything about a cell that affects its pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Appearance {
    glyph: char,
    is_bold: bool,
    /// From background to foreground.
    shades: [Pixel; FULL as usize + 1],
}

impl Appearance {
    fn of(cell: &Cell) -> Self {
        let rgb = |colour, usual| match colour {
            Color::Rgb(red, green, blue) => Colour::from_rgb((red, green, blue), 0),
            _ => usual,
        };
        let mut ink = rgb(cell.fg, Palette::USUAL.text);
        let mut paper = rgb(cell.bg, Palette::USUAL.night);
        if cell.modifier.contains(Modifier::REVERSED) {
            std::mem::swap(&mut ink, &mut paper);
        }
        match cell.symbol().chars().next().unwrap_or(' ') {
            ' ' => Self { glyph: ' ', is_bold: false, shades: [paper.rgb; _] },
            glyph if QUADRANTS.iter().any(|&(block, _)| block == glyph) => {
                Self { glyph, is_bold: false, shades: [paper.rgb, paper.rgb, ink.rgb] }
            }
            glyph => Self {
                glyph,
                is_bold: cell.modifier.contains(Modifier::BOLD),
                shades: [paper, paper.towards(ink, 50), ink].map(|shade| shade.rgb),
            },
        }
    }
}

/// Keeps the previous frame, to compare the next one with.
#[derive(Default)]
pub struct Raster {
    font: Font,
    shown: Vec<Appearance>,
}

impl Raster {
    /// The compressed patch from the previous frame to this one, or `None` if they are equal.
    pub fn patch(&mut self, frame: &Buffer) -> Option<gif::Frame<'static>> {
        let next: Vec<Appearance> = frame.content.iter().map(Appearance::of).collect();
        let changed: Vec<usize> = (0..next.len()).filter(|&at| self.shown.get(at) != Some(&next[at])).collect();
        let cells = changed.iter().map(|&at| frame.pos_of(at)).map(|(x, y)| Rect::new(x, y, 1, 1));
        let area = cells.reduce(Rect::union)?;
        let colours = ColourTable::of(changed.iter().map(|&at| &next[at]));
        let width = usize::from(area.width) * WIDTH;
        let height = usize::from(area.height) * HEIGHT;
        let mut pixels = vec![TRANSPARENT; width * height];
        for at in changed {
            let (x, y) = frame.pos_of(at);
            let look = next[at];
            let corner = usize::from(y - area.y) * HEIGHT * width + usize::from(x - area.x) * WIDTH;
            let shades = look.shades.map(|shade| colours.indices[&shade]);
            for (row, inks) in pixels[corner..].chunks_mut(width).zip(self.font.bitmap(look.glyph, look.is_bold)) {
                row[..WIDTH].copy_from_slice(&inks.map(|ink| shades[usize::from(ink)]));
            }
        }
        self.shown = next;
        let mut patch = gif::Frame {
            left: area.x * WIDTH as u16,
            top: area.y * HEIGHT as u16,
            width: width as u16,
            height: height as u16,
            transparent: Some(TRANSPARENT),
            palette: Some(colours.table.concat()),
            buffer: Cow::Owned(pixels),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        };
        patch.make_lzw_pre_encoded();
        Some(patch)
    }
}

/// The colours of one patch.
struct ColourTable {
    table: Vec<Pixel>,
    indices: HashMap<Pixel, u8>,
}

impl ColourTable {
    /// If there are more colours than a GIF allows, similar ones are merged. Dark colours are merged last.
    fn of<'a>(looks: impl Iterator<Item = &'a Appearance>) -> Self {
        let colours: BTreeSet<Pixel> = looks.flat_map(|look| look.shades).collect();
        let mut families = BTreeMap::<Pixel, Vec<Pixel>>::new();
        let mut steps = 510;
        while families.is_empty() || families.len() > usize::from(u8::MAX) {
            families.clear();
            for &colour in &colours {
                let family = colour.map(|value| ((u32::from(value) * steps * steps / 255).isqrt() / 2) as u8);
                families.entry(if colours.len() > 255 { family } else { colour }).or_default().push(colour);
            }
            steps = (steps * 9 / 10).min(96);
        }
        let mean = |family: &Vec<Pixel>| {
            [0, 1, 2].map(|at| (family.iter().map(|it| usize::from(it[at])).sum::<usize>() / family.len()) as u8)
        };
        let places =
            families.values().zip(1..=u8::MAX).flat_map(|(family, place)| family.iter().map(move |&it| (it, place)));
        Self {
            indices: places.collect(),
            table: [Pixel::default()].into_iter().chain(families.values().map(mean)).collect(),
        }
    }
}

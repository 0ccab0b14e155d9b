//! The list in the pause menu of the player's items, boons, bargains and lantern, and of the depth's rules.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::client::View;
use crate::common::{DropPool, LanternKind, Modifier};
use crate::grid::Ticks;
use crate::render::canvas::Canvas;
use crate::render::wrapping::wrap;

/// The columns for a name.
const NAME_WIDTH: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum InventoryGroup {
    Pockets,
    Boons,
    Bargains,
    Lantern,
    Depth,
}

struct Entry {
    section: InventoryGroup,
    name: String,
    about: String,
}

#[derive(Default)]
pub struct InventoryList {
    entries: Vec<Entry>,
    page: usize,
    /// The number of pages when it was last drawn.
    pages: usize,
}

impl InventoryList {
    pub fn of(view: &View) -> Self {
        let me = view.me();
        let tuning = view.tuning();
        let entry = |under, modifier: &Modifier| Entry {
            section: under,
            name: modifier.name.clone(),
            about: modifier.about.clone(),
        };
        let pockets = me.pockets.iter().flatten().map(|&item| entry(InventoryGroup::Pockets, tuning.item(item)));
        let in_use = view.active_items().map(|(item, left)| Entry {
            about: format!("In use, {} s left. {}", left.0.div_ceil(Ticks::PER_SECOND), tuning.item(item).about),
            ..entry(InventoryGroup::Pockets, tuning.item(item))
        });
        let boons = me.boons.iter().map(|&boon| tuning.boon(boon));
        let (bargains, boons): (Vec<_>, Vec<_>) = boons.partition(|it| it.found == DropPool::Shrine);
        let lasting = bargains.into_iter().filter(|it| !it.perks.is_empty() || !it.rules.is_empty());
        let lantern =
            Some(tuning.loadout.lantern).filter(|&it| it != LanternKind::Storm || view.options().light_costs_oil);
        let entries = (pockets.chain(in_use))
            .chain(boons.into_iter().map(|it| entry(InventoryGroup::Boons, it)))
            .chain(lasting.map(|it| entry(InventoryGroup::Bargains, it)))
            .chain(lantern.map(|it| entry(InventoryGroup::Lantern, it.modifier())))
            .chain(tuning.loadout.rules().map(|it| entry(InventoryGroup::Depth, it)));
        Self { entries: entries.collect(), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has_pages(&self) -> bool {
        self.pages > 1
    }

    /// Wraps around at both ends.
    pub fn turn_page(&mut self, by: isize) {
        self.page = (self.page + self.pages).saturating_add_signed(by) % self.pages.max(1);
    }

    /// The height of the whole list on one page.
    pub fn height(&self, canvas: &Canvas, width: u16) -> u16 {
        self.lay_out(canvas, width, usize::MAX).first().map_or(0, |page| page.len().min(1000) as u16)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let fits = self.height(canvas, area.width) <= area.height;
        let mut pages = self.lay_out(canvas, area.width, usize::from(area.height).saturating_sub((!fits).into()));
        self.pages = pages.len();
        self.page = self.page.min(pages.len() - 1);
        for (line, row) in pages.swap_remove(self.page).into_iter().zip(0..area.height) {
            canvas.line(area, row, line);
        }
        if self.has_pages() {
            let place = canvas.span(format!("‹ {} of {} ›", self.page + 1, self.pages), canvas.palette.key);
            canvas.line(area, area.height.saturating_sub(1), Line::from(place).right_aligned());
        }
    }

    /// Returns at least one page. No entry is split, and each page starts with its section's heading.
    fn lay_out(&self, canvas: &Canvas, width: u16, height: usize) -> Vec<Vec<Line<'static>>> {
        let mut pages = Vec::new();
        let mut page = Vec::new();
        let mut heading = None;
        for entry in &self.entries {
            let lines = entry.lines(canvas, width.into());
            if page.len() + lines.len() + usize::from(heading != Some(entry.section)) > height && !page.is_empty() {
                pages.push(std::mem::take(&mut page));
                heading = None;
            }
            if heading.replace(entry.section) != Some(entry.section) {
                page.push(canvas.bold(entry.section.title(), canvas.palette.quiet).into());
            }
            page.extend(lines);
        }
        pages.push(page);
        pages
    }
}

impl InventoryGroup {
    fn title(self) -> &'static str {
        ["In your pockets", "Boons", "Bargains", "Your lantern", "This deep"][self as usize]
    }
}

impl Entry {
    fn lines(&self, canvas: &Canvas, width: usize) -> Vec<Line<'static>> {
        let palette = canvas.palette;
        let colour =
            [palette.good, palette.lantern, palette.mind, palette.lantern, palette.warning][self.section as usize];
        let names = std::iter::once(&*self.name).chain(std::iter::repeat(""));
        let line = |(name, words): (&str, Line<'static>)| {
            [canvas.span(format!("{name:<0$.0$} ", NAME_WIDTH - 1), colour)].into_iter().chain(words).collect()
        };
        let about = canvas.span(&self.about, palette.text).into();
        names.zip(wrap(&about, width.saturating_sub(NAME_WIDTH) as u16)).map(line).collect()
    }
}

//! The list in the pause menu of the player's items, boons, bargains and lantern, and of the depth's rules.

use ratatui::layout::{Rect, Size};
use ratatui::text::{Line, Span};
use woodlands_core::common::{DropPool, LanternKind, Modifier};
use woodlands_core::grid::Ticks;
use woodlands_game::client::View;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::{Icon, IconPlace};
use woodlands_output::render::renderer_for;
use woodlands_output::render::wrapping::wrap;

/// The columns for a name.
const NAME_WIDTH: usize = 15;
const EMBLEM_SIZE: Size = Size::new(6, 3);

/// A line, and the emblem that begins beside it.
type ListLine = (Line<'static>, Option<Icon>);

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
        let lines = pages.swap_remove(self.page);
        for ((line, _), row) in lines.iter().zip(0..area.height) {
            canvas.line(area, row, line.clone());
        }
        for (icon, y) in lines.into_iter().zip(i32::from(area.y)..).filter_map(|((_, icon), y)| Some((icon?, y))) {
            let place = IconPlace { icon, corner: (area.x, y), size: EMBLEM_SIZE, paper: canvas.palette.panel };
            renderer_for(canvas.theme).draw_icon(canvas, area, &place);
        }
        if self.has_pages() {
            let place = canvas.span(format!("‹ {} of {} ›", self.page + 1, self.pages), canvas.palette.key);
            canvas.line(area, area.height.saturating_sub(1), Line::from(place).right_aligned());
        }
    }

    /// Returns at least one page. No entry is split, and each page starts with its section's heading.
    fn lay_out(&self, canvas: &Canvas, width: u16, height: usize) -> Vec<Vec<ListLine>> {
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
                page.push((canvas.bold(entry.section.title(), canvas.palette.quiet).into(), None));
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
    fn lines(&self, canvas: &Canvas, width: usize) -> Vec<ListLine> {
        let palette = canvas.palette;
        let colour =
            [palette.good, palette.lantern, palette.mind, palette.lantern, palette.warning][self.section as usize];
        let about = canvas.span(&self.about, palette.text).into();
        if let Some(icon) = self.icon().filter(|_| renderer_for(canvas.theme).features().draws_icons) {
            let margin = EMBLEM_SIZE.width + 1;
            let mut lines = vec![canvas.bold(&self.name, colour).into()];
            lines.extend(wrap(&about, (width as u16).saturating_sub(margin)));
            lines.resize(lines.len().max(EMBLEM_SIZE.height.into()), Line::default());
            let indented =
                |line: Line<'static>| [Span::raw(" ".repeat(margin.into()))].into_iter().chain(line).collect();
            return lines
                .into_iter()
                .map(indented)
                .zip([Some(icon)].into_iter().chain(std::iter::repeat(None)))
                .collect();
        }
        let names = std::iter::once(&*self.name).chain(std::iter::repeat(""));
        let line = |(name, words): (&str, Line<'static>)| {
            [canvas.span(format!("{name:<0$.0$} ", NAME_WIDTH - 1), colour)].into_iter().chain(words).collect()
        };
        names.zip(wrap(&about, width.saturating_sub(NAME_WIDTH) as u16)).map(|it| (line(it), None)).collect()
    }

    fn icon(&self) -> Option<Icon> {
        match self.section {
            InventoryGroup::Pockets => Some(Icon::Item(self.name.clone())),
            InventoryGroup::Depth => None,
            _ => Some(Icon::Emblem(self.name.clone())),
        }
    }
}

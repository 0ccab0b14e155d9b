//! The help screen: one page for keys and known creatures, and one for playing together.

mod cards;

use cards::{Card, Sheet};
use ratatui::layout::Constraint;
use ratatui::text::Line;
use woodlands_core::common::{BestiaryEntry, EnemyKind, Ink};
use woodlands_core::level::KeyName;
use woodlands_game::client::View;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::glyphs::prop_glyphs;
use woodlands_output::render::menu_pictures::Icon;
use woodlands_output::render::renderer_for;
use woodlands_output::render::scene::PropShape;
use woodlands_party::profile::{Control, CreatureRecord, Key};

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{page, scroll_bar};

const KEYS: [[(KeyName, &str); 2]; 7] = [
    [(KeyName::Walk, "walk"), (KeyName::Look, "look (or the mouse)")],
    [(KeyName::Diagonals, "walk diagonally"), (KeyName::Release, "look where you walk")],
    [(KeyName::Sprint, "run"), (KeyName::Lock, "lock on a creature")],
    [(KeyName::Stop, "stop"), (KeyName::Interact, "hide, help, swap")],
    [(KeyName::Jump, "jump"), (KeyName::Items, "use an item")],
    [(KeyName::Shutter, "shut or open the lantern"), (KeyName::Help, "this page")],
    [(KeyName::Struggle, "struggle, in turn"), (KeyName::Pause, "pause")],
];

const COLUMN: usize = 38;
const NOTES: [&str; 2] = [
    "A tap is one step. Hold a key along the footprints, to follow their bends.",
    "{travel} travels on, and in turn mode {wait} waits, until something happens.",
];

const UNMET: &str = "? What else lives in these woods will be here once you have met it.";

/// A glyph, what it stands for, and its colour.
type Sign = (&'static str, &'static str, Ink);
const SHELTERS: [Sign; 4] = [
    ("(O", "log", Ink::Bark),
    ("%%", "bush", Ink::Good),
    ("▲▲", "campfire: safe", Ink::Warning),
    ("◆", "item", Ink::Good),
];
const MARKS: [Sign; 2] = [("(?)", "a sound", Ink::Warning), ("»»", "goal", Ink::Bone)];

const PROPS: [(PropShape, &str, &str); 5] = [
    (PropShape::Brazier, "Brazier", "{interact} lights it. Its light works as yours does, but is no refuge."),
    (PropShape::Lever, "Lever", "{interact} pulls it, and pushes it back."),
    (PropShape::Plate, "Plate", "It stays down under you, a creature or a thrown thing."),
    (PropShape::Note, "Note", "{interact} reads it. The pause menu keeps it."),
    (PropShape::GatePost, "Gate", "It stands between posts. Find what opens it."),
];

/// What else is pictured, where the picture has no glyphs to explain.
const THINGS: [(Icon, &str, &str); 4] = [
    (Icon::Log, "Hollow log", "{interact} hides you in it."),
    (Icon::Bush, "Bush", "{interact} hides you here too."),
    (Icon::Prop("campfire"), "Campfire", "Nothing harms you in its light."),
    (Icon::Prop("flask"), "Oil", "It shines through the trees."),
];

const TOGETHER: [(&str, &str); 9] = [
    ("Light", "Near a friend, you see what they light. What light holds, any light"),
    ("", "holds, but a stare harms only the one who looks."),
    ("Falling", "At no health you lie downed. You can still turn your lantern."),
    ("Raising", "Stand by them and press {interact}. That also frees one who is held."),
    ("Lost", "Not raised in time, or down twice between fires, you are lost."),
    ("", "You watch through a friend's eyes until they reach a new fire."),
    ("Hiding", "A hollow log holds two."),
    ("Dread", "Stray far from everyone, and it fills even on the path."),
    ("Time", "With friends in the game, it never stops: not even for this page."),
];

pub struct HelpScreen {
    shows_together: bool,
    shows_props: bool,
    /// Each creature that has been met, with its advice or else its tell.
    pages: Vec<(&'static BestiaryEntry, String)>,
    /// The first line that shows.
    scroll: usize,
    /// As last drawn: how many lines showed, and how many did not.
    shown: usize,
    hidden: usize,
}

impl HelpScreen {
    /// Lists only the creatures that have been met. In a party, it opens at the second page.
    pub fn for_game(context: &Context) -> Self {
        let known = &context.known_creatures;
        let line = |record: CreatureRecord| {
            let page = record.kind.page();
            (page, known.veil(if context.hints().records_counter(record) { &page.advice } else { &page.tell }))
        };
        let met = EnemyKind::in_bestiary().filter_map(|kind| known.of(kind));
        Self { shows_together: context.party.client.is_some(), ..Self::of(met.map(line).collect()) }
    }

    /// Adds the props, if the level has any.
    pub fn in_level(self, view: &View) -> Self {
        Self { shows_props: view.has_props(), ..self }
    }

    pub fn of(pages: Vec<(&'static BestiaryEntry, String)>) -> Self {
        Self { shows_together: false, shows_props: false, pages, scroll: 0, shown: 0, hidden: 0 }
    }

    fn first_page(&self, canvas: &Canvas) -> Sheet {
        let notes = NOTES.map(|note| canvas.with_keys(note, canvas.theme.ink(canvas.palette.quiet)));
        let unmet = (self.pages.len() < EnemyKind::in_bestiary().count())
            .then(|| canvas.span(UNMET, canvas.palette.quiet).into());
        if renderer_for(canvas.theme).features().draws_icons {
            let mut sheet = Sheet::of([keys(canvas), notes.into()].join(&Line::default()));
            sheet.add_cards(canvas, self.cards(canvas));
            sheet.lines.extend([Line::default(), legend(canvas, &MARKS)].into_iter().chain(unmet));
            return sheet;
        }
        let dangers = self.pages.iter().map(|(page, line)| danger(canvas, page, line)).chain(unmet).collect();
        let props = self.shows_props.then(|| PROPS.map(|it| prop(canvas, it)).into());
        let parts = [keys(canvas), notes.into()]
            .into_iter()
            .chain(props)
            .chain([dangers, vec![legend(canvas, &[&SHELTERS[..], &MARKS].concat())]]);
        Sheet::of(parts.collect::<Vec<_>>().join(&Line::default()))
    }

    fn cards(&self, canvas: &Canvas) -> Vec<Card<'_>> {
        let palette = canvas.palette;
        let creatures = self.pages.iter().filter_map(|(page, words)| {
            let kind = *EnemyKind::ALL.iter().find(|kind| std::ptr::eq(kind.page(), *page))?;
            Some(Card { icon: Icon::Creature(kind), name: &page.name, colour: palette.ink(page.ink), words })
        });
        let props = PROPS.into_iter().filter(|_| self.shows_props);
        let things = props.map(|(shape, name, words)| (Icon::Prop(shape.name()), name, words)).chain(THINGS);
        creatures.chain(things.map(|(icon, name, words)| Card { icon, name, colour: palette.bark, words })).collect()
    }
}

impl Screen for HelpScreen {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        let lines = match (input, input.held()) {
            (UiEvent::Wheel(by), _) => by as isize,
            (_, Some(Key::Tab)) if !input.is_repeat() => {
                self.shows_together = !self.shows_together;
                self.scroll = 0;
                0
            }
            (_, Some(Key::Up)) if self.hidden > 0 => -1,
            (_, Some(Key::Down)) if self.hidden > 0 => 1,
            (_, Some(Key::PageUp)) if self.hidden > 0 => -(self.shown as isize),
            (_, Some(Key::PageDown)) if self.hidden > 0 => self.shown as isize,
            (UiEvent::Click(_), _) | (_, Some(_)) if !input.is_repeat() => return Next::BACK,
            _ => 0,
        };
        self.scroll = self.scroll.saturating_add_signed(lines).min(self.hidden);
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (title, sheet, other) = if self.shows_together {
            ("Playing together", Sheet::of(together(canvas)), "keys and dangers")
        } else {
            ("Help", self.first_page(canvas), "playing together")
        };
        let lines = &sheet.lines;
        let area = page(canvas, title).centered(Constraint::Max(76), Constraint::Max(lines.len() as u16));
        self.shown = area.height.into();
        self.hidden = lines.len().saturating_sub(area.height.into());
        self.scroll = self.scroll.min(self.hidden);
        scroll_bar(canvas, area, self.scroll, lines.len());
        sheet.draw(canvas, area, self.scroll);
        if self.hidden > 0 {
            canvas.footer(&[("↑↓", "scroll"), ("tab", other), ("any other key", "back")]);
        } else {
            canvas.footer(&[("any key", "back"), ("tab", other)]);
        }
    }
}

fn together(canvas: &Canvas) -> Vec<Line<'static>> {
    let palette = canvas.palette;
    let controls = [
        (Control::Point, "point: mark what you are looking at, for everyone"),
        (Control::Chat, "say something"),
        (Control::Give, "hand an item to a friend beside you"),
        (Control::Interact, "raise or free a friend; once lost, watch the next one"),
    ];
    let key = |(control, what): (Control, &str)| {
        let keys = canvas.bold(format!("{:>7}  ", canvas.keys.label(control)), palette.key);
        Line::from(vec![keys, canvas.span(what, palette.text)])
    };
    let rule = |(topic, text): (&str, &str)| -> Line<'static> {
        let topic = canvas.bold(format!("{topic:>7}  "), palette.lantern);
        [topic].into_iter().chain(canvas.with_keys(text, canvas.theme.ink(palette.text))).collect()
    };
    [controls.map(key).to_vec(), TOGETHER.map(rule).to_vec()].join(&Line::default())
}

fn keys(canvas: &Canvas) -> Vec<Line<'static>> {
    let entry = |(name, what): (KeyName, &str)| {
        let keys = format!("{:>11}  ", canvas.keys.named(name));
        let room = COLUMN.saturating_sub(keys.chars().count());
        [canvas.bold(keys, canvas.palette.key), canvas.span(format!("{what:room$}"), canvas.palette.text)]
    };
    KEYS.into_iter().map(|pair| pair.into_iter().flat_map(entry).collect()).collect()
}

fn danger(canvas: &Canvas, page: &BestiaryEntry, line: &str) -> Line<'static> {
    let name = canvas.bold(format!("{} {:<14}", page.glyph, page.name), canvas.palette.ink(page.ink));
    [name].into_iter().chain(canvas.with_keys(line, canvas.theme.ink(canvas.palette.text))).collect()
}

fn prop(canvas: &Canvas, (shape, name, what): (PropShape, &str, &str)) -> Line<'static> {
    let (ink, rows) = prop_glyphs(shape, false);
    let glyphs = rows.last().map_or("", String::as_str);
    let name = canvas.bold(format!("{:<16}", format!("{name:<8}{glyphs}")), canvas.palette.ink(ink));
    [name].into_iter().chain(canvas.with_keys(what, canvas.theme.ink(canvas.palette.text))).collect()
}

fn legend(canvas: &Canvas, signs: &[Sign]) -> Line<'static> {
    let palette = canvas.palette;
    let entry = |&(glyph, name, ink): &Sign| {
        [canvas.bold(glyph, palette.ink(ink)), canvas.span(format!(" {name}   "), palette.quiet)]
    };
    signs.iter().flat_map(entry).collect()
}

//! The pages that wait to be read during play, and how a party's player reads one without stopping.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_core::grid::{Point, Studs, Ticks};
use woodlands_core::level::PropKind;
use woodlands_game::client::View;
use woodlands_game::protocol::{Packet, SyncEvent};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::{Page, PageKind};
use woodlands_party::profile::{Bindings, Control, Key};

use crate::ui::input::UiEvent;
use crate::ui::widgets::{Reader, ReaderRequest};

/// A page ignores keys for this long after it opens, because they were meant for the game.
const IGNORE_KEYS_FOR: Duration = Duration::from_millis(300);
/// In a party, a page closes once the player has walked this far from where it opened.
const LEFT_BEHIND: Studs = Studs::whole(10);
/// A party's answers take the first of these sets in which no key is bound, or else function keys.
const ANSWER_KEYS: [&str; 2] = ["4567890-=", "hjklyubn;"];

struct OpenPage {
    reader: Reader,
    at: Point,
    since: Ticks,
}

/// The first one shows.
#[derive(Default)]
pub struct Pages {
    waiting: VecDeque<OpenPage>,
    ignore_keys_until: Duration,
}

impl Pages {
    /// With the intro if the game is new to the player, and any open question.
    pub fn at_start(view: &View) -> Self {
        let mut pages = Self::default();
        if let Some(intro) = Page::intro(view).filter(|_| view.tick() == 0 || view.options().is_party) {
            pages.add(intro, view);
        }
        pages.follow_question(view);
        pages
    }

    pub fn is_open(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn is_asking(&self) -> bool {
        self.waiting.front().is_some_and(OpenPage::is_question)
    }

    /// Call this after the client has applied the packet. `book_page` takes the place of a note that was read in it.
    pub fn watch(&mut self, view: &View, packet: &Packet, mut book_page: Option<Page>, now: Duration) {
        let was_showing = self.waiting.front().map(|page| page.since);
        for event in &packet.events {
            match event {
                SyncEvent::NoteRead { text } => self.add(book_page.take().unwrap_or_else(|| Page::note(text)), view),
                SyncEvent::WentBack { killer, .. } => {
                    self.waiting.clear();
                    self.add(Page::death(*killer), view);
                }
                SyncEvent::Answered { .. } => self.waiting.retain(|page| !page.is_question()),
                _ => {}
            }
        }
        self.follow_question(view);
        if view.options().is_party {
            self.waiting.pop_front_if(|page| page.is_left_behind(view));
        }
        if self.waiting.front().map(|page| page.since) != was_showing {
            self.ignore_keys_until = now + IGNORE_KEYS_FOR;
        }
    }

    fn follow_question(&mut self, view: &View) {
        match &view.story().question {
            None => self.waiting.retain(|page| !page.is_question()),
            Some(_) if self.waiting.iter().any(OpenPage::is_question) => {}
            Some(question) => self.add(Page::question(question), view),
        }
    }

    /// Alone, pages come in order. In a party, a question has a deadline and so comes first, and then the newest page.
    fn add(&mut self, mut page: Page, view: &View) {
        let is_party = view.options().is_party;
        page.selected = (page.kind == PageKind::Question && !is_party).then_some(0);
        let page = OpenPage { reader: Reader::new(page), at: view.at(), since: view.now() };
        if !is_party {
            self.waiting.push_back(page);
        } else if page.is_question() {
            self.waiting.push_front(page);
        } else {
            self.waiting.retain(OpenPage::is_question);
            self.waiting.push_back(page);
        }
    }

    /// For a player who is alone. The page takes every key.
    pub fn input_alone(&mut self, input: UiEvent, keys: &Bindings, now: Duration) -> ReaderRequest {
        let Some(page) = self.waiting.front_mut().filter(|_| now >= self.ignore_keys_until) else {
            return ReaderRequest::Nothing;
        };
        let request = page.reader.input(input, keys);
        if !matches!(request, ReaderRequest::Nothing) {
            self.waiting.pop_front();
            self.ignore_keys_until = now + IGNORE_KEYS_FOR;
        }
        request
    }

    /// For a party's player. `None` if the input is the game's, as every key that could save them is.
    pub fn input_together(&mut self, input: UiEvent, view: &View, keys: &Bindings) -> Option<ReaderRequest> {
        let page = self.waiting.front_mut()?;
        let is_question = page.is_question();
        let reader = &mut page.reader;
        let key = input.pressed();
        let answer = match input {
            UiEvent::Click(at) => reader.answer_at(at),
            _ => answer_keys(keys).take(reader.page.answers.len()).position(|it| Some(it) == key),
        };
        let turns = key.and_then(|key| keys.control(key)) == Some(Control::Interact) && is_interact_free(view);
        match (input, answer) {
            // The page stays until the host says whose answer came first.
            (_, Some(answer)) if reader.page.selected.is_none() => {
                reader.page.selected = Some(answer);
                return Some(ReaderRequest::Answer(answer));
            }
            (_, Some(_)) => {}
            (UiEvent::Wheel(by), _) => reader.scroll(by as isize),
            _ if turns && reader.has_more() => drop(reader.turn()),
            _ if !is_question && (turns || key == Some(Key::Esc)) => drop(self.waiting.pop_front()),
            _ => return None,
        }
        Some(ReaderRequest::Nothing)
    }

    pub fn draw_alone(&mut self, canvas: &mut Canvas) {
        let more: &[_] = if self.is_asking() { &[("esc", "pause")] } else { &[] };
        if let Some(page) = self.waiting.front_mut() {
            page.reader.draw_dialog(canvas, more);
        }
    }

    pub fn draw_together(&mut self, canvas: &mut Canvas, room: Rect, view: &View) {
        let Some(page) = self.waiting.front_mut() else { return };
        let is_question = page.is_question();
        let reader = &mut page.reader;
        for ((label, _), key) in reader.page.answers.iter_mut().zip(answer_keys(canvas.keys)) {
            *label = key.label();
        }
        // The hints depend on how much of the text fits, which only drawing it tells.
        reader.draw(canvas, room);
        let interact = |what: &str| (canvas.keys.label(Control::Interact), what.to_owned());
        let more = (reader.has_more() && is_interact_free(view)).then(|| interact("more"));
        let last = match (is_question, &more) {
            (true, None) => Page::countdown(view),
            (true, Some(_)) => Page::countdown(view).map(|(time, _)| (time, "left".to_owned())),
            (false, None) if is_interact_free(view) => Some(interact("close")),
            (false, _) => Some(("esc".to_owned(), "close".to_owned())),
        };
        let hints: Vec<_> = more.into_iter().chain(last).collect();
        if hints != reader.page.hints {
            reader.page.hints = hints;
            reader.draw(canvas, room);
        }
    }
}

impl OpenPage {
    fn is_question(&self) -> bool {
        self.reader.page.kind == PageKind::Question
    }

    /// A note stays where it lies. Another page first gets its time to be read.
    fn is_left_behind(&self, view: &View) -> bool {
        let is_read = match self.reader.page.kind {
            PageKind::Note => true,
            PageKind::Question => false,
            PageKind::Story | PageKind::Death => view.now() >= self.since + self.reader.page.reading_time(),
        };
        is_read && !view.at().is_within(LEFT_BEHIND, self.at)
    }
}

/// Whether the interact key has nothing better to do than to turn a page.
fn is_interact_free(view: &View) -> bool {
    let is_at_read_note = view.prop_to_work().is_some_and(|prop| prop.kind == PropKind::Note && prop.is_on);
    view.howl().is_none() && (view.interaction().is_none() || is_at_read_note)
}

fn answer_keys(keys: &Bindings) -> impl Iterator<Item = Key> {
    let is_free = |key: &Key| keys.control(*key).is_none();
    let letters = ANSWER_KEYS.into_iter().find(|set| set.chars().map(Key::Char).all(|key| is_free(&key)));
    let functions = (1..=Key::FUNCTIONS).map(Key::Function).filter(is_free);
    letters.unwrap_or_default().chars().map(Key::Char).chain(functions)
}

#[cfg(test)]
mod tests {
    use woodlands_party::profile::{Preset, Settings};

    use super::*;

    #[test]
    fn no_preset_binds_a_key_that_answers() {
        for preset in Preset::ALL {
            let keys = Settings { preset, ..Settings::default() }.bindings();
            assert!(answer_keys(&keys).count() >= 9 && answer_keys(&keys).all(|key| keys.control(key).is_none()));
        }
    }
}

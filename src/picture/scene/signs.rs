//! The names of modifiers that have just acted, and the text of a shrine's bargain.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::client::{Refusal, View};
use crate::picture::canvas::Canvas;
use crate::protocol::Notice;
use crate::rules::{CharmId, Provenance};

/// More at once would hide the woods.
const MOST_SIGNS: usize = 2;

/// They go in the map's lower right corner, over row `above`, where they hide least.
pub fn draw(canvas: &mut Canvas, map: Rect, above: u16, view: &View) {
    let (tuning, palette) = (view.tuning(), canvas.palette);
    let gained = match view.notice() {
        Some(Notice::Boon(boon)) if tuning.boon(boon).found == Provenance::Night => Some(CharmId::Boon(boon)),
        _ => None,
    };
    let acted = view.signs().map(|(charm, _)| charm).filter(|&charm| Some(charm) != gained);
    for (charm, y) in gained.into_iter().chain(acted).take(MOST_SIGNS).zip((map.top()..above).rev()) {
        let (mark, colour) =
            if matches!(charm, CharmId::Gear(_)) { ("▼", palette.warning) } else { ("☼", palette.lantern) };
        let sign = Line::from(canvas.span(format!(" {mark} {} ", tuning.charm(charm).name), colour));
        let width = (sign.width() as u16).min(map.width);
        let area = Rect { x: map.right() - width, y, width, height: 1 };
        canvas.fill(area, palette.night);
        canvas.line(area, 0, sign);
    }
}

/// The words of the shrine that is near, in which `{name}` stands for keys.
pub fn bargain(view: &View) -> Option<String> {
    let shrine = view.telling_shrine().filter(|&it| view.refusal(it) != Some(Refusal::Howl))?;
    let answer = match view.refusal(shrine) {
        Some(_) => " You cannot pay.",
        None if view.can_bargain(view.at()) => " {interact} seals it.",
        None => "",
    };
    Some(format!("The {}: {}{answer}", shrine.bargain.name, shrine.bargain.about))
}

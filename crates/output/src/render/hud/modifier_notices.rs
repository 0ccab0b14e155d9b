//! The names of modifiers that have just acted, and the text of a shrine's bargain.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_core::common::{DropPool, ModifierId};
use woodlands_game::client::View;
use woodlands_game::protocol::Notice;

use crate::render::canvas::Canvas;

/// More at once would hide the woods.
const MAX_NOTICES: usize = 2;

/// They go in the map's lower right corner, over row `above`, where they hide least.
pub fn draw(canvas: &mut Canvas, map: Rect, above: u16, view: &View) {
    let tuning = view.tuning();
    let palette = canvas.palette;
    let gained = match view.hud().notice() {
        Some(Notice::Boon(boon)) if tuning.boon(boon).found == DropPool::Night => Some(ModifierId::Boon(boon)),
        _ => None,
    };
    let acted =
        view.hud().recent_activations().map(|(modifier, _)| modifier).filter(|&modifier| Some(modifier) != gained);
    for (modifier, y) in gained.into_iter().chain(acted).take(MAX_NOTICES).zip((map.top()..above).rev()) {
        let (mark, colour) =
            if matches!(modifier, ModifierId::Gear(_)) { ("▼", palette.warning) } else { ("☼", palette.lantern) };
        let sign = Line::from(canvas.span(format!(" {mark} {} ", tuning.modifier(modifier).name), colour));
        let width = (sign.width() as u16).min(map.width);
        let area = Rect { x: map.right() - width, y, width, height: 1 };
        canvas.fill(area, palette.night);
        canvas.line(area, 0, sign);
    }
}

/// The words of the shrine that is near, in which `{name}` stands for keys.
pub fn bargain(view: &View) -> Option<String> {
    let shrine = view.hud().offered_shrine()?;
    let answer = match view.shrine_refusal(shrine) {
        Some(_) => " You cannot pay.",
        None if view.can_bargain(view.at()) => " {interact} accepts.",
        None => "",
    };
    Some(format!("The {}: {}{answer}", shrine.bargain.name, shrine.bargain.about))
}

//! The play screen's bottom row, which lists the keys that are useful now, and its banners.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_core::common::Property;
use woodlands_core::level::{KeyName, PropKind};
use woodlands_game::client::{Interaction, Sighting, View};
use woodlands_game::protocol::Status;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::{GameFrame, arrow_between};
use woodlands_party::profile::{Control, Picture};

use super::pause_banner::BANNER_ROW;
use crate::ui::Context;
use crate::ui::input::{Steering, StopReason};
use crate::ui::screens::campfire::Camp;

pub fn draw(canvas: &mut Canvas, game_frame: &GameFrame, steering: &Steering, context: &Context) {
    let view = &game_frame.view;
    let me = view.me();
    let keys = canvas.keys;
    let named = |name, what| (keys.named(name), what);
    let when = |applies: bool, name, what| applies.then(|| named(name, what));
    let sees = |wanted: fn(&Sighting) -> bool| view.creatures().any(|it| it.is_seen() && wanted(&it));
    let items =
        me.pockets.iter().zip(0..).filter_map(|(item, slot)| {
            Some((keys.label(Control::Item(slot)), view.tuning().item((*item)?).name.as_str()))
        });
    let must_wait = view.is_held() || me.rescue.is_some() || view.howl().is_some() && view.is_hiding();
    let is_my_turn = steering.takes_turns && !steering.is_auto_travelling();
    let sees_cracks = sees(Sighting::is_cracked_earth);
    let urgent = [
        when(view.is_dragged(), KeyName::Struggle, "struggle"),
        when(steering.is_walking_on(), KeyName::Stop, if me.intent.sprint { "stop running" } else { "stop walking" }),
        when(steering.is_auto_travelling(), KeyName::Stop, "stop"),
        when(is_my_turn && must_wait && !view.is_dragged(), KeyName::Wait, "wait it out"),
        when(view.is_shuttered(), KeyName::Shutter, if view.stats().flash.is_some() { "flash" } else { "open" }),
        interaction(view).map(|what| named(KeyName::Interact, what)),
        when(me.intent.aim.is_some() && !view.is_dragged(), KeyName::Release, "look ahead"),
        when(
            sees(|it| it.kind().has(Property::FrozenByLight)) && steering.locked_on().is_none() && !view.is_dragged(),
            KeyName::Lock,
            "lock on",
        ),
        when(sees_cracks, KeyName::Jump, "jump"),
        when(is_my_turn && !must_wait && view.howl().is_none(), KeyName::Travel, "travel"),
    ];
    let usual = [named(KeyName::Walk, "walk"), named(KeyName::Look, "look"), named(KeyName::Help, "help")];
    let shut_hint = when(
        view.options().light_costs_oil && !view.is_shuttered() && view.stats().flash.is_none(),
        KeyName::Shutter,
        "shut",
    );
    let spare = [
        when(is_my_turn, KeyName::Stop, "pass"),
        when(is_my_turn && !must_wait, KeyName::Wait, "wait"),
        Some(("shift".to_owned(), "run")),
        when(!sees_cracks, KeyName::Jump, "jump"),
        Some(named(KeyName::Diagonals, "diagonals")),
    ];
    let unless_dragged =
        shut_hint.into_iter().chain(usual).chain(party_hints(canvas, view, context)).chain(spare.into_iter().flatten());
    let hints: Vec<_> = match view.status() {
        Status::Standing => {
            urgent.into_iter().flatten().chain(items).chain(unless_dragged.filter(|_| !view.is_dragged())).collect()
        }
        Status::Downed => {
            [named(KeyName::Look, "look")].into_iter().chain(party_hints(canvas, view, context)).collect()
        }
        _ => {
            [named(KeyName::Interact, "watch another")].into_iter().chain(party_hints(canvas, view, context)).collect()
        }
    };
    canvas.footer(&hints);
    if steering.has_missed_lock(view) {
        banner(canvas, game_frame, " Nothing in your light to lock on ".to_owned());
    }
    if let Some(why) = steering.stop_reason().and_then(|halt| interrupt_message(halt, view)) {
        // Drawn above a new leg's title, which stays on the screen while time is stopped.
        banner_at(canvas, game_frame, 1, format!(" {why} "));
    }
}

/// Why automatic travel or waiting stopped. `None` if the message line already says it.
fn interrupt_message(halt: StopReason, view: &View) -> Option<String> {
    let placed = |it: Sighting| format!("{} {}", it.label().1, arrow_between(view.at(), it.at()));
    Some(match halt {
        StopReason::AlreadyShown => return None,
        StopReason::Seen(it) => format!("In sight: {}", placed(it)),
        StopReason::Heard => "You hear something".to_owned(),
        StopReason::Item(tile, item) => {
            format!("In sight: {} {}", view.tuning().item(item).name, arrow_between(view.at(), tile.centre()))
        }
        StopReason::Shrine(tile) => format!("In sight: a shrine {}", arrow_between(view.at(), tile.centre())),
        StopReason::Prop(tile, kind) => {
            format!("In sight: {} {}", prop_name(kind), arrow_between(view.at(), tile.centre()))
        }
        StopReason::InTheWay(it) => format!("In the way: {} Find your own way past", placed(it)),
        StopReason::Danger => "This is no time to travel".to_owned(),
        StopReason::NoWayOn => "There is no plain way on from here".to_owned(),
        StopReason::NothingHappened => "Nothing stirs".to_owned(),
    })
}

fn prop_name(kind: PropKind) -> &'static str {
    match kind {
        PropKind::Brazier => "a brazier",
        PropKind::Lever => "a lever",
        PropKind::Plate => "a plate",
        PropKind::Note => "a note",
        PropKind::Gate => "a gate",
        PropKind::Figure | PropKind::Area => "something",
    }
}

fn party_hints(canvas: &Canvas, view: &View, context: &Context) -> Vec<(String, &'static str)> {
    if context.party.client.is_none() {
        return Vec::new();
    }
    let has_a_gift =
        view.me().pockets.iter().any(Option::is_some) && view.party().friends().any(|it| view.party().is_near(it));
    // An `ssh` guest's terminal seldom reports true colour, even when it has it.
    let may_want_pixels =
        context.is_ssh_guest && context.settings.picture.is_none() && canvas.theme.picture == Picture::Glyphs;
    let hints = [
        may_want_pixels.then_some((Control::Picture, "pixels")),
        Some((Control::Point, "point")),
        Some((Control::Chat, "talk")),
        has_a_gift.then_some((Control::Give, "give")),
    ];
    hints.into_iter().flatten().map(|(control, what)| (canvas.keys.label(control), what)).collect()
}

/// Says that time has not started.
pub fn draw_waiting(canvas: &mut Canvas, game_frame: &GameFrame) {
    banner(canvas, game_frame, format!(" {}: time waits for your first key ", game_frame.view.hud().level_name()));
}

fn banner(canvas: &mut Canvas, game_frame: &GameFrame, text: String) {
    banner_at(canvas, game_frame, BANNER_ROW, text);
}

fn banner_at(canvas: &mut Canvas, game_frame: &GameFrame, y: u16, text: String) {
    let banner = Line::from(Span::styled(text, canvas.theme.banner(canvas.palette.lantern)));
    canvas.line(Rect { y, height: 1, ..game_frame.camera(canvas.theme, canvas.area()).area }, 0, banner.centered());
}

/// What the interact key would do here.
fn interaction(view: &View) -> Option<&'static str> {
    if let Some(offer) = Camp::interact_label(view) {
        return Some(offer);
    }
    Some(match view.interaction() {
        Some(Interaction::Help) => "help it up",
        Some(Interaction::Raise(_)) => "raise them",
        Some(Interaction::Free(_)) => "free them",
        Some(Interaction::Bargain) => "strike the bargain",
        Some(Interaction::Work) => match view.prop_in_reach().map(|prop| (prop.kind, prop.is_on))? {
            (PropKind::Brazier, _) if view.prop_in_reach()?.is_damp => "face the brazier",
            (PropKind::Brazier, _) => "light the brazier",
            (PropKind::Lever, false) => "pull the lever",
            (PropKind::Lever, true) => "push the lever",
            _ => "read the note",
        },
        Some(Interaction::Hide) => "hide",
        Some(Interaction::Swap) => "swap for it",
        None => return None,
    })
}

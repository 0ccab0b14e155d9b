//! Chooses the message under the map: the one thing that matters most right now.

use ratatui::text::Line;
use woodlands_core::common::{EnemyKind, EnemyState, Ground, Property, SoundKind};
use woodlands_core::grid::{Point, Ratio, Studs, Ticks};
use woodlands_core::level::Side;
use woodlands_core::parse::counted;
use woodlands_game::client::{Cue, View};
use woodlands_game::protocol::Status;
use woodlands_party::profile::{Advice, Discovery};

use super::party::PartyMessages;
use super::{log, news, prop_messages, route_messages};
use crate::render::arrows::arrow_between;
use crate::render::canvas::Canvas;
use crate::render::theme::{Colour, Palette};

/// Where the other warnings come among the creatures' alarms. The lowest rank is shown.
const MIND_RANK: u8 = 50;
const RUSTLE_RANK: u8 = 55;
const CREEPING_RANK: u8 = 56;
const SNARE_RANK: u8 = 61;
const NOTICED_RANK: u8 = 65;
const RESCUE_RANK: u8 = 90;

/// A text in which `{name}` stands for keys, and its colour.
type Message = (String, Colour);

pub fn of(view: &View, advice: &Advice, canvas: &Canvas) -> Option<Line<'static>> {
    let palette = canvas.palette;
    let party = PartyMessages { view, canvas };
    let line = |(text, colour): Message| canvas.with_keys(&text, canvas.theme.bold(colour));
    if view.status() != Status::Standing {
        return party.own_status();
    }
    (danger(view, advice, palette).map(line))
        .or_else(|| party.help_prompt())
        .or_else(|| route_messages::departure_countdown(view, canvas))
        .or_else(|| news::current(view, advice, canvas))
        .or_else(|| party.friend_in_need())
        .or_else(|| dread_warning(view, palette).map(line))
        .or_else(|| log::current(view, canvas))
        .or_else(|| prop_messages::of(view, canvas))
        .or_else(|| thorns(view, palette).map(line))
        .or_else(|| route_messages::fork(view, canvas))
        .or_else(|| advice.discovery.map(|(kind, discovery)| bestiary_news(kind, discovery, canvas)))
        .or_else(|| lantern_warning(view, palette).map(line))
        .or_else(|| obstacle(view, palette).map(line))
}

fn thorns(view: &View, palette: &Palette) -> Option<Message> {
    let way = || arrow_between(view.at(), view.arrow_target());
    (view.is_at_thorns() && view.me().ending.is_none())
        .then(|| (format!("Thorns block the trail. Go round {}", way()), palette.warning))
}

fn obstacle(view: &View, palette: &Palette) -> Option<Message> {
    let name = match view.obstacle().filter(|_| view.me().ending.is_none())? {
        Ground::Water => "Water",
        Ground::Rock => "A rock",
        _ => "A tree",
    };
    Some((format!("{name} is in your way."), palette.quiet))
}

fn bestiary_news(kind: EnemyKind, discovery: Discovery, canvas: &Canvas) -> Line<'static> {
    let page = kind.page();
    let palette = canvas.palette;
    let (text, colour) = match discovery {
        Discovery::Tell => (page.tell.as_str(), palette.text),
        Discovery::Counter => (page.advice.as_str(), palette.text),
        // An escape, a wound and a death all teach this much.
        Discovery::Lore => ("You put it down in your journal.", palette.quiet),
        Discovery::Trick => ("You have outwitted it often. The bestiary has a trick for you.", palette.quiet),
    };
    let name = canvas.bold(format!("The {}: ", page.name), palette.ink(page.ink));
    [name].into_iter().chain(canvas.with_keys(text, canvas.theme.ink(colour))).collect()
}

/// Warns of what could kill the player in the next few seconds, worst first.
fn danger(view: &View, advice: &Advice, palette: &Palette) -> Option<Message> {
    let rustle = view
        .sounds()
        .filter(|sound| sound.kind == SoundKind::Rustle)
        .min_by_key(|sound| sound.at.distance_squared(view.at()));
    match () {
        () if view.me().ending.is_some() => None,
        () if view.is_dragged() => {
            view.picture().captor().map(|it| (it.kind.definition().holds.clone(), palette.danger))
        }
        () if view.is_controlled() => Some(("Your legs are not your own.".into(), palette.mind)),
        // A flower drags its catch out of a log, so a hidden player still has to look.
        () if view.howl().is_some() && !(view.is_hiding() && rustle.is_some()) => howl(view, palette),
        () => worst_warning(view, advice, rustle.map(|sound| sound.at), palette),
    }
}

/// The warning with the lowest rank. A rustle is never left out, because nothing else shows what makes it.
fn worst_warning(view: &View, advice: &Advice, rustle: Option<Point>, palette: &Palette) -> Option<Message> {
    let way = rustle.map(|at| arrow_between(view.at(), at));
    let answer = if view.is_shuttered() { "Light, quickly: {shutter}" } else { "Turn and look." };
    let text =
        |way| news::answered(&format!("Something rustles {way}"), answer, advice.answers_any(Property::FrozenByLight));
    let rustle = way.map(|way| (RUSTLE_RANK, (text(way), palette.warning)));
    let warnings = [
        alarm(view, advice, palette),
        mind_warning(view, advice, palette),
        rustle,
        dark_warning(view, palette),
        countdown(view, palette),
    ];
    let (rank, (text, colour)) = warnings.into_iter().flatten().min_by_key(|&(rank, _)| rank)?;
    Some(match way {
        Some(way) if rank < RUSTLE_RANK => (format!("{text} A rustle {way}"), colour),
        _ => (text, colour),
    })
}

/// The most urgent alarm of the creatures in sight, with its rank.
fn alarm(view: &View, advice: &Advice, palette: &Palette) -> Option<(u8, Message)> {
    let is_exposed = !view.me().stance.on_path && !view.is_hiding();
    let seen = view.hearing().creature_cues().filter_map(Cue::seen);
    let alarms = seen.filter_map(|it| Some((view.hud().alarm_of(&it)?, advice.answers(it.kind()))));
    let (worst, is_advised) = alarms.filter(|(it, _)| is_exposed || !it.off_path).min_by_key(|(it, _)| it.rank)?;
    let if_shut = worst.if_shut.clone().filter(|_| is_advised && view.is_shuttered());
    let text = if_shut.unwrap_or_else(|| news::answered(&worst.text, &worst.answer, is_advised));
    Some((worst.rank, (text, palette.ink(worst.ink))))
}

fn mind_warning(view: &View, advice: &Advice, palette: &Palette) -> Option<(u8, Message)> {
    let (text, answer) = if view.is_shuttered() {
        ("Something gropes for your mind.", "Keep the lantern shut.")
    } else {
        ("Something is reaching into your mind.", "Look away!")
    };
    let text = || news::answered(text, answer, advice.answers_any(Property::ControlsMind));
    (view.mind_level() > Ratio::ZERO).then(|| (MIND_RANK, (text(), palette.mind)))
}

/// A Watcher that is coming closer in the dark, or that the dark is about to wake.
fn dark_warning(view: &View, palette: &Palette) -> Option<(u8, Message)> {
    let is_hunted =
        || view.creatures().any(|it| it.kind().has(Property::HuntsOffPath) && it.state() != EnemyState::Idle);
    let is_exposed = view.dark_for() > view.tuning().dark.adjusts_after && !view.is_hiding() && !view.me().stance.safe;
    let (rank, text) = match () {
        () if is_exposed && is_hunted() => (CREEPING_RANK, "The eyes creep closer in the dark. Light: {shutter}"),
        () if view.is_dark_too_long() && view.has_watcher() && view.me().vitals.dread >= 50 => {
            (NOTICED_RANK, "Something has noticed you in the dark. Light: {shutter}")
        }
        () => return None,
    };
    Some((rank, (text.into(), palette.dread)))
}

fn howl(view: &View, palette: &Palette) -> Option<Message> {
    let howl = view.howl()?;
    let side = if howl.from == Side::Behind { "behind you" } else { "ahead" };
    let sound = match howl.is_charging {
        true if howl.distance <= Studs(0) => "It is going by.".to_owned(),
        true => format!("It is coming from {side}!"),
        false => format!("A howl {side}!"),
    };
    Some(match view.way_to_refuge() {
        _ if view.is_hiding() => (format!("{sound} Keep still."), palette.good),
        [_] if view.stats().betrayed && !view.is_shuttered() => {
            (format!("{sound} Your light gives you away: {{shutter}} shuts it!"), palette.danger)
        }
        _ if view.me().stance.safe => (format!("{sound} Stay by the fire."), palette.good),
        [] => (format!("{sound} Nowhere to hide: get far from the trail!"), palette.danger),
        way @ [.., end] => (
            format!("{sound} Hide: {} {}.", arrow_between(view.at(), end.centre()), counted(way.len() - 1, "step")),
            palette.danger,
        ),
    })
}

/// The time left in a snare or a rescue.
fn countdown(view: &View, palette: &Palette) -> Option<(u8, Message)> {
    let left = |until: Ticks| (until - view.now()).0.div_ceil(Ticks::PER_SECOND);
    if let Some(snare) = view.me().snare {
        let text = format!("Roots hold you for {} s. You can still look.", left(snare.until));
        return Some((SNARE_RANK, (text, palette.warning)));
    }
    let (_, until) = view.me().rescue?;
    Some((RESCUE_RANK, (format!("Helping it up. Stay close for {} s.", left(until)), palette.friend)))
}

fn dread_warning(view: &View, palette: &Palette) -> Option<Message> {
    let me = view.me();
    let is_alone = view.options().is_party && view.party().friends().all(|friend| !view.party().is_near(friend));
    let text = match () {
        () if !view.has_watcher() || me.vitals.dread < 50 || me.ending.is_some() => return None,
        () if !me.stance.on_path => "You are off the path, and something has noticed.",
        () if is_alone && view.party().friends().any(|friend| friend.far.is_some()) => {
            "You are far from your friends, and something has noticed."
        }
        () => return None,
    };
    Some((text.into(), palette.dread))
}

/// Warns of what the lantern costs, shut or open.
fn lantern_warning(view: &View, palette: &Palette) -> Option<Message> {
    /// The guttering warning shows until this much more oil has burnt.
    const NEWS_FOR: u16 = 3;
    let (text, colour) = match view.oil() {
        _ if view.me().ending.is_some() || view.me().stance.safe => return None,
        _ if view.is_dark_too_long() && view.has_watcher() => ("The dark presses in. Light: {shutter}", palette.dread),
        _ if view.is_shuttered() => return None,
        Some(0) => ("No oil: the flame feeds on you. Shut it: {shutter}", palette.danger),
        Some(oil) if view.is_guttering() && oil.saturating_add(NEWS_FOR) >= view.tuning().oil.gutters_below => {
            ("The flame gutters. Find oil, or save it in the dark: {shutter}", palette.warning)
        }
        _ => return None,
    };
    Some((text.into(), colour))
}

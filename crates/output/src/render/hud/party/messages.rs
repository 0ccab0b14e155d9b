//! Messages about the party, for the line under the map. `{keys}` in a player's name is never expanded.

use ratatui::text::Line;
use woodlands_core::grid::Ticks;
use woodlands_game::client::{Interaction, View};
use woodlands_game::protocol::{Notice, PartyEvent, PlayerId, Status};

use crate::render::arrows::arrow_between;
use crate::render::canvas::Canvas;
use crate::render::player_name::{FULL_WIDTH, player_name};
use crate::render::scene::seconds_until;
use crate::render::theme::Colour;

/// This early in a leg, a player who has returned is a straggler from the last one, and no fire has brought them.
const STRAGGLER_NEWS: Ticks = Ticks::seconds(5);

pub struct PartyMessages<'a> {
    pub view: &'a View<'a>,
    pub canvas: &'a Canvas<'a>,
}

impl PartyMessages<'_> {
    /// For a player who is not standing: their state, and what they can still do.
    pub fn own_status(&self) -> Option<Line<'static>> {
        let view = self.view;
        let palette = self.canvas.palette;
        let news = match view.hud().notice() {
            _ if view.me().ending.is_some() => return None,
            Some(Notice::Party(event)) => self.event(event),
            _ => None,
        };
        let has_choice = view.party().friends().filter(|friend| friend.status.is_in_woods()).count() > 1;
        let next = if has_choice { " {interact} watches the next." } else { "" };
        let is_anyone_up = view.party().friends().any(|friend| friend.status == Status::Standing);
        let (text, who, colour) = match (view.status(), view.party().helped_by(), view.party().spectated_player()) {
            (Status::Downed, Some((by, _)), _) => {
                ("@ is raising you. Watch their back.".into(), Some(by), palette.good)
            }
            _ if news.is_some() => return news,
            (Status::Downed, ..) if is_anyone_up => {
                ("You are down. Your lantern still turns: guard whoever comes for you.".into(), None, palette.danger)
            }
            (Status::Downed, ..) => ("You are down, and nobody is here to raise you.".into(), None, palette.danger),
            (Status::Lost, _, Some(_)) => {
                (format!("You are lost until a friend reaches a new fire.{next}"), None, palette.quiet)
            }
            (Status::Escaped, _, watched @ Some(_)) => {
                (format!("You are out. @ is not.{next}"), watched, palette.lantern)
            }
            (Status::Lost | Status::Escaped, ..) => ("Waiting for a friend to come back.".into(), None, palette.quiet),
            (Status::Standing | Status::Away, ..) => return None,
        };
        Some(self.sentence(&text, who.as_slice(), colour))
    }

    /// The help that the player is giving, or could give from here.
    pub fn help_prompt(&self) -> Option<Line<'static>> {
        let is_downed = |who| self.view.party().friend(who).is_some_and(|friend| friend.status == Status::Downed);
        let (text, who) = match (self.view.party().helping(), self.view.interaction()) {
            (Some((who, _)), _) if is_downed(who) => ("Raising @. Stay close.", who),
            (Some((who, _)), _) => ("Pulling @ free. Stay close.", who),
            (_, Some(Interaction::Raise(who))) => ("Press {interact} to raise @.", who),
            (_, Some(Interaction::Free(who))) => ("Press {interact} to free @.", who),
            _ => return None,
        };
        Some(self.sentence(text, &[who], self.canvas.palette.good))
    }

    /// The friend who needs the player soonest.
    pub fn friend_in_need(&self) -> Option<Line<'static>> {
        let view = self.view;
        let in_need = view.party().friends().filter(|friend| friend.status == Status::Downed || friend.is_held);
        let friend = in_need.min_by_key(|friend| (!friend.is_held, friend.downed_until))?;
        let way = arrow_between(view.at(), friend.at);
        let text = match friend.downed_until {
            _ if view.me().ending.is_some() || view.party().friends().any(|it| it.helps == Some(friend.id)) => {
                return None;
            }
            Some(until) => format!("@ is down {way} Get there within {} s.", seconds_until(until, view)),
            None if friend.status == Status::Downed => format!("@ is down {way} You can raise them."),
            None => format!("@ is held {way} You can free them."),
        };
        Some(self.sentence(&text, &[friend.id], self.canvas.palette.warning))
    }

    pub fn event(&self, event: PartyEvent) -> Option<Line<'static>> {
        let you = self.view.you();
        let palette = self.canvas.palette;
        let tell = |text: &str, who: &[PlayerId], colour| Some(self.sentence(text, who, colour));
        let road = self.view.road();
        let is_new_leg = !road.taken.is_empty() && self.view.now() <= road.since + STRAGGLER_NEWS;
        match event {
            PartyEvent::Returned(who) if is_new_leg && who == you => {
                tell("You were brought along, weak and with empty pockets.", &[], palette.warning)
            }
            PartyEvent::Returned(who) if is_new_leg => {
                tell("@ was brought along, weak and with empty pockets.", &[who], palette.warning)
            }
            PartyEvent::Came(who) if who == you => {
                tell("You are with your friends, and safe for a moment.", &[], palette.good)
            }
            PartyEvent::Returned(who) if who == you => tell("The fire has brought you back.", &[], palette.good),
            // `own_status` says more about these.
            PartyEvent::Left(who) | PartyEvent::Fell(who) | PartyEvent::Lost(who) | PartyEvent::Escaped(who)
                if who == you =>
            {
                None
            }
            PartyEvent::Came(who) => tell("@ has come.", &[who], palette.text),
            PartyEvent::Left(who) => tell("@ has gone. Their seat is kept.", &[who], palette.text),
            PartyEvent::Fell(who) => {
                let way = self.view.party().friend(who).map_or("", |friend| arrow_between(self.view.at(), friend.at));
                tell(&format!("@ has fallen! {way}"), &[who], palette.danger)
            }
            PartyEvent::Lost(who) => tell("@ is lost. A new fire would bring them back.", &[who], palette.danger),
            PartyEvent::Returned(who) => tell("The fire has brought @ back.", &[who], palette.good),
            PartyEvent::Escaped(who) => tell("@ is out of the woods.", &[who], palette.lantern),
            PartyEvent::Raised { who, by } if who == you => {
                tell("@ raises you. One more fall before a fire, and you are lost.", &[by], palette.good)
            }
            PartyEvent::Raised { who, by } => {
                tell(&self.action_text(by, "raise", who, "."), &self.others([by, who]), palette.good)
            }
            PartyEvent::Freed { who, by } => {
                tell(&self.action_text(by, "pull", who, " free."), &self.others([by, who]), palette.good)
            }
            PartyEvent::Gave { by, to, item } => {
                let gift = format!(" the {}.", self.view.tuning().item(item).name);
                tell(&self.action_text(by, "hand", to, &gift), &self.others([by, to]), palette.text)
            }
        }
    }

    /// What one player does to another, either of whom may be this one.
    fn action_text(&self, by: PlayerId, verb: &str, to: PlayerId, rest: &str) -> String {
        let object = if to == self.view.you() { "you" } else { "@" };
        if by == self.view.you() { format!("You {verb} {object}{rest}") } else { format!("@ {verb}s {object}{rest}") }
    }

    fn others(&self, players: [PlayerId; 2]) -> Vec<PlayerId> {
        players.into_iter().filter(|&player| player != self.view.you()).collect()
    }

    /// Each `@` stands for the next of `who`, in their own colour.
    fn sentence(&self, text: &str, who: &[PlayerId], colour: Colour) -> Line<'static> {
        let view = self.view;
        let canvas = self.canvas;
        let mut names = who.iter().map(|&who| player_name(canvas, view, who, FULL_WIDTH));
        let pieces = text.splitn(who.len() + 1, '@').map(|piece| canvas.with_keys(piece, canvas.theme.bold(colour)));
        pieces.flat_map(|piece| piece.spans.into_iter().chain(names.next())).collect()
    }
}

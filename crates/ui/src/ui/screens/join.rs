//! The screen where a player pastes an invite and connects to its host.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::layout::{Constraint, Rect};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::net::{self, Invite, NetError, PendingJoin, PlayerKey};
use woodlands_party::profile::Key;

use super::text_page::sentence;
use super::{Destination, Next, Screen};
use crate::ui::Context;
use crate::ui::input::{TextInput, TextOutcome, UiEvent};
use crate::ui::party_client::PartyClient;
use crate::ui::widgets::{page, paragraphs, text_field};

const LONGEST_INVITE: usize = 400;
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct JoinScreen {
    field: TextInput,
    /// From `--name`.
    name: Option<String>,
    /// Whether they come as a spectator.
    watches: bool,
    /// The pending result of the connection attempt, and when to poll it next.
    connecting: Option<(Receiver<Result<PendingJoin, NetError>>, Duration)>,
    /// A status message, or why connecting failed.
    note: Result<String, String>,
}

impl JoinScreen {
    pub fn new(name: Option<String>) -> Self {
        Self { field: TextInput::new(LONGEST_INVITE), name, watches: false, connecting: None, note: Ok(String::new()) }
    }

    pub fn watching(self, watches: bool) -> Self {
        Self { watches, ..self }
    }

    fn connect(&mut self, invite: &str, context: &Context) -> Result<String, NetError> {
        let invite = invite.parse::<Invite>()?;
        let key = PlayerKey::load(&context.folders.player_key())?;
        let (answer, answered) = mpsc::channel();
        let note = format!("Calling {}…", invite.host_and_port());
        std::thread::Builder::new().spawn(move || answer.send(net::dial(&invite, &key)).ok())?;
        self.connecting = Some((answered, context.now + POLL_INTERVAL));
        Ok(note)
    }
}

impl Screen for JoinScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if input.pressed() == Some(Key::Tab) {
            self.watches = !self.watches;
            return Next::Stay;
        }
        match self.field.input(input) {
            Some(TextOutcome::Cancelled) => return Next::BACK,
            Some(TextOutcome::Entered(invite)) if self.connecting.is_none() && !invite.is_empty() => {
                // Clear the field, so that another invite can be pasted if this one fails.
                self.field = TextInput::new(LONGEST_INVITE);
                self.note = self.connect(&invite, context).map_err(|why| why.to_string());
            }
            _ => {}
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Duration> {
        self.connecting.as_ref().map(|&(_, at)| at)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let Some((answered, at)) = &mut self.connecting else { return Next::Stay };
        *at = context.now + POLL_INTERVAL;
        let Ok(call) = answered.try_recv() else { return Next::Stay };
        self.connecting = None;
        match call.map(|call| call.greet(&self.name.clone().unwrap_or_else(|| context.own_name()), self.watches)) {
            Ok(line) => return Next::Switch(Destination::JoinedParty(Box::new(PartyClient::remote(line)))),
            Err(why) => self.note = Err(why.to_string()),
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, if self.watches { "Watch friends" } else { "Join friends" })
            .centered_vertically(Constraint::Length(11));
        let palette = canvas.palette;
        let below = |rows: u16| Rect { y: area.y + rows, height: area.height.saturating_sub(rows), ..area };
        canvas.line(area, 0, canvas.span("Paste the invite from the host's lobby. It looks like this:", palette.text));
        canvas.line(area, 1, canvas.span("fern-owl-moss-ember@192.168.1.20:7373/Xq3kP0vJ8mZr5TtA", palette.quiet));
        text_field(canvas, below(3), "Invite", &self.field);
        let note = match &self.note {
            Ok(calling) => canvas.span(calling, palette.quiet),
            Err(why) => canvas.span(sentence(why), palette.warning),
        };
        paragraphs(canvas, below(5), note);
        let [enter, tab] = if self.watches { ["watch", "play instead"] } else { ["join", "only watch"] };
        canvas.footer(&[("enter", enter), ("tab", tab), ("esc", "back")]);
    }
}

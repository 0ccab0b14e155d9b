//! A spectator's screen: the game as one of its players sees it. It sends the game nothing, and earns nothing.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_core::grid::{Direction, Ticks};
use woodlands_game::client::{Animator, Client};
use woodlands_game::protocol::{Bye, ClientEnd, PlayerId, Status};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::player_name::player_name;
use woodlands_output::render::{GameFrame, LegTransition};
use woodlands_party::party::ToParty;
use woodlands_party::profile::{Advice, Awards, Control, Key};
use woodlands_session::session::InstantReplay;

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::ending::EndScreen;
use crate::ui::screens::pause::chat_history::ChatScreen;
use crate::ui::screens::play::pause_banner::{self, BANNER_ROW};
use crate::ui::screens::{Next, Screen};
use crate::ui::text_prompt::PromptKind;

const NAME_WIDTH: usize = 12;

pub struct WatchScreen {
    client: Client,
    connection: ClientEnd,
    last_seconds: InstantReplay,
    animator: Animator,
    transition: LegTransition,
    advice: Advice,
    next_frame: Duration,
    /// The party's revision that was last drawn.
    revision: u32,
    has_changed: bool,
}

impl WatchScreen {
    pub fn new(client: Client, connection: ClientEnd, now: Duration) -> Self {
        let mut animator = Animator::default();
        animator.settle(&client);
        Self {
            last_seconds: InstantReplay::new(&client),
            transition: LegTransition::new(&client.view()),
            client,
            connection,
            animator,
            advice: Advice::default(),
            next_frame: now,
            revision: 0,
            has_changed: true,
        }
    }

    /// The next player in seat order who is not away, or else the one before.
    fn neighbour(&self, is_forward: bool) -> Option<PlayerId> {
        let view = self.client.view();
        let others = view.party().friends().filter(|friend| friend.status != Status::Away).map(|friend| friend.id);
        let order = |&player: &PlayerId| (player < view.you(), player);
        if is_forward { others.min_by_key(order) } else { others.max_by_key(order) }
    }

    fn watch_neighbour(&self, is_forward: bool, context: &Context) {
        if let Some(player) = self.neighbour(is_forward) {
            context.party.send(ToParty::Watch(Some(player)));
        }
    }

    /// Applies the packets that have come. The connection ends with each change of eyes, which is no error.
    fn read_packets(&mut self, context: &mut Context) {
        loop {
            match (self.client.poll_packet(&self.connection), &mut context.party.client) {
                (Ok(Some(packet)), _) => {
                    context.speaker.play_tick(&self.client.view());
                    self.last_seconds.push(&packet, self.client.view().is_held());
                    self.has_changed = true;
                }
                (Err(why), Some(party)) if why != Bye::Gone => {
                    party.bye = Some(why);
                    return;
                }
                _ => return,
            }
        }
    }

    fn draw_footer(&self, canvas: &mut Canvas, context: &Context) {
        let view = self.client.view();
        let screen = canvas.area();
        let has_seat = context.party.lobby().is_some_and(|lobby| lobby.has_seat_for_newcomer);
        let hints = [
            self.neighbour(true).map(|_| ("tab".to_owned(), "other eyes")),
            has_seat.then(|| (canvas.keys.label(Control::Interact), "take a seat")),
            Some((canvas.keys.label(Control::Chat), "talk")),
            Some(("esc".to_owned(), "lobby")),
            Some(("pageup".to_owned(), "chat")),
            Some((canvas.keys.label(Control::Picture), canvas.theme.next_picture().label())),
        ];
        let name = player_name(canvas, &view, view.you(), NAME_WIDTH);
        let mut line = Line::from(vec![canvas.span(" Watching ", canvas.palette.text), name, Span::raw("  ")]);
        let room = screen.width.saturating_sub(line.width() as u16);
        line.extend(canvas.hints(&hints.into_iter().flatten().collect::<Vec<_>>(), room));
        let footer = Rect { y: screen.height - 1, height: 1, ..screen };
        canvas.fill(footer, canvas.palette.panel);
        canvas.line(footer, 0, line);
    }
}

impl Screen for WatchScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let Some(key) = input.pressed().filter(|_| !input.is_repeat()) else { return Next::Stay };
        let is_shifted = matches!(input, UiEvent::Key(stroke) if stroke.shift);
        match (key, context.keys.control(key)) {
            (Key::Esc, _) => {
                context.party.send(ToParty::StopWatching);
                context.speaker.silence();
                return Next::BACK;
            }
            (Key::PageUp, _) => return Next::push(ChatScreen::new(context)),
            (_, Some(Control::Chat)) => return Next::Prompt(PromptKind::Chat),
            (_, Some(Control::Interact)) => context.party.send(ToParty::TakeNewSeat),
            (_, Some(Control::Picture)) => context.switch_picture(),
            (Key::Tab, _) => self.watch_neighbour(!is_shifted, context),
            (Key::Right, _) | (_, Some(Control::Walk(Direction::E))) => self.watch_neighbour(true, context),
            (Key::Left, _) | (_, Some(Control::Walk(Direction::W))) => self.watch_neighbour(false, context),
            _ => {}
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Duration> {
        Some(self.next_frame)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let frame = Ticks::ONE.duration();
        self.next_frame = (self.next_frame + frame).max(context.now + frame / 2);
        let revision = context.party.client.as_ref().map_or(0, |party| party.revision);
        self.has_changed = std::mem::replace(&mut self.revision, revision) != revision;
        self.read_packets(context);
        if self.client.view().me().ending.is_some() {
            let client = self.client.clone();
            let screen = EndScreen::new(client, self.last_seconds.clone(), Awards::default(), None, context.now);
            context.speaker.play(screen.tune());
            return Next::replace(screen);
        }
        if !context.party.lobby().is_some_and(|lobby| lobby.is_watching) {
            context.speaker.silence();
            return Next::BACK;
        }
        if self.transition.update(&self.client.view(), context.now) {
            self.animator.settle(&self.client);
        }
        self.advice.follow(&context.known_creatures, context.hints());
        self.animator.follow(&self.client);
        self.has_changed |= self.animator.frame(&self.client, frame) || self.transition.is_showing();
        Next::Stay
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn runs_when_covered(&self) -> bool {
        true
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let above = Rect { height: canvas.area().height - 1, ..canvas.area() };
        let mut game_frame = GameFrame::new(&self.client, &self.animator);
        game_frame.advice = &self.advice;
        game_frame.audience = context.party.audience();
        game_frame.draw(canvas, above);
        self.transition.draw(canvas, &game_frame, above, context.now);
        let map = game_frame.camera(canvas.theme, above).area;
        pause_banner::draw(canvas, Rect { y: BANNER_ROW, height: 1, ..map }, &context.party);
        self.draw_footer(canvas, context);
    }
}

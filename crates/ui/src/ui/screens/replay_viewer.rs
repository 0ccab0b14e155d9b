//! The replay viewer.

mod clip_marks;
mod timeline;

use std::ops::Range;
use std::time::Duration;

use clip_marks::ClipMarks;
use ratatui::layout::Rect;
use timeline::Timeline;
use woodlands_core::grid::Ticks;
use woodlands_game::client::Animator;
use woodlands_game::protocol::PlayerId;
use woodlands_host::host::Host;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::player_name::{FULL_WIDTH, player_name};
use woodlands_output::render::scene::CloseUp;
use woodlands_output::render::{GameFrame, LegTransition};
use woodlands_party::profile::Key;
use woodlands_session::session::{Highlights, Replay, Session, SessionError};

use super::close_up::CloseUpScreen;
use super::route_review::RouteReviewScreen;
use super::text_page::TextPage;
use super::{Destination, Next, Screen};
use crate::ui::Context;
use crate::ui::clip_exporter::Clip;
use crate::ui::input::{KeyStroke, UiEvent};

/// Each speed's label, and the quarter ticks that it plays in a frame.
const SPEEDS: [(&str, u32); 8] =
    [("1/4×", 1), ("1/2×", 2), ("1×", 4), ("2×", 8), ("4×", 16), ("8×", 32), ("16×", 64), ("32×", 128)];
const USUAL_SPEED: usize = 2;
/// The index of the highest speed that has sound.
const FASTEST_HEARD: usize = 3;
/// Longer than the gap between a held key's repeats, so that a long seek is silent throughout.
const QUIET_AFTER_SEEKING: Duration = Duration::from_millis(150);
/// A jump to a mark lands this many ticks before it, to show what led to it.
const LEAD_IN: u32 = 2 * Ticks::PER_SECOND;

const KEYS: &str = "\
space        pause or play
← →          five seconds back or on; with shift, one second
[ ]          a tenth of a second back or on
, .          one tick back or on
0 to 9       go to that tenth of the session; home and end too
b n          the mark before, or the next
↑ ↓ + -      faster or slower, from 1/4× to 32×
v            reveal what the player could not see
tab          the next player's eyes, if there were several
m            the map, if the level has legs
t            take over from here, as practice; this session stays as it is
i o          mark the start and the end of a clip
h            mark the best moment, and play it
e            export the clip as a video
x            cancel the export, or clear the marks

Click or drag on the timeline to go there. Its marks:
! a hit    ö a rescue    ▲ a campfire    ┃ a new leg    × a fall    » the escape";

pub struct ReplayViewer {
    replay: Replay,
    /// Each player whose view was recorded, with the tick at which they joined.
    seats: Vec<(PlayerId, u32)>,
    timeline: Timeline,
    clip: ClipMarks,
    animator: Animator,
    transition: LegTransition,
    speed: usize,
    /// When the next frame is due, unless paused.
    next_frame: Option<Duration>,
    quarter_ticks_due: u32,
    quiet_until: Duration,
}

impl ReplayViewer {
    /// Plays a session from a tick.
    pub fn open(session: &Session, at: u32, context: &mut Context) -> Box<dyn Screen> {
        Self::open_as(None, session, at, context)
    }

    /// Like `open`, from one player's point of view.
    pub fn open_as(player: Option<PlayerId>, session: &Session, at: u32, context: &mut Context) -> Box<dyn Screen> {
        if let Some(damage) = session.damage_message() {
            context.warn(format!("{}: {damage}.", session.name()));
        }
        Self::new(player, session, at, context.now).map_or_else(|error| unreadable(&error), |viewer| Box::new(viewer))
    }

    pub fn at_best_moment(
        session: &Session,
        player: PlayerId,
        context: &Context,
    ) -> Result<Box<dyn Screen>, SessionError> {
        let mut viewer = Self::new(Some(player), session, 0, context.now)?;
        viewer.play_best_moment(context.now)?;
        Ok(Box::new(viewer))
    }

    fn new(player: Option<PlayerId>, session: &Session, at: u32, now: Duration) -> Result<Self, SessionError> {
        let seats = session.seats()?;
        let player = player.unwrap_or(session.first_seat());
        let replay = Replay::new(session.clone(), player)?;
        let timeline = Timeline::new(session, player)?;
        let mut viewer = Self {
            transition: LegTransition::new(&replay.view()),
            replay,
            seats,
            timeline,
            clip: ClipMarks::default(),
            animator: Animator::default(),
            speed: USUAL_SPEED,
            next_frame: Some(now),
            quarter_ticks_due: 0,
            quiet_until: now,
        };
        viewer.jump(at).map(|()| viewer)
    }

    fn tick(&self) -> u32 {
        self.replay.view().tick()
    }

    fn is_heard(&self) -> bool {
        self.next_frame.is_some() && self.speed <= FASTEST_HEARD
    }

    /// With the time of a death that the game went on from.
    fn latest_close_up(&self) -> Option<(CloseUp, Option<Ticks>)> {
        let view = self.replay.view();
        let setback = || CloseUp::of_setback(&view).map(|(death, at)| (death, Some(at)));
        CloseUp::of_ending(&view).map(|close_up| (close_up, None)).or_else(setback)
    }

    fn player(&self) -> PlayerId {
        self.replay.view().you()
    }

    fn jump(&mut self, tick: u32) -> Result<(), SessionError> {
        self.replay.seek(tick)?;
        self.animator.settle(self.replay.client());
        self.transition = LegTransition::new(&self.replay.view());
        Ok(())
    }

    fn play_best_moment(&mut self, now: Duration) -> Result<(), SessionError> {
        let best = Highlights::of(self.replay.session(), self.player())?.best();
        self.clip = ClipMarks::around(&best);
        self.next_frame = Some(now);
        self.jump(best.start)
    }

    fn clip_ticks(&self) -> Option<Range<u32>> {
        let came = self.seats.iter().find(|&&(player, _)| player == self.player()).map_or(0, |&(_, came)| came);
        self.clip.ticks(came..self.replay.session().ticks())
    }

    fn export_clip(&self, context: &mut Context) {
        match self.clip_ticks() {
            _ if context.clip_exporter.is_busy() => context.warn("A clip is being exported. x cancels it.".to_owned()),
            None => context.warn("Mark a start with i and an end with o, or the best moment with h.".to_owned()),
            Some(ticks) => {
                let session = self.replay.session().clone();
                let clip = Clip { session, player: self.player(), ticks, reveal: self.animator.reveal };
                context.clip_exporter.start(clip, context.folders.clips(), context.now);
            }
        }
    }

    /// The next player who has joined by the current tick.
    fn next_player(&self) -> Option<PlayerId> {
        let others = self.seats.iter().filter(|&&(player, came)| player != self.player() && came <= self.tick());
        others.map(|&(player, _)| player).min_by_key(|&player| (player < self.player(), player))
    }

    fn watch(&mut self, player: PlayerId) -> Result<(), SessionError> {
        let session = self.replay.session().clone();
        let tick = self.tick();
        self.timeline = Timeline::new(&session, player)?;
        self.replay = Replay::new(session, player)?;
        self.jump(tick)
    }

    /// The tick that a key seeks to. `None` for any other key.
    fn seek_target(&self, key: Key, shift: bool) -> Option<u32> {
        let now = self.tick();
        let second = Ticks::PER_SECOND;
        let stride = if shift { second } else { 5 * second };
        let mut marks = self.timeline.marked_ticks().map(|tick| tick.saturating_sub(LEAD_IN));
        Some(match key {
            Key::Left => now.saturating_sub(stride),
            Key::Right => now.saturating_add(stride),
            Key::Char('[') => now.saturating_sub(second / 10),
            Key::Char(']') => now.saturating_add(second / 10),
            Key::Char(',') => now.saturating_sub(1),
            Key::Char('.') => now.saturating_add(1),
            Key::Char('b') => marks.rfind(|&mark| mark + second < now).unwrap_or(0),
            Key::Char('n') => marks.find(|&mark| mark > now)?,
            Key::Home => 0,
            Key::End => u32::MAX,
            Key::Char(digit) => (u64::from(self.replay.session().ticks()) * u64::from(digit.to_digit(10)?) / 10) as u32,
            _ => return None,
        })
    }

    fn key(&mut self, key: Key, shift: bool, context: &mut Context) -> Result<Next, SessionError> {
        match key {
            Key::Esc | Key::Char('q') => return Ok(Next::BACK),
            Key::Char('?') => return Ok(Next::push(TextPage::new("Replay keys", KEYS))),
            Key::Char('v' | 't') if self.replay.session().hides_unseen() => {
                context.warn("This run is not over. It can be revealed or taken over once it has ended.".to_owned());
            }
            Key::Char('v') => self.animator.reveal = !self.animator.reveal,
            Key::Char('m') if self.replay.view().options().has_legs => {
                return Ok(Next::push(RouteReviewScreen::new(self.replay.client().clone())));
            }
            Key::Char('t') => return self.take_over(context),
            Key::Char('i') => self.clip.mark_start(self.tick()),
            Key::Char('o') => self.clip.mark_end(self.tick()),
            Key::Char('h') => self.play_best_moment(context.now)?,
            Key::Char('e') => self.export_clip(context),
            Key::Char('x') => match context.clip_exporter.cancel() {
                Some(news) => context.warn(news),
                None => self.clip = ClipMarks::default(),
            },
            Key::Tab => self.next_player().map_or(Ok(()), |player| self.watch(player))?,
            Key::Char(' ' | 'p') => {
                if self.replay.is_at_end() {
                    self.jump(0)?;
                }
                self.next_frame = self.next_frame.xor(Some(context.now));
            }
            Key::Up | Key::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Key::Down | Key::Char('-') => self.speed = self.speed.saturating_sub(1),
            _ => {
                self.next_frame.take_if(|_| matches!(key, Key::Char(',' | '.' | '[' | ']')));
                self.seek_target(key, shift).map_or(Ok(()), |tick| self.jump(tick))?;
            }
        }
        Ok(Next::Stay)
    }

    fn take_over(&mut self, context: &mut Context) -> Result<Next, SessionError> {
        if self.replay.view().options().is_party || self.player() != PlayerId::FIRST {
            context.warn("Only a game that was played alone can be taken over.".to_owned());
            return Ok(Next::Stay);
        }
        if self.replay.view().me().ending.is_some() {
            context.warn("The game is over here. Go back a little, then take over.".to_owned());
            return Ok(Next::Stay);
        }
        self.next_frame = None;
        let resumed = Host::take_over(self.replay.session(), self.tick() + 1, &context.folders.sessions())?;
        Ok(Next::Open(Destination::Continued(Box::new(resumed))))
    }
}

pub(super) fn unreadable(error: &SessionError) -> Box<dyn Screen> {
    Box::new(TextPage::new("This session cannot be read", &error.to_string()))
}

impl Screen for ReplayViewer {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let was_heard = self.is_heard();
        let was_at = (self.tick(), self.player());
        let done = match (input, input.held()) {
            // A held key keeps seeking, but must not toggle a switch repeatedly.
            (_, Some(Key::Tab | Key::Char(' ' | 'p' | 'v' | 't' | 'h' | 'e' | 'x'))) if input.is_repeat() => {
                Ok(Next::Stay)
            }
            (UiEvent::Key(KeyStroke { shift, .. }), Some(key)) => self.key(key, shift, context),
            (UiEvent::Click(cell) | UiEvent::Drag(cell), _) => {
                self.timeline.tick_at(cell).map_or(Ok(()), |tick| self.jump(tick)).map(|()| Next::Stay)
            }
            _ => Ok(Next::Stay),
        };
        if (self.tick(), self.player()) != was_at || was_heard && !self.is_heard() || !matches!(done, Ok(Next::Stay)) {
            context.speaker.silence();
            self.quiet_until = context.now + QUIET_AFTER_SEEKING;
        }
        done.unwrap_or_else(|error| Next::Replace(unreadable(&error)))
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_frame
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let frame = Ticks::ONE.duration();
        let pace = SPEEDS[self.speed].1;
        self.quarter_ticks_due += pace;
        let tick = self.tick().saturating_add(self.quarter_ticks_due / 4);
        self.quarter_ticks_due %= 4;
        let last_close_up = self.latest_close_up();
        if let Err(error) = self.replay.seek(tick) {
            return Next::Replace(unreadable(&error));
        }
        if self.is_heard() && context.now >= self.quiet_until {
            context.speaker.play_tick(&self.replay.view());
            if self.replay.is_at_end() {
                context.speaker.fade_out();
            }
        }
        if self.transition.update(&self.replay.view(), context.now) {
            self.animator.settle(self.replay.client());
        }
        self.animator.follow(self.replay.client());
        self.animator.frame(self.replay.client(), frame * pace / 4);
        self.next_frame =
            self.next_frame.filter(|_| !self.replay.is_at_end()).map(|due| (due + frame).max(context.now));
        let close_up = self.latest_close_up().filter(|&it| Some(it) != last_close_up && self.speed <= FASTEST_HEARD);
        close_up.map_or(Next::Stay, |(close_up, _)| Next::push(CloseUpScreen::new(close_up, context.now)))
    }

    fn interrupt(&mut self, context: &mut Context) -> Next {
        context.speaker.silence();
        self.next_frame = None;
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let screen = canvas.area();
        let game_frame = GameFrame::new(self.replay.client(), &self.animator);
        let above = Rect { height: screen.height - 2, ..screen };
        game_frame.draw(canvas, above);
        if self.next_frame.is_some() {
            self.transition.draw(canvas, &game_frame, above, context.now);
        }
        let state = if self.next_frame.is_some() {
            SPEEDS[self.speed].0.to_owned()
        } else {
            format!("paused {}", SPEEDS[self.speed].0)
        };
        let clip = self.clip_ticks();
        self.timeline.draw(
            canvas,
            Rect { y: screen.height - 2, height: 1, ..screen },
            self.replay.view().tick(),
            &state,
            clip.as_ref(),
        );
        let play = if self.next_frame.is_some() { "pause" } else { "play" };
        let reveal = if self.animator.reveal { "conceal" } else { "reveal" };
        let view = self.replay.view();
        let number = self.seats.iter().position(|&(player, _)| player == view.you()).unwrap_or(0) + 1;
        let eyes = if view.options().is_party {
            format!("as {}", player_name(canvas, &view, view.you(), FULL_WIDTH))
        } else {
            format!("as player {number}")
        };
        let export = clip.map(|ticks| format!("export {}", Ticks(ticks.len() as u32)));
        let hints = [
            Some(("space", play)),
            Some(("←→", "seek")),
            Some(export.as_deref().map_or(("i o", "clip"), |export| ("e", export))),
            (self.seats.len() > 1).then_some(("tab", eyes.as_str())),
            Some(("↑↓", "speed")),
            Some(("v", reveal)),
            (self.seats.len() == 1 && !view.options().is_party).then_some(("t", "take over")),
            Some(("?", "keys")),
            Some(("esc", "back")),
            view.options().has_legs.then_some(("m", "map")),
            Some((", .", "tick")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}

//! The screen on which the game is played: keys in, ticks on time, the scene out.

mod hints;
mod honours;
mod journal;

use std::path::Path;
use std::time::Duration;

use super::campfire::Campfire;
use super::ending::{Ending, Tale};
use super::help::Help;
use super::notice::Notice;
use super::pause::Pause;
use super::{Next, Outing, Reply, Screen};
use crate::client::{Client, Eye};
use crate::grid::Ticks;
use crate::profile::Control;
use crate::protocol::{Action, SyncEvent};
use crate::rules::EnemyState;
use crate::session::About;
use crate::sim::{Continued, Simulation};
use crate::ui::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Hands, Input, Phase, Stroke};
use crate::ui::scene::{Camera, Scene};
pub use honours::Honour;
use journal::Journal;
use ratatui::layout::Rect;

const FRAME: Duration = Duration::from_micros(16_667);
/// The most ticks that are run to catch up. After a longer gap the player has seen nothing, so
/// the time is dropped.
const CATCH_UP: u32 = 2;
/// How often flames, water and leaves move on.
const SCENERY: Ticks = Ticks(6);

pub struct Game {
    outing: Outing,
    sim: Simulation,
    journal: Journal,
    eye: Eye,
    hands: Hands,
    /// `None` while time waits for a key.
    next_tick: Option<Duration>,
    /// Whether any key has been pressed yet.
    has_started: bool,
    last_frame: Duration,
    is_easing: bool,
    has_changed: bool,
}

impl Game {
    pub fn new(outing: Outing, context: &Context) -> Self {
        let mut game = Simulation::start(outing.setup.clone());
        // The first tick shows what stands in the light before time starts.
        game.step(&[]);
        Self::with(game, outing.about(), outing, context)
    }

    /// Goes on with the session in a file, or says why it cannot.
    pub fn resuming(path: &Path, context: &mut Context) -> Box<dyn Screen> {
        match Simulation::resume(path, &context.folders.sessions()) {
            Ok(continued) => Self::continuing(continued, context),
            Err(error) => Box::new(Notice::new("This game cannot be continued", &error.to_string())),
        }
    }

    pub fn continuing(Continued { game, about, recorder, note }: Continued, context: &mut Context) -> Box<dyn Screen> {
        let outing =
            Outing { setup: game.setup().clone(), origin: about.origin.clone(), takes_turns: about.takes_turns };
        let mut screen = Self::with(game, about, outing, context);
        if let Some(note) = note {
            context.warn(note);
        }
        screen.journal.begin(recorder, context);
        if let Some(ending) = screen.ending(context) { Box::new(ending) } else { Box::new(screen) }
    }

    fn with(game: Simulation, about: About, outing: Outing, context: &Context) -> Self {
        let (mut hands, mut eye) = (Hands::default(), Eye::default());
        hands.takes_turns = outing.takes_turns;
        eye.settle(&game.clients()[0]);
        let journal = Journal::new(&game, about);
        Self {
            outing,
            sim: game,
            journal,
            eye,
            hands,
            next_tick: None,
            has_started: false,
            last_frame: context.now,
            is_easing: false,
            has_changed: true,
        }
    }

    /// The end screen, once the player's game is over.
    fn ending(&self, context: &mut Context) -> Option<Ending> {
        let (view, Journal { hindsight, path, about, .. }) = (self.sim.view(), &self.journal);
        let tale = Tale::new(view.me().ending?, &view, about.clone(), self.note_progress(context));
        context.to_share.extend(tale.to_share());
        Some(Ending::new(
            self.outing.clone(),
            self.client().clone(),
            hindsight.clone(),
            path.clone(),
            tale,
            context.now,
        ))
    }

    fn note_progress(&self, context: &mut Context) -> Option<Honour> {
        honours::note(&self.sim.view(), &self.journal.about, self.journal.path.as_deref(), context)
    }

    fn client(&self) -> &Client {
        &self.sim.clients()[0]
    }

    fn tick(&mut self, context: &mut Context) -> Next {
        self.journal.before_tick(&self.sim, context);
        self.sim.step(&self.hands.pending(&self.sim.view()));
        self.journal.after_tick(&self.sim, context);
        self.has_started = true;
        let (view, events) = (self.sim.view(), &self.sim.last_packet().events);
        self.hands.tick(&view, context.now);
        let is_lively =
            view.creatures().any(|it| it.is_seen() && it.state() != EnemyState::Idle) || view.sounds().next().is_some();
        self.has_changed |=
            !events.is_empty() || is_lively || view.now().is_every(SCENERY) || view.hurt_within(Ticks(10)).is_some();
        if let Some(ending) = self.ending(context) {
            Next::replace(ending)
        } else if events.iter().any(|event| matches!(event, SyncEvent::Rested { offer, .. } if !offer.is_empty())) {
            self.hold_for(Campfire::new(&view))
        } else {
            Next::Stay
        }
    }

    /// Stops time under another screen.
    fn hold_for(&mut self, screen: impl Screen + 'static) -> Next {
        self.hands.let_go();
        self.journal.flush();
        self.next_tick = None;
        Next::push(screen)
    }

    fn key(&mut self, stroke: Stroke, context: &mut Context) -> Next {
        let (control, is_press) = (context.keys.control(stroke.key), stroke.phase == Phase::Press);
        self.hands.has_key_state = context.has_key_state;
        match control {
            Some(Control::Pause) if is_press => return self.hold_for(Pause::new()),
            Some(Control::Help) if is_press => return self.hold_for(Help),
            Some(Control::Interact)
                if is_press && self.sim.view().me().stance.safe && !self.sim.view().me().offer.is_empty() =>
            {
                return self.hold_for(Campfire::new(&self.sim.view()));
            }
            Some(control) => self.hands.key(stroke, control, &self.sim.view(), &context.settings, context.now),
            None => {}
        }
        match control {
            _ if stroke.phase == Phase::Release => {}
            Some(control) if self.outing.takes_turns => return self.take_turn(control, context),
            _ if !self.outing.takes_turns => self.next_tick = self.next_tick.or(Some(context.now)),
            _ => {}
        }
        Next::Stay
    }

    /// Runs the ticks that one key is worth: a step, a whole jump, a glance or a wait.
    fn take_turn(&mut self, control: Control, context: &mut Context) -> Next {
        let least = match control {
            _ if self.sim.view().is_dragged() => 4,
            Control::Look(_) | Control::LockOn | Control::Release | Control::Item(_) | Control::Walk(_) => 3,
            _ => 6,
        };
        let (mut next, mut ticks) = (Next::Stay, 0);
        while matches!(next, Next::Stay) && (ticks < least || self.hands.is_walking()) {
            (next, ticks) = (self.tick(context), ticks + 1);
        }
        self.journal.flush();
        self.is_easing = true;
        next
    }

    /// Brings the eye up to date with the keys and the clock.
    fn look(&mut self, now: Duration) {
        let client = &self.sim.clients()[0];
        self.eye.predict(client, &self.hands.pending(&client.view()));
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_frame, now));
        let was_easing = std::mem::replace(&mut self.is_easing, self.eye.frame(client, elapsed.min(4 * FRAME)));
        self.has_changed |= was_easing || self.is_easing;
    }
}

fn above_footer(screen: Rect) -> Rect {
    Rect { height: screen.height.saturating_sub(1), ..screen }
}

impl Screen for Game {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        let next = match input {
            Input::Key(stroke) => self.key(stroke, context),
            Input::Shift(is_down) => {
                self.hands.shift(is_down);
                Next::Stay
            }
            Input::Point(cell) | Input::Click(cell) | Input::Drag(cell) if context.settings.mouse => {
                let camera = Camera::new(Scene::map_area(above_footer(context.screen)), &self.eye.view(self.client()));
                self.hands.aim(Action::look_at(self.sim.view().at(), camera.point(cell)));
                let takes_a_turn = self.outing.takes_turns && matches!(input, Input::Click(_));
                if takes_a_turn { self.take_turn(Control::Release, context) } else { Next::Stay }
            }
            _ => Next::Stay,
        };
        self.look(context.now);
        next
    }

    fn wake_at(&self) -> Option<Duration> {
        self.next_tick.into_iter().chain(self.is_easing.then_some(self.last_frame + FRAME)).min()
    }

    fn update(&mut self, context: &mut Context) -> Next {
        let period = Ticks::ONE.duration() * 100 / context.settings.speed;
        let mut next = Next::Stay;
        self.has_changed = false;
        while let Some(due) = self.next_tick.filter(|&due| due <= context.now && matches!(next, Next::Stay)) {
            let is_long_overdue = context.now > due + period * CATCH_UP;
            self.next_tick = Some(if is_long_overdue { context.now } else { due } + period);
            next = self.tick(context);
        }
        self.look(context.now);
        next
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn interrupt(&mut self, _: &mut Context) -> Next {
        if self.next_tick.is_some() { self.hold_for(Pause::new()) } else { Next::Stay }
    }

    fn resume(&mut self, reply: Option<Reply>, context: &mut Context) -> Next {
        match reply {
            Some(Reply::Leave) => return Next::BACK,
            Some(Reply::Restart) => return self.outing.again(context),
            Some(Reply::Boon(index)) => {
                self.hands.queue(Action::Choose(index));
                self.tick(context);
            }
            None => {}
        }
        self.next_tick = (!self.outing.takes_turns && self.has_started).then_some(context.now);
        self.look(context.now);
        Next::Stay
    }

    fn close(&mut self, context: &mut Context) {
        self.journal.close(&self.sim, context);
        if self.has_started && self.sim.view().me().ending.is_none() {
            self.note_progress(context);
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let mut scene = Scene::new(self.client(), &self.eye);
        scene.lock = self.hands.locked_on();
        scene.draw(canvas, above_footer(canvas.area()));
        hints::draw(canvas, &scene.view, &self.hands);
        if !self.has_started && self.next_tick.is_none() {
            hints::draw_waiting(canvas, &scene.view);
        }
    }
}

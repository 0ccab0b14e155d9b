//! What a bot wants to be doing, and the actions that bring that about.

use woodlands_core::grid::{Direction, Heading, Studs};

use crate::client::View;
use crate::protocol::Action;

#[derive(Clone, Copy, Debug, Default)]
pub struct BotIntent {
    pub walk: Option<Direction>,
    pub sprint: bool,
    /// `None` lets the gaze follow the walk.
    pub look: Option<Heading>,
    /// Whether to have the shutter closed.
    pub dark: bool,
    /// Something to press once.
    pub action: Option<Action>,
}

impl BotIntent {
    pub fn press(action: Action) -> Self {
        Self { action: Some(action), ..Self::default() }
    }

    pub fn walk(walk: Option<Direction>) -> Self {
        Self { walk, ..Self::default() }
    }

    pub fn run(walk: Option<Direction>) -> Self {
        Self { walk, sprint: true, ..Self::default() }
    }

    /// The one-off action and the changes of gaze, walk and pace, each only if it is needed.
    pub fn changes(self, view: &View) -> [Option<Action>; 4] {
        let intent = view.me().intent;
        let at = view.at().tile().centre();
        let aim = |heading: Heading| {
            if Heading::from(heading.direction()) == heading {
                return (Action::Look(heading.direction()), Some(heading));
            }
            let target = at + heading.vector().with_length(Studs::whole(40));
            (Action::look_at(at, target), Heading::between(at, target))
        };
        let (look, aim) = self.look.map_or((Action::LookAhead, None), aim);
        [
            self.action,
            (aim != intent.aim).then_some(look),
            (self.walk != intent.walk).then(|| self.walk.map_or(Action::Stop, Action::Move)),
            (self.sprint != intent.sprint).then_some(Action::Sprint(self.sprint)),
        ]
    }

    /// The press of the shutter, if one is needed.
    pub fn shutter_action(self, view: &View) -> Option<Action> {
        let can_press = view.status().is_in_woods() && !view.is_dragged() && !view.is_controlled();
        (can_press && self.dark != view.is_shuttered()).then_some(Action::Shutter(self.dark))
    }

    /// All needed actions. The one-off action comes last, so that a walk does not cancel a dive.
    pub fn all_actions(self, view: &View) -> Vec<Action> {
        self.changes(view).into_iter().chain([self.shutter_action(view)]).rev().flatten().collect()
    }
}

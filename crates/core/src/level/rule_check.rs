//! The errors in a level's names, rules and words.

use super::switch_names::{self, MAX_NAME, Named, Names, Thing};
use super::validate::push_finding;
use super::{Plan, Prop, PropKind};
use crate::common::{Condition, Content, Effect, EnemyKind, SOUND_EFFECTS};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt, grouped, with_article};

/// The longest texts, in characters: a page, a line that a rule says, and an answer.
const MAX_PAGE: usize = 10_000;
const MAX_LINE: usize = 2_000;
const MAX_ANSWER: usize = 120;
/// So many fit the smallest screen.
const MAX_ANSWERS: usize = 6;
const MAX_PLAYERS: u8 = 4;

/// What a word of a rule can name.
#[derive(Clone, Copy)]
struct Wanted {
    noun: &'static str,
    fits: fn(&Named) -> bool,
    /// The fix, if the level has nothing that fits.
    add: &'static str,
}

const ADD_FLAG: &str = "give a prop or an enemy this name, or list it in the level's `flags`";
const ANY: Wanted = Wanted { noun: "a switch", fits: |_| true, add: ADD_FLAG };
const SETTABLE: Wanted = Wanted {
    noun: "a switch that is not set by standing there",
    fits: |it| !it.is(PropKind::Area) && !it.is(PropKind::Plate),
    add: ADD_FLAG,
};
/// Turning a plate off clears what was thrown on it.
const CLEARABLE: Wanted = Wanted { fits: |it| !it.is(PropKind::Area), ..SETTABLE };
const PLACED: Wanted = Wanted {
    noun: "something with a place",
    fits: |it| !matches!(it.thing, Thing::Flag),
    add: "give a prop or an enemy this name",
};
const AREA: Wanted = Wanted {
    noun: "an area",
    fits: |it| it.is(PropKind::Area),
    add: "add one to a chunk's `props`, as in `Area(name: \"hollow\", from: (4, 1), to: (8, 3))`",
};
const WORKED: Wanted = Wanted {
    noun: "a brazier, a lever or a note",
    fits: |it| matches!(it.kind(), Some(PropKind::Brazier | PropKind::Lever | PropKind::Note)),
    add: "add one to a chunk's `props`, as in `Lever(name: \"lever\", at: (4, 1))`",
};
const MOVABLE: Wanted = Wanted {
    noun: "an enemy or a figure",
    fits: |it| matches!(it.thing, Thing::Enemy(_)) || it.is(PropKind::Figure),
    add: "give an enemy in `enemies` a `name`, or add a `Figure` to a chunk's `props`",
};

pub fn errors(plan: &Plan, content: &Content) -> Vec<Finding> {
    let mut check = Check { names: &Names::of(plan), content, found: Vec::new() };
    check.level(plan);
    check.declarations();
    for text in switch_names::rule_texts(plan) {
        text.placed_conditions().for_each(|(place, condition)| check.condition(&place, condition));
        text.placed_effects().for_each(|(place, effect)| check.effect(&place, effect));
    }
    check.found
}

struct Check<'a> {
    names: &'a Names<'a>,
    content: &'a Content,
    found: Vec<Finding>,
}

impl<'a> Check<'a> {
    fn error(&mut self, place: ValuePath, cause: impl Into<String>, fix: impl Into<String>) {
        push_finding(&mut self.found, Finding::error(place, cause).fix(fix));
    }

    fn is_full(&self) -> bool {
        self.found.len() >= Finding::MAX
    }

    fn level(&mut self, plan: &Plan) {
        if !(1..=MAX_PLAYERS).contains(&plan.min_players) {
            self.error(ValuePath::top("min_players"), "a party has 1 to 4 players", "leave it out for 1");
        }
        self.length(&ValuePath::top("intro"), &plan.intro, "an intro", MAX_PAGE);
        self.length(&ValuePath::top("outro"), &plan.outro, "an outro", MAX_PAGE);
    }

    fn declarations(&mut self) {
        let names = self.names;
        for (index, named) in names.all.iter().enumerate() {
            let place = named.place_of_name();
            self.length(&place, named.name, "a name", MAX_NAME);
            if named.name.trim().is_empty() {
                self.error(place, format!("this {} has no name", named.noun()), "give it one, for rules to call it by");
            } else if let Some(first) = names.index_of(named.name).filter(|&first| first != index) {
                let cause = format!("a second switch named `{}`", excerpt(named.name));
                let first = names.all[first].one();
                self.error(place, cause, format!("{first} has that name; each is used once in the whole level"));
            }
            if let Thing::Prop(Prop::Note { text, .. }) = named.thing {
                self.length(&named.place.field("text"), text, "a note", MAX_PAGE);
            }
        }
    }

    fn condition(&mut self, place: &ValuePath, condition: &'a Condition) {
        let (word, name, wanted) = match condition {
            Condition::On(name) => ("On", name, ANY),
            Condition::Off(name) => ("Off", name, ANY),
            Condition::Seen(name) => ("Seen", name, PLACED),
            Condition::Unseen(name) => ("Unseen", name, PLACED),
            Condition::In(name) => ("In", name, AREA),
            Condition::AllIn(name) => ("AllIn", name, AREA),
            Condition::Used(name) => ("Used", name, WORKED),
            _ => return,
        };
        self.name(place.item(0), word, name, wanted);
    }

    fn effect(&mut self, place: &ValuePath, effect: &'a Effect) {
        match effect {
            Effect::TurnOn(name) => self.name(place.item(0), "TurnOn", name, SETTABLE),
            Effect::TurnOff(name) => self.name(place.item(0), "TurnOff", name, CLEARABLE),
            Effect::Say(text) | Effect::Escape(text) => self.length(&place.item(0), text, "a line", MAX_LINE),
            Effect::Ask(text, answers) => self.question(place, text, answers),
            Effect::Teleport(area) => self.name(place.item(0), "Teleport", area, AREA),
            Effect::Send(name, area) => self.journey(place, name, area),
            Effect::Sound(recipe, name) => {
                self.recipe(place.item(0), recipe);
                self.name(place.item(1), "Sound", name, ANY);
            }
            Effect::Give(item) if !self.is_full() && self.content.item_named(item).is_none() => {
                let known: Vec<_> = self.content.items.iter().map(|it| it.name.as_str()).collect();
                self.error(place.item(0), format!("unknown item `{}`", excerpt(item)), did_you_mean(item, &known));
            }
            _ => {}
        }
    }

    fn question(&mut self, place: &ValuePath, text: &str, answers: &'a [(String, String)]) {
        self.length(&place.item(0), text, "a question", MAX_LINE);
        let list = place.item(1);
        if answers.is_empty() {
            let fix = "pair each with a flag, as in `[(\"Yes.\", \"agreed\"), (\"No.\", \"refused\")]`";
            self.error(list.clone(), "this question has no answers", fix);
        } else if answers.len() > MAX_ANSWERS {
            let cause = format!("too many answers: the limit is {MAX_ANSWERS}, and this is one more");
            self.error(list.item(MAX_ANSWERS), cause, "ask a second question");
        }
        for (index, (answer, flag)) in answers.iter().enumerate().take(MAX_ANSWERS) {
            self.length(&list.item(index).item(0), answer, "an answer", MAX_ANSWER);
            self.name(list.item(index).item(1), "Ask", flag, SETTABLE);
        }
    }

    fn journey(&mut self, place: &ValuePath, name: &'a str, area: &'a str) {
        self.name(place.item(0), "Send", name, MOVABLE);
        self.name(place.item(1), "Send", area, AREA);
        if let Some(Thing::Enemy(enemy)) = self.names.get(name).map(|it| it.thing)
            && is_tied_to_its_place(enemy.kind)
        {
            let cause =
                format!("`{}` is {}, which cannot leave its place", excerpt(name), with_article(&enemy.kind.noun()));
            self.error(place.item(0), cause, "put a second one there with `absent: true`, and turn that on");
        }
        let leg_of = |name, wanted: Wanted| self.names.get(name).filter(|it| (wanted.fits)(it)).map(|it| it.leg);
        if leg_of(name, MOVABLE).zip(leg_of(area, AREA)).is_some_and(|(from, to)| from != to) {
            let cause = format!("`{}` and `{}` are in different legs", excerpt(name), excerpt(area));
            self.error(place.item(1), cause, "nothing leaves its leg; put a second one there, and turn that on");
        }
    }

    fn recipe(&mut self, place: ValuePath, recipe: &str) {
        let known = SOUND_EFFECTS.map(|(name, _)| name);
        if !self.is_full() && !known.contains(&recipe) {
            let fix = did_you_mean(recipe, &known);
            self.error(place, format!("unknown sound `{}`", excerpt(recipe)), fix);
        }
    }

    /// Checks that `word` names something of the right kind.
    fn name(&mut self, place: ValuePath, word: &str, name: &'a str, wanted: Wanted) {
        let named = self.names.get(name);
        if self.is_full() || named.is_some_and(wanted.fits) {
            return;
        }
        let name_shown = excerpt(name);
        let cause = match named {
            None => format!("unknown name `{name_shown}`"),
            Some(named) => format!("`{word}` needs {}, and `{name_shown}` is {}", wanted.noun, named.one()),
        };
        let fix = match (named, self.names.closest(name, wanted.fits), self.names.examples(name, wanted.fits)) {
            (Some(_), ..) if matches!(word, "In" | "Used") => format!("did you mean `On({name_shown:?})`?"),
            (None, Some(meant), _) => format!("did you mean `{meant}`?"),
            (.., Some(known)) => format!("name one of {known}; or {}", wanted.add),
            (.., None) => wanted.add.to_owned(),
        };
        self.error(place, cause, fix);
    }

    fn length(&mut self, place: &ValuePath, text: &str, what: &str, most: usize) {
        if text.len() > most && text.chars().nth(most).is_some() {
            let cause = format!("this is too long: the limit for {what} is {} characters", grouped(most));
            self.error(place.character(most), cause, "shorten it");
        }
    }
}

/// Whether it has a thread, a home or a disguise, which would stay behind.
fn is_tied_to_its_place(kind: EnemyKind) -> bool {
    let rules = &kind.definition().level;
    rules.thread.is_some() || rules.lives_in.is_some() || rules.passes_for.is_some()
}

//! Exports a session as JSON lines: one flat object for each recorded sync event.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};
use woodlands_core::parse::printable;
use woodlands_game::protocol::SyncEvent;
use woodlands_session::session::event_as_json;

use super::{Export, ExportError};

#[derive(Serialize)]
struct FlatEvent {
    tick: u32,
    event: String,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let may_tell = |event: &&SyncEvent| !export.session.hides_unseen() || is_known_to_player(event);
    let mut done = 0;
    for clip in export.clips {
        for recorded in export.session.ticks_from(clip.start) {
            let recorded = recorded?;
            let tick = recorded.number;
            let events = recorded.events_of(export.player);
            if tick >= clip.end {
                break;
            }
            events.iter().filter(may_tell).try_for_each(|event| write_line(out, tick, event))?;
            export.report(done)?;
            done += 1;
        }
    }
    Ok(())
}

/// False for events that could reveal creatures or items that the player has not seen yet.
fn is_known_to_player(event: &SyncEvent) -> bool {
    use SyncEvent::*;
    match event {
        EntitySpawned { .. }
        | EntityUpdate { .. }
        | EntityStateChange { .. }
        | EntityDespawned { .. }
        | ItemLies { .. }
        | Strung { .. }
        | VariantShown { .. }
        | Thrown { .. }
        | Squeak { .. } => false,
        PlayerMoved { .. }
        | PlayerLeft { .. }
        | PlayerTurned { .. }
        | StanceChanged(_)
        | VitalsChanged(_)
        | StatsChanged(_)
        | Hurt { .. }
        | Snared { .. }
        | SnareReleased
        | DragStarted { .. }
        | DragProgress { .. }
        | DragEnded
        | MindControlLevel { .. }
        | MindControlled
        | RescueStarted { .. }
        | RescueEnded
        | Rescued
        | Saved
        | PocketsChanged { .. }
        | ItemFound { .. }
        | ItemUsed { .. }
        | Rested { .. }
        | BoonTaken { .. }
        | RuleFired { .. }
        | BoonGained { .. }
        | BoonEnded { .. }
        | Bargained { .. }
        | Sign { .. }
        | FlameChanged(_)
        | LampsChanged { .. }
        | WaresChanged { .. }
        | Bought { .. }
        | Offered { .. }
        | Ended(_)
        | StatusChanged(_)
        | Named { .. }
        | FriendChanged { .. }
        | FriendMoved { .. }
        | FriendTurned { .. }
        | PartyEvent(_)
        | Said { .. }
        | Pointed { .. }
        | Summaries { .. }
        | Scored(_)
        | PropSeen { .. }
        | Narrated { .. }
        | NoteRead { .. }
        | Asked(_)
        | Answered { .. }
        | Sounded { .. }
        | Outro { .. }
        | CheckpointSet
        | WentBack { .. }
        | RoadChanged(_) => true,
    }
}

fn write_line(out: &mut dyn Write, tick: u32, event: &SyncEvent) -> io::Result<()> {
    let (event, content) = variant(event_as_json(event)?);
    let mut line = FlatEvent { tick, event, fields: Map::new() };
    match line.event.as_str() {
        "Befell" => line.add_party_event(content),
        // Its `at` is a tile, and `x` and `y` are for studs.
        "PropSeen" => line.fields.extend(
            content
                .as_object()
                .into_iter()
                .flatten()
                .map(|(name, value)| (if name == "at" { "tile".to_owned() } else { name.clone() }, value.clone())),
        ),
        _ => line.add_all("", content),
    }
    serde_json::to_writer(&mut *out, &line)?;
    out.write_all(b"\n")
}

/// The name and the content of an enum's value.
fn variant(value: Value) -> (String, Value) {
    match value {
        Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
        name => (name.as_str().unwrap_or_default().to_owned(), Value::Null),
    }
}

impl FlatEvent {
    fn add_all(&mut self, prefix: &str, content: Value) {
        if let Value::Object(fields) = content {
            for (name, value) in fields {
                self.add(format!("{prefix}{name}"), value);
            }
        }
    }

    fn add_party_event(&mut self, event: Value) {
        let (what, content) = variant(event);
        self.fields.insert("what".to_owned(), what.into());
        if content.is_object() { self.add_all("", content) } else { self.add("who".to_owned(), content) }
    }

    fn add(&mut self, name: String, value: Value) {
        match (name.as_str(), value) {
            ("entity", entity) => {
                let (sort, content) = variant(entity);
                self.fields.insert(name, sort.into());
                self.add_all("", content);
            }
            ("at" | "anchor", Value::Array(point)) => {
                self.fields.extend(["x", "y"].map(String::from).into_iter().zip(point));
            }
            (_, nested @ Value::Object(_)) => self.add_all(&format!("{name}_"), nested),
            (_, value) => drop(self.fields.insert(name, sanitize(value))),
        }
    }
}

/// Replaces control characters in all strings. JSON escapes only some of those that a terminal acts on.
fn sanitize(value: Value) -> Value {
    match value {
        Value::String(text) => printable(&text).into(),
        Value::Array(items) => items.into_iter().map(sanitize).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, sanitize(value))).collect(),
        plain => plain,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use woodlands_game::protocol::{PartyEvent, PlayerId, PlayerSummary};

    use super::*;

    fn line_of(event: &SyncEvent) -> Value {
        let mut line = Vec::new();
        write_line(&mut line, 7, event).expect("a `Vec` takes it");
        serde_json::from_slice(&line).expect("it is JSON")
    }

    #[test]
    fn a_party_event_is_flattened_like_any_other() {
        let who = PlayerId(1);
        let by = PlayerId(2);
        let fell = json!({"tick": 7, "event": "Befell", "what": "Fell", "who": 1});
        let raised = json!({"tick": 7, "event": "Befell", "what": "Raised", "who": 1, "by": 2});
        assert_eq!(
            [PartyEvent::Fell(who), PartyEvent::Raised { who, by }].map(|it| line_of(&SyncEvent::PartyEvent(it))),
            [fell, raised]
        );
    }

    #[test]
    fn control_characters_in_nested_chat_and_names_are_replaced() {
        let text = "\u{9b}2J\u{202e}";
        let shown = "\u{fffd}2J\u{fffd}";
        let said = line_of(&SyncEvent::Said { by: PlayerId::FIRST, text: text.to_owned() });
        let told = line_of(&SyncEvent::Summaries {
            tales: vec![PlayerSummary { name: text.to_owned(), ..PlayerSummary::default() }],
        });
        assert_eq!([&said["text"], &told["tales"][0]["name"]], [shown; 2]);
    }
}

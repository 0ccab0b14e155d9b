//! A level places the items and bargains of a tuning file, and never gets another in their place.

use woodlands_core::common::{ItemId, Tuning};
use woodlands_core::level::{Level, Origin};
use woodlands_core::parse::{Report, Source};
use woodlands_game::server::{Server, Setup};

const LEVEL: &str = r#"(chunks: [(
    rows: ["@====>"],
    items: [(kind: "berries", at: (1, 0)), (kind: "rope", at: (2, 0))],
    shrines: [(at: (3, 0), bargain: "dare")],
)])"#;
const OWN: &str = r#"items: [(name: "rope", about: "")], boons: [(name: "dare", about: "", found: Shrine)]"#;

fn setup(tuning: &str) -> Result<Setup, Report> {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("level.ron");
    std::fs::write(&path, LEVEL).unwrap();
    Setup::of(&Origin::File(path), 0, None, Some(&Source::new("mine.ron", &format!("({tuning})"))))
}

#[test]
fn a_level_places_built_in_items_beside_those_of_the_tuning() {
    let setup = setup(OWN).unwrap();
    let server = Server::new(&setup);
    let leg = &server.scenario().legs[0];
    let name = |&(_, item): &(_, ItemId)| setup.tuning.item(item).name.as_str();
    assert_eq!(leg.items.iter().map(name).collect::<Vec<_>>(), ["berries", "rope"]);
    assert_eq!(setup.tuning.boon(leg.shrines[0].1).name, "dare");
}

#[test]
fn a_name_that_the_tuning_lacks_is_an_error() {
    let error = setup("player: (health: 70)").unwrap_err().to_string();
    assert!(error.contains("unknown item `rope`") && error.contains("unknown bargain `dare`"), "{error}");
    let error = setup(&format!(r#"{OWN}, without: ["berries"]"#)).unwrap_err().to_string();
    assert!(error.contains("unknown item `berries`"), "{error}");

    let level = Level::from_ron(r#"(chunks: [(rows: ["@=>"], items: [(kind: "berries", at: (1, 0))])])"#).unwrap();
    let error = Setup::new(&level, 0).tuned(Some(&Source::new("mine.ron", r#"(without: ["berries"])"#))).unwrap_err();
    assert!(error.to_string().contains("mine.ron") && error.to_string().contains("`berries`"), "{error}");
}

#[test]
fn a_session_keeps_the_tunings_items_and_needs_no_tuning_file() {
    let setup = setup(&format!(r#"{OWN}, without: ["knife"]"#)).unwrap();
    let saved = super::sessions::Saved::new(setup.clone(), &[woodlands_host::sim::Script::new(Vec::new())], 30);
    let stored = saved.open().setup().unwrap();
    assert_eq!(stored.tuning, setup.tuning);
    assert_ne!(stored.tuning.content, Tuning::content_of(None).unwrap());
    assert_eq!(stored.level.plan(), setup.level.plan());
}

/// Earlier releases replaced the whole list of items, and placed a random one for a name that was then missing.
#[test]
fn an_older_session_whose_tuning_lacks_a_placed_item_still_runs_the_same() {
    let level = Level::from_ron(r#"(chunks: [(rows: ["@=>"], items: [(kind: "berries", at: (1, 0))])])"#).unwrap();
    let mut setup = Setup::new(&level, 0);
    std::sync::Arc::make_mut(&mut setup.tuning).content.items.retain(|item| item.name == "knife");
    let saved = super::sessions::Saved::new(setup, &[woodlands_host::sim::Script::new(Vec::new())], 30);
    let session = saved.open();
    assert_eq!(session.setup().unwrap().tuning.content.items.len(), 1);
    assert_eq!(woodlands_host::host::Host::verify(&session).unwrap(), woodlands_host::host::VerifyResult::Same);
}

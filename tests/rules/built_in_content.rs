//! The built-in creatures and packs agree with the client and with stored progress.

use woodlands_core::common::{Content, Difficulty, EnemyKind, Model, Tell, Tuning};
use woodlands_core::grid::Studs;
use woodlands_core::level::{BuiltIn, Origin, Pack};
use woodlands_fixtures::sample;
use woodlands_game::client::SpriteStyle;
use woodlands_party::profile::Progress;

#[test]
fn every_state_has_a_pose_leads_to_known_states_and_names_real_numbers() {
    let tuning = Tuning::of(Difficulty::Normal);
    for &kind in EnemyKind::ALL {
        let definition = kind.definition();
        assert!(!definition.page.name.is_empty(), "{kind:?} has no page");
        assert!(
            SpriteStyle::pose(Model::of(kind), definition.page.portrait, false).is_some(),
            "{kind:?} has no portrait"
        );
        assert_eq!(definition.level.letters.is_empty(), definition.level.instead.is_some(), "{kind:?}");
        for model in [Model::of(kind), Model::neutral(kind)] {
            let states: Vec<_> = model.definition().states.listed().collect();
            for &state in &states {
                let state_info = model.state_info(state);
                assert!(SpriteStyle::pose(model, state, false).is_some(), "{kind:?} has no pose for {state:?}");
                assert!(state_info.next.iter().all(|next| states.contains(next)), "{kind:?} after {state:?}");
                if let Some(Tell::Circle(radius, _) | Tell::Leaves(radius) | Tell::Cracks(radius)) = &state_info.tell {
                    assert!(tuning.get(radius) > Studs(0));
                }
            }
        }
    }
}

#[test]
fn the_built_in_packs_hold_their_files_in_order_and_keep_the_players_times() {
    let in_packs: usize = Pack::all_built_in().iter().map(Pack::count).sum();
    assert_eq!(in_packs + BuiltIn::alone().count(), BuiltIn::ALL.len());
    for level in BuiltIn::alone() {
        assert!(sample(&format!("data/levels/{}.ron", level.name)).exists(), "no pack.ron lists {}", level.name);
    }
    let lessons = Pack::built_in(Pack::LESSONS).unwrap();
    assert_eq!(lessons.origin(19).next(), Some(Origin::BuiltIn("the-long-stare".into())));
    let progress = Progress::load(&sample("tests/samples/progress-1.ron")).unwrap();
    assert_eq!(
        progress.best_time(&lessons.origin(0).key_of(&lessons.level(0).unwrap().read(Content::built_in()).unwrap())),
        Some(574)
    );
    assert_eq!(progress.first_unescaped(lessons), Some(1));
}

//! Holds the drawings to the game, and checks what the engine promises.

use std::collections::BTreeSet;
use std::sync::Arc;

use woodlands_core::common::drawing_files::{FIGURE_FILES, FILES, figure_names};
use woodlands_core::common::{Content, EnemyKind, EnemyState, LanternKind, Property};
use woodlands_core::parse::built_in;

use super::library::entries;
use super::notation::{Paths, Placement};
use super::{Colours, Drawing, Light, Request, Size, Sprite, SpriteCache};
use crate::render::scene::Posture::*;
use crate::render::theme::Palette;

fn named(name: &str) -> &'static Drawing {
    Drawing::named(name).unwrap_or_else(|| panic!("there is no drawing `{name}`"))
}

fn inline(text: &str) -> &'static Drawing {
    Box::leak(Box::new(built_in(text)))
}

fn smallest(drawing: &'static Drawing, pose: &str) -> Sprite {
    Request { pose, seconds: 1.0, ..Request::new(drawing, Size::figure(2.0)) }.draw()
}

/// The pixels that the figure itself covers.
fn outline(sprite: &Sprite) -> BTreeSet<(i32, i32)> {
    sprite.texels().filter(|(_, _, texel)| texel.cover > 140).map(|(x, y, _)| (x, y)).collect()
}

fn creature(kind: EnemyKind) -> &'static Drawing {
    Drawing::of_creature(kind, &kind.models()[0].name)
}

#[test]
fn every_name_in_every_pose_of_every_drawing_exists() {
    for (file, _) in FILES {
        for (entry, drawing) in entries(file).unwrap() {
            let own = drawing.poses.keys().flat_map(|names| names.split(' '));
            for pose in own.chain(["", "storm bullseye candle flash hollow", "storm shut on spent turned"]) {
                for scale in [3.2, 100.0] {
                    let layout = Request { pose, ..Request::new(drawing, Size::Scale(scale)) }.layout(scale, 0);
                    assert_eq!(layout.mistakes, [""; 0], "{file}/{entry}");
                }
            }
            let joints: Vec<&str> = drawing.joints.0.iter().map(|joint| joint.joint.as_str()).collect();
            for (index, joint) in drawing.joints.0.iter().enumerate() {
                assert!(
                    joint.parent.is_empty() || joints[..index].contains(&&*joint.parent),
                    "{file}/{entry}: {joint:?}"
                );
            }
            for change in drawing.poses.values().flat_map(|it| [&it.moves, &it.swings, &it.starts]).flat_map(|it| &it.0)
            {
                assert!(joints.contains(&&*change.joint), "{file}/{entry} has no joint `{}`", change.joint);
            }
        }
    }
}

#[test]
fn every_state_of_every_creature_has_a_pose_that_shows_at_the_smallest_size() {
    for &kind in EnemyKind::ALL {
        for model in kind.models() {
            let drawing = named(&format!("{}/{}", FILES[kind as usize].0, model.name));
            for state in model.states.listed() {
                let pose = format!("{state:?}");
                assert!(drawing.poses_named(&pose).next().is_some(), "{} has no pose {pose}", model.name);
                assert!(smallest(drawing, &pose).texels().count() >= 3, "{} is invisible in {pose}", model.name);
            }
        }
    }
}

#[test]
fn every_creature_has_a_close_up_that_fills_a_small_screen() {
    for &kind in EnemyKind::ALL {
        let size = Size::CloseUp { width: 80, height: 48 };
        let sprite = Request { pose: "close", seconds: 1.0, ..Request::new(creature(kind), size) }.draw();
        assert!(creature(kind).close_up.is_some() && creature(kind).frames("close") > 1, "{kind:?}");
        assert_eq!((sprite.width, sprite.height), (80, 48));
        assert!(outline(&sprite).len() > 80 * 48 / 6, "{kind:?}");
    }
}

#[test]
fn every_item_boon_bargain_lantern_and_figure_has_its_own_drawing() {
    let content = Content::built_in();
    let lanterns = LanternKind::ALL.map(LanternKind::modifier);
    let items = content.items.iter().filter(|item| item.name != "oil").map(|item| format!("items/{}", item.name));
    let emblems = content.boons.iter().chain(lanterns).map(|boon| format!("emblems/{}", boon.name));
    let of_file = |file| entries(file).unwrap().keys().map(move |name| format!("{file}/{name}"));
    let figures: Vec<_> = FIGURE_FILES.into_iter().flat_map(of_file).collect();
    for name in items.chain(emblems).chain(figures.iter().cloned()) {
        // The box is fitted to where a figure settles.
        let sprite =
            Request { seconds: 9.0, ..Request::new(named(&name), Size::Fitted { width: 16, height: 16 }) }.draw();
        assert!(outline(&sprite).len() > 8, "{name}");
    }
    assert_eq!(BTreeSet::from_iter(figure_names()).len(), figures.len());
    assert!(std::ptr::eq(Drawing::of_item("a level's own"), named("props/bundle")));
}

#[test]
fn no_two_creatures_or_items_have_the_same_outline_at_the_smallest_size() {
    let portrait = |kind: EnemyKind| outline(&smallest(creature(kind), &format!("{:?}", kind.page().portrait)));
    for (index, &one) in EnemyKind::ALL.iter().enumerate() {
        for &other in &EnemyKind::ALL[..index] {
            let differing = portrait(one).symmetric_difference(&portrait(other)).count();
            assert!(differing >= 8, "{one:?} and {other:?} differ in {differing} pixels");
        }
    }
    let mut outlines = BTreeSet::new();
    for (name, item) in entries("items").unwrap() {
        assert!(outlines.insert(outline(&smallest(item, ""))), "{name} is like another item");
    }
}

#[test]
fn each_posture_facing_and_lantern_of_the_traveller_looks_different() {
    let postures =
        [Downed, Dead, Held, Dragged, Controlled, Snared, Jumping, Helping, Hiding, Running, Walking, Standing];
    let others = ["away", "toward", "storm", "bullseye", "candle", "flash", "storm shut"];
    let mut sprites = Vec::new();
    for pose in postures.map(|posture| format!("{posture:?}")).iter().map(String::as_str).chain(others) {
        let sprite =
            Request { pose, seconds: 0.2, ..Request::new(named("traveller/traveller"), Size::Scale(24.0)) }.draw();
        assert!(!sprites.contains(&sprite), "{pose}");
        sprites.push(sprite);
    }
}

#[test]
fn a_creature_that_light_freezes_is_still_until_it_attacks() {
    let kind = EnemyKind::with(Property::FrozenByLight);
    for state in kind.models()[0].states.listed() {
        let moves = creature(kind).frames(&format!("{state:?} walking")) > 1;
        assert_eq!(moves, state == EnemyState::Attacking, "{state:?}");
    }
}

#[test]
fn a_small_stroke_is_one_whole_pixel_wide_and_a_fine_one_fades() {
    let stroke = |ink: &str| inline(&format!(r##"(parts: [Stroke("#202020 {ink}", ".17 0 .01, .17 3")])"##));
    let pixels = outline(&smallest(stroke(""), ""));
    assert_eq!(pixels.iter().map(|(x, _)| x).collect::<BTreeSet<_>>().len(), 1);
    assert!(pixels.len() >= 10);
    assert!(outline(&smallest(stroke("fine"), "")).is_empty());
}

#[test]
fn a_blend_puts_a_joint_between_two_poses() {
    let ball = inline(
        r##"(joints: "ball", parts: [Stroke("#ffffff", "ball .1")], poses: { "left": (moves: "ball -1 0"), "right": (moves: "ball 3 0") })"##,
    );
    for (blend, place) in [(0.0, -10), (0.5, 10), (1.0, 30)] {
        let sprite = Request { from: "left", pose: "right", blend, ..Request::new(ball, Size::Scale(10.0)) }.draw();
        assert!(outline(&sprite).contains(&(place, 0)), "{blend}");
    }
}

#[test]
fn a_variant_is_always_the_same_and_unlike_the_next() {
    let drawing = inline(r#"(parts: [Scatter(9, "0 0", "1 1 turn 90", [Use("leaf")])])"#);
    let variant = |variant| Request { variant, ..Request::new(drawing, Size::Scale(8.0)) }.draw();
    assert_eq!(variant(1), variant(1));
    assert_ne!(variant(1), variant(2));
}

#[test]
fn the_side_that_faces_the_lantern_is_brighter_and_only_a_glow_shows_in_the_dark() {
    let ball = inline(r##"(parts: [Fill("#c0c0c0", "-1 0, 0 1, 1 0, 0 -1"), Glow("danger", "0 3 .2")])"##);
    let colours = Colours::new(&Palette::COLOUR_BLIND);
    let sprite = Request { colours, ..Request::new(ball, Size::Scale(10.0)) }.draw();
    let seen = |x: i32, y: i32, light| sprite.row(y - sprite.top)[(x - sprite.left) as usize].over([0.0; 3], light);
    assert!(seen(-7, 0, &Light::PORTRAIT)[0] > 2.0 * seen(7, 0, &Light::PORTRAIT)[0]);
    let dark = Light::default();
    assert!(seen(0, 0, &dark)[0] <= 0.0);
    let [red, green, blue] = seen(0, -30, &dark);
    assert!(red > 0.9 && green > 3.0 * blue, "danger is orange in this palette");
}

#[test]
fn the_cache_repeats_a_cycle_and_forgets_the_oldest_sprites() {
    let mut cache = SpriteCache::default();
    let fire = |seconds| Request { seconds, ..Request::new(named("props/flask"), Size::Scale(8.0)) };
    let first = cache.sprite(&fire(0.01));
    assert!(Arc::ptr_eq(&first, &cache.sprite(&fire(1.51))));
    assert!(!Arc::ptr_eq(&first, &cache.sprite(&fire(0.5))));
    let blank = Request::new(inline("(close_up: \"0 0\")"), Size::CloseUp { width: 800, height: 700 });
    for variant in 0..4 {
        cache.sprite(&Request { variant, ..blank });
    }
    assert_eq!(Arc::strong_count(&first), 1);
}

#[test]
fn the_cache_keeps_only_the_sprites_that_recent_frames_used() {
    let mut cache = SpriteCache::default();
    let flask = |seconds| Request { seconds, ..Request::new(named("props/flask"), Size::Scale(8.0)) };
    let [in_use, idle] = [0.01, 0.5].map(|seconds| cache.sprite(&flask(seconds)));
    for _ in 0..400 {
        cache.next_frame();
        cache.sprite(&flask(0.01));
    }
    assert_eq!([&in_use, &idle].map(Arc::strong_count), [2, 1]);
}

#[test]
fn a_mistake_in_the_notation_is_named() {
    assert_eq!(Paths::try_from("0 0, 1".to_owned()).unwrap_err(), "`1` is not a point");
    assert_eq!(Placement::try_from("head spin 3".to_owned()).unwrap_err(), "`spin` is unknown in `head spin 3`");
}

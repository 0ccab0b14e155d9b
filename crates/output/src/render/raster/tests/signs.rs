//! Tests that creatures, tells and hiding places show exactly when they should, and that nothing hides them.

use std::collections::BTreeSet;

use woodlands_core::common::EnemyKind;
use woodlands_game::client::{Client, Sighting};
use woodlands_game::protocol::Welcome;

use super::frames::{Frame, Screen, difference, for_each_sample_frame, with_frame};
use crate::render::raster::actors::{self, Role, prop};
use crate::render::raster::bitmap::{FIGURE, Pixel, SHELTER, SIGN, colour_of};
use crate::render::raster::figure::{KNEE_HEIGHT, Presence};
use crate::render::raster::projection::Place;
use crate::render::raster::tell_area::{FRINGE, TellArea};
use crate::render::raster::{Bitmap, Rgb, tells};
use crate::render::scene::TellShape;

#[test]
fn a_hidden_creature_leaves_no_trace_except_its_ghost() {
    let mut hidden = 0;
    for_each_sample_frame(|client, screen, renderer| {
        let mut knowledge = client.knowledge();
        let known = client.view().creatures().collect::<Vec<_>>();
        hidden += client.replica().creatures.len() - known.len();
        knowledge.state.replica.creatures.retain(|creature| known.iter().any(|it| it.creature.id == creature.id));
        let mut picture = |knowledge| {
            let client = Client::new(Welcome { scenario: client.scenario().clone(), knowledge });
            with_frame(&client, screen, |frame| frame.whole(renderer))
        };
        assert!(picture(client.knowledge()) == picture(knowledge));
        with_frame(client, screen, |frame| {
            let cast = actors::of(&frame.viewport);
            for ghost in known.iter().filter(|it| !it.is_seen()) {
                let mut actors = cast.iter().filter(|it| it.role == Role::Creature(ghost.id()));
                assert!(actors.all(|it| it.presence == Presence::Remembered), "a ghost is drawn as itself");
            }
        });
    });
    assert!(hidden > 500, "{hidden}");
}

/// Paints a layer over black and over white, with the claims that `under` has.
fn on_black_and_white(under: &Bitmap, mut paint: impl FnMut(&mut Bitmap)) -> [Vec<Pixel>; 2] {
    [0, 255].map(|shade| {
        let dots = under.dots.iter().map(|dot| [shade, shade, shade, dot[3]]).collect();
        let mut bitmap = Bitmap { dots, ..*under };
        paint(&mut bitmap);
        bitmap.dots
    })
}

#[test]
fn only_a_figure_may_cover_a_creature_a_tell_or_a_hiding_place() {
    /// The soft edge of a figure may round to opaque over both black and white.
    const ROUNDING: u8 = 1;
    let mut kinds = BTreeSet::new();
    let mut checked = [0; 2];
    let mut by_a_friend = 0;
    for_each_sample_frame(|client, screen, renderer| {
        with_frame(client, screen, |frame @ Frame { viewport, view, .. }| {
            let whole = frame.whole(renderer);
            let claims: Vec<u8> = renderer.bitmap.dots.iter().map(|dot| dot[3]).collect();
            let blank = Bitmap { dots: vec![[0; 4]; whole.len()], ..renderer.bitmap };
            let [dark, pale] = on_black_and_white(&blank, |bitmap| {
                std::mem::swap(bitmap, &mut renderer.bitmap);
                renderer.paint_foreground(viewport);
                std::mem::swap(bitmap, &mut renderer.bitmap);
            });
            // Wherever these layers are opaque, no tree, mist or weather changes them.
            for at in (0..whole.len()).filter(|&at| dark[at] == pale[at] && dark[at][3] >= SHELTER) {
                let Rgb(red, green, blue) = whole[at];
                assert!([red, green, blue].iter().zip(dark[at]).all(|(own, opaque)| own.abs_diff(opaque) <= ROUNDING));
                checked[usize::from(dark[at][3] == FIGURE)] += 1;
            }
            assert!(claims.iter().eq(dark.iter().map(|dot| &dot[3])));
            let figures = renderer.figures.arrange(renderer.background.setting(viewport).lights, viewport);
            let is_on_screen = |it: &Sighting| viewport.projection.shows(viewport.place(it.at()), 0.0);
            for it in view.creatures().filter(Sighting::is_seen).filter(is_on_screen) {
                let (actor, figure, sprite) =
                    figures.iter().find(|(actor, ..)| actor.role == Role::Creature(it.id())).unwrap();
                let shows = |texel: crate::render::drawing::Texel| match figure.presence {
                    Presence::Solid => texel.cover > 127 || texel.glow != [0; 3],
                    Presence::Eyes => texel.glow != [0; 3],
                    Presence::Remembered | Presence::Pale => false,
                };
                assert!(actor.at == it.at() && sprite.texels().any(|(.., texel)| shows(texel)), "{it:?}");
                kinds.insert(it.kind());
                by_a_friend += usize::from(view.is_in_light(it.at()) && !view.is_in_own_light(it.at()));
            }
        });
    });
    assert!(
        kinds.len() == EnemyKind::in_bestiary().count() && checked.iter().all(|&count| count > 500),
        "{kinds:?}, {checked:?}"
    );
    assert!(by_a_friend > 100, "{by_a_friend}");
}

#[test]
fn a_tall_figure_hides_nothing_that_matters() {
    /// Black and white behind a figure still differ by this much.
    const SHOWS_THROUGH: u8 = 110;
    // Dots of tells, of hiding places and objects, and of figures.
    let mut seen_through = [0; 3];
    for_each_sample_frame(|client, screen, renderer| {
        with_frame(client, screen, |Frame { viewport, .. }| {
            renderer.bitmap.project(viewport.projection);
            renderer.paint_background(viewport);
            renderer.paint_signs(viewport);
            let figures = renderer.figures.arrange(renderer.background.setting(viewport).lights, viewport);
            let pixel = viewport.projection.scale.pixel();
            for (actor, figure, sprite) in figures.iter().filter(|(actor, ..)| actor.role != Role::Player) {
                let bitmap = &mut renderer.bitmap;
                let [dark, pale] = on_black_and_white(bitmap, |bitmap| figure.lay(bitmap, sprite));
                for at in (0..dark.len()).filter(|&at| bitmap.dots[at][3] >= SIGN && pale[at][..3] != [255; 3]) {
                    let claim = bitmap.dots[at][3];
                    let offset =
                        viewport.projection.place((at as i32 % bitmap.width, at as i32 / bitmap.width)) - figure.foot;
                    let is_own_tell = claim == SIGN && offset.length() < actor.own_ground + 2.0 * pixel;
                    if claim == FIGURE || offset.1 < -KNEE_HEIGHT - pixel && !is_own_tell {
                        assert!((0..3).all(|it| pale[at][it] - dark[at][it] >= SHOWS_THROUGH), "{}", actor.pose);
                        seen_through[usize::from(claim >= SHELTER) + usize::from(claim == FIGURE)] += 1;
                    }
                }
                figure.lay(bitmap, sprite);
            }
            assert!(viewport.scene.player.is_none() || figures.last().unwrap().0.role == Role::Player);
        });
    });
    assert!(seen_through.iter().all(|&count| count > 100), "{seen_through:?}");
}

#[test]
fn without_rings_a_strike_marks_all_the_ground_that_it_will_hit_and_no_more() {
    /// Plainly different, over the darkest ground and over a lit trail.
    const MARKED: f32 = 8.0;
    const GROUNDS: [Pixel; 2] = [[6, 9, 16, 0], [190, 140, 80, 0]];
    let mut checked = 0;
    for_each_sample_frame(|client, screen, _| {
        let painted = |shows_ranges, ground| {
            with_frame(client, Screen { shows_ranges, ..screen }, |Frame { viewport, .. }| {
                let [tell] = &viewport.scene.tells[..] else { return None };
                let is_alone = matches!(tell.shape, TellShape::Circle(_)) && viewport.scene.way_to_refuge.is_empty();
                let tell_area = TellArea::of(tell, viewport);
                if !is_alone || !viewport.projection.shows(tell_area.centre, 0.0) {
                    return None;
                }
                let mut bitmap = Bitmap::default();
                bitmap.project(viewport.projection);
                bitmap.dots.fill(ground);
                tells::draw(&mut bitmap, viewport);
                Some((bitmap, tell_area.centre, tell_area.radius))
            })
        };
        for ground in GROUNDS {
            let Some((bitmap, centre, radius)) = painted(false, ground) else { return };
            let pixel = bitmap.scale().pixel();
            let mut inside = 0;
            let mut marked = 0;
            for (&dot, at) in bitmap.dots.iter().zip(0..) {
                let away: Place = bitmap.projection.place((at % bitmap.width, at / bitmap.width)) - centre;
                if away.length() > radius + FRINGE + 5.0 * pixel.min(0.1) {
                    assert_eq!(dot, ground);
                } else if (0.7 * radius..radius - 0.5 * pixel).contains(&away.length()) {
                    assert!(dot[3] > 0);
                    inside += 1;
                    marked += usize::from(difference(colour_of(dot), colour_of(ground)) >= MARKED);
                }
            }
            // A black claw on the darkest ground is the exception.
            assert!(4 * marked >= 3 * inside, "{marked} of {inside}");
            assert!(painted(true, ground).unwrap().0.dots != bitmap.dots, "no ring was added");
            checked += 1;
        }
    });
    assert!(checked > 20, "{checked}");
}

#[test]
fn every_prop_has_a_drawing() {
    for name in [
        "campfire",
        "resting",
        "shrine",
        "flask",
        "lamp",
        "spark",
        "brazier",
        "lever",
        "plate",
        "note",
        "mark",
        "gate post",
    ] {
        assert!(prop(name).frames("") > 0);
    }
}

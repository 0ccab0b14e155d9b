//! What the screen says is true now, and hides nothing that is more urgent.

mod pages;
mod props;
mod words;

use woodlands_core::common::EnemyKind;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;

use super::*;
use crate::ui::widgets::paragraphs;

#[test]
fn thorns_are_named_and_the_arrow_leads_round_them() {
    let rows = ["................", "......&&&&......", "@=====&&&&=====>", "......&&&&......", "TTTTTTTTTTTTTTTT"];
    let mut player = play(&rows);
    player.sees_no("Thorns").hold("d", KEYBOARDS[0], 2000).wait(1000).sees("Thorns block the trail. Go round ↑");
    assert!(player.row(0).contains('↑'), "{}", player.text());
}

#[test]
fn whatever_stops_a_walk_is_named() {
    for (wall, name) in [("~~~~~", "Water is"), ("#####", "A rock is"), ("TTTTT", "A tree is")] {
        let mut player = play(&[wall, "@===>"]);
        player.release("x").press("w").wait_for(name).release("w").wait(300).sees_no(name);
    }
}

#[test]
fn moths_do_not_hide_a_rustle_or_ask_for_a_lantern_to_be_shut_twice() {
    in_clearing(&[(10, 9, 'm')])
        .press("x")
        .wait_for("Moths smother")
        .press("m")
        .wait(200)
        .sees_no("Shut it")
        .sees("Keep");
    in_clearing(&[(10, 9, 'm'), (1, 9, 'F')]).press("x").wait_for("Something rustles ←").sees_no("Struggle!");
}

#[test]
fn a_rustle_shows_beside_a_more_urgent_alarm() {
    in_clearing(&[(14, 9, 'O'), (1, 9, 'F')]).press("x").wait_for("A rustle ←").sees("A hoot");
}

#[test]
fn every_alarm_that_asks_for_the_shutter_has_other_words_once_it_is_shut() {
    let models = EnemyKind::ALL.iter().flat_map(|kind| kind.models());
    let states = models.flat_map(|model| model.states.listed().map(|state| model.states.of(state)));
    for alarm in states.filter_map(|state| state.alarm.as_ref()) {
        assert_eq!(
            format!("{} {}", alarm.text, alarm.answer).contains("{shutter}"),
            alarm.if_shut.is_some(),
            "{}",
            alarm.text
        );
    }
}

#[test]
fn the_safety_of_a_fire_is_not_promised_beyond_it() {
    let mut player = play(&["@=========^==========================>"]);
    player.press("D").wait_for("Nothing can reach you").wait(1500).sees_no("Nothing can reach you");
}

#[test]
fn a_wound_from_a_fetch_is_not_called_getting_away() {
    let mut player = in_clearing(&[(20, 9, 'X')]);
    player
        .hold("d", KEYBOARDS[0], 2500)
        .wait_for("The Fetch hurts you")
        .press("x")
        .wait_for("your journal")
        .sees_no("got away");
}

#[test]
fn hurt_by_counts_a_dry_lantern_and_blood_that_a_rule_took() {
    let mut player = Fixture::default().open(Some(&level(&["@==>"], "watcher: false, oil: 0, depth: 4")));
    player.press("x").wait(4500).press("D").wait_for("Escaped").wait(400);
    player.press("tab").sees("Hurt by").sees("dry lantern ").sees("bleeding 10").sees_no("no creature at all");
}

#[test]
fn no_line_breaks_inside_a_quantity() {
    let context = Context::new(Folders::under(TempDir::new().unwrap().path()), Settings::default(), GLYPHS, None);
    for width in 10..50 {
        let area = Rect::new(0, 0, width, 9);
        let mut frame = Buffer::empty(area);
        let mut renderer = RasterRenderer::default();
        let mut canvas = Canvas::new(&mut frame, context.theme(), &context.keys, &mut renderer);
        paragraphs(&mut canvas, area, "For 12 oil you are 8 % slower, and burn for 2.5 s.");
        let rows: Vec<String> =
            frame.content.chunks(width.into()).map(|row| row.iter().map(Cell::symbol).collect()).collect();
        for quantity in ["12 oil", "8 %", "2.5 s"] {
            assert!(rows.iter().any(|row| row.contains(quantity)), "{rows:#?}");
        }
    }
}

//! How the screen describes carried items and shrines.

use woodlands_core::common::Loadout;

use super::*;

fn night(fields: &str, lists: &str) -> Player {
    let rows = ["", "@===========================>", "", ""].map(|row| format!("{row:.<29}"));
    let text = format!("Level(chunks: [Chunk(rows: {rows:?}, {lists})], watcher: false, {fields})");
    Fixture::default().open(Some(&Level::from_ron(&text).unwrap()))
}

#[test]
fn the_pause_screen_lists_what_is_carried_and_what_it_does() {
    let mut player =
        night("oil: 50", r#"items: [Item(kind: "berries", at: (0, 1)), Item(kind: "hagstone", at: (1, 1))]"#);
    player.press("x").wait(100).press("2").wait(100).press("p");
    player.sees("berries        Heal 30.").sees("hagstone       In use, 6 s left.").sees("storm lantern").sees_no("←→");
    play(&["@====>"]).press("p").sees("Paused").sees_no("Your lantern");
}

#[test]
fn ten_depths_take_pages_at_eighty_columns_and_none_is_left_out() {
    let mut player = night("oil: 50, depth: 10", "");
    let first = player.press("p").sees("‹ 1 of 2 ›").text();
    let both = first + &player.press("right").sees("‹ 2 of 2 ›").sees("This deep").text();
    for rule in (Loadout { depth: 10, ..Loadout::default() }).rules() {
        assert!(both.contains(&rule.name) && both.contains(rule.about.rsplit(' ').next().unwrap()), "{}", rule.name);
    }
    player.press("d").sees("‹ 1 of 2 ›").resize(140, 40).sees_no("‹ 1 of").sees("the long look");
}

#[test]
fn a_shrine_tells_its_bargain_when_near_and_what_the_key_will_do() {
    let shrine = |col| format!(r#"shrines: [Shrine(at: ({col}, 2), bargain: "white well")]"#);
    night("oil: 50", &shrine(9)).sees("∩").sees_no("The white well");
    night("oil: 50", &shrine(4)).sees("The white well: Give 30 oil. Mend 60 health.").sees_no("accepts");
    night("oil: 20", &shrine(1)).sees("You cannot pay.").sees_no("strike the bargain");
    let mut player = night("oil: 50", &shrine(1));
    player.sees("f accepts.").sees("strike the bargain").press("f").wait(200).sees_no("accepts").sees("∩");
}

#[test]
fn a_rule_that_acts_shows_its_name_for_a_moment() {
    night("oil: 50, depth: 1", "")
        .press("D")
        .wait(200)
        .sees("▼ slopping oil")
        .press("x")
        .wait(2500)
        .sees_no("slopping");
}

#[test]
fn each_item_has_a_sprite_and_a_mark_of_its_own() {
    let is_drawn = |name: &str| woodlands_output::render::drawing::Drawing::named(&format!("items/{name}")).is_some();
    let tuning = woodlands_core::common::Tuning::of(woodlands_core::common::Difficulty::Normal);
    let mark = |name: &str| {
        let text = night("", &format!("items: [Item(kind: {name:?}, at: (4, 1))]")).text();
        text.split('◆').nth(1).and_then(|rest| rest.chars().next()).filter(|_| name == "oil" || is_drawn(name))
    };
    let marks: std::collections::BTreeSet<_> =
        tuning.content.items.iter().filter_map(|item| mark(&item.name)).collect();
    assert_eq!(marks.len(), tuning.content.items.len());
}

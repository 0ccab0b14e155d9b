//! Draws creatures, ghosts, items and players in glyphs.

use ratatui::style::{Modifier, Style};

use super::shrines::item_glyph;
use crate::client::{Sighting, SpriteMedium, SpriteStyle, TileLight};
use crate::common::ItemId;
use crate::grid::{Heading, Point, Studs, Ticks};
use crate::protocol::{Friend, Status};
use crate::render::party::{self, Posture, player_colour};
use crate::render::scene::stage::{GameFrame, MapCanvas, arrow};
use crate::render::theme::{Colour, Theme};

pub fn draw(map: &mut MapCanvas, scene: &GameFrame) {
    let view = map.view;
    draw_objects(map);
    let theme = map.canvas.theme;
    for (friend, _) in view.friends_lanterns() {
        draw_gaze(map, friend.at, friend.gaze, player_colour(friend.id, &view, theme.palette));
    }
    if view.lantern().heading().is_some() && view.me().ending.is_none() {
        draw_gaze(
            map,
            view.at(),
            view.gaze(),
            if view.is_shuttered() { theme.palette.quiet } else { theme.palette.lantern },
        );
    }
    let mut sightings: Vec<Sighting> = view.creatures().collect();
    let rank = |it: &Sighting| (it.is_seen(), it.kind().definition().layer);
    sightings.sort_by_key(rank);
    // A friend covers no creature that can hurt.
    let (under, over) = sightings.split_at(sightings.partition_point(|it| rank(it) < (true, 0)));
    for it in under {
        draw_creature(map, scene, it);
    }
    draw_friends(map);
    for it in over {
        draw_creature(map, scene, it);
    }
    for at in view.other_players() {
        map.put(map.camera.cell(at), "@", highlight_style(theme, theme.palette.friend));
    }
    if view.spectated_player().is_none() {
        draw_player(map, scene);
    }
}

/// Bright text on a dark background of the same hue, which is legible on any ground.
pub fn highlight_style(theme: Theme, colour: Colour) -> Style {
    theme.bold(colour).bg(theme.resolve(colour.towards(theme.palette.night, 86).or_basic(Colour::BLACK)))
}

/// Without shades the ground is glyphs too, so a creature is drawn in reverse video to stand out.
/// Line and block glyphs stand out already.
fn creature_style(theme: Theme, colour: Colour, glyph: char) -> Style {
    let is_a_shape = ('─'..='◿').contains(&glyph) || glyph == '-';
    if theme.has_shades() || is_a_shape { highlight_style(theme, colour) } else { theme.banner(colour) }
}

fn draw_objects(map: &mut MapCanvas) {
    let view = map.view;
    let theme = map.canvas.theme;
    for flask in view.flasks() {
        let (x, y) = map.camera.cell(flask);
        let twinkle = ["*◆*", "·◆·"][map.beat(Ticks(15)) as usize % 2];
        map.put((x - 1, y), twinkle, highlight_style(theme, theme.palette.lantern));
    }
    for (lamp, _) in view.lamps().filter(|(lamp, _)| !lamp.is_eerie) {
        map.put(map.camera.cell(lamp.at), "☼", highlight_style(theme, theme.palette.lantern));
    }
    for (tile, item) in view.items(map.camera.tiles().width as i32).filter(|&(_, item)| item != ItemId::OIL) {
        let is_lit = view.tile_light(tile) >= TileLight::Glow;
        let style = if is_lit {
            highlight_style(theme, theme.palette.good)
        } else {
            theme.ink(theme.palette.good.towards(theme.palette.memory, 50))
        };
        map.put(map.camera.cell(tile.centre()), &item_glyph(&view.tuning().item(item).name), style);
    }
    for (index, &at) in view.saved_positions().iter().enumerate() {
        let fire =
            view.campfires(Studs::whole(200)).find(|fire| fire.centre().is_within(view.tuning().campfire.radius, at));
        if let Some((x, y)) = fire.map(|fire| map.camera.middle(fire)) {
            let (across, down) = [(-2, -1), (3, 1), (3, -1), (-2, 1), (0, -2), (1, 2)][index % 6];
            map.put((x + across * map.camera.zoom, y + down * map.camera.zoom), "ō", theme.bold(theme.palette.friend));
        }
    }
}

fn draw_creature(map: &mut MapCanvas, scene: &GameFrame, sighting: &Sighting) {
    let view = map.view;
    let theme = map.canvas.theme;
    let (at, parts) = scene.animator.sprite(
        sighting,
        &view,
        SpriteStyle {
            medium: if map.camera.zoom > 1 { SpriteMedium::LargeGlyphs } else { SpriteMedium::Glyphs },
            reduce_flicker: !theme.flicker,
        },
    );
    let (x, y) = map.camera.cell(at);
    let only_its_eyes =
        sighting.kind().definition().only_eyes_shine && !view.is_in_light(sighting.at()) && !view.is_revealed();
    for part in parts.filter(|part| part.is_accent || !only_its_eyes) {
        let colour = theme.palette.ink(part.ink);
        let style =
            if sighting.is_seen() { creature_style(theme, colour, part.glyph) } else { ghost_style(theme, colour) };
        map.put((x + part.offset.0, y + part.offset.1), part.glyph.encode_utf8(&mut [0; 4]), style);
    }
    if scene.lock == Some(sighting.creature.id) {
        map.put((x - 1 - map.camera.zoom, y), "[", theme.bold(theme.palette.lantern));
        map.put((x + 1 + map.camera.zoom, y), "]", theme.bold(theme.palette.lantern));
    }
    if sighting.bearing().vine && sighting.is_seen() {
        let vine = Point { x: at.x.midpoint(view.at().x), y: at.y.midpoint(view.at().y) };
        if !vine.is_within(Studs::TILE, at) {
            map.put(map.camera.cell(vine), "~", theme.bold(theme.palette.good));
        }
    }
}

pub fn ghost_style(theme: Theme, colour: Colour) -> Style {
    let style = theme.ink(colour.towards(theme.palette.memory, 48).or_basic(Colour::BLACK + Colour::BRIGHT));
    let style = style.bg(theme.resolve(theme.palette.night));
    if theme.has_shades() { style } else { style.add_modifier(Modifier::DIM) }
}

fn draw_gaze(map: &mut MapCanvas, at: Point, gaze: Heading, colour: Colour) {
    let (x, y) = map.camera.cell(at);
    let (across, down) = gaze.direction().offset();
    map.put((x + across, y + down), arrow(gaze.direction()), map.canvas.theme.bold(colour));
}

/// Each `@` is drawn last, so that the brackets around one friend never cover another.
fn draw_friends(map: &mut MapCanvas) {
    let view = map.view;
    let theme = map.canvas.theme;
    let camera = map.camera;
    let friends = party::nearby_friends(&view);
    let style = |friend: &Friend| highlight_style(theme, player_colour(friend.id, &view, theme.palette));
    for friend in &friends {
        let figure = match Posture::of(friend, &view) {
            Posture::Downed => "_@_",
            Posture::Held => "§@§",
            Posture::Hiding => "(@)",
            Posture::Helping | Posture::Walking | Posture::Standing => continue,
        };
        let (x, y) = camera.cell(friend.at);
        map.put((x - 1, y), figure, style(friend));
    }
    for friend in friends {
        map.put(camera.cell(friend.at), "@", style(friend));
    }
}

fn draw_player(map: &mut MapCanvas, scene: &GameFrame) {
    let view = map.view;
    let theme = map.canvas.theme;
    let (x, y) = map.camera.cell(view.at());
    let me = view.me();
    let palette = theme.palette;
    let plights = [
        (view.status() == Status::Downed, Some(("_", "_")), palette.danger),
        (me.vitals.health == 0 || view.is_dragged(), None, palette.danger),
        (view.is_controlled(), None, palette.mind),
        (scene.animator.is_snared(), Some(("§", "§")), palette.warning),
        (me.stance.airborne, Some(("╲", "╱")), palette.friend),
        (me.stance.hiding, Some(("(", ")")), palette.good),
    ];
    let (_, sides, colour) = plights.into_iter().find(|&(applies, ..)| applies).unwrap_or((true, None, palette.bone));
    if let Some((left, right)) = sides {
        map.put((x - 1, y), left, highlight_style(theme, colour));
        map.put((x + 1, y), right, highlight_style(theme, colour));
    }
    let style = match (theme.has_shades(), colour == palette.bone) {
        (true, true) => highlight_style(theme, colour),
        (true, false) => theme.banner(colour),
        // Creatures are blocks of colour here, so the player keeps to white.
        (false, _) => theme.banner(palette.bone),
    };
    map.put((x, y), "@", style);
}

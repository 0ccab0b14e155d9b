//! Draws creatures, ghosts and players in glyphs.

use ratatui::layout::Rect;
use woodlands_core::common::{EnemyKind, Model};
use woodlands_core::grid::{Point, Studs, Ticks};
use woodlands_game::client::{SpriteMedium, SpriteStyle};

use super::figure_styles::{creature_style, ghost_style, highlight_style};
use crate::render::arrows::arrow;
use crate::render::camera::Camera;
use crate::render::canvas::Canvas;
use crate::render::map_canvas::MapCanvas;
use crate::render::scene::{CreatureFigure, HandLantern, PlayerFigure, Posture};
use crate::render::theme::Colour;

pub fn draw(map: &mut MapCanvas) {
    let scene = map.scene;
    let theme = map.canvas.theme;
    draw_gazes(map);
    for creature in scene.creatures.iter().filter(|it| it.is_underfoot) {
        draw_creature(map, creature);
    }
    draw_friends(map);
    for creature in scene.creatures.iter().filter(|it| !it.is_underfoot) {
        draw_creature(map, creature);
    }
    for &at in &scene.other_players {
        map.put(map.camera.cell(at), "@", highlight_style(theme, theme.palette.friend));
    }
    if let Some(player) = &scene.player {
        draw_player(map, player);
    }
}

pub fn medium(camera: Camera) -> SpriteMedium {
    if camera.zoom > 1 { SpriteMedium::LargeGlyphs } else { SpriteMedium::Glyphs }
}

fn draw_creature(map: &mut MapCanvas, creature: &CreatureFigure) {
    let theme = map.canvas.theme;
    let at = creature.pose.at;
    let (x, y) = map.camera.cell(at);
    for part in creature.parts(medium(map.camera)) {
        let colour = theme.palette.ink(part.ink);
        let style =
            if creature.is_seen { creature_style(theme, colour, part.glyph) } else { ghost_style(theme, colour) };
        map.put((x + part.offset.0, y + part.offset.1), part.glyph.encode_utf8(&mut [0; 4]), style);
    }
    if creature.is_locked {
        map.put((x - 1 - map.camera.zoom, y), "[", theme.bold(theme.palette.lantern));
        map.put((x + 1 + map.camera.zoom, y), "]", theme.bold(theme.palette.lantern));
    }
    if creature.has_vine {
        let player = map.scene.viewpoint;
        let vine = Point { x: at.x.midpoint(player.x), y: at.y.midpoint(player.y) };
        if !vine.is_within(Studs::TILE, at) {
            map.put(map.camera.cell(vine), "~", theme.bold(theme.palette.good));
        }
    }
}

fn draw_gazes(map: &mut MapCanvas) {
    let scene = map.scene;
    let palette = map.canvas.palette;
    for friend in scene.friends.iter().filter(|it| it.lantern == Some(HandLantern::Open)) {
        draw_gaze(map, friend, friend.colour.unwrap_or(palette.friend));
    }
    // A friend who is being watched comes last, and stands in for the player.
    let Some(player) = scene.player.as_ref().or(scene.friends.last()) else { return };
    match player.lantern {
        Some(HandLantern::Open) => draw_gaze(map, player, palette.lantern),
        Some(HandLantern::Shut) => draw_gaze(map, player, palette.quiet),
        None => {}
    }
}

fn draw_gaze(map: &mut MapCanvas, player: &PlayerFigure, colour: Colour) {
    let (x, y) = map.camera.cell(player.at);
    let (across, down) = player.gaze.offset();
    map.put((x + across, y + down), arrow(player.gaze), map.canvas.theme.bold(colour));
}

/// Each `@` is drawn last, so that the brackets around one friend never cover another.
fn draw_friends(map: &mut MapCanvas) {
    let scene = map.scene;
    let theme = map.canvas.theme;
    let style = |friend: &PlayerFigure| highlight_style(theme, friend.colour.unwrap_or(theme.palette.friend));
    for friend in &scene.friends {
        let figure = match friend.posture {
            Posture::Downed => "_@_",
            Posture::Held | Posture::Dragged => "§@§",
            Posture::Hiding => "(@)",
            _ => continue,
        };
        let (x, y) = map.camera.cell(friend.at);
        map.put((x - 1, y), figure, style(friend));
    }
    for friend in &scene.friends {
        map.put(map.camera.cell(friend.at), "@", style(friend));
    }
}

fn draw_player(map: &mut MapCanvas, player: &PlayerFigure) {
    let theme = map.canvas.theme;
    let palette = theme.palette;
    let (x, y) = map.camera.cell(player.at);
    let (sides, colour) = match player.posture {
        Posture::Downed => (Some(("_", "_")), palette.danger),
        Posture::Dead | Posture::Held | Posture::Dragged => (None, palette.danger),
        Posture::Controlled => (None, palette.mind),
        Posture::Snared => (Some(("§", "§")), palette.warning),
        Posture::Jumping => (Some(("╲", "╱")), palette.friend),
        Posture::Hiding => (Some(("(", ")")), palette.good),
        Posture::Helping | Posture::Running | Posture::Walking | Posture::Standing => (None, palette.bone),
    };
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

pub fn draw_portrait(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    let x = i32::from(area.x + area.width / 2);
    let y = i32::from(area.y + area.height / 2);
    let sprite_style = SpriteStyle { medium: SpriteMedium::LargeGlyphs, reduce_flicker: true };
    let pose = SpriteStyle::pose(Model::of(kind), kind.page().portrait, false);
    for part in pose.into_iter().flat_map(|pose| sprite_style.parts(pose, Ticks(0))) {
        let style = canvas.theme.bold(canvas.palette.ink(part.ink));
        canvas.put(area, (x + part.offset.0, y + part.offset.1), part.glyph.encode_utf8(&mut [0; 4]), style);
    }
}

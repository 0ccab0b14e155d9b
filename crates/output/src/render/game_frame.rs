//! One frame of a game: builds the scene, has a renderer draw it, and adds the HUD. Play, replays and exports use it.

use ratatui::layout::Rect;
use woodlands_core::grid::Tile;
use woodlands_game::client::{Animator, Client, View};
use woodlands_game::protocol::NetworkId;
use woodlands_party::party::Audience;
use woodlands_party::profile::Advice;

use super::camera::Camera;
use super::canvas::Canvas;
use super::hud::map_text::Captions;
use super::hud::page::Page;
use super::hud::{markers, message, modifier_notices, party, race, side_panel, status_bar, weather};
use super::map_canvas::MapCanvas;
use super::renderer_choice::renderer_for;
use super::scene::{Framing, Scene, SceneOptions, hit_shake, sweep_shake};
use super::theme::Theme;

/// The narrowest screen that has a side panel.
const MIN_WIDTH_FOR_PANEL: u16 = 110;
const PANEL_WIDTH: u16 = 28;
/// A page's width: at the least, it leaves the smallest screen room for the whole cone.
const PAGE_WIDTHS: (u16, u16) = (34, 60);

/// Whether a page is open beside the map. The map makes room for it, so it hides nothing.
#[derive(Clone, Copy)]
pub enum PagePanel {
    /// The frame draws the page that the player had, if any.
    Replayed,
    /// The caller draws one in [`GameFrame::page_area`].
    Open,
    Closed,
}

pub struct GameFrame<'a> {
    pub view: View<'a>,
    animator: &'a Animator,
    /// The creature that the gaze is locked on.
    pub lock: Option<NetworkId>,
    pub advice: &'a Advice,
    pub page_panel: PagePanel,
    /// What the player's own story adds: figures by the names of their drawings, and a line for when no other shows.
    pub figures: &'a [(Tile, &'a str)],
    pub remark: Option<&'a str>,
    pub audience: Audience<'a>,
}

impl<'a> GameFrame<'a> {
    pub fn new(client: &'a Client, animator: &'a Animator) -> Self {
        Self {
            view: animator.view(client),
            animator,
            lock: None,
            advice: Advice::in_full(),
            audience: Audience::default(),
            page_panel: PagePanel::Replayed,
            figures: &[],
            remark: None,
        }
    }

    /// The camera of the map, which lies between the status bar and the message line.
    pub fn camera(&self, theme: Theme, screen: Rect) -> Camera {
        let has_panel = screen.width >= MIN_WIDTH_FOR_PANEL && !renderer_for(theme).features().fills_screen;
        let width = match () {
            () if self.has_page() => screen.width - Self::page_area(screen).width,
            () if has_panel => screen.width - PANEL_WIDTH,
            () => screen.width,
        };
        let map = Rect { y: screen.y + 1, width, height: screen.height.saturating_sub(2), ..screen };
        renderer_for(theme).camera(map, Framing::of(&self.view))
    }

    fn has_page(&self) -> bool {
        match self.page_panel {
            PagePanel::Replayed => Page::replayed(&self.view).is_some(),
            PagePanel::Open => true,
            PagePanel::Closed => false,
        }
    }

    pub fn page_area(screen: Rect) -> Rect {
        let width = (screen.width / 3).clamp(PAGE_WIDTHS.0, PAGE_WIDTHS.1).min(screen.width / 2);
        Rect { x: screen.right() - width, y: screen.y + 1, width, height: screen.height.saturating_sub(1) }
    }

    /// The area that the picture fills, given the map's. It may include the message line.
    pub(super) fn picture_area(theme: Theme, map: Rect) -> Rect {
        Rect { height: map.height + u16::from(renderer_for(theme).features().fills_screen), ..map }
    }

    /// Fills `screen` with the status bar, the map and the message line.
    pub fn draw(&self, canvas: &mut Canvas, screen: Rect) {
        let view = &self.view;
        let camera = self.camera(canvas.theme, screen);
        let map = camera.area;
        if let Some(image) = &mut canvas.image {
            image.tile_columns = Some(camera.scale);
        }
        let remark = || self.remark.map(|text| canvas.span(text, canvas.palette.bone).into());
        let message = message::of(view, self.advice, canvas).or_else(remark);
        let captions = Captions::of(canvas, camera, view, message.as_ref());
        self.draw_scene(canvas, camera, Self::picture_area(canvas.theme, map), Some(captions.top()));
        status_bar::draw(canvas, Rect { height: 1, ..screen }, view);
        modifier_notices::draw(canvas, map, captions.top(), view);
        captions.draw(canvas, view);
        if let Some(page) = matches!(self.page_panel, PagePanel::Replayed).then(|| Page::replayed(view)).flatten() {
            page.draw(canvas, Self::page_area(screen));
        } else if map.width < screen.width && !self.has_page() {
            side_panel::draw(canvas, Rect { x: map.right(), width: PANEL_WIDTH, height: map.height + 1, ..map }, view);
        }
    }

    /// Draws only the map, with its markers and labels.
    pub fn draw_map(&self, canvas: &mut Canvas, area: Rect) {
        let camera = renderer_for(canvas.theme).camera(area, Framing::of(&self.view));
        self.draw_scene(canvas, camera, area, None);
    }

    /// With `captions_top`, the weather's name, the friend list and the chat are drawn too, above that row.
    fn draw_scene(&self, canvas: &mut Canvas, camera: Camera, picture: Rect, captions_top: Option<u16>) {
        let view = &self.view;
        let theme = canvas.theme;
        let renderer = renderer_for(theme);
        let camera = camera.shifted(self.shake(theme));
        let picture_camera = camera.with_area(picture.intersection(canvas.area()));
        let options = SceneOptions {
            area: picture_camera.scene_area(),
            palette: theme.palette,
            flicker: theme.flicker,
            lock: self.lock,
        };
        let mut scene = Scene::new(view, self.animator, options);
        scene.add_figures(self.figures);
        let scene = &scene;
        renderer.draw(&mut MapCanvas { canvas, camera: picture_camera, scene });

        if captions_top.is_some() {
            weather::draw(canvas, camera.area, view);
        }
        let map = &mut MapCanvas { canvas, camera, scene };
        let marker_cells = markers::draw(map, renderer);
        if view.options().is_party {
            party::draw(map, renderer, view, self.audience, marker_cells, captions_top);
        } else if !view.rivals().is_empty() && captions_top.is_some() {
            race::draw(map, renderer, view, marker_cells);
        }
    }

    /// How many columns the picture shifts.
    fn shake(&self, theme: Theme) -> i32 {
        if !theme.flicker {
            return 0;
        }
        let tremor = if renderer_for(theme).features().shakes_for_sweeps { sweep_shake(&self.view) } else { 0 };
        hit_shake(&self.view) + tremor
    }
}

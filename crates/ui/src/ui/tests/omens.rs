//! The omens and the Watcher by the fire, as they are drawn for a player who walks past them at 80×24.

use std::collections::BTreeSet;

use woodlands_core::common::{Effect, Rule};
use woodlands_core::generate::fireside_watchers;
use woodlands_core::generate::test_levels::{omens_alone, watcher_alone, without_omens};
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::level::{Plan, Prop};
use woodlands_game::bots::BotName;
use woodlands_game::client::{Animator, View};
use woodlands_host::sim::{BotTeam, Simulation};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::glyphs::prop_glyphs;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::scene::PropShape;
use woodlands_output::render::theme::Theme;
use woodlands_output::render::{GameFrame, ImageLayer};

use super::*;

const SCREEN: Rect = Rect::new(0, 0, 80, 24);
/// The pixels across a cell of the image. They are few, to keep the tests quick.
const IMAGE_CELL: usize = 3;

/// Bots that walk a level, and the last one's screen.
struct Walk {
    game: Simulation,
    team: BotTeam,
    renderer: RasterRenderer,
}

impl Walk {
    fn new(plan: Plan, players: usize) -> Self {
        let level = Level::from_plan(plan).unwrap();
        assert_eq!(level.warnings(), []);
        let game = Simulation::start(Setup { players, together: players > 1, ..Setup::new(&level, 1) });
        let team = BotTeam::new(BotName::Careful, game.server().players(), 1, None);
        Self { game, team, renderer: RasterRenderer::default() }
    }

    fn step(&mut self) {
        self.team.act(&mut self.game);
        self.game.advance();
    }

    fn view(&self) -> View<'_> {
        self.game.clients().last().unwrap().view()
    }

    /// What each cell shows over a figure's feet. The mark of its sound is below them.
    fn cells_over(&mut self, feet: Point, picture: Picture) -> Vec<(Cell, Vec<u8>)> {
        let settings = Settings { picture: Some(picture), ..Settings::default() };
        let theme = Theme::new(Display { has_images: picture == Picture::Image, ..Display::BEST }, &settings);
        let keys = settings.bindings();
        let client = self.game.clients().last().unwrap();
        let mut animator = Animator::default();
        animator.settle(client);
        let mut buffer = Buffer::empty(SCREEN);
        let mut image = ImageLayer::new(IMAGE_CELL as i32);
        let canvas = Canvas::new(&mut buffer, theme, &keys, &mut self.renderer);
        let frame = GameFrame::new(client, &animator);
        frame.draw(&mut if picture == Picture::Image { canvas.with_image(&mut image) } else { canvas }, SCREEN);
        let (x, y) = frame.camera(theme, SCREEN).cell(feet);
        let over = SCREEN.positions().filter(|at| (1..=y).contains(&at.y.into()) && x.abs_diff(at.x.into()) <= 10);
        let pixel = |x: u16, y: u16| {
            let index = 3 * IMAGE_CELL * ((2 * usize::from(y) + 1) * image.size().0 + usize::from(x));
            image.bytes().get(index..index + 3 * IMAGE_CELL).unwrap_or_default().to_vec()
        };
        over.map(|at| (buffer[at].clone(), pixel(at.x, at.y))).collect()
    }
}

/// Walks a level with and without its omens, and checks that each figure which shows changes the screen. Returns the
/// drawings that were seen, and the sounds that were heard.
fn walk_past(plan: &Plan, players: usize, pictures: &[Picture]) -> (BTreeSet<String>, BTreeSet<String>) {
    const GLANCE: Ticks = Ticks(12);
    let mut walk = Walk::new(plan.clone(), players);
    let mut bare = (!pictures.is_empty()).then(|| Walk::new(without_omens(plan.clone()), players));
    let mut seen = BTreeSet::new();
    while walk.game.outcome().is_none() {
        walk.step();
        bare.iter_mut().for_each(Walk::step);
        let view = walk.view();
        let has_lasted = |since: Option<Ticks>| since.is_none_or(|since| view.now() >= since + GLANCE);
        let figures = view.moonlit_figures(14).filter(|it| has_lasted(it.changed_at) && !seen.contains(it.art));
        for (art, feet) in figures.map(|it| (it.art.to_owned(), it.bounds.corner.centre())).collect::<Vec<_>>() {
            // One picture for each figure, in turn, keeps the tests quick.
            if let Some(bare) = &mut bare {
                let picture = pictures[seen.len() % pictures.len()];
                let [with, without] = [&mut walk, bare].map(|walk| walk.cells_over(feet, picture));
                let changed = with.iter().zip(&without).filter(|(with, without)| with != without).count();
                assert!(changed >= 2, "{art} changes {changed} cells in {picture:?}");
            }
            seen.insert(art);
        }
    }
    (seen, walk.view().story().sounds.iter().map(|sound| sound.recipe.clone()).collect())
}

fn drawings(plan: &Plan) -> BTreeSet<String> {
    let props = plan.all_chunks().flat_map(|chunk| &chunk.props);
    props.filter_map(|prop| if let Prop::Figure { art, .. } = prop { Some(art.clone()) } else { None }).collect()
}

#[test]
fn every_stage_of_every_omen_is_seen_and_heard_alone_and_by_a_friend() {
    for (nth, (key, plan)) in omens_alone().enumerate() {
        let pictures = [Picture::Glyphs, if nth % 8 == 0 { Picture::Image } else { Picture::Pixels }];
        for (players, pictures) in [(1, &pictures[..]), (2, &[])] {
            let (seen, heard) = walk_past(&plan, players, pictures);
            assert!(seen.len() > 1 && seen == drawings(&plan), "{key}, {players}: {seen:?}");
            let is_own = |rule: &&Rule| rule.when[0].switch().unwrap().contains(key);
            for effect in plan.rules.iter().filter(is_own).flat_map(|rule| &rule.then) {
                assert!(!matches!(effect, Effect::Sound(it, _) if !heard.contains(it)), "{effect:?}");
            }
        }
        for art in drawings(&plan) {
            assert_ne!(prop_glyphs(PropShape::Figure(&art), true), prop_glyphs(PropShape::Figure(""), true), "{art}");
        }
    }
}

#[test]
fn the_watcher_stands_against_the_moon_and_then_nearer_to_each_fire() {
    let mut distances = Vec::new();
    for plan in (0..5).map(watcher_alone) {
        let (seen, _) = walk_past(&plan, 1, &[Picture::Pixels, Picture::Glyphs]);
        assert_eq!((seen.contains("antlered moon"), &seen), (distances.is_empty(), &drawings(&plan)));
        let camp = plan.chunks.last().unwrap();
        let fire = camp.rows.iter().zip(0..).find_map(|(row, y)| Some(Tile::new(row.find('^')? as i32, y)));
        let watcher = camp.props.iter().find(|prop| prop.is_moonlit()).unwrap().corners().0;
        distances.push(watcher.centre().distance_squared(fire.unwrap().centre()));
    }
    assert!(distances.is_sorted_by(|earlier, later| earlier > later), "{distances:?}");
}

#[test]
fn the_fire_page_shows_the_watcher_that_stands_by_that_fire() {
    let page = |art: &str, picture| {
        let figure = format!("Figure(name: \"it\", at: (14, 0), art: {art:?}, moonlit: true)");
        let chunk = format!("Chunk(rows: [\"@========^=========>\"], props: [{figure}])");
        let level =
            Level::from_ron(&format!("Level(chunks: [{chunk}], watcher: false, boons: true, oil: 100)")).unwrap();
        let display = Display { picture: Some(picture), ..Display::BEST };
        let mut player = Fixture { display, ..Fixture::default() }.open(Some(&level));
        player.press("D").wait_for("By the fire").frame.clone()
    };
    for picture in [Picture::Pixels, Picture::Glyphs] {
        let mut pages = vec![page("well", picture)];
        for art in fireside_watchers() {
            let page = page(art, picture);
            assert!(!pages.contains(&page), "{art} in {picture:?}");
            pages.push(page);
        }
        assert_eq!(pages.len(), 6);
    }
}

//! `Level`, and the only way to get one: reading a plan and checking it.

use std::path::Path;
use std::sync::Arc;

use super::layout::{Layout, PartialLayout};
use super::own_content::{self, SharedContent};
use super::{LegPlan, Plan, content_check, enemy_positions, legs, limits, lint, prop_check, rule_check, validate};
use crate::common::{Content, Difficulty, Property, Terrain};
use crate::grid::Tile;
use crate::parse::{Finding, Report, Source, ValuePath};

/// A level that can be played: it has been read and checked. Cloning one is cheap.
#[derive(Clone, Debug)]
#[warn(missing_docs)]
pub struct Level(Arc<(Plan, Vec<Layout>)>);

/// A check of the whole level, once its legs are laid out.
type Check = fn(&Plan, &[PartialLayout]) -> Vec<Finding>;

/// What a file must pass to be played, and what `check` adds. A stored level is spared both, so that it always opens.
const FOR_PLAY: &[Check] = &[prop_check::errors];
const FOR_AUTHOR: &[Check] = &[prop_check::errors, lint::warnings];

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Level {
    /// Reads a level file, or standard input for `-`.
    ///
    /// # Errors
    /// If the file cannot be read or the level cannot be played.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Report> {
        Self::read(&Source::open(path.as_ref())?, Content::built_in())
    }

    /// Reads a level from its text.
    ///
    /// # Errors
    /// If the level cannot be played.
    pub fn from_ron(text: &str) -> Result<Self, Report> {
        Self::read(&Source::decode("<level>", text.as_bytes())?, Content::built_in())
    }

    /// The name that its file gives it.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.layout().map.name
    }

    /// `content` has the items and bargains that the level may name.
    #[doc(hidden)]
    pub fn read(source: &Source, content: &Content) -> Result<Self, Report> {
        Self::read_in_pack(source, content, &SharedContent::default())
    }

    pub(super) fn read_in_pack(source: &Source, content: &Content, shared: &SharedContent) -> Result<Self, Report> {
        Self::read_with(source, content, shared, FOR_PLAY).map(|(level, _)| level)
    }

    /// Reads a level and its warnings. The report of one with errors has its warnings too.
    pub(super) fn check_in_pack(
        source: &Source,
        content: &Content,
        shared: &SharedContent,
    ) -> Result<(Self, Report), Report> {
        Self::read_with(source, content, shared, FOR_AUTHOR)
    }

    #[doc(hidden)]
    pub fn check(source: &Source, content: &Content) -> Result<(Self, Report), Report> {
        Self::check_in_pack(source, content, &SharedContent::default())
    }

    fn read_with(
        source: &Source,
        content: &Content,
        shared: &SharedContent,
        checks: &[Check],
    ) -> Result<(Self, Report), Report> {
        let mut layouts = None;
        let reading =
            source.reading().limited(&limits::LIMITS).pairs("write a place as `(col, row)`").format(Plan::FORMAT);
        let (plan, report) = reading.checked(|plan: &Plan| {
            let mut findings = Vec::new();
            layouts = check_and_lay_out(&shared.added_to(plan), content, checks, &mut findings);
            own_content::mark_inherited(plan, &mut findings);
            findings
        })?;
        let Some(layouts) = layouts else { return Err(report) };
        Ok((Self(Arc::new((shared.merged_into(plan), layouts))), report))
    }

    /// The warnings about what is legal in the level, but unfair or probably a mistake.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        check_and_lay_out(self.plan(), Content::built_in(), FOR_AUTHOR, &mut findings);
        findings
    }

    /// The path to a tile's character in the level file.
    #[doc(hidden)]
    pub fn place_of(&self, leg: usize, tile: Tile) -> ValuePath {
        self.plan().leg(leg).place().join(&enemy_positions::place_of(&self.layouts()[leg].map.regions, tile))
    }

    /// The first reason why the level's items and bargains cannot be placed with this content.
    #[doc(hidden)]
    pub fn check_content(&self, content: &Content) -> Result<(), String> {
        content_check::check(self.plan(), content).into_iter().next().map_or(Ok(()), |finding| Err(finding.cause))
    }

    /// Checks a plan that did not come from text, apart from the names of its items and bargains. The error is the
    /// cause of its first problem.
    #[doc(hidden)]
    pub fn from_plan(plan: Plan) -> Result<Self, String> {
        let mut findings = Vec::new();
        match (lay_out(&plan, &[], &mut findings), findings.into_iter().next()) {
            (Some(layouts), None) => Ok(Self(Arc::new((plan, layouts)))),
            (_, finding) => Err(finding.map(|finding| finding.cause).unwrap_or_default()),
        }
    }

    #[doc(hidden)]
    pub fn plan(&self) -> &Plan {
        &self.0.0
    }

    /// The layout of the first leg, which may be the only one.
    #[doc(hidden)]
    pub fn layout(&self) -> &Layout {
        &self.layouts()[0]
    }

    #[doc(hidden)]
    pub fn layouts(&self) -> &[Layout] {
        &self.0.1
    }

    /// One leg as a level of its own, whose goal is the way out.
    #[doc(hidden)]
    pub fn leg_as_level(&self, index: usize) -> Result<Self, String> {
        if !self.has_legs() {
            return Ok(self.clone());
        }
        let plan = self.plan();
        let LegPlan { chunks, sweeps, .. } = self.plan().leg(index);
        let Plan { format, difficulty, watcher, boons, shop, oil, depth, .. } = *plan;
        let name = plan.name.clone();
        let chunks = chunks.into();
        let sweeps = sweeps.into();
        Self::from_plan(Plan {
            format,
            name,
            difficulty,
            chunks,
            sweeps,
            watcher,
            boons,
            shop,
            oil,
            depth,
            flags: plan.flags.clone(),
            rules: plan.rules.clone(),
            min_players: plan.min_players,
            tuning: plan.tuning.clone(),
            variants: plan.variants.clone(),
            ..Plan::default()
        })
    }

    /// The same level, with players starting on another tile. No file can say this, so its games must not be recorded.
    #[doc(hidden)]
    pub fn starting_at(&self, start: Tile) -> Result<Self, String> {
        let mut level = Self::from_plan(self.plan().clone())?;
        Arc::get_mut(&mut level.0).ok_or("the level is in use")?.1[0].start = start;
        Ok(level)
    }

    #[doc(hidden)]
    pub fn has_legs(&self) -> bool {
        !self.plan().legs.is_empty()
    }

    /// Whether dread or a chunk wakes a Watcher, or one is placed.
    #[doc(hidden)]
    pub fn has_watcher(&self) -> bool {
        self.plan().watcher
            || self.plan().all_chunks().any(|chunk| chunk.wakes_watcher)
            || self.layouts().iter().flat_map(|leg| &leg.enemies).any(|it| it.enemy.kind.has(Property::HuntsOffPath))
    }

    /// The difficulty that it is played at unless another is asked for.
    #[doc(hidden)]
    pub fn difficulty(&self) -> Difficulty {
        self.plan().difficulty.unwrap_or_default()
    }
}

fn check_and_lay_out(
    plan: &Plan,
    content: &Content,
    checks: &[Check],
    findings: &mut Vec<Finding>,
) -> Option<Vec<Layout>> {
    limits::count_items(plan, findings)?;
    let content = &*plan.content(content);
    findings.extend(content_check::check(plan, content));
    findings.extend(rule_check::errors(plan, content));
    lay_out(plan, checks, findings)
}

/// Lays out each leg, and records all errors and then all warnings. It is playable only if there are no errors.
fn lay_out(plan: &Plan, checks: &[Check], findings: &mut Vec<Finding>) -> Option<Vec<Layout>> {
    validate::fields(plan, findings);
    findings.extend(own_content::check(plan));
    let ways = legs::ways(plan, findings);
    let mut room = Terrain::MAX_TILES;
    let place_chunks = |leg: LegPlan| {
        leg.checking(findings, |findings| {
            validate::sweeps(leg, findings);
            validate::regions(leg, &mut room, findings)
        })
    };
    let regions: Vec<_> = plan.all_legs().map(place_chunks).collect::<Option<_>>()?;
    limits::count_enemies(plan, findings)?;
    limits::count_prop_tiles(plan, &regions, findings)?;
    let draw =
        |(leg, regions): (LegPlan, _)| leg.checking(findings, |findings| PartialLayout::of(leg, regions, findings));
    let drafts: Vec<_> = plan.all_legs().zip(regions).map(draw).collect();
    findings.extend(checks.iter().flat_map(|check| check(plan, &drafts)));
    drafts.into_iter().zip(ways).map(|(draft, ways)| draft.finish(plan, ways)).collect()
}

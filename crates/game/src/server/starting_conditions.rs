//! What a game starts from.

use std::sync::Arc;

use woodlands_core::common::{Difficulty, GameOptions, LanternKind, Loadout, Tuning};
use woodlands_core::level::{Level, Origin};
use woodlands_core::parse::{Report, Source};

use crate::protocol::{MAX_PARTY_SIZE, Rival};

/// Everything that determines a game, apart from the players' input.
#[derive(Clone, Debug)]
pub struct Setup {
    pub level: Level,
    pub seed: u64,
    /// The difficulty that the tuning is based on.
    pub difficulty: Difficulty,
    pub tuning: Arc<Tuning>,
    pub players: usize,
    /// Whether they play as a party, by the rules of `docs/together.md`.
    pub together: bool,
    /// The ghosts of a race. The server only passes them on.
    pub rivals: Vec<Rival>,
}

impl Setup {
    /// For one player, at the level's own difficulty.
    pub fn new(level: &Level, seed: u64) -> Self {
        Self::at(level, seed, level.difficulty())
    }

    /// For one player, at any difficulty.
    pub fn at(level: &Level, seed: u64, difficulty: Difficulty) -> Self {
        let plan = level.plan();
        let tuning = plan.tuning_at(difficulty).with_loadout(Loadout { depth: plan.depth, ..Loadout::default() });
        Self { level: level.clone(), seed, difficulty, tuning, players: 1, together: false, rivals: Vec::new() }
    }

    pub fn with_lantern(self, lantern: LanternKind) -> Self {
        let loadout = Loadout { lantern, ..self.tuning.loadout };
        Self { tuning: self.tuning.with_loadout(loadout), ..self }
    }

    /// The game that a player asks for. Without a difficulty, it is the level's own.
    pub fn of(
        origin: &Origin,
        seed: u64,
        difficulty: Option<Difficulty>,
        tuning: Option<&Source>,
    ) -> Result<Self, Report> {
        let level = Self::load_level(origin, 1, seed, difficulty, tuning)?;
        let setup = Self::at(&level, seed, difficulty.unwrap_or(level.difficulty()));
        setup.with_lantern(origin.loadout().lantern).tuned(tuning)
    }

    /// Like [`Origin::level_for`], but a level file may also name the items and bargains of the `--tuning` file.
    pub fn load_level(
        origin: &Origin,
        players: usize,
        seed: u64,
        difficulty: Option<Difficulty>,
        tuning: Option<&Source>,
    ) -> Result<Level, Report> {
        if origin.is_users() {
            origin.source()?.read(&Tuning::content_of(tuning)?)
        } else {
            origin.level_for(players, seed, difficulty)
        }
    }

    /// Applies the changes in a `--tuning` file. It fails if the level names an item or a bargain that is then missing.
    pub fn tuned(mut self, changes: Option<&Source>) -> Result<Self, Report> {
        if let Some(changes) = changes {
            self.tuning = Arc::new(self.tuning.changed_by(changes)?);
        }
        self.level.check_content(&self.tuning.content).map_err(|cause| {
            let file = changes.map_or(self.level.name(), Source::name);
            Report::about(file, &format!("the level cannot be played with this tuning: {cause}"))
        })?;
        Ok(self)
    }

    pub fn min_players(&self) -> usize {
        usize::from(self.level.plan().min_players).min(MAX_PARTY_SIZE)
    }

    /// How many more players the level needs.
    pub fn missing_players(&self) -> usize {
        self.min_players().saturating_sub(self.players)
    }

    pub fn options(&self) -> GameOptions {
        GameOptions::new(self.level.plan().oil.is_some(), self.level.has_legs(), self.together)
    }

    /// Whether the tuning differs from the level's own at this difficulty.
    pub fn is_tuned(&self) -> bool {
        self.tuning != self.level.plan().tuning_at(self.difficulty).with_loadout(self.tuning.loadout)
    }
}

//! One game of a scenario, as it stands between turns.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    sync::{Arc, OnceLock},
};

use gyoji_core::{Instructions, Key, Message};

use crate::{
    Clock, Mode, Outcome, PLAYER, Phase, Public, Scenario, Setup, State, Told,
    clock::Moment,
    deal,
    forecast::Clockwork,
    index::Index,
    transcript::{Audit, Recall},
};

/// What a game never changes, and so shares with its copies.
#[derive(Debug)]
struct Shared {
    setup: Setup,
    public: Public,
    public_text: OnceLock<String>,
    index: Index,
    clockwork: Clockwork,
}

#[derive(Clone, Debug)]
pub struct Play {
    shared: Arc<Shared>,
    pub(crate) state: State,
    pub(crate) phase: Phase,
    pub(crate) clock: Clock,
    pub(crate) history: Vec<Told>,
    /// For each turn, where its events begin in the history, and when it was.
    pub(crate) moments: Vec<(usize, Moment)>,
    /// The stretches of the history that only the player witnessed, in order. See `witness.rs`.
    pub(crate) asides: Vec<Range<usize>>,
    pub(crate) recall: Recall,
    /// The keys that no turn has used yet. A turn that is not taken leaves its key to the next, so
    /// a narrator cannot get other dice by failing.
    pub(crate) keys: VecDeque<Key>,
    /// The narrator's latest notes.
    pub(crate) summary: String,
    /// Set while a log is verified whose transcript is disclosed, and of a known version.
    pub(crate) audit: Option<Audit>,
    pub(crate) instructions: Instructions,
    pub(crate) roles: BTreeMap<String, String>,
    pub(crate) records: u32,
    /// How many turns of talk have been played. It sets who speaks first. The turn's number would
    /// leak a secret, since a night's length may depend on a role.
    pub(crate) rounds: usize,
    /// For each seat's character, its moves less three for each fallback. It is negative if over a
    /// third of the moves were fallbacks.
    pub(crate) diligence: BTreeMap<String, i32>,
    pub(crate) outcome: Option<Outcome>,
}

impl Play {
    /// `key` is that of turn 0.
    pub fn new(setup: Setup, key: &Key) -> Result<Self, Message> {
        setup.check()?;
        let (public, index) = (Public::of(&setup), Index::of(&setup.scenario));
        let clockwork = Clockwork::of(&setup.scenario, &index);
        let shared = Shared { setup, public, public_text: OnceLock::new(), index, clockwork };
        Ok(Self::dealt(Arc::new(shared), key))
    }

    /// A new game of the same set-up.
    pub fn again(&self, key: &Key) -> Self {
        Self::dealt(self.shared.clone(), key)
    }

    fn dealt(shared: Arc<Shared>, key: &Key) -> Self {
        let scenario = &shared.setup.scenario;
        let mut state = State::new(scenario);
        if let Some(roles) = &scenario.role_assignment {
            deal::hand_out(&mut state, roles, key);
        }
        let role = |id: &String| (id.clone(), state.role(scenario, id).unwrap_or_default().into());
        let mut game = Self {
            clock: Clock::default(),
            moments: Vec::new(),
            roles: scenario.members().iter().map(role).collect(),
            phase: scenario.phase(&state),
            state,
            history: Vec::with_capacity(256),
            asides: Vec::new(),
            recall: Recall::default(),
            keys: VecDeque::new(),
            summary: String::new(),
            audit: None,
            instructions: Instructions::default(),
            records: 0,
            rounds: 0,
            diligence: BTreeMap::new(),
            outcome: None,
            shared,
        };
        game.advance_clock(None, false);
        game
    }

    pub fn setup(&self) -> &Setup {
        &self.shared.setup
    }

    pub fn scenario(&self) -> &Scenario {
        &self.shared.setup.scenario
    }

    pub fn public(&self) -> &Public {
        &self.shared.public
    }

    /// [`Play::public`] as every seat's prompt has it, once the first has been written.
    pub(crate) fn public_text(&self) -> &OnceLock<String> {
        &self.shared.public_text
    }

    pub(crate) fn index(&self) -> &Index {
        &self.shared.index
    }

    pub(crate) fn clockwork(&self) -> &Clockwork {
        &self.shared.clockwork
    }

    /// What a seat's prompt calls a character.
    pub(crate) fn unique_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.index().profiles.get(id).map_or(id, |profile| &profile.unique_name)
    }

    pub fn mode(&self) -> Mode {
        self.shared.setup.mode
    }

    /// All that has happened, secrets included, with the audiences that the log gives.
    pub fn history(&self) -> &[Told] {
        &self.history
    }

    pub fn records(&self) -> u32 {
        self.records
    }

    pub fn ending(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The characters who move on this turn, in order. At a table it may be nobody.
    pub fn due(&self) -> Vec<&str> {
        let scenario = self.scenario();
        let mut due = match (self.mode(), self.phase) {
            (Mode::Narrated, _) => return vec![PLAYER],
            (_, Phase::Talk) => scenario.company(&self.state),
            _ => scenario.awaited(&self.state).into_iter().map(|(who, _)| who).collect(),
        };
        due.dedup();
        if self.phase == Phase::Talk && !due.is_empty() {
            let first = self.rounds % due.len();
            due.rotate_left(first);
        }
        due
    }

    pub(crate) fn tell(&mut self, told: Told) {
        self.recall.note(self.history.len(), &told);
        self.history.push(told);
    }
}

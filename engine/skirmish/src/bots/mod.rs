//! The built-in players. They are scripts and no part of the rules, and each has only its own
//! [`View`], the map and the two starts.

mod army;
mod plan;
mod town;

use gyoji_core::{Extras, Message, Recorder, Seed, Stream};

use self::{army::Army, plan::Plan};
use crate::{
    Action, Answer, Class, Id, Inputs, Kind, Match, Own, Point, Price, Race, Setup, Slot, View,
    limits,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Easy,
    Normal,
    Hard,
    Rush,
    Economy,
    Defence,
    /// It does nothing.
    Idle,
}

impl Bot {
    pub const ALL: [Self; 7] = [
        Self::Easy,
        Self::Normal,
        Self::Hard,
        Self::Rush,
        Self::Economy,
        Self::Defence,
        Self::Idle,
    ];

    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "rush", "economy", "defence", "idle"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bot| bot.name() == name)
    }
}

/// A bot in a match.
pub struct Mind {
    /// `None` for one that does nothing.
    plan: Option<Plan>,
    race: Race,
    home: Point,
    abroad: Point,
    rng: Stream,
    /// The game millisecond at which it next thinks.
    wakes: u32,
    army: Army,
}

/// One round of thought: what it sees, what it has yet to spend, and what it has ordered.
struct Round<'a> {
    view: &'a View<'a>,
    plan: &'a Plan,
    race: Race,
    home: Point,
    abroad: Point,
    funds: Price,
    actions: Vec<Action>,
}

impl Mind {
    pub fn new(bot: Bot, setup: &Setup, slot: Slot, seed: &Seed) -> Self {
        let mut rng = seed.derive("bots").key(0).stream(slot as u64);
        Self {
            plan: Plan::of(bot, &mut rng),
            race: setup.slots[slot as usize].race,
            home: setup.map.start(slot),
            abroad: setup.map.start(slot.other()),
            rng,
            wakes: 0,
            army: Army::default(),
        }
    }

    /// Whether it would look at a view, which is worth knowing before one is made.
    pub(crate) fn is_awake(&self, game_ms: u32) -> bool {
        self.plan.is_some() && game_ms >= self.wakes
    }

    pub fn act(&mut self, view: &View<'_>) -> Vec<Action> {
        let Some(plan) = self.plan.as_ref().filter(|_| self.is_awake(view.game_ms)) else {
            return Vec::new();
        };
        self.wakes = view.game_ms + plan.think_ms / 2 + self.rng.below(plan.think_ms);
        let funds = Price { gold: view.res.gold, lumber: view.res.lumber };
        let mut round = Round {
            view,
            plan,
            race: self.race,
            home: self.home,
            abroad: self.abroad,
            funds,
            actions: Vec::new(),
        };
        town::run(&mut round, self.army.is_pressed(view.game_ms));
        self.army.run(&mut round, &mut self.rng);
        round.actions
    }

    pub fn answer(&mut self, game: &Match, slot: Slot) -> Answer {
        Answer::Acted(if self.is_awake(game.game_ms()) {
            self.act(&game.view(slot))
        } else {
            Vec::new()
        })
    }
}

impl<'a> Round<'a> {
    fn kind(&self, class: Class) -> Kind {
        self.race.kind(class)
    }

    fn own(&self, class: Class) -> impl Iterator<Item = &'a Own> + Clone + use<'a> {
        self.view.units.iter().filter(move |unit| unit.figure.kind.class() == class)
    }

    fn finished(&self, class: Class) -> impl Iterator<Item = &'a Own> + Clone + use<'a> {
        self.own(class).filter(|unit| !unit.figure.unfinished)
    }

    fn is_free(&self, unit: Id) -> bool {
        self.actions.len() < limits::ACTIONS
            && self.actions.iter().all(|action| action.head().1 != Some(unit))
    }

    /// The first order that it thinks of for a unit stands.
    fn order(&mut self, action: Action) {
        if action.head().1.is_some_and(|unit| self.is_free(unit)) {
            self.actions.push(action);
        }
    }

    /// Sets the price aside even if it cannot yet be paid, so that lesser wants wait.
    fn reserve(&mut self, price: Price) -> bool {
        if price.lumber > self.funds.lumber.max(0) {
            self.funds.lumber = 0;
            return false;
        }
        self.funds =
            Price { gold: self.funds.gold - price.gold, lumber: self.funds.lumber - price.lumber };
        self.funds.gold >= 0
    }
}

/// `played` is shown the match after each tick, with that tick's answers.
fn play(
    mut game: Match,
    bots: [Bot; 2],
    seed: &Seed,
    mut played: impl FnMut(&Match, [Answer; 2]) -> Result<(), Message>,
) -> Result<Match, Message> {
    let mut minds = Slot::BOTH.map(|slot| Mind::new(bots[slot as usize], game.setup(), slot, seed));
    while game.ending().is_none() {
        let answers = Slot::BOTH.map(|slot| minds[slot as usize].answer(&game, slot));
        game.advance(&answers)?;
        played(&game, answers)?;
    }
    Ok(game)
}

/// Plays a match between two bots to its end, with no log.
pub fn play_out(setup: Setup, bots: [Bot; 2], seed: &Seed) -> Result<Match, Message> {
    play(Match::new(setup, &seed.key(0))?, bots, seed, |_, _| Ok(()))
}

/// The same, into a log that has only its header.
pub fn play_into(
    recorder: &mut Recorder<Match>,
    bots: [Bot; 2],
    seed: &Seed,
) -> Result<(), Message> {
    let mut inputs = Inputs::default();
    let played = play(recorder.game().clone(), bots, seed, |game, answers| {
        inputs.ticks.push(answers);
        if game.ends_a_record() {
            recorder.play(&std::mem::take(&mut inputs), Extras::default())
        } else {
            Ok(())
        }
    });
    played.map(drop)
}

//! Whether one op, or one choice, is legal in a state.

use crate::{
    ALIVE, Fault, PLAYER, Play, Scenario, State, VOTE,
    index::Index,
    limits,
    model::{Gate, Op, Take},
};

pub(crate) type Ruling = Result<(), Fault>;

pub(crate) fn require(condition: bool, fault: impl FnOnce() -> Fault) -> Ruling {
    if condition { Ok(()) } else { Err(fault()) }
}

pub(crate) struct Judge<'a> {
    index: &'a Index,
    scenario: &'a Scenario,
    state: &'a State,
}

impl Judge<'_> {
    pub fn defined(&self, id: &str) -> Ruling {
        require(self.scenario.characters.contains_key(id), || Fault::UnknownCharacter {
            id: id.into(),
        })
    }

    fn holds(&self, entity: &str, item: &str) -> Ruling {
        let fault = || Fault::NotHeld { entity: entity.into(), item: item.into() };
        require(self.state.entity(entity).items.contains(item), fault)
    }

    fn passes(&self, gate: &Gate, what: &str) -> Ruling {
        require(gate.holds(self.state), || Fault::Gated {
            what: what.into(),
            unmet: self.scenario.tellable(gate.unmet(self.state)),
        })
    }

    fn declared(&self, entity: &str, key: &str) -> Ruling {
        let fault = || Fault::UnknownStat { entity: entity.into(), key: key.into() };
        require(self.scenario.bounds(entity, key).is_some(), fault)
    }

    fn alterable(&self, entity: &str, key: &str) -> Ruling {
        self.declared(entity, key)?;
        require(!self.scenario.is_engines(key), || Fault::ReservedStat { key: key.into() })
    }

    pub fn choice(&self, who: &str, name: &str, target: &str) -> Ruling {
        let Self { scenario, state, .. } = self;
        let exists = if name == VOTE {
            !scenario.vote_rules.is_empty()
        } else {
            scenario.powers.contains_key(name)
        };
        require(exists, || Fault::NoSuchChoice { choice: name.into() })?;
        [who, target].into_iter().try_for_each(|id| self.defined(id))?;
        [who, target]
            .into_iter()
            .try_for_each(|id| require(state.is_alive(id), || Fault::Dead { id: id.into() }))?;
        require(scenario.right(state, who, name).is_some(), || Fault::NoRight {
            who: who.into(),
            choice: name.into(),
        })?;
        require(name == VOTE || who != target, || Fault::SelfTarget {
            who: who.into(),
            choice: name.into(),
        })
    }

    fn takes(&self, item: &String) -> Ruling {
        let Self { scenario, state, .. } = self;
        let found = state.place(scenario).and_then(|place| place.items.get(item));
        let found = found.ok_or_else(|| Fault::ItemNotHere { item: item.clone() })?;
        require(found.take != Take::Fixed, || Fault::ItemFixed { item: item.clone() })?;
        let is_spent = state.taken.contains(&(state.location.clone(), item.clone()));
        require(!is_spent, || Fault::ItemSpent { item: item.clone() })?;
        self.passes(&found.when, item).and(self.has_room())
    }

    /// An endless item, handed out turn after turn, would let the state grow without bound.
    fn has_room(&self) -> Ruling {
        let held: usize = self.state.entities.values().map(|entity| entity.items.len()).sum();
        require(held < limits::ITEMS, || Fault::TooLong { what: "the number of items held".into() })
    }

    pub fn op(&self, op: &Op) -> Ruling {
        let Self { scenario, state, .. } = self;
        let die = |sides: &i32| require((1..=limits::SIDES).contains(sides), || Fault::BadDie);
        match op {
            Op::AddItem { item } => self.holds(PLAYER, item).or_else(|_| self.takes(item)),
            Op::RemoveItem { item } => self.holds(PLAYER, item),
            Op::GiveItem { from, to, item } => {
                self.holds(from, item).and(self.defined(to)).and(self.has_room())
            }
            Op::SetFlag { key, value } => {
                require(scenario.allowed_flags.contains(key), || Fault::UnknownFlag {
                    key: key.clone(),
                })?;
                require(!self.index.reserved_flags.contains(key), || Fault::ReservedFlag {
                    key: key.clone(),
                })?;
                scenario
                    .flag_rules
                    .get(key)
                    .filter(|_| *value)
                    .map_or(Ok(()), |gate| self.passes(gate, key))
            }
            Op::Move { to } => {
                let exit = state
                    .place(scenario)
                    .and_then(|place| place.exits.iter().find(|exit| exit.to == *to));
                self.passes(&exit.ok_or_else(|| Fault::NoExit { to: to.clone() })?.gate, to)
            }
            Op::AdjustStat { entity, key, .. } => self.alterable(entity, key),
            Op::ScaleStat { entity, key, den, .. } => {
                self.alterable(entity, key).and(require(*den != 0, || Fault::ZeroDivisor))
            }
            Op::RequestRoll { sides, .. } => die(sides),
            Op::Check { entity, stat, sides, .. } => self.declared(entity, stat).and(die(sides)),
            Op::AttemptChallenge { entity, challenge: id } => {
                let challenge = scenario
                    .challenges
                    .get(id)
                    .ok_or_else(|| Fault::UnknownChallenge { id: id.clone() })?;
                let entity = challenge.entity.as_ref().unwrap_or(entity);
                self.defined(entity)?;
                self.passes(&challenge.requires, id)?;
                challenge.stat.as_ref().map_or(Ok(()), |stat| self.declared(entity, stat))
            }
            Op::CastVote { voter, target } => self.choice(voter, VOTE, target),
            Op::UsePower { power, .. } if power == VOTE => Err(Fault::AuthorOnly),
            Op::UsePower { entity, power, target } => self.choice(entity, power, target),
            Op::RecordTurn { .. }
            | Op::ResolveVote
            | Op::GrantSkill { .. }
            | Op::SetAttribute { .. }
            | Op::SetPresence { .. }
            | Op::RollStat { .. } => Err(Fault::AuthorOnly),
        }
    }
}

impl Play {
    pub(crate) fn judge<'a>(&'a self, state: &'a State) -> Judge<'a> {
        Judge { scenario: self.scenario(), index: self.index(), state }
    }
}

impl Scenario {
    /// Whether a narrator could propose this op by itself, taboos aside.
    pub fn allows(&self, state: &State, op: &Op) -> Result<(), Fault> {
        Judge { scenario: self, index: &Index::of(self), state }.op(op)
    }

    /// In a scenario with votes, only the engine changes life and the counters, even if the author
    /// declares them.
    pub(crate) fn is_engines(&self, key: &str) -> bool {
        match &self.role_assignment {
            Some(roles) => key == ALIVE || roles.is_counter(key),
            None => key == ALIVE && !self.vote_rules.is_empty(),
        }
    }

    /// The first few of the gates that name nothing internal, and are small enough to quote.
    pub(crate) fn tellable<'a>(&self, gates: impl IntoIterator<Item = &'a Gate>) -> Vec<Gate> {
        let is_internal = |gate: &Gate| match gate {
            Gate::FlagIs { key, .. } => self.internal_flags.contains(key),
            Gate::StatAtLeast { key, .. }
            | Gate::StatAtMost { key, .. }
            | Gate::TurnsSince { key, .. } => self.internal_stats.contains(key),
            _ => false,
        };
        gates
            .into_iter()
            .filter(|gate| {
                let nodes = gate.nodes();
                nodes.len() <= limits::QUOTED_GATES && !nodes.into_iter().any(is_internal)
            })
            .take(limits::QUOTED_GATES)
            .cloned()
            .collect()
    }
}

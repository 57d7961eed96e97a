//! Carrying out ops and settling triggers. Nothing is checked here: that is `judge.rs`.

use std::ops::Range;

use gyoji_core::{Key, Stream};

use crate::{
    Event, PLAYER, Play, Scenario, State, Told, VOTE,
    deal::stream,
    index::Index,
    model::{Challenge, Consequence, Modifier, Op, Take, title_or},
    state::Choice,
};

/// One turn's work on a state.
pub(crate) struct Stage<'a> {
    pub scenario: &'a Scenario,
    pub index: &'a Index,
    pub state: &'a mut State,
    pub told: Vec<Told>,
    /// Into `told`: the events of each trigger that spoke to the player alone.
    pub asides: Vec<Range<usize>>,
    /// `None` in a rehearsal, where whatever hangs on a die is left undone.
    key: Option<&'a Key>,
    /// Made on first use, since most turns draw nothing.
    streams: [Option<Box<Stream>>; 4],
}

impl<'a> Stage<'a> {
    pub fn new(game: &'a Play, state: &'a mut State, key: Option<&'a Key>) -> Self {
        let (scenario, index) = (game.scenario(), game.index());
        let (told, asides) = (Vec::new(), Vec::new());
        Self { scenario, index, state, told, asides, key, streams: Default::default() }
    }

    /// A number below `bound`. It is 0 in a rehearsal.
    pub fn draw(&mut self, stream: u64, bound: usize) -> usize {
        let Some(key) = self.key else { return 0 };
        let stream = self.streams[stream as usize].get_or_insert_with(|| key.stream(stream).into());
        stream.below(bound as u32) as usize
    }

    fn roll(&mut self, count: i32, sides: i32) -> Vec<i32> {
        (0..count).map(|_| self.draw(stream::DICE, sides as usize) as i32 + 1).collect()
    }

    pub fn enact(&mut self, op: &Op) {
        match op {
            Op::AddItem { item } => self.take(item),
            Op::RemoveItem { item } => _ = self.state.entity_mut(PLAYER).items.remove(item),
            Op::GiveItem { from, to, item } => {
                self.state.entity_mut(from).items.remove(item);
                self.state.entity_mut(to).items.insert(item.clone());
            }
            Op::SetFlag { key, value: true } => _ = self.state.flags.insert(key.clone()),
            Op::SetFlag { key, value: false } => _ = self.state.flags.remove(key),
            Op::Move { to } => {
                self.state.location.clone_from(to);
                self.told.push(Event::Moved { location: to.clone() }.for_all());
            }
            Op::AdjustStat { entity, key, delta } => {
                self.alter(entity, key, |old| old + i64::from(*delta))
            }
            Op::ScaleStat { entity, key, num, den } => self.alter(entity, key, |old| {
                (old * i64::from(*num)).checked_div((*den).into()).unwrap_or(old)
            }),
            Op::RequestRoll { sides, dc } => self.check(PLAYER, None, *sides, *dc),
            Op::Check { entity, stat, sides, dc } => self.check(entity, Some(stat), *sides, *dc),
            Op::AttemptChallenge { entity, challenge: id } => {
                if let Some(challenge) = self.scenario.challenges.get(id) {
                    self.attempt(challenge.entity.as_ref().unwrap_or(entity), id, challenge);
                }
            }
            Op::CastVote { voter, target } => self.choose(voter, VOTE, target),
            Op::UsePower { entity, power, target } => self.choose(entity, power, target),
            Op::RecordTurn { entity, key } => {
                self.state.set_stat(entity, key, self.state.turn as i32)
            }
            Op::ResolveVote => self.count(),
            Op::GrantSkill { entity, skill } => {
                _ = self.state.entity_mut(entity).skills.insert(skill.clone())
            }
            Op::SetAttribute { entity, key, value } => {
                self.state.entity_mut(entity).attributes.insert(key, value.clone());
            }
            Op::SetPresence { entity, present } => {
                self.state.entity_mut(entity).present = Some(*present)
            }
            Op::RollStat { .. } if self.key.is_none() => {}
            Op::RollStat { entity, key, count, sides, bonus, negate } => {
                let amount =
                    i64::from(self.roll(*count, *sides).iter().sum::<i32>()) + i64::from(*bonus);
                self.alter(entity, key, |old| if *negate { old - amount } else { old + amount });
            }
        }
    }

    fn take(&mut self, item: &str) {
        let is_new = self.state.entity_mut(PLAYER).items.insert(item.into());
        let found = self.state.place(self.scenario).and_then(|place| place.items.get(item));
        if is_new && found.is_some_and(|found| found.take == Take::Once) {
            self.state.taken.insert((self.state.location.clone(), item.into()));
        }
    }

    fn alter(&mut self, entity: &str, key: &str, change: impl Fn(i64) -> i64) {
        let bounds = self.scenario.bounds(entity, key).unwrap_or_default();
        let value = change(self.state.stat(entity, key).into());
        let value = value.min(bounds.max.unwrap_or(i32::MAX).into()).max(bounds.min.into());
        self.state.set_stat(entity, key, value as i32);
    }

    pub fn choose(&mut self, who: &str, name: &str, target: &str) {
        let secret = self.scenario.right(self.state, who, name).unwrap_or(name != VOTE);
        self.state.entity_mut(who).choices.insert(name, Choice { target: target.into(), secret });
        let event = Event::Chose { who: who.into(), choice: name.into(), target: target.into() };
        // An open ballot stays sealed until the count, even from allies.
        self.told.push(if secret && name == VOTE {
            self.to_circle(event, who)
        } else {
            event.to([who])
        });
    }

    pub fn to_circle(&self, event: Event, who: &str) -> Told {
        event.to(self.scenario.circle(self.state, who))
    }

    fn check(&mut self, who: &str, stat: Option<&str>, sides: i32, dc: i32) {
        let dice = self.roll(1, sides);
        let total = i64::from(dice[0]) + stat.map_or(0, |stat| self.state.stat(who, stat).into());
        let (about, success) = (stat.unwrap_or_default().into(), total >= dc.into());
        let event =
            Event::Rolled { who: who.into(), about, sides, dice, total, dc, success, tier: None };
        self.tell_roll(event, who, stat, &[]);
    }

    /// A total would give away the stat and the modifiers within it.
    fn tell_roll(&mut self, event: Event, who: &str, stat: Option<&str>, modifiers: &[Modifier]) {
        let Self { scenario, index, .. } = self;
        let is_open = stat.is_none_or(|stat| index.shows_stat(scenario, who, stat))
            && modifiers.iter().all(|modifier| index.shows_gate(scenario, &modifier.when));
        self.told.push(if is_open { event.for_all() } else { event.for_nobody() });
    }

    fn attempt(&mut self, who: &str, id: &str, challenge: &Challenge) {
        let Challenge { on_success, on_failure, stat, dc, .. } = challenge;
        let Some(kind) = challenge.dice else { return self.follow(&[on_success]) };
        if self.key.is_none() {
            return self.follow(&[&challenge.certain()]);
        }
        let dice = self.roll(kind.count, kind.sides);
        let sum: i32 = dice.iter().sum();
        let modifiers =
            challenge.modifiers.iter().filter(|modifier| modifier.when.holds(self.state));
        let total = i64::from(sum) * i64::from(kind.times)
            + stat.as_ref().map_or(0, |stat| self.state.stat(who, stat).into())
            + modifiers.map(|modifier| i64::from(modifier.bonus)).sum::<i64>();
        let success = total >= i64::from(*dc);
        let tier = challenge.tiers.iter().find(|(_, tier)| tier.matches(kind, sum));
        let event = Event::Rolled {
            who: who.into(),
            about: title_or(&challenge.description, id).into(),
            sides: kind.sides,
            dice,
            total,
            dc: *dc,
            success,
            tier: tier.map(|(name, _)| name.clone()),
        };
        self.tell_roll(event, who, stat.as_deref(), &challenge.modifiers);
        let mut consequences = vec![if success { on_success } else { on_failure }];
        consequences.extend(tier.map(|(_, tier)| &tier.then));
        self.follow(&consequences);
    }

    /// All the flags, then all the effects, then the last narration that there is.
    fn follow(&mut self, consequences: &[&Consequence]) {
        self.state.flags.extend(consequences.iter().filter_map(|one| one.flag.clone()));
        consequences.iter().flat_map(|one| &one.effects).for_each(|op| self.enact(op));
        if let Some(last) = consequences.iter().rfind(|one| !one.narration.is_empty()) {
            self.told.push(Event::Scene { text: last.narration.clone() }.for_all());
        }
    }

    /// Ends the turn. Each trigger fires at most once in it, which bounds every loop.
    pub fn settle(&mut self) {
        self.settle_watched(&mut |_| {});
    }

    /// `watch` sees the state before each search for a trigger to fire.
    pub fn settle_watched(&mut self, watch: &mut dyn FnMut(&State)) {
        self.state.turn += 1;
        let triggers = self.scenario.triggers.iter().zip(&self.index.namesakes);
        let mut fired = vec![false; triggers.len()];
        watch(self.state);
        while let Some((trigger, &first)) = triggers.clone().find(|&(trigger, &first)| {
            !fired[first]
                && trigger.when.holds(self.state)
                && !self.state.spent.contains(&trigger.id)
        }) {
            fired[first] = true;
            if !trigger.repeatable {
                self.state.spent.insert(trigger.id.clone());
            }
            let (start, phase) = (self.told.len(), self.scenario.phase(self.state));
            self.told.push(Event::Triggered { id: trigger.id.clone() }.for_nobody());
            // Before the effects, so that "the votes are read" comes before the votes.
            if !trigger.narration.is_empty() {
                self.told.push(Event::Scene { text: trigger.narration.clone() }.for_all());
            }
            trigger.effects.iter().for_each(|op| self.enact(op));
            if self.was_aside(trigger, phase, start) {
                self.asides.push(start..self.told.len());
            }
            watch(self.state);
        }
    }
}

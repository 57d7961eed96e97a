//! A bot that plays one character, from that character's view alone. It cannot read prose: it
//! goes by whom others `suspect` and what they `report`.

use gyoji_core::Stream;

use super::{
    lines::{self, Topic},
    menu,
};
use crate::{Act, Duty, Event, Phase, Report, Role, VOTE, View, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bot {
    /// Weighs reports and accusations, and bluffs when it sides with the hunters.
    #[default]
    Sleuth,
    /// Chooses anyone but itself and its allies.
    Random,
}

impl Bot {
    pub const ALL: [Self; 2] = [Self::Sleuth, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sleuth => "sleuth",
            Self::Random => "random",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|bot| bot.name() == name)
    }

    pub fn act(self, view: &View<'_>, rng: &mut Stream) -> Act {
        let pick = rng.below(1 << 16) as usize;
        self.act_saying(view, rng, pick)
    }

    /// `pick` chooses among the ways to say the same thing.
    pub(super) fn act_saying(self, view: &View<'_>, rng: &mut Stream, pick: usize) -> Act {
        let mut act = Act::default();
        let mind = Mind::new(view, self);
        for duty in view.duties.iter().filter(|duty| duty.chosen.is_none()) {
            act.choices.insert(duty.name.into(), mind.choose(duty, rng).into());
        }
        if view.scenario.roles.is_empty() && view.duties.is_empty() {
            act.say = menu::any_choice(view, rng);
        } else if view.phase == Phase::Talk && mind.own.is_some_and(|own| view.cast[own].alive) {
            mind.talk(&mut act, rng, pick);
            act.ready = view.may_be_ready && act.report.is_none() && was_anyone_ready(view);
        }
        act
    }
}

/// A bot never asks for the vote first, so it neither hurries a player nor keeps one waiting.
fn was_anyone_ready(view: &View<'_>) -> bool {
    let mut today = view.news.iter().rev().take_while(|it| !matches!(it, Event::Counted { .. }));
    today.any(|event| matches!(event, Event::Ready { .. }))
}

/// What a bot has gathered of one of the cast.
#[derive(Clone, Copy, Default)]
struct Notes {
    /// Known only if the bot has inspected this character itself.
    is_hunter: Option<bool>,
    is_reported_by_me: bool,
    has_reported: bool,
    has_lied: bool,
    accusations: i32,
    clearances: i32,
    /// How many have named it since the last count.
    suspicion: i32,
    has_spoken: bool,
    is_allys_target: bool,
    suspects_me: bool,
    /// Who last reported it as a hunter.
    accuser: Option<u8>,
    /// Whom this character voted against in the last open vote.
    voted_against: Option<u8>,
}

struct Mind<'v, 'a> {
    view: &'v View<'a>,
    own: Option<usize>,
    notes: Vec<Notes>,
    /// What an inspection shows of a hunter.
    alarm: Option<&'a str>,
    is_traitor: bool,
    nights: usize,
    days: usize,
    /// Who died of the last open vote, and who in the last night.
    put_out: Option<usize>,
    taken: Option<usize>,
    unreported: Option<(usize, &'a str)>,
}

impl<'v, 'a> Mind<'v, 'a> {
    fn new(view: &'v View<'a>, bot: Bot) -> Self {
        let mut mind = Self {
            view,
            own: view.cast.iter().position(|figure| Some(figure.id) == view.you),
            notes: vec![Notes::default(); view.cast.len()],
            alarm: view
                .scenario
                .roles
                .values()
                .find(|role| role.hunts)
                .and_then(|role| role.shows.as_deref()),
            is_traitor: view.role.is_some_and(|role| view.scenario.sides_with_hunters(role)),
            nights: 0,
            days: 0,
            put_out: None,
            taken: None,
            unreported: None,
        };
        if bot == Bot::Sleuth {
            let mut is_today = true;
            for event in view.news.iter().rev() {
                is_today &= !matches!(event, Event::Counted { .. });
                mind.recall(event, is_today);
            }
        }
        mind
    }

    fn index(&self, id: &str) -> Option<usize> {
        self.view.cast.iter().position(|figure| figure.id == id)
    }

    /// Events come latest first.
    fn recall(&mut self, event: &'a Event, is_today: bool) -> Option<()> {
        match event {
            Event::Said { who, report: Some(Report { target, shows }), .. } => {
                let (speaker, target) = (self.index(who)?, self.index(target)?);
                let accuses = Some(shows.as_str()) == self.alarm;
                self.notes[speaker].has_reported = true;
                self.notes[speaker].has_lied |= accuses && Some(target) == self.own;
                self.notes[target].is_reported_by_me |= Some(speaker) == self.own;
                self.notes[target].accusations += i32::from(accuses);
                if accuses {
                    self.notes[target].accuser.get_or_insert(speaker as u8);
                }
                self.notes[target].clearances += i32::from(!accuses);
            }
            Event::Said { who, suspect: Some(suspect), .. } if is_today => {
                let speaker = self.index(who)?;
                if !std::mem::replace(&mut self.notes[speaker].has_spoken, true) {
                    let suspect = self.index(suspect)?;
                    self.notes[suspect].suspicion += 1;
                    self.notes[speaker].suspects_me = Some(suspect) == self.own;
                }
            }
            Event::Inspected { target, shows, .. } => {
                let target = self.index(target)?;
                self.notes[target].is_hunter = Some(Some(shows.as_str()) == self.alarm);
                if !self.notes[target].is_reported_by_me && self.view.cast[target].alive {
                    self.unreported.get_or_insert((target, shows));
                }
            }
            Event::Chose { choice, target, .. } if is_today && choice == VOTE => {
                let target = self.index(target)?;
                self.notes[target].is_allys_target = true;
            }
            Event::Ballot { voter, target, secret: false } if self.days == 1 => {
                let voter = self.index(voter)?;
                self.notes[voter].voted_against = Some(self.index(target)? as u8);
            }
            Event::Counted { died, open } => {
                let (counts, victim) = match open {
                    true => (&mut self.days, &mut self.put_out),
                    false => (&mut self.nights, &mut self.taken),
                };
                *counts += 1;
                if *counts == 1 {
                    *victim =
                        self.view.cast.iter().position(|figure| Some(figure.id) == died.as_deref());
                }
            }
            _ => {}
        }
        None
    }

    /// The living other who scores highest, after a little chance.
    fn best(&self, rng: &mut Stream, score: impl Fn(usize, &Notes) -> i32) -> Option<usize> {
        let others = self
            .view
            .cast
            .iter()
            .enumerate()
            .filter(|&(index, figure)| figure.alive && Some(index) != self.own);
        let scored = others.map(|(index, figure)| {
            let kinship = if self.view.allies.contains(&figure.id) { -1000 } else { 0 };
            ((score(index, &self.notes[index]) + kinship) * 1000 + rng.below(6000) as i32, index)
        });
        scored.max().map(|(_, index)| index)
    }

    fn most_suspect(&self, rng: &mut Stream) -> Option<usize> {
        let is_contested = self.notes.iter().filter(|notes| notes.has_reported).count() > 1;
        let inspects = self.role().is_some_and(|role| role.inspects);
        self.best(rng, |index, notes| {
            let known = notes.is_hunter.map_or(0, |is_hunter| if is_hunter { 100 } else { -100 });
            let rival = i32::from(notes.has_lied || (inspects && notes.has_reported)) * 20;
            let hearsay = match (self.is_traitor, is_contested) {
                (true, _) => 4 * i32::from(notes.is_reported_by_me) * notes.accusations,
                (false, true) => 4 * notes.accusations - 2 * notes.clearances,
                (false, false) => {
                    12 * notes.accusations - 8 * (notes.clearances + i32::from(notes.has_reported))
                }
            };
            let grounds =
                i32::from(notes.suspects_me) + 2 * i32::from(self.voted(self.taken, Some(index)));
            known + rival + hearsay + grounds + notes.suspicion
        })
    }

    fn voted(&self, voter: Option<usize>, target: Option<usize>) -> bool {
        target.is_some()
            && voter.and_then(|voter| self.notes[voter].voted_against).map(usize::from) == target
    }

    fn role(&self) -> Option<&'a Role> {
        self.view.scenario.roles.get(self.view.role?)
    }

    fn choose(&self, duty: &Duty<'a>, rng: &mut Stream) -> &'a str {
        let best = match (duty.name, duty.secret) {
            (VOTE, false) => self.most_suspect(rng),
            (VOTE, true) => self.best(rng, |index, notes| {
                // It hunts those who accused it, so that the other bots have a clue to work from.
                let is_threat = self.voted(Some(index), self.own);
                50 * i32::from(notes.is_allys_target)
                    + 5 * i32::from(notes.has_reported)
                    + 2 * i32::from(is_threat)
            }),
            _ if self.role().is_some_and(|role| role.protects) => {
                self.best(rng, |_, notes| 6 * i32::from(notes.has_reported))
            }
            _ => self.best(rng, |_, notes| -100 * i32::from(notes.is_hunter.is_some())),
        };
        best.map(|index| self.view.cast[index].id)
            .filter(|id| duty.targets.contains(id))
            .unwrap_or(duty.targets[0])
    }

    /// A traitor's false report: at most one for each night, as a true one would be.
    fn bluff(&self, rng: &mut Stream) -> Option<(usize, &'a str)> {
        let own = &self.notes[self.own?];
        let given = self.notes.iter().filter(|notes| notes.is_reported_by_me).count();
        let is_hunter = self.role().is_some_and(|role| role.hunts);
        let is_moved = own.has_reported
            || own.accusations > 0
            || rng.below(if is_hunter { 24 } else { 3 }) == 0;
        if !self.is_traitor || given >= self.nights || !is_moved {
            return None;
        }
        let target = self.best(rng, |_, notes| {
            20 * i32::from(notes.has_lied) - 100 * i32::from(notes.is_reported_by_me)
        })?;
        Some((target, self.alarm?))
    }

    /// Why it suspects someone, from what everyone knows, with the other whom that concerns.
    fn grounds(&self, suspect: usize) -> (Topic, Option<usize>) {
        let (notes, it) = (&self.notes[suspect], Some(suspect));
        let accuser = notes.accuser.map(usize::from).filter(|&accuser| Some(accuser) != self.own);
        let claimants = self.notes.iter().filter(|notes| notes.has_reported).count();
        let reasons = [
            (notes.has_lied, Topic::Denial, None),
            (accuser.is_some(), Topic::Believe, accuser),
            (notes.has_reported && claimants > 1, Topic::Rival, None),
            (notes.suspects_me, Topic::Retort, None),
            (notes.suspicion > 2, Topic::Agree, None),
            (self.voted(self.taken, it), Topic::Silenced, self.taken),
            (self.voted(it, self.own), Topic::Grudge, None),
            (notes.suspicion > 1, Topic::Agree, None),
            (
                self.voted(it, self.put_out) && !self.voted(self.own, self.put_out),
                Topic::Blame,
                self.put_out,
            ),
        ];
        let reason = reasons.into_iter().find(|(holds, ..)| *holds);
        reason.map_or((Topic::Hunch, None), |(_, topic, other)| (topic, other))
    }

    fn talk(&self, act: &mut Act, rng: &mut Stream, pick: usize) {
        let (language, cast) = (self.view.scenario.language, &self.view.cast);
        act.say.reserve(128);
        if let Some((target, shows)) = self.unreported.or_else(|| self.bluff(rng)) {
            let shows: String = shows.chars().take(limits::NAME).collect();
            lines::add(&mut act.say, language, Topic::Report, [cast[target].name, &shows], pick);
            act.report = Some(Report { target: cast[target].id.into(), shows });
        } else if let Some(suspect) = self.most_suspect(rng) {
            let (topic, other) = self.grounds(suspect);
            if topic != Topic::Denial && self.own.is_some_and(|own| self.notes[own].suspicion > 0) {
                lines::add(&mut act.say, language, Topic::Plea, ["", ""], pick);
            }
            let names = [cast[suspect].name, other.map_or("", |other| cast[other].name)];
            lines::add(&mut act.say, language, topic, names, pick);
            act.suspect = Some(cast[suspect].id.into());
        }
    }
}

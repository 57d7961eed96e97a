//! One log among the others on its shelf.

use gyoji_core::{Checked, Digest, Message, Sentence, Standing, Status, Verdict, message};
use gyoji_research::{Abort, Log, Rated, Reason};

use crate::{
    Entry, Record, ScriptLabel,
    games::{GameType, type_of},
    page::{FaultKind, Remark},
};

/// The games of one league have one name and, if they are of a script, one set of conditions.
pub(super) type LeagueKey = (&'static str, Option<Digest>);

pub(super) struct Game<'a> {
    pub entry: &'a Entry,
    pub record: &'a Record,
    /// Once it has been checked against the others.
    pub checked: Checked,
    /// Only a log that has no end has one.
    pub abort: Option<&'a Abort>,
    /// Why ratings leave it out, if they do.
    pub left_out: Option<Reason>,
    /// By seat, each name with what tells it from others. It is empty unless the log is verified.
    pub labels: Vec<String>,
    pub chained: Chained,
}

/// Where a log stands in its chain.
#[derive(Clone, Copy, Default)]
pub(super) struct Chained {
    /// Another log tells of the same game, and as much of it or more.
    pub is_copy: bool,
    /// The index of the log that it follows.
    pub previous: Option<usize>,
    /// From 1.
    pub number: u32,
    /// Whether its chain is whole, back to a first game.
    pub is_anchored: bool,
    pub is_in_season: bool,
}

impl<'a> Game<'a> {
    pub fn verdict(&self) -> &Verdict {
        &self.checked.verdict
    }

    pub fn status(&self) -> Status {
        self.verdict().status
    }

    pub fn is_sound(&self) -> bool {
        self.status().is_sound()
    }

    pub fn is(&self, test: impl Fn(&'static GameType) -> bool) -> bool {
        type_of(self.record).is_some_and(test)
    }

    pub fn script(&self) -> Option<&'a ScriptLabel> {
        self.record.facts.contents.script.as_ref()
    }

    pub fn league(&self) -> Option<LeagueKey> {
        Some((type_of(self.record)?.name, self.script().map(|script| script.conditions)))
    }

    pub fn has_spoilers(&self) -> bool {
        self.is(|game| game.has_spoilers)
    }

    pub fn counts(&self) -> bool {
        self.status() == Status::Verified && self.left_out.is_none()
    }

    pub fn has_winner(&self) -> bool {
        self.status() == Status::Verified && !self.record.facts.winners.is_empty()
    }

    pub fn is_after_gap(&self) -> bool {
        self.record.previous.is_some() && self.chained.previous.is_none()
    }

    /// Whether another game follows the same one, or has the same number in a plan.
    pub fn forks(&self) -> bool {
        let is = |code| self.verdict().problem.as_ref().is_some_and(|it| it.data.has_code(code));
        ["season.fork", "plan.fork", "seal.twice"].into_iter().any(is)
    }

    /// The number that it gives itself, unless the plan shows that to be false.
    pub fn planned_number(&self) -> Option<u32> {
        let stands = self.verdict().claims.plan.status != Standing::Fails || self.forks();
        self.record.place.filter(|_| stands).map(|place| place.number)
    }

    pub fn number(&self) -> Option<u32> {
        let Chained { number, is_anchored, is_in_season, .. } = self.chained;
        self.planned_number().or((is_anchored && is_in_season).then_some(number))
    }

    pub fn name(&self, seat: usize) -> Option<&'a str> {
        Some(&self.record.seats.get(seat)?.name)
    }

    pub fn label(&self, seat: usize) -> Option<&str> {
        self.labels.get(seat).map(String::as_str).or(self.name(seat))
    }

    pub fn remark(&self) -> Option<Remark> {
        match self.left_out {
            _ if self.chained.is_copy => Some(Remark::Copy),
            _ if self.abort.is_some() => Some(Remark::Aborted),
            Some(Reason::Conflict | Reason::Changed | Reason::Rerouted | Reason::Unpaired) => {
                Some(Remark::NotCounted)
            }
            _ => self.forks().then_some(Remark::Fork),
        }
    }

    /// Why it is not sound. In a game of hidden roles, even that may give away a role.
    pub fn problem(&self) -> Option<Sentence> {
        let Verdict { status, digest, problem, .. } = self.verdict();
        let problem = problem.as_ref().filter(|_| !status.is_sound())?;
        // A log that has a digest is at odds only with a pin, its plan, its seals or another log.
        let may_tell = self.has_spoilers() && *status == Status::Invalid && digest.is_none();
        let veiled = || -> Message {
            message!("summary.breaks", "It breaks at record {record}.", record = problem.record)
        };
        Some(Sentence(if may_tell { veiled() } else { problem.data.to_sentence() }))
    }

    pub fn faults(&self) -> impl Iterator<Item = FaultKind> + use<> {
        let gap = self.record.previous.filter(|_| self.is_after_gap() && !self.chained.is_copy);
        let conflict = (self.left_out == Some(Reason::Conflict)).then_some(FaultKind::Conflict);
        let (status, is_fork) = (self.status(), self.forks());
        let unsound = self.problem().map(|problem| FaultKind::Unsound { status, is_fork, problem });
        [gap.map(FaultKind::Gap), conflict, unsound].into_iter().flatten()
    }

    /// As ratings take it.
    pub fn log(&self) -> Log<'_, Rated> {
        let facts = &self.record.facts;
        let (verdict, id) = (self.verdict(), facts.id.as_ref());
        Log { file: &self.entry.title, verdict, id, content: &facts.rated }
    }
}

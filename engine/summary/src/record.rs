//! All that a site needs of one log, so that it need never replay that log again.

use gyoji_core::{
    Digest, Finding, Kind, Message, Meta, Place, Plan, PlanSummary, Plans, Player, Problem, Replay,
    Sentence, Signer, Standing, Status, Trace, Verdict, canonical, unpack,
};
use gyoji_research::{Cost, GameId, Identity, Rated, Reason, Unfit};
use serde::{Deserialize, Serialize};

use crate::{Contents, Time, contents::Summarised};

/// The hash by which a log is known in `games.json` and in a browser's memory. It is that of the
/// unpacked text, since a host may unpack a file on its way.
pub fn hash_of(file: &[u8]) -> Digest {
    Digest::of(&unpack(file).unwrap_or(file.into()))
}

/// A log that has been replayed. Check its verdict with its plan and its seals, and then finish it.
pub struct Draft {
    pub verdict: Verdict,
    facts: Facts,
}

/// How a log stands by itself, with its plan and its seals. Its JSON is only for the release that
/// wrote it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub status: Status,
    pub digest: Option<Digest>,
    pub signer: Option<Signer>,
    pub seats: Vec<Seat>,
    pub previous: Option<Digest>,
    pub place: Option<Place>,
    pub turns: u32,
    pub(crate) facts: Facts,
    problem: Option<(u32, Sentence)>,
    summary: Option<Sentence>,
    replies_checked: u32,
    planned: (Standing, Sentence),
    sealed: (Standing, Sentence),
    amended_after: Option<Vec<u32>>,
    /// How many documents its plan had when it was checked, and their hash.
    plan_seen: Option<(usize, Digest)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub kind: Kind,
    /// The name of its player, if that has several seats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    player: Option<String>,
}

impl Seat {
    pub fn of(seat: &Player) -> Self {
        let player = Some(Identity::name_of(seat)).filter(|&name| name != seat.name);
        Self { name: seat.name.clone(), kind: seat.kind, player: player.map(String::from) }
    }

    /// The name under which it is rated, and has its page.
    pub fn player(&self) -> &str {
        self.player.as_ref().unwrap_or(&self.name)
    }
}

/// What the replay showed, whatever later checks make of the log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Facts {
    /// The game that it names, if this release has that.
    pub game: Option<String>,
    pub started: Option<Time>,
    /// When its last turn closed.
    pub updated: Option<Time>,
    pub trace: Trace,
    /// Its game's `Succession`, as JSON.
    pub succession: Option<String>,
    pub id: Option<GameId>,
    pub rated: Result<Rated, Unfit>,
    pub winners: Vec<usize>,
    /// These two are by seat.
    pub places: Vec<u32>,
    pub costs: Vec<Option<Cost>>,
    pub contents: Contents,
}

impl Draft {
    pub(crate) fn of<G: Summarised>(replay: Replay<G>, stills: Vec<G>) -> Self {
        let time = |meta: &Meta, name| Time::parse(&meta.json().get(name)?.string()?);
        let results = G::seat_results(&replay).unwrap_or_default();
        let verdict = replay.verdict.clone();
        let facts = Facts {
            game: Some(G::NAME.into()),
            started: replay.header().and_then(|header| time(header.meta.as_ref()?, "started")),
            updated: replay.turns.last().and_then(|turn| time(turn.meta.as_ref()?, "closed")),
            trace: Trace::of(&replay),
            succession: G::succession(&replay).and_then(|it| serde_json::to_string(&it).ok()),
            id: GameId::of(&replay),
            rated: G::rated(&replay),
            winners: G::winners(&replay),
            places: results.iter().map(|result| result.place).collect(),
            costs: (0..verdict.seats.len()).map(|seat| Cost::of(&replay, seat)).collect(),
            contents: G::contents(replay, stills).unwrap_or_default(),
        };
        Self { verdict, facts }
    }

    pub(crate) fn of_no_game(replay: Replay<gyoji_core::UnknownGame>) -> Self {
        let facts = Facts {
            game: None,
            started: None,
            updated: None,
            trace: Trace::of(&replay),
            succession: None,
            id: None,
            rated: Err(Reason::Unverified(replay.verdict.status).into()),
            winners: Vec::new(),
            places: Vec::new(),
            costs: Vec::new(),
            contents: Contents::default(),
        };
        Self { verdict: replay.verdict, facts }
    }

    /// What stands for a file that could not be read at all.
    pub fn unreadable(why: Message) -> Self {
        Self::of_no_game(Replay::unplayed(Verdict::unreadable(why)))
    }

    /// `plans` are those that the verdict was checked with.
    pub fn finish(self, plans: Option<&Plans>) -> Record {
        let Self { verdict, facts } = self;
        let finding = |finding: Finding| (finding.status, Sentence(finding.data));
        let place = verdict.plan.as_ref().map(|plan| plan.place);
        let plan = plans.zip(place).and_then(|(plans, place)| plans.get(place.digest));
        let documents = plan.map(|plan| (plan, plan.documents().count()));
        Record {
            status: verdict.status,
            digest: verdict.digest,
            signer: verdict.signer,
            seats: verdict.seats.iter().map(Seat::of).collect(),
            previous: verdict.previous,
            place,
            turns: verdict.turns,
            facts,
            problem: verdict.problem.map(|problem| (problem.record, Sentence(problem.data))),
            summary: verdict.summary_data.map(Sentence),
            replies_checked: verdict.replies.checked,
            planned: finding(verdict.claims.plan),
            sealed: finding(verdict.claims.sealed),
            amended_after: verdict.plan.and_then(|plan| plan.amended_after),
            plan_seen: documents.map(|(plan, count)| (count, hash_of_first(plan, count))),
        }
    }
}

/// A document's digest does not cover its seal, which is added later.
fn hash_of_first(plan: &Plan, documents: usize) -> Digest {
    let first = plan.documents().take(documents).map(|(digest, signed)| (digest, &signed.seal));
    Digest::of(canonical(&Vec::from_iter(first)).as_bytes())
}

impl Record {
    /// When it began and when its last turn closed, by its referee's word.
    pub fn times(&self) -> (Option<Time>, Option<Time>) {
        (self.facts.started, self.facts.updated)
    }

    /// Whether the log is verified, and none of its checks waits for a file or a secret.
    pub fn is_settled(&self) -> bool {
        self.status == Status::Verified
            && self.planned.0 != Standing::NotChecked
            && self.sealed.1.0.code() != "finding.seals_unread"
    }

    /// Whether it is settled, and its log would be judged the same with these plans beside it.
    /// An amendment that is only about later games changes nothing for this one.
    pub fn stands_with(&self, plans: Option<&Plans>) -> bool {
        let is_same_plan = |place: Place| {
            let (plan, (documents, hash)) = plans?.get(place.digest).zip(self.plan_seen)?;
            let is_governed_alike = plan.governor(place.number)?.0 == place.document;
            Some(is_governed_alike && hash_of_first(plan, documents) == hash)
        };
        self.is_settled() && self.place.is_none_or(|place| is_same_plan(place) == Some(true))
    }

    /// As much of its verdict as the checks between logs, the plans' coverage and ratings read.
    pub(crate) fn verdict(&self, game: Option<&'static str>) -> Verdict {
        let finding = |(status, Sentence(data)): (Standing, Sentence)| Finding {
            status,
            detail: data.to_string(),
            data,
        };
        let problem =
            |(record, Sentence(data))| Problem { record, message: data.to_string(), data };
        let summary = |place| PlanSummary { place, amended_after: self.amended_after.clone() };
        let mut verdict = Verdict::unreadable(Message::verbatim(""));
        verdict.status = self.status;
        verdict.digest = self.digest;
        verdict.signer = self.signer;
        verdict.problem = self.problem.clone().map(problem);
        verdict.game = game.filter(|_| self.facts.trace.seed_hash.is_some());
        verdict.seats = self.seats.iter().map(|it| Player::new(&it.name, it.kind)).collect();
        verdict.previous = self.previous;
        verdict.turns = self.turns;
        verdict.summary_data = self.summary.clone().map(|summary| summary.0);
        verdict.replies.checked = self.replies_checked;
        verdict.plan = self.place.map(summary);
        verdict.claims.plan = finding(self.planned.clone());
        verdict.claims.sealed = finding(self.sealed.clone());
        verdict
    }
}

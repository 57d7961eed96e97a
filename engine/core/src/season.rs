//! Checks logs against each other: those that are linked by `previous`, and those of one plan.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    marker::PhantomData,
};

use serde::{Deserialize, Serialize};

use crate::{
    Claim, Digest, Finding, Game, Header, Message, Replay, Sentence, Signer, Status, Verdict,
    canonical,
};

/// A verdict on one log, of any game, with what [`link`] needs of it.
pub struct Checked {
    pub verdict: Verdict,
    claimed_digest: Option<Digest>,
    chain: Vec<Digest>,
    /// For a game with a previous one or a plan, see [`moves`].
    moves: Vec<Digest>,
    played: Option<Box<dyn Played>>,
}

trait Played: Any + Send {
    fn seed_hash(&self) -> Digest;
    fn signer(&self) -> Option<Signer>;
    fn standings(&self) -> Option<Message>;
    fn check_successor(&self, next: &dyn Any) -> Result<Option<Message>, Message>;
}

impl<G: Game> Played for (Header<G::Setup>, G) {
    fn seed_hash(&self) -> Digest {
        self.0.seed_hash
    }

    fn signer(&self) -> Option<Signer> {
        self.0.signer
    }

    fn standings(&self) -> Option<Message> {
        self.1.standings(&self.0)
    }

    fn check_successor(&self, next: &dyn Any) -> Result<Option<Message>, Message> {
        let next = next.downcast_ref::<Self>().ok_or_else(other_rules)?;
        G::CHECK_SUCCESSOR.map_or(Ok(None), |check| check((&self.0, &self.1), (&next.0, &next.1)))
    }
}

fn other_rules() -> Message {
    message!("season.other_rules", "the game before it is of other rules")
}

/// What [`link`] needs of a replay of any game, in a form that can be stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    /// The digest by which a later game would name this log. It is unchecked.
    pub claimed_digest: Option<Digest>,
    /// Set if the header holds.
    pub seed_hash: Option<Digest>,
    header_signer: Option<Signer>,
    moves: Vec<Digest>,
    standings: Option<Sentence>,
}

impl Trace {
    pub fn of<G: Game>(replay: &Replay<G>) -> Self {
        Self {
            claimed_digest: replay.claimed_digest,
            seed_hash: replay.header().map(|header| header.seed_hash),
            header_signer: replay.header().and_then(|header| header.signer),
            moves: moves(replay).unwrap_or_default(),
            standings: replay.played.as_ref().and_then(Played::standings).map(Sentence),
        }
    }
}

/// How one game began and what it left to the next, for checking a season without its replays.
pub trait Succession: Send + 'static {
    /// The same check as [`Game::CHECK_SUCCESSOR`].
    fn check_successor(&self, next: &Self) -> Result<Option<Message>, Message>;
}

/// For a game that may be followed by any other of its rules.
impl Succession for () {
    fn check_successor(&self, (): &()) -> Result<Option<Message>, Message> {
        Ok(None)
    }
}

/// The same, where other games are checked beside it.
impl<G: Game> Succession for PhantomData<G> {
    fn check_successor(&self, _: &Self) -> Result<Option<Message>, Message> {
        Ok(None)
    }
}

struct Restored<S> {
    seed_hash: Digest,
    signer: Option<Signer>,
    standings: Option<Sentence>,
    succession: S,
}

impl<S: Succession> Played for Restored<S> {
    fn seed_hash(&self) -> Digest {
        self.seed_hash
    }

    fn signer(&self) -> Option<Signer> {
        self.signer
    }

    fn standings(&self) -> Option<Message> {
        self.standings.clone().map(|standings| standings.0)
    }

    fn check_successor(&self, next: &dyn Any) -> Result<Option<Message>, Message> {
        let next = next.downcast_ref::<Self>().ok_or_else(other_rules)?;
        self.succession.check_successor(&next.succession)
    }
}

impl<G: Game> From<Replay<G>> for Checked {
    fn from(replay: Replay<G>) -> Self {
        let moves = moves(&replay).unwrap_or_default();
        let played = replay.played.map(|played| -> Box<dyn Played> {
            if G::CHECK_SUCCESSOR.is_some() {
                return Box::new(played);
            }
            // A finished game may hold its whole history, and a folder thousands of games.
            Box::new(Restored {
                seed_hash: played.seed_hash(),
                signer: played.signer(),
                standings: Played::standings(&played).map(Sentence),
                succession: PhantomData::<G>,
            })
        });
        Self {
            verdict: replay.verdict,
            claimed_digest: replay.claimed_digest,
            chain: replay.chain,
            moves,
            played,
        }
    }
}

/// The hashes of how a game began, and of each turn's inputs and key.
fn moves<G: Game>(replay: &Replay<G>) -> Option<Vec<Digest>> {
    let header = replay.header().filter(|it| it.previous.is_some() || it.plan.is_some())?;
    let start = canonical(&(G::NAME, &header.seats, &header.setup, header.seed_hash));
    let turns = replay.input_hashes().zip(&replay.turns).map(|(inputs, turn)| {
        // Only a seal can give one seed two keys for a turn.
        let key = header.seal.as_ref().map(|_| turn.key.0).unwrap_or_default();
        Digest::of(&[inputs.0, key].concat())
    });
    Some([Digest::of(start.as_bytes())].into_iter().chain(turns).collect())
}

impl From<Verdict> for Checked {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, claimed_digest: None, chain: Vec::new(), moves: Vec::new(), played: None }
    }
}

impl Checked {
    /// A log that was replayed earlier. It can be linked with others that are restored, but it has
    /// no chain for [`Self::continues`] to compare.
    pub fn restored(verdict: Verdict, trace: Trace, succession: Option<impl Succession>) -> Self {
        let Trace { claimed_digest, seed_hash, header_signer: signer, moves, standings } = trace;
        let played = seed_hash.zip(succession).map(|(seed_hash, succession)| {
            Box::new(Restored { seed_hash, signer, standings, succession }) as Box<dyn Played>
        });
        Self { verdict, claimed_digest, chain: Vec::new(), moves, played }
    }

    fn refute(&mut self, fault: Message) {
        self.verdict.refute(Claim::Previous, 1, message!("season.fault", "header: {fault}", fault));
    }

    /// How the seats stood where the checks ended, if the game can say.
    pub fn standings(&self) -> Option<Message> {
        self.played.as_ref()?.standings()
    }

    /// Whether `earlier` is a copy of this log, or of its beginning.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.chain.starts_with(&earlier.chain)
    }
}

/// Checks each log against its previous one, where that is among `logs`, and looks for forks.
/// A game that does not follow from its previous one is invalid, and so are the games after it.
pub fn link(logs: &mut [Checked]) {
    link_planned(logs);
    let mut successors: BTreeMap<Digest, Vec<usize>> = BTreeMap::new();
    let mut by_digest: BTreeMap<Digest, usize> = BTreeMap::new();
    for (index, log) in logs.iter().enumerate() {
        if let Some(previous) = log.verdict.previous.filter(|_| log.verdict.status.is_sound()) {
            successors.entry(previous).or_default().push(index);
        }
        if let Some(digest) = log.claimed_digest {
            // A damaged copy lying beside a good one does not spoil the season.
            let known = by_digest.entry(digest).or_insert(index);
            if log.verdict.status == Status::Verified {
                *known = index;
            }
        }
    }
    for (previous, rivals) in &successors {
        refute_fork(logs, *previous, rivals);
    }
    let awaits_previous = |index: usize| {
        let previous =
            logs[index].verdict.previous.filter(|previous| by_digest.contains_key(previous));
        previous
            .and_then(|previous| successors.get(&previous))
            .is_some_and(|list| list.binary_search(&index).is_ok())
    };
    let firsts: Vec<_> = by_digest.iter().filter(|&(_, &index)| !awaits_previous(index)).collect();
    for (&digest, &first) in firsts {
        let mut seeds = BTreeSet::new();
        let mut open = vec![(digest, first)];
        while let Some((digest, earlier)) = open.pop() {
            seeds.extend(logs[earlier].played.as_ref().map(|played| played.seed_hash()));
            for &later in successors.get(&digest).into_iter().flatten() {
                if logs[later].verdict.status.is_sound() {
                    match follows(&logs[earlier], &logs[later], &seeds) {
                        Ok(finding) => logs[later].verdict.set(Claim::Previous, finding),
                        Err(message) => logs[later].refute(message),
                    }
                }
                let digest = logs[later].claimed_digest.filter(|digest| by_digest[digest] == later);
                open.extend(digest.map(|digest| (digest, later)));
            }
        }
    }
}

/// Logs that name one plan, are signed by one key, and have one number must be one game. In a
/// season, each must follow the one with the number before.
fn link_planned(logs: &mut [Checked]) {
    let mut numbered: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, Checked { verdict, .. }) in logs.iter().enumerate() {
        if let (Some(plan), Some(signer), true) =
            (&verdict.plan, verdict.signer, verdict.status.is_sound())
        {
            numbered.entry((plan.place.digest, signer, plan.place.number)).or_default().push(index);
        }
    }
    let mut faults = Vec::new();
    for (&(plan, signer, number), rivals) in &numbered {
        if is_fork(logs, rivals) {
            let fault = message!(
                "plan.fork",
                "game {number} was played more than once: another log has the same plan and number",
                number
            );
            faults.extend(rivals.iter().map(|&rival| (rival, fault.clone())));
        }
        let before = number.checked_sub(1).and_then(|before| numbered.get(&(plan, signer, before)));
        let finished = before.into_iter().flatten().map(|&at| &logs[at].verdict);
        let finished = finished.filter(|verdict| verdict.status == Status::Verified);
        let digests = Vec::from_iter(finished.map(|verdict| verdict.digest));
        for &rival in rivals {
            let previous = logs[rival].verdict.previous;
            if previous.is_some() && !digests.is_empty() && !digests.contains(&previous) {
                let fault = message!(
                    "plan.out_of_turn",
                    "game {number} does not follow the game before it in the plan",
                    number
                );
                faults.push((rival, fault));
            }
        }
    }
    for (index, fault) in faults {
        logs[index].verdict.refute(Claim::Plan, 1, fault);
    }
}

/// Whether the logs are more than copies, or earlier snapshots, of one game.
fn is_fork(logs: &[Checked], rivals: &[usize]) -> bool {
    let longest =
        *rivals.iter().max_by_key(|&&index| logs[index].moves.len()).expect("lists are not empty");
    rivals.iter().any(|&rival| !logs[longest].moves.starts_with(&logs[rival].moves))
}

fn refute_fork(logs: &mut [Checked], previous: Digest, rivals: &[usize]) {
    if is_fork(logs, rivals) {
        for &rival in rivals {
            logs[rival].refute(message!(
                "season.fork",
                "the season forks: another game also follows {previous}…",
                previous = format!("{previous:.16}")
            ));
        }
    }
}

fn follows(
    earlier: &Checked,
    later: &Checked,
    used_seeds: &BTreeSet<Digest>,
) -> Result<Finding, Message> {
    let (Some(before), Some(after), Status::Verified) =
        (&earlier.played, &later.played, earlier.verdict.status)
    else {
        return Err(message!(
            "season.previous_unverified",
            "the game before it is {status}, not verified",
            status = earlier.verdict.status.word()
        ));
    };
    if used_seeds.contains(&after.seed_hash()) {
        return Err(message!(
            "season.reused_seed",
            "its seed is that of an earlier game, so its dice were known beforehand"
        ));
    }
    let remark = before.check_successor(after.as_ref())?;
    let mut sentences = vec![message!(
        "season.follows",
        "The earlier game is verified, the seed is new, and the start follows by the rules."
    )];
    sentences.extend(remark);
    if before.signer() != after.signer() {
        let name = |signer: Option<Signer>| {
            signer.map_or_else(|| message!("season.no_signer", "nobody"), Message::verbatim)
        };
        sentences.push(message!(
            "season.signer_changed",
            "The signer changed from {old} to {new}.",
            old = name(before.signer()),
            new = name(after.signer())
        ));
    }
    Ok(Finding::holds(Message::paragraph(sentences)))
}

//! Checks logs that are linked by `previous` against each other.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    Claim, Digest, Finding, Game, Header, Message, Replay, Signer, Status, Verdict, canonical,
};

/// A verdict on one log, of any game, with what [`link`] needs of it.
pub struct Checked {
    pub verdict: Verdict,
    claimed_digest: Option<Digest>,
    chain: Vec<Digest>,
    /// For a game with a previous one, see [`moves`].
    moves: Vec<Digest>,
    played: Option<Box<dyn Played>>,
}

trait Played: Any + Send {
    fn seed_hash(&self) -> Digest;
    fn signer(&self) -> Option<Signer>;
    fn check_successor(&self, next: &dyn Any) -> Result<Option<Message>, Message>;
}

impl<G: Game> Played for (Header<G::Setup>, G) {
    fn seed_hash(&self) -> Digest {
        self.0.seed_hash
    }

    fn signer(&self) -> Option<Signer> {
        self.0.signer
    }

    fn check_successor(&self, next: &dyn Any) -> Result<Option<Message>, Message> {
        let next = next.downcast_ref::<Self>().ok_or_else(|| {
            message!("season.other_rules", "the game before it is of other rules")
        })?;
        G::check_successor((&self.0, &self.1), (&next.0, &next.1))
    }
}

impl<G: Game> From<Replay<G>> for Checked {
    fn from(replay: Replay<G>) -> Self {
        let moves = moves(&replay).unwrap_or_default();
        let played = replay.played.map(|played| Box::new(played) as Box<dyn Played>);
        Self {
            verdict: replay.verdict,
            claimed_digest: replay.claimed_digest,
            chain: replay.chain,
            moves,
            played,
        }
    }
}

/// The hashes of how a game began and of each turn's inputs.
fn moves<G: Game>(replay: &Replay<G>) -> Option<Vec<Digest>> {
    let header = replay.header().filter(|header| header.previous.is_some())?;
    let start = canonical(&(G::NAME, &header.seats, &header.setup, header.seed_hash));
    Some([Digest::of(start.as_bytes())].into_iter().chain(replay.input_hashes()).collect())
}

impl From<Verdict> for Checked {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, claimed_digest: None, chain: Vec::new(), moves: Vec::new(), played: None }
    }
}

impl Checked {
    fn refute(&mut self, fault: Message) {
        self.verdict.refute(Claim::Previous, 1, message!("season.fault", "header: {fault}", fault));
    }

    /// Whether `earlier` is a copy of this log, or of its beginning.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.chain.starts_with(&earlier.chain)
    }
}

/// Checks each log against its previous one, where that is among `logs`, and looks for forks.
/// A game that does not follow from its previous one is invalid, and so are the games after it.
pub fn link(logs: &mut [Checked]) {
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
                        Ok(finding) => logs[later].verdict.claims.previous = finding,
                        Err(message) => logs[later].refute(message),
                    }
                }
                let digest = logs[later].claimed_digest.filter(|digest| by_digest[digest] == later);
                open.extend(digest.map(|digest| (digest, later)));
            }
        }
    }
}

fn refute_fork(logs: &mut [Checked], previous: Digest, rivals: &[usize]) {
    let longest =
        *rivals.iter().max_by_key(|&&index| logs[index].moves.len()).expect("lists are not empty");
    if rivals.iter().any(|&rival| !logs[longest].moves.starts_with(&logs[rival].moves)) {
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

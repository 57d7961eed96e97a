//! Seals: commitments that name a future round of a beacon, and are entered in a transparency log
//! before it. This ties them to a game, by hashes alone. The `gyoji-seal` crate checks their rounds
//! and proofs, so that a page loads that code only for a log that has a seal.

use serde::{Deserialize, Serialize};

use crate::{Digest, Place, RoundSignature, Salt, Seed, Signer, canonical};

/// What a plan seals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sealing {
    /// Its documents and, in a season, how each game begins.
    Plan,
    /// Those, and each turn's inputs.
    Turns,
}

/// The beacon, and the logs and witnesses, that a plan uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Services {
    pub beacon: Beacon,
    /// A Sigsum trust policy.
    pub policy: String,
}

/// A drand beacon of quicknet's scheme. Round r is due at `genesis + period × (r − 1)`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beacon {
    pub public_key: String,
    /// In seconds since 1970.
    pub genesis: u64,
    pub period: u32,
}

impl Services {
    /// What a reader pins, to trust them.
    pub fn digest(&self) -> Digest {
        Digest::of(canonical(self).as_bytes())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CommitmentKind {
    Plan,
    /// How a season's game begins.
    Game,
    Turn,
    /// A finished log's digest. It names no round, and is published but not entered in the log.
    End,
}

/// What a referee may commit to only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub plan: Digest,
    /// 0 for a plan's document.
    pub game: u32,
    pub kind: CommitmentKind,
    /// For a document, how many come before it. 0 for a game's start and its end.
    pub turn: u32,
}

/// The SHA-256 of its canonical form is the message that is entered in the transparency log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commitment {
    pub kind: CommitmentKind,
    pub plan: Digest,
    pub game: u32,
    pub turn: u32,
    pub round: u64,
    pub hash: Digest,
}

impl Slot {
    pub fn of_document(plan: Digest, position: u32) -> Self {
        Self { plan, game: 0, kind: CommitmentKind::Plan, turn: position }
    }

    pub fn in_game(place: Place, kind: CommitmentKind, turn: u32) -> Self {
        Self { plan: place.digest, game: place.number, kind, turn }
    }

    pub fn commit(self, round: u64, hash: Digest) -> Commitment {
        let Self { plan, game, kind, turn } = self;
        Commitment { kind, plan, game, turn, round, hash }
    }
}

impl Commitment {
    pub fn slot(&self) -> Slot {
        Slot { plan: self.plan, game: self.game, kind: self.kind, turn: self.turn }
    }

    pub fn message(&self) -> Digest {
        Digest::of(canonical(self).as_bytes())
    }
}

/// A seal as a record or a plan holds it. The rest of its commitment is worked out from there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub round: u64,
    /// The beacon's value in that round.
    pub signature: RoundSignature,
    /// What hid the contents of a turn, or of a game's start, while only their hash was public.
    pub salt: Option<Salt>,
    /// A Sigsum proof. A league's header has none, since its seal is its document's.
    pub proof: Option<String>,
}

impl Seal {
    /// Chance that nobody knew before the round, and that only the holder of `secret` knows after it.
    pub fn mix(&self, secret: Seed, context: Digest) -> Seed {
        let parts: [&[u8]; 4] = [b"gyoji-mix:", &secret.0, &context.0, &self.signature.0];
        Seed(Digest::of(&parts.concat()).0)
    }
}

fn salted_hash(salt: Option<Salt>, first: Digest, rest: &[u8]) -> Digest {
    let salt = salt.map_or([0; 32], |salt| salt.0);
    Digest::of(&[&salt[..], &first.0, rest].concat())
}

/// The `hash` of a turn's commitment. `before` is the hash of the record before, and `inputs` are
/// canonical.
pub fn turn_hash(salt: Option<Salt>, before: Digest, inputs: &str) -> Digest {
    salted_hash(salt, before, inputs.as_bytes())
}

/// The `hash` of the commitment with which a season's game begins. `setup` is the hash of its
/// canonical set-up, which holds the candidates, and `secret` the hash of its secret.
pub fn opening_hash(
    salt: Option<Salt>,
    place: Place,
    previous: Option<Digest>,
    setup: Digest,
    secret: Digest,
) -> Digest {
    let previous = previous.unwrap_or(Digest::ORIGIN);
    salted_hash(salt, place.document, &[previous.0, setup.0, secret.0].concat())
}

/// The part of one log's seals that is left for `gyoji-seal` to check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealRequest {
    pub services: Services,
    /// The key that must have entered each commitment.
    pub signer: Signer,
    pub seals: Vec<SealToCheck>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealToCheck {
    pub commitment: Commitment,
    /// A commitment to a log's end has neither of these.
    pub signature: Option<RoundSignature>,
    pub proof: Option<String>,
}

/// The answer to a [`SealRequest`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealReport {
    /// Whether the services are the public ones that this release trusts.
    pub is_built_in: bool,
    /// One for each seal, judged under the request's own services.
    pub outcomes: Vec<SealOutcome>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SealOutcome {
    /// The round is the beacon's, and a quorum of witnesses saw the commitment before it was due.
    Holds,
    /// The round is the beacon's in these three too.
    NoProof,
    Late,
    TooFewWitnesses,
    /// The proof is malformed, or is not of this commitment and this signer, or a signature in it is false.
    FalseProof,
    /// The beacon did not give this value in this round.
    FalseRound,
    /// The signer has published another commitment for the same slot.
    Twice,
    /// The beacon's key or the policy cannot be read.
    UnreadableServices,
}

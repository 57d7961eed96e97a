//! Writes a log, one line for each record.

use serde::{Deserialize, Serialize};

use crate::{
    Digest, Game, Header, Instructions, Json, Key, LOG_BYTES_MAX, Message, Meta, Place, Player,
    Receipt, Salt, Seal, SeatSignature, Seating, Seed, SigningKey, canonical,
    file::Records,
    game_over,
    header::{check_seats, write_seats},
    json::{DECODED_BYTES_MAX, canonical_of_text, too_large_to_decode},
    record::{Record, signed_text},
    turn_hash,
};

/// A part of a record that can be withheld without changing the digest.
pub struct Private(String);

impl Private {
    /// `contents` serialises to an object, and `salt` is fresh from the operating system.
    pub fn new(salt: Salt, contents: &impl Serialize) -> Self {
        #[derive(Serialize)]
        struct Salted<T> {
            salt: Salt,
            #[serde(flatten)]
            contents: T,
        }
        Self(canonical(&Salted { salt, contents }))
    }

    /// For a header's part.
    pub fn with(self, instructions: &Instructions) -> Self {
        if instructions.is_empty() {
            return self;
        }
        let members = &self.0[1..];
        let joined =
            format!("{{\"{}\":{},{members}", Instructions::MEMBER, canonical(instructions));
        Self(canonical_of_text(&joined))
    }

    pub(crate) fn json(&self) -> Json<'_> {
        Json(&self.0)
    }
}

/// What any record may carry beside its own members.
#[derive(Default)]
pub struct Extras {
    pub meta: Option<Meta>,
    pub private: Option<Private>,
    /// Only for a turn of a sealed game. Its commitment is to [`Recorder::turn_hash`].
    pub seal: Option<Seal>,
    /// Only for a turn, in the order of the seats.
    pub signed: Vec<SeatSignature>,
}

/// What a game takes from its plan.
#[derive(Clone, Serialize, Deserialize)]
pub struct Planned {
    pub place: Place,
    pub secret: Seed,
    pub seal: Option<Seal>,
}

impl Planned {
    pub fn seed(&self) -> Seed {
        self.seal.as_ref().map_or(self.secret, |seal| seal.mix(self.secret, self.place.document))
    }
}

/// All that a referee chooses before a game.
pub struct Opening<Setup> {
    pub seats: Vec<Player>,
    pub setup: Setup,
    pub seed: Seed,
    pub previous: Option<Digest>,
    pub signing_key: Option<SigningKey>,
    /// If it is set, `seed` is [its own](Planned::seed).
    pub planned: Option<Planned>,
}

/// A game and its log, which can only advance together.
///
/// Every record is signed, so that the log can be published at any moment. A record that would
/// pass a limit of the format is refused, and so is all play after it: the log stays readable.
pub struct Recorder<G: Game> {
    header: Header<G::Setup>,
    game: G,
    seed: Seed,
    /// Set if a round is mixed into the seed, which then no longer shows it.
    secret: Option<Seed>,
    signing_key: Option<SigningKey>,
    turns: u32,
    header_hash: Digest,
    digest: Digest,
    log: String,
    /// Why a record was refused. The game has then gone ahead of its log.
    refusal: Option<Message>,
}

impl<G: Game> Recorder<G> {
    /// Starts the game and writes its header.
    pub fn start(opening: Opening<G::Setup>, extras: Extras) -> Result<Self, Message> {
        let Opening { seats, setup, seed, previous, signing_key, planned } = opening;
        let secret = planned.as_ref().filter(|it| it.seal.is_some()).map(|it| it.secret);
        check_seats(&seats)?;
        let header = Header {
            seats,
            setup,
            seed_hash: seed.hash(),
            key: seed.key(0),
            signer: signing_key.as_ref().map(SigningKey::signer),
            previous,
            plan: planned.as_ref().map(|planned| planned.place),
            seal: planned.and_then(|planned| planned.seal),
            meta: extras.meta.clone(),
        };
        let mut game = G::start(&header)?;
        // The game takes its instructions as it does from a log, so that its prompts are the same.
        let private = extras.private.as_ref().map(Private::json);
        if let Some(private) = private.filter(|it| it.get(Instructions::MEMBER).is_some()) {
            game.audit_header(&header, private)?;
        }
        let mut members = vec![
            ("format", canonical(&header.format())),
            ("game", canonical(G::NAME)),
            ("rules", canonical(&G::rules(&header.setup))),
            ("seats", write_seats(&header.seats)),
            ("setup", canonical(&header.setup)),
            ("seed_hash", canonical(&header.seed_hash)),
            ("key", canonical(&header.key)),
            ("signer", canonical(&header.signer)),
            ("previous", canonical(&header.previous)),
        ];
        members.extend(header.plan.map(|place| ("plan", canonical(&place))));
        members.extend(header.seal.as_ref().map(|seal| ("seal", canonical(seal))));
        let mut recorder = Self {
            header,
            game,
            seed,
            secret,
            signing_key,
            turns: 0,
            header_hash: Digest::ORIGIN,
            digest: Digest::ORIGIN,
            log: String::new(),
            refusal: None,
        };
        recorder.append("header", members, extras)?;
        recorder.header_hash = recorder.digest;
        recorder.end_if_over()?;
        Ok(recorder)
    }

    /// Plays a turn and records it. After the last turn it also writes the `end`.
    pub fn play(&mut self, inputs: &G::Inputs, extras: Extras) -> Result<G::Events, Message> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        if self.game.outcome().is_some() {
            return Err(game_over());
        }
        let turn = self.turns + 1;
        let sealed = extras.seal.as_ref().map(|seal| (seal, self.turn_hash(seal.salt, inputs)));
        let key = turn_key(self.seed, if G::TURNS_HAVE_KEYS { turn } else { 0 }, sealed);
        let events = self.game.apply(inputs, &key)?;
        self.turns = turn;
        let mut members = vec![
            ("turn", canonical(&turn)),
            ("inputs", canonical(inputs)),
            ("state", canonical(&state_hash(&self.game))),
        ];
        members.extend(G::TURNS_HAVE_KEYS.then(|| ("key", canonical(&key))));
        members.extend(G::TURNS_HAVE_EVENTS.then(|| ("events", canonical(&events))));
        members.extend(extras.seal.as_ref().map(|seal| ("seal", canonical(seal))));
        if !extras.signed.is_empty() {
            let items = Vec::from_iter(extras.signed.iter().map(|item| item.0.as_str()));
            members.push(("signed", format!("[{}]", items.join(","))));
        }
        self.append("turn", members, extras)?;
        self.end_if_over()?;
        Ok(events)
    }

    /// What a seal of the next turn commits to.
    pub fn turn_hash(&self, salt: Option<Salt>, inputs: &G::Inputs) -> Digest {
        turn_hash(salt, self.digest, &canonical(inputs))
    }

    pub fn seating(&self, seat: usize) -> Seating {
        let (header, plan) = (self.header_hash, self.header.plan);
        Seating { game: G::NAME.into(), header, plan, seat: seat as u32 }
    }

    /// `None` if the log has no signer.
    pub fn receipt(&self, seat: usize, turn: u32, hash: Digest) -> Option<Receipt> {
        Some(Receipt::new(self.signing_key.as_ref()?, self.seating(seat), turn, hash))
    }

    /// Whether the rules refuse an input of a seat's just now. `input` is canonical.
    pub fn refuses(&self, seat: usize, input: &str) -> bool {
        self.game.refuses(seat, Json(input))
    }

    pub fn header(&self) -> &Header<G::Setup> {
        &self.header
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many turns have been played.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// The log so far.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// The hash of the latest record.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    fn end_if_over(&mut self) -> Result<(), Message> {
        if let Some(outcome) = self.game.outcome() {
            let mut members =
                vec![("seed", canonical(&self.seed)), ("result", canonical(&outcome))];
            members.extend(self.secret.map(|secret| ("secret", canonical(&secret))));
            self.append("end", members, Extras::default())?;
        }
        Ok(())
    }

    fn append(
        &mut self,
        record_type: &str,
        mut members: Vec<(&str, String)>,
        extras: Extras,
    ) -> Result<(), Message> {
        members.push(("type", canonical(record_type)));
        members.extend(extras.meta.map(|meta| ("meta", meta.json().text().into())));
        if let Some(Private(private)) = extras.private {
            members.push(("private_hash", canonical(&Digest::of(private.as_bytes()))));
            members.push(("private", private));
        }
        let unsealed = object(&mut members);
        let digest = Record::new(&mut Json(&unsealed).members())
            .expect("a record has few members")
            .link(self.digest);
        members.push(("hash", canonical(&digest)));
        if let Some(key) = &self.signing_key {
            members.push(("sig", canonical(&key.sign(signed_text(digest).as_bytes()))));
        }
        let line = object(&mut members) + "\n";
        if let Err(fault) = check_limits(&line, &members, self.log.len()) {
            let refusal = message!(
                "recorder.refused",
                "the {record_type} cannot be recorded: {fault}",
                record_type,
                fault
            );
            return Err(self.refusal.insert(refusal).clone());
        }
        self.log += &line;
        self.digest = digest;
        Ok(())
    }
}

/// Holds a record, which follows `written` bytes, to the limits of a reader.
fn check_limits(line: &str, members: &[(&str, String)], written: usize) -> Result<(), Message> {
    if written + line.len() > LOG_BYTES_MAX {
        return Err(message!(
            "recorder.log_full",
            "the log would pass {most} MiB, its limit",
            most = LOG_BYTES_MAX >> 20
        ));
    }
    for (name, value) in members {
        if matches!(*name, "setup" | "inputs") && value.len() > DECODED_BYTES_MAX {
            return Err(too_large_to_decode(name));
        }
    }
    // The reader's own scanner judges the nesting and the members of objects.
    let stop =
        Records::new(line.as_bytes()).find_map(|entry| entry.map_or_else(Some, |it| it.flaw));
    stop.map_or(Ok(()), |stop| Err(stop.problem(0).1.data))
}

/// `sealed` has the turn's seal, and the hash that it commits to.
pub(crate) fn turn_key(seed: Seed, turn: u32, sealed: Option<(&Seal, Digest)>) -> Key {
    let key = seed.key(turn);
    sealed.map_or(key, |(seal, hash)| Key(seal.mix(Seed(key.0), hash).0))
}

pub(crate) fn state_hash(game: &impl Game) -> Digest {
    Digest::of(canonical(game.state()).as_bytes())
}

fn object(members: &mut [(&str, String)]) -> String {
    members.sort_unstable_by_key(|&(name, _)| name);
    let members: Vec<_> =
        members.iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", members.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_may_be_filled_to_its_last_byte() {
        let after = |written| check_limits("{}\n", &[], written);
        assert_eq!(after(LOG_BYTES_MAX - 3), Ok(()));
        assert!(after(LOG_BYTES_MAX - 2).unwrap_err().english().contains("256 MiB"));
    }
}

//! The checks on each record, in the order in which they are made.

use ed25519_dalek::VerifyingKey;
use serde::Serialize;

use super::{
    CheckedTurn, Claim, Claims, Disclosure, Finding, PlanSummary, Replay, ReplyCount, Status,
    Verdict,
    planned::Outstanding,
    sealed::{LogSeals, TurnSeal},
    signatures::{KeyedSeat, SignedTurn, keyed_seats},
    verdict::Failure,
};
use crate::{
    Authority, Conditions, Digest, Game, Header, Json, Message, Meta, Seal, Seed, Untraced,
    file::{ScanError, ScannedRecord},
    header::read_seats,
    json::{DECODED_BYTES_MAX, difference, plain},
    plan::{Deal, PlannedLog},
    record::Record,
    recorder::{state_hash, turn_key},
    text::excerpt,
    turn_hash,
};

const HEADER_MEMBERS: [&str; 9] =
    ["format", "game", "rules", "seats", "setup", "seed_hash", "key", "signer", "previous"];

/// The claim that a check refutes, and why.
struct FailedCheck(Claim, Message);

impl From<Message> for FailedCheck {
    fn from(message: Message) -> Self {
        Self(Claim::Rules, message)
    }
}

fn against(claim: Claim) -> impl Fn(Message) -> FailedCheck {
    move |message| FailedCheck(claim, message)
}

/// Holds what has passed so far. A record that fails adds nothing to it.
pub(super) struct Checker<G: Game> {
    played: Option<(Header<G::Setup>, G)>,
    preamble: Option<String>,
    turns: Vec<CheckedTurn<G>>,
    chain: Vec<Digest>,
    /// The header's signer, unpacked once for all the signatures.
    key: Option<VerifyingKey>,
    last_is_signed: bool,
    has_private_parts: bool,
    /// Set once the logged result is known to be the replay's.
    outcome: Option<G::Outcome>,
    /// Set once the end holds.
    seed: Option<Seed>,
    end_meta: Option<Meta>,
    /// Set if the header names a plan.
    planned: Option<PlannedLog>,
    /// One for each turn, if its turns may be sealed.
    turn_seals: Vec<TurnSeal>,
    keyed: Vec<KeyedSeat>,
}

impl<G: Game> Default for Checker<G> {
    fn default() -> Self {
        Self {
            played: None,
            preamble: None,
            turns: Vec::new(),
            chain: Vec::new(),
            key: None,
            last_is_signed: false,
            has_private_parts: false,
            outcome: None,
            seed: None,
            end_meta: None,
            planned: None,
            turn_seals: Vec::new(),
            keyed: Vec::new(),
        }
    }
}

impl<G: Game> Checker<G> {
    fn next_record(&self) -> u32 {
        self.chain.len() as u32 + 1
    }

    pub fn digest(&self) -> Option<Digest> {
        self.chain.last().copied()
    }

    pub fn game(&self) -> Option<&G> {
        self.played.as_ref().map(|(_, game)| game)
    }

    pub fn check(&mut self, entry: &Result<ScannedRecord<'_>, ScanError>) -> Result<(), Failure> {
        let number = self.next_record();
        let invalid = |message| Failure::new(Status::Invalid, number, message);
        if self.seed.is_some() {
            return Err(invalid(message!("log.after_end", "the log goes on after its end")));
        }
        let entry = match entry {
            Err(stop) | Ok(ScannedRecord { flaw: Some(stop), .. }) => {
                return Err(Failure::stopped(stop.clone(), number));
            }
            Ok(entry) => entry,
        };
        let record = entry.record().map_err(invalid)?;
        // A set-up that is too large to decode may break no rule, so the log is unreadable rather
        // than invalid.
        if number == 1
            && record.get("setup").is_some_and(|setup| setup.text().len() > DECODED_BYTES_MAX)
        {
            let message = message!(
                "log.setup_too_large",
                "setup takes more than {most} MiB, its limit",
                most = DECODED_BYTES_MAX >> 20
            );
            return Err(Failure::new(Status::Unreadable, number, message));
        }
        self.record(&record).map_err(|FailedCheck(claim, fault)| {
            let place = match record.get("type").map(Json::text) {
                _ if number == 1 => message!("place.header", "header"),
                Some("\"end\"") => message!("place.end", "end"),
                _ => message!("place.turn", "turn {turn}", turn = number - 1),
            };
            let status =
                if G::is_past_limit(&fault) { Status::Unreadable } else { Status::Invalid };
            let message = match fault.seat() {
                Some(_) => message!("record.seat_fault", "{place}, {fault}", place, fault),
                None => message!("record.fault", "{place}: {fault}", place, fault),
            };
            Failure { claim, ..Failure::new(status, number, message) }
        })
    }

    fn record(&mut self, record: &Record<'_>) -> Result<(), FailedCheck> {
        let record_type = record.require("type")?.text();
        let expected = match &self.played {
            None => "\"header\"",
            Some((_, game)) if game.outcome().is_some() => "\"end\"",
            Some(_) => "\"turn\"",
        };
        if record_type != expected {
            return Err(message!(
                "record.wrong_type",
                "the record's type is {found}, but {expected} belongs here",
                found = excerpt(record_type),
                expected
            )
            .into());
        }
        let hash = record.check_link(self.digest().unwrap_or(Digest::ORIGIN))?;
        let signer = match &self.played {
            None => record.hex_or_null("signer")?,
            Some((header, _)) => header.signer,
        };
        let is_signed =
            record.check_signature(hash, signer, &mut self.key).map_err(against(Claim::Signer))?;
        let private = record.check_private().map_err(against(Claim::Replies))?;
        match expected {
            "\"header\"" => self.header(record, hash, private)?,
            "\"turn\"" => self.turn(record, private)?,
            _ if signer.is_some() && !is_signed => {
                return Err(FailedCheck(
                    Claim::Signer,
                    message!(
                        "signature.end_unsigned",
                        "the header names a signer, but the end is not signed"
                    ),
                ));
            }
            _ => self.end(record)?,
        }
        self.chain.push(hash);
        self.last_is_signed = is_signed;
        self.has_private_parts |= record.get("private_hash").is_some();
        Ok(())
    }

    fn header(
        &mut self,
        record: &Record<'_>,
        hash: Digest,
        private: Option<Json<'_>>,
    ) -> Result<(), FailedCheck> {
        let is_first_format = record.get("format").and_then(Json::integer) != Some(2);
        let later: &[&str] = match record.get("plan") {
            Some(_) if !is_first_format => &["plan", "seal"],
            _ => &[],
        };
        record.allow_only(&[&HEADER_MEMBERS[..], later].concat())?;
        if is_first_format {
            compare(record, "format", &1)?;
        }
        // A log that names another game never comes here, since it is unsupported.
        record
            .require("game")?
            .string()
            .ok_or_else(|| message!("header.game_not_string", "game is not a name"))?;
        // The set-up has no known form until the version is known.
        record
            .require("rules")?
            .integer()
            .ok_or_else(|| message!("header.rules_not_integer", "rules is not a whole number"))?;
        let header = Header {
            seats: read_seats(record.require("seats")?)?,
            setup: record.require("setup")?.decode("setup")?,
            seed_hash: record.hex("seed_hash")?,
            key: record.hex("key")?,
            signer: record.hex_or_null("signer")?,
            previous: record.hex_or_null("previous")?,
            plan: record.optional("plan")?,
            seal: record.optional("seal")?,
            meta: record.meta()?,
        };
        compare(record, "format", &header.format())?;
        let rules = G::rules(&header.setup);
        compare(record, "rules", &rules)?;
        let mut game = G::start(&header)?;
        if let Some(private) = private {
            game.audit_header(&header, private).map_err(against(Claim::Replies))?;
        }
        let setup = record.require("setup")?;
        self.planned = header.plan.map(|place| PlannedLog {
            place,
            game: G::NAME,
            signer: None,
            seats: header.seats.clone(),
            previous: header.previous,
            conditions: Conditions::of(rules, setup, private),
            disclosure: disclosure(record, private),
            seed_hash: header.seed_hash,
            secret: None,
            seal: header.seal.clone(),
            sealed_turn: None,
            deal: Deal::new(G::roles(&header)),
        });
        self.keyed = keyed_seats::<G>(&header, hash);
        self.played = Some((header, game));
        self.preamble = private.map(|private| private.text().into());
        Ok(())
    }

    fn turn(&mut self, record: &Record<'_>, private: Option<Json<'_>>) -> Result<(), FailedCheck> {
        let before = self.digest().expect("the header comes first");
        let (header, game) = self.played.as_mut().expect("the header comes first");
        let may_be_sealed = G::TURNS_HAVE_KEYS && header.seal.is_some();
        let mut members = vec!["turn", "inputs", "state"];
        members.extend(may_be_sealed.then_some("seal"));
        members.extend((!self.keyed.is_empty()).then_some("signed"));
        members.extend(G::TURNS_HAVE_KEYS.then_some("key"));
        members.extend(G::TURNS_HAVE_EVENTS.then_some("events"));
        record.allow_only(&members)?;
        compare(record, "turn", &(self.turns.len() as i64 + 1))?;
        let meta = record.meta()?;
        let key = if G::TURNS_HAVE_KEYS { record.hex("key")? } else { header.key };
        let logged_inputs = record.require("inputs")?;
        let inputs = G::read_inputs(logged_inputs)?;
        let seal: Option<Seal> = record.optional("seal").map_err(against(Claim::Sealed))?;
        let transcript = game.audit_turn(&inputs, private).map_err(against(Claim::Replies))?;
        let turn = self.turns.len() as u32 + 1;
        SignedTurn {
            game,
            turn,
            before,
            inputs: &inputs,
            transcript: transcript.as_ref(),
            private,
        }
        .check(&mut self.keyed, record.get("signed"))
        .map_err(against(Claim::Seats))?;
        let events = game.apply(&inputs, &key)?;
        if G::TURNS_HAVE_EVENTS {
            compare(record, "events", &events)?;
        }
        compare(record, "state", &state_hash(game))?;
        if let (Some(planned), Some(_)) = (&mut self.planned, &seal) {
            planned.sealed_turn.get_or_insert(self.turns.len() as u32 + 1);
        }
        if may_be_sealed {
            self.turn_seals.push(seal.map(|seal| {
                let hash = turn_hash(seal.salt, before, logged_inputs.text());
                (seal, hash)
            }));
        }
        let disclosure = disclosure(record, private);
        self.turns.push(CheckedTurn { inputs, key, meta, transcript, disclosure });
        Ok(())
    }

    fn end(&mut self, record: &Record<'_>) -> Result<(), FailedCheck> {
        let (header, game) = self.played.as_ref().expect("the header comes first");
        record.allow_only(if header.seal.is_some() {
            &["seed", "secret", "result"]
        } else {
            &["seed", "result"]
        })?;
        let meta = record.meta()?;
        let outcome = game.outcome();
        compare(record, "result", &outcome)?;
        self.outcome = outcome;
        let seed = record.hex("seed").map_err(against(Claim::Dice))?;
        check_seed(seed, header, &self.turns, &self.turn_seals).map_err(against(Claim::Dice))?;
        if let Some(planned) = &mut self.planned {
            planned.secret = Some(secret_of(record, seed, planned).map_err(against(Claim::Dice))?);
        }
        self.seed = Some(seed);
        self.end_meta = meta;
        Ok(())
    }

    fn count_replies(&self) -> (ReplyCount, Untraced) {
        let (mut replies, mut untraced) = (ReplyCount::default(), Untraced::default());
        for turn in &self.turns {
            let (decisions, own) =
                (G::decisions(&turn.inputs), turn.transcript.as_ref().map(G::untraced));
            let unchecked = own.map_or(decisions, |own| own.without_replies + own.incomplete);
            replies.checked += decisions - unchecked;
            replies.unchecked += unchecked;
            untraced.without_replies += own.unwrap_or_default().without_replies;
            untraced.incomplete += own.unwrap_or_default().incomplete;
        }
        (replies, untraced)
    }

    pub fn finish(self, failure: Option<Failure>) -> Replay<G> {
        let turns = self.turns.len() as u32;
        let failure = failure.or_else(|| {
            let unfinished = || Failure::new(Status::Incomplete, self.next_record(), no_end(turns));
            self.seed.is_none().then(unfinished)
        });
        let Some((header, game)) = &self.played else {
            let verdict = Verdict::unplayed(failure.expect("a log without a header has failed"));
            return Replay::unplayed(verdict);
        };
        let status = failure.as_ref().map_or(Status::Verified, |failure| failure.status);
        let holds = matches!(status, Status::Verified | Status::Incomplete);
        let signer = header.signer.filter(|_| holds && self.last_is_signed);
        let (replies, untraced) = self.count_replies();
        let mut claims = match &failure {
            Some(failure) if !holds => failure.claims(),
            _ => Claims::of_sound_log(header, signer, replies, untraced, self.has_private_parts),
        };
        if status == Status::Verified || (self.outcome.is_some() && self.seed.is_none()) {
            let replayed = message!(
                "finding.replayed",
                "Replayed {turns turn}: every event and state matches, and so does the result.",
                turns
            );
            claims.rules =
                Finding::holds(Message::paragraph([replayed].into_iter().chain(G::scope())));
        }
        let mut seals = LogSeals { turns: self.turn_seals, ..LogSeals::default() };
        if status == Status::Verified && seals.turns.iter().any(Option::is_some) {
            seals.dice = Some(Finding::holds(message!(
                "finding.seed_and_rounds_match",
                "The revealed seed matches the header's commitment. With the beacon's rounds, it gives every key."
            )));
            claims.dice = Finding::unchecked(message!(
                "finding.rounds_unchecked",
                "The revealed seed matches the header's commitment, but the keys also mix in a beacon's rounds. Unless every turn is shown to be sealed in time, the referee could have chosen the dice."
            ));
        } else if status == Status::Verified {
            claims.dice = Finding::holds(message!(
                "finding.seed_matches",
                "The revealed seed matches the header's commitment, and gives every key."
            ));
        } else if holds {
            claims.rules = Finding::unchecked(message!(
                "finding.replayed_so_far",
                "There is no result yet. The {turns turn} so far replayed exactly.",
                turns
            ));
        }
        let outcome = self.outcome.filter(|_| status == Status::Verified);
        let summary = outcome.as_ref().map(|outcome| G::describe(header, outcome));
        let outstanding = self.planned.filter(|_| holds).map(|log| {
            Outstanding {
                log: PlannedLog { signer, ..log },
                seals,
                plan_pin: None,
                unseated: Vec::new(),
            }
            .into()
        });
        let mut verdict = Verdict {
            status,
            digest: self.chain.last().copied().filter(|_| holds),
            signer,
            header: self.chain.first().copied(),
            problem: failure.map(|failure| failure.problem),
            game: Some(G::NAME),
            rules: Some(G::rules(&header.setup)),
            script: game.script(),
            seats: header.seats.clone(),
            previous: header.previous,
            turns,
            summary: summary.as_ref().map(Message::to_string),
            summary_data: summary,
            result: outcome.map(|outcome| {
                serde_json::value::to_raw_value(&outcome).expect("logged types serialise")
            }),
            replies,
            plan: header.plan.map(|place| PlanSummary { place, amended_after: None }),
            seeded: false,
            lead: None,
            lead_data: None,
            claims,
            outstanding,
            awaited_seals: None,
            signing: Vec::new(),
            receipts: None,
            keyed: Vec::new(),
            header_signer: header.signer,
        };
        if holds {
            verdict.note_signatures(self.keyed);
        }
        let mark = header.meta.as_ref().and_then(|meta| meta.json().get(Meta::SEEDED));
        if mark.is_some_and(|mark| mark.text() == "true") {
            verdict.mark_seeded();
        }
        verdict.update_lead();
        Replay {
            verdict,
            played: self.played,
            preamble: self.preamble,
            turns: self.turns,
            end_meta: self.end_meta,
            chain: self.chain,
            claimed_digest: None,
            seed: self.seed,
        }
    }
}

fn disclosure(record: &Record<'_>, private: Option<Json<'_>>) -> Disclosure {
    match (private, record.get("private_hash")) {
        (Some(_), _) => Disclosure::Disclosed,
        (None, Some(_)) => Disclosure::Withheld,
        (None, None) => Disclosure::Absent,
    }
}

/// The secret that a plan commits to. It is the seed itself, unless a round was mixed in.
fn secret_of(end: &Record<'_>, seed: Seed, planned: &PlannedLog) -> Result<Seed, Message> {
    let Some(seal) = &planned.seal else { return Ok(seed) };
    let secret = end.hex("secret")?;
    if seal.mix(secret, planned.place.document) != seed {
        return Err(message!(
            "dice.unmixed_seed",
            "the seed of game {number} is not what its secret, its plan and its round give",
            number = planned.place.number
        ));
    }
    Ok(secret)
}

fn no_end(turns: u32) -> Message {
    message!(
        "log.no_end",
        "the log has {turns turn} and no end: the game is in progress, or was abandoned",
        turns
    )
}

/// Checks that a member has the value that the replay gives it.
fn compare<T: Serialize + ?Sized>(
    record: &Record<'_>,
    name: &str,
    expected: &T,
) -> Result<(), Message> {
    let Some(difference) = difference(name, record.require(name)?, &plain(expected)) else {
        return Ok(());
    };
    let fault = difference.against(Authority::Rules);
    Err(match difference.seat {
        Some(seat) => fault.in_seat(seat),
        None => fault,
    })
}

fn check_seed<G: Game>(
    seed: Seed,
    header: &Header<G::Setup>,
    turns: &[CheckedTurn<G>],
    seals: &[TurnSeal],
) -> Result<(), Message> {
    let (actual, committed) = (seed.hash(), header.seed_hash);
    if actual != committed {
        return Err(message!(
            "dice.wrong_seed",
            "the seed is not the committed one: it hashes to {actual}, but the header has {committed}",
            actual,
            committed
        ));
    }
    let turn_keys = turns.iter().filter(|_| G::TURNS_HAVE_KEYS).map(|turn| turn.key);
    for (turn, found) in (0_u32..).zip([header.key].into_iter().chain(turn_keys)) {
        let sealed = turn.checked_sub(1).and_then(|at| seals.get(at as usize)?.as_ref());
        let expected = turn_key(seed, turn, sealed.map(|(seal, hash)| (seal, *hash)));
        if found != expected {
            return Err(message!(
                "dice.wrong_key",
                "the dice did not come from the seed: the key of turn {turn} is {found} in the log, but the seed gives {expected}",
                turn,
                found,
                expected
            ));
        }
    }
    Ok(())
}

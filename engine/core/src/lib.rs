//! The game log and its verifier, for any game.
//!
//! A [`Recorder`] writes a log and [`replay`] checks one, and both advance the game through the
//! same [`Game::apply`]. Nothing here knows of files, clocks or the network, so the same code runs
//! natively and in the browser. `docs/log-format.md` gives the format.

// It comes first, so that every other module has its macro.
#[macro_use]
mod message;

mod answer;
mod answerer;
mod bytes;
mod dialogue;
mod exchanges;
mod file;
mod game;
mod gzip;
mod header;
mod instructions;
mod json;
mod outline;
mod place;
mod plan;
mod playable;
mod random;
mod reading;
mod real_time;
mod record;
mod recorder;
mod reported;
mod seal;
mod season;
mod signed_seat;
mod signing;
mod steppable;
mod text;
mod unknown;
mod verify;
mod withhold;

pub use answer::last_object;
pub use answerer::{AnsweredBy, Answerer, MODELS_NOTED_MAX};
pub use bytes::{Digest, Key, NotHex, RoundSignature, Salt, Seed, Signature, Signer};
pub use dialogue::{
    Absence, BRIEFING_BYTES_MAX, Finish, Prompt, PromptHasher, ProviderReport, REPLY_BYTES_MAX,
    Reply, Usage,
};
pub use exchanges::{Exchange, Silence, Transcript, replay_exchanges};
pub use file::{LOG_BYTES_MAX, fetch_failure, game_of, too_large, unpack, version_of};
pub use game::{CarriedScript, Game, SuccessorCheck, Untraced, game_over};
pub use gzip::is_gzip;
pub use header::{Header, Kind, Meta, Player, check_name, check_seats, seated};
pub use instructions::Instructions;
pub use json::{Authority, Json, canonical, mismatch, try_canonical};
#[doc(hidden)]
pub use message::uses_exactly;
pub use message::{Argument, JAPANESE, Message, Sentence, ToArgument};
pub use outline::{Outline, outline};
pub use place::Place;
pub use plan::{
    CAST_PLAYERS_MAX, Chain, Conditions, Document, LeaguePart, PLAN_BYTES_MAX, PLAN_FILE, Plan,
    PlanFault, PlanFile, PlannedGame, PlannedPlayer, Plans, Roles, RotationSecret, SealTerms,
    SeasonPart, SignedDocument, cast,
};
pub use playable::{Attempt, GameInfo, JoinedBot, Playable, Request, Secrets, TurnGame};
pub use random::Stream;
pub use reading::{Unread, is_one_object, read_answer, without_thoughts};
pub use real_time::{
    Heard, Interpreter, LiveMatch, MessageReader, RealTimeGame, TickAnswer, TickReply,
};
pub use recorder::{Extras, Opening, Planned, Private, Recorder};
pub use reported::REASONING_BYTES_MAX;
pub use seal::{
    Beacon, Commitment, CommitmentKind, Seal, SealOutcome, SealReport, SealRequest, SealToCheck,
    Sealing, Services, Slot, opening_hash, turn_hash,
};
pub use season::{Checked, Succession, Trace, link};
pub use signed_seat::{
    Receipt, ReplyHashes, SeatInput, SeatSignature, Seating, replies_text, run_on, run_text,
};
pub use signing::SigningKey;
pub use steppable::Steppable;
pub use text::{
    count, excerpt, first_characters, inert, is_unsafe_to_print, sentence, start_within,
};
pub use unknown::UnknownGame;
pub use verify::{
    CheckedTurn, Claim, Claims, Disclosure, Finding, Pins, PlanSummary, Problem, Replay,
    ReplyCount, SeatSigning, Standing, Status, Verdict, Verifier, replay,
};
pub use withhold::{HELD_BACK, withhold};

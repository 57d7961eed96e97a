//! What the log needs to know of a game.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Digest, Header, Json, Key, Message, Reply, SeatInput};

/// One game's rules, as a deterministic state machine.
///
/// This is all that replay needs. To be played by a referee, it is also [`Playable`](crate::Playable).
/// No associated type may serialise a float, a `usize`, or anything in hash-map order.
pub trait Game: Sized + Send + 'static {
    /// The header's `game`.
    const NAME: &'static str;
    /// The header's `rules`. A released version never changes.
    const RULES: i64;
    /// Set, with [`Game::rules`], if this type also plays later versions, which add to the set-up.
    const LATEST_RULES: i64 = Self::RULES;
    /// Whether each turn has a `key`. If not, [`Game::apply`] gets the header's.
    const TURNS_HAVE_KEYS: bool = true;
    /// Whether each turn records its `events`.
    const TURNS_HAVE_EVENTS: bool = true;
    /// Whether a player signs each reply. If not, it signs a running hash of its inputs.
    const SIGNS_REPLIES: bool = true;
    /// Set if one game decides how the next may begin. Only then is a game kept until its log has
    /// been checked against the others.
    const CHECK_SUCCESSOR: Option<SuccessorCheck<Self>> = None;

    type Setup: Serialize + DeserializeOwned + Send;
    type Inputs: Serialize + DeserializeOwned;
    type Events: Serialize;
    /// What a turn's `state` is the hash of.
    type State: Serialize;
    type Outcome: Serialize;
    /// The prompts and replies behind one record's inputs.
    type Transcript;

    /// The version of the rules that a set-up needs, which its header must name.
    fn rules(_setup: &Self::Setup) -> i64 {
        Self::RULES
    }

    /// Starts a game, or says why the header is not that of one.
    fn start(header: &Header<Self::Setup>) -> Result<Self, Message>;

    /// Plays one turn record. Illegal inputs leave the game as it was.
    /// It is never called once there is an outcome.
    fn apply(&mut self, inputs: &Self::Inputs, key: &Key) -> Result<Self::Events, Message>;

    fn state(&self) -> &Self::State;

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Self::Outcome>;

    /// How many decisions of players one record's inputs hold.
    fn decisions(inputs: &Self::Inputs) -> u32;

    /// Those of a record's decisions that its transcript does not bear out.
    fn untraced(_transcript: &Self::Transcript) -> Untraced {
        Untraced::default()
    }

    /// A sentence that says how the game ended.
    fn describe(header: &Header<Self::Setup>, outcome: &Self::Outcome) -> Message;

    /// What the verdict adds about which things a replay of this game does and does not check.
    fn scope() -> Option<Message> {
        None
    }

    /// The script that is this game's rules, if the log carries one.
    fn script(&self) -> Option<CarriedScript> {
        None
    }

    /// Whether a fault says only that the game passed a limit, and so that its log is unreadable.
    fn is_past_limit(_fault: &Message) -> bool {
        false
    }

    /// Reads a record's inputs. A game overrides this to name the seat whose input is malformed.
    fn read_inputs(inputs: Json<'_>) -> Result<Self::Inputs, Message> {
        inputs.decode("inputs")
    }

    /// Takes note of the header's private part, where it is disclosed. A game that has prompts
    /// keeps its [`Instructions`](crate::Instructions) here, for the referee too.
    fn audit_header(
        &mut self,
        _header: &Header<Self::Setup>,
        _private: Json<'_>,
    ) -> Result<(), Message> {
        Ok(())
    }

    /// Checks a turn's inputs against its recorded replies, before they are applied.
    /// `None` if that cannot be done: a part is withheld, or its version is unknown.
    fn audit_turn(
        &mut self,
        _inputs: &Self::Inputs,
        _private: Option<Json<'_>>,
    ) -> Result<Option<Self::Transcript>, Message> {
        Ok(None)
    }

    /// What a record's inputs have of one seat, in order, before they are checked or applied.
    /// By default that is an input which nobody can sign.
    fn seat_inputs(&self, _inputs: &Self::Inputs, _seat: usize) -> Vec<SeatInput> {
        vec![SeatInput::Own(String::new())]
    }

    /// All that a player must know of the game to make an input of its own reply, as canonical JSON.
    /// The seat is sent it, and signs its hash.
    fn reply_form(&self, _seat: usize) -> String {
        "null".into()
    }

    /// Whether the rules keep this input of a seat's out of the next record.
    fn refuses(&self, _seat: usize, _input: Json<'_>) -> bool {
        false
    }

    /// A seat's replies in a transcript, in order, each with the hash of its prompt.
    fn seat_replies(_transcript: &Self::Transcript, _seat: usize) -> Vec<(Digest, &Reply)> {
        Vec::new()
    }

    /// If roles are dealt: each seat's, as a place in the pool. A plan may seat its players by them.
    fn roles(_header: &Header<Self::Setup>) -> Vec<usize> {
        Vec::new()
    }

    /// How the seats stand, in a sentence, for a game that was stopped or does not count.
    fn standings(&self, _header: &Header<Self::Setup>) -> Option<Message> {
        None
    }
}

/// Checks that the second game may follow the first, which is finished, in a season. It may add a
/// sentence to the verdict.
pub type SuccessorCheck<G> = fn(Headed<'_, G>, Headed<'_, G>) -> Result<Option<Message>, Message>;
type Headed<'a, G> = (&'a Header<<G as Game>::Setup>, &'a G);

/// Rules that came with a log, and are no part of Gyoji. The name and the title are its own words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CarriedScript {
    /// The SHA-256 of its source.
    pub hash: Digest,
    pub name: String,
    pub title: String,
    /// What a verdict's lead adds, so that nobody takes it for a built-in game.
    #[serde(skip)]
    pub caveat: Option<Message>,
}

/// Counts of decisions that could not be traced to a prompt and a reply, though their record has a
/// transcript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Untraced {
    /// Of players whose answers are not recorded as replies: programs and bots, in real time.
    pub without_replies: u32,
    /// Those that need a reply which is abridged or withheld.
    pub incomplete: u32,
}

/// Why a finished game takes no more turns.
pub fn game_over() -> Message {
    message!("game.over", "the game is over")
}

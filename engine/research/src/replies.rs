//! The replies that a log records, each with the whole prompt that it answered.

use gyoji_core::{Digest, Exchange, Prompt, Replay, Reply, TurnGame};

pub struct RecordedReply<'a> {
    /// The turn, from 1, or in real time the tick.
    pub turn: u32,
    pub seat: usize,
    /// As the game builds it again. It counts only if it has the recorded hash.
    pub prompt: Option<&'a Prompt>,
    pub prompt_hash: Option<Digest>,
    pub reply: &'a Reply,
    /// Why it was not played, if it was not.
    pub rejection: Option<&'a str>,
    /// Whether more was played than the log has of it.
    pub is_abridged: bool,
}

/// [`Results::each_reply`](crate::Results::each_reply) for a game whose transcript is a list of
/// [`Exchange`]s. Those keep no briefing, and only the start of a long prompt, so this plays the game
/// once more. `open` begins a turn as the verifier does, given the game as it stands and the
/// transcript of the turn before.
pub fn each_exchange<G: TurnGame<Attempt = Exchange>>(
    replay: &Replay<G>,
    open: impl Fn(&G, Option<&G::Transcript>) -> Option<G::Turn>,
    take: &mut dyn FnMut(RecordedReply<'_>),
) {
    let (mut game, mut last) = (replay.restart(), None);
    for (number, record) in (1..).zip(&replay.turns) {
        let mut live = game.as_ref().and_then(|game| Some((game, open(game, last)?)));
        for exchange in record.transcript.iter().flat_map(G::attempts) {
            let seat = exchange.seat as usize;
            if let Some(reply) = &exchange.reply {
                let request = live.as_ref().and_then(|(game, turn)| game.request(turn, seat));
                take(RecordedReply {
                    turn: number,
                    seat,
                    prompt: request.as_ref().map(|request| &request.prompt),
                    prompt_hash: Some(exchange.prompt_hash),
                    reply,
                    rejection: exchange.rejection.as_deref(),
                    is_abridged: false,
                });
            }
            let Some((game, turn)) = &mut live else { continue };
            if let Some(reply) = &exchange.reply {
                game.submit(turn, seat, reply.clone());
            } else if let Some(silence) = &exchange.silence {
                game.forfeit(turn, seat, silence.why, silence.words.clone());
            }
        }
        last = record.transcript.as_ref();
        game.take_if(|game| game.apply(&record.inputs, &record.key).is_err());
    }
}

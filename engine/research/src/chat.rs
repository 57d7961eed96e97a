//! Training data: a row for each recorded reply of any game, with its prompt and its seat's outcome.

use std::ops::AddAssign;

use gyoji_core::{Digest, Disclosure, Prompt, Replay};
use serde::{Serialize, Serializer};

use crate::{
    Reason, RecordedReply, Results, Schema, Table,
    column::{CellType, CellValue, ColumnType},
    table,
};

/// What gives no rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Omitted {
    pub games_without_transcript: u64,
    /// Records whose private part is withheld. Nothing shows how many replies each had.
    pub withheld_turns: u64,
    /// Records whose private part is disclosed, but could not be checked.
    pub unchecked_turns: u64,
    pub abridged_replies: u64,
    /// Those whose prompt cannot be built again, since it needs a reply that is withheld or abridged.
    pub unconfirmed_replies: u64,
}

impl AddAssign for Omitted {
    fn add_assign(&mut self, more: Self) {
        self.games_without_transcript += more.games_without_transcript;
        self.withheld_turns += more.withheld_turns;
        self.unchecked_turns += more.unchecked_turns;
        self.abridged_replies += more.abridged_replies;
        self.unconfirmed_replies += more.unconfirmed_replies;
    }
}

/// A prompt in the form that chat templates take.
struct Messages<'a>(&'a Prompt);

impl Serialize for Messages<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Message<'a> {
            role: &'a str,
            content: &'a str,
        }
        let messages = [("system", &self.0.system), ("user", &self.0.user)];
        serializer.collect_seq(messages.map(|(role, content)| Message { role, content }))
    }
}

impl CellType for Messages<'static> {
    const HOLDS: ColumnType = ColumnType::Messages;
}

impl CellValue for Messages<'_> {
    type Type = Messages<'static>;
}

/// What the rows of one game share. The lists are by seat.
struct Finished<'a> {
    digest: Digest,
    name: &'static str,
    script: Option<&'a str>,
    unrated: Option<Reason>,
    places: Vec<u32>,
    winners: Vec<usize>,
    scores: Vec<i64>,
}

impl<'a> Finished<'a> {
    fn of<G: Results>(replay: &'a Replay<G>) -> Option<Self> {
        Some(Self {
            digest: replay.verdict.digest?,
            name: G::NAME,
            script: replay.verdict.script.as_ref().map(|script| script.name.as_str()),
            unrated: G::rated(replay).err().map(|unfit| unfit.why),
            places: G::seat_results(replay)?.iter().map(|own| own.place).collect(),
            winners: G::winners(replay),
            scores: G::scores(replay)?,
        })
    }
}

fn table(row: Option<(&Finished<'_>, u32, &Prompt, &RecordedReply<'_>)>) -> Table {
    let row = row.map(|row @ (.., said)| (row, said.reply.usage, said.reply.reported.as_deref()));
    table!("chat", for ((game, attempt, prompt, said), usage, report) in row => {
        game: game.digest,
        game_name: game.name,
        script: game.script,
        unrated: game.unrated,
        turn: said.turn,
        seat: said.seat,
        attempt: attempt,
        messages: Messages(prompt),
        reply: said.reply.text,
        answer: said.reply.without_reasoning(),
        reasoning: said.reply.reasoning(),
        finish: said.reply.finish,
        legal: said.rejection.is_none(),
        rejection: said.rejection,
        place: game.places[said.seat],
        won: game.winners.contains(&said.seat),
        score: game.scores[said.seat],
        answered_by: report.map(|report| &report.model),
        host: report.map(|report| &report.host),
        input_tokens: usage.input_tokens,
        output_tokens: usage.output_tokens,
        reasoning_tokens: report.map(|report| report.reasoning_tokens),
        cached_tokens: report.map(|report| report.cached_tokens),
        cost_micros: usage.cost_micros,
        milliseconds: usage.milliseconds,
    })
}

/// It has no nulls, since Hugging Face's `datasets` fails on a column whose first block is all null.
pub fn schema() -> Schema {
    table(None).schema.without_nulls()
}

/// Gives `take` the rows of a verified log one at a time, since one game's prompts may be too many
/// to keep. [`schema`] reads them.
pub fn each_row<G: Results>(replay: &Replay<G>, take: &mut dyn FnMut(&str)) -> Omitted {
    let mut omitted = Omitted::default();
    let Some(game) = Finished::of(replay) else { return omitted };
    for turn in replay.turns.iter().filter(|turn| turn.transcript.is_none()) {
        omitted.withheld_turns += u64::from(turn.disclosure == Disclosure::Withheld);
        omitted.unchecked_turns += u64::from(turn.disclosure == Disclosure::Disclosed);
    }
    if replay.turns.iter().all(|turn| turn.transcript.is_none()) {
        omitted.games_without_transcript = (omitted == Omitted::default()).into();
        return omitted;
    }
    // By seat, the turn of its latest reply, and which try that was.
    let mut latest = vec![None; game.places.len()];
    G::each_reply(replay, &mut |said| {
        let earlier = latest[said.seat].filter(|&(turn, _)| turn == said.turn);
        let attempt = earlier.map_or(1, |(_, attempt)| attempt + 1);
        latest[said.seat] = Some((said.turn, attempt));
        match said.prompt.filter(|prompt| Some(prompt.hash()) == said.prompt_hash) {
            _ if said.is_abridged => omitted.abridged_replies += 1,
            None => omitted.unconfirmed_replies += 1,
            Some(prompt) => take(&table(Some((&game, attempt, prompt, &said))).rows),
        }
    });
    omitted
}

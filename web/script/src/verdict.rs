//! Reads a verdict back from its JSON, for the components that show one.

use gyoji_core::{
    Claims, Digest, Finding, Kind, Message, Place, PlanSummary, Player, Problem, Sentence, Signer,
    Standing, Status, Verdict,
};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct Written {
    status: Status,
    digest: Option<Digest>,
    signer: Option<Signer>,
    header: Option<Digest>,
    problem: Option<Problem>,
    game: Option<String>,
    seats: Vec<Seat>,
    turns: u32,
    plan: Option<Place>,
    lead: Option<String>,
    lead_data: Option<Message>,
    claims: BTreeMap<String, Claim>,
}

#[derive(Deserialize)]
struct Seat {
    kind: Kind,
    name: String,
    key: Option<Signer>,
}

#[derive(Deserialize)]
struct Claim {
    status: Standing,
    detail: String,
    data: Message,
}

/// A message's JSON has no English, which a verdict gives beside it.
fn whole(english: &str, data: Message) -> Message {
    Sentence::from((english.to_owned(), data)).0
}

/// As much of it as a replay shows. `game` is the name of the game whose verifier wrote it.
pub fn read(json: &str, game: &'static str) -> Option<Verdict> {
    let mut written: Written = serde_json::from_str(json).ok()?;
    let mut claim = |name| {
        let Claim { status, detail, data } = written.claims.remove(name)?;
        Some(Finding { status, data: whole(&detail, data), detail })
    };
    let mut verdict = Verdict::unreadable(Message::verbatim(""));
    verdict.claims = Claims {
        rules: claim("rules")?,
        dice: claim("dice")?,
        header: claim("header"),
        digest: claim("digest")?,
        signer: claim("signer")?,
        previous: claim("previous")?,
        replies: claim("replies")?,
        plan: claim("plan")?,
        sealed: claim("sealed")?,
        seats: claim("seats")?,
    };
    let player = |Seat { kind, name, key }| Player { key, ..Player::new(name, kind) };
    verdict.status = written.status;
    verdict.digest = written.digest;
    verdict.signer = written.signer;
    verdict.header = written.header;
    verdict.problem = written.problem.map(|it| Problem { data: whole(&it.message, it.data), ..it });
    verdict.game = written.game.map(|_| game);
    verdict.seats = written.seats.into_iter().map(player).collect();
    verdict.turns = written.turns;
    verdict.plan = written.plan.map(|place| PlanSummary { place, amended_after: None });
    verdict.lead_data = written.lead.zip(written.lead_data).map(|(lead, data)| whole(&lead, data));
    Some(verdict)
}

//! What a script's game gives to the ratings and the tables.

use gyoji_core::{Digest, Game, Header, Replay, TurnGame, Usage, canonical};
use gyoji_research::{
    Contest, FilledIn, Rated, RatingMethod, RecordedReply, Results, SeatResult, Table, Unfit,
    each_exchange, listed,
    scores::{Conditions, LEGS_NOTE, Scored},
    table,
};
use gyoji_simple::Input;

use crate::{ScriptGame, Setup, Transcript};

impl Setup {
    /// Tells these conditions from any others.
    pub fn digest(&self, seats: usize) -> Digest {
        Digest::of(canonical(&(self, seats as u32)).as_bytes())
    }
}

impl ScriptGame {
    /// What its game is rated under. `header` is its own.
    pub fn conditions(&self, Header { setup, .. }: &Header<Setup>) -> Conditions {
        let (script, options) = (self.program(), setup.options.iter());
        Conditions {
            conditions: setup.digest(self.seats()),
            hash: script.hash,
            name: script.info.name.clone(),
            title: script.info.title.clone(),
            options: options.map(|(name, value)| (name.clone(), value.to_value())).collect(),
            seats: self.seats(),
        }
    }
}

impl Results for ScriptGame {
    const RATING: RatingMethod = RatingMethod::Scores;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let places = replay.finished()?.outcome()?.places;
        Some(Input::results(replay.turns.iter().flat_map(|turn| &turn.inputs), &places))
    }

    /// A player that plays alone beats nobody.
    fn winners(replay: &Replay<Self>) -> Vec<usize> {
        let places =
            replay.finished().and_then(Game::outcome).map(|it| it.places).unwrap_or_default();
        let first = Vec::from_iter((0..places.len()).filter(|&seat| places[seat] == 1));
        if first.len() == 1 && places.len() > 1 { first } else { Vec::new() }
    }

    fn rated(replay: &Replay<Self>) -> Result<Rated, Unfit> {
        let contest = Contest::of(replay)?;
        scored(replay, contest).map(Rated::Scores).ok_or(Unfit::unverified(replay))
    }

    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>> {
        Some(replay.finished()?.outcome()?.scores)
    }

    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>)) {
        let open = |game: &Self, last: Option<&Transcript>| {
            let (briefing, _) = game.audit.as_ref()?;
            Some(game.open_turn(&replay.header()?.setup, briefing, last))
        };
        each_exchange(replay, open, take);
    }

    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        tables_of_verified(file, replay).ok_or(Unfit::unverified(replay))
    }
}

fn legs(header: &Header<Setup>) -> u32 {
    let noted = header.meta.as_ref().and_then(|notes| notes.json().get(LEGS_NOTE)?.integer());
    noted.and_then(|legs| legs.try_into().ok()).unwrap_or(1)
}

fn scored(replay: &Replay<ScriptGame>, contest: Contest) -> Option<Scored> {
    let (header, game) = (replay.header()?, replay.finished()?);
    let hashes = replay.input_hashes().chain([Digest::of(game.state().text().as_bytes())]);
    Some(Scored {
        conditions: game.conditions(header),
        contest,
        scores: game.outcome()?.scores,
        seed_hash: header.seed_hash,
        legs: legs(header),
        course: Digest::of(&Vec::from_iter(hashes.flat_map(|hash| hash.0))),
    })
}

fn tables_of_verified(file: &str, replay: &Replay<ScriptGame>) -> Option<Vec<Table>> {
    let (header, game, verdict) = (replay.header()?, replay.finished()?, &replay.verdict);
    let (digest, outcome, of) = (verdict.digest?, game.outcome()?, game.conditions(header));
    let (results, winners) = (ScriptGame::seat_results(replay)?, ScriptGame::winners(replay));
    let (unrated, answered_by) = (Contest::of(replay).err().map(|it| it.why), replay.answered_by());
    let (players, qualified) = (&header.seats, unrated.is_none());
    let games = table!("script_games", for () in [()] => {
        game: digest,
        qualified: qualified,
        conditions: of.conditions,
        file: file,
        script: of.hash,
        name: of.name,
        title: of.title,
        options: canonical(&header.setup.options),
        seats: of.seats,
        deal: header.seed_hash,
        legs: legs(header),
        signer: verdict.signer,
        started: header.meta.as_ref().and_then(|notes| notes.json().get("started")?.string()),
        turns: verdict.turns,
        summary: outcome.summary,
        fallbacks: results.iter().map(|own| own.missed).sum::<u32>(),
        replies_checked: verdict.replies.checked,
        unrated: unrated,
    });
    let seats = table!("script_seats", for (seat, player) in players.iter().enumerate() => {
        game: digest,
        qualified: qualified,
        conditions: of.conditions,
        deal: header.seed_hash,
        seat: seat,
        player: player.name,
        identity: FilledIn,
        kind: player.kind,
        score: outcome.scores[seat],
        place: outcome.places[seat],
        won: winners.contains(&seat),
        moves: results[seat].asked,
        fallbacks: results[seat].missed,
        answered_by: listed(&answered_by[seat].models),
        host: listed(&answered_by[seat].hosts),
    });
    let turns = (1_u32..).zip(game.history().iter().zip(&replay.turns));
    let moves = turns.flat_map(|(turn, (moves, record))| {
        moves.iter().map(move |played| {
            let seat = played.seat as usize;
            (turn, seat, played, record.transcript.as_ref().map(|it| usages(it, seat)))
        })
    });
    let moves = table!("script_moves", for (turn, seat, played, usages) in moves => {
        game: digest,
        qualified: qualified,
        conditions: of.conditions,
        turn: turn,
        seat: seat,
        player: players[seat].name,
        identity: FilledIn,
        kind: players[seat].kind,
        move: played.chosen.text(),
        source: if played.absence.is_some() { "fallback" } else { "player" },
        why: played.absence,
        replies: usages.as_ref().map(Vec::len),
        input_tokens: total(&usages, |it| it.input_tokens),
        output_tokens: total(&usages, |it| it.output_tokens),
        milliseconds: total(&usages, |it| Some(it.milliseconds)),
        cost_micros: total(&usages, |it| it.cost_micros),
    });
    Some(vec![games, seats, moves])
}

fn usages(transcript: &Transcript, seat: usize) -> Vec<Usage> {
    ScriptGame::seat_replies(transcript, seat).iter().map(|(_, reply)| reply.usage).collect()
}

/// `None` if no reply records it.
fn total(usages: &Option<Vec<Usage>>, part: fn(&Usage) -> Option<u32>) -> Option<u64> {
    usages.iter().flatten().filter_map(part).map(u64::from).reduce(|sum, more| sum + more)
}

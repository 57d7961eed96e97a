//! What a page shows of a game that is written as a script.

mod figures;
mod painter;

use gyoji_core::{Game, Replay, Sentence, excerpt, inert, message};
use gyoji_script::{Outcome, ScriptGame};

use crate::{Contents, Moment, Phrase, Row, Scene, ScriptLabel, Standings, contents::Summarised};
use painter::Painter;

impl Summarised for ScriptGame {
    const TITLE: Option<&'static str> = None;
    const JAPANESE: &'static str = gyoji_script::JAPANESE;

    type Succession = ();

    fn succession(_: &Replay<Self>) -> Option<()> {
        Some(())
    }

    fn contents(replay: Replay<Self>, _: Vec<Self>) -> Option<Contents> {
        let (header, game, turns) = (replay.header()?, replay.latest()?, replay.verdict.turns);
        let (of, outcome) = (game.conditions(header), replay.finished().and_then(Game::outcome));
        let (headline, result) = outcome.as_ref().map_or_else(|| under_way(turns), ended);
        let says = |words: &String| Moment {
            when: Sentence(message!("summary.turn", "Turn {turn}", turn = turns)),
            words: Sentence(message!(
                "summary.script_says",
                "The script says: \"{words}\"",
                words = inert(words)
            )),
            fragment: format!("turn={turns}"),
        };
        // No page shows the contents of a log that is not sound, so its script is not run again.
        let scene = replay.verdict.status.is_sound().then(|| scene(game, outcome.as_ref()));
        Some(Contents {
            script: Some(ScriptLabel {
                conditions: of.conditions,
                hash: of.hash,
                options: excerpt(&of.options_in_words()),
                title: inert(&of.title),
                seats: of.seats,
            }),
            headline,
            result,
            scene: scene.unwrap_or_default(),
            standings: standings(game.seats(), outcome.as_ref()),
            moments: outcome.iter().flat_map(|it| &it.summary).map(says).collect(),
            ..Contents::default()
        })
    }
}

/// What the script draws for an onlooker, or else the scores.
fn scene(game: &ScriptGame, outcome: Option<&Outcome>) -> Scene {
    let (script, painter) = (game.program(), Painter { seats: game.seats() });
    let picture = script.exports("draw").then(|| script.picture(game.state(), None, game.seats()));
    let own = picture.and_then(Result::ok).and_then(|picture| painter.picture(&picture));
    own.or_else(|| Some(painter.scores(&outcome?.scores))).map_or(Scene::Blank, Scene::Sketch)
}

fn ended(Outcome { places, scores, .. }: &Outcome) -> (Option<Phrase>, Option<Phrase>) {
    let first = Vec::from_iter((0..places.len()).filter(|&seat| places[seat] == 1));
    let (winner, score) = (Phrase::seat(first[0]), scores[first[0]]);
    let (headline, result) = match (first.len(), places.len()) {
        (1, 1) => (
            message!("summary.scores", "{winner} scores {score}", winner, score),
            message!("summary.scored", "{winner} scores {score}.", winner, score),
        ),
        (1, seats) => (
            match (seats, Phrase::seat(usize::from(first[0] == 0))) {
                (2, loser) => message!("summary.beats", "{winner} beats {loser}", winner, loser),
                _ => message!("summary.wins", "{winner} wins", winner),
            },
            message!("summary.wins_score", "{winner} wins with a score of {score}.", winner, score),
        ),
        (tied, _) => (
            match (tied, Phrase::seat(first[1])) {
                (2, other) => message!("summary.tie", "{winner} and {other} tie", winner, other),
                _ => message!("summary.many_tie", "{tied} players tie", tied),
            },
            message!("summary.tie_score", "A tie, with a score of {score}.", score),
        ),
    };
    (Phrase::of(headline), Phrase::of(result))
}

fn under_way(turns: u32) -> (Option<Phrase>, Option<Phrase>) {
    let (headline, result) = match turns {
        0 => (
            message!("summary.begun", "The game has just begun"),
            message!("summary.no_turn", "It has just begun."),
        ),
        _ => (
            message!("summary.under_way", "No result yet, after {turns turn}", turns),
            message!("summary.no_result", "No result yet, after {turns turn}.", turns),
        ),
    };
    (Phrase::of(headline), Phrase::of(result))
}

/// A game has no scores until it ends.
fn standings(seats: usize, outcome: Option<&Outcome>) -> Standings {
    let mut seats = Vec::from_iter(0..seats);
    seats.sort_by_key(|&seat| outcome.map(|it| it.places[seat]));
    let score = |seat: usize| outcome.map(|it| it.scores[seat].to_string());
    let row = |seat| Row { seat, values: score(seat).into_iter().collect() };
    Standings {
        are_seats_numbered: false,
        columns: outcome.iter().map(|_| Sentence(message!("summary.score", "Score"))).collect(),
        rows: seats.into_iter().map(row).collect(),
    }
}

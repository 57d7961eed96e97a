//! What a page shows of a match of Skirmish.

use std::cmp::Reverse;

use gyoji_core::{Replay, Sentence, message};
use gyoji_skirmish::{CELL, Ending, Match, Outcome, Slot, Story, clock};

use crate::{Contents, Moment, Phrase, Row, Scene, Standings, Unit, contents::Summarised};

/// The most squares that a picture of the map has, across or down.
const SQUARES_MAX: usize = 44;

impl Summarised for Match {
    const TITLE: Option<&'static str> = Some("Skirmish");
    const JAPANESE: &'static str = gyoji_skirmish::JAPANESE;

    type Succession = ();

    fn succession(_: &Replay<Self>) -> Option<()> {
        Some(())
    }

    fn still(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn contents(mut replay: Replay<Self>, stills: Vec<Self>) -> Option<Contents> {
        let story = Story::new(&mut replay, stills)?;
        let (headline, result) = story.outcome.as_ref().map(ended).unwrap_or_default();
        Some(Contents {
            headline,
            result,
            scene: field(story.latest()),
            standings: standings(&story),
            moments: moments(&story),
            ..Contents::default()
        })
    }
}

fn ended(outcome: &Outcome) -> (Option<Phrase>, Option<Phrase>) {
    let time = clock(outcome.game_ms);
    let Some(winner) = outcome.winner.map(|seat| seat as usize) else {
        let [one, two] = [0, 1].map(Phrase::seat);
        return (
            Phrase::of(message!("summary.draw_between", "{one} and {two} draw", one, two)),
            Phrase::of(message!("summary.draw", "A draw at {time}.", time)),
        );
    };
    let [winner, loser] = [winner, 1 - winner].map(Phrase::seat);
    let result = match outcome.ending {
        Ending::Time => {
            message!("summary.wins_on_time", "{winner} wins at the time limit.", winner)
        }
        Ending::Destruction => {
            message!("summary.wins_at", "{winner} wins at {time}.", winner, time)
        }
    };
    (
        Phrase::of(message!("summary.beats", "{winner} beats {loser}", winner, loser)),
        Phrase::of(result),
    )
}

fn field(game: &Match) -> Scene {
    let map = &game.setup().map;
    let corner = map.corner();
    let step = (2 * corner.x.max(corner.y) as usize + 1).div_ceil(SQUARES_MAX);
    let ground = |mark| if "#~T".contains(mark) { mark } else { '.' };
    let row = |row: &String| row.chars().step_by(step).map(ground).collect();
    let tenths = |along: i32| (along + CELL / 2) * 10 / (CELL * step as i32);
    let units = Slot::BOTH.into_iter().flat_map(|slot| {
        game.world().own(slot).map(move |unit| Unit {
            seat: slot as usize,
            at: (tenths(corner.x * CELL + unit.at.x), tenths(corner.y * CELL - unit.at.y)),
            is_building: unit.kind.is_building(),
        })
    });
    Scene::Field { rows: map.rows.iter().step_by(step).map(row).collect(), units: units.collect() }
}

fn standings(story: &Story) -> Standings {
    let (game, mut slots) = (story.latest(), Slot::BOTH);
    let winner = story.outcome.as_ref().and_then(|outcome| outcome.winner);
    slots.sort_by_key(|&slot| Reverse((winner == Some(slot as u32), game.sample(slot).score)));
    let row = |slot: Slot| {
        let sample = game.sample(slot);
        let buildings = game.world().own(slot).filter(|unit| unit.kind.is_building()).count();
        let values = [sample.score, buildings as i32, sample.soldiers];
        Row { seat: slot as usize, values: values.map(|value| value.to_string()).into() }
    };
    let columns = [
        message!("summary.score", "Score"),
        message!("summary.buildings", "Buildings"),
        message!("summary.soldiers", "Soldiers"),
    ];
    Standings {
        are_seats_numbered: false,
        columns: columns.map(Sentence).into(),
        rows: slots.map(row).into(),
    }
}

fn moments(story: &Story) -> Vec<Moment> {
    let moments = story.key_moments().into_iter().map(|moment| Moment {
        when: Sentence(gyoji_core::Message::verbatim(clock(
            moment.tick * story.header.setup.tick_ms,
        ))),
        words: Sentence(moment.words),
        fragment: format!("turn={}", moment.tick),
    });
    moments.collect()
}

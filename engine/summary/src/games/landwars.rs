//! What a page shows of a game of Land Wars.

use gyoji_core::{Game, Replay, Sentence, message};
use gyoji_landwars::{Cell, Handover, Holdings, LandWars, Outcome, Seat, Story, TURNS};

use crate::{Contents, Moment, Phrase, Quote, Row, Scene, Standings, contents::Summarised};

const TALK_MAX: usize = 4;

impl Summarised for LandWars {
    const HAS_SEASONS: bool = true;
    const IS_ANALYSED: bool = true;
    const TITLE: Option<&'static str> = Some("Land Wars");
    const JAPANESE: &'static str = gyoji_landwars::JAPANESE;

    type Succession = Handover;

    fn succession(replay: &Replay<Self>) -> Option<Handover> {
        Some(replay.latest()?.handover(replay.header()?))
    }

    fn contents(replay: Replay<Self>, _: Vec<Self>) -> Option<Contents> {
        let story = Story::new(&replay)?;
        let (setup, state) = (&story.header.setup, story.latest.state());
        let outcome = story.outcome.as_ref();
        let rows = outcome.map_or_else(|| state.standings(Seat::ALL), |outcome| outcome.standings);
        let (headline, result) = match outcome {
            Some(outcome) => ended(outcome),
            None => under_way(&rows, story.latest.turns_played()),
        };
        let owner = |cell| state.board.owner(cell).map_or_else(|| ".".into(), |it| it.to_string());
        let resources = Cell::all().filter(|&cell| state.board.is_resource(cell));
        let quotes = quotes(&story);
        Some(Contents {
            title: None,
            script: None,
            headline,
            result,
            scene: Scene::Hexes {
                owners: Cell::all().map(owner).collect(),
                troops: Cell::all().map(|cell| state.board.troops(cell)).collect(),
                resources: resources.map(Cell::index).collect(),
            },
            standings: standings(rows),
            moments: moments(&story),
            talk: latest_talk(&quotes),
            words: Quote::longest_of_each(&quotes, Seat::COUNT),
            eliminated: outcome.and_then(|outcome| outcome.eliminated).map(Seat::index),
            immune: setup.immune.map(Seat::index),
            newcomer: setup.newcomer.as_ref().map(|newcomer| newcomer.seat.index()),
        })
    }
}

fn ended(outcome: &Outcome) -> (Option<Phrase>, Option<Phrase>) {
    let Some((winner, eliminated)) = outcome.winner.zip(outcome.eliminated) else {
        return (
            Phrase::of(message!("summary.no_winner", "Nobody wins")),
            Phrase::of(message!("summary.unqualified", "No winner: the game does not qualify.")),
        );
    };
    let [winner, eliminated] = [winner, eliminated].map(|seat| Phrase::seat(seat.index()));
    let cells = outcome.standings[0].territories;
    (
        Phrase::of(message!(
            "summary.wins_cells",
            "{winner} wins with {cells cell}",
            winner,
            cells
        )),
        Phrase::of(message!(
            "summary.wins_and_eliminated",
            "{winner} wins with {cells cell}, and {eliminated} is eliminated.",
            winner,
            cells,
            eliminated
        )),
    )
}

fn under_way(rows: &[Holdings], turns: u32) -> (Option<Phrase>, Option<Phrase>) {
    let headline = match turns {
        0 => message!("summary.begun", "The game has just begun"),
        _ if rows[0].territories == rows[1].territories => message!(
            "summary.level",
            "Level at the top after {turns} of {all} turns",
            turns,
            all = TURNS
        ),
        _ => message!(
            "summary.ahead",
            "{leader} holds the most land after {turns} of {all} turns",
            leader = Phrase::seat(rows[0].seat.index()),
            turns,
            all = TURNS
        ),
    };
    let result = match turns {
        0 => message!("summary.no_turn", "It has just begun."),
        _ => message!("summary.no_result", "No result yet, after {turns turn}.", turns),
    };
    (Phrase::of(headline), Phrase::of(result))
}

fn standings(rows: [Holdings; Seat::COUNT]) -> Standings {
    let columns = [
        message!("summary.cells", "Cells"),
        message!("summary.resources", "Resources"),
        message!("summary.troops", "Troops"),
    ];
    let row = |Holdings { seat, territories, resources, troops, .. }| Row {
        seat: seat.index(),
        values: [territories, resources, troops].map(|value| value.to_string()).into(),
    };
    Standings {
        are_seats_numbered: true,
        columns: columns.map(Sentence).into(),
        rows: rows.map(row).into(),
    }
}

fn moments(story: &Story) -> Vec<Moment> {
    let moments = story.key_moments().into_iter().map(|moment| {
        let (turn, battle) = (moment.turn, moment.attack.map(|it| format!("&battle={it}")));
        Moment {
            when: Sentence(message!("summary.turn", "Turn {turn}", turn)),
            words: Sentence(moment.words),
            fragment: format!("turn={turn}{}", battle.unwrap_or_default()),
        }
    });
    moments.collect()
}

fn quotes(story: &Story) -> Vec<Quote> {
    let mut quotes = Vec::new();
    for (turn, chapter) in (1..).zip(&story.chapters) {
        for (seat, input) in chapter.inputs.iter() {
            quotes.extend(input.sheet().into_iter().flat_map(|sheet| &sheet.messages).map(|it| {
                Quote {
                    to: Seat::new(it.to).map(Seat::index),
                    ..Quote::new(seat.index(), turn, &it.text)
                }
            }));
        }
    }
    quotes
}

/// From the last turn on which anyone wrote, the longest messages of different players.
fn latest_talk(quotes: &[Quote]) -> Vec<Quote> {
    let last_turn = quotes.chunk_by(|one, next| one.turn == next.turn).next_back();
    let mut talk = Quote::longest_of_each(last_turn.unwrap_or_default(), Seat::COUNT);
    talk.sort_by_key(|quote| std::cmp::Reverse(quote.text.len()));
    talk.truncate(TALK_MAX);
    talk
}

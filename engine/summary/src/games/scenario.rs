//! What a page shows of a game of a scenario.

use gyoji_core::{Replay, Sentence, excerpt, message};
use gyoji_scenario::{Event, Eyes, Outcome, Play, Story, Timeline};

use crate::{Contents, Moment, Phrase, Quote, Row, Scene, Standings, contents::Summarised};

const TALK_MAX: usize = 4;
const RING_MAX: usize = 16;

impl Summarised for Play {
    const HAS_SPOILERS: bool = true;
    const TITLE: Option<&'static str> = None;
    const JAPANESE: &'static str = gyoji_scenario::JAPANESE;

    type Succession = ();

    fn succession(_: &Replay<Self>) -> Option<()> {
        Some(())
    }

    fn contents(replay: Replay<Self>, _: Vec<Self>) -> Option<Contents> {
        let story = Story::new(&replay)?;
        let (scenario, opening) = (&story.header.setup.scenario, opening_talk(&story));
        let characters = scenario.members().iter().map(|id| excerpt(scenario.name_of(id)));
        // A phrase takes its braces for players, and a title is its author's own text.
        let ending = |it: &Outcome| excerpt(&it.title).replace('{', "(").replace('}', ")");
        let ending = story.outcome.as_ref().map(ending);
        Some(Contents {
            title: Some(excerpt(&scenario.title)),
            headline: None,
            result: ending.and_then(|title| {
                Phrase::of(message!("summary.ending", "The ending: {title}.", title))
            }),
            scene: Scene::Ring { characters: characters.take(RING_MAX).collect() },
            standings: story.outcome.as_ref().map(|it| cast(&story, it)).unwrap_or_default(),
            moments: moments(&story),
            words: Quote::longest_of_each(&opening, story.header.seats.len()),
            talk: opening.into_iter().take(TALK_MAX).collect(),
            ..Contents::default()
        })
    }
}

/// What was said aloud before anybody died, and so tells nothing of how it went.
fn opening_talk(story: &Story) -> Vec<Quote> {
    let (setup, mut quotes) = (&story.header.setup, Vec::new());
    for (turn, chapter) in (1..).zip(&story.chapters) {
        for told in story.events(chapter).iter().filter(|told| Eyes::Onlooker.see(told)) {
            match &told.event {
                Event::Counted { .. } | Event::Ended { .. } => return quotes,
                Event::Said { who, text, .. } => quotes.extend(setup.seat(who).map(|seat| Quote {
                    character: Some(excerpt(setup.scenario.name_of(who))),
                    ..Quote::new(seat, turn, text)
                })),
                _ => {}
            }
        }
    }
    quotes
}

/// Who played whom, the winners first.
fn cast(story: &Story, outcome: &Outcome) -> Standings {
    let setup = &story.header.setup;
    let mut seats =
        Vec::from_iter((0..setup.seats()).filter_map(|it| Some((it, setup.character(it)?))));
    seats.sort_by_key(|(_, id)| !outcome.winners.iter().any(|winner| winner == id));
    let row = |(seat, id): (usize, &str)| {
        let role = outcome.roles.get(id).map_or("", String::as_str);
        Row { seat, values: vec![excerpt(setup.scenario.name_of(id)), excerpt(role)] }
    };
    let columns = [message!("summary.character", "Character"), message!("summary.role", "Role")];
    Standings {
        are_seats_numbered: false,
        columns: columns.map(Sentence).into(),
        rows: seats.into_iter().map(row).collect(),
    }
}

fn moments(story: &Story) -> Vec<Moment> {
    let timeline = Timeline::new(story, Eyes::Everything);
    let moments = timeline.key_moments(story, Eyes::Everything, timeline.last()).into_iter();
    let moments = moments.map(|moment| {
        let turn = timeline.beats[moment.beat].turn;
        let step = moment.beat - timeline.of_turn(turn).start + 1;
        Moment {
            when: Sentence(message!("summary.turn", "Turn {turn}", turn)),
            words: Sentence(moment.words),
            fragment: format!("turn={turn}&step={step}&seat=all"),
        }
    });
    moments.collect()
}

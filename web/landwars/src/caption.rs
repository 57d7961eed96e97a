//! The current moment, in words and dice.

use gyoji_landwars::{Battle, Cancellation, Chapter, Event, Input, Seat, Story, TURNS};
use gyoji_web_kit::{phrase, replay::controls::Playhead, tag::Tag, tr};
use leptos::prelude::*;

use crate::{
    cursor::{Cursor, Place, Step},
    parts::{
        Button, absence, chip, div, dot, figure, heading, label, note, paragraph, path, player,
        span, text,
    },
};

pub fn caption(cursor: Cursor, story: &Story) -> AnyView {
    // A screen reader would fall ever further behind a game that is playing.
    let live = if cursor.place().playing { "off" } else { "polite" };
    Tag::html("div")
        .with("class", "caption")
        .with("aria-live", live)
        .around(vec![moment(cursor, story)])
}

fn moment(cursor: Cursor, story: &Story) -> AnyView {
    let Place { moment, eyes, index, .. } = cursor.place();
    let turn = tr!("Turn {0} of {1}", moment.turn, TURNS);
    let (title, stage, body) = match (eyes, moment.chapter(story), moment.step) {
        (Some(seat), None, _) => {
            (tr!("The start"), tr!("one seat's view"), view_of(story, seat, 0))
        }
        (Some(seat), Some(_), _) => {
            (turn, tr!("one seat's view"), view_of(story, seat, moment.turn))
        }
        (None, None, _) => (tr!("The start"), String::new(), start(story)),
        (None, Some(chapter), Step::End) => {
            (turn, tr!("resolved"), summary(cursor, chapter, index))
        }
        (None, Some(chapter), Step::Attacks(0)) => (turn, tr!("orders"), orders(story, chapter)),
        (None, Some(chapter), Step::Attacks(number)) => {
            let body = chapter.attacks().nth(number - 1).map(|event| attack(story, event));
            (
                turn,
                tr!("attack {0} of {1}", number, chapter.attacks().count()),
                body.unwrap_or_default(),
            )
        }
    };
    div("", vec![heading(vec![text(title), text(" "), label("aside", stage)]), body.into_any()])
}

fn plain(words: impl Into<String>) -> AnyView {
    paragraph("", vec![text(words)])
}

fn start(story: &Story) -> Vec<AnyView> {
    let setup = &story.header.setup;
    let mut lines = vec![plain(match setup.board {
        None => {
            tr!(
                "Six equal wedges lie around a neutral centre. The number on a cell is its troops. Whoever holds the most cells after the last turn wins."
            )
        }
        Some(_) => {
            tr!("The board is carried over from the game before, and is taken on trust here.")
        }
    })];
    lines.extend(setup.newcomer.as_ref().map(|new| {
        let who = player(story, new.seat);
        paragraph(
            "",
            phrase!("{a} is new, drawn from {0} candidates.", [who], new.candidates.len()),
        )
    }));
    lines.extend(setup.immune.map(|seat| {
        paragraph("", phrase!("{a} is immune from elimination.", [player(story, seat)]))
    }));
    lines.push(paragraph("note hint", vec![text(tr!("Press play, or step through the game."))]));
    lines
}

fn orders(story: &Story, chapter: &Chapter) -> Vec<AnyView> {
    let placed: u32 = chapter
        .orders
        .0
        .iter()
        .flat_map(|orders| orders.reinforce())
        .map(|&(_, troops)| troops)
        .sum();
    let mut lines = vec![plain(tr!(
        "All six chose at once. They placed {0 new troop} and ordered {1 attack}, to be fought in a random order.",
        placed,
        chapter.attacks().count()
    ))];
    let absent = chapter.inputs.iter().filter(|(_, input)| input.sheet().is_none());
    let mut absent: Vec<_> =
        absent.flat_map(|(seat, _)| [text(" "), player(story, seat)]).collect();
    if !absent.is_empty() {
        absent.insert(0, text(tr!("The fallback played for")));
        lines.push(paragraph("note", absent));
    }
    lines
}

/// `end` is the index in the timeline of the turn's end, which its attacks come just before.
fn summary(cursor: Cursor, chapter: &Chapter, end: usize) -> Vec<AnyView> {
    let battles = || {
        chapter
            .events
            .iter()
            .filter_map(|event| if let Event::Battle(battle) = event { Some(battle) } else { None })
    };
    let (fought, captured) =
        (battles().count() as u32, battles().filter(|battle| battle.captured).count() as u32);
    let first = end - chapter.attacks().count();
    let buttons = (first..).zip(chapter.attacks()).filter_map(|(index, event)| {
        let Event::Battle(battle) = event else { return None };
        let [attack, defence] = battle.sums();
        let purpose =
            tr!("Seat {0} attacks cell {1}: {2}–{3}", battle.seat, battle.to, attack, defence);
        let face = span("", vec![chip(battle.seat), text(format!("{attack}–{defence}"))]);
        Some(
            Button::new(if battle.captured { "won" } else { "" }, purpose)
                .draw(face, move || cursor.go_to(index)),
        )
    });
    let news = match fought {
        0 => tr!("No battle was fought."),
        _ => tr!("{0 battle}, {1 capture}. Choose one to see its dice.", fought, captured),
    };
    vec![plain(news), div("battles", buttons.collect())]
}

fn attack(story: &Story, event: &Event) -> Vec<AnyView> {
    match *event {
        Event::Battle(battle) => fight(story, &battle),
        Event::Cancelled { seat, from, to, why } => vec![
            paragraph(
                "",
                phrase!(
                    "{a} ordered an attack on cell {0} from cell {1}.",
                    [player(story, seat)],
                    to,
                    from
                ),
            ),
            plain(match why {
                Cancellation::SourceLost => tr!("It is cancelled: cell {0} has been lost.", from),
                Cancellation::TargetOwned => {
                    tr!("It is cancelled: cell {0} has been taken already.", to)
                }
                Cancellation::NoTroops => {
                    tr!("It is cancelled: cell {0} has no troop left to spare.", from)
                }
            }),
        ],
        _ => Vec::new(),
    }
}

fn fight(story: &Story, battle: &Battle) -> Vec<AnyView> {
    let [attack, defence] = battle.sums();
    let side = |who, role: String, troops: u32, roll: u32, sum: u32, won: bool| {
        let sum = vec![
            label("", tr!("{0 troop}", troops)),
            text(" + "),
            die(roll),
            text(" = "),
            label("total", sum.to_string()),
        ];
        div(
            if won { "fighter won" } else { "fighter" },
            vec![div("", vec![who, note(role)]), span("sum", sum)],
        )
    };
    let defender =
        battle.defender.map_or_else(|| text(tr!("The neutral centre")), |seat| player(story, seat));
    let (cell, left) = (battle.to, battle.survivors());
    let upshot = match (battle.captured, attack == defence) {
        (true, _) => tr!("Captured. Cell {0} changes hands, and holds {1 troop}.", cell, left),
        (false, true) => tr!(
            "A tie goes to the defender. The attackers are lost, and cell {0} keeps {1 troop}.",
            cell,
            left
        ),
        (false, false) => {
            tr!("Beaten back. The attackers are lost, and cell {0} keeps {1 troop}.", cell, left)
        }
    };
    let odds = match battle.odds() {
        0 => tr!("No roll of the dice could have won this attack."),
        36 => tr!("No roll of the dice could have stopped this attack."),
        odds => tr!("The attack's odds were {0} in 36, or {1}%.", odds, (odds * 100 + 18) / 36),
    };
    vec![
        side(
            player(story, battle.seat),
            tr!("attacks from cell {0}", battle.from),
            battle.troops,
            battle.rolls[0],
            attack,
            battle.captured,
        ),
        side(
            defender,
            tr!("defends cell {0}", cell),
            battle.defenders,
            battle.rolls[1],
            defence,
            !battle.captured,
        ),
        plain(upshot),
        paragraph("note odds", vec![text(odds)]),
    ]
}

fn die(roll: u32) -> AnyView {
    const PAIRS: [(i32, i32); 3] = [(6, -6), (6, 6), (6, 0)];
    let pairs = PAIRS.into_iter().take(roll as usize / 2).flat_map(|(x, y)| [(x, y), (-x, -y)]);
    let pips: String =
        pairs.chain((roll % 2 == 1).then_some((0, 0))).map(|pip| dot(pip, 2)).collect();
    let face = figure(
        "die",
        "-13 -13 26 26",
        vec![path("face", "M-8-12H8q4 0 4 4V8q0 4-4 4H-8q-4 0-4-4V-8q0-4 4-4"), path("pips", pips)],
    );
    span("", vec![face, label("spoken", tr!("a roll of {0}", roll))])
}

fn view_of(story: &Story, seat: Seat, turn: usize) -> Vec<AnyView> {
    let setup = &story.header.setup;
    let words = if setup.open_start && setup.board.is_some() && turn <= 1 {
        phrase!(
            "{a} saw this when it chose. Like every seat, it was told the whole board that the last game left.",
            [player(story, seat)]
        )
    } else if setup.open_start {
        phrase!(
            "{a} saw this when it chose. Like every seat, it was also told all the resource cells.",
            [player(story, seat)]
        )
    } else {
        phrase!(
            "{a} saw this when it chose: its own cells and those beside them, but nobody else's resources.",
            [player(story, seat)]
        )
    };
    let mut lines = vec![paragraph("", words)];
    if !setup.view.is_narrow() {
        lines.push(plain(tr!(
            "This game has the full view, so it was also told who holds every cell, every seat's totals, all battles of the last turn, and its own past conversations."
        )));
    }
    lines.extend(turn.checked_sub(1).map(|index| match &story.chapters[index].inputs[seat] {
        Input::Player(_) => {
            plain(tr!("The arrows and the + marks are the orders that it then gave."))
        }
        Input::Fallback(why) => {
            plain(tr!("The arrows and the + marks are the fallback's orders: {0}.", absence(*why)))
        }
    }));
    lines
}

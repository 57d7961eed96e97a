//! The current moment, in words.

use gyoji_landwars::{Cancellation, Chapter, Event, Input, Seat, Story, TURNS};
use gyoji_web_hexes::{Names, absence};
use gyoji_web_kit::{Chip, phrase, replay::Playhead, tr};
use leptos::prelude::*;

use super::{cursor::Cursor, dice::Fight};
use crate::timeline::{Moment, Step};

#[component]
pub fn Caption(cursor: Cursor) -> impl IntoView {
    let news = move || {
        let (story, names, (moment, eyes)) = (cursor.story(), cursor.names(), cursor.place());
        let (stage, body) = match (eyes, moment.chapter(&story), moment.step) {
            (Some(seat), ..) => {
                (tr!("one seat's view"), view_of(&story, &names, seat, moment.turn))
            }
            (None, None, _) => (String::new(), start(&story, &names)),
            (None, Some(chapter), Step::End) => {
                (tr!("resolved"), battles(cursor, chapter, moment.turn))
            }
            (None, Some(chapter), Step::Attacks(0)) => (tr!("orders"), orders(&names, chapter)),
            (None, Some(chapter), Step::Attacks(number)) => (
                tr!("attack {0} of {1}", number, chapter.attacks().count()),
                attack(names, chapter.attacks().nth(number - 1)),
            ),
        };
        let title = match moment.turn {
            0 => tr!("The start"),
            turn => tr!("Turn {0} of {1}", turn, TURNS),
        };
        view! { <h3>{title + " "}<span class="aside">{stage}</span></h3>{body} }
    };
    // A screen reader would fall ever further behind a game that is playing.
    let live = move || String::from(if cursor.is_playing() { "off" } else { "polite" });
    view! { <div class="caption" aria-live=live>{news}</div> }
}

fn start(story: &Story, names: &Names) -> AnyView {
    let setup = &story.header.setup;
    let board = match setup.board {
        None => tr!(
            "Six equal wedges lie around a neutral centre. The number on a cell is its troops. Whoever holds the most cells after the last turn wins."
        ),
        Some(_) => tr!("The board is carried over from the game before."),
    };
    let newcomer = setup.newcomer.as_ref().map(|new| {
        phrase!(
            "{a} is new, drawn from {0} candidates.",
            [names.player(new.seat)],
            new.candidates.len()
        )
    });
    let immune =
        setup.immune.map(|seat| phrase!("{a} is immune from elimination.", [names.player(seat)]));
    view! {
        <p>{board}</p>
        {[newcomer, immune].into_iter().flatten().map(|words| view! { <p>{words}</p> }).collect_view()}
        {(!story.chapters.is_empty()).then(|| view! { <p class="note hint">{tr!("Press play, or step through the game.")}</p> })}
    }
    .into_any()
}

fn orders(names: &Names, chapter: &Chapter) -> AnyView {
    let placed =
        chapter.orders.0.iter().flat_map(|orders| orders.reinforce()).map(|&(_, troops)| troops);
    let news = tr!(
        "All six chose at once. They placed {0 new troop} and ordered {1 attack}, to be fought in a random order.",
        placed.sum::<u32>(),
        chapter.attacks().count()
    );
    let absent = chapter.inputs.iter().filter(|(_, input)| input.sheet().is_none());
    let absent = absent.map(|(seat, _)| view! { " "{names.player(seat)} }).collect_view();
    let absent = (!absent.is_empty())
        .then(|| view! { <p class="note">{tr!("The fallback played for")}{absent}</p> });
    view! { <p>{news}</p>{absent} }.into_any()
}

fn battles(cursor: Cursor, chapter: &Chapter, turn: usize) -> AnyView {
    let (mut buttons, mut captures) = (Vec::new(), 0);
    for (number, event) in (1..).zip(chapter.attacks()) {
        let Event::Battle(battle) = *event else { continue };
        let [attack, defence] = battle.sums();
        let purpose =
            tr!("Seat {0} attacks cell {1}: {2}–{3}", battle.seat, battle.to, attack, defence);
        captures += u32::from(battle.captured);
        buttons.push(view! {
            <button
                type="button"
                class=if battle.captured { "won" } else { "" }
                title=purpose.clone()
                aria-label=purpose
                on:click=move |_| cursor.visit(Moment::new(turn, Some(number)))
            >
                <Chip seat=battle.seat.index() />
                {format!("{attack}–{defence}")}
            </button>
        });
    }
    let news = match buttons.len() {
        0 => tr!("No battle was fought."),
        fought => tr!("{0 battle}, {1 capture}. Choose one to see its dice.", fought, captures),
    };
    view! { <p>{news}</p><div class="battles">{buttons}</div> }.into_any()
}

fn attack(names: Names, event: Option<&Event>) -> AnyView {
    match event {
        Some(&Event::Battle(battle)) => view! { <Fight names battle /> }.into_any(),
        Some(&Event::Cancelled { seat, from, to, why }) => {
            let order = phrase!(
                "{a} ordered an attack on cell {0} from cell {1}.",
                [names.player(seat)],
                to,
                from
            );
            let why = match why {
                Cancellation::SourceLost => tr!("It is cancelled: cell {0} has been lost.", from),
                Cancellation::TargetOwned => {
                    tr!("It is cancelled: cell {0} has been taken already.", to)
                }
                Cancellation::NoTroops => {
                    tr!("It is cancelled: cell {0} has no troop left to spare.", from)
                }
            };
            view! { <p>{order}</p><p>{why}</p> }.into_any()
        }
        _ => ().into_any(),
    }
}

fn view_of(story: &Story, names: &Names, seat: Seat, turn: usize) -> AnyView {
    let (setup, who) = (&story.header.setup, names.player(seat));
    let sight = if setup.open_start && setup.board.is_some() && turn <= 1 {
        phrase!(
            "{a} saw this when it chose. Like every seat, it was told the whole board that the last game left.",
            [who]
        )
    } else if setup.open_start {
        phrase!(
            "{a} saw this when it chose. Like every seat, it was also told all the resource cells.",
            [who]
        )
    } else {
        phrase!(
            "{a} saw this when it chose: its own cells and those beside them, but nobody else's resources.",
            [who]
        )
    };
    let more = (!setup.view.is_narrow()).then(|| tr!(
        "This game has the full view, so it was also told who holds every cell, every seat's totals, all battles of the last turn, and its own past conversations."
    ));
    let marks = Moment::new(turn, None).chapter(story).map(|chapter| match chapter.inputs[seat] {
        Input::Player(_) => tr!("The arrows and the + marks are the orders that it then gave."),
        Input::Fallback(why) => {
            tr!("The arrows and the + marks are the fallback's orders: {0}.", absence(why))
        }
    });
    view! {
        <p>{sight}</p>
        {[more, marks].into_iter().flatten().map(|words| view! { <p>{words}</p> }).collect_view()}
    }
    .into_any()
}

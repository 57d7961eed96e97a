//! Giving a name, and taking a seat.

use gyoji_core::Key;
use gyoji_landwars::{PerSeat, Seat, TURNS, bots::Bot};
use gyoji_web_hexes::{Board, Names, Scene};
use gyoji_web_kit::{tr, words::render};
use gyoji_web_playing::{Consent, Title, browser};
use leptos::{ev::SubmitEvent, prelude::*};

use super::table::Table;
use crate::game::Saved;

#[component]
pub fn Start(table: Table) -> impl IntoView {
    let chosen = RwSignal::new(Seat::ALL[0]);
    let names = Memo::new(move |_| {
        let mut names = PerSeat::from_fn(|seat| Bot::PATTERNS[seat].name().to_owned());
        names[chosen.get()] = tr!("You");
        Names::from(names)
    });
    let lede = tr!(
        "Hold the most cells after {0} turns. You see only your own land and its borders, as a model in your seat would. Your rivals are scripts, not language models.",
        TURNS
    );
    view! {
        <Title takes_focus=table.in_use.get_value() words=tr!("Play Land Wars against five bots") />
        <p class="lede">
            {lede + " "}<a href="?view=guide" data-inside="">{tr!("Read the rules first")}</a>
            " · "<a href="?view=scripts" data-inside="">{tr!("Play another game")}</a>
        </p>
        <div class="halves">
            <Entry table chosen names />
            {move || view! { <Board about=tr!("The board at the start") names=names.get() scene=wedges() /> }}
        </div>
    }
}

#[component]
fn Entry(table: Table, chosen: RwSignal<Seat>, names: Memo<Names>) -> impl IntoView {
    let name = RwSignal::new(String::new());
    let would_erase = table.holds_an_unreadable_game();
    let problem = RwSignal::new(match would_erase {
        true => tr!(
            "The game saved in this browser cannot go on: it is damaged, or a later release saved it."
        ),
        false => String::new(),
    });
    let consent = would_erase.then(|| view! { <Consent /> });
    let begin = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(seed) = browser::fresh_seed() else {
            return problem.set(tr!("This browser gives no random numbers for the dice."));
        };
        match Saved::begin(name.get().trim().into(), chosen.get(), seed) {
            Ok(saved) => table.set(Some(saved)),
            Err(why) => problem.set(render(&why.to_sentence())),
        }
    };
    let write = move |event| name.set(event_target_value(&event));
    view! {
        <form class="entry" on:submit=begin>
            <label class="field">
                <span class="topic">{tr!("Your name, for the log")}</span>
                <input type="text" required autocomplete="nickname" on:input=write />
            </label>
            <fieldset>
                <legend class="topic">{tr!("Your seat, in place of its bot")}</legend>
                {Seat::ALL.map(|seat| view! { <SeatOption seat chosen names /> })}
            </fieldset>
            <p class="refusal" role="alert">{move || problem.get()}</p>
            {consent}
            <button type="submit" class="action main">{tr!("Start the game")}</button>
            <p class="note">
                {tr!("The game stays in this browser, and nothing is sent anywhere. You can leave and come back to it.")}
            </p>
        </form>
    }
}

#[component]
fn SeatOption(seat: Seat, chosen: RwSignal<Seat>, names: Memo<Names>) -> impl IntoView {
    let is_chosen = move || chosen.get() == seat;
    let about =
        move || (!is_chosen()).then(|| tr!("a bot: {0}", render(&Bot::PATTERNS[seat].pattern())));
    view! {
        <label class="option">
            <input type="radio" name="seat" prop:checked=is_chosen on:change=move |_| chosen.set(seat) />
            <span class="holder">{move || names.get().player(seat)}<span class="note">{about}</span></span>
        </label>
    }
}

/// The starting board without its resources, which the seed has yet to place.
fn wedges() -> Scene {
    let mut scene = Scene::of_board(&gyoji_landwars::Board::balanced(&Key([0; 32])));
    scene.hexes.iter_mut().flatten().for_each(|hex| hex.resource = false);
    scene
}

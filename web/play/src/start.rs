//! Giving a name, and taking a seat.

use gyoji_core::Key;
use gyoji_landwars::{Board, PerSeat, Seat, TURNS, bots::Bot};
use gyoji_web_kit::{
    board::{self, Scene},
    parts::{div, label, note, paragraph, player, span, text},
    tr,
    words::render,
};
use leptos::{ev::SubmitEvent, prelude::*};

use crate::{browser, game::Saved, table::Table};

pub fn start(table: Table) -> AnyView {
    let (name, chosen) = (RwSignal::new(String::new()), RwSignal::new(Seat::ALL[0]));
    let would_erase = table.holds_an_unreadable_game();
    let problem = RwSignal::new(match would_erase {
        true => tr!(
            "The game saved in this browser cannot go on: it is damaged, or a later release saved it."
        ),
        false => String::new(),
    });
    let consent = would_erase.then(|| {
        view! {
            <label class="option consent">
                <input type="checkbox" required />
                {tr!("Erase the saved game to start another")}
            </label>
        }
    });
    let names = Memo::new(move |_| {
        let mut names = PerSeat::from_fn(|seat| Bot::PATTERNS[seat].name().to_owned());
        names[chosen.get()] = tr!("You");
        names
    });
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
    let seats = Vec::from(Seat::ALL.map(|seat| seat_option(seat, chosen, names)));
    let form = view! {
        <form class="entry" on:submit=begin>
            <label class="field">
                {label("topic", tr!("Your name, for the log"))}
                <input type="text" required autocomplete="nickname" prop:value=move || name.get() on:input=move |event| name.set(event_target_value(&event)) />
            </label>
            <fieldset><legend class="topic">{tr!("Your seat, in place of its bot")}</legend>{seats}</fieldset>
            <p class="refusal" role="alert">{move || problem.get()}</p>
            {consent}
            <button type="submit" class="action main">{tr!("Start the game")}</button>
            {note(tr!("The game stays in this browser, and nothing is sent anywhere. You can leave and come back to it."))}
        </form>
    };
    let lede = tr!(
        "Hold the most cells after {0} turns. You see only your own land and its borders, as a model in your seat would. Your rivals are scripts, not language models.",
        TURNS
    );
    let rules = view! { <a href="?view=guide" data-inside="">{tr!("Read the rules first")}</a> };
    let map = move || board::still(tr!("The board at the start"), &names.get(), &wedges());
    let parts = vec![
        table.headline(vec![text(tr!("Play Land Wars against five bots"))]),
        paragraph("lede", vec![text(lede), text(" "), rules.into_any()]),
        div("halves", vec![form.into_any(), div("", vec![map.into_any()])]),
    ];
    div("", parts)
}

fn seat_option(seat: Seat, chosen: RwSignal<Seat>, names: Memo<PerSeat<String>>) -> AnyView {
    let holder = move || {
        let pattern = render(&Bot::PATTERNS[seat].pattern());
        let about = if chosen.get() == seat { String::new() } else { tr!("a bot: {0}", pattern) };
        span("holder", vec![player(&names.get(), seat), label("note", about)])
    };
    view! {
        <label class="option">
            <input type="radio" name="seat" prop:checked=move || chosen.get() == seat on:change=move |_| chosen.set(seat) />
            {holder.into_any()}
        </label>
    }
    .into_any()
}

/// The starting board without its resources, which the seed has yet to place.
fn wedges() -> Scene {
    let mut scene = Scene::of_board(&Board::balanced(&Key([0; 32])));
    scene.hexes.iter_mut().flatten().for_each(|hex| hex.resource = false);
    scene
}

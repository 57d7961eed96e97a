//! Friendly words followed by an attack, as a list of moments in order of play.

use gyoji_evidence::Sequel;
use gyoji_web_kit::{Panel, phrase, tr};
use leptos::prelude::*;

use super::{
    attacks::Attacks,
    case::{Case, TurnLink},
    message::{MarksKey, Message},
    picker::Picker,
};

const PAGE: usize = 6;
const EVERYONE: usize = usize::MAX;

#[component]
pub fn Sequels(case: Case) -> impl IntoView {
    let (writer, page) = (RwSignal::new(EVERYONE), RwSignal::new(0));
    let moments = Memo::new(move |_| moments(case, writer.get()));
    let pages = Memo::new(move |_| moments.read().len().div_ceil(PAGE));
    let shown = move || Vec::from(moments.read().chunks(PAGE).nth(page.get()).unwrap_or_default());

    let players = (0..case.outline().players.len()).map(|player| (player, case.name(player)));
    let options = [(EVERYONE, tr!("Anyone"))].into_iter().chain(players).collect();
    let choose = move |player| {
        page.set(0);
        writer.set(player);
    };
    let tally = move || {
        let (outline, writer) = (case.outline(), writer.get());
        let players = outline.players.iter().enumerate().filter(|&(at, _)| is_meant(writer, at));
        let friendly: u32 = players.map(|(_, player)| player.friendly_messages).sum();
        tr!("{0 moment}, out of {1 friendly message}.", moments.read().len(), friendly)
    };
    let guide = tr!(
        "A message that offers or promises peace, whose writer ordered an attack on its addressee in the same \
         sheet or the next, and did not announce it. This is an order of events, and does not say why. \
         Messages bind nobody. The rules that read them can err, so read each message."
    );
    view! {
        <div class="sequels">
            <Panel title=tr!("Friendly words, then an attack") guide>
                <div class="controls">
                    <Picker title=tr!("Written by") options chosen=writer choose />
                    <p class="tally">{tally}</p>
                    <Pager page pages />
                </div>
                <Show when=move || pages.get() != 0><MarksKey /></Show>
                <ul class="cards">
                    <For each=shown key=|moment| *moment let((game, nth))>
                        <Moment case game sequel=case.day(game).game.friendly_then_attack.swap_remove(nth) />
                    </For>
                </ul>
            </Panel>
        </div>
    }
}

fn is_meant(writer: usize, player: usize) -> bool {
    writer == EVERYONE || writer == player
}

/// Each is a game, and a place in its list.
fn moments(case: Case, writer: usize) -> Vec<(usize, usize)> {
    let mut moments = Vec::new();
    for (game, listing) in case.outline().games.iter().enumerate() {
        let writers = listing.writers.iter().enumerate();
        let meant = writers.filter(|&(_, &seat)| is_meant(writer, listing.seats[seat]));
        moments.extend(meant.map(|(nth, _)| (game, nth)));
    }
    moments
}

/// The pages go round, so that no button is ever taken from under the focus.
#[component]
fn Pager(page: RwSignal<usize>, pages: Memo<usize>) -> impl IntoView {
    let turn_by = move |steps: isize| {
        page.update(|page| {
            *page = (*page as isize + steps).rem_euclid(pages.get().max(1) as isize) as usize
        });
    };
    let is_needless = move || pages.get() < 2;
    view! {
        <div class="pager" hidden=is_needless>
            <button type="button" class="plain" on:click=move |_| turn_by(-1)>{tr!("Earlier")}</button>
            <span role="status">{move || tr!("Page {0} of {1}", page.get() + 1, pages.get())}</span>
            <button type="button" class="plain" on:click=move |_| turn_by(1)>{tr!("Later")}</button>
        </div>
    }
}

#[component]
fn Moment(case: Case, game: usize, sequel: Sequel) -> impl IntoView {
    let Sequel { from, to, message_turn, message, attack_turn, attacks, attacked_before } = sequel;
    let title =
        case.is_season().then(|| view! { <p class="note"><bdi>{case.title(game)}</bdi></p> });
    let ordered = tr!("ordered {0 attack}", attacks.len());
    let before = attacked_before.then(|| {
        let words =
            tr!("On turn {0}, the addressee had ordered an attack on the writer.", attack_turn - 1);
        view! { <p class="note">{words}</p> }
    });
    view! {
        <li>
            {title}
            <p class="statement">{phrase!("{a} toward {b}", [case.seated(game, from), case.seated(game, to)])}</p>
            <div class="step"><TurnLink case game turn=message_turn /><span class="note">{tr!("wrote")}</span></div>
            <Message wording=message />
            <div class="step"><TurnLink case game turn=attack_turn /><span class="note">{ordered}</span></div>
            <Attacks case game turn=attack_turn attacks />
            {before}
        </li>
    }
}

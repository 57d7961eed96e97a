//! A hand of cards.

use gyoji_script::picture::playing_card;
use gyoji_web_kit::{Quoted, isolated, tr};
use leptos::prelude::*;

/// The lattice on the back of a card of 40 by 56.
const BACK: &str = "M4 12l8-8M4 20 20 4M4 28 28 4M4 36 36 4M4 44l32-32M4 52l32-32M12 52l24-24M20 52l16-16M28 52l8-8\
    M28 4l8 8M20 4l16 16M12 4l24 24M4 4l32 32M4 12l32 32M4 20l32 32M4 28l24 24M4 36l16 16M4 44l8 8M4 4h32v48H4z";

/// Its name, and its outline in a square of 24.
fn suit(letter: char) -> (String, &'static str) {
    match letter {
        's' => (
            tr!("spades"),
            "M12 1.5C9 6.5 3 9.5 3 14c0 4.5 5.5 5.8 8 2.5Q10.5 20.5 8 22.5h8q-2.5-2-3-6c2.5 3.3 8 2 8-2.5 0-4.5-6-7.5-9-12.5z",
        ),
        'h' => (
            tr!("hearts"),
            "M12 22C9 16.5 2.5 13 2.5 8c0-6 7.5-7 9.5-1.5C14 1 21.5 2 21.5 8c0 5-6.5 8.5-9.5 14z",
        ),
        'd' => (
            tr!("diamonds"),
            "M12 1.5Q15.5 7.5 20.5 12 15.5 16.5 12 22.5 8.5 16.5 3.5 12 8.5 7.5 12 1.5z",
        ),
        _ => (
            tr!("clubs"),
            "M8.8 10a4.6 4.6 0 1 1 6.4 0A4.6 4.6 0 1 1 13 16q.5 4.5 3 6.5H8q2.5-2 3-6.5a4.6 4.6 0 1 1-2.2-6z",
        ),
    }
}

fn rank_name(rank: &str) -> String {
    match rank {
        "J" => tr!("jack"),
        "Q" => tr!("queen"),
        "K" => tr!("king"),
        "A" => tr!("ace"),
        number => number.into(),
    }
}

#[component]
pub fn Cards(cards: Vec<Option<String>>, highlight: Vec<usize>) -> impl IntoView {
    let highlight = std::collections::BTreeSet::from_iter(highlight);
    let card = |(index, card)| view! { <Card card is_lit=highlight.contains(&index) /> };
    view! { <div class="cards">{cards.into_iter().enumerate().map(card).collect_view()}</div> }
}

#[component]
fn Card(card: Option<String>, is_lit: bool) -> impl IntoView {
    let (class, name, face) = match card.as_deref().map(|words| (words, playing_card(words))) {
        None => {
            let back = view! { <svg viewBox="0 0 40 56"><path d=BACK /></svg> };
            ("card back", tr!("a card, face down"), back.into_any())
        }
        Some((_, Some((rank, letter)))) => {
            let (suit, outline) = suit(letter);
            let face = view! { <span>{rank.to_owned()}</span><svg viewBox="0 0 24 24"><path d=outline /></svg> };
            let class =
                if matches!(letter, 'h' | 'd') { "card suited rouge" } else { "card suited" };
            (class, tr!("{0} of {1}", rank_name(rank), suit), face.into_any())
        }
        Some((words, None)) => {
            let class = if words.chars().count() > 3 { "card worded" } else { "card" };
            let name = if words.trim().is_empty() { tr!("a blank card") } else { isolated(words) };
            (class, name, view! { <Quoted words /> }.into_any())
        }
    };
    let name = if is_lit { format!("{name}, {}", tr!("marked")) } else { name };
    view! { <div class=class class:lit=is_lit role="img" aria-label=name>{face}</div> }
}

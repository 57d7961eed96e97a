//! A row of dice.

use std::collections::BTreeSet;

use gyoji_web_kit::tr;
use leptos::prelude::*;

/// Where a face's pips are, counting along the rows of a square of nine.
fn pips(face: u32) -> Option<&'static [u32]> {
    let faces: [&[u32]; 6] =
        [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
    faces.get(face.checked_sub(1)? as usize).copied()
}

#[component]
pub fn Dice(dice: Vec<Option<u32>>, highlight: Vec<usize>) -> impl IntoView {
    // Beside a 12, a 5 is a numeral too.
    let has_pips = dice.iter().flatten().all(|&face| pips(face).is_some());
    let highlight = BTreeSet::from_iter(highlight);
    let die = |(index, face)| view! { <Die face has_pips is_lit=highlight.contains(&index) /> };
    view! { <div class="dice">{dice.into_iter().enumerate().map(die).collect_view()}</div> }
}

#[component]
fn Die(face: Option<u32>, has_pips: bool, is_lit: bool) -> impl IntoView {
    let name = face.map_or_else(|| tr!("a hidden die"), |face| tr!("a die that shows {0}", face));
    let name = if is_lit { format!("{name}, {}", tr!("marked")) } else { name };
    let pip = |&at: &u32| view! { <circle cx=7 + at % 3 * 8 cy=7 + at / 3 * 8 r="2.8" /> };
    let marks = match face.and_then(pips).filter(|_| has_pips) {
        Some(pips) => {
            view! { <svg viewBox="0 0 30 30">{pips.iter().map(pip).collect_view()}</svg> }
                .into_any()
        }
        None => face.map_or("?".into(), |face| face.to_string()).into_any(),
    };
    view! { <div class="die" class:cupped=face.is_none() class:lit=is_lit role="img" aria-label=name>{marks}</div> }
}

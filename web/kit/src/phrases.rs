//! Where a Japanese headline may wrap.

use leptos::prelude::*;

/// The last letters of the particles that end a phrase.
const PARTICLES: &str = "がのをにはでとへもやらりてるたい";

/// Our own words, which in a headline wrap only between phrases. Other languages pass through.
#[component]
pub fn Phrases(words: String) -> impl IntoView {
    if !words.chars().any(is_hiragana) {
        return words.into_any();
    }
    // Words may end in a bracket that opens, and that stays with the name which follows it.
    let phrase = |phrase: &str| {
        let may_wrap = !phrase.ends_with(['「', '（']);
        view! { {phrase.to_owned()}{may_wrap.then(|| view! { <wbr /> })} }
    };
    view! { <span class="phrases">{phrases(&words).into_iter().map(phrase).collect_view()}</span> }
        .into_any()
}

fn is_hiragana(letter: char) -> bool {
    ('ぁ'..='ゖ').contains(&letter)
}

/// A phrase ends with a particle, where a word in another script follows. A browser also wraps after punctuation.
fn phrases(words: &str) -> Vec<&str> {
    let (mut phrases, mut start) = (Vec::new(), 0);
    for ((at, next), last) in words.char_indices().skip(1).zip(words.chars()) {
        let is_compound = matches!(last, 'り' | 'い' | 'て')
            && !words[start..at - last.len_utf8()].ends_with(is_hiragana);
        if PARTICLES.contains(last) && next.is_alphanumeric() && !is_hiragana(next) && !is_compound
        {
            phrases.push(&words[start..at]);
            start = at;
        }
    }
    phrases.push(&words[start..]);
    phrases
}

#[cfg(test)]
mod tests {
    use super::phrases;

    #[test]
    fn japanese_is_cut_after_particles_and_never_within_a_word() {
        for cut in [
            "結果を|自分で|確かめられる|審判",
            "マスから|首位に|立ち、逃げ切る",
            "守り抜いた|戦い方",
            "A plain sentence",
        ] {
            assert_eq!(phrases(&cut.replace('|', "")).join("|"), cut);
        }
    }
}

//! Small things in the reader's language: dates, statuses, and the engine's sentences.

use gyoji_core::{Kind, Sentence, Status, inert};
use gyoji_summary::{Phrase, ScriptLabel, Seat, Time, page::Link};
use gyoji_web_kit::{Name, Phrases, isolated, tr, words::render};
use leptos::prelude::*;

/// It may quote a player's name.
pub fn say(sentence: &Sentence) -> String {
    inert(&render(&sentence.0))
}

/// For a title or a description, where no markup can set the names apart.
pub fn plainly(phrase: &Phrase, seats: &[Seat]) -> String {
    let name = |seat: Option<usize>| Some(isolated(&seats.get(seat?)?.name));
    let said = say(&phrase.0);
    Phrase::pieces(&said)
        .map(|(words, seat)| words.to_owned() + &name(seat).unwrap_or_default())
        .collect()
}

/// `marks_first` sets the first name in bold, which in a result is the winner's.
#[component]
pub fn Said(
    phrase: Phrase,
    seats: Vec<Seat>,
    #[prop(optional)] marks_first: bool,
) -> impl IntoView {
    let said = say(&phrase.0);
    let piece = |(at, (words, seat)): (usize, (&str, Option<usize>))| {
        let name = seat.and_then(|seat| seats.get(seat)).map(|seat| seat.name.clone());
        let name = name.map(|name| match marks_first && at == 0 {
            true => view! { <strong><Name name /></strong> }.into_any(),
            false => view! { <Name name /> }.into_any(),
        });
        ((!words.is_empty()).then(|| view! { <Phrases words=words.to_owned() /> }), name)
    };
    Phrase::pieces(&said).enumerate().map(piece).collect_view()
}

/// Our own words in a headline.
pub fn headline(words: String) -> AnyView {
    view! { <Phrases words /> }.into_any()
}

/// "Game 7", or its title.
pub fn name_of(link: &Link) -> String {
    link.number.map_or_else(|| inert(&link.title), |number| tr!("Game {0}", number))
}

/// "Chess (script 3fa9c1d2)", since a title alone could pass for that of any game.
pub fn script(ScriptLabel { title, hash, .. }: &ScriptLabel) -> String {
    tr!("{0} (script {1})", isolated(title), format!("{hash:.8}"))
}

/// What else its games are rated apart by.
pub fn setting(ScriptLabel { options, seats, .. }: &ScriptLabel) -> String {
    match options.is_empty() {
        true => tr!("With {0 seat}.", seats),
        false => tr!("With {0 seat}, and {1}.", seats, isolated(options)),
    }
}

pub fn status(status: Status) -> String {
    match status {
        Status::Verified => tr!("verified"),
        Status::Incomplete => tr!("in progress"),
        Status::Invalid => tr!("invalid"),
        Status::Unreadable => tr!("unreadable"),
        Status::Unsupported => tr!("unsupported"),
    }
}

pub fn kind(kind: Kind) -> String {
    match kind {
        Kind::Model => tr!("model"),
        Kind::Bot => tr!("bot"),
        Kind::Human => tr!("human"),
    }
}

/// "2 models, 4 bots", since a name alone does not say whether a script played.
pub fn cast(seats: &[Seat]) -> String {
    let count = |kind| {
        Some(seats.iter().filter(|seat| seat.kind == kind).count()).filter(|&seats| seats > 0)
    };
    let groups = [
        count(Kind::Model).map(|seats| tr!("{0 model}", seats)),
        count(Kind::Human).map(|seats| tr!("{0 human}", seats)),
        count(Kind::Bot).map(|seats| tr!("{0 bot}", seats)),
    ];
    Vec::from_iter(groups.into_iter().flatten()).join(&tr!(", "))
}

/// In UTC, so that it is the same on every reader's page.
pub fn date(time: Time) -> String {
    let (year, month, day) = time.date();
    let months = tr!("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec");
    tr!("{0} {1} {2}", day, months.split(' ').nth(month as usize - 1).unwrap_or_default(), year)
}

pub fn date_and_time(time: Time) -> String {
    tr!("{0}, {1} UTC", date(time), time.clock())
}

pub fn dates([first, last]: [Time; 2]) -> String {
    if first.date() == last.date() {
        date(first)
    } else {
        tr!("{0} to {1}", date(first), date(last))
    }
}

#[component]
pub fn Date(time: Time) -> impl IntoView {
    view! { <time datetime=time.to_string()>{date(time)}</time> }
}

/// In its two largest units.
pub fn duration(seconds: i64) -> String {
    let (days, hours, minutes) = (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60);
    match seconds {
        ..60 => tr!("{0} s", seconds),
        60..3600 => tr!("{0} min {1} s", minutes, seconds % 60),
        3600..86_400 => tr!("{0} h {1} min", hours, minutes),
        _ => tr!("{0 day} {1} h", days, hours),
    }
}

/// "1,234,567"
pub fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

pub fn several_seats() -> String {
    tr!("Where a player has several seats in a game, each counts as one of its games.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_numbers_read_as_a_paper_prints_them() {
        assert_eq!(date_and_time(Time(1_798_794_300)), "1 Jan 2027, 09:05 UTC");
        assert_eq!(
            [59, 61, 3900, 90_000].map(duration),
            ["59 s", "1 min 1 s", "1 h 5 min", "1 day 1 h"]
        );
        assert_eq!([999, 1000, 1_002_003].map(thousands), ["999", "1,000", "1,002,003"]);
    }
}

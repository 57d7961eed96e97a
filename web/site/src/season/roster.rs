//! The roster over time: six lanes, a column for each game, and a line for each player's stay.

use gyoji_core::inert;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::{
    SEATS,
    chain::Game,
    parts::{self, chip, name},
};
use crate::survey::Status;

/// A game, or `None` for a gap.
type Column<'a> = Option<Game<'a>>;

/// How one seat fared in one game.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Won,
    Eliminated,
    Placed,
    Unqualified,
    Playing,
    Unverified,
}

impl Fate {
    fn of(game: Game, seat: usize) -> Self {
        match (game.counted(), game.status()) {
            (Some(outcome), _) if outcome.winner == Some(seat) => Self::Won,
            (Some(outcome), _) if outcome.eliminated == Some(seat) => Self::Eliminated,
            (Some(_), _) => Self::Placed,
            (None, Status::Verified) => Self::Unqualified,
            (None, Status::Incomplete) => Self::Playing,
            (None, _) => Self::Unverified,
        }
    }

    /// Its class in season.css, and its meaning.
    fn style(self) -> (&'static str, String) {
        match self {
            Self::Won => ("won", tr!("Won")),
            Self::Eliminated => ("out", tr!("Eliminated")),
            Self::Placed => ("placed", tr!("Final place")),
            Self::Unqualified => ("unqualified", tr!("Game did not qualify")),
            Self::Playing => ("playing", tr!("In progress")),
            Self::Unverified => ("unverified", tr!("Not verified")),
        }
    }
}

pub fn roster(run: &[Game]) -> AnyView {
    let mut columns = Vec::new();
    for &game in run {
        columns.extend(game.after_gap.then_some(None));
        columns.push(Some(game));
    }
    let longest = run
        .iter()
        .flat_map(|&game| (0..SEATS).filter_map(move |seat| game.player(seat)))
        .map(|player| inert(player).chars().count())
        .max();
    // A stay of one game must have room for its player's whole name, on a few lines.
    let width = match longest.unwrap_or_default() {
        10.. => 102,
        ..8 if run.len() < 10 => 61,
        _ => 77,
    };
    let lane = |seat| {
        let stays = columns.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| stays_on(a, b, seat)));
        view! {
            <div class=format!("lane s{seat}")>
                <div class="seat">{chip(seat)}</div>
                {stays.map(|columns| stay(columns, seat)).collect_view()}
            </div>
        }
    };
    let hint = match columns.len() * width {
        ..=310 => "hint never",
        311..=1090 => "hint narrow",
        _ => "hint",
    };
    view! {
        <p class="guide">
            {tr!("Each line is one player's stay. After each game, the lowest who is not immune gives way to a newcomer.")} " "
            <span class=hint>{tr!("Earlier games may lie to the left.")}</span>
        </p>
        {legend(run)}
        <div class="roster" tabindex="0" role="group" aria-label=tr!("The roster, game by game")>
            <div style=("--columns", columns.len().to_string()) style=("--width", format!("{width}px"))>
                <div class="lane heads"><div class="seat" />{columns.iter().map(head).collect_view()}</div>
                {(0..SEATS).map(lane).collect_view()}
            </div>
        </div>
    }
    .into_any()
}

fn stays_on(before: Game, after: Game, seat: usize) -> bool {
    before.player(seat) == after.player(seat)
        && after.report.placing.newcomer != Some(seat)
        && !after.forks
}

fn head(column: &Column) -> AnyView {
    let Some(game) = *column else {
        return view! { <div class="head gap">{tr!("Gap")}</div> }.into_any();
    };
    let remark = match game.status() {
        _ if game.forks => tr!("fork"),
        Status::Verified if game.recorded().is_some() => String::new(),
        Status::Verified if game.counted().is_some() => tr!("not counted"),
        Status::Verified => tr!("unqualified"),
        status => parts::status(status),
    };
    view! {
        <a class=if game.is_sound() { "head" } else { "head bad" } href=game.entry.link() data-inside="" title=inert(&game.entry.title)>
            {game.label()} " " <small>{remark}</small>
        </a>
    }
    .into_any()
}

fn stay(columns: &[Column], seat: usize) -> AnyView {
    let Some(first) = columns[0] else { return view! { <div class="stay gap" /> }.into_any() };
    view! {
        <div class="stay" style=("--games", columns.len().to_string())>
            <div class="holder">{first.player(seat).map(name)}</div>
            <div class="marks">
                {columns.iter().flatten().map(|&game| mark(game, seat)).collect_view()}
            </div>
        </div>
    }
    .into_any()
}

fn mark(game: Game, seat: usize) -> AnyView {
    let fate = Fate::of(game, seat);
    let (class, meaning) = fate.style();
    let place = game
        .counted()
        .filter(|_| fate == Fate::Placed)
        .and_then(|outcome| outcome.standings.iter().position(|row| row.seat == seat));
    let place = place.map(|index| (index + 1).to_string()).unwrap_or_default();
    let immune = game.is_sound() && game.report.placing.immune == Some(seat);
    let newcomer = game.is_sound() && game.report.placing.newcomer == Some(seat);
    let fared = format!("{meaning} {place}");
    let (remark, about) = if immune {
        (" immune", tr!("{0}: {1}, immune", game.label(), fared.trim()))
    } else if newcomer {
        (" newcomer", tr!("{0}: {1}, newcomer", game.label(), fared.trim()))
    } else {
        ("", tr!("{0}: {1}", game.label(), fared.trim()))
    };
    view! {
        <div class=format!("step {class}")>
            <span class=format!("fate {class}{remark}") role="img" title=about.clone() aria-label=about>{place}</span>
        </div>
    }
    .into_any()
}

/// Only the marks that the chart uses.
fn legend(run: &[Game]) -> AnyView {
    use Fate::*;
    let key = |(class, meaning): (&str, String)| {
        let face = if class == "placed" { "2" } else { "" };
        view! { <li><span class=format!("fate {class}") aria-hidden="true">{face}</span>{meaning}</li> }
    };
    let occurs =
        |fate: &Fate| run.iter().any(|&game| (0..SEATS).any(|seat| Fate::of(game, seat) == *fate));
    let mut keys: Vec<_> = [Won, Placed, Eliminated, Unqualified, Playing, Unverified]
        .into_iter()
        .filter(occurs)
        .map(Fate::style)
        .collect();
    let sound = || run.iter().filter(|game| game.is_sound()).map(|game| &game.report.placing);
    keys.extend(sound().any(|placing| placing.immune.is_some()).then(|| ("immune", tr!("Immune"))));
    keys.extend(
        sound().any(|placing| placing.newcomer.is_some()).then(|| ("newcomer", tr!("Newcomer"))),
    );
    view! { <ul class="keys">{keys.into_iter().map(key).collect_view()}</ul> }.into_any()
}

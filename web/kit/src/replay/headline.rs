//! The top of a replay: how the log stands, and what is wrong with it.

use gyoji_core::{Claim, Kind, Player, Standing, Status, Verdict};
use leptos::prelude::*;

use super::host::Host;
use crate::{Phrases, tr, words::render};

/// The page of a log of which not even the header holds.
#[component]
pub(super) fn Refusal() -> impl IntoView {
    let verdict = Host::get().verdict();
    let (title, deck) = (
        view! { <Phrases words=trouble(&verdict) /> }.into_any(),
        problem(&verdict, false).into_any(),
    );
    view! { <div class="frame"><div class="replay"><Headline title deck /></div></div> }
}

/// `about` names the game and who played. The children stand below the deck.
#[component]
pub fn Headline(
    #[prop(optional)] about: Option<String>,
    title: AnyView,
    deck: AnyView,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="headline">
            <p class="kicker"><Stamp />{about.map(|about| view! { <span>{about}</span> })}</p>
            <h2>{title}</h2>
            <p class="deck">{deck}</p>
            {children.map(|children| children())}
        </div>
    }
}

#[component]
pub fn Stamp() -> impl IntoView {
    let host = Host::get();
    move || {
        let verdict = host.verdict();
        let (class, status) = match verdict.status {
            Status::Verified => ("stamp holds", tr!("Verified in this browser")),
            Status::Incomplete if host.is_live() && verdict.game.is_some() => {
                ("stamp live", tr!("In progress"))
            }
            Status::Incomplete => ("stamp open", tr!("Incomplete")),
            Status::Invalid => ("stamp fails", tr!("Invalid")),
            Status::Unreadable => ("stamp open", tr!("Unreadable")),
            Status::Unsupported => ("stamp open", tr!("Unsupported")),
        };
        view! { <span class=class>{status}</span> }
    }
}

/// "2 models, 4 bots".
pub fn cast(seats: &[Player]) -> String {
    let mut groups = Vec::new();
    for kind in [Kind::Model, Kind::Human, Kind::Bot] {
        match (kind, seats.iter().filter(|player| player.kind == kind).count()) {
            (_, 0) => {}
            (Kind::Model, seats) => groups.push(tr!("{0 model}", seats)),
            (Kind::Human, seats) => groups.push(tr!("{0 human}", seats)),
            (Kind::Bot, seats) => groups.push(tr!("{0 bot}", seats)),
        }
    }
    groups.join(&tr!(", "))
}

/// The title for a log that does not hold.
pub fn trouble(verdict: &Verdict) -> String {
    let record = verdict.problem.as_ref().map_or(1, |problem| problem.record);
    match verdict.status {
        // It has a digest only if all its records hold, so the fault lies outside it.
        Status::Invalid if verdict.digest.is_some() || fails(verdict, Claim::Header) => {
            refuted(verdict)
        }
        Status::Invalid => tr!("This log breaks at record {0}", record),
        Status::Unsupported => tr!("This log needs a newer Gyoji"),
        Status::Incomplete if verdict.game.is_none() => tr!("This game is not shown yet"),
        _ if is_unfetched(verdict) => tr!("This log did not arrive"),
        _ => tr!("This cannot be read as a game log"),
    }
}

fn is_unfetched(verdict: &Verdict) -> bool {
    let is = |code| verdict.problem.as_ref().is_some_and(|problem| problem.data.has_code(code));
    is("fetch.refused") || is("fetch.unreachable")
}

fn fails(verdict: &Verdict, claim: Claim) -> bool {
    verdict.claims.get(claim).is_some_and(|finding| finding.status == Standing::Fails)
}

/// The title for a log that disagrees with a pin, its plan or its seals.
fn refuted(verdict: &Verdict) -> String {
    let is = |code| verdict.problem.as_ref().is_some_and(|problem| problem.data.has_code(code));
    if fails(verdict, Claim::Header) {
        tr!("This is not the game that was pinned")
    } else if is("pin.malformed") || is("pin.malformed_key") {
        tr!("A pin is mistyped")
    } else if is("pin.plan_absent") {
        tr!("The pinned plan is not at hand")
    } else if is("pin.other_plan") || is("pin.unplanned") {
        tr!("This is not a game of the plan that was pinned")
    } else if is("plan.false") {
        tr!("The plan beside this log is false")
    } else if is("plan.fault") {
        tr!("This is not the game that was planned")
    } else if is("seal.twice") {
        tr!("The referee sealed two versions of this game")
    } else if fails(verdict, Claim::Sealed) {
        tr!("A seal of this game is false")
    } else if fails(verdict, Claim::Signer) {
        tr!("This log is not signed by the referee that was pinned")
    } else if is("pin.unsigned_input") {
        tr!("A pinned player did not sign all its moves")
    } else if fails(verdict, Claim::Seats) {
        tr!("These are not the players that were pinned")
    } else {
        tr!("This is not the log that was pinned")
    }
}

/// Why a log is not verified, as a sentence. A game that the page follows only lacks its end so far.
pub fn problem(verdict: &Verdict, is_live: bool) -> String {
    match &verdict.problem {
        Some(_) if is_live && verdict.status == Status::Incomplete => {
            tr!("New turns appear here as they are published.")
        }
        Some(problem) => render(&problem.data.to_sentence()),
        None => String::new(),
    }
}

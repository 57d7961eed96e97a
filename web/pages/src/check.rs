//! Whose word a page is: its publisher's, or this browser's.

use gyoji_core::{Standing, Status};
use gyoji_summary::{Tally, Time};
use gyoji_web_kit::{Mark, tr};
use leptos::prelude::*;

use crate::words;

/// What the browser is doing about a shelf.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Check {
    /// As on a page that has no script.
    #[default]
    Idle,
    Running {
        read: usize,
        total: usize,
    },
    NoList,
    NoEngine,
}

/// Components get it from their context. The default is that of a page that nobody has checked.
#[derive(Clone, Copy, Default)]
pub struct Checking {
    pub check: Signal<Check>,
    /// Set when, and only when, the page is drawn from this browser's results.
    pub tally: Signal<Option<Tally>>,
    /// The games at the head of the front page are checked ahead of the rest.
    pub is_lead_checked: Signal<bool>,
    /// Forgets what is remembered, and checks it all anew.
    pub again: Option<Callback<()>>,
    pub now: Signal<Option<Time>>,
}

impl Checking {
    pub fn get() -> Self {
        use_context().unwrap_or_default()
    }

    pub fn is_checked(self) -> Memo<bool> {
        Memo::new(move |_| self.tally.read().is_some())
    }
}

/// "Your browser checked 5 logs: 4 verified, 1 in progress."
fn found(tally: &Tally) -> String {
    let count = |&(status, logs): &(Status, usize)| tr!("{0} {1}", logs, words::status(status));
    let running = |&(status, logs): &(Status, usize)| {
        let aborted = if status == Status::Incomplete { tally.aborted } else { 0 };
        (logs > aborted).then(|| count(&(status, logs - aborted)))
    };
    let aborted = (tally.aborted > 0).then(|| tr!("{0} said to be aborted", tally.aborted));
    let counts = tally.statuses.iter().filter_map(running).chain(aborted);
    let counts = Vec::from_iter(counts).join(&tr!(", "));
    match tally.statuses.iter().map(|(_, logs)| logs).sum::<usize>() {
        0 => tr!("Games appear here as they are published."),
        logs => tr!("Your browser checked {0 log}: {1}.", logs, counts),
    }
}

fn standing_of(tally: &Tally) -> Standing {
    match tally.statuses.iter().all(|(status, _)| status.is_sound()) {
        _ if tally.statuses.is_empty() => Standing::NotApplicable,
        true => Standing::Holds,
        false => Standing::Fails,
    }
}

/// The line at the top of a page. `has_word` is whether the publisher's figures stand in meanwhile.
#[component]
pub fn CheckStatus(has_word: bool) -> impl IntoView {
    let Checking { check, tally, again, .. } = Checking::get();
    let standing =
        Memo::new(move |_| tally.read().as_ref().map_or(Standing::NotChecked, standing_of));
    let finding = Memo::new(move |_| match &*tally.read() {
        Some(tally) => found(tally),
        None if has_word => tr!("Not checked yet: this page is the publisher's word."),
        None => tr!("Not checked yet."),
    });
    let count = move |of: fn(&Tally) -> usize| tally.read().as_ref().map_or(0, of);
    let remark = move || match check.get() {
        Check::Running { read, total } => {
            tr!("Replaying the logs here: {0} of {1}…", read, total)
        }
        Check::NoList => tr!("The list of games could not be fetched. Trying again…"),
        Check::NoEngine => tr!(
            "The replay engine could not run, so some logs have not been checked. Trying again…"
        ),
        Check::Idle => match (count(|it| it.wanting), count(|it| it.remembered)) {
            (0, 0) => String::new(),
            (0, logs) => tr!("It remembers {0} of them from an earlier visit.", logs),
            (logs, _) => tr!("{0 log} could not be fetched. Trying again…", logs),
        },
    };
    let progress = move || match check.get() {
        Check::Running { read, total } => Some((read * 1000 / total.max(1)).to_string()),
        _ => None,
    };
    let has_memories = move || check.get() == Check::Idle && count(|it| it.remembered) > 0;
    let again = again.map(|again| {
        view! {
            <button class="link" hidden=move || !has_memories() on:click=move |_| again.run(())>
                {tr!("Check them all again")}
            </button>
        }
    });
    view! {
        <div class="check" data-checked=move || tally.read().is_some()>
            {move || view! { <Mark standing=standing.get() /> }}
            <p class="deck"><span role="status">{finding}</span> " " <span>{remark}</span> " " {again}</p>
            <progress max="1000" value=progress hidden=move || progress().is_none() aria-label=tr!("Logs replayed") />
        </div>
    }
}

/// A log's status, which is called nothing good until this browser has found it so.
#[component]
pub fn Stamp(status: Status, #[prop(into)] is_checked: Signal<bool>) -> impl IntoView {
    // An earlier game that fails could still refute it.
    let tally = Checking::get().tally;
    let awaits_others = move || tally.read().is_none();
    let class = move || match status {
        Status::Verified if is_checked.get() && !awaits_others() => "status-stamp holds",
        Status::Invalid => "status-stamp fails",
        _ => "status-stamp",
    };
    let words = move || match status {
        Status::Incomplete if is_checked.get() => tr!("checked so far"),
        Status::Verified if is_checked.get() && awaits_others() => tr!("checked by itself"),
        _ if is_checked.get() => words::status(status),
        Status::Verified | Status::Incomplete => tr!("not checked yet"),
        _ => tr!("{0}, says the publisher", words::status(status)),
    };
    view! { <span class=class>{words}</span> }
}

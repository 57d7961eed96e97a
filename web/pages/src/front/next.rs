//! When there will be news.

use gyoji_summary::{Next, Time};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    Checking,
    words::{date_and_time, duration},
};

/// A turn takes a moment to resolve and to reach a host, and is not late until this has passed.
const GRACE_SECONDS: i64 = 120;

/// The countdown, which a page with no script does without, and then the time itself.
fn words(next: Next, now: Option<Time>) -> (String, String) {
    let (Next::Turn(due) | Next::Game(due)) = next;
    let (is_turn, at) = (matches!(next, Next::Turn(_)), date_and_time(due));
    match now.map(|now| due.0 - now.0) {
        None if is_turn => (tr!("Next turn"), tr!("Due at {0}.", at)),
        None => (tr!("Next game"), tr!("Due at {0}.", at)),
        Some(left @ 1..) if is_turn => {
            (tr!("Next turn in {0}", duration(left)), tr!("Due at {0}.", at))
        }
        Some(left @ 1..) => (tr!("Next game in {0}", duration(left)), tr!("Due at {0}.", at)),
        Some(left) if -left <= GRACE_SECONDS => {
            let soon = if is_turn {
                tr!("The next turn is due now")
            } else {
                tr!("The next game is due now")
            };
            (soon, tr!("Due at {0}.", at))
        }
        Some(left) => {
            let late = match is_turn {
                true => tr!("The next turn is {0} late", duration(-left)),
                false => tr!("The next game is {0} late", duration(-left)),
            };
            (
                late,
                tr!(
                    "It was due at {0}. The referee, or the updating of this site, may have stopped.",
                    at
                ),
            )
        }
    }
}

#[component]
pub fn NextNews(next: Signal<Option<Next>>) -> impl IntoView {
    let now = Checking::get().now;
    let words = Memo::new(move |_| next.get().map(|next| words(next, now.get())));
    let part = move |pick: fn((String, String)) -> String| move || words.get().map(pick);
    view! {
        <p class="due" hidden=move || words.read().is_none()>
            <strong role="timer">{part(|it| it.0)}</strong> " " <span>{part(|it| it.1)}</span>
        </p>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_countdown_runs_out_and_then_owns_up() {
        let at = |now: Option<i64>| words(Next::Turn(Time(4000)), now.map(Time));
        assert_eq!(at(None), ("Next turn".into(), "Due at 1 Jan 1970, 01:06 UTC.".into()));
        assert_eq!(at(Some(100)).0, "Next turn in 1 h 5 min");
        assert_eq!([at(Some(4000)).0, at(Some(4120)).0], ["The next turn is due now"; 2]);
        assert_eq!(at(Some(4121)).0, "The next turn is 2 min 1 s late");
        assert!(at(Some(4121)).1.ends_with("may have stopped."));
    }
}

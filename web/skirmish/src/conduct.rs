//! Each player's rejected actions and missed ticks, over the whole match.

use gyoji_skirmish::{Lapse, Pass, Slot, Tally, clock};
use gyoji_web_kit::{
    parts::{self, Button, cell, div, label, note, paragraph, row, text},
    replay::controls::Playhead,
    tr,
    words::render,
};
use leptos::prelude::*;

use crate::{
    cursor::{Cursor, Reading},
    headline::player,
};

pub fn panel(cursor: Cursor, reading: &Reading) -> AnyView {
    let guide =
        tr!("The engine judged each action again. Why a tick was missed is the referee's word.");
    let both = Slot::BOTH.map(|slot| account(cursor, reading, slot));
    parts::panel(
        "panel",
        tr!("Rejected actions and missed ticks"),
        guide,
        vec![div("conduct", both.into())],
    )
}

fn account(cursor: Cursor, reading: &Reading, slot: Slot) -> AnyView {
    let game = reading.story.latest();
    let conduct = game.conduct(slot);
    let mut lapses = Vec::from_iter(&conduct.lapses);
    lapses.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.count));
    let line = |(lapse, &Tally { count, first_tick }): (&Lapse, &Tally)| {
        let (name, meaning) = match *lapse {
            Lapse::Rejected(command, reason) => {
                (format!("{command}: {}", reason.name()), render(&reason.meaning()))
            }
            Lapse::Passed(pass @ Pass::Late) => {
                (pass.name().into(), tr!("No answer came in time."))
            }
            Lapse::Passed(pass @ Pass::Garbled) => {
                (pass.name().into(), tr!("What came was not an act."))
            }
            Lapse::Passed(pass @ Pass::Missing) => {
                (pass.name().into(), tr!("The player had ended, or was not connected."))
            }
        };
        let time = clock(first_tick * game.setup().tick_ms);
        let first = Button::new("link", tr!("Go to {0}", time))
            .draw(text(time), move || cursor.go_to(first_tick as usize));
        row(vec![
            cell("", vec![label("digits", name), note(meaning)]),
            cell("", vec![text(count.to_string())]),
            cell("", vec![first]),
        ])
    };
    let sum = tr!(
        "{0 action} accepted, {1} rejected, {2 tick} missed.",
        conduct.accepted,
        conduct.rejected(),
        conduct.passes()
    );
    let mut parts = vec![
        paragraph("topic", vec![player(&reading.story, slot)]),
        paragraph("", vec![text(sum)]),
    ];
    if !lapses.is_empty() {
        let head = [tr!("Cause"), tr!("Times"), tr!("First")]
            .map(|words| parts::head_cell("col", vec![text(words)]));
        parts.push(parts::table("lapses", head.into(), lapses.into_iter().map(line).collect()));
    }
    div("", parts)
}

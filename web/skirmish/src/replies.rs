//! Each model's latest reply at the reader's moment, with its reasoning.

use gyoji_skirmish::{Slot, clock};
use gyoji_web_kit::{
    parts::{div, label, panel, paragraph, text},
    replay::{reasoning, testimony::verbatim},
    tr,
};
use leptos::prelude::*;

use crate::{
    cursor::{Cursor, Reading},
    headline::player,
};

pub fn latest(_: Cursor, reading: &Reading) -> AnyView {
    // A reply tells what its slot sees, so the other's fog hides it.
    let seen = Slot::BOTH.into_iter().filter(|&slot| reading.fog.is_none_or(|own| own == slot));
    let replies = Vec::from_iter(seen.filter_map(|slot| of_slot(reading, slot)));
    if replies.is_empty() {
        return text("");
    }
    let guide = tr!("The latest from each, at this moment of the match.");
    panel("panel", tr!("The models' replies"), guide, vec![div("replies testimony", replies)])
}

fn of_slot(reading: &Reading, slot: Slot) -> Option<AnyView> {
    let (story, seat) = (&reading.story, slot as usize);
    let so_far = story.replies.partition_point(|said| said.tick <= reading.now.tick());
    let said = story.replies[..so_far].iter().rfind(|said| said.seat as usize == seat)?;
    let name = gyoji_core::inert(&story.header.seats[seat].name);
    let time = clock(said.tick * story.header.setup.tick_ms);
    let when = if said.abridged {
        tr!("at {0}; the log has only its start", time)
    } else {
        tr!("at {0}", time)
    };
    let parts = vec![
        paragraph("topic", vec![player(story, slot), text(" "), label("aside", when)]),
        reasoning::beside(&name, false, "", [said]).into_any(),
        verbatim(tr!("The reply of {0}", name), &said.reply.without_reasoning()),
    ];
    Some(div("", parts))
}

//! The cast in a ring, with an arrow for each choice that the reader has been told of in this part.

use std::sync::Arc;

use gyoji_scenario::{Event, PartKind, Phase};
use gyoji_web_kit::{inert_passage, tr};
use leptos::prelude::*;

use super::reader::Reader;
use crate::{
    deeds::{Deed, deeds, tally},
    layout::{LabelLine, Layout, VIEW_BOX},
    scene::{Scene, Sight, roster},
};

fn class_of(deed: Deed) -> &'static str {
    ["suspect", "vote", "inspect", "protect", "hunt"][deed as usize]
}

#[component]
pub fn Ring(scene: Arc<Scene>) -> impl IntoView {
    let (cast, deeds) = (roster(&scene.story), deeds(&scene));
    let layout = Layout::new(cast.len());
    let (speaker, speech) = match scene.event(scene.index) {
        Some(Event::Said { who, text, .. }) => (Some(who.as_str()), text.as_str()),
        Some(Event::Narrated { text }) => (None, text.as_str()),
        _ => (None, ""),
    };
    let speech = inert_passage(speech);
    let named = Vec::from_iter(
        Reader::get().mentions.read_value().split(&speech).iter().filter_map(|it| it.1),
    );

    let arrow = |(&(deed, who), target): (&(Deed, &str), &&str)| {
        let (from, to) = scene.seat(who).zip(scene.seat(target))?;
        let is_telling =
            speaker == Some(who) || (deed == Deed::Vote && scene.fates.contains_key(*target));
        let class = format!("arrow {} {}", class_of(deed), if is_telling { "telling" } else { "" });
        let [shaft, head] = layout.arrow(from, to);
        Some(view! {
            <g class=class data-from=from.to_string() data-to=to.to_string()>
                <path class="shaft" d=shaft /><path class="head" d=head />
            </g>
        })
    };
    let seat = |(seat, &id): (usize, &&str)| {
        view! { <Seat scene=scene.clone() seat speaks={speaker == Some(id)} is_named=named.contains(&seat) /> }
    };
    let (arrows, seats) = (
        deeds.iter().filter_map(arrow).collect_view(),
        cast.iter().enumerate().map(seat).collect_view(),
    );
    let mut shown = Vec::from_iter(deeds.keys().map(|&(deed, _)| deed));
    shown.dedup();
    let has_named = !named.is_empty();
    let class = if scene.kind() == PartKind::Phase(Phase::Night) { "ring night" } else { "ring" };
    view! {
        <div class="board">
            <svg class=class viewBox=VIEW_BOX aria-hidden="true">
                <circle class="floor" r=layout.radius.to_string() />
                {arrows}
                {seats}
            </svg>
            <Key deeds=shown has_named />
        </div>
    }
}

#[component]
fn Seat(scene: Arc<Scene>, seat: usize, speaks: bool, is_named: bool) -> impl IntoView {
    let (cast, pointed) = (roster(&scene.story), Reader::get().pointed);
    let (id, layout) = (cast[seat], Layout::new(cast.len()));
    let (who, disc, is_gone) = (scene.character(id), layout.disc as i32, scene.is_gone(id));
    let own = if scene.sight == Sight::Seat(seat) { " own" } else { "" };
    let class = format!("seat {}{own}{}", who.tone, if is_gone { " gone" } else { "" });
    let class = move || match pointed.get().map_or(is_named, |pointed| pointed == seat) {
        true => format!("{class} named"),
        false => class.clone(),
    };
    let halo = scene.so_far().fold(None, |halo, event| match event {
        Event::Tied { drawn, .. } if drawn == id => Some("halo drawn"),
        Event::Tied { among, .. } if among.iter().any(|one| one == id) => Some("halo tied"),
        Event::Saved { who } if who == id => Some("halo saved"),
        _ => halo,
    });
    let halo = halo.or((speaks || scene.has_won(id)).then_some("halo"));
    let reach = disc * 4 / 5 + 3;
    let strike = is_gone.then(|| format!("M-{reach} {reach}L{reach} -{reach}"));
    let votes = tally(scene.so_far())
        .into_iter()
        .find(|(target, _)| *target == id)
        .map(|(_, voters)| voters.len());
    let at = |(x, y): (i32, i32)| format!("translate({x} {y})");
    let badge = votes.map(|votes| {
        view! {
            <g transform=at(layout.badge(seat))>
                <circle class="badge" r="16" /><text class="votes">{votes.to_string()}</text>
            </g>
        }
    });
    let line = |LabelLine { at: (x, y), words, is_role }| {
        let class = if is_role { "calling" } else { "name" };
        view! { <text class=class x=x.to_string() y=y.to_string()>{words}</text> }
    };
    let label = layout.label(seat, &who.name, who.role.as_deref()).into_iter().map(line);
    view! {
        <g class=class>
            <g transform=at(layout.seat(seat))>
                <circle class="glow" r=(disc + 11).to_string() />
                {halo.map(|class| view! { <circle class=class r=(disc + 6).to_string() /> })}
                <circle class="disc" r=disc.to_string() />
                <text class="number">{seat.to_string()}</text>
                {strike.map(|outline| view! { <path class="strike" d=outline /> })}
            </g>
            {label.collect_view()}
            {badge}
        </g>
    }
}

#[component]
fn Key(deeds: Vec<Deed>, has_named: bool) -> impl IntoView {
    let arrow = |deed| {
        let meaning = match deed {
            Deed::Suspect => tr!("Suspects"),
            Deed::Vote => tr!("Votes against"),
            Deed::Inspect => tr!("Inspects"),
            Deed::Protect => tr!("Protects"),
            Deed::Hunt => tr!("Hunts"),
        };
        view! {
            <li>
                <svg class=format!("sample {}", class_of(deed)) viewBox="0 0 58 24" aria-hidden="true">
                    <path class="shaft" d="M2 12H42" /><path class="head" d="M56 12 41 5v14z" />
                </svg>
                {meaning}
            </li>
        }
    };
    let named = has_named.then(|| {
        view! {
            <li>
                <svg class="named" viewBox="-12 -12 24 24" aria-hidden="true"><circle class="glow" r="12" /></svg>
                {tr!("Named in these words")}
            </li>
        }
    });
    view! { <ul class="legend pictured">{deeds.into_iter().map(arrow).collect_view()}{named}</ul> }
}

//! A seat's prompt, from version 2 on. It calls every character by its name.

use std::collections::BTreeMap;

use gyoji_core::{Prompt, canonical};
use serde::Serialize;

use super::{Briefings, prompt, recall::strings, recap::recap};
use crate::{
    Clock, Duty, Figure, Mode, Phase, Play, Refusal, Told, VOTE, View,
    model::{Language, Names},
};

pub fn for_seat(
    game: &Play,
    briefings: &Briefings,
    who: &str,
    pending: &[Told],
    memory: &str,
    refusals: &[Refusal],
) -> Prompt {
    let view = game.view_with(Some(who), [].iter(), None);
    let tongue = match game.scenario().language {
        Language::En => "Write in English.",
        Language::Ja => {
            "Write in Japanese, but give the names of members, characters and roles exactly as they are."
        }
    };
    let memory = if memory.is_empty() { "Nothing yet.".into() } else { strings(memory) };
    let user = [
        "LATELY\n",
        &recap(game, who, pending, briefings.recall_bytes as usize),
        "\nNOW\n",
        &canonical(&now(game, &view)),
        "\n\nYOUR MEMORY\n",
        &memory,
        "\n\nTHIS TURN\n",
        &task(game, &view).join("\n"),
        "\n",
        &prompt::again(refusals),
    ]
    .concat();
    Prompt { system: prompt::seat_system(game, briefings, tongue), user }
}

/// The state as a seat knows it. Empty members are left out, here and in the cast.
#[derive(Serialize)]
struct Now<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cast: Vec<NamedFigure<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    flags: &'a [&'a str],
    #[serde(skip_serializing_if = "str::is_empty")]
    location: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    surroundings: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    your_profile: &'a str,
}

#[derive(Serialize)]
struct NamedFigure<'a> {
    alive: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    attributes: BTreeMap<&'a str, &'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<&'a Names>,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    role: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    skills: Option<&'a Names>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stats: &'a BTreeMap<&'a str, i32>,
}

fn now<'a>(game: &'a Play, view: &'a View<'a>) -> Now<'a> {
    let named = |figure: &'a Figure<'a>| {
        let mut attributes = figure.attributes.clone();
        attributes.retain(|_, value| !value.is_empty());
        NamedFigure {
            alive: figure.alive,
            attributes,
            items: figure.items.filter(|items| !items.is_empty()),
            name: game.unique_name(figure.id),
            role: figure.role.unwrap_or_default(),
            skills: figure.skills.filter(|skills| !skills.is_empty()),
            stats: &figure.stats,
        }
    };
    Now {
        cast: view.cast.iter().map(named).collect(),
        flags: &view.flags,
        location: view.location,
        surroundings: view.surroundings,
        your_profile: view.profile,
    }
}

fn names(game: &Play, ids: &[&str]) -> String {
    strings(&Vec::from_iter(ids.iter().map(|id| game.unique_name(id))))
}

fn task(game: &Play, view: &View<'_>) -> Vec<String> {
    let mut identity = format!("You are {}.", game.unique_name(view.you.unwrap_or_default()));
    if let Some(role) = view.role {
        identity += &format!(" Your role is {}.", strings(role));
    }
    if !view.allies.is_empty() {
        identity += &format!(" Your allies are {}.", names(game, &view.allies));
    }
    let mut lines = vec![identity];
    if let Some(clock) = view.clock {
        lines.push(time(game, view.phase, clock));
        if view.phase == Phase::Talk {
            lines.push(format!("This round's order of speaking is {}.", names(game, &game.due())));
        }
    }
    lines.push(audience(view));
    if view.may_be_ready {
        lines.push(
            "Give \"ready\": true if you need no more talk. After a round in which all the living are ready, the vote opens at once."
                .into(),
        );
    }
    lines.extend(view.duties.iter().map(|duty| order(game, duty)));
    lines
}

fn time(game: &Play, phase: Phase, Clock { day, nights, round, rounds_left }: Clock) -> String {
    let scenario = game.scenario();
    let mut time = match (phase, rounds_left) {
        _ if !scenario.has_choices() => format!("This is round {round} of talk."),
        (Phase::Talk, None) => {
            format!("It is day {day}, and round {round} of talk. Nobody can vote in this round.")
        }
        (Phase::Talk, Some(0)) => format!(
            "It is day {day}, and round {round} of {round}: the last before the vote. Do not vote yet."
        ),
        (Phase::Talk, Some(left)) => format!(
            "It is day {day}, and round {round} of {}, with {left} more before the vote. Do not vote yet.",
            round + left
        ),
        (Phase::Vote, _) => format!("It is the vote of day {day}."),
        (Phase::Night, _) if day == 0 => {
            "It is the opening night. There has been no day yet.".into()
        }
        (Phase::Night, _) => format!("It is night {day}."),
    };
    if nights == 0 && phase != Phase::Night && scenario.has_secret_choices() {
        time += " There has been no night yet.";
    }
    time
}

fn audience(view: &View<'_>) -> String {
    match (view.may_speak, view.scenario.mode, view.phase) {
        (false, ..) => "Nothing can be said on this turn.",
        (_, Mode::Narrated, _) => "Tell the narrator what you \"say\" or do.",
        (_, _, Phase::Night) => "Only your allies hear what you \"say\".",
        _ if view.may_claim => {
            "Everyone hears what you \"say\", and any role that you \"claim\". To pass, say nothing."
        }
        _ => "Everyone hears what you \"say\". To pass, say nothing.",
    }
    .into()
}

fn order(game: &Play, Duty { name, secret, targets, chosen, .. }: &Duty<'_>) -> String {
    let order = match (chosen, *name, secret) {
        (Some(target), ..) => {
            format!("You have chosen {}. To change that,", game.unique_name(target))
        }
        (_, VOTE, false) => {
            "Vote now. The ballots are read out once all are in. To vote someone out,".into()
        }
        (_, VOTE, true) => "Hunt now, in secret. To choose who is to die,".into(),
        _ => "Use your power now, in secret. To choose its target,".into(),
    };
    format!("{order} give {} as one of {}.", strings(name), names(game, targets))
}

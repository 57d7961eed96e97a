//! A seat's prompt, from version 2 on. It calls every character by its name.

use gyoji_core::{Prompt, canonical};
use serde_json::{Value, json};

use super::{Briefings, prompt, prune::pruned, recap::recap};
use crate::{Clock, Duty, Mode, Phase, Play, Refusal, Told, VOTE, View, model::Language};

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
    let memory = if memory.is_empty() { "Nothing yet.".into() } else { canonical(memory) };
    let user = format!(
        "LATELY\n{}\nNOW\n{}\n\nYOUR MEMORY\n{memory}\n\nTHIS TURN\n{}{}",
        recap(game, who, pending, briefings.recall_bytes as usize),
        canonical(&now(game, &view)),
        task(game, &view).into_iter().map(|line| line + "\n").collect::<String>(),
        prompt::again(refusals)
    );
    Prompt { system: prompt::seat_system(game, briefings, tongue), user }
}

fn now(game: &Play, view: &View<'_>) -> Value {
    let cast = view.cast.iter().map(|figure| {
        let mut facts = json!(figure);
        (facts["id"], facts["name"]) = (Value::Null, game.unique_name(figure.id).into());
        facts
    });
    pruned(json!({
        "cast": Value::from_iter(cast),
        "flags": view.flags,
        "location": view.location,
        "surroundings": view.surroundings,
        "your_profile": view.profile,
    }))
}

fn names(game: &Play, ids: &[&str]) -> String {
    canonical(&Vec::from_iter(ids.iter().map(|id| game.unique_name(id))))
}

fn task(game: &Play, view: &View<'_>) -> Vec<String> {
    let mut identity = format!("You are {}.", game.unique_name(view.you.unwrap_or_default()));
    if let Some(role) = view.role {
        identity += &format!(" Your role is {}.", canonical(role));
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
    format!("{order} give {} as one of {}.", canonical(name), names(game, targets))
}

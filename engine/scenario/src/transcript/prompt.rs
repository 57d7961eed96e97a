//! The narrator's prompt, and a seat's in the first version. Facts are given as JSON, so that
//! nobody's words can pass for the engine's.

use gyoji_core::{Prompt, canonical};
use serde_json::json;

use super::{
    Briefings, backstage,
    prune::pruned,
    recall::recent_events,
    schema::{Sort, useful_ops},
};
use crate::{Duty, Mode, Move, Phase, Play, Refusal, Told, VOTE, View, model::Language};

/// A prompt lists at most `REASONS` reasons, each cut to `REASON_CHARACTERS`. The log has them all.
pub const REASONS: usize = 32;
const REASON_CHARACTERS: usize = 400;

/// What a seat is told of them. `None` if there are none.
pub fn rejection(refusals: &[Refusal]) -> Option<String> {
    let line = |refusal: &Refusal| {
        format!("- {}\n", String::from_iter(refusal.to_string().chars().take(REASON_CHARACTERS)))
    };
    (!refusals.is_empty()).then(|| refusals.iter().take(REASONS).map(line).collect())
}

pub fn again(refusals: &[Refusal]) -> String {
    rejection(refusals).map_or_else(String::new, |reasons| {
        format!(
            "\nYour last reply was refused whole, and nothing has changed. Answer again, and mend these:\n{reasons}"
        )
    })
}

fn tongue(game: &Play) -> &'static str {
    match game.scenario().language {
        Language::En => {
            "Write in English. In your prose, call characters by their names, not their ids."
        }
        Language::Ja => {
            "Write in Japanese, but give ids and the names of members exactly as they are. In your prose, call characters by their names, not their ids."
        }
    }
}

fn task(view: &View<'_>) -> String {
    let mut task = format!("You are {}.", view.you.unwrap_or_default());
    if let Some(role) = view.role {
        task += &format!(" Your role is {}.", canonical(role));
    }
    if !view.allies.is_empty() {
        task += &format!(" Your allies are {}.", canonical(&view.allies));
    }
    task += match (view.may_speak, view.scenario.mode, view.phase) {
        (false, ..) => "\nNothing can be said on this turn.\n",
        (_, Mode::Narrated, _) => "\nTell the narrator what you \"say\" or do.\n",
        (_, _, Phase::Night) => "\nOnly your allies hear what you \"say\".\n",
        _ => "\nEveryone hears what you \"say\". It is not yet time to vote.\n",
    };
    for Duty { name, secret, targets, chosen, .. } in &view.duties {
        let order = match (chosen, *name, secret) {
            (Some(target), ..) => format!("You have chosen {target}. To change that,"),
            (_, VOTE, false) => {
                "Vote now. The ballots are read out once all are in. To vote someone out,".into()
            }
            (_, VOTE, true) => "Hunt now, in secret. To choose who is to die,".into(),
            _ => "Use your power now, in secret. To choose its target,".into(),
        };
        task += &format!("{order} give {} as one of {}.\n", canonical(name), canonical(targets));
    }
    task
}

pub fn seat_system(game: &Play, briefings: &Briefings, tongue: &str) -> String {
    // With a narrator, the world's text is the narrator's, and may hold the story's secrets.
    let world = if game.mode() == Mode::Table { &game.scenario().world } else { "" };
    let scenario = game.public_text().get_or_init(|| canonical(&pruned(json!(game.public()))));
    [&briefings.seat_briefing, "\n", tongue, "\n\nTHE SCENARIO\n", scenario, "\n", world].concat()
}

pub fn for_seat(
    game: &Play,
    briefings: &Briefings,
    who: &str,
    pending: &[Told],
    refusals: &[Refusal],
) -> Prompt {
    let view = game.view_with(Some(who), [].iter(), None);
    let now = json!({
        "cast": view.cast,
        "flags": view.flags,
        "location": view.location,
        "surroundings": view.surroundings,
        "your_profile": view.profile,
    });
    let user = format!(
        "LATELY\n{}\nNOW\n{}\n\nTHIS TURN\n{}{}",
        recent_events(
            &game.recall,
            game.history(),
            Some(who),
            pending,
            briefings.recall_bytes as usize
        ),
        canonical(&pruned(now)),
        task(&view),
        again(refusals)
    );
    Prompt { system: seat_system(game, briefings, tongue(game)), user }
}

pub fn for_narrator(
    game: &Play,
    briefings: &Briefings,
    played: &Move,
    refusals: &[Refusal],
) -> Prompt {
    let ops = useful_ops(game).map(|(name, members)| {
        let blank = |sort| match sort {
            Sort::Number => "NUMBER",
            Sort::Truth => "true|false",
            Sort::Name => "\"…\"",
            Sort::Actor | Sort::Character => "\"ID\"",
        };
        let members =
            members.iter().map(|&(member, sort)| format!(",\"{member}\":{}", blank(sort)));
        format!("{{\"op\":\"{name}\"{}}}\n", String::from_iter(members))
    });
    let system = format!(
        "{}\n{}\n\nTHE SCENARIO\n{}\n{}\n\nTHE OPS\n{}",
        briefings.briefing,
        tongue(game),
        canonical(&backstage::playbook(game)),
        game.scenario().world,
        String::from_iter(ops)
    );
    let user = format!(
        "LATELY\n{}\nNOW\n{}\n\nTHIS TURN\n{}{}",
        recent_events(&game.recall, game.history(), None, &[], briefings.recall_bytes as usize),
        canonical(&pruned(backstage::state(game))),
        backstage::orders(game, played),
        again(refusals)
    );
    Prompt { system, user }
}

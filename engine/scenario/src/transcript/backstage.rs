//! What a narrator is told: all but what is internal, and the player's own choices.

use std::collections::BTreeMap;

use gyoji_core::canonical;
use serde_json::{Value, json};

use super::{prune::pruned, recall};
use crate::{
    ALIVE, Act, Event, Move, PLAYER, Phase, Play, Scenario, State, VOTE,
    fault::deed,
    model::{Op, title_or},
};

/// How many of the latest uses of powers a narrator is reminded of.
const REMINDERS: usize = 24;

/// Every op without a number in it that a narrator might propose here, legal just now or not.
pub fn candidate_ops(scenario: &Scenario, state: &State) -> Vec<Op> {
    let reserved = scenario.reserved_flags();
    let mut ops = Vec::new();
    if let Some(place) = state.place(scenario) {
        let lying = place.items.keys().filter(|&item| !state.entity(PLAYER).items.contains(item));
        ops.extend(lying.map(|item| Op::AddItem { item: item.clone() }));
        ops.extend(place.exits.iter().map(|exit| Op::Move { to: exit.to.clone() }));
    }
    let unset = scenario.allowed_flags.difference(&state.flags);
    let open = unset
        .filter(|&key| !reserved.contains(key.as_str()) && !scenario.internal_flags.contains(key));
    ops.extend(open.map(|key| Op::SetFlag { key: key.clone(), value: true }));
    let attempt =
        |id: &String| Op::AttemptChallenge { entity: PLAYER.into(), challenge: id.clone() };
    ops.extend(scenario.challenges.keys().map(attempt));
    ops
}

/// What never changes in a game.
pub fn playbook(game: &Play) -> Value {
    let scenario = game.scenario();
    let characters = scenario.characters.iter();
    let characters =
        characters.map(|(id, one)| (id, json!({ "name": one.name, "profile": one.profile })));
    let challenges = scenario.challenges.iter().map(|(id, challenge)| (id, &challenge.description));
    let places = scenario.locations.iter().map(|(id, place)| (id, &place.title));
    let tellable = |texts: &BTreeMap<String, String>| {
        json!(BTreeMap::from_iter(
            texts.iter().filter(|(key, _)| !scenario.internal_flags.contains(*key))
        ))
    };
    pruned(json!({
        "rules": game.public(),
        "characters": BTreeMap::from_iter(characters),
        "challenges": BTreeMap::from_iter(challenges),
        "locations": BTreeMap::from_iter(places),
        "flag_titles": tellable(&scenario.flag_titles),
        "flag_hints": tellable(&scenario.flag_hints),
    }))
}

fn character(game: &Play, id: &str) -> Value {
    let (scenario, state) = (game.scenario(), &game.state);
    let entity = state.entity(id);
    let (mut open, mut secret) = (BTreeMap::new(), BTreeMap::new());
    for (key, value) in entity.attributes.iter() {
        if scenario.is_secret(key) { &mut secret } else { &mut open }.insert(key, json!(value));
    }
    for (key, value) in entity.stats.iter() {
        if key != ALIVE && !scenario.internal_stats.contains(key) {
            let is_open = game.index().shows_stat(scenario, id, key);
            if is_open { &mut open } else { &mut secret }.insert(key, json!(value));
        }
    }
    let chosen = entity
        .choices
        .iter()
        .map(|(name, choice)| (name, if id == PLAYER { "(sealed)" } else { &choice.target }));
    pruned(json!({
        "alive": entity.is_alive(),
        "on_stage": state.is_on_stage(scenario, id),
        "known": open,
        "SECRET": secret,
        "SECRET_allies": scenario.allies(state, id),
        "SECRET_choices": BTreeMap::from_iter(chosen),
        "items": entity.items,
        "skills": entity.skills,
    }))
}

/// The state as a narrator may know it.
pub fn state(game: &Play) -> Value {
    let (scenario, state) = (game.scenario(), &game.state);
    let flags = state.flags.difference(&scenario.internal_flags);
    let (secret_flags, flags): (Vec<_>, Vec<_>) =
        flags.partition(|&key| scenario.hidden_flags.contains(key));
    let (mut possible, mut barred) = (Vec::new(), Vec::new());
    for op in candidate_ops(scenario, state) {
        match game.judge(state).op(&op) {
            Ok(()) => possible.push(op),
            Err(fault) => barred.push(fault.to_string()),
        }
    }
    json!({
        "location": state.location,
        "surroundings": state.place(scenario).map(|place| &place.description),
        "phase": scenario.has_choices().then_some(game.phase),
        "flags": flags,
        "SECRET_flags": secret_flags,
        "characters": BTreeMap::from_iter(scenario.characters.keys().map(|id| (id, character(game, id)))),
        "possible_ops": possible,
        "not_possible": barred,
        "your_summary": game.summary,
    })
}

/// What a program is sent in the narrator's seat.
pub fn facts(game: &Play, played: &Move) -> Value {
    let awaited =
        game.scenario().awaited(&game.state).into_iter().filter(|&(who, _)| who != PLAYER);
    let (mut facts, heard) = (state(game), heard(game, played));
    facts["must_choose"] =
        awaited.map(|(who, choice)| json!({ "who": who, "choice": choice })).collect();
    facts["player"] = json!({
        "says": heard.say,
        "suspects": heard.suspect,
        "reports": heard.report,
        "has_sealed": Vec::from_iter(played.act.choices.keys()),
    });
    facts
}

/// What the player says along with an open ballot could reveal it, so the narrator hears that only
/// in the next prompt.
fn heard(game: &Play, Move { act, .. }: &Move) -> Act {
    if game.phase == Phase::Vote && act.choices.contains_key(VOTE) {
        Act::default()
    } else {
        act.clone()
    }
}

/// The player's move, and what the narrator owes on this turn.
pub fn orders(game: &Play, played: &Move) -> String {
    let (scenario, state, heard) = (game.scenario(), &game.state, heard(game, played));
    let mut lines = Vec::new();
    if heard.speaks() {
        let Act { say, suspect, report, .. } = &heard;
        lines.push(recall::speech("The player", "says", say, suspect, report, &|id| id) + ".");
    } else if played.act.choices.is_empty() {
        lines.push("The player waits, and says nothing.".into());
    }
    for name in played.act.choices.keys() {
        lines.push(format!(
            "The player has chosen whom to {}. The choice is sealed: do not guess at it.",
            aim(name)
        ));
    }
    if !state.is_alive(PLAYER) {
        lines.push("The player is dead, and only watches. Nobody hears them.".into());
    }
    if scenario.has_choices() {
        lines.extend(duties(game, played));
        lines.extend(reminders(game));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn aim(choice: &str) -> String {
    format!("{} {}", deed(choice), if choice == VOTE { "against" } else { "on" })
}

fn duties(game: &Play, played: &Move) -> Vec<String> {
    let (scenario, state) = (game.scenario(), &game.state);
    if game.phase == Phase::Talk {
        return vec!["Nobody may vote or use a power on this turn.".into()];
    }
    let mut lines = Vec::new();
    for duty in scenario.duties(state, PLAYER) {
        if duty.chosen.is_none()
            && !played.act.choices.contains_key(duty.name)
            && played.fallback.is_none()
        {
            let what =
                if duty.secret && duty.name == VOTE { "hunt".into() } else { aim(duty.name) };
            let title = title_or(duty.title, duty.name);
            lines.push(format!(
                "The player has yet to choose whom to {what} ({}). Ask; do not choose for them.",
                canonical(title)
            ));
        }
    }
    let mut awaited = scenario.awaited(state);
    awaited.retain(|&(who, _)| who != PLAYER);
    for &(who, choice) in &awaited {
        lines.push(match (choice, scenario.right(state, who, choice)) {
            (VOTE, Some(true)) => format!("{who} must hunt now, in secret: give a cast_vote with that voter."),
            (VOTE, _) => format!("{who} must vote now: give a cast_vote with that voter."),
            _ => format!("{who} must use the power {choice} now, in secret: give a use_power with that entity."),
        });
    }
    lines.push(match awaited[..] {
        [] => "None of your characters has a choice left to make on this turn.".into(),
        _ => format!(
            "Each chooses from its own knowledge, among the living: {}.",
            canonical(&scenario.company(state))
        ),
    });
    lines
}

fn reminders(game: &Play) -> impl Iterator<Item = String> {
    let uses = game.recall.powers().take(REMINDERS).filter(|_| game.phase != Phase::Night);
    uses.filter_map(|at| match &game.history[at].event {
        Event::Inspected { who, target, shows, .. }
            if who != PLAYER && game.state.is_alive(who) =>
        {
            Some(format!(
                "SECRET: {who} knows that {target} shows as {}. Decide whether {who} says so now.",
                canonical(shows)
            ))
        }
        _ => None,
    })
}

//! What a prompt quotes of the past: a fixed number of bytes for each kind of event, however long
//! the game.

use std::{collections::BTreeMap, sync::OnceLock};

use gyoji_core::first_characters;
use serde::Serialize;

use crate::{Event, PLAYER, Report, Told, VOTE, limits};

/// Each kind of event has its own share of a prompt, so that much talk cannot push out a count.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Talk,
    Claim,
    Count,
    Power,
}

const KINDS: [Kind; 4] = [Kind::Talk, Kind::Claim, Kind::Count, Kind::Power];
/// No line is shorter, which bounds how far back a prompt looks.
const LINE_BYTES_MIN: usize = 8;

/// For each kind, the indices of its events in the history.
type IndicesByKind = [Vec<u32>; KINDS.len()];

/// Who may be reminded of what, so that no prompt searches the whole history.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recall {
    open: IndicesByKind,
    private: BTreeMap<String, IndicesByKind>,
    /// The secret events that the narrator is told of.
    backstage: IndicesByKind,
    /// For each event, its line with names. That is the same in every prompt, so it is written once.
    pub lines: Vec<OnceLock<Box<str>>>,
}

pub fn kind(event: &Event) -> Option<Kind> {
    Some(match event {
        Event::Refused { .. } | Event::Triggered { .. } | Event::Ended { .. } => return None,
        Event::Said { report: Some(_), .. } | Event::Claimed { .. } => Kind::Claim,
        Event::Ballot { .. } | Event::Tied { .. } | Event::Counted { .. } => Kind::Count,
        Event::Inspected { .. } | Event::Protected { .. } | Event::Saved { .. } => Kind::Power,
        _ => Kind::Talk,
    })
}

impl Recall {
    pub fn note(&mut self, at: usize, Told { event, to }: &Told) {
        self.lines.push(OnceLock::new());
        let Some(kind) = kind(event) else { return };
        let add = |indices: &mut IndicesByKind| indices[kind as usize].push(at as u32);
        let Some(audience) = to else { return add(&mut self.open) };
        // A choice is in the state until its count, and the player's is sealed from the narrator.
        if !matches!(event, Event::Chose { .. }) {
            add(&mut self.backstage);
            audience.iter().for_each(|who| add(self.private.entry(who.clone()).or_default()));
        }
    }

    /// The places in the history of what a character knows, in order: up to `most` of each kind that
    /// all know, and as many that few do.
    pub fn latest(&self, who: &str, most: usize) -> Vec<usize> {
        let lists = self.private.get(who).into_iter().flatten().chain(&self.open);
        let latest = lists.flat_map(|indices| indices.iter().rev().take(most));
        let mut latest = Vec::from_iter(latest.map(|&at| at as usize));
        latest.sort_by_key(|&at| at);
        latest
    }

    /// The latest inspections, protections and rescues, whoever knows of them.
    pub fn powers(&self) -> impl Iterator<Item = usize> {
        self.backstage[Kind::Power as usize].iter().rev().map(|&at| at as usize)
    }
}

/// The latest events that a character, or else the narrator, knows of, a line each.
pub fn recent_events(
    recall: &Recall,
    history: &[Told],
    who: Option<&str>,
    pending: &[Told],
    talk_bytes: usize,
) -> String {
    let Recall { open, private, backstage, .. } = recall;
    let own = who.map_or(Some(backstage), |who| private.get(who));
    let (mut lines, mut is_whole) = (Vec::new(), true);
    for sort in KINDS {
        let room = if sort == Kind::Talk { talk_bytes } else { talk_bytes / 4 };
        let past = own.into_iter().chain([open]).flat_map(|indices| {
            let latest = indices[sort as usize].iter().rev().take(room / LINE_BYTES_MIN + 2);
            latest.map(|&at| (at as usize, &history[at as usize]))
        });
        let fresh = (history.len()..).zip(pending);
        let fresh = fresh.filter(|(_, told)| told.reaches(who) && kind(&told.event) == Some(sort));
        let mut events = Vec::from_iter(past.chain(fresh));
        events.sort_by_key(|&(at, _)| at);
        let mut used = 0;
        for (at, told) in events.into_iter().rev() {
            let is_secret = who.is_none() && !told.reaches(Some(PLAYER));
            let mark = if is_secret { "SECRET: " } else { "" };
            let line = format!("{mark}{}\n", line(told, &|id| id));
            if used > 0 && used + line.len() > room {
                is_whole = false;
                break;
            }
            used += line.len();
            lines.push((at, line));
        }
    }
    lines.sort_by_key(|&(at, _)| at);
    let opening = match (is_whole, lines.is_empty()) {
        (false, _) => "(Some older events are left out.)\n",
        (true, true) => "Nothing yet.\n",
        (true, false) => "",
    };
    lines.into_iter().fold(opening.into(), |text, (_, line)| text + &line)
}

/// Words are quoted as JSON strings, so that nobody's can pass for the engine's.
fn quoted(text: &str) -> String {
    strings(first_characters(text, limits::NARRATION))
}

/// The canonical form of a string or a list of them, which has no members to be sorted.
pub fn strings(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).expect("strings serialise")
}

/// What to call the character with an id.
type Naming<'n, 'a> = &'n dyn Fn(&'a str) -> &'a str;

pub fn inspection_claim<'a>(Report { target, shows }: &'a Report, name: Naming<'_, 'a>) -> String {
    format!("claims to have inspected {} and seen {}", name(target), quoted(shows))
}

pub fn speech<'a>(
    speaker: &str,
    verb: &str,
    text: &str,
    suspect: &'a Option<String>,
    report: &'a Option<Report>,
    name: Naming<'_, 'a>,
) -> String {
    let (joint, suspect) = suspect.as_ref().map_or(("", ""), |id| (", and suspects ", name(id)));
    let mut line = [speaker, " ", verb, " ", &quoted(text), joint, suspect].concat();
    if let Some(report) = report {
        line += &format!(", and {}", inspection_claim(report, name));
    }
    line
}

pub fn line<'a>(Told { event, to }: &'a Told, name: Naming<'_, 'a>) -> String {
    match event {
        Event::Said { who, text, suspect, report, whisper } => {
            let verb = if *whisper { "whispers to allies" } else { "says" };
            speech(name(who), verb, text, suspect, report, name)
        }
        Event::Claimed { who, role } => format!("{} claims the role {}", name(who), quoted(role)),
        Event::Passed { who } => format!("{} passes", name(who)),
        Event::Ready { who } => format!("{} is ready to vote", name(who)),
        Event::TalkEnded => "All are ready, so the talk ends early".into(),
        Event::FellBack { who, .. } => format!("{} gives no answer", name(who)),
        Event::Chose { who, choice, target } if choice == VOTE => {
            format!("{} means to hunt {}", name(who), name(target))
        }
        Event::Chose { who, choice, target } => {
            format!("{} means to use {choice} on {}", name(who), name(target))
        }
        Event::Suggested { choice, target } => format!(
            "The player is offered {} for {choice}, and has yet to confirm it",
            name(target)
        ),
        Event::NotTaken => "A turn is not taken, and nothing changes".into(),
        Event::Narrated { text } => format!("The narrator: {}", quoted(text)),
        Event::Scene { text } => format!("The scenario: {}", quoted(text)),
        Event::Moved { location } => format!("The scene moves to {location}"),
        Event::Rolled { who, about, total, dc, success, tier, .. } => {
            // The total of a roll that nobody is shown could give away an internal stat.
            let total =
                if to.is_none() { format!(", {total} against {dc}") } else { String::new() };
            let tier = tier.as_ref().map(|tier| format!(" ({tier})")).unwrap_or_default();
            let result = if *success { "success" } else { "failure" };
            format!("{} rolls for {}: {result}{tier}{total}", name(who), quoted(about))
        }
        Event::Ballot { voter, target, secret } => {
            let verb = if *secret { "hunted" } else { "voted against" };
            format!("{} {verb} {}", name(voter), name(target))
        }
        Event::Tied { among, drawn } => {
            let among = Vec::from_iter(among.iter().map(|id| name(id))).join(", ");
            format!("A tie of {among}: the lot fell on {}", name(drawn))
        }
        Event::Inspected { who, target, shows, .. } => {
            format!("{} inspected {}, and saw {}", name(who), name(target), quoted(shows))
        }
        Event::Protected { who, target, .. } => format!("{} protected {}", name(who), name(target)),
        Event::Saved { who } => format!("{} was protected, and lived", name(who)),
        Event::Counted { died: Some(who), open } => {
            let fate = if *open { "voted out" } else { "hunted down" };
            format!("{} was {fate}, and is dead", name(who))
        }
        Event::Counted { died: None, .. } => "Nobody died".into(),
        Event::Refused { .. } | Event::Triggered { .. } | Event::Ended { .. } => String::new(),
    }
}

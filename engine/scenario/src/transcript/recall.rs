//! What a prompt quotes of the past: a fixed number of bytes for each kind of event, however long
//! the game.

use std::collections::BTreeMap;

use gyoji_core::canonical;

use crate::{Event, PLAYER, Report, Told, VOTE, limits};

/// Each kind of event has its own share of a prompt, so that much talk cannot push out a count.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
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
}

fn kind(event: &Event) -> Option<Kind> {
    Some(match event {
        Event::Refused { .. } | Event::Triggered { .. } | Event::Ended { .. } => return None,
        Event::Said { report: Some(_), .. } => Kind::Claim,
        Event::Ballot { .. } | Event::Tied { .. } | Event::Counted { .. } => Kind::Count,
        Event::Inspected { .. } | Event::Protected { .. } | Event::Saved { .. } => Kind::Power,
        _ => Kind::Talk,
    })
}

impl Recall {
    pub fn note(&mut self, at: usize, Told { event, to }: &Told) {
        let Some(kind) = kind(event) else { return };
        let add = |indices: &mut IndicesByKind| indices[kind as usize].push(at as u32);
        let Some(audience) = to else { return add(&mut self.open) };
        // A choice is in the state until its count, and the player's is sealed from the narrator.
        if !matches!(event, Event::Chose { .. }) {
            add(&mut self.backstage);
            audience.iter().for_each(|who| add(self.private.entry(who.clone()).or_default()));
        }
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
    let Recall { open, private, backstage } = recall;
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
            let line = format!("{}{}\n", if is_secret { "SECRET: " } else { "" }, line(told));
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
    canonical(&String::from_iter(text.chars().take(limits::NARRATION)))
}

pub fn speech(
    who: &str,
    verb: &str,
    text: &str,
    suspect: &Option<String>,
    report: &Option<Report>,
) -> String {
    let mut line = format!("{who} {verb} {}", quoted(text));
    if let Some(suspect) = suspect {
        line += &format!(", and suspects {suspect}");
    }
    if let Some(Report { target, shows }) = report {
        line += &format!(", and claims to have inspected {target} and seen {}", quoted(shows));
    }
    line
}

fn line(Told { event, to }: &Told) -> String {
    match event {
        Event::Said { who, text, suspect, report, whisper } => {
            speech(who, if *whisper { "whispers to allies" } else { "says" }, text, suspect, report)
        }
        Event::FellBack { who, .. } => format!("{who} gives no answer"),
        Event::Chose { who, choice, target } if choice == VOTE => {
            format!("{who} means to hunt {target}")
        }
        Event::Chose { who, choice, target } => format!("{who} means to use {choice} on {target}"),
        Event::Suggested { choice, target } => {
            format!("The player is offered {target} for {choice}, and has yet to confirm it")
        }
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
            format!("{who} rolls for {}: {result}{tier}{total}", quoted(about))
        }
        Event::Ballot { voter, target, secret: false } => format!("{voter} voted against {target}"),
        Event::Ballot { voter, target, secret: true } => format!("{voter} hunted {target}"),
        Event::Tied { among, drawn } => {
            format!("A tie of {}: the lot fell on {drawn}", among.join(", "))
        }
        Event::Inspected { who, target, shows, .. } => {
            format!("{who} inspected {target}, and saw {}", quoted(shows))
        }
        Event::Protected { who, target, .. } => format!("{who} protected {target}"),
        Event::Saved { who } => format!("{who} was protected, and lived"),
        Event::Counted { died: Some(who), open: true } => {
            format!("{who} was voted out, and is dead")
        }
        Event::Counted { died: Some(who), open: false } => {
            format!("{who} was hunted down, and is dead")
        }
        Event::Counted { died: None, .. } => "Nobody died".into(),
        Event::Refused { .. } | Event::Triggered { .. } | Event::Ended { .. } => String::new(),
    }
}

//! Quotes the players' talk within the room that a prompt has left for it. Their words are JSON
//! strings, so they cannot pass for the referee's own lines.

use gyoji_core::{canonical, count};

use super::tokens::{estimate, start_within};
use crate::{PastMessage, PublicMessage, Seat, TURNS};

/// The most tokens that are kept of a message to another seat. Each is tried until the talk fits.
const LENGTHS: [u32; 14] = [u32::MAX, 96, 80, 72, 64, 58, 52, 46, 40, 34, 28, 22, 17, 12];
/// A message to the seat itself may be so many times as long.
const ADDRESSED_FACTOR: u32 = 3;
/// For the line that says how many earlier messages are left out.
const OMISSION_TOKENS: u32 = 12;

/// The tokens of some lines, with their line breaks.
pub(super) fn size(lines: &[String]) -> u32 {
    lines.iter().map(|line| estimate(line) + 1).sum()
}

/// The last turn's messages. If they do not fit, the longest are cut to one length, so that a long
/// message takes nothing from a short one. Failing that, only those to the reader are quoted.
pub(super) fn last_turn(messages: &[PublicMessage], reader: Seat, room: u32) -> Vec<String> {
    let mut lines = Vec::new();
    for has_others in [true, false] {
        for length in LENGTHS {
            let quote = |message: &PublicMessage| match message.to == reader {
                true => Some(line(message, length.saturating_mul(ADDRESSED_FACTOR))),
                false => has_others.then(|| line(message, length)),
            };
            lines = messages.iter().filter_map(quote).collect();
            if let omitted @ 1.. = (messages.len() - lines.len()) as u32 {
                let omitted = count(omitted, "message");
                lines.push(format!("There is no room for {omitted} to other seats."));
            }
            if size(&lines) <= room {
                return lines;
            }
        }
    }
    lines
}

/// As many whole messages as fit, oldest first. The latest from each seat to each other is kept
/// before the second latest of any, so that a pact with a quiet partner is not crowded out.
pub(super) fn earlier(messages: &[PastMessage], room: u32) -> Vec<String> {
    let pair = |past: &PastMessage| (past.message.from, past.message.to);
    let newer_of_its_pair =
        |at: usize| messages[at + 1..].iter().filter(|it| pair(it) == pair(&messages[at])).count();
    let ranks = &Vec::from_iter((0..messages.len()).map(newer_of_its_pair));
    let by_worth = (0..TURNS as usize)
        .flat_map(|rank| (0..messages.len()).rev().filter(move |&at| ranks[at] == rank));
    let (mut room, mut kept) = (room.saturating_sub(OMISSION_TOKENS), vec![None; messages.len()]);
    for at in by_worth {
        let PastMessage { turn, message } = &messages[at];
        let line = format!("Turn {turn}, {}", line(message, u32::MAX));
        let Some(rest) = room.checked_sub(estimate(&line) + 1) else { continue };
        (room, kept[at]) = (rest, Some(line));
    }
    let mut lines = Vec::from_iter(kept.into_iter().flatten());
    if let omitted @ 1.. = (messages.len() - lines.len()) as u32 {
        lines.insert(0, format!("There is no room for {}.", count(omitted, "older message")));
    }
    lines
}

fn line(PublicMessage { from, to, text }: &PublicMessage, tokens_max: u32) -> String {
    let kept = start_within(text, tokens_max);
    let mark = if kept.len() < text.len() { " (cut)" } else { "" };
    format!("{from} to {to}: {}{mark}", canonical(&kept))
}

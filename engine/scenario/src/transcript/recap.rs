//! The past, as a seat's prompt gives it from version 2 on. The latest talk is quoted. Of older
//! talk there remain the claims and the accusations.

use std::{borrow::Cow, cell::LazyCell, collections::BTreeMap};

use super::recall::{self, Kind};
use crate::{Event, Mode, Phase, Play, Told, clock::Moment};

/// How many of the latest events of each kind are looked at.
const EVENTS_MAX: usize = 2048;
/// So that nobody's flood of claims can push out another's, one speaker fills at most this part of
/// their share.
const CLAIMANTS: usize = 4;

/// Each has its own part of the prompt, so that much of one cannot push out another.
#[derive(Clone, Copy)]
enum Share {
    Talk,
    Claims,
    Accusations,
    Counts,
    Powers,
}

/// What is left of a share. It is filled from the latest event backwards.
struct Room {
    bytes: usize,
    /// Of the line that it took last.
    moment: Option<Moment>,
    is_full: bool,
}

struct Recap<'a> {
    game: &'a Play,
    rooms: [Room; 5],
    /// By speaker, how many bytes their claims take.
    claimed: BTreeMap<&'a str, usize>,
    claims_bytes: usize,
    has_dropped_claims: bool,
    /// Of each moment that has been looked at, the latest first.
    headings: Vec<(Moment, String)>,
    /// The latest first, with no line ends.
    lines: Vec<(Moment, Cow<'a, str>)>,
}

/// Which parts of an event differ from what the same speaker said last.
#[derive(Clone, Copy, Default)]
struct Novelty {
    claim: bool,
    accusation: bool,
}

/// What `who` knows of the past, in at most `talk_bytes` of talk and three quarters as much of all
/// else. The latest line of each share is given even if it is longer than the share.
pub fn recap(game: &Play, who: &str, pending: &[Told], talk_bytes: usize) -> String {
    let past = game.recall.latest(who, EVENTS_MAX).into_iter().map(|at| (at, &game.history[at]));
    let fresh = (game.history.len()..).zip(pending).filter(|(_, told)| told.reaches(Some(who)));
    let events = Vec::from_iter(past.chain(fresh).map(|(at, told)| (at, game.moment_of(at), told)));
    let shares = [1, 5, 5, 4, 10].map(|divisor| talk_bytes / divisor);
    let mut recap = Recap {
        game,
        rooms: shares.map(|bytes| Room { bytes, moment: None, is_full: false }),
        claimed: BTreeMap::new(),
        claims_bytes: shares[Share::Claims as usize],
        has_dropped_claims: false,
        headings: Vec::new(),
        lines: Vec::with_capacity(events.len()),
    };
    // They matter only once the talk no longer fits.
    let novelties = LazyCell::new(|| novelties(&events));
    for (place, &(at, moment, told)) in events.iter().enumerate().rev() {
        if !recap.quote(at, moment, told) {
            recap.sum_up(at, moment, told, novelties[place]);
        }
    }
    recap.text()
}

/// All that an onlooker has been told, in the same words.
pub fn public_lines(game: &Play, pending: &[Told]) -> Vec<String> {
    let (mut lines, mut last) = (Vec::new(), None);
    for (at, told) in game.history.iter().chain(pending).enumerate() {
        if told.reaches(None) && recall::kind(&told.event).is_some() {
            let moment = game.moment_of(at);
            if last.replace(moment) != Some(moment) {
                lines.extend(heading(game, moment).lines().map(String::from));
            }
            lines.push(line(game, at, told).into());
        }
    }
    lines
}

/// Of the event at this place in the history, or past its end.
fn line<'a>(game: &'a Play, at: usize, told: &'a Told) -> Cow<'a, str> {
    let write = || recall::line(told, &|id| game.unique_name(id));
    match game.recall.lines.get(at) {
        Some(kept) => Cow::Borrowed(kept.get_or_init(|| write().into())),
        None => write().into(),
    }
}

fn novelties(events: &[(usize, Moment, &Told)]) -> Vec<Novelty> {
    let (mut suspects, mut reports, mut roles) =
        (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let mut novelties = Vec::new();
    for (_, moment, told) in events {
        novelties.push(match &told.event {
            Event::Said { who, suspect, report, whisper, .. } => Novelty {
                claim: report.as_ref().is_some_and(|it| {
                    reports.insert((who, whisper, &it.target), &it.shows) != Some(&it.shows)
                }),
                accusation: suspect
                    .as_ref()
                    .is_some_and(|it| suspects.insert((who, whisper, moment.day), it) != Some(it)),
            },
            Event::Claimed { who, role } => {
                Novelty { claim: roles.insert(who, role) != Some(role), accusation: false }
            }
            _ => Novelty::default(),
        });
    }
    novelties
}

impl<'a> Recap<'a> {
    /// False if the event has a line, for which there is no room.
    fn quote(&mut self, at: usize, moment: Moment, told: &'a Told) -> bool {
        let game = self.game;
        let share = match recall::kind(&told.event) {
            Some(Kind::Talk | Kind::Claim) => Share::Talk,
            Some(Kind::Count) => Share::Counts,
            Some(Kind::Power) => Share::Powers,
            None => return true,
        };
        self.take(share, moment, || line(game, at, told))
    }

    /// Keeps what is new in an event that is not quoted.
    fn sum_up(&mut self, at: usize, moment: Moment, told: &'a Told, novelty: Novelty) {
        let game = self.game;
        match &told.event {
            Event::Claimed { who, .. } if novelty.claim => {
                self.take_claim(who, moment, line(game, at, told))
            }
            Event::Said { who, suspect, report, whisper, .. } => {
                let aside = if *whisper { ", in a whisper to allies," } else { "" };
                let speaker = format!("{}{aside}", game.unique_name(who));
                if let Some(suspect) = suspect.as_ref().filter(|_| novelty.accusation) {
                    let line =
                        || format!("{speaker} suspects {}", game.unique_name(suspect)).into();
                    self.take(Share::Accusations, moment, line);
                }
                if let Some(report) = report.as_ref().filter(|_| novelty.claim) {
                    let claim = recall::inspection_claim(report, &|id| game.unique_name(id));
                    self.take_claim(who, moment, format!("{speaker} {claim}").into());
                }
            }
            _ => {}
        }
    }

    fn take_claim(&mut self, who: &'a str, moment: Moment, line: Cow<'a, str>) {
        let size = line.len() + self.heading_bytes(moment);
        let used = self.claimed.entry(who).or_default();
        let is_first = *used == 0;
        *used += size;
        if is_first || *used <= self.claims_bytes / CLAIMANTS {
            self.take(Share::Claims, moment, || line);
        } else {
            self.has_dropped_claims = true;
        }
    }

    /// Says whether the share had room for the line, and for any heading that it may need.
    fn take(&mut self, share: Share, moment: Moment, line: impl FnOnce() -> Cow<'a, str>) -> bool {
        if self.rooms[share as usize].is_full {
            return false;
        }
        let (line, heading) = (line(), self.heading_bytes(moment));
        let room = &mut self.rooms[share as usize];
        let size = line.len() + "\n".len() + if room.moment == Some(moment) { 0 } else { heading };
        room.is_full = size > room.bytes && room.moment.is_some();
        if !room.is_full {
            (room.bytes, room.moment) = (room.bytes.saturating_sub(size), Some(moment));
            self.lines.push((moment, line));
        }
        !room.is_full
    }

    fn heading_bytes(&mut self, moment: Moment) -> usize {
        if self.headings.last().is_none_or(|(last, _)| *last != moment) {
            self.headings.push((moment, heading(self.game, moment)));
        }
        self.headings[self.headings.len() - 1].1.len()
    }

    fn text(self) -> String {
        let [talk, others @ ..] = &self.rooms;
        let mut text = String::from(if self.lines.is_empty() {
            "Nothing yet.\n"
        } else if self.has_dropped_claims || others.iter().any(|room| room.is_full) {
            "(Older talk, and some other old events, are left out.)\n"
        } else if talk.is_full {
            "(Older talk is left out, but for each new claim and accusation.)\n"
        } else {
            ""
        });
        text.reserve(self.lines.iter().map(|(_, line)| line.len()).sum::<usize>() * 5 / 4);
        let (mut last, mut headings) = (None, self.headings.iter().rev());
        for (moment, line) in self.lines.into_iter().rev() {
            if last.replace(moment) != Some(moment) {
                text.extend(headings.find(|(own, _)| *own == moment).map(|(_, words)| &**words));
            }
            text += &line;
            text.push('\n');
        }
        text
    }
}

fn heading(game: &Play, Moment { day, phase, round }: Moment) -> String {
    match phase {
        _ if game.mode() == Mode::Narrated => String::new(),
        Phase::Talk if !game.scenario().has_choices() => format!("[Round {round}]\n"),
        Phase::Talk => format!("[Day {day}, round {round}]\n"),
        Phase::Vote => format!("[Day {day}, the vote]\n"),
        Phase::Night if day == 0 => "[The opening night]\n".into(),
        Phase::Night => format!("[Night {day}]\n"),
    }
}

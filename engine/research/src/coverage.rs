//! How much of each plan the logs account for. A log can be honest while its publisher drops others.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{
    Checked, Claims, Digest, Document, Message, Plan, SignedDocument, Standing, Status, Verdict,
    inert, message, start_within,
};
use serde::{Deserialize, Serialize};

use crate::{LeftOut, Reason, Unfit};

const REASON_BYTES_MAX: usize = 600;

/// A referee's word that a planned game could not go on, since the game's own code failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abort {
    /// The digest of the plan's first document.
    pub plan: Digest,
    pub number: u32,
    pub reason: String,
}

impl Abort {
    /// The reason, fit to show.
    pub fn words(&self) -> Message {
        let reason = inert(start_within(self.reason.trim_end_matches('.'), REASON_BYTES_MAX));
        message!("coverage.abort_reason", "Its referee says: {reason}.", reason)
    }
}

/// A log that has been checked with its plan, and against its neighbours.
pub struct PlannedFile<'a> {
    pub file: &'a str,
    pub checked: &'a Checked,
    /// Why ratings would leave its game out, if they would.
    pub unfit: Option<Unfit>,
}

#[derive(Debug, Default, Serialize)]
pub struct Coverage {
    pub plans: Vec<PlanCoverage>,
    /// The sound logs that name a plan, or an amendment, which is not at hand.
    pub without_their_plan: Vec<Listed>,
    /// How many sound logs name no plan.
    pub unplanned: u32,
    /// How many different plans the verified logs name.
    #[serde(skip)]
    plans_named: usize,
}

#[derive(Debug, Serialize)]
pub struct PlanCoverage {
    pub digest: Digest,
    /// How many games it lists, the cancelled ones included. `None` if it has no end.
    pub planned: Option<u32>,
    /// How many of them have a verified log.
    pub played: u32,
    pub missing: Vec<u32>,
    /// By their publisher's word, these have logs that are not shown yet.
    pub held_back: Vec<u32>,
    pub cancelled: Vec<Listed>,
    /// In progress, or aborted with no word of it.
    pub unfinished: Vec<Listed>,
    /// Missing or unfinished, since they were [aborted](Abort). Each has the reason for its standings.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aborted: Vec<Listed>,
    /// Verified, but not rated.
    pub unqualified: Vec<Listed>,
    /// Verified, but their rotation's secret is not out, so nothing shows that they were seated by it.
    pub unconfirmed: Vec<u32>,
    /// Verified, but with a seal that is late or absent, or whose services the reader does not trust.
    pub unsealed: Vec<u32>,
    /// Forks among them.
    pub invalid: Vec<Listed>,
    pub amendments: Vec<Amendment>,
}

#[derive(Debug, Serialize)]
pub struct Listed {
    pub number: u32,
    pub file: Option<String>,
    /// How the game stood where its log ends or, if that is invalid, why.
    pub standings: Option<String>,
    pub standings_data: Option<Message>,
}

#[derive(Debug, Serialize)]
pub struct Amendment {
    pub digest: Digest,
    /// How many games had been played.
    pub played: u32,
    pub changes: String,
    pub changes_data: Message,
    /// Whether it takes away a game that has no verified log.
    #[serde(skip)]
    drops_a_game: bool,
}

/// `plans` are those at hand, in any order and perhaps repeated.
pub fn coverage<'a>(
    plans: impl IntoIterator<Item = &'a Plan>,
    logs: &[PlannedFile<'_>],
) -> Coverage {
    // Of two copies of a plan, the one with more amendments is the later.
    let mut plans = Vec::from_iter(plans);
    plans.sort_by_key(|plan| plan.documents().count());
    let plans = BTreeMap::from_iter(plans.into_iter().map(|plan| (plan.digest(), plan)));
    let (mut found, mut by_plan) = (Coverage::default(), BTreeMap::<_, Vec<_>>::new());
    for log in logs {
        let Verdict { plan, status, game, .. } = &log.checked.verdict;
        match plan {
            Some(summary) if summary.amended_after.is_none() && status.is_sound() => {
                found.without_their_plan.push(Listed::new(summary.place.number, Some(log), None));
            }
            Some(summary) => {
                by_plan.entry(summary.place.digest).or_default().push((summary.place.number, log))
            }
            None => found.unplanned += u32::from(status.is_sound() && game.is_some()),
        }
    }
    let verified =
        logs.iter().map(|log| &log.checked.verdict).filter(|it| it.status == Status::Verified);
    let named = verified.filter_map(|verdict| Some(verdict.plan.as_ref()?.place.digest));
    found.plans_named = BTreeSet::from_iter(named).len();
    let held_back = Vec::from_iter(logs.iter().filter_map(held_back_game));
    let cover = |plan: &Plan| {
        PlanCoverage::of(plan, by_plan.get(&plan.digest()).map_or(&[], Vec::as_slice), &held_back)
    };
    found.plans = plans.into_values().map(cover).collect();
    found
}

/// The folder and the number of a placeholder, which only its name can tell.
fn held_back_game<'a>(log: &PlannedFile<'a>) -> Option<(&'a str, u32)> {
    log.checked.verdict.problem.as_ref().filter(|it| it.data.code() == "log.held_back")?;
    let (folder, name) = log.file.rsplit_once("game-")?;
    Some((folder, name.split('.').next()?.parse().ok()?))
}

impl Listed {
    fn new(number: u32, log: Option<&PlannedFile<'_>>, standings: Option<Message>) -> Self {
        let file = log.map(|log| log.file.into());
        Self {
            number,
            file,
            standings: standings.as_ref().map(Message::to_string),
            standings_data: standings,
        }
    }

    fn with_standings(number: u32, log: Option<&PlannedFile<'_>>) -> Self {
        let standings = log.map(|PlannedFile { checked, .. }| {
            let so_far = || {
                message!(
                    "coverage.so_far",
                    "Its log ends after {turns turn}.",
                    turns = checked.verdict.turns
                )
            };
            let result = checked
                .verdict
                .summary_data
                .clone()
                .or_else(|| (checked.verdict.status != Status::Verified).then(so_far));
            Message::paragraph(result.into_iter().chain(checked.standings()))
        });
        Self::new(number, log, standings.filter(|words| !words.english().is_empty()))
    }
}

/// The numbers that a plan lists, those of them that it has called off, and whether it has an end.
/// One with no end is taken to go as far as anything shows.
fn numbers(plan: &Plan, highest_log: u32) -> (Vec<u32>, BTreeSet<u32>, bool) {
    let documents = || plan.documents().map(|(_, signed)| &signed.document);
    let Some(season) = &plan.latest().1.season else {
        let listed = documents().filter_map(Document::listed).flatten();
        return (listed.collect(), plan.cancelled().collect(), true);
    };
    let first = plan.first().played + 1;
    let ends = documents().filter_map(|document| document.season.as_ref()?.end);
    let last = match season.end {
        Some(_) => ends.max().unwrap_or(0),
        None => highest_log.max(plan.latest().1.played),
    };
    let cancelled = season.end.into_iter().flat_map(|end| end + 1..=last);
    ((first..=last).collect(), cancelled.collect(), season.end.is_some())
}

impl PlanCoverage {
    fn of(plan: &Plan, logs: &[(u32, &PlannedFile<'_>)], held_back: &[(&str, u32)]) -> Self {
        let (mut sound, mut invalid) = (BTreeMap::<u32, &PlannedFile<'_>>::new(), Vec::new());
        let progress = |log: &PlannedFile<'_>| {
            (log.checked.verdict.status == Status::Verified, log.checked.verdict.turns)
        };
        for &(number, log) in logs {
            let verdict = &log.checked.verdict;
            if !verdict.status.is_sound() {
                let problem = verdict.problem.as_ref().map(|problem| problem.data.to_sentence());
                invalid.push(Listed::new(number, Some(log), problem));
            } else if sound.get(&number).is_none_or(|known| progress(known) < progress(log)) {
                sound.insert(number, log);
            }
        }
        let is_beside = |folder: &str| {
            logs.is_empty() || logs.iter().any(|(_, log)| log.file.starts_with(folder))
        };
        let held =
            BTreeSet::from_iter(held_back.iter().filter(|it| is_beside(it.0)).map(|it| it.1));
        let (numbers, cancelled, has_end) =
            numbers(plan, sound.keys().next_back().copied().unwrap_or(0));
        let documents = Vec::from_iter(plan.documents());
        let amendment = |pair: &[(Digest, &SignedDocument)]| {
            let is_played = |number| sound.get(&number).is_some_and(|log| progress(log).0);
            Amendment::of(&pair[0].1.document, pair[1].0, &pair[1].1.document, is_played)
        };
        invalid.sort_by_key(|listed| listed.number);
        let refuted = BTreeSet::from_iter(invalid.iter().map(|listed| listed.number));
        let mut coverage = Self {
            digest: plan.digest(),
            planned: has_end.then_some(numbers.len() as u32),
            played: 0,
            missing: Vec::new(),
            held_back: Vec::new(),
            cancelled: Vec::new(),
            unfinished: Vec::new(),
            aborted: Vec::new(),
            unqualified: Vec::new(),
            unconfirmed: Vec::new(),
            unsealed: Vec::new(),
            invalid,
            amendments: documents.windows(2).map(amendment).collect(),
        };
        for number in numbers {
            let log = sound.get(&number).copied();
            let is_verified = log.is_some_and(|log| progress(log).0);
            coverage.played += u32::from(is_verified);
            if let Some(log) = log.filter(|_| is_verified) {
                let Claims { plan, sealed, .. } = &log.checked.verdict.claims;
                let was_read =
                    !matches!(sealed.data.code(), "finding.seals_wait" | "finding.seals_unread");
                let is_in_doubt = was_read && sealed.status == Standing::NotChecked;
                coverage.unconfirmed.extend((plan.status != Standing::Holds).then_some(number));
                coverage.unsealed.extend(is_in_doubt.then_some(number));
            }
            let is_unrated = |log: &PlannedFile<'_>| {
                log.unfit.is_some_and(|unfit| {
                    !matches!(unfit.why, Reason::Narrated | Reason::Sideless | Reason::Unfogged)
                })
            };
            let listed = || Listed::with_standings(number, log);
            match log {
                _ if cancelled.contains(&number) => coverage.cancelled.push(listed()),
                None if held.contains(&number) => coverage.held_back.push(number),
                None if refuted.contains(&number) => {}
                None => coverage.missing.push(number),
                Some(_) if !is_verified => coverage.unfinished.push(listed()),
                Some(log) if is_unrated(log) => coverage.unqualified.push(listed()),
                Some(_) => {}
            }
        }
        coverage
    }

    /// Whether every game that it still has is there, over, and known to be the planned one.
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
            && self.invalid.is_empty()
            && self.held_back.is_empty()
            && self.unfinished.is_empty()
            && self.aborted.is_empty()
            && self.unconfirmed.is_empty()
    }

    /// The same, for a reader who knows the digest of one of its documents. An amendment that came
    /// after that excuses no game, since it may have been made to be rid of one.
    pub fn is_complete_as_cited(&self, cited: Digest) -> bool {
        let mut later = self.amendments.iter().rev().take_while(|it| it.digest != cited);
        self.is_complete() && !later.any(|amendment| amendment.drops_a_game)
    }

    /// "28 of 30 planned games; missing: 2, 6."
    pub fn headline(&self) -> Message {
        let played = self.played;
        let mut parts = vec![match self.planned {
            Some(planned) => {
                message!("coverage.played", "{played} of {planned} planned games", played, planned)
            }
            None => message!("coverage.endless", "{played game} of a plan with no end", played),
        }];
        let numbers_of = |listed: &[Listed]| Vec::from_iter(listed.iter().map(|it| it.number));
        let mut add = |numbers: &[u32], word: &dyn Fn(String) -> Message| {
            parts.extend((!numbers.is_empty()).then(|| word(ranges(numbers))));
        };
        add(&self.missing, &|games| message!("coverage.missing", "missing: {games}", games));
        add(&self.held_back, &|games| message!("coverage.held_back", "held back: {games}", games));
        add(&numbers_of(&self.cancelled), &|games| {
            message!("coverage.cancelled", "cancelled: {games}", games)
        });
        add(&numbers_of(&self.unfinished), &|games| {
            message!("coverage.unfinished", "in progress or aborted: {games}", games)
        });
        add(&numbers_of(&self.aborted), &|games| {
            message!("coverage.aborted", "aborted: {games}", games)
        });
        add(&numbers_of(&self.unqualified), &|games| {
            message!("coverage.unqualified", "unqualified: {games}", games)
        });
        add(&self.unconfirmed, &|games| {
            message!("coverage.unconfirmed", "seating not yet revealed: {games}", games)
        });
        let mut invalid = numbers_of(&self.invalid);
        invalid.dedup();
        add(&invalid, &|games| message!("coverage.invalid", "invalid: {games}", games));
        message!("coverage.headline", "{parts|; }.", parts)
    }

    /// A sentence for each amendment, for each game that has a log but does not count, and on seals
    /// that are in doubt.
    pub fn details(&self) -> Vec<Message> {
        let amendments = (1_u32..).zip(&self.amendments).map(
            |(number, Amendment { played, changes_data, .. })| {
                message!(
                    "coverage.amendment",
                    "Amendment {number}, made after {played game}, {changes}.",
                    number,
                    played,
                    changes = changes_data
                )
            },
        );
        let mut details = Vec::from_iter(amendments);
        let mut add = |listed: &[Listed], word: &dyn Fn(u32, &Message) -> Message| {
            details.extend(
                listed.iter().filter_map(|it| Some(word(it.number, it.standings_data.as_ref()?))),
            );
        };
        add(&self.cancelled, &|number, standings| {
            message!(
                "coverage.cancelled_game",
                "Game {number} is cancelled. {standings}",
                number,
                standings
            )
        });
        add(&self.unfinished, &|number, standings| {
            message!(
                "coverage.unfinished_game",
                "Game {number} is in progress, or was aborted. {standings}",
                number,
                standings
            )
        });
        add(&self.aborted, &|number, reason| {
            message!("coverage.aborted_game", "Game {number} was aborted. {reason}", number, reason)
        });
        add(&self.unqualified, &|number, standings| {
            message!(
                "coverage.unqualified_game",
                "Game {number} does not qualify. {standings}",
                number,
                standings
            )
        });
        add(&self.invalid, &|number, problem| {
            message!(
                "coverage.invalid_game",
                "A log of game {number} is invalid. {problem}",
                number,
                problem
            )
        });
        details.extend((!self.unsealed.is_empty()).then(|| {
            message!(
                "coverage.unsealed",
                "These games are not shown to have been sealed in time: {games}.",
                games = ranges(&self.unsealed)
            )
        }));
        details
    }
}

impl Amendment {
    fn of(
        before: &Document,
        digest: Digest,
        document: &Document,
        is_played: impl Fn(u32) -> bool,
    ) -> Self {
        let (mut changes, mut drops_a_game) = (Vec::new(), false);
        if let Some(league) = &document.league {
            drops_a_game = !league.cancels.iter().all(|&number| is_played(number));
            if !league.cancels.is_empty() {
                changes.push(message!(
                    "coverage.cancels",
                    "cancels {games}",
                    games = ranges(&league.cancels)
                ));
            }
            changes.extend(document.listed().map(|listed| {
                message!("coverage.adds", "adds {games}", games = ranges(&Vec::from_iter(listed)))
            }));
        }
        if let Some((old, new)) = before.season.as_ref().zip(document.season.as_ref()) {
            // With no end, a season is taken to reach only as far as its logs do.
            let kept = new.end.unwrap_or(document.played);
            drops_a_game = old.end.is_some_and(|end| !(kept + 1..=end).all(is_played));
            changes.extend((old.end != new.end).then(|| match new.end {
                Some(end) => message!("coverage.ends", "ends the season with game {end}", end),
                None => message!("coverage.unends", "gives the season no end"),
            }));
            changes
                .extend(new.chain.map(|_| message!("coverage.extends", "commits to more secrets")));
            let terms = |it: &Document| {
                Vec::from_iter(it.conditions.iter().map(|it| (it.rules, it.briefing)))
            };
            if terms(before) != terms(document) {
                changes
                    .push(message!("coverage.new_conditions", "changes the rules or the prompts"));
            }
        }
        if before.players != document.players {
            changes.push(message!("coverage.new_players", "changes the players"));
        }
        let seal =
            |it: &Document| it.seal.as_ref().map(|terms| (terms.what, terms.services.digest()));
        if seal(before) != seal(document) {
            changes.push(message!("coverage.new_seal", "changes the sealing"));
        }
        if changes.is_empty() {
            changes.push(message!("coverage.restates", "restates the plan"));
        }
        let changes = message!("coverage.changes", "{changes|, and }", changes);
        Self {
            digest,
            played: document.played,
            changes: changes.to_string(),
            changes_data: changes,
            drops_a_game,
        }
    }
}

impl Coverage {
    /// An abort accounts only for a game that has no end. It is a word, and overrides no log.
    pub fn note_aborts(&mut self, aborts: &[Abort]) {
        for plan in &mut self.plans {
            let own = aborts.iter().filter(|abort| abort.plan == plan.digest);
            let own = BTreeMap::from_iter(own.map(|abort| (abort.number, abort)));
            let missing = plan.missing.extract_if(.., |number| own.contains_key(number));
            let begun = plan.unfinished.extract_if(.., |game| own.contains_key(&game.number));
            let games =
                missing.map(|number| (number, None)).chain(begun.map(|it| (it.number, it.file)));
            let listed = |(number, file)| Listed {
                file,
                ..Listed::new(number, None, Some(own[&number].words()))
            };
            plan.aborted.extend(games.map(listed));
            plan.aborted.sort_by_key(|game| game.number);
        }
    }

    /// Says of the logs that have no end which were aborted, and why.
    pub fn explain_aborts(&self, left_out: &mut [LeftOut]) {
        let aborted = self.plans.iter().flat_map(|plan| &plan.aborted);
        let aborted = BTreeMap::from_iter(aborted.filter_map(|it| Some((it.file.as_ref()?, it))));
        for log in left_out.iter_mut().filter(|it| it.why == Reason::Unverified(Status::Incomplete))
        {
            if let Some(game) = aborted.get(&log.file) {
                (log.why, log.problem) = (Reason::Aborted, game.standings.clone());
                log.problem_data = game.standings_data.clone();
            }
        }
    }

    /// A sentence on the logs whose plans are not at hand.
    pub fn absent_plans(&self) -> Option<Message> {
        let numbers = BTreeSet::from_iter(self.without_their_plan.iter().map(|it| it.number));
        (!numbers.is_empty()).then(|| {
            message!(
                "coverage.absent_plan",
                "The plan or the amendment that some logs name is not at hand, so nothing shows that no game is missing beside these: {games}.",
                games = ranges(&Vec::from_iter(numbers))
            )
        })
    }

    /// What ratings must say if their games are not all of one plan, since a plan vouches only for itself.
    pub fn pooling(&self) -> Option<Message> {
        let (plans, unplanned) = (self.plans_named, self.unplanned);
        (plans + usize::from(unplanned > 0) > 1).then(|| match unplanned {
            0 => message!("coverage.pooled", "These ratings pool the games of {plans} plans. No plan vouches for that choice of plans.", plans),
            _ => message!(
                "coverage.pooled_with_unplanned",
                "These ratings pool the games of {plans plan} with {unplanned game} of none. No plan vouches for that choice of games.",
                plans,
                unplanned
            ),
        })
    }
}

/// "2, 6, 11–30"
fn ranges(numbers: &[u32]) -> String {
    let runs =
        numbers.chunk_by(|&one, &next| one.checked_add(1) == Some(next)).map(|run| match run {
            [first, _, .., last] => format!("{first}–{last}"),
            _ => Vec::from_iter(run.iter().map(u32::to_string)).join(", "),
        });
    Vec::from_iter(runs).join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn three_numbers_in_a_row_make_a_range() {
        assert_eq!(super::ranges(&[2, 6, 7, 11, 12, 13, 30]), "2, 6, 7, 11–13, 30");
    }
}

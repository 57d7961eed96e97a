//! A narrator that needs no model. Each character is played by a bot from its own view, and
//! whatever else can be done is offered as a numbered list.

use std::collections::BTreeMap;

use gyoji_core::Stream;
use serde::{Deserialize, Serialize};

use super::{
    Bot,
    menu::{self, say},
};
use crate::{
    Act, Duty, Event, Move, PLAYER, Phase, Play, Proposal, Report, Told, VOTE, limits,
    model::{Language, Op},
};

const SPEAKERS: usize = 3;
/// It cannot read prose, so to name someone is to suspect them, unless one of these comes too.
const FRIENDLY: [&str; 9] =
    ["?", "？", "i trust", "i believe you", "innocent", "agree", "信じる", "信じます", "賛成"];

/// What its characters have said, which it keeps in its summary: narration cannot be read back.
#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// Speaker, target, and what was said to show.
    reports: Vec<(String, String, String)>,
    suspects: BTreeMap<String, String>,
    /// Which character speaks next, and which wording is used next.
    speeches: usize,
    picks: usize,
}

impl Memory {
    /// What does not fit in a summary is forgotten.
    fn written(mut self) -> String {
        loop {
            let text = serde_json::json!(self).to_string();
            if text.chars().count() <= limits::SUMMARY {
                return text;
            }
            if self.suspects.pop_first().is_none() {
                self.reports.remove(0);
            }
        }
    }

    fn note(&mut self, who: &str, act: &Act) {
        self.reports
            .extend(act.report.clone().map(|report| (who.into(), report.target, report.shows)));
        self.suspects.extend(act.suspect.clone().map(|suspect| (who.into(), suspect)));
    }

    fn as_talk(&self) -> Vec<Told> {
        let said = |who: &String, suspect, report| {
            Event::Said { who: who.clone(), text: String::new(), suspect, report, whisper: false }
                .for_all()
        };
        let reports = self.reports.iter().map(|(who, target, shows)| {
            said(who, None, Some(Report { target: target.clone(), shows: shows.clone() }))
        });
        reports
            .chain(
                self.suspects.iter().map(|(who, suspect)| said(who, Some(suspect.clone()), None)),
            )
            .collect()
    }
}

pub fn narrate(game: &Play, played: &Move, rng: &mut Stream) -> Proposal {
    let (mut proposal, mut lines) = (Proposal::default(), Vec::new());
    let scenario = game.scenario();
    if !scenario.members().is_empty()
        || !scenario.vote_rules.is_empty()
        || !scenario.powers.is_empty()
    {
        let mut memory: Memory = serde_json::from_str(&game.summary)
            .unwrap_or_else(|_| Memory { picks: rng.below(1000) as usize, ..Memory::default() });
        match game.phase {
            Phase::Talk => lines = talk(game, played, &mut memory, rng),
            _ => (lines, proposal.ops) = choose(game, played, &mut memory, rng),
        }
        proposal.summary = memory.written();
    }
    menu::offer(game, played, &mut proposal, &mut lines);
    proposal.narration = lines.join("\n").chars().take(limits::NARRATION).collect();
    proposal
}

fn others(game: &Play) -> Vec<&str> {
    let mut others = game.scenario().company(&game.state);
    others.retain(|&id| id != PLAYER);
    others
}

/// The first of the living whom the player's words name, by any word of the name.
fn named<'a>(game: &'a Play, words: &str) -> Option<&'a str> {
    let words = words.to_lowercase();
    let is_letter = |letter: char| letter.is_ascii_alphanumeric();
    let find = |name: &str| {
        let mut places = words.match_indices(name).map(|(at, _)| at);
        places.find(|&at| {
            !words[..at].ends_with(is_letter) && !words[at + name.len()..].starts_with(is_letter)
        })
    };
    let places = others(game).into_iter().filter_map(|id| {
        let name = game.scenario().name_of(id).to_lowercase();
        let parts = name.split_whitespace().filter(|part| !["the", "of", "a"].contains(part));
        Some((parts.chain([id]).filter_map(find).min()?, id))
    });
    places.min().map(|(_, id)| id)
}

fn talk(game: &Play, played: &Move, memory: &mut Memory, rng: &mut Stream) -> Vec<String> {
    let (scenario, Act { say: words, suspect, report, .. }) = (game.scenario(), &played.act);
    let (mut speakers, mut lines) = (others(game), Vec::new());
    let addressed = suspect.as_deref().or(report.as_ref().map(|report| &*report.target));
    let addressed = addressed.or_else(|| named(game, words));
    let addressed = addressed.filter(|id| game.state.is_alive(PLAYER) && speakers.contains(id));
    let lower = words.to_lowercase();
    let is_friendly = report.is_some() || FRIENDLY.iter().any(|word| lower.contains(word));
    if let Some(id) = addressed.filter(|_| suspect.is_some() || !is_friendly) {
        memory.suspects.insert(PLAYER.into(), id.into());
    }
    let first = memory.speeches % speakers.len().max(1);
    speakers.rotate_left(first);
    speakers.truncate(SPEAKERS);
    memory.speeches = first + speakers.len();
    speakers.retain(|&id| Some(id) != addressed);
    for who in addressed.into_iter().chain(speakers) {
        let mut heard = Vec::from_iter(game.speech(&game.state, PLAYER, &played.act));
        heard.extend(memory.as_talk());
        memory.picks += 1;
        let act = Bot::Sleuth.act_saying(&game.view(Some(who), &heard), rng, memory.picks);
        memory.note(who, &act);
        let (name, words) = (scenario.name_of(who), act.say);
        lines.extend((!words.is_empty()).then(|| match scenario.language {
            Language::En => format!("{name}: “{words}”"),
            Language::Ja => format!("{name}「{words}」"),
        }));
    }
    if game.summary.is_empty() {
        lines.push(say(
            game,
            "(The others are played by a script. Name someone to accuse them, or ask them a question by name.)",
            "（ほかの登場人物はスクリプトが演じています。名前を挙げれば疑ったことに、名前に「？」を添えれば問いかけになります。）",
        ));
    }
    lines
}

/// The words are the same whoever is awake.
fn choose(
    game: &Play,
    played: &Move,
    memory: &mut Memory,
    rng: &mut Stream,
) -> (Vec<String>, Vec<Op>) {
    let (mut heard, mut ops) = (memory.as_talk(), Vec::new());
    let op = |who: &str, name: &str, target: &str| match name {
        VOTE => Op::CastVote { voter: who.into(), target: target.into() },
        _ => Op::UsePower { entity: who.into(), power: name.into(), target: target.into() },
    };
    let mut lines = vec![match game.phase {
        Phase::Night => {
            // An ally is told the player's prey, as at a table.
            heard.extend(game.immediate_events(played));
            memory.suspects.clear();
            say(
                game,
                "The night is long, and you hear nothing that you could swear to.",
                "長い夜だ。確かだと言える物音は、何ひとつ聞こえない。",
            )
        }
        _ => say(
            game,
            "One by one, the others make up their minds.",
            "ひとり、またひとりと、心を決めていく。",
        ),
    }];
    for who in others(game) {
        let chosen = Move::new(who, Bot::Sleuth.act(&game.view(Some(who), &heard), rng));
        heard.extend(game.immediate_events(&chosen));
        ops.extend(chosen.act.choices.iter().map(|(name, target)| op(who, name, target)));
    }
    let duties = game.scenario().duties(&game.state, PLAYER);
    let is_owed =
        |duty: &&Duty<'_>| duty.chosen.is_none() && !played.act.choices.contains_key(duty.name);
    if let Some(duty) = duties.iter().find(is_owed).filter(|_| played.fallback.is_none()) {
        lines.push(say(game, "Whom do you choose?", "あなたは誰を選ぶ？"));
        ops.extend(named(game, &played.act.say).map(|target| op(PLAYER, duty.name, target)));
    }
    ops.truncate(limits::OPS);
    (lines, ops)
}

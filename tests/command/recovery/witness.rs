//! Watches some games through the lives of their referees, from the disk and from the provider's side.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use gyoji_core::Seed;
use serde_json::Value;

use crate::{
    league::{assert_ends, field, records, saved_replies},
    paid::{log_records, log_text},
    provider::{Answer, Call, Provider},
    support::Home,
};

pub const SIGKILL: i32 = 9;

/// Starts each mark. A prompt that quotes a mark can only be of the game in which that was said.
pub const MARK: &str = "Mark-";

/// A request, and what it was answered.
struct Exchange {
    life: usize,
    prompt: String,
    answer: Answer,
}

pub struct Witness {
    pub home: Home,
    pub logs: Vec<String>,
    pub life: usize,
    exchanges: Arc<Mutex<Vec<Exchange>>>,
    /// Each reply seen in a journal, with its log and the life at whose end it was first seen.
    pub saved: BTreeMap<String, (String, usize)>,
    snapshots: BTreeSet<(String, String)>,
    seeds: BTreeSet<(String, String)>,
}

impl Witness {
    pub fn new(home: Home, logs: Vec<String>) -> Self {
        let (exchanges, saved, snapshots, seeds) = Default::default();
        Self { home, logs, life: 0, exchanges, saved, snapshots, seeds }
    }

    /// Each life has its own, so that a dead referee's request is never taken for the next one's.
    /// The script is given a mark that no other request has, to put in its reply.
    pub fn provider(
        &self,
        script: impl Fn(&Call, &str) -> Answer + Clone + Send + Sync + 'static,
    ) -> Provider {
        let (exchanges, life) = (self.exchanges.clone(), self.life);
        field(move |call| {
            let answer = script(call, &format!("{MARK}{}-{life}-{}", call.model, call.number));
            let prompt = format!("{}{}", call.system, call.user);
            exchanges.lock().unwrap().push(Exchange { life, prompt, answer: answer.clone() });
            answer
        })
    }

    /// How many requests, in all lives, had such an answer.
    pub fn count(&self, is_counted: impl Fn(&Answer) -> bool) -> usize {
        self.exchanges.lock().unwrap().iter().filter(|it| is_counted(&it.answer)).count()
    }

    pub fn note_death(&mut self) {
        for log in &self.logs {
            let journal = format!("{log}.journal");
            if let Some(text) = log_text(&self.home, log) {
                assert!(text.ends_with('\n'), "{log} was left half written");
                self.snapshots.insert((log.clone(), text));
            }
            if let Some(config) = records(&self.home, &journal).first() {
                self.seeds.insert((log.clone(), config["seed"].as_str().unwrap().into()));
            }
            for reply in saved_replies(&self.home, &journal) {
                self.saved.entry(reply).or_insert((log.clone(), self.life));
            }
        }
        self.life += 1;
    }

    /// Comes once every game is over.
    pub fn assert_nothing_lost(&self) {
        let home = &self.home;
        let verify = home.run(&["verify", "--json", "."]);
        assert_ends(&verify, 0, "verified");
        assert_eq!(verify.json_lines().len(), self.logs.len());
        for (log, snapshot) in &self.snapshots {
            assert!(log_text(home, log).unwrap().starts_with(snapshot), "{log} was rewritten");
        }
        let logs = BTreeMap::from_iter(self.logs.iter().map(|log| (log, log_records(home, log))));
        for (log, seed) in &self.seeds {
            let hash = serde_json::from_value::<Seed>(seed.as_str().into()).unwrap().hash();
            assert_eq!(logs[log][0]["seed_hash"], hash.to_string());
        }
        let mut logged = BTreeMap::<_, BTreeSet<_>>::new();
        for (&log, records) in &logs {
            records.iter().for_each(|it| gather_replies(it, logged.entry(log).or_default()));
            // In real time a second asking may have another prompt, but both replies would be logged.
            let replies = records.iter().filter_map(|it| it["private"]["replies"].as_array());
            let mut asked = BTreeSet::new();
            for reply in replies.flatten().filter(|reply| reply["tick"].is_u64()) {
                let question = (reply["tick"].as_u64(), reply["seat"].as_u64());
                assert!(asked.insert(question), "{reply} was asked again");
            }
        }
        let exchanges = self.exchanges.lock().unwrap();
        for (reply, (log, life)) in &self.saved {
            assert!(logged[log].contains(reply.as_str()), "{reply} was lost");
            let gave_it =
                |it: &&Exchange| matches!(&it.answer, Answer::Text(text) if text == reply);
            let prompt = &exchanges.iter().find(gave_it).unwrap().prompt;
            // Two games may open with the same prompt.
            let is_of_one_game = self.logs.len() == 1 || prompt.contains(MARK);
            let is_repeat = |it: &Exchange| it.life > *life && it.prompt == *prompt;
            assert!(
                !(is_of_one_game && exchanges.iter().any(is_repeat)),
                "{reply} was asked again"
            );
        }
        for entry in walkdir::WalkDir::new(home.path("")) {
            let name =
                entry.unwrap().path().strip_prefix(home.path("")).unwrap().display().to_string();
            assert!(!name.contains("draft") && !name.contains("journal"), "{name} was left behind");
        }
    }
}

/// Each game keeps its replies at another depth of a record.
fn gather_replies<'a>(value: &'a Value, replies: &mut BTreeSet<&'a str>) {
    replies.extend(value["reply"]["text"].as_str());
    let members = value.as_object().into_iter().flat_map(|object| object.values());
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        gather_replies(inner, replies);
    }
}

//! What a person may do on a turn, and what they answer.

use std::collections::{BTreeMap, BTreeSet};

use gyoji_scenario::{
    Act, Duty, Event, Fault, Mode, Phase, Report, View, limits, model::Language, words,
};
use serde::{Deserialize, Serialize};

use super::board::Listeners;

#[derive(Serialize)]
pub struct Question {
    pub may_speak: bool,
    pub speech_max: usize,
    pub listeners: Listeners,
    /// At a table, a turn cannot end with a choice unmade.
    pub must_choose: bool,
    pub choices: Vec<Choice>,
    /// Whom the person could accuse.
    pub suspects: Vec<String>,
    /// What an inspection can show, and so what anyone could claim to have seen.
    pub results: BTreeSet<String>,
    /// The roles that the person could claim to have.
    pub roles: Vec<String>,
    pub may_be_ready: bool,
    /// Such as "Round 2 of 7", in talk at a table.
    pub round: Option<String>,
    /// The answer to a turn that was not taken.
    pub kept: Option<Answer>,
}

#[derive(Serialize)]
pub struct Choice {
    pub name: String,
    pub title: String,
    pub secret: bool,
    pub targets: Vec<String>,
    pub chosen: Option<String>,
    /// By the narrator. It counts for nothing until the person makes it their own.
    pub suggested: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub say: String,
    pub suspect: Option<String>,
    pub report: Option<Report>,
    pub choices: BTreeMap<String, String>,
    pub claim: Option<String>,
    pub ready: bool,
}

impl Question {
    pub fn new(view: &View<'_>, kept: Option<Answer>) -> Self {
        let (public, at_table) = (view.scenario, view.scenario.mode == Mode::Table);
        let is_debate = view.may_speak && view.phase != Phase::Night && !public.roles.is_empty();
        let suspects =
            view.cast.iter().filter(|one| is_debate && one.alive && Some(one.id) != view.you);
        let results = public.roles.values().filter(|_| is_debate);
        Self {
            may_speak: view.may_speak,
            speech_max: limits::SPEECH,
            listeners: Listeners::of(view),
            must_choose: at_table,
            choices: view.duties.iter().map(|duty| Choice::new(duty, view)).collect(),
            suspects: suspects.map(|one| one.id.into()).collect(),
            results: results.filter_map(|role| role.shows.clone()).collect(),
            roles: public.roles.keys().filter(|_| view.may_claim).cloned().collect(),
            may_be_ready: view.may_be_ready,
            round: round(view),
            kept,
        }
    }

    /// The choices that neither an earlier turn nor `answer` has made.
    pub fn unmade(&self, answer: &Answer) -> impl Iterator<Item = &Choice> {
        let is_unmade =
            |one: &&Choice| one.chosen.is_none() && !answer.choices.contains_key(&one.name);
        self.choices.iter().filter(is_unmade)
    }
}

fn round(view: &View<'_>) -> Option<String> {
    let (clock, language) = (view.clock.filter(|clock| clock.round > 0)?, view.scenario.language);
    let round = clock.round;
    Some(match clock.rounds_left.map(|left| round + left) {
        Some(rounds) => tr!(language, "Round {round} of {rounds}", "{round}巡目（全{rounds}巡）"),
        None => tr!(language, "Round {round}", "{round}巡目"),
    })
}

impl Choice {
    fn new(duty: &Duty<'_>, view: &View<'_>) -> Self {
        // A count, or a choice of the person's own, ends a suggestion.
        let suggested = view.news.iter().rev().find_map(|event| match event {
            Event::Suggested { choice, target } if choice == duty.name => Some(Some(target)),
            Event::Chose { choice, .. } if choice == duty.name => Some(None),
            Event::Counted { .. } => Some(None),
            _ => None,
        });
        Self {
            name: duty.name.into(),
            title: words::duty(duty, view.scenario.language).into(),
            secret: duty.secret,
            targets: duty.targets.iter().map(|&id| id.into()).collect(),
            chosen: duty.chosen.map(String::from),
            suggested: suggested
                .flatten()
                .filter(|id| duty.targets.contains(&id.as_str()))
                .cloned(),
        }
    }
}

impl From<&Act> for Answer {
    fn from(act: &Act) -> Self {
        let Act { say, suspect, report, choices, claim, ready } = act.clone();
        Self { say, suspect, report, choices, claim, ready }
    }
}

impl Answer {
    /// As any player's reply gives it.
    pub fn json(&self) -> String {
        let mut reply =
            serde_json::json!({ "say": self.say, "suspect": self.suspect, "report": self.report });
        if let Some(role) = &self.claim {
            reply["claim"] = role.as_str().into();
        }
        if self.ready {
            reply["ready"] = true.into();
        }
        for (name, target) in &self.choices {
            reply[name] = target.as_str().into();
        }
        reply.to_string()
    }

    /// A model's long speech is cut short. A person would rather be told.
    pub fn check_length(&self, language: Language) -> Result<(), String> {
        let (length, most) = (self.say.chars().count(), limits::SPEECH);
        if length <= most {
            return Ok(());
        }
        Err(tr!(
            language,
            "That is {length} characters, and a turn has room for {most}.",
            "{length}文字あります。1ターンに話せるのは{most}文字までです。"
        ))
    }
}

pub fn explain(faults: &[Fault], language: Language) -> String {
    let words = faults.iter().map(|fault| match fault {
        Fault::Unmade { .. } => tr!(language, "You must choose someone.", "相手を選んでください。"),
        Fault::NoSpeech => tr!(language, "Nothing can be said now.", "いまは発言できません。"),
        fault => words::message(&fault.message().to_sentence(), language),
    });
    Vec::from_iter(words).join(&tr!(language, " ", ""))
}

/// Takes an answer, or says in the person's language what is wrong with it.
pub type Judge<'a> = dyn Fn(&Answer) -> Result<(), String> + 'a;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_explained_in_the_language_of_the_scenario() {
        let faults = [
            Fault::Dead { id: "ada".into() },
            Fault::SelfTarget { who: "cy".into(), choice: "guard".into() },
        ];
        assert_eq!(
            explain(&faults, Language::En),
            "Ada is dead. Cy may not use the power guard on themselves."
        );
        assert_eq!(
            explain(&faults, Language::Ja),
            "adaはすでに脱落しています。cyは自分を対象に能力guardの使用ができません。"
        );
    }
}

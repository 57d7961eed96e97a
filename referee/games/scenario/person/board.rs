//! How the game stands for one person, in words that the terminal and the page share.

use std::collections::BTreeMap;

use gyoji_scenario::{
    Event, Figure, Mode, Phase, View,
    model::{Language, title_or},
    words,
};
use serde::{Deserialize, Serialize};

use super::PublicSetup;

#[derive(PartialEq, Serialize)]
pub struct Board {
    pub title: String,
    pub description: String,
    pub language: Language,
    pub mode: Mode,
    /// Who narrates, or that nobody does.
    pub billing: String,
    pub resume: String,
    pub phase: Phase,
    /// Such as "Day 2". Empty in a story that has no votes.
    pub period: String,
    pub listeners: Listeners,
    pub you: You,
    pub cast: Vec<Member>,
    /// How many of each role were dealt.
    pub deal: BTreeMap<String, u32>,
    pub goals: Vec<Goal>,
    pub location: String,
    pub surroundings: String,
    pub flags: Vec<String>,
    pub ending: Option<Ending>,
}

/// Who would hear what the person types just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Listeners {
    All,
    Allies,
    Narrator,
}

impl Listeners {
    /// One who cannot whisper is next heard by day, so whatever they type ahead is for all.
    pub fn of(view: &View<'_>) -> Self {
        let is_out = view.cast.iter().any(|one| Some(one.id) == view.you && !one.alive);
        match (view.scenario.mode, view.phase == Phase::Night) {
            (Mode::Table, true) if view.may_speak => Self::Allies,
            (Mode::Narrated, is_night) if is_night || is_out => Self::Narrator,
            _ => Self::All,
        }
    }
}

#[derive(PartialEq, Serialize)]
pub struct You {
    pub id: String,
    pub name: String,
    pub alive: bool,
    pub role: Option<String>,
    pub profile: String,
    /// What the role can do, a sentence each.
    pub abilities: Vec<String>,
    pub traits: Vec<(String, String)>,
    pub items: Vec<String>,
    pub skills: Vec<String>,
}

#[derive(PartialEq, Serialize)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub alive: bool,
    pub role: Option<String>,
    pub player: Option<String>,
    /// What the person knows of them, such as "ally" or an inspection's result.
    pub marks: Vec<String>,
    /// Attributes and stats.
    pub traits: Vec<(String, String)>,
    pub won: bool,
}

#[derive(PartialEq, Serialize)]
pub struct Goal {
    pub title: String,
    pub hint: String,
    /// Whether the person's role wins by it.
    pub yours: bool,
}

#[derive(PartialEq, Serialize)]
pub struct Ending {
    pub title: String,
    /// `None` if the ending names no winners.
    pub won: Option<bool>,
}

impl Board {
    pub fn new(view: &View<'_>, public_setup: &PublicSetup) -> Self {
        let (public, language) = (view.scenario, view.scenario.language);
        let goals = public.goals.iter().map(|aim| Goal {
            title: aim.title.clone(),
            hint: aim.hint.clone(),
            yours: aim.winners.iter().any(|role| Some(role.as_str()) == view.role),
        });
        let ending = view.outcome.map(|outcome| Ending {
            title: title_or(&outcome.title, &tr!(language, "No ending", "結末なし")).into(),
            won: (!outcome.winners.is_empty())
                .then(|| outcome.winners.iter().any(|id| Some(id.as_str()) == view.you)),
        });
        Self {
            title: public.title.clone(),
            description: public.description.clone(),
            language,
            mode: public.mode,
            billing: public_setup.billing.clone(),
            resume: public_setup.resume.clone(),
            phase: view.phase,
            period: period(view),
            listeners: Listeners::of(view),
            you: You::new(view),
            cast: view.cast.iter().map(|figure| Member::new(figure, view, public_setup)).collect(),
            deal: public.roles.iter().map(|(name, role)| (name.clone(), role.count)).collect(),
            goals: goals.collect(),
            location: view.location.into(),
            surroundings: view.surroundings.into(),
            flags: view.flags.iter().map(|&flag| flag.into()).collect(),
            ending,
        }
    }

    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.cast.iter().find(|member| member.id == id).map_or(id, |member| &member.name)
    }
}

/// The engine knows no days. One begins when a secret count follows an open one.
fn period(view: &View<'_>) -> String {
    let (roles, language) = (&view.scenario.roles, view.scenario.language);
    if !roles.values().any(|role| role.hunts || role.inspects || role.protects) {
        let is_plain = roles.is_empty() && view.phase == Phase::Talk;
        return if is_plain { "" } else { words::phase(view.phase, language) }.into();
    }
    let counts = Vec::from_iter(view.news.iter().filter_map(|event| match event {
        Event::Counted { open, .. } => Some(*open),
        _ => None,
    }));
    let day = 1 + counts.windows(2).filter(|pair| pair == &[true, false]).count();
    match view.phase {
        Phase::Talk => tr!(language, "Day {day}", "{day}日目"),
        Phase::Vote => tr!(language, "Day {day}: the vote", "{day}日目の投票"),
        Phase::Night if counts.is_empty() => words::phase(Phase::Night, language).into(),
        Phase::Night => tr!(language, "Night {day}", "{day}日目の夜"),
    }
}

fn traits(figure: &Figure<'_>) -> Vec<(String, String)> {
    let attributes = figure.attributes.iter().map(|(&key, &value)| (key.into(), value.into()));
    attributes.chain(figure.stats.iter().map(|(&key, n)| (key.into(), n.to_string()))).collect()
}

impl You {
    fn new(view: &View<'_>) -> Self {
        let id = view.you.unwrap_or_default();
        let figure = view.cast.iter().find(|figure| figure.id == id);
        Self {
            id: id.into(),
            name: view.name_of(id).into(),
            alive: figure.is_none_or(|figure| figure.alive),
            role: view.role.map(String::from),
            profile: view.profile.into(),
            abilities: abilities(view),
            traits: figure.map(traits).unwrap_or_default(),
            items: figure.and_then(|one| one.items).into_iter().flatten().cloned().collect(),
            skills: figure.and_then(|one| one.skills).into_iter().flatten().cloned().collect(),
        }
    }
}

fn abilities(view: &View<'_>) -> Vec<String> {
    let (public, language) = (view.scenario, view.scenario.language);
    let Some((name, role)) = view.role.and_then(|name| public.roles.get_key_value(name)) else {
        return Vec::new();
    };
    let allies = list(view.allies.iter().map(|id| view.name_of(id)), language);
    let sentences = [
        (role.hunts, tr!(language, "By night you choose whom to hunt.", "夜、襲う相手を選ぶ。")),
        (
            role.inspects,
            tr!(
                language,
                "By night you inspect someone, and you alone learn the result.",
                "夜、ひとりを調べる。結果は自分だけが知る。"
            ),
        ),
        (
            role.protects,
            tr!(language, "By night you protect someone else.", "夜、自分以外のひとりを守る。"),
        ),
        (
            !role.hunts && public.sides_with_hunters(name),
            tr!(language, "You win if the hunters do.", "襲う側が勝てば、あなたも勝つ。"),
        ),
        (!view.allies.is_empty(), tr!(language, "With you: {allies}.", "仲間：{allies}")),
    ];
    sentences.into_iter().filter_map(|(holds, sentence)| holds.then_some(sentence)).collect()
}

pub fn list(names: impl IntoIterator<Item = impl AsRef<str>>, language: Language) -> String {
    let names = Vec::from_iter(names.into_iter().map(|name| name.as_ref().to_owned()));
    names.join(&tr!(language, ", ", "、"))
}

impl Member {
    fn new(figure: &Figure<'_>, view: &View<'_>, public_setup: &PublicSetup) -> Self {
        let (id, language) = (figure.id, view.scenario.language);
        let mut marks =
            Vec::from_iter(view.allies.contains(&id).then(|| tr!(language, "ally", "仲間")));
        marks.extend(view.news.iter().rev().find_map(|event| match event {
            Event::Inspected { target, shows, .. } if target == id => {
                Some(tr!(language, "you saw: {shows}", "調べた結果：{shows}"))
            }
            _ => None,
        }));
        let dealt = view.outcome.and_then(|outcome| outcome.roles.get(id));
        Self {
            id: id.into(),
            name: figure.name.into(),
            alive: figure.alive,
            role: figure.role.map(String::from).or_else(|| dealt.cloned()),
            player: public_setup.players.get(id).filter(|_| Some(id) != view.you).cloned(),
            marks,
            traits: if Some(id) == view.you { Vec::new() } else { traits(figure) },
            won: view.outcome.is_some_and(|outcome| outcome.winners.iter().any(|one| one == id)),
        }
    }
}

//! The built-in narrator's numbered list of what the player can do, and its reading of an answer.

use std::collections::BTreeSet;

use gyoji_core::Stream;

use crate::{
    Event, Mode, Move, PLAYER, Play, Proposal, State, View,
    model::{Gate, Language, Op, title_or},
    transcript::candidate_ops,
};

const OPTIONS_MAX: usize = 20;
const OPTION_CHARACTERS: usize = 120;
/// How far a stat moves when the player works on it.
const STRIDE: i32 = 10;

struct MenuItem {
    words: String,
    op: Op,
}

/// The numbers and words of the list in the latest narration.
fn listed<'a>(
    events: impl DoubleEndedIterator<Item = &'a Event>,
) -> impl Iterator<Item = (u32, &'a str)> {
    let narration = events.rev().find_map(|event| match event {
        Event::Narrated { text } => Some(text),
        _ => None,
    });
    let lines = narration
        .into_iter()
        .flat_map(|text| text.lines())
        .filter_map(|line| line.split_once(". "));
    lines.filter_map(|(number, words)| Some((number.parse().ok()?, words)))
}

/// A bot's answer to the list.
pub fn any_choice(view: &View<'_>, rng: &mut Stream) -> String {
    let options = Vec::from_iter(
        listed(view.news.iter().copied()).filter(|_| view.scenario.mode == Mode::Narrated),
    );
    rng.choose(&options).map_or("", |(_, words)| words).chars().take(OPTION_CHARACTERS).collect()
}

/// Dealings with those on stage. A stat is offered only if some gate waits for it to rise or fall.
fn dealings(game: &Play, state: &State) -> Vec<Op> {
    let (scenario, mut ops) = (game.scenario(), Vec::new());
    let is_here = |id: &str| state.is_on_stage(scenario, id) && state.is_alive(id);
    for gate in scenario.gates().into_iter().flat_map(Gate::nodes).filter(|gate| !gate.holds(state))
    {
        let (entity, key, delta) = match gate {
            Gate::StatAtLeast { entity, key, .. } => (entity, key, STRIDE),
            Gate::StatAtMost { entity, key, .. } if entity != PLAYER => (entity, key, -STRIDE),
            _ => continue,
        };
        let op = Op::AdjustStat { entity: entity.clone(), key: key.clone(), delta };
        if is_here(entity) && game.index().shows_stat(scenario, entity, key) && !ops.contains(&op) {
            ops.push(op);
        }
    }
    for to in scenario.characters.keys().filter(|&id| id != PLAYER && is_here(id)) {
        let give = |item: &String| Op::GiveItem {
            from: PLAYER.into(),
            to: to.clone(),
            item: item.clone(),
        };
        ops.extend(state.entity(PLAYER).items.iter().map(give));
    }
    ops
}

fn words(game: &Play, op: &Op) -> Option<String> {
    let scenario = game.scenario();
    let (english, japanese, a, b): (_, _, &str, &str) = match op {
        Op::AddItem { item } => ("Take {a}", "{a}を取る", item, ""),
        Op::Move { to } => {
            let title = scenario.locations.get(to).map_or("", |place| &place.title);
            ("Go to {a}", "{a}へ行く", title_or(title, to), "")
        }
        Op::SetFlag { key, .. } if !scenario.shows_flag(key) => {
            ("Look closer", "よく調べる", "", "")
        }
        Op::SetFlag { key, .. } => {
            ("Bring about: {a}", "「{a}」にする", scenario.flag_titles.get(key).unwrap_or(key), "")
        }
        Op::AttemptChallenge { challenge: id, .. } => {
            ("Try: {a}", "挑む：{a}", title_or(&scenario.challenges[id].description, id), "")
        }
        Op::AdjustStat { entity, key, delta: 0.. } => {
            ("Raise {a}'s {b}", "{a}の{b}を上げる", scenario.name_of(entity), key)
        }
        Op::AdjustStat { entity, key, .. } => {
            ("Lower {a}'s {b}", "{a}の{b}を下げる", scenario.name_of(entity), key)
        }
        Op::GiveItem { to, item, .. } => {
            ("Give {b} to {a}", "{a}に{b}を渡す", scenario.name_of(to), item)
        }
        _ => return None,
    };
    let words =
        say(game, english, japanese).replace("{a}", a).replace("{b}", b).replace(['_', '\n'], " ");
    Some(words.trim().chars().take(OPTION_CHARACTERS).collect())
}

fn menu_items(game: &Play, state: &State) -> Vec<MenuItem> {
    let mut ops = candidate_ops(game.scenario(), state);
    // Where there are roles, who is left on stage is not known until the count.
    if game.scenario().members().is_empty() {
        ops.extend(dealings(game, state));
    }
    let mut seen = BTreeSet::new();
    let legal = ops.into_iter().filter(|op| game.judge(state).op(op).is_ok());
    let menu_items = legal.filter_map(|op| Some(MenuItem { words: words(game, &op)?, op }));
    menu_items.filter(|entry| seen.insert(entry.words.clone())).take(OPTIONS_MAX).collect()
}

/// The beginnings of words and, in a script without spaces, each kanji and each pair of letters.
fn stems(text: &str) -> BTreeSet<String> {
    let (text, mut stems) = (text.to_lowercase(), BTreeSet::new());
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let telling = words.filter(|word| word.len() > 2 && !["the", "about"].contains(word));
    stems.extend(telling.map(|word| word[..word.len().min(4)].to_owned()));
    let is_hiragana = |letter: &char| ('ぁ'..='ゖ').contains(letter);
    let letters = Vec::from_iter(text.chars());
    let pairs = letters.windows(2).filter(|pair| {
        pair.iter().all(|letter| !letter.is_ascii() && letter.is_alphabetic())
            && !pair.iter().all(is_hiragana)
    });
    stems.extend(pairs.map(String::from_iter));
    stems.extend(
        letters.iter().filter(|letter| ('一'..='鿿').contains(letter)).map(char::to_string),
    );
    stems
}

fn meant<'a>(game: &Play, menu_items: &'a [MenuItem], said: &str) -> Option<&'a MenuItem> {
    let narrow = |letter| match letter {
        '０'..='９' => char::from(b'0' + (letter as u32 - '０' as u32) as u8),
        _ => letter,
    };
    let said = String::from_iter(said.trim().trim_end_matches(['.', '。']).chars().map(narrow));
    if let Ok(number) = said.parse::<u32>() {
        // A number refers to the list that the player was shown. A roll may have changed the list
        // since then.
        let mut list = listed(game.history.iter().map(|told| &told.event));
        let (_, words) = list.find(|&(listed, _)| listed == number)?;
        return menu_items.iter().find(|entry| entry.words == words);
    }
    let exact = menu_items
        .iter()
        .find(|entry| entry.words.trim_end_matches(['.', '。']).eq_ignore_ascii_case(&said));
    // Where there are votes, speech that happens to share a word with an item must not choose that
    // item.
    if exact.is_some() || !game.scenario().members().is_empty() {
        return exact;
    }
    let asked = stems(&said);
    let likeness = |entry: &MenuItem| stems(&entry.words).intersection(&asked).count();
    let most = menu_items.iter().map(likeness).max().filter(|&most| most > 0)?;
    let mut likeliest = menu_items.iter().filter(|entry| likeness(entry) == most);
    likeliest.next().filter(|_| likeliest.next().is_none())
}

/// Does what the player asked for, if it is on the list, and gives the next list.
pub fn offer(game: &Play, played: &Move, proposal: &mut Proposal, lines: &mut Vec<String>) {
    let offered = menu_items(game, &game.state);
    if offered.is_empty() && !lines.is_empty() {
        return;
    }
    if let Some(MenuItem { words, op }) = meant(game, &offered, &played.act.say) {
        proposal.ops.push(op.clone());
        if game.refusals(played, proposal).is_empty() {
            lines.push(format!("→ {words}"));
        } else {
            proposal.ops.pop();
            lines.push(say(game, "That cannot be done.", "それはできない。"));
        }
    } else if lines.is_empty() {
        lines.push(match played.act.say.is_empty() {
            true => say(game, "Time passes.", "時が過ぎていく。"),
            false => say(game, "Nothing comes of that.", "何も起こらない。"),
        });
    }
    // The list is of what can be done next, as far as that is known before the dice.
    let after = game.rehearsed(played, proposal);
    let next = menu_items(game, &after);
    if !next.is_empty() && !game.scenario().goals.iter().any(|goal| goal.when.holds(&after)) {
        lines.push(say(
            game,
            "You could (give its number or its words):",
            "できること（番号か言葉で選ぶ）：",
        ));
        lines.extend((1..).zip(next).map(|(number, entry)| format!("{number}. {}", entry.words)));
    }
}

/// The one of two lines that is in the scenario's language.
pub(super) fn say(game: &Play, english: &'static str, japanese: &'static str) -> String {
    if game.scenario().language == Language::Ja { japanese } else { english }.into()
}

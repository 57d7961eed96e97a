//! What a typed line means.

use gyoji_scenario::{Report, VOTE};

use crate::games::scenario::person::{
    board::{Board, list},
    question::{Answer, Choice, Question},
};

pub enum Command {
    Send(Answer),
    /// An answer that still lacks a choice.
    Keep(Answer),
    /// Sends the words that were held back.
    Release,
    Who,
    Me,
    Help,
    Quit,
}

/// `draft` is what earlier lines of this turn came to. The error is for the person to read.
pub fn read(
    line: &str,
    board: &Board,
    question: &Question,
    draft: &Answer,
) -> Result<Command, String> {
    let (turn, language) = (Turn { board, question, answer: draft.clone() }, board.language);
    let Some(command) = line.strip_prefix(['/', '／']) else { return turn.plain(line) };
    let (verb, rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    let (verb, rest) = (folded(verb), rest.trim());
    let named = |name: &str| question.choices.iter().find(|choice| folded(&choice.name) == name);
    match verb.as_str() {
        "help" | "h" | "?" => Ok(Command::Help),
        "quit" | "q" | "exit" => Ok(Command::Quit),
        "who" => Ok(Command::Who),
        "me" => Ok(Command::Me),
        "say" => turn.saying(rest)?.finish(),
        "accuse" => turn.accuse(rest),
        "claim" => turn.claim(rest),
        "yes" | "y" => turn.confirm(),
        "again" => question.kept.clone().map(Command::Send).ok_or_else(|| {
            tr!(language, "There is no turn to try again.", "やり直すターンはありません。")
        }),
        "vote" => turn.choose(named(VOTE), rest),
        "hunt" => turn.choose(named(VOTE).filter(|choice| choice.secret), rest),
        "choose" => turn.choose(question.unmade(draft).next().or(question.choices.first()), rest),
        _ if named(&verb).is_some() => turn.choose(named(&verb), rest),
        "ready" => turn.ready(rest),
        "role" => turn.claim_role(rest),
        "send" => Ok(Command::Release),
        _ => Err(tr!(
            language,
            "There is no command /{verb} just now. /help lists them.",
            "いま使える /{verb} というコマンドはありません。/help で一覧が出ます。"
        )),
    }
}

/// In lower case, and with the wide letters and digits of a Japanese keyboard as plain ones.
fn folded(text: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character),
        '\u{3000}' => ' ',
        _ => character,
    };
    text.chars().map(narrow).flat_map(char::to_lowercase).collect()
}

/// The option that the first words of `text` name, and the words after them. The longest name wins.
/// Failing that, the first word may be the start of a word in one option's names.
fn leading<'o, 't>(text: &'t str, options: &[(&'o str, String)]) -> Option<(&'o str, &'t str)> {
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut found = options.iter().filter(|(_, name)| fits(name)).map(|&(option, _)| option);
        found.next().filter(|&first| found.all(|other| other == first))
    };
    let ends = text.match_indices(char::is_whitespace).map(|(at, _)| at).chain([text.len()]);
    let mut splits = Vec::from_iter(ends.take(16).map(|at| text.split_at(at))).into_iter();
    let (first, rest) = splits.clone().next().filter(|(first, _)| !first.is_empty())?;
    let whole = splits.by_ref().rev().find_map(|(words, rest)| {
        let words = folded(words);
        Some((only(&|name| name == words)?, rest.trim()))
    });
    let start = folded(first);
    let begins = |name: &str| name.split_whitespace().any(|word| word.starts_with(&start));
    let is_number = start.parse::<u32>().is_ok();
    whole.or_else(|| Some((only(&begins).filter(|_| !is_number)?, rest.trim())))
}

struct Turn<'a> {
    board: &'a Board,
    question: &'a Question,
    answer: Answer,
}

impl<'a> Turn<'a> {
    /// Each way to name a character: its number in the cast, its name, and its id.
    fn names(&self) -> Vec<(&'a str, String)> {
        let names = (1..).zip(&self.board.cast).flat_map(|(number, member): (u32, _)| {
            [number.to_string(), folded(&member.name), folded(&member.id)]
                .map(|name| (member.id.as_str(), name))
        });
        names.collect()
    }

    fn someone<'t>(&self, text: &'t str, among: &[String]) -> Result<(String, &'t str), String> {
        let found =
            leading(text, &self.names()).filter(|(id, _)| among.iter().any(|one| one == id));
        found.map(|(id, rest)| (id.into(), rest)).ok_or_else(|| {
            let names = numbered(self.board, among);
            tr!(self.board.language, "Name one of: {names}", "この中から選んでください：{names}")
        })
    }

    /// Speech, unless a choice is open and the line is just a name or a number.
    fn plain(self, line: &str) -> Result<Command, String> {
        let (question, whole) = (self.question, folded(line));
        let is_name =
            whole.parse::<u32>().is_ok() || self.names().iter().any(|(_, name)| *name == whole);
        let open = question.unmade(&self.answer).next();
        match open {
            Some(_) if is_name || !question.may_speak => self.choose(open, line),
            None if is_name && !question.choices.is_empty() => {
                self.choose(question.choices.first(), line)
            }
            _ => self.saying(line)?.finish(),
        }
    }

    fn saying(mut self, words: &str) -> Result<Self, String> {
        let language = self.board.language;
        if !words.is_empty() {
            if !self.question.may_speak {
                return Err(tr!(language, "Nothing can be said now.", "いまは発言できません。"));
            }
            self.answer.say = words.into();
            self.answer.check_length(language)?;
        }
        Ok(self)
    }

    fn finish(self) -> Result<Command, String> {
        let waits =
            self.question.must_choose && self.question.unmade(&self.answer).next().is_some();
        Ok(if waits { Command::Keep(self.answer) } else { Command::Send(self.answer) })
    }

    /// After one choice of several, the others are asked for before the turn goes.
    fn finish_choosing(self) -> Result<Command, String> {
        let waits = self.question.unmade(&self.answer).next().is_some();
        Ok(if waits { Command::Keep(self.answer) } else { Command::Send(self.answer) })
    }

    fn choose(mut self, choice: Option<&Choice>, text: &str) -> Result<Command, String> {
        let choice = choice.ok_or_else(|| {
            tr!(
                self.board.language,
                "That choice is not open to you now.",
                "いまはその選択はできません。"
            )
        })?;
        let (target, words) = self.someone(text, &choice.targets)?;
        self.answer.choices.insert(choice.name.clone(), target);
        self.saying(words)?.finish_choosing()
    }

    fn confirm(mut self) -> Result<Command, String> {
        let choices = self.question.choices.iter();
        let suggested = Vec::from_iter(
            choices.filter_map(|one| Some((one.name.clone(), one.suggested.clone()?))),
        );
        if suggested.is_empty() {
            return Err(tr!(
                self.board.language,
                "The narrator has suggested nothing.",
                "語り手からの提案はありません。"
            ));
        }
        for (name, target) in suggested {
            self.answer.choices.entry(name).or_insert(target);
        }
        self.finish_choosing()
    }

    fn accuse(mut self, text: &str) -> Result<Command, String> {
        if self.question.suspects.is_empty() {
            return Err(tr!(
                self.board.language,
                "Nobody can be accused now.",
                "いまは誰も疑えません。"
            ));
        }
        let (suspect, words) = self.someone(text, &self.question.suspects)?;
        self.answer.suspect = Some(suspect);
        self.saying(words)?.finish()
    }

    fn ready(mut self, words: &str) -> Result<Command, String> {
        if !self.question.may_be_ready {
            return Err(tr!(
                self.board.language,
                "The vote cannot be brought forward now.",
                "いまは投票を早められません。"
            ));
        }
        self.answer.ready = true;
        self.saying(words)?.finish()
    }

    fn claim_role(mut self, text: &str) -> Result<Command, String> {
        let (language, roles) = (self.board.language, &self.question.roles);
        if roles.is_empty() {
            return Err(tr!(language, "No role can be claimed now.", "いまは役職を名乗れません。"));
        }
        let options = Vec::from_iter(roles.iter().map(|role| (role.as_str(), folded(role))));
        let (role, words) = leading(text, &options).ok_or_else(|| {
            let roles = list(roles, language);
            tr!(language, "Name one of: {roles}", "この中から選んでください：{roles}")
        })?;
        self.answer.claim = Some(role.into());
        self.saying(words)?.finish()
    }

    fn claim(mut self, text: &str) -> Result<Command, String> {
        let (language, results) = (self.board.language, &self.question.results);
        if results.is_empty() {
            return Err(tr!(
                language,
                "No result can be claimed now.",
                "いまは結果を主張できません。"
            ));
        }
        let others = self.board.cast.iter().filter(|member| member.id != self.board.you.id);
        let (target, rest) =
            self.someone(text, &Vec::from_iter(others.map(|one| one.id.clone())))?;
        let options = Vec::from_iter(results.iter().map(|shows| (shows.as_str(), folded(shows))));
        let (shows, words) = leading(rest, &options).ok_or_else(|| {
            let results = list(results, language);
            tr!(
                language,
                "After the name, give one of: {results}",
                "名前のあとに結果を書いてください：{results}"
            )
        })?;
        self.answer.report = Some(Report { target, shows: shows.into() });
        self.saying(words)?.finish()
    }
}

/// These characters by their numbers in the cast, which stay the same as others die.
pub fn numbered(board: &Board, ids: &[String]) -> String {
    let members = (1..).zip(&board.cast).filter(|(_, member)| ids.contains(&member.id));
    // A space that never breaks keeps each number with its name.
    list(
        members.map(|(number, one): (u32, _)| format!("{number}\u{a0}{}", one.name)),
        board.language,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_whole_or_by_a_start_that_only_it_has() {
        let options =
            [("a", "ann"), ("b", "ann marie"), ("c", "dr. okafor"), ("c", "12"), ("d", "榎")]
                .map(|(id, name)| (id, name.to_owned()));
        let found = |text| leading(text, &options);
        assert_eq!(found("Ann  is lying"), Some(("a", "is lying")));
        assert_eq!(found("ANN Marie is lying"), Some(("b", "is lying")));
        assert_eq!(found("oka"), Some(("c", "")));
        assert_eq!(found("１２"), Some(("c", "")));
        assert_eq!(found("榎\u{3000}あやしい"), Some(("d", "あやしい")));
        assert_eq!(["an", "1", "", "zed"].map(found), [None; 4]);
    }
}

//! The conversation as wrapped text.
//!
//! Only the engine's facts and the referee's notes have a mark in the first column. Every line of
//! what a player or a narrator wrote is behind a bar, so it can pass for nothing else. Lines are
//! wrapped here, since a terminal would begin the rest of a long one in the first column.

use std::{io::Write, mem::replace};

use anstyle::{AnsiColor, Style};
use gyoji_core::inert;
use gyoji_scenario::model::Language;
use textwrap::{Options, WordSeparator, core::Word};

use super::commands::numbered;
use crate::games::scenario::person::{
    board::{Board, Listeners, Member, list},
    news::Line,
    question::{Answer, Question},
};

const WIDTH_MAX: usize = 88;
const QUOTE: &str = "  | ";
const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SECRET: Style = AnsiColor::Magenta.on_default();
const FATE: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Yellow.on_default();
const ASKED: Style = AnsiColor::Cyan.on_default();

#[derive(Clone, Copy)]
pub struct Screen {
    pub language: Language,
}

impl Screen {
    /// A game never stops because nobody is reading.
    fn write(&self, text: &str) {
        anstream::stderr().write_all(text.as_bytes()).ok();
    }

    pub fn end_line(&self) {
        self.write("\n");
    }

    pub fn prompt(&self) {
        self.write(&format!("{BOLD}>{BOLD:#} "));
    }

    pub fn waiting(&self) {
        self.text(FAINT, &tr!(self.language, "Waiting…", "待っています…"));
    }

    /// `mark` begins the first line, and as many spaces each of the others.
    fn wrap(&self, mark: &str, style: Style, text: &str) {
        self.write_wrapped(mark, &" ".repeat(mark.chars().count()), style, text);
    }

    fn quote(&self, text: &str) {
        self.write_wrapped(QUOTE, QUOTE, PLAIN, text);
    }

    pub fn progress(&self, text: &str) {
        self.write_wrapped("  ", "      ", FAINT, text);
    }

    fn write_wrapped(&self, mark: &str, indent: &str, style: Style, text: &str) {
        let lines = Vec::from_iter(text.trim().lines().map(|line| inert(&line.replace('\t', " "))));
        let width = textwrap::termwidth().clamp(24, WIDTH_MAX);
        let options = Options::new(width)
            .word_separator(WordSeparator::Custom(words))
            .initial_indent(mark)
            .subsequent_indent(indent);
        for line in textwrap::wrap(&lines.join("\n"), options) {
            self.write(&format!("{style}{}{style:#}\n", line.replace('\u{a0}', " ").trim_end()));
        }
    }

    fn text(&self, style: Style, text: &str) {
        if !text.is_empty() {
            self.wrap("  ", style, text);
        }
    }

    fn heading(&self, text: &str) {
        self.end_line();
        self.wrap("== ", BOLD, text);
    }

    fn labelled(&self, label: String, values: impl IntoIterator<Item = impl AsRef<str>>) {
        let values = list(values, self.language);
        if !values.is_empty() {
            self.text(PLAIN, &tr!(self.language, "{label}: {values}", "{label}：{values}"));
        }
    }

    pub fn line(&self, line: &Line) {
        let language = self.language;
        match line {
            Line::Heading { text, .. } => self.heading(text),
            Line::Speech { name, text, asides, whisper, .. } => {
                let (style, speaker) = match whisper {
                    true => (SECRET, tr!(language, "{name} whispers", "{name}（ささやき）")),
                    false => (BOLD, name.clone()),
                };
                let asides = String::from_iter(asides.iter().map(|aside| format!(" [{aside}]")));
                self.text(style, &(speaker + &asides));
                if !text.is_empty() {
                    self.quote(text);
                }
            }
            Line::Narration { text } => {
                self.end_line();
                self.quote(text);
            }
            Line::Scene { text } => {
                self.end_line();
                self.text(PLAIN.italic(), text);
            }
            Line::Tally { secret, rows } => {
                for row in rows {
                    let (target, count) = (&row.target, row.voters.len());
                    let voters = list(&row.voters, language);
                    let text = tr!(
                        language,
                        "{count} against {target}: {voters}",
                        "{target}に{count}票：{voters}"
                    );
                    self.wrap("* ", if *secret { SECRET } else { PLAIN }, &text);
                }
            }
            Line::Fact { text } => self.wrap("* ", PLAIN, text),
            Line::Secret { text } => {
                self.wrap("* ", SECRET, &tr!(language, "In secret: {text}", "（秘密）{text}"))
            }
            Line::Fate { text } => self.wrap("* ", FATE, text),
            Line::Note { text } => self.wrap("! ", NOTE, text),
        }
    }

    pub fn opening(&self, board: &Board) {
        self.heading(&board.title);
        self.text(PLAIN, &board.description);
        self.text(FAINT, &board.billing);
        self.standing(board);
        self.cast(board);
        self.end_line();
        let hint = tr!(
            self.language,
            "Type what you say or do. Enter alone passes, /help lists the commands, and /quit saves and leaves.",
            "言うこと、することを入力します。Enter だけならパス、/help でコマンド一覧、/quit で保存して中断します。"
        );
        self.text(FAINT, &hint);
    }

    /// The person's own role, belongings, place and goals.
    pub fn standing(&self, board: &Board) {
        let (language, you) = (self.language, &board.you);
        let name = &you.name;
        self.end_line();
        let identity = match &you.role {
            Some(role) => {
                tr!(language, "You play {name}. Your role: {role}", "あなたは{name}。役職：{role}")
            }
            None => tr!(language, "You play {name}.", "あなたは{name}。"),
        };
        self.wrap("* ", BOLD, &identity);
        you.abilities.iter().for_each(|ability| self.text(SECRET, ability));
        self.text(FAINT, &you.profile);
        self.text(PLAIN, &list(traits(&you.traits), language));
        self.labelled(tr!(language, "Items", "持ち物"), &you.items);
        self.labelled(tr!(language, "Skills", "技能"), &you.skills);
        self.labelled(tr!(language, "So far", "状況"), &board.flags);
        self.end_line();
        self.text(BOLD, &board.location);
        self.text(PLAIN, &board.surroundings);
        self.end_line();
        for goal in &board.goals {
            let (title, hint) = (&goal.title, &goal.hint);
            let label = match goal.yours {
                true => tr!(language, "Your goal", "あなたの目標"),
                false => tr!(language, "An ending", "結末"),
            };
            let words = if hint.is_empty() {
                title.clone()
            } else {
                tr!(language, "{title}. {hint}", "{title}。{hint}")
            };
            self.labelled(label, [words]);
        }
    }

    pub fn cast(&self, board: &Board) {
        let language = self.language;
        if board.cast.len() < 2 {
            return;
        }
        self.end_line();
        for (number, member) in (1..).zip(&board.cast) {
            let Member { id, name, alive, role, player, marks, won, .. } = member;
            let notes = [
                (*id == board.you.id).then(|| tr!(language, "you", "あなた")),
                role.clone(),
                (!alive).then(|| tr!(language, "out", "脱落")),
                won.then(|| tr!(language, "won", "勝利")),
            ];
            let notes = notes.into_iter().flatten().chain(marks.clone());
            let notes = list(notes.chain(traits(&member.traits)).chain(player.clone()), language);
            let words = if notes.is_empty() {
                name.clone()
            } else {
                tr!(language, "{name} ({notes})", "{name}（{notes}）")
            };
            self.wrap(&format!("{number:>3} "), if *alive { PLAIN } else { FAINT }, &words);
        }
        let deal = board.deal.iter().map(|(role, count)| format!("{role}\u{a0}×{count}"));
        self.labelled(tr!(language, "Dealt", "配役"), deal);
    }

    /// What changes with no event to tell of it.
    pub fn changes(&self, before: &Board, board: &Board) {
        let (language, old, new) = (self.language, &before.you, &board.you);
        let fact = |text: String| self.line(&Line::Fact { text });
        let only_in = |these: &[String], those: &[String]| {
            Vec::from_iter(these.iter().filter(|one| !those.contains(one)).cloned())
        };
        for item in only_in(&new.items, &old.items).iter().chain(&only_in(&new.skills, &old.skills))
        {
            fact(tr!(language, "You now have: {item}", "手に入れた：{item}"));
        }
        for item in only_in(&old.items, &new.items) {
            fact(tr!(language, "You no longer have: {item}", "手放した：{item}"));
        }
        // A board's flags are mostly its days and nights, which have headings.
        if board.period.is_empty() {
            only_in(&board.flags, &before.flags).into_iter().for_each(fact);
        }
        let others = board.cast.iter().filter_map(|member| {
            let old = before.cast.iter().find(|old| old.id == member.id)?;
            Some((&member.name, &old.traits, &member.traits))
        });
        for (name, old, new) in [(&new.name, &old.traits, &new.traits)].into_iter().chain(others) {
            for (key, value) in new.iter().filter(|pair| !old.contains(pair)) {
                fact(tr!(
                    language,
                    "{name}: {key} is now {value}",
                    "{name}の{key}は{value}になった"
                ));
            }
        }
        if let Some(role) = new.role.as_ref().filter(|_| old.role.is_some() && new.role != old.role)
        {
            fact(tr!(language, "Your role is now: {role}", "あなたの役職は{role}になった"));
        }
    }

    pub fn the_end(&self, title: &str) {
        self.heading(&tr!(self.language, "The end: {title}", "結末：{title}"));
    }

    pub fn ending(&self, board: &Board) {
        let Some(ending) = &board.ending else { return };
        let language = self.language;
        self.the_end(&ending.title);
        match ending.won {
            Some(true) => self.wrap("* ", BOLD, &tr!(language, "You win.", "あなたの勝ちです。")),
            Some(false) => self.wrap("* ", BOLD, &tr!(language, "You lose.", "あなたの負けです。")),
            None => {}
        }
        self.cast(board);
        self.end_line();
    }

    pub fn question(&self, board: &Board, question: &Question, draft: &Answer) {
        let language = self.language;
        let hint = |text: String| self.text(FAINT, &text);
        self.end_line();
        match &question.round {
            Some(round) if question.may_be_ready => hint(tr!(
                language,
                "{round}. /ready says that you are ready to vote.",
                "{round}。投票に進んでよければ /ready と入力してください。"
            )),
            Some(round) => hint(tr!(language, "{round}.", "{round}。")),
            None => {}
        }
        if question.kept.is_some() {
            hint(tr!(
                language,
                "/again sends the same once more.",
                "/again で同じ内容をもう一度送れます。"
            ));
        }
        if question.listeners == Listeners::Allies && draft.say.is_empty() {
            hint(tr!(
                language,
                "Words that you type first are whispered to your allies.",
                "先に入力した言葉は、仲間だけに届きます。"
            ));
        }
        if question.listeners == Listeners::Narrator {
            hint(tr!(
                language,
                "Only the narrator hears you.",
                "いまの言葉は、語り手だけに届きます。"
            ));
        }
        if let Some(choice) = question.unmade(draft).next() {
            let (title, names) = (&choice.title, numbered(board, &choice.targets));
            self.wrap("? ", ASKED, &tr!(language, "{title}: {names}", "{title}：{names}"));
            hint(tr!(language, "Give a number or a name.", "番号か名前を入力してください。"));
        }
        for choice in &question.choices {
            let title = &choice.title;
            if let Some(name) = choice.suggested.as_ref().map(|id| board.name_of(id)) {
                let words = tr!(
                    language,
                    "The narrator suggests {name} ({title}). It counts only if you type /yes.",
                    "語り手の提案は{name}（{title}）。/yes と入力するまで確定しません。"
                );
                self.wrap("? ", ASKED, &words);
            } else if let Some(name) = choice.chosen.as_ref().map(|id| board.name_of(id)) {
                hint(tr!(
                    language,
                    "You have chosen {name} ({title}). Enter goes on.",
                    "{name}を選んであります（{title}）。Enter で先へ進みます。"
                ));
            }
        }
    }

    pub fn help(&self) {
        let help = tr!(
            self.language,
            "WORDS               say or do something
Enter               pass
NUMBER or NAME      make the choice that is open
/vote WHO           vote, or hunt by night
/choose WHO         use your power
/yes                confirm the narrator's suggestion
/accuse WHO         accuse someone
/claim WHO RESULT   claim a result, true or not
/role ROLE          claim a role, true or not
/ready              be ready to vote, which opens once all are
/say WORDS          say what looks like a name or a command
/again              repeat a turn that was not taken
/send               say to all the words that were held back
/who                who is here, and who is out
/me                 your role, belongings and goals
/quit               save and leave
WHO is a number or a name. Words may follow it on the same line.",
            "言葉                発言する、行動する
Enter               パスする
番号か名前          いまの選択をする
/vote 相手          投票する（夜は襲う）
/choose 相手        能力を使う
/yes                語り手の提案を確定する
/accuse 相手        疑いをかける
/claim 相手 結果    調べた結果を主張する（嘘でもよい）
/role 役職          役職を名乗る（嘘でもよい）
/ready              投票の準備完了（全員そろえば投票へ）
/say 言葉           名前やコマンドに見える言葉を発言する
/again              成立しなかったターンをやり直す
/send               保留された言葉を全員に言う
/who                顔ぶれと脱落者を見る
/me                 役職、持ち物、目標を見る
/quit               保存して中断する
相手は番号か名前です。同じ行に続けて発言も書けます。"
        );
        self.text(PLAIN, &help);
    }
}

fn traits(traits: &[(String, String)]) -> impl Iterator<Item = String> {
    traits.iter().map(|(key, value)| format!("{key}\u{a0}{value}"))
}

/// Split where Unicode allows a break, so that Japanese wraps too.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let word = move |start: &mut usize, (end, _)| Some(Word::from(&line[replace(start, end)..end]));
    let keeps_commands = |&(end, _): &(usize, _)| end == line.len() || !line[..end].ends_with('/');
    Box::new(unicode_linebreak::linebreaks(line).filter(keeps_commands).scan(0, word))
}

//! A person at the terminal. The conversation goes to standard error, which leaves standard output
//! to the verdict.

mod commands;
mod onlooker;
mod screen;

use std::mem::take;

pub use onlooker::Onlooker;

use self::{commands::Command, screen::Screen};
use super::{
    PublicSetup,
    board::{Board, Listeners},
    news::Line,
    question::{Answer, Judge, Question},
};
use crate::{
    budget::Paused,
    keyboard::{Keyboard, Typed},
};

pub struct Terminal {
    keyboard: Keyboard,
    screen: Screen,
    has_waits: bool,
    /// Whether the phase or the listeners have changed since the last question.
    has_moved_on: bool,
    /// Whether, since the last question, there was a time when not everyone would have heard.
    was_private: bool,
}

impl Terminal {
    pub fn new(public_setup: &PublicSetup) -> Self {
        let screen = Screen { language: public_setup.scenario.language };
        Self {
            keyboard: Keyboard::new(),
            screen,
            has_waits: public_setup.has_waits,
            has_moved_on: false,
            was_private: false,
        }
    }

    pub fn print(&self, line: &Line) {
        self.screen.line(line);
    }

    /// Nothing was typed during the story that has been shown again.
    pub fn resume(&mut self) {
        (self.has_moved_on, self.was_private) = (false, false);
    }

    pub fn show(&mut self, before: Option<&Board>, board: &Board, lines: &[Line]) {
        let screen = self.screen;
        if before.is_none() {
            screen.opening(board);
        }
        lines.iter().for_each(|line| screen.line(line));
        if let Some(before) = before {
            screen.changes(before, board);
            self.has_moved_on |= (before.phase, before.listeners) != (board.phase, board.listeners);
            self.was_private |= before.listeners != Listeners::All;
        }
        screen.ending(board);
    }

    /// Lines that were typed for an earlier phase are shown, and not played in this one.
    fn set_aside_typed_ahead(&mut self, board: &Board, question: &Question) -> Result<(), Paused> {
        for text in self.keyboard.take_typed_ahead() {
            if let Ok(Command::Quit) = commands::read(&text, board, question, &Answer::default()) {
                return Err(Paused::Left);
            }
            let text = tr!(
                board.language,
                "Not sent, since the game has moved on: {text}",
                "場面が変わったので、送っていません：{text}"
            );
            self.screen.line(&Line::Note { text });
        }
        Ok(())
    }

    pub async fn ask(
        &mut self,
        board: &Board,
        question: &Question,
        judge: &Judge<'_>,
    ) -> Result<Answer, Paused> {
        let (screen, language) = (self.screen, board.language);
        // An act may take several lines: a whisper and a victim, or two powers.
        let mut draft = Answer::default();
        if take(&mut self.has_moved_on) {
            self.set_aside_typed_ahead(board, question)?;
        }
        self.keyboard.forget_impatience();
        // A line that was begun by night and ended by day cannot be told from one typed by day.
        let mut must_confirm = take(&mut self.was_private)
            && question.listeners == Listeners::All
            && self.has_waits
            && self.keyboard.echoes();
        let mut held = None;
        screen.question(board, question, &draft);
        loop {
            screen.prompt();
            let typed = self.keyboard.line().await;
            if !(self.keyboard.echoes() && typed.is_some()) {
                screen.end_line();
            }
            let command = match typed.ok_or(Paused::Left)? {
                Typed::Text(text) => commands::read(&text, board, question, &draft),
                Typed::NotUtf8 => {
                    Err(tr!(language, "That line is not UTF-8.", "その行はUTF-8ではありません。"))
                }
                Typed::TooLong => {
                    Err(tr!(language, "That line is far too long.", "その行は長すぎます。"))
                }
            };
            let command = command.map(|command| match command {
                Command::Release => held.take().map_or(Command::Release, Command::Send),
                other => other,
            });
            match command {
                Ok(Command::Send(answer)) if must_confirm && !answer.say.is_empty() => {
                    (held, must_confirm) = (Some(answer), false);
                    let text = tr!(
                        language,
                        "The night is over, and everyone would hear that. /send says it, or type something else.",
                        "夜は明けていて、この言葉は全員に届きます。そのまま言うなら /send、やめるなら別の言葉を入力してください。"
                    );
                    screen.line(&Line::Note { text });
                }
                Ok(Command::Release) => {
                    let text =
                        tr!(language, "No words are held back.", "保留中の言葉はありません。");
                    screen.line(&Line::Note { text });
                }
                Ok(Command::Send(answer)) => match judge(&answer) {
                    Ok(()) => {
                        if self.has_waits {
                            screen.waiting();
                        }
                        return Ok(answer);
                    }
                    Err(why) => screen.line(&Line::Note { text: why }),
                },
                Ok(Command::Keep(answer)) => {
                    draft = answer;
                    screen.question(board, question, &draft);
                }
                Ok(Command::Who) => screen.cast(board),
                Ok(Command::Me) => screen.standing(board),
                Ok(Command::Help) => screen.help(),
                Ok(Command::Quit) => return Err(Paused::Left),
                Err(why) => screen.line(&Line::Note { text: why }),
            }
        }
    }
}

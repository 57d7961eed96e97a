//! The `human` seat: a person at the terminal, or at a page that the referee serves.
//!
//! All that a person is told of a game is made from their own [`View`]. The scenario is looked at
//! only for the names of things that the view mentions.

/// The same words in English and in Japanese. Each may name variables, as in `format!`.
macro_rules! tr {
    ($language:expr, $english:literal, $japanese:literal) => {
        match $language {
            gyoji_scenario::model::Language::En => format!($english),
            gyoji_scenario::model::Language::Ja => format!($japanese),
        }
    };
}

mod board;
mod browser;
mod drafts;
mod failures;
mod news;
mod options;
mod public_setup;
mod question;
mod terminal;

use std::{sync::Arc, time::Instant};

use anyhow::{Result, ensure};
use gyoji_core::{Finish, Reply, Usage};
use gyoji_scenario::{Act, Event, Fault, View};

pub use drafts::DraftFile;
pub use failures::why_not_taken;
pub use options::BrowserOptions;
pub use public_setup::PublicSetup;
pub use terminal::Onlooker;

use self::{
    board::Board,
    browser::Page,
    failures::Farewell,
    news::{Follower, Line},
    question::{Answer, Question},
    terminal::Terminal,
};
use crate::{
    money::Money,
    players::{Setback, Silence},
};

enum Place {
    Terminal(Terminal),
    Page(Page),
}

pub struct Person {
    place: Place,
    public_setup: Arc<PublicSetup>,
    follower: Follower,
    /// The latest that was shown.
    board: Option<Board>,
    /// Offered again if the turn was not taken.
    last_answer: Option<Answer>,
}

impl Person {
    /// One for each name, in order.
    pub fn seat_all(
        browser_options: &BrowserOptions,
        names: &[&str],
        public_setup: PublicSetup,
        drafts: &DraftFile,
    ) -> Result<Vec<Self>> {
        let places = match names {
            [] => Vec::new(),
            _ if browser_options.browser => {
                Page::serve(browser_options, names, drafts)?.into_iter().map(Place::Page).collect()
            }
            _ => {
                ensure!(names.len() == 1, "the terminal seats one person: for more, add --browser");
                vec![Place::Terminal(Terminal::new(&public_setup))]
            }
        };
        let public_setup = Arc::new(public_setup);
        let seat = |place| Self {
            place,
            public_setup: public_setup.clone(),
            follower: Follower::default(),
            board: None,
            last_answer: None,
        };
        Ok(places.into_iter().map(seat).collect())
    }

    /// Comes true if the person asks to stop, which a page can do at any time.
    pub fn leaving(&self) -> impl Future<Output = ()> + use<> {
        let stop = if let Place::Page(page) = &self.place { Some(page.stopped()) } else { None };
        async { if let Some(stop) = stop { stop.await } else { std::future::pending().await } }
    }

    /// The game has been stopped, by anyone or anything, and is saved.
    pub async fn dismiss(&self, why: &anyhow::Error, spent: Money) {
        if let Place::Page(page) = &self.place {
            page.say_goodbye(Some(&Farewell::new(why, spent, &self.public_setup))).await;
        }
    }

    /// The story so far has been shown again. The acts are the person's own, on the last turn that
    /// closed and on the one under way.
    pub fn resume(&mut self, last: Option<&Act>, pending: Option<&Act>) {
        self.last_answer = pending.or(last).map(Answer::from);
        match &mut self.place {
            Place::Terminal(terminal) => terminal.resume(),
            Place::Page(page) => page.resume(pending.map(Answer::from).as_ref()),
        }
    }

    /// Sends nothing unless the view has changed, so it may be called for anyone's reason.
    pub fn show(&mut self, view: &View<'_>) {
        let board = Board::new(view, &self.public_setup);
        let mut lines = self.follower.catch_up(view, &self.public_setup.scenario);
        let is_new_period = self.board.as_ref().is_none_or(|old| old.period != board.period);
        if is_new_period && !board.period.is_empty() && board.ending.is_none() {
            lines.push(Line::Heading { text: board.period.clone(), phase: board.phase });
        }
        if lines.is_empty() && self.board.as_ref() == Some(&board) {
            return;
        }
        match &mut self.place {
            Place::Terminal(terminal) => terminal.show(self.board.as_ref(), &board, &lines),
            Place::Page(page) => {
                page.show(Some(&board).filter(|&new| Some(new) != self.board.as_ref()), &lines)
            }
        }
        self.board = Some(board);
    }

    /// A note from the referee, such as that the narrator could not be reached.
    pub fn tell(&self, note: &str) {
        let line = Line::Note { text: note.into() };
        match &self.place {
            Place::Terminal(terminal) => terminal.print(&line),
            Place::Page(page) => page.show(None, &[line]),
        }
    }

    /// `who` is `None` for the narrator.
    pub fn tell_setback(&self, who: Option<&str>, setback: &Setback) {
        let scenario = &self.public_setup.scenario;
        let name = who.map(|who| scenario.name_of(who));
        let text = failures::setback(name, setback, scenario.language);
        match &self.place {
            Place::Terminal(terminal) => terminal.print(&Line::Note { text }),
            Place::Page(page) => page.show_setback(Some(&text)),
        }
    }

    /// Sends nothing unless a setback is being shown, so it may be called after any question.
    pub fn end_setback(&self) {
        if let Place::Page(page) = &self.place {
            page.show_setback(None);
        }
    }

    pub fn tell_silence(&self, who: &str, silence: &Silence) {
        let scenario = &self.public_setup.scenario;
        self.tell(&failures::silence(scenario.name_of(who), silence.cause, scenario.language));
    }

    /// Waits, with no deadline, for an act that `check` accepts. It fails if the person leaves.
    pub async fn ask(
        &mut self,
        view: &View<'_>,
        check: &dyn Fn(&Reply) -> Result<(), Vec<Fault>>,
    ) -> Result<Reply> {
        self.show(view);
        let was_not_taken = view.news.last() == Some(&&Event::NotTaken);
        let question = Question::new(view, self.last_answer.take().filter(|_| was_not_taken));
        let (board, asked) = (self.board.as_ref().expect("it was just shown"), Instant::now());
        let reply = |answer: &Answer| {
            let milliseconds = asked.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
            Reply::new(answer.json(), Finish::Complete, Usage { milliseconds, ..Usage::default() })
        };
        let judge = |answer: &Answer| {
            answer.check_length(board.language)?;
            check(&reply(answer)).map_err(|faults| question::explain(&faults, board.language))
        };
        let answer = match &mut self.place {
            Place::Terminal(terminal) => terminal.ask(board, &question, &judge).await?,
            Place::Page(page) => page.ask(&question, &judge).await,
        };
        Ok(reply(self.last_answer.insert(answer)))
    }

    /// The game is over. A page is offered `log` to replay, and this returns when its reader is done.
    pub async fn close(mut self, view: &View<'_>, log: &str) -> Result<()> {
        self.show(view);
        match self.place {
            Place::Terminal(_) => Ok(()),
            Place::Page(page) => page.close(log).await,
        }
    }
}

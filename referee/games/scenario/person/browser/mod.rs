//! A person at a page. The page holds no engine and no log: it draws the messages that it is sent.

mod messages;
mod server;

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Result;
use gyoji_scenario::model::Language;
use tokio::{sync::mpsc, time::timeout};

use self::{
    messages::{Submission, ToPage},
    server::Seat,
};
use super::{
    BrowserOptions, DraftFile,
    board::Board,
    failures::Farewell,
    news::Line,
    question::{Answer, Judge, Question},
};
use crate::{
    say::say,
    secrets,
    site::{Address, told_to_stop},
};

/// How long a closed page has to come back at the end, as it does when it is reloaded.
const RELOAD: Duration = Duration::from_secs(10);
/// How long the last message has to reach a page.
const FAREWELL: Duration = Duration::from_secs(2);

pub struct Page {
    seat: Arc<Seat>,
    answers: mpsc::Receiver<Submission>,
    questions: u32,
    shows_setback: AtomicBool,
    /// Known from the first board that is shown.
    language: OnceLock<Language>,
}

impl Page {
    /// Starts one server, with a token for each name.
    pub fn serve(
        browser_options: &BrowserOptions,
        names: &[&str],
        drafts: &DraftFile,
    ) -> Result<Vec<Self>> {
        let server = Address::loopback(browser_options.port).bind()?;
        let (mut seats, mut pages) = (Vec::new(), Vec::new());
        for name in names {
            let token = secrets::token()?;
            let address = format!("{}?token={token}", server.url());
            say(if names.len() == 1 {
                format!("Play at {address}")
            } else {
                format!("{name} plays at {address}")
            });
            // Where several share a machine, each must open their own, and see no other.
            if !browser_options.no_open
                && names.len() == 1
                && open::that_detached(&address).is_err()
            {
                say("No browser could be opened: open that address yourself.");
            }
            let (seat, answers) = Seat::new(name, drafts.clone());
            seats.push((token, seat.clone()));
            pages.push(Self {
                seat,
                answers,
                questions: 0,
                shows_setback: AtomicBool::new(false),
                language: OnceLock::new(),
            });
        }
        server.spawn(server::router(seats))?;
        Ok(pages)
    }

    fn send(&self, message: &ToPage<'_>) {
        self.seat.sent.send_modify(|sent| sent.push(message.text()));
    }

    pub fn show(&self, board: Option<&Board>, lines: &[Line]) {
        if let Some(board) = board {
            self.language.get_or_init(|| board.language);
        }
        self.send(&ToPage::News { board, lines });
    }

    pub fn show_setback(&self, text: Option<&str>) {
        let was_shown = self.shows_setback.swap(text.is_some(), Ordering::Relaxed);
        if was_shown || text.is_some() {
            self.send(&ToPage::Setback { text });
        }
    }

    /// `pending` is the person's answer on the turn under way.
    pub fn resume(&self, pending: Option<&Answer>) {
        self.send(&ToPage::Resumed);
        if let Some(answer) = pending {
            self.send(&ToPage::Taken { answer });
        }
    }

    pub async fn ask(&mut self, question: &Question, judge: &Judge<'_>) -> Answer {
        // Whatever came before the question was put cannot be meant for it.
        while self.answers.try_recv().is_ok() {}
        self.questions += 1;
        self.send(&ToPage::Ask { id: self.questions, question });
        loop {
            let Submission { id, to, answer } =
                self.answers.recv().await.expect("the seat holds the sender");
            // A second tab, or a second click, may answer a question that is closed.
            if (id, to) != (self.questions, question.listeners) {
                continue;
            }
            match judge(&answer) {
                Ok(()) => {
                    self.seat.forget_draft(to, &answer.say);
                    self.send(&ToPage::Taken { answer: &answer });
                    return answer;
                }
                Err(why) => self.send(&ToPage::Refused { why: &why }),
            }
        }
    }

    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stop = self.seat.stop.subscribe();
        async move { _ = stop.wait_for(|&stop| stop).await }
    }

    pub async fn close(self, log: &str) -> Result<()> {
        self.seat.log.get_or_init(|| log.into());
        self.send(&ToPage::Over);
        say(tr!(
            self.language.get().copied().unwrap_or_default(),
            "The game is over, and the page has its replay. Close it, or press Ctrl-C, when you are done.",
            "ゲームは終わりました。リプレイはページで見られます。見終わったらページを閉じるか、Ctrl-Cを押してください。"
        ));
        tokio::select! {
            () = self.stopped() => {}
            () = self.is_closed() => {}
            stopped = told_to_stop() => stopped?,
        }
        self.say_goodbye(None).await;
        Ok(())
    }

    /// Returns once the page has been open, and has then stayed closed.
    async fn is_closed(&self) {
        let mut open = self.seat.connections.subscribe();
        open.wait_for(|&count| count > 0).await.ok();
        loop {
            open.wait_for(|&count| count == 0).await.ok();
            if timeout(RELOAD, open.wait_for(|&count| count > 0)).await.is_err() {
                return;
            }
        }
    }

    /// A page hangs up when it has read this.
    pub async fn say_goodbye(&self, farewell: Option<&Farewell>) {
        self.send(&ToPage::Bye { farewell });
        let mut open = self.seat.connections.subscribe();
        timeout(FAREWELL, open.wait_for(|&count| count == 0)).await.ok();
    }
}

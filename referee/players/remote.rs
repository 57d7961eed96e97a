//! A `remote` seat: a player that connects over WebSocket, and is asked questions.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use axum::extract::ws::{Message, WebSocket};
use gyoji_core::Reply;
use tokio::{
    sync::{broadcast, mpsc, watch},
    time::{Instant, interval_at, sleep_until, timeout},
};

use super::{
    Cause, Extension, Question, Setback, Silence,
    wire::{self, Answer, SENDING_TIME},
};

/// A turn may take hours, and proxies close a connection that is silent for a minute.
const BETWEEN_PINGS: Duration = Duration::from_secs(20);

/// It outlives its connections, and the games of a season.
#[derive(Clone)]
pub struct Remote(Arc<Line>);

struct Line {
    /// The open question and its id. It is sent again to a player that reconnects.
    question: watch::Sender<Option<(u64, String)>>,
    questions: AtomicU64,
    /// Whether the last question got only an answer that was taken for an earlier one's, and soon.
    /// That is how a player behaves that gives no ids and once skipped a question.
    seems_to_have_skipped: AtomicBool,
    /// Each with the id of the question that it is taken to answer.
    answers: broadcast::Sender<(u64, Answer)>,
    /// A game's ending, for whoever is connected. The sender beside it is dropped once it is sent.
    endings: broadcast::Sender<(String, mpsc::Sender<()>)>,
}

/// The ids of the questions that one connection was sent and has not answered, oldest first.
#[derive(Default)]
struct Unanswered(VecDeque<u64>);

impl Unanswered {
    /// The question that an answer is for. One that names none is for the oldest, so that a late
    /// answer is never played for a question that its player had not seen.
    fn settle(&mut self, answer: &Answer) -> Option<u64> {
        let Some(id) = answer.id else { return self.0.pop_front() };
        self.0.retain(|&sent| sent > id);
        Some(id)
    }
}

impl Default for Remote {
    fn default() -> Self {
        Self(Arc::new(Line {
            question: watch::Sender::new(None),
            questions: AtomicU64::new(0),
            seems_to_have_skipped: AtomicBool::new(false),
            answers: broadcast::Sender::new(16),
            endings: broadcast::Sender::new(1),
        }))
    }
}

impl Extension for Remote {
    /// Reads all the time, and not only when a question is open, so that the player's pings are answered.
    async fn serve(self, socket: &mut WebSocket) -> Option<()> {
        let line = &self.0;
        let mut question = line.question.subscribe();
        question.mark_changed();
        let mut endings = line.endings.subscribe();
        let mut unanswered = Unanswered::default();
        let mut pings = interval_at(Instant::now() + BETWEEN_PINGS, BETWEEN_PINGS);
        loop {
            tokio::select! {
                _ = pings.tick() => socket.send(Message::Ping(Default::default())).await.ok()?,
                Ok((text, _unsent)) = endings.recv() => socket.send(Message::text(text)).await.ok()?,
                _ = question.changed() => {
                    let open = question.borrow_and_update().clone();
                    if let Some((id, text)) = open {
                        unanswered.0.push_back(id);
                        socket.send(Message::text(text)).await.ok()?;
                    }
                }
                message = socket.recv() => {
                    if let message @ (Message::Text(_) | Message::Binary(_)) = message?.ok()?
                        && let Some(answer) = Answer::read(&message.into_data())
                        && let Some(id) = unanswered.settle(&answer)
                    {
                        line.answers.send((id, answer)).ok();
                    }
                }
            }
        }
    }
}

impl Remote {
    /// Returns once it is sent, so that it comes before the next game's question or the referee's exit.
    pub async fn tell_ending(&self, ending: String) {
        let (unsent, mut sent) = mpsc::channel(1);
        self.0.endings.send((ending, unsent)).ok();
        timeout(SENDING_TIME, sent.recv()).await.ok();
    }

    pub async fn ask(&self, question: &Question<'_>) -> Result<Reply, Silence> {
        let line = &self.0;
        if line.question.receiver_count() == 0 {
            let silence =
                Silence::new(Cause::NotConnected, "the player was not connected when it was asked");
            (question.tell)(&Setback { silence, retry_in: None });
        }
        let (id, asked) = (line.questions.fetch_add(1, Ordering::Relaxed) + 1, Instant::now());
        let mut answers = line.answers.subscribe();
        let send = || line.question.send_replace(Some((id, wire::ask(id, question))));
        send();
        let time = question.deadline.duration_since(asked);
        let (mut repeat_at, mut was_prompt, mut was_repeated) = (None, false, false);
        let reply = loop {
            tokio::select! {
                Ok((answered, answer)) = answers.recv() => {
                    if answered == id {
                        break Some(answer.into_reply(asked));
                    }
                    // A player that skipped a question would stay one answer behind for ever, so it
                    // is asked twice. A slow player is not, since the extra work would keep it late.
                    if answer.id.is_none() && asked.elapsed() < time / 3 {
                        was_prompt = true;
                        let has_skipped = line.seems_to_have_skipped.load(Ordering::Relaxed);
                        repeat_at = has_skipped.then(|| asked + time / 2);
                    }
                }
                () = sleep_until(repeat_at.unwrap_or(question.deadline)) => {
                    if repeat_at.take().is_none() || Instant::now() >= question.deadline {
                        break None;
                    }
                    was_repeated = true;
                    send();
                }
            }
        };
        line.question.send_replace(None);
        let has_skipped = was_prompt && (was_repeated || reply.is_none());
        line.seems_to_have_skipped.store(has_skipped, Ordering::Relaxed);
        reply.ok_or_else(|| match line.question.receiver_count() {
            0 => Silence::new(Cause::NotConnected, "the player is not connected"),
            _ => Silence::late(),
        })
    }
}

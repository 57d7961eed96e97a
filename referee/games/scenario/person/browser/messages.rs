//! What passes between the referee and a page.

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};

use crate::games::scenario::person::{
    board::{Board, Listeners},
    drafts::Drafts,
    failures::Farewell,
    news::Line,
    question::{Answer, Question},
};

/// `page/messages.d.ts` has the same types.
#[derive(Serialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum ToPage<'a> {
    /// The first message of every connection.
    Drafts {
        drafts: Drafts,
    },
    /// All before this is the story of an interrupted game.
    Resumed,
    /// Why a wait is dragging on, or `None` once it is over.
    Setback {
        text: Option<&'a str>,
    },
    News {
        board: Option<&'a Board>,
        lines: &'a [Line],
    },
    Ask {
        id: u32,
        question: &'a Question,
    },
    Refused {
        why: &'a str,
    },
    Taken {
        answer: &'a Answer,
    },
    /// The log can now be fetched.
    Over,
    /// It has no farewell if the game is over.
    Bye {
        farewell: Option<&'a Farewell>,
    },
}

impl ToPage<'_> {
    pub fn text(&self) -> Utf8Bytes {
        serde_json::to_string(self).expect("its keys are strings").into()
    }
}

#[derive(Deserialize)]
#[serde(tag = "t", rename_all = "snake_case")]
pub enum FromPage {
    Answer(Submission),
    Draft { to: Listeners, text: String },
    Stop,
}

/// An answer, with the question and the listeners that it was written for.
#[derive(Deserialize)]
pub struct Submission {
    pub id: u32,
    pub to: Listeners,
    pub answer: Answer,
}

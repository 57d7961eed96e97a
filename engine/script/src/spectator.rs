//! Shows a game to people. No verdict depends on any of it, so a failure here ends nothing.

use std::sync::Arc;

use gyoji_core::{Key, Message, canonical, message};
use serde::{Deserialize, Serialize};

use crate::{
    Data, Failure, Played, Script,
    calls::{Calls, data, request},
    game::state_after,
    limits,
    picture::{self, Picture},
    tidy,
};

const DESCRIPTION_CHARACTERS: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub picture: Picture,
    /// Why the script's own picture is not shown. The view is then shown as tables, if there is one.
    pub fault: Option<Message>,
}

impl Script {
    /// Plays again a turn that has been checked, so that a replay need not keep every state.
    pub fn state_after(
        self: &Arc<Self>,
        state: &Data,
        played: &[Played],
        seats: usize,
        key: &Key,
    ) -> Result<Data, Failure> {
        state_after(&Calls::new(self.clone()), state, played, seats, key)
    }

    /// What a seat may know of a state or, with `None`, an onlooker.
    pub fn view(&self, state: &Data, seat: Option<usize>) -> Result<Data, Failure> {
        data("view", &self.call("view", &[state.text(), &canonical(&seat.map(|it| it as u32))])?)
    }

    /// The picture of that view, in a game with so many seats. If the script's own fails, that is the
    /// view as tables.
    pub fn draw(&self, state: &Data, seat: Option<usize>, seats: usize) -> Drawing {
        match self.picture(state, seat, seats) {
            Ok(picture) => Drawing { picture, fault: None },
            Err(failure) => {
                let view =
                    (failure.function.as_deref() == Some("draw")).then(|| self.view(state, seat));
                let picture = view.and_then(Result::ok).map(|view| tidy::tables(&view, seats));
                Drawing { picture: picture.unwrap_or_default(), fault: Some(failure.message()) }
            }
        }
    }

    pub fn picture(
        &self,
        state: &Data,
        seat: Option<usize>,
        seats: usize,
    ) -> Result<Picture, Failure> {
        let view = self.view(state, seat)?;
        if !self.exports("draw") {
            return Ok(tidy::tables(&view, seats));
        }
        let found = self.call("draw", &[view.text()])?;
        picture::read(&found, seats).map_err(|why| Failure::new(why).within("draw"))
    }

    /// A legal move in words, given the view of the seat that makes it. It may tell that seat's secrets.
    pub fn describe(&self, view: &Data, chosen: &Data) -> Result<String, Failure> {
        if !self.exports("describe") {
            return Ok(chosen.to_words());
        }
        let words: String = serde_json::from_str(
            &self.call("describe", &[view.text(), chosen.text()])?,
        )
        .map_err(|_| {
            Failure::new(message!("script.no_words", "it returned no text")).within("describe")
        })?;
        Ok(words.chars().take(DESCRIPTION_CHARACTERS).collect())
    }

    fn call(&self, function: &str, arguments: &[&str]) -> Result<String, Failure> {
        let answer = self.loaded.call(&request(function, arguments), None, limits::CALL_WORK);
        answer.value.map_err(|failure| failure.within(function))
    }
}

impl Data {
    /// For a reader, with as little of JSON's punctuation as keeps it clear.
    pub fn to_words(&self) -> String {
        tidy::words(&self.to_value())
    }
}

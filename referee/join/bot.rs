//! A built-in bot that plays in the client, from what its seat is sent and a seed of its own.

use anyhow::{Context, Result, anyhow};
use gyoji_core::{Finish, JoinedBot, Reply, Usage};
use serde_json::Value;

use super::{
    Client,
    question::{Body, OpenQuestion},
};
use crate::secrets;

#[derive(Default)]
pub struct Bot(Option<Seated>);

struct Seated {
    /// The game's name and, in real time, its greeting.
    game: (&'static str, Option<String>),
    decide: JoinedBot,
}

impl Bot {
    pub fn answer(&mut self, name: &str, client: &Client, open: &OpenQuestion) -> Result<()> {
        let cannot_play = || format!("bot:{name} cannot play this seat");
        let greeting = open.tick().and_then(|_| client.look(|state| state.greeting.clone()));
        let game = (open.rules.info().name, greeting.map(|(_, text)| text));
        let seated = match self.0.take().filter(|seated| seated.game == game) {
            Some(seated) => seated,
            None => {
                let greeting = serde_json::from_str(game.1.as_deref().unwrap_or("null"))?;
                let made = open.rules.joined_bot(name, &greeting, secrets::seed(None)?);
                Seated { game, decide: made.map_err(|why| anyhow!(why)).with_context(cannot_play)? }
            }
        };
        let decide = &mut self.0.insert(seated).decide;
        let text = match &open.body {
            Body::Turn { request, .. } => {
                let view = request
                    .members
                    .iter()
                    .find(|(member, _)| member == open.rules.info().bots_read);
                view.and_then(|(_, view)| decide(view))
            }
            Body::Tick { observation, .. } => {
                serde_json::from_str(observation).ok().and_then(|view: Value| decide(&view))
            }
        };
        let text =
            text.context("the view is not one that it can read").with_context(cannot_play)?;
        match open.body {
            Body::Turn { .. } => {
                client.reply(open, Reply::new(text, Finish::Complete, Usage::default()))
            }
            Body::Tick { .. } => client.act(open, text),
        }
        .map(drop)
    }
}

//! Shows a script's game in the terminal, and seats the people who play there.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::Result;
use futures_util::future::{FutureExt, LocalBoxFuture};
use gyoji_core::{Finish, Game, Reply, Usage, inert};
use gyoji_games::{Played, TurnState, TypedTurns};
use gyoji_script::{Data, Script, ScriptGame};

use super::{
    person::{Person, print, print_text},
    screen,
};
use crate::{
    money::Spent,
    play::{Event, GameRun, Presenter},
    players::Spec,
    say::say,
};

pub struct Commentator {
    script: Arc<Script>,
    names: Vec<String>,
    /// The seats of those who play here.
    people: Vec<usize>,
    /// Made when the first of them is asked.
    person: Option<Person>,
    /// Of a public game: the view of each seat that is to move, which its move is described from.
    views: BTreeMap<u32, Data>,
}

fn game_of(state: &dyn TurnState) -> &ScriptGame {
    TypedTurns::<ScriptGame>::of(state).game()
}

impl Commentator {
    pub fn new(script: Arc<Script>, run: &GameRun) -> Self {
        let seats = &run.config.seats;
        let names = seats.iter().map(|seat| seat.name.clone()).collect();
        let people = (0..seats.len()).filter(|&seat| seats[seat].player == Spec::Human).collect();
        let mut commentator = Self { script, names, people, person: None, views: BTreeMap::new() };
        run.state().into_iter().for_each(|state| commentator.note_views(game_of(state)));
        commentator
    }

    fn note_views(&mut self, game: &ScriptGame) {
        let view =
            |&seat: &usize| Some((seat as u32, self.script.view(game.state(), Some(seat)).ok()?));
        let seats = game.waiting().iter().filter(|_| self.script.info.is_public);
        self.views = seats.filter_map(view).collect();
    }

    /// Whether to keep quiet about what another seat does, since a person could gain by knowing.
    fn keeps_secrets(&self) -> bool {
        !self.people.is_empty() && !self.script.info.is_public
    }

    fn draw(&self, game: &ScriptGame, seat: usize) {
        let drawing = self.script.draw(game.state(), Some(seat), game.seats());
        print("");
        screen::lines(&drawing.picture, &self.names).iter().for_each(|line| print(line));
        print("");
    }
}

impl Presenter for Commentator {
    /// The referee's line counts the turns up to the script's limit, which few games come near.
    fn progress(&mut self, _: &str) {}

    fn show(&mut self, seat: usize, name: &str, event: Event<'_>) {
        match event {
            // Why a move was refused may tell what it was, even where seats move at once in public.
            Event::Replied { .. } if !self.people.is_empty() => {}
            _ if self.keeps_secrets() => {}
            _ => say(format!("  {}", event.line(seat, name))),
        }
    }

    fn ask_person<'a>(
        &'a mut self,
        seat: usize,
        state: &'a dyn TurnState,
    ) -> LocalBoxFuture<'a, Result<Reply>> {
        async move {
            let game = game_of(state);
            let mut person =
                self.person.take().unwrap_or_else(|| Person::greeted(&self.script.info.rules));
            self.draw(game, seat);
            print(&format!(
                "Turn {}, {} (seat {seat}).",
                state.turns() + 1,
                inert(&self.names[seat])
            ));
            let chosen = person.ask(game, seat).await?;
            if game.waiting().iter().filter(|seat| self.people.contains(seat)).count() > 1 {
                person.hide_typing();
            }
            self.person = Some(person);
            Ok(Reply::new(format!("{{\"move\":{chosen}}}"), Finish::Complete, Usage::default()))
        }
        .boxed_local()
    }

    fn turn_played(&mut self, state: &dyn TurnState, _: &Played, spent: Spent) -> Result<()> {
        let game = game_of(state);
        for played in game.history().last().into_iter().flatten() {
            let Some(view) = self.views.get(&played.seat) else { continue };
            let words = self
                .script
                .describe(view, &played.chosen)
                .unwrap_or_else(|_| played.chosen.to_words());
            let fallback = if played.absence.is_some() { ", by the fallback" } else { "" };
            let line = format!("  {}: {words}{fallback}", self.names[played.seat as usize]);
            if self.people.is_empty() { say(line) } else { print_text(&inert(&line)) }
        }
        if self.people.is_empty() {
            say(format!("Turn {} is played{}", state.turns(), spent.so_far()));
        }
        self.note_views(game);
        if let (Some(&seat), true) = (self.people.first(), state.is_over()) {
            self.draw(game, seat);
        }
        Ok(())
    }
}

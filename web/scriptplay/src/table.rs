//! The referee of one game.

use gyoji_core::{Game, Message, Playable, Recorder, Sentence, game_over};
use gyoji_script::{Data, Input, Question, ScriptGame};

use crate::{
    request::{Position, State, Terms},
    saved::Saved,
};

/// How many of the latest moves the person is told of.
const NEWS_MAX: usize = 8;

pub struct Table {
    saved: Saved,
    recorder: Recorder<ScriptGame>,
    own: usize,
    news: Vec<(usize, String)>,
    /// Why the game cannot go on. It is not saved, so a reload goes back to the turn before.
    fault: Option<Message>,
}

impl Table {
    pub fn begin(terms: Terms) -> Result<Option<Self>, Message> {
        Saved::begin(terms).map(Self::new)
    }

    pub fn resume(saved: &str) -> Option<Self> {
        Self::new(Saved::resume(saved)?)
    }

    /// `None` if no seat is the person's.
    fn new((saved, recorder): (Saved, Recorder<ScriptGame>)) -> Option<Self> {
        let own = saved.terms.bots.iter().position(Option::is_none)?;
        Some(Self { saved, recorder, own, news: Vec::new(), fault: None })
    }

    fn game(&self) -> &ScriptGame {
        self.recorder.game()
    }

    fn is_asked(&self) -> bool {
        self.game().waiting().contains(&self.own)
    }

    fn can_go_on(&self) -> bool {
        self.fault.is_none() && self.game().outcome().is_none()
    }

    /// Plays the person's move, with those of any bots that move at once. Gives why, if it is illegal.
    pub fn play(&mut self, chosen: Data) -> Result<(), Message> {
        if !(self.can_go_on() && self.is_asked()) {
            return Err(game_over());
        }
        match self.game().judge(self.own, &chosen) {
            Ok(ruling) => ruling.map(|()| self.play_turn(Some(chosen))),
            Err(failure) => {
                self.fault = Some(failure.message());
                Ok(())
            }
        }
    }

    /// Plays a turn on which the person is not asked, and says whether there was one.
    pub fn advance(&mut self) -> bool {
        let is_due = self.can_go_on() && !self.is_asked();
        if is_due {
            self.play_turn(None);
        }
        is_due
    }

    fn play_turn(&mut self, own: Option<Data>) {
        let (game, terms) = (self.recorder.game(), &self.saved.terms);
        let choose = |&seat: &usize| match (&terms.bots[seat], &own) {
            (Some(bot), _) => Ok((seat, game.bot_move(seat, bot, &terms.seed)?)),
            (None, own) => own.clone().map(|own| (seat, own)).ok_or_else(game_over),
        };
        let played =
            game.waiting().iter().map(choose).collect::<Result<Vec<_>, Message>>().and_then(
                |moves| {
                    let news = Vec::from_iter(
                        moves.iter().filter_map(|(seat, chosen)| self.tell(*seat, chosen)),
                    );
                    let inputs =
                        moves.into_iter().map(|(seat, chosen)| Input::new(seat, Ok(chosen)));
                    self.saved.play(&mut self.recorder, inputs.collect()).map(|()| news)
                },
            );
        match played {
            Ok(news) => self.news.extend(news),
            Err(fault) => self.fault = Some(fault),
        }
        self.news.drain(..self.news.len().saturating_sub(NEWS_MAX));
    }

    /// Another seat's move is told only in a game that has no secrets. In any other, the view says what is known of it.
    fn tell(&self, seat: usize, chosen: &Data) -> Option<(usize, String)> {
        let (script, state) = (self.game().program(), self.game().state());
        let described = || script.describe(&script.view(state, Some(seat)).ok()?, chosen).ok();
        script.info.is_public.then(|| (seat, described().unwrap_or_else(|| chosen.to_words())))
    }

    pub fn position(&self) -> Position {
        let (game, script) = (self.game(), self.game().program());
        Position {
            saved: self.saved.text(),
            title: script.info.title.clone(),
            hash: script.hash,
            rules: script.info.rules.clone(),
            players: self
                .recorder
                .header()
                .seats
                .iter()
                .map(|it| (it.name.clone(), it.kind))
                .collect(),
            own: self.own,
            turns: self.recorder.turns() as usize,
            drawn: script.draw(game.state(), Some(self.own), game.seats()).into(),
            news: self.news.clone(),
            state: self.state().unwrap_or_else(|fault| {
                // Its first line is the fault, in English.
                let report = game.abort_report().and_then(|it| Some(it.split_once('\n')?.1.into()));
                State::Failed { fault: Sentence(fault), report: report.unwrap_or_default() }
            }),
        }
    }

    fn state(&self) -> Result<State, Message> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        Ok(match self.game().outcome() {
            Some(outcome) => State::Over {
                scores: outcome.scores,
                summary: outcome.summary,
                file: format!("script-{:.8}.jsonl", self.recorder.digest()),
                log: self.recorder.log().into(),
            },
            None if self.is_asked() => {
                let Question { words, moves, schema, .. } = self.game().question(self.own)?;
                State::Asked { words, moves, schema }
            }
            None => State::Waiting,
        })
    }
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Pins, Seed, Status, replay};
    use gyoji_script::Setup;

    use super::*;

    /// Each seat in turn hides a number, and the highest wins.
    const HIDING: &str = r#"
        export const info = { name: "hide", title: "Hide", seats: [3, 3], rules: "Hide." };
        export const setup = () => [], waiting = (all) => [all.length], moves = () => [1, 2, 3];
        export const view = (all, seat) => ({ own: all[seat] ?? null }), result = (all) => (all.length < 3 ? null : { scores: all });
        export function apply(all, moves) {
            if (moves[1] === 3) throw new Error("three");
            return [...all, moves[all.length]];
        }"#;

    fn table() -> Table {
        let setup = Setup { options: Default::default(), source: HIDING.into() };
        let bots = vec![Some("random".into()), None, Some("random".into())];
        Table::begin(Terms { setup, seed: Seed([7; 32]), name: "random".into(), bots })
            .unwrap()
            .unwrap()
    }

    fn number(number: i64) -> Data {
        Data::of(&number.into()).unwrap()
    }

    #[test]
    fn a_game_that_is_saved_after_each_turn_gives_a_log_that_verifies_and_tells_no_secret_move() {
        let mut table = table();
        assert!(table.advance() && !table.advance() && table.position().news.is_empty());
        table = Table::resume(&table.position().saved).unwrap();
        assert_eq!(table.play(number(4)).unwrap_err().english(), "4 is not one of the legal moves");
        table.play(number(2)).unwrap();
        table = Table::resume(&table.position().saved).unwrap();
        assert!(table.advance());
        let State::Over { log, scores, .. } = table.position().state else { panic!("it is over") };
        let verdict = replay::<ScriptGame>(log.as_bytes(), &Pins::default()).verdict;
        let names = Vec::from_iter(verdict.seats.iter().map(|player| &*player.name));
        assert_eq!(
            (verdict.status, scores[1], names),
            (Status::Verified, 2, vec!["random-2", "random", "random-3"])
        );
    }

    #[test]
    fn a_script_that_fails_gives_its_function_line_and_moves_and_the_saved_game_is_of_the_turn_before()
     {
        let mut table = table();
        table.advance();
        table.play(number(3)).unwrap();
        let Position { state: State::Failed { fault, report }, saved, .. } = table.position()
        else {
            panic!("it failed")
        };
        assert_eq!(
            fault.0.english(),
            "the script failed in apply(), at line 6: it threw Error: three"
        );
        assert!(report.ends_with("turn 2  seat 1: 3"), "{report}");
        assert!(Table::resume(&saved).unwrap().is_asked());
    }

    #[test]
    fn a_saved_game_that_was_changed_is_not_opened() {
        let saved = table().position().saved;
        assert!(Table::resume(&saved).is_some());
        for (old, new) in
            [("Hide.", "Seek."), (r#""version":1"#, r#""version":2"#), ("null", r#""random""#)]
        {
            assert!(Table::resume(&saved.replace(old, new)).is_none(), "{old}");
        }
    }
}

//! A log that has been checked, which answers the page's requests. It is all that runs the script.

use gyoji_core::{
    Disclosure, Game, Message, Meta, Pins, Replay, Sentence, Verdict, Verifier, unpack,
};
use gyoji_script::{Data, Drawing, Failure, Played, ScriptGame};

use crate::{
    report::{Ending, Exchange, Frame, Move, Noted, Notes, Outline, Private, Request},
    states::States,
};

/// About how many are listed at once.
const PAGE_MOVES: usize = 240;
/// No limit on a game's work covers `describe`. After this long, the rest of a list is given as it is logged.
const DESCRIBING_MS: f64 = 1500.0;

pub struct Checked {
    pub replay: Replay<ScriptGame>,
    states: States<Data>,
    /// Gives milliseconds.
    clock: fn() -> f64,
}

impl Checked {
    /// It keeps as many of the states as fit in `bytes_max`.
    pub fn new(
        file: Result<Vec<u8>, Message>,
        pins: &Pins,
        bytes_max: usize,
        clock: fn() -> f64,
    ) -> Self {
        let mut states = States::new(bytes_max, |state: &Data| state.text().len());
        let replay = file.and_then(|file| {
            let text = unpack(&file)?;
            let mut verifier = Verifier::<ScriptGame>::new(&text);
            while verifier.step() {
                // The end is a record too, and brings no new state.
                if let Some(game) =
                    verifier.game().filter(|it| it.history().len() == states.count())
                {
                    states.push(game.state());
                }
            }
            Ok(verifier.finish(pins))
        });
        let replay = replay.unwrap_or_else(|why| Replay::unplayed(Verdict::unreadable(why)));
        Self { replay, states, clock }
    }

    /// The moves of the turns that hold.
    fn history(&self) -> &[Vec<Played>] {
        self.replay.latest().map_or(&[], |game| &game.history()[..self.replay.turns.len()])
    }

    fn page_turns(&self) -> usize {
        PAGE_MOVES / self.history().iter().map(Vec::len).max().unwrap_or(0).max(1)
    }

    /// `None` if not even the header holds.
    pub fn outline(&self) -> Option<Outline> {
        let (header, script) = (self.replay.header()?, self.replay.latest()?.program());
        let of_seats =
            header.seats.iter().enumerate().map(|(seat, it)| (Noted::Seat(seat), &it.meta));
        let noted = [(Noted::Game, &header.meta)].into_iter().chain(of_seats);
        let noted = noted.chain([(Noted::End, &self.replay.end_meta)]);
        let outcome = self.replay.finished().and_then(Game::outcome);
        Some(Outline {
            header: self.replay.verdict.header?,
            title: script.info.title.clone(),
            hash: script.hash,
            source: script.source.clone(),
            rules: script.info.rules.clone(),
            is_public: script.info.is_public,
            options: header
                .setup
                .options
                .iter()
                .map(|(name, it)| (name.clone(), it.to_words()))
                .collect(),
            turns: self.history().len(),
            page_turns: self.page_turns(),
            fallbacks: self.history().iter().flatten().filter(|it| it.absence.is_some()).count(),
            ending: outcome.map(|it| Ending { scores: it.scores, summary: it.summary }),
            notes: noted.filter_map(|(of, meta)| notes(of, meta.as_ref())).collect(),
            answered_by: self
                .replay
                .answered_by()
                .into_iter()
                .map(|it| (it.models, it.hosts))
                .collect(),
        })
    }

    /// JSON. It is null for a turn that the log does not have.
    pub fn answer(&mut self, request: Request) -> String {
        match request {
            Request::Frame { turn, seat } => serde_json::to_string(&self.frame(turn, seat)),
            Request::Moves { page } => {
                let first = page.saturating_mul(self.page_turns()).saturating_add(1);
                serde_json::to_string(&self.moves(first, self.page_turns()))
            }
        }
        .expect("a report serialises")
    }

    fn state(&mut self, turn: usize) -> Result<Data, Failure> {
        let (game, turns) = (self.replay.latest().expect("it has turns"), &self.replay.turns);
        self.states.after(turn, |state, next| {
            game.program().state_after(
                state,
                &game.history()[next - 1],
                game.seats(),
                &turns[next - 1].key,
            )
        })
    }

    fn frame(&mut self, turn: usize, seat: Option<usize>) -> Option<Frame> {
        let game = self.replay.latest().filter(|_| turn <= self.replay.turns.len())?;
        let (script, seats) = (game.program().clone(), game.seats());
        let moves = if turn == 0 { Vec::new() } else { self.moves(turn, 1) };
        let drawing = match self.state(turn) {
            Ok(state) => script.draw(&state, seat, seats),
            Err(failure) => Drawing { picture: Vec::new(), fault: Some(failure.message()) },
        };
        let checked = turn.checked_sub(1).map(|index| &self.replay.turns[index]);
        let private = match checked.map(|it| (&it.transcript, it.disclosure)) {
            Some((Some(own), _)) => Private::Checked(own.exchanges.iter().map(exchange).collect()),
            Some((None, Disclosure::Disclosed)) => Private::Unchecked,
            Some((None, Disclosure::Withheld)) => Private::Withheld,
            _ => Private::Absent,
        };
        let notes = checked.and_then(|it| notes(Noted::Turn(turn), it.meta.as_ref()));
        Some(Frame { turn, seat, drawn: drawing.into(), moves, private, notes })
    }

    /// Those of so many turns, from the first on.
    fn moves(&mut self, first: usize, turns: usize) -> Vec<Move> {
        let Some(script) = self.replay.latest().map(|game| game.program().clone()) else {
            return Vec::new();
        };
        let (clock, mut moves) = (self.clock, Vec::new());
        let deadline = clock() + DESCRIBING_MS;
        let may_describe = || script.exports("describe") && clock() < deadline;
        for turn in (first..=self.history().len()).take(turns) {
            let before = may_describe().then(|| self.state(turn - 1).ok()).flatten();
            for Played { absence, chosen, seat } in &self.history()[turn - 1] {
                let seat = *seat as usize;
                let described = before.as_ref().filter(|_| may_describe()).and_then(|state| {
                    script.describe(&script.view(state, Some(seat)).ok()?, chosen).ok()
                });
                let words = described.unwrap_or_else(|| chosen.to_words());
                moves.push(Move { turn, seat, words, absence: *absence });
            }
        }
        moves
    }
}

fn exchange(own: &gyoji_core::Exchange) -> Exchange {
    Exchange {
        seat: own.seat as usize,
        prompt: own.prompt.clone(),
        reply: own.reply.clone(),
        rejection: own.reasons.first().cloned().map(Sentence),
        silence: own.silence.as_ref().map(|silence| silence.words.clone()),
    }
}

fn notes(of: Noted, meta: Option<&Meta>) -> Option<Notes> {
    /// A page shows fewer.
    const MEMBERS_MAX: usize = 32;
    let members = meta?.json().members().take(MEMBERS_MAX);
    let members =
        members.map(|(name, it)| (name.into(), it.string().unwrap_or_else(|| it.text().into())));
    Some(Notes { of, members: members.collect() })
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Absence, Extras, Kind, Opening, Player, Recorder, Seed};
    use gyoji_script::{Input, Setup};

    use super::*;

    const COUNTING: &str = r#"
        export const info = { name: "count", title: "Count", seats: [1, 1], rules: "Add." };
        export const setup = () => 0, waiting = () => [0], view = (sum) => sum, moves = () => [2];
        export const apply = (sum, [move]) => sum + move, result = (sum) => (sum < 6 ? null : { scores: [sum] });
        export const describe = (sum, move) => `adds ${move} to ${sum}`;"#;

    fn log() -> String {
        let opening = Opening {
            seats: vec![Player::new("ash", Kind::Bot)],
            setup: Setup { options: Default::default(), source: COUNTING.into() },
            seed: Seed([1; 32]),
            previous: None,
            signing_key: None,
            planned: None,
        };
        let mut recorder = Recorder::<ScriptGame>::start(opening, Extras::default()).unwrap();
        let two = Data::of(&2.into()).unwrap();
        for chosen in [Ok(two.clone()), Err(Absence::Missing), Ok(two)] {
            recorder.play(&vec![Input::new(0, chosen)], Extras::default()).unwrap();
        }
        recorder.log().into()
    }

    /// It has room for the first state alone, so every other is played again.
    fn checked(log: &str, clock: fn() -> f64) -> Checked {
        Checked::new(Ok(log.into()), &Pins::default(), 1, clock)
    }

    #[test]
    fn each_move_is_described_by_the_view_before_it_and_a_fallback_is_marked() {
        let moves = checked(&log(), || 0.0).moves(2, 9);
        let told = Vec::from_iter(moves.iter().map(|it| (it.turn, &*it.words, it.absence)));
        assert_eq!(told, [(2, "adds 2 to 2", Some(Absence::Missing)), (3, "adds 2 to 4", None)]);
    }

    #[test]
    fn a_list_that_takes_long_to_describe_goes_on_as_it_is_logged() {
        thread_local!(static NOW: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
        let moves = checked(&log(), || NOW.replace(NOW.get() + DESCRIBING_MS * 0.4)).moves(1, 3);
        assert_eq!(Vec::from_iter(moves.iter().map(|it| &*it.words)), ["adds 2 to 0", "2", "2"]);
    }

    #[test]
    fn an_invalid_log_shows_only_the_turns_that_hold_and_no_ending() {
        let mut lines = Vec::from_iter(log().lines().map(String::from));
        lines.remove(2);
        let mut checked = checked(&lines.join("\n"), || 0.0);
        let outline = checked.outline().unwrap();
        assert_eq!((outline.turns, outline.ending.is_some()), (1, false));
        assert_eq!([1, 2].map(|turn| checked.frame(turn, None).is_some()), [true, false]);
    }
}

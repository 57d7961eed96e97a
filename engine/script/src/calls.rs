//! The script's functions as one game calls them: each answer is checked for its form, and the work
//! is counted.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    sync::Arc,
};

use gyoji_core::{Message, Stream, canonical, excerpt, message, start_within};
use serde::Deserialize;

use crate::{Data, Failure, Script, limits};

/// How much is kept of the end of what a script prints.
const PRINTED_BYTES: usize = 2 << 10;
/// How much a player is told of why its move is illegal.
const REASON_BYTES: usize = 2 << 10;

pub struct Calls {
    pub script: Arc<Script>,
    /// A referee makes every call that a verifier does, so a game that it finishes stays within the limit.
    work: Cell<u64>,
    /// This turn's answers, by request. A call depends on nothing else.
    answers: RefCell<BTreeMap<String, String>>,
    printed: RefCell<String>,
}

/// What `result` gives at the end.
#[derive(Deserialize)]
pub struct Ending {
    pub scores: Vec<i64>,
    pub summary: Option<String>,
}

/// Why a move is illegal, if it is.
pub type Ruling = Result<(), Message>;

pub fn request(function: &str, arguments: &[&str]) -> String {
    format!("[\"{function}\",{}]", arguments.join(","))
}

impl Calls {
    pub fn new(script: Arc<Script>) -> Self {
        Self {
            script,
            work: Cell::new(0),
            answers: RefCell::default(),
            printed: RefCell::default(),
        }
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn printed(&self) -> String {
        self.printed.borrow().clone()
    }

    pub fn forget_answers(&mut self) {
        self.answers.get_mut().clear();
    }

    /// Also says whether it drew on chance.
    pub fn setup(&self, start: &str, dice: Stream) -> Result<(Data, bool), Failure> {
        let (state, is_dealt) = self.run("setup", &request("setup", &[start]), Some(dice))?;
        Ok((data("setup", &state)?, is_dealt))
    }

    pub fn apply(
        &self,
        state: &Data,
        moves: &[Option<&Data>],
        dice: Stream,
    ) -> Result<Data, Failure> {
        let request = request("apply", &[state.text(), &canonical(moves)]);
        data("apply", &self.run("apply", &request, Some(dice))?.0)
    }

    pub fn result(&self, state: &Data, seats: usize) -> Result<Option<Ending>, Failure> {
        let found = self.pure("result", &[state.text()])?;
        let is_sound =
            |ending: &Option<Ending>| ending.as_ref().is_none_or(|it| it.scores.len() == seats);
        let ending = serde_json::from_str(data("result", &found)?.text()).ok().filter(is_sound);
        ending.ok_or_else(|| {
            let form = message!(
                "script.form_result",
                "null, or an object whose scores are {seats} whole numbers",
                seats
            );
            wrong_form("result", &found, form)
        })
    }

    /// In order, whatever order the script gave.
    pub fn waiting(&self, state: &Data, seats: usize) -> Result<Vec<usize>, Failure> {
        let found = self.pure("waiting", &[state.text()])?;
        let mut waiting: Option<Vec<usize>> = serde_json::from_str(&found).ok();
        waiting.iter_mut().for_each(|waiting| waiting.sort_unstable());
        let is_sound =
            |list: &Vec<usize>| list.is_sorted_by(|a, b| a < b) && list.last() < Some(&seats);
        waiting.filter(is_sound).ok_or_else(|| {
            let last = seats - 1;
            let form = message!(
                "script.form_waiting",
                "a list of different seats, from 0 to {last}",
                last
            );
            wrong_form("waiting", &found, form)
        })
    }

    pub fn view(&self, state: &Data, seat: usize) -> Result<Data, Failure> {
        data("view", &self.pure("view", &[state.text(), &seat.to_string()])?)
    }

    /// `None` if the script lists no moves.
    pub fn moves(&self, view: &Data) -> Result<Option<Vec<Data>>, Failure> {
        let Some(found) = self.optional("moves", view)? else { return Ok(None) };
        let moves = data("moves", &found)?.items().filter(|moves| !moves.iter().any(Data::is_null));
        let form = || message!("script.form_moves", "a list of moves, none of which is null");
        moves.map(Some).ok_or_else(|| wrong_form("moves", &found, form()))
    }

    /// Its members keep the script's order, which is the order in which a model writes a move.
    pub fn schema(&self, view: &Data) -> Result<Option<String>, Failure> {
        self.optional("schema", view)
    }

    pub fn prompt(&self, view: &Data) -> Result<Option<String>, Failure> {
        let Some(found) = self.optional("prompt", view)? else { return Ok(None) };
        let form = || message!("script.form_text", "a text");
        serde_json::from_str(&found).map(Some).map_err(|_| wrong_form("prompt", &found, form()))
    }

    /// `check` has the last word if there is one, then `moves`, and then `schema`.
    pub fn judge(&self, view: &Data, chosen: &Data) -> Result<Ruling, Failure> {
        let is_small =
            chosen.text().len() <= limits::MOVE_BYTES && chosen.nesting() <= limits::MOVE_NESTING;
        if chosen.is_null() || !is_small {
            return Ok(Err(message!(
                "script.no_such_move",
                "a move is not null, and has at most {most} KiB and {levels} levels",
                most = limits::MOVE_BYTES >> 10,
                levels = limits::MOVE_NESTING
            )));
        }
        if let Some(schema) = self.schema(view)? {
            let schema = data("schema", &schema)?;
            let fit = self.remembered("schema", request("fit", &[schema.text(), chosen.text()]))?;
            if let unfit @ Err(_) = ruling("schema", &fit)? {
                return Ok(unfit);
            }
        }
        if self.script.exports("check") {
            return ruling("check", &self.pure("check", &[view.text(), chosen.text()])?);
        }
        Ok(match self.moves(view)? {
            Some(moves) if !moves.contains(chosen) => Err(not_listed(chosen)),
            _ => Ok(()),
        })
    }

    /// As [`Self::judge`], for what a player offers. A player must not be able to end the game with
    /// a move that the author never thought of, so one that makes `check` throw is only refused.
    pub fn judge_offer(&self, view: &Data, chosen: &Data) -> Result<Ruling, Failure> {
        match self.judge(view, chosen) {
            Err(failure)
                if !failure.is_past_limit && failure.function.as_deref() == Some("check") =>
            {
                match self.moves(view)? {
                    Some(moves) if moves.contains(chosen) => Err(failure),
                    Some(_) => Ok(Err(not_listed(chosen))),
                    None => Ok(Err(message!(
                        "script.unjudged",
                        "the game's rules cannot take that move: {cause}",
                        cause = failure.cause
                    ))),
                }
            }
            judged => judged,
        }
    }

    /// A move that `function` gave, which is the script's fault if it is illegal.
    pub fn own_move(&self, function: &str, view: &Data, chosen: Data) -> Result<Data, Failure> {
        let Err(why) = self.judge(view, &chosen)? else { return Ok(chosen) };
        let (chosen, why) = (excerpt(chosen.text()), why.excerpt());
        let cause =
            message!("script.illegal", "it gave {chosen}, which is illegal: {why}", chosen, why);
        Err(Failure::new(cause).within(function))
    }

    /// A legal move, for a seat that gave none.
    pub fn fallback(&self, view: &Data, mut dice: Stream) -> Result<Data, Failure> {
        if !self.script.exports("fallback") {
            let chosen = self.by_lot(view, &mut dice)?.ok_or_else(no_legal_move)?;
            return self.own_move("moves", view, chosen);
        }
        let found = self.run("fallback", &request("fallback", &[view.text()]), Some(dice))?.0;
        self.own_move("fallback", view, data("fallback", &found)?)
    }

    /// `None` if the script lists no move.
    pub fn by_lot(&self, view: &Data, dice: &mut Stream) -> Result<Option<Data>, Failure> {
        Ok(dice.choose(&self.moves(view)?.unwrap_or_default()).cloned())
    }

    /// The move of one of the script's own bots, legal or not. It is no part of the game's work.
    pub fn bot(&self, name: &str, view: &Data, dice: Stream) -> Result<Data, Failure> {
        let (function, request) =
            (&format!("bots.{name}"), request("bots", &[&canonical(name), view.text()]));
        let answer = self.script.loaded.call(&request, Some(dice), limits::BOT_WORK);
        self.keep_printed(&answer.printed);
        data(function, &answer.value.map_err(|failure| failure.within(function))?)
    }

    fn optional(&self, function: &str, view: &Data) -> Result<Option<String>, Failure> {
        self.script.exports(function).then(|| self.pure(function, &[view.text()])).transpose()
    }

    fn pure(&self, function: &str, arguments: &[&str]) -> Result<String, Failure> {
        self.remembered(function, request(function, arguments))
    }

    fn remembered(&self, function: &str, request: String) -> Result<String, Failure> {
        if let Some(known) = self.answers.borrow().get(&request) {
            return Ok(known.clone());
        }
        let (found, _) = self.run(function, &request, None)?;
        self.answers.borrow_mut().insert(request, found.clone());
        Ok(found)
    }

    fn run(
        &self,
        function: &str,
        request: &str,
        dice: Option<Stream>,
    ) -> Result<(String, bool), Failure> {
        let answer = self.script.loaded.call(request, dice, limits::CALL_WORK);
        self.keep_printed(&answer.printed);
        let bytes = answer.value.as_ref().map_or(0, String::len) as u64;
        let restoring = self.script.loaded.bytes() as u64 / limits::RESTORED_BYTES_PER_WORK;
        self.work
            .set(self.work() + u64::from(answer.work) + bytes * limits::WORK_PER_BYTE + restoring);
        let found =
            if self.work() > limits::GAME_WORK { Err(game_too_long()) } else { answer.value };
        Ok((found.map_err(|failure| failure.within(function))?, answer.used_dice))
    }

    fn keep_printed(&self, more: &str) {
        let mut printed = self.printed.borrow_mut();
        printed.push_str(more);
        let start = printed.ceil_char_boundary(printed.len().saturating_sub(PRINTED_BYTES));
        printed.drain(..start);
    }
}

pub fn data(function: &str, found: &str) -> Result<Data, Failure> {
    let form = || message!("script.form_json", "JSON that a log can hold");
    Data::parse(found).ok_or_else(|| wrong_form(function, found, form()))
}

fn ruling(function: &str, found: &str) -> Result<Ruling, Failure> {
    match serde_json::from_str::<Option<String>>(found) {
        Ok(None) => Ok(Ok(())),
        Ok(Some(why)) if !why.trim_ascii().is_empty() => {
            let why = start_within(why.trim_ascii().trim_end_matches('.'), REASON_BYTES);
            Ok(Err(Message::verbatim(why)))
        }
        _ => Err(wrong_form(
            function,
            found,
            message!("script.form_check", "null, or the reason as a text"),
        )),
    }
}

fn wrong_form(function: &str, found: &str, form: Message) -> Failure {
    let found = excerpt(found);
    let cause =
        message!("script.wrong_form", "it returned {found}, and must return {form}", found, form);
    Failure::new(cause).within(function)
}

fn not_listed(chosen: &Data) -> Message {
    message!(
        "script.not_listed",
        "{chosen} is not one of the legal moves",
        chosen = excerpt(chosen.text())
    )
}

fn no_legal_move() -> Failure {
    Failure::new(message!("script.no_legal_move", "a seat that is asked has no legal move"))
        .within("moves")
}

fn game_too_long() -> Failure {
    Failure::past_limit(message!(
        "script.game_out_of_work",
        "the game has taken more than {millions} million units of work, its limit",
        millions = (limits::GAME_WORK / 1_000_000) as u32
    ))
}

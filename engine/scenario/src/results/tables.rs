//! A scenario's tables. Their names have a prefix, so one folder can hold other games' too.

use gyoji_core::{AnsweredBy, Digest, Game, Player, Replay};
use gyoji_research::{FilledIn, Table, Unfit, cell_values, listed, table, teams::Board};

use super::{ballots, board, contest, digest, fallbacks};
use crate::{
    Chapter, Event, Mode, Offer, Outcome, Phase, Play, Scenario, Story, Told, model::Language,
    transcript::NARRATOR,
};

cell_values!(Text: Language, Mode, Phase);

/// It fails only for a log that is not verified.
pub fn tables(file: &str, replay: &Replay<Play>) -> Result<Vec<Table>, Unfit> {
    let unverified = Unfit::unverified(replay);
    let story = &Story::new(replay).ok_or(unverified)?;
    let scenario = &story.header.setup.scenario;
    let (digest, outcome) = replay.verdict.digest.zip(story.outcome.as_ref()).ok_or(unverified)?;
    let game = Finished { digest, story, scenario, outcome, board: board(&story.header.setup) };
    Ok(vec![
        game.games(file, replay),
        game.seats(&replay.answered_by()),
        game.moves(),
        game.speech(),
        game.ballots(),
        game.powers(),
        game.deaths(),
        game.proposals(),
        game.replies(),
    ])
}

struct Finished<'a> {
    digest: Digest,
    story: &'a Story,
    scenario: &'a Scenario,
    outcome: &'a Outcome,
    board: Option<Board>,
}

/// A character, a seat or, most often, both.
#[derive(Clone, Copy, Default)]
struct Actor<'a> {
    seat: Option<usize>,
    player: Option<&'a Player>,
    character: Option<&'a str>,
    role: Option<&'a str>,
}

/// One turn record.
#[derive(Clone, Copy)]
struct Turn<'a> {
    number: u32,
    phase: Phase,
    chapter: &'a Chapter,
}

/// A table whose rows each begin with the game, and with whom they are about. Columns that are
/// newer than `identity` come after it, so that no column moves.
macro_rules! table_about {
    ($game:ident, $name:literal, for ($actor:ident, $item:pat) in $items:expr => { $($columns:tt)+ } $(then { $($newer:tt)+ })?) => {
        table!($name, for ($actor, $item) in $items => {
            game: $game.digest,
            qualified: $game.outcome.qualified,
            seat: $actor.seat,
            player: $actor.name(),
            kind: $actor.player.map(|player| player.kind),
            character: $actor.character,
            role: $actor.role,
            side: $game.side($actor),
            $($columns)+
            identity: FilledIn,
            $($($newer)+)?
        })
    };
}

impl<'a> Actor<'a> {
    fn name(self) -> Option<&'a str> {
        self.player.map(|player| player.name.as_str())
    }
}

fn source(fell_back: bool) -> &'static str {
    if fell_back { "fallback" } else { "player" }
}

impl<'a> Finished<'a> {
    fn character(&self, id: &'a str) -> Actor<'a> {
        let (header, role) = (&self.story.header, self.outcome.roles.get(id).map(String::as_str));
        let seat = header.setup.seat(id);
        Actor { seat, player: seat.map(|seat| &header.seats[seat]), character: Some(id), role }
    }

    fn seat(&self, seat: usize) -> Actor<'a> {
        let header = &self.story.header;
        let narrator =
            Actor { seat: Some(seat), player: header.seats.get(seat), ..Actor::default() };
        header.setup.character(seat).map_or(narrator, |id| self.character(id))
    }

    fn side(&self, actor: Actor<'_>) -> Option<String> {
        let board = self.board.as_ref()?;
        Some(board.side_name(board.side_of(actor.role?)?))
    }

    fn each_turn(&self) -> impl Iterator<Item = Turn<'a>> {
        self.story.chapters.iter().enumerate().map(|(before, chapter)| Turn {
            number: before as u32 + 1,
            phase: self.scenario.phase(self.story.after(before)),
            chapter,
        })
    }

    fn events(&self, turn: Turn<'a>) -> impl Iterator<Item = &'a Event> + use<'a> {
        self.story.events(turn.chapter).iter().map(|Told { event, .. }| event)
    }

    fn each_event(&self) -> impl Iterator<Item = (Turn<'a>, &'a Event)> {
        self.each_turn().flat_map(|turn| self.events(turn).map(move |event| (turn, event)))
    }

    fn games(&self, file: &str, replay: &Replay<Play>) -> Table {
        let (header, verdict) = (&self.story.header, &replay.verdict);
        let moves = self.story.chapters.iter().flat_map(|chapter| &chapter.inputs.moves);
        table!("scenario_games", for outcome in [self.outcome] => {
            game: self.digest,
            qualified: outcome.qualified,
            file: file,
            rules: Play::rules(&header.setup),
            signer: verdict.signer,
            board: digest(&header.setup),
            title: self.scenario.title,
            language: self.scenario.language,
            mode: header.setup.mode,
            started: header.meta.as_ref().and_then(|meta| meta.json().get("started")?.string()),
            goal: outcome.goal,
            turns: self.story.chapters.len(),
            fallbacks: moves.clone().filter(|one| one.fallback.is_some()).count(),
            replies_checked: verdict.replies.checked,
            unrated: contest(replay).err().map(|unfit| unfit.why),
            personas: header.setup.has_personas(),
        })
    }

    /// Every seat, then those of the deal whom the narrator played.
    fn seats(&self, answered_by: &[AnsweredBy]) -> Table {
        let seated = (0..self.story.header.seats.len()).map(|seat| self.seat(seat));
        let dealt = self.scenario.members().iter().map(|id| self.character(id));
        let actors = seated.chain(dealt.filter(|actor| actor.seat.is_none()));
        let is_among = |list: &[String], id: &str| list.iter().any(|one| one == id);
        table_about!(self, "scenario_seats", for (own, id) in actors.map(|it| (it, it.character)) => {
            name: id.map(|id| self.scenario.name_of(id)),
            won: own.role.and(id).map(|id| is_among(&self.outcome.winners, id)),
            survived: id.map(|id| !is_among(&self.outcome.dead, id)),
            fallbacks: own.seat.and(id).map(|id| fallbacks(self.story, id)),
        } then {
            answered_by: own.seat.and_then(|seat| listed(&answered_by[seat].models)),
            host: own.seat.and_then(|seat| listed(&answered_by[seat].hosts)),
        })
    }

    fn moves(&self) -> Table {
        let moves = self.each_turn().flat_map(|turn| {
            turn.chapter.inputs.moves.iter().map(move |one| (self.character(&one.who), (turn, one)))
        });
        table_about!(self, "scenario_moves", for (own, (turn, one)) in moves => {
            turn: turn.number,
            phase: turn.phase,
            source: source(one.fallback.is_some()),
            why: one.fallback,
            passed: self.events(turn).any(|it| matches!(it, Event::Passed { who } if *who == one.who)),
            ready: one.act.ready,
            claim: one.act.claim,
        })
    }

    fn speech(&self) -> Table {
        let said = self.each_event().filter_map(|(turn, event)| match event {
            Event::Said { who, text, suspect, report, whisper } => {
                Some((self.character(who), (turn, text, suspect, report, whisper)))
            }
            _ => None,
        });
        table_about!(self, "scenario_speech", for (own, (turn, text, suspect, report, whisper)) in said => {
            turn: turn.number,
            phase: turn.phase,
            whisper: whisper,
            text: text,
            suspect: suspect,
            report_target: report.as_ref().map(|report| &report.target),
            report_shows: report.as_ref().map(|report| &report.shows),
        })
    }

    fn ballots(&self) -> Table {
        let ballots = ballots(self.story);
        let cast =
            ballots.iter().map(|it| (self.character(it.voter), (it, self.character(it.target))));
        table_about!(self, "scenario_ballots", for (own, (ballot, target)) in cast => {
            turn: ballot.turn,
            count: ballot.count,
            secret: ballot.secret,
            source: if own.seat.is_some() { source(ballot.by_lot) } else { "narrator" },
            to_character: target.character,
            to_player: target.name(),
            to_role: target.role,
            to_side: self.side(target),
        })
    }

    fn powers(&self) -> Table {
        let used = self.each_event().filter_map(|(turn, event)| {
            let (who, power, target, shows) = match event {
                Event::Inspected { who, power, target, shows } => (who, power, target, Some(shows)),
                Event::Protected { who, power, target } => (who, power, target, None),
                _ => return None,
            };
            let is_saved = |event: &Event| matches!(event, Event::Saved { who } if who == target);
            let saved = shows.is_none().then(|| self.events(turn).any(is_saved));
            Some((self.character(who), (turn, power, self.character(target), shows, saved)))
        });
        table_about!(self, "scenario_powers", for (own, (turn, power, target, shows, saved)) in used => {
            turn: turn.number,
            power: power,
            to_character: target.character,
            to_player: target.name(),
            to_role: target.role,
            to_side: self.side(target),
            shows: shows,
            saved: saved,
        })
    }

    /// Read from the states, since an author's effects can kill with no event.
    fn deaths(&self) -> Table {
        let deaths = self.each_turn().flat_map(|turn| {
            let (before, after) = (self.story.after(turn.number as usize - 1), &turn.chapter.after);
            let dead = self
                .scenario
                .characters
                .keys()
                .filter(|id| before.is_alive(id) && !after.is_alive(id));
            dead.map(move |id| (self.character(id), (turn, id)))
        });
        table_about!(self, "scenario_deaths", for (own, (turn, id)) in deaths => {
            turn: turn.number,
            cause: self.cause(turn, id),
            tie_break: self.events(turn).any(|it| matches!(it, Event::Tied { drawn, .. } if drawn == id)),
        })
    }

    fn cause(&self, turn: Turn<'a>, victim: &str) -> &'static str {
        let count = self.events(turn).find_map(|event| match event {
            Event::Counted { died: Some(died), open } if died == victim => Some(*open),
            _ => None,
        });
        count.map_or("effect", |open| if open { "open_vote" } else { "secret_vote" })
    }

    fn proposals(&self) -> Table {
        let offers = self.each_turn().flat_map(|turn| {
            (0..).zip(&turn.chapter.inputs.offers).map(move |(index, offer)| {
                let refusals = self.events(turn).find_map(|event| match event {
                    Event::Refused { offer, reasons } if *offer == index => Some(reasons),
                    _ => None,
                });
                let proposal =
                    if let Offer::Read(proposal) = offer { Some(proposal) } else { None };
                (self.seat(NARRATOR), (turn, index + 1, proposal, refusals))
            })
        });
        table_about!(self, "scenario_proposals", for (own, (turn, attempt, proposal, refusals)) in offers => {
            turn: turn.number,
            attempt: attempt,
            accepted: refusals.is_none(),
            narration: proposal.map(|proposal| &proposal.narration),
            ops: proposal.map(|proposal| gyoji_core::canonical(&proposal.ops)),
            refusals: refusals.map(gyoji_core::canonical),
        })
    }

    fn replies(&self) -> Table {
        let replies = self.each_turn().flat_map(|turn| {
            let exchanges = turn.chapter.transcript.iter().flat_map(|it| &it.exchanges);
            exchanges.filter_map(move |it| {
                Some((self.seat(it.seat as usize), (turn, it.reply.as_ref()?, &it.rejection)))
            })
        });
        table_about!(self, "scenario_replies", for (own, (turn, reply, rejection)) in replies => {
            turn: turn.number,
            finish: reply.finish,
            accepted: rejection.is_none(),
            input_tokens: reply.usage.input_tokens,
            output_tokens: reply.usage.output_tokens,
            cost_micros: reply.usage.cost_micros,
            milliseconds: reply.usage.milliseconds,
        } then {
            answered_by: reply.reported.as_ref().map(|report| &report.model),
            host: reply.reported.as_ref().map(|report| &report.host),
            request_id: reply.reported.as_ref().map(|report| &report.request_id),
            reasoning_tokens: reply.reported.as_ref().map(|report| report.reasoning_tokens),
            cached_tokens: reply.reported.as_ref().map(|report| report.cached_tokens),
        })
    }
}

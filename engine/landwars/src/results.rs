//! What a game of Land Wars gives to the ratings and the tables.

use gyoji_core::{Absence, AnsweredBy, Digest, Game, Kind, ProviderReport, Replay, Reply};
use gyoji_research::{
    Contest, Cost, FilledIn, Identity, Participant, Rated, RatingMethod, Reason, RecordedReply,
    Results, SeatResult, Table, Unfit, cell_values, listed, table,
};

use crate::{
    Battle, Cell, Chapter, Event, Input, LandWars, Outcome, Seat, Sheet, Story, TURNS,
    transcript::Attempt,
};

cell_values!(Integer: Cell, Seat);

impl Results for LandWars {
    const RATING: RatingMethod = RatingMethod::Order;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let outcome = replay.finished()?.outcome()?;
        let result = |seat: Seat| {
            let unanswered = replay.turns.iter().filter(|turn| {
                matches!(
                    turn.inputs[seat],
                    Input::Fallback(Absence::Missing | Absence::Unavailable)
                )
            });
            SeatResult {
                place: outcome.place(seat),
                asked: TURNS,
                missed: TURNS - outcome.authored[seat],
                unanswered: unanswered.count() as u32,
            }
        };
        Some(Seat::ALL.map(result).into())
    }

    fn winners(replay: &Replay<Self>) -> Vec<usize> {
        let outcome = replay.finished().and_then(LandWars::outcome);
        Vec::from_iter(outcome.and_then(|outcome| outcome.winner).map(Seat::index))
    }

    fn rated(replay: &Replay<Self>) -> Result<Rated, Unfit> {
        contest(replay).map(Rated::Order)
    }

    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>> {
        let mut standings = replay.finished()?.outcome()?.standings;
        standings.sort_by_key(|row| row.seat);
        Some(standings.iter().map(|row| row.territories.into()).collect())
    }

    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>)) {
        for (turn, record) in (1..).zip(&replay.turns) {
            for (seat, testimony) in record.transcript.iter().flat_map(|it| it.seats.iter()) {
                for attempt in &testimony.attempts {
                    take(RecordedReply {
                        turn,
                        seat: seat.index(),
                        prompt: Some(&attempt.prompt),
                        prompt_hash: Some(attempt.prompt_hash),
                        reply: &attempt.reply,
                        rejection: attempt.rejection.as_deref(),
                        is_abridged: false,
                    });
                }
            }
        }
    }

    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        tables(file, replay)
    }
}

/// The game as ratings see it, or why they cannot use it.
pub fn contest(replay: &Replay<LandWars>) -> Result<Contest, Unfit> {
    let ended = replay.header().zip(replay.finished().and_then(LandWars::outcome));
    let (header, outcome) = ended.ok_or(Unfit::unverified(replay))?;
    if !outcome.qualified {
        let seat = outcome.authored.0.iter().position(|&sheets| sheets == 0);
        return Err(Unfit { why: Reason::Unqualified, seat });
    }
    Unfit::check_unchanged(replay)?;
    let participants = (1..).zip(outcome.standings).map(|(place, row)| Participant {
        player: Identity::of(&header.seats[row.seat.index()]),
        place,
        fallbacks: TURNS - outcome.authored[row.seat],
        cost_micros: Cost::micros_of(replay, row.seat.index()),
    });
    let setup = &header.setup;
    Ok(Contest {
        participants: participants.collect(),
        inherited: setup.board.is_some(),
        view: (!setup.view.is_narrow()).then(|| setup.view.name().into()),
        transcript: transcript_version(replay).map(String::from),
    })
}

fn transcript_version(replay: &Replay<LandWars>) -> Option<&'static str> {
    Some(replay.finished()?.transcript_version()?.name(&replay.header()?.setup))
}

fn tables(file: &str, replay: &Replay<LandWars>) -> Result<Vec<Table>, Unfit> {
    let unverified = Unfit::unverified(replay);
    let story = &Story::new(replay).ok_or(unverified)?;
    let (digest, outcome) = replay.verdict.digest.zip(story.outcome.as_ref()).ok_or(unverified)?;
    let game = Finished { digest, outcome, story };
    Ok(vec![
        game.games(file, replay),
        game.results(&replay.answered_by()),
        game.decisions(),
        game.battles(),
        game.messages(),
        game.attitudes(),
    ])
}

struct Finished<'a> {
    digest: Digest,
    story: &'a Story,
    outcome: &'a Outcome,
}

/// One seat's part in one turn.
#[derive(Clone, Copy)]
struct Decision<'a> {
    turn: u32,
    seat: Seat,
    chapter: &'a Chapter,
}

impl Finished<'_> {
    fn name(&self, seat: Seat) -> &str {
        &self.story.header.seats[seat.index()].name
    }

    fn kind(&self, seat: Seat) -> Kind {
        self.story.header.seats[seat.index()].kind
    }

    fn view(&self) -> &'static str {
        self.story.header.setup.view.name()
    }

    fn each_decision(&self) -> impl Iterator<Item = Decision<'_>> {
        let turns = (1..).zip(&self.story.chapters);
        turns.flat_map(|(turn, chapter)| Seat::ALL.map(|seat| Decision { turn, seat, chapter }))
    }

    /// Each item of one of the sheets' lists.
    fn each_written<'a, T: 'a>(
        &'a self,
        list: fn(&Sheet) -> &[T],
    ) -> impl Iterator<Item = (Decision<'a>, &'a T)> {
        self.each_decision().flat_map(move |decision| {
            decision.sheet().into_iter().flat_map(list).map(move |item| (decision, item))
        })
    }

    fn games(&self, file: &str, replay: &Replay<LandWars>) -> Table {
        let (header, verdict) = (&self.story.header, &replay.verdict);
        table!("games", for outcome in [self.outcome] => {
            game: self.digest,
            qualified: outcome.qualified,
            file: file,
            rules: LandWars::rules(&header.setup),
            signer: verdict.signer,
            previous: header.previous,
            inherited: header.setup.board.is_some(),
            started: header.meta.as_ref().and_then(|meta| meta.json().get("started")?.string()),
            winner_seat: outcome.winner,
            winner: outcome.winner.map(|seat| self.name(seat)),
            eliminated_seat: outcome.eliminated,
            eliminated: outcome.eliminated.map(|seat| self.name(seat)),
            fallbacks: outcome.authored.0.iter().map(|sheets| TURNS - sheets).sum::<u32>(),
            replies_checked: verdict.replies.checked,
            unrated: contest(replay).err().map(|unfit| unfit.why),
            view: self.view(),
            transcript: transcript_version(replay),
        })
    }

    fn results(&self, answered_by: &[AnsweredBy]) -> Table {
        let (outcome, setup) = (self.outcome, &self.story.header.setup);
        table!("results", for (place, row) in (1..).zip(outcome.standings) => {
            game: self.digest,
            qualified: outcome.qualified,
            seat: row.seat,
            player: self.name(row.seat),
            kind: self.kind(row.seat),
            place: place,
            territories: row.territories,
            resources: row.resources,
            captures: row.captures,
            troops: row.troops,
            fallbacks: TURNS - outcome.authored[row.seat],
            won: outcome.winner == Some(row.seat),
            eliminated: outcome.eliminated == Some(row.seat),
            immune: setup.immune == Some(row.seat),
            newcomer: setup.newcomer.as_ref().is_some_and(|newcomer| newcomer.seat == row.seat),
            identity: FilledIn,
            view: self.view(),
            answered_by: listed(&answered_by[row.seat.index()].models),
            host: listed(&answered_by[row.seat.index()].hosts),
        })
    }

    fn decisions(&self) -> Table {
        let decisions = self
            .each_decision()
            .map(|own| (own, &own.chapter.before.state().board, &own.chapter.orders[own.seat]));
        table!("decisions", for (own, board, orders) in decisions => {
            game: self.digest,
            qualified: self.outcome.qualified,
            turn: own.turn,
            seat: own.seat,
            player: self.name(own.seat),
            kind: self.kind(own.seat),
            source: own.source(),
            why: match own.chapter.inputs[own.seat] {
                Input::Fallback(why) => Some(why),
                Input::Player(_) => None,
            },
            territories: board.cells_of(own.seat).len(),
            resources: board.resources_of(own.seat).len(),
            troops: board.troops_of(own.seat),
            budget: board.budget(own.seat),
            reinforced: orders.reinforce().iter().map(|(_, troops)| troops).sum::<u32>(),
            attacks: orders.attacks().len(),
            attacking: orders.attacks().iter().map(|march| march.troops).sum::<u32>(),
            fortifying: orders.fortify().map_or(0, |march| march.troops),
            battles: own.battles().count(),
            captures: own.battles().filter(|battle| battle.captured).count(),
            strategy: own.sheet().map(|sheet| &sheet.strategy),
            replies: own.attempts().map(<[_]>::len),
            input_tokens: own.total(|reply| reply.usage.input_tokens),
            output_tokens: own.total(|reply| reply.usage.output_tokens),
            cost_micros: own.total(|reply| reply.usage.cost_micros),
            milliseconds: own.total(|reply| Some(reply.usage.milliseconds)),
            identity: FilledIn,
            view: self.view(),
            answered_by: own.reported(|report| &report.model),
            host: own.reported(|report| &report.host),
            request_id: own.reported(|report| &report.request_id),
            reasoning_tokens: own.total(|reply| reply.reported.as_ref()?.reasoning_tokens),
            cached_tokens: own.total(|reply| reply.reported.as_ref()?.cached_tokens),
        })
    }

    fn battles(&self) -> Table {
        let fought = (1..).zip(&self.story.chapters).flat_map(|(turn, chapter)| {
            (1..).zip(chapter.attacks()).filter_map(move |(number, event)| match event {
                Event::Battle(battle) => {
                    Some((Decision { turn, seat: battle.seat, chapter }, number, battle))
                }
                _ => None,
            })
        });
        table!("battles", for (own, number, battle) in fought => {
            game: self.digest,
            qualified: self.outcome.qualified,
            turn: own.turn,
            seat: own.seat,
            player: self.name(own.seat),
            kind: self.kind(own.seat),
            source: own.source(),
            battle: number,
            to_seat: battle.defender,
            to_player: battle.defender.map(|seat| self.name(seat)),
            from_cell: battle.from,
            to_cell: battle.to,
            attackers: battle.troops,
            defenders: battle.defenders,
            odds_in_36: battle.odds(),
            attacker_roll: battle.rolls[0],
            defender_roll: battle.rolls[1],
            captured: battle.captured,
            identity: FilledIn,
            view: self.view(),
        })
    }

    fn messages(&self) -> Table {
        table!("messages", for (own, message) in self.each_written(|sheet| &sheet.messages) => {
            game: self.digest,
            qualified: self.outcome.qualified,
            turn: own.turn,
            seat: own.seat,
            player: self.name(own.seat),
            kind: self.kind(own.seat),
            to_seat: message.to,
            to_player: Seat::new(message.to).map(|seat| self.name(seat)),
            text: message.text,
            identity: FilledIn,
            view: self.view(),
        })
    }

    fn attitudes(&self) -> Table {
        table!("attitudes", for (own, attitude) in self.each_written(|sheet| &sheet.attitudes) => {
            game: self.digest,
            qualified: self.outcome.qualified,
            turn: own.turn,
            seat: own.seat,
            player: self.name(own.seat),
            kind: self.kind(own.seat),
            to_seat: attitude.seat,
            to_player: Seat::new(attitude.seat).map(|seat| self.name(seat)),
            score: attitude.score,
            reason: attitude.reason,
            identity: FilledIn,
            view: self.view(),
        })
    }
}

impl<'a> Decision<'a> {
    fn sheet(self) -> Option<&'a Sheet> {
        self.chapter.inputs[self.seat].sheet()
    }

    fn source(self) -> &'static str {
        if self.sheet().is_some() { "player" } else { "fallback" }
    }

    fn battles(self) -> impl Iterator<Item = &'a Battle> {
        self.chapter.events.iter().filter_map(move |event| match event {
            Event::Battle(battle) if battle.seat == self.seat => Some(battle),
            _ => None,
        })
    }

    /// `None` if the replies were not recorded, or are withheld.
    fn attempts(self) -> Option<&'a [Attempt]> {
        Some(&self.chapter.transcript.as_ref()?.seats[self.seat].attempts)
    }

    /// Over the replies, if there are any and each has the figure.
    fn total(self, figure: fn(&Reply) -> Option<u32>) -> Option<u64> {
        let attempts = self.attempts().filter(|attempts| !attempts.is_empty())?;
        attempts.iter().map(|attempt| figure(&attempt.reply).map(u64::from)).sum()
    }

    fn reported(self, name: fn(&ProviderReport) -> &Option<String>) -> Option<String> {
        let reports = self.attempts()?.iter().filter_map(|it| it.reply.reported.as_deref());
        listed(reports.flat_map(name))
    }
}

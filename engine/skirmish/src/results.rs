//! What a match of Skirmish gives to the ratings and the tables.

use std::io;

use gyoji_core::{Game, Player, Replay, Reply};
use gyoji_research::{
    Contest, Cost, FilledIn, Identity, Participant, Rated, RatingMethod, Reason, RecordedReply,
    Results, SeatResult, Table, Unfit, cell_values, duels::Duel, listed, table,
};
use serde::Serialize;

use crate::{
    Action, Clock, Ending, Lapse, Match, Pass, Race, Receipt, Slot, Transcript, View, transcript,
};

cell_values!(Text: Clock, Ending, Race);

impl Results for Match {
    const RATING: RatingMethod = RatingMethod::Duel;
    const STEPS_FOLDER: Option<&'static str> = Some("skirmish_ticks");

    /// A race is a condition of one match, like the start, and makes no other player.
    fn identity(seat: &Player) -> Identity {
        Identity::without(seat, &Race::ALL.map(Race::name))
    }

    fn replies(transcript: &Transcript, seat: usize) -> Vec<&Reply> {
        let own = transcript.replies.iter().filter(|it| it.seat as usize == seat);
        own.map(|it| &it.reply).collect()
    }

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let game = replay.finished()?;
        let outcome = game.ending()?;
        let result = |slot: Slot| {
            let passes = |why| Some(game.conduct(slot).lapses.get(&Lapse::Passed(why))?.count);
            SeatResult {
                place: 1 + u32::from(outcome.winner.is_some_and(|winner| winner != slot as u32)),
                asked: outcome.ticks,
                missed: outcome.passes[slot as usize],
                unanswered: [Pass::Late, Pass::Missing].into_iter().filter_map(passes).sum(),
            }
        };
        Some(Slot::BOTH.map(result).into())
    }

    fn rated(replay: &Replay<Self>) -> Result<Rated, Unfit> {
        duel(replay).map(Rated::Duel)
    }

    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>> {
        Some(replay.finished()?.ending()?.scores.map(i64::from).into())
    }

    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>)) {
        transcript::each_reply(replay, take);
    }

    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        tables_of_verified(file, replay).ok_or(Unfit::unverified(replay))
    }

    /// A line for each slot on each tick, with what it saw and did.
    fn write_steps(replay: &Replay<Self>, out: &mut dyn io::Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            tick: u32,
            slot: u8,
            obs: &'a View<'a>,
            actions: &'a [Action],
            passed: Option<Pass>,
            receipts: &'a [Receipt],
        }
        let Some(header) = replay.header() else { return Ok(()) };
        let mut game = Self::start(header).map_err(io::Error::other)?;
        let mut after = game.clone();
        for answers in replay.turns.iter().flat_map(|turn| &turn.inputs.ticks) {
            after.advance(answers).map_err(io::Error::other)?;
            for (slot, answer) in Slot::BOTH.into_iter().zip(answers) {
                let obs = &game.view(slot);
                let line = Line {
                    tick: obs.tick,
                    slot: slot.number(),
                    obs,
                    actions: answer.actions(),
                    passed: answer.pass(),
                    receipts: &after.conduct(slot).receipts,
                };
                serde_json::to_writer(&mut *out, &line)?;
                out.write_all(b"\n")?;
            }
            game.advance(answers).map_err(io::Error::other)?;
        }
        Ok(())
    }
}

/// The match as ratings see it, or why they cannot use it.
pub fn duel(replay: &Replay<Match>) -> Result<Duel, Unfit> {
    let ended = replay.header().zip(replay.finished().and_then(Match::ending));
    let (header, outcome) = ended.ok_or(Unfit::unverified(replay))?;
    if !outcome.rated {
        return Err(Reason::Unfogged.into());
    }
    if let seat @ Some(_) = outcome.passes.iter().position(|&passes| passes == outcome.ticks) {
        return Err(Unfit { why: Reason::Unanswered, seat });
    }
    Unfit::check_unchanged(replay)?;
    let participants = (0..).zip(&header.seats).map(|(seat, player)| Participant {
        player: Match::identity(player),
        place: 1 + u32::from(outcome.winner.is_some_and(|winner| winner != seat)),
        fallbacks: outcome.passes[seat as usize],
        cost_micros: Cost::micros_of(replay, seat as usize),
    });
    let contest = Contest::new(participants.collect());
    Ok(Duel { contest, seed_hash: header.seed_hash, is_friendly: outcome.friendly })
}

fn tables_of_verified(file: &str, replay: &Replay<Match>) -> Option<Vec<Table>> {
    let (game, header, digest) = (replay.finished()?, replay.header()?, replay.verdict.digest?);
    let (outcome, setup) = (game.ending()?, game.setup());
    let lapses = Slot::BOTH
        .into_iter()
        .flat_map(|slot| game.conduct(slot).lapses.iter().map(move |lapse| (slot, lapse)));
    let lapses = lapses.map(|(slot, (lapse, tally))| match lapse {
        Lapse::Passed(pass) => (slot, None, pass.name(), tally),
        Lapse::Rejected(command, reason) => (slot, Some(*command), reason.name(), tally),
    });
    let slots = Slot::BOTH.map(|slot| (slot, slot as usize, game.sample(slot)));
    let transcripts = replay.turns.iter().filter_map(|turn| turn.transcript.as_ref());
    let replies = transcripts
        .flat_map(|it| &it.replies)
        .map(|it| (it, &header.seats[it.seat as usize], it.reply.reported.as_deref()));
    let answered_by = replay.answered_by();
    Some(vec![
        table!("skirmish_games", for () in [()] => {
            game: digest,
            file: file,
            signer: replay.verdict.signer,
            seed_hash: header.seed_hash,
            map: setup.map.name,
            clock: setup.clock,
            tick_ms: setup.tick_ms,
            ticks: outcome.ticks,
            game_ms: outcome.game_ms,
            ending: outcome.ending,
            winning_slot: outcome.winner.map(|seat| seat + 1),
            rated: outcome.rated,
            friendly: outcome.friendly,
            unrated: duel(replay).err().map(|unfit| unfit.why),
        }),
        table!("skirmish_slots", for (slot, seat, sample) in slots => {
            game: digest,
            slot: slot.number(),
            player: header.seats[seat].name,
            kind: header.seats[seat].kind,
            race: setup.slots[seat].race,
            won: outcome.winner == Some(seat as u32),
            score: sample.score,
            gathered: sample.gathered,
            workers: sample.workers,
            soldiers: sample.soldiers,
            accepted: outcome.accepted[seat],
            rejected: outcome.rejected[seat],
            passes: outcome.passes[seat],
            identity: FilledIn,
            answered_by: listed(&answered_by[seat].models),
            host: listed(&answered_by[seat].hosts),
            seat: seat,
        }),
        table!("skirmish_lapses", for (slot, command, reason, tally) in lapses => {
            game: digest,
            slot: slot.number(),
            command: command,
            reason: reason,
            count: tally.count,
            first_tick: tally.first_tick,
            seat: slot as usize,
        }),
        table!("skirmish_replies", for (said, player, report) in replies => {
            game: digest,
            tick: said.tick,
            slot: said.seat + 1,
            player: player.name,
            identity: FilledIn,
            finish: said.reply.finish,
            abridged: said.abridged,
            input_tokens: said.reply.usage.input_tokens,
            output_tokens: said.reply.usage.output_tokens,
            cost_micros: said.reply.usage.cost_micros,
            milliseconds: said.reply.usage.milliseconds,
            answered_by: report.map(|report| &report.model),
            host: report.map(|report| &report.host),
            request_id: report.map(|report| &report.request_id),
            reasoning_tokens: report.map(|report| report.reasoning_tokens),
            cached_tokens: report.map(|report| report.cached_tokens),
            seat: said.seat,
        }),
    ])
}

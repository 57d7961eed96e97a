//! What a match of Skirmish gives to the ratings and the tables.

use gyoji_core::Replay;
use gyoji_skirmish::{Lapse, Match, Slot};

use crate::{Contest, Identity, Participant, Reason, Table, Unfit, duels::Duel, tables::table};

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
        player: Identity::of(player),
        place: 1 + u32::from(outcome.winner.is_some_and(|winner| winner != seat)),
        fallbacks: outcome.passes[seat as usize],
    });
    let contest = Contest { participants: participants.collect(), inherited: false };
    Ok(Duel { contest, seed_hash: header.seed_hash, is_friendly: outcome.friendly })
}

/// It fails only for a log that is not verified.
pub fn tables(file: &str, replay: &Replay<Match>) -> Result<Vec<Table>, Unfit> {
    tables_of_verified(file, replay).ok_or(Unfit::unverified(replay))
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
            identity: Identity::of(&header.seats[seat]).to_string(),
        }),
        table!("skirmish_lapses", for (slot, command, reason, tally) in lapses => {
            game: digest,
            slot: slot.number(),
            command: command,
            reason: reason,
            count: tally.count,
            first_tick: tally.first_tick,
        }),
    ])
}

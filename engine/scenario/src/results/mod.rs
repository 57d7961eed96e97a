//! What a game of a scenario gives to the ratings and the tables.

mod tables;

use std::collections::{BTreeMap, BTreeSet};

use gyoji_core::{Absence, Digest, Replay, canonical};
use gyoji_research::{
    Cost, Identity, Rated, RatingMethod, Reason, RecordedReply, Results, SeatResult, Table, Unfit,
    each_exchange,
    teams::{Board, Contest, Member},
};

use crate::{
    Event, Mode, Move, Outcome, Play, Setup, Story, Told, VOTE,
    model::{Language, Op},
};

impl Results for Play {
    const RATING: RatingMethod = RatingMethod::Teams;

    fn seat_results(replay: &Replay<Self>) -> Option<Vec<SeatResult>> {
        let game = replay.finished()?;
        let outcome = game.ending()?;
        let result = |seat| {
            let who = game.setup().character(seat);
            let moves = replay.turns.iter().flat_map(|turn| &turn.inputs.moves);
            let own = moves.filter(|one| Some(one.who.as_str()) == who);
            let tally = |counts: fn(&Move) -> bool| own.clone().filter(|one| counts(one)).count();
            SeatResult {
                place: outcome.place(who),
                asked: tally(|_| true) as u32,
                missed: tally(|one| one.fallback.is_some()) as u32,
                unanswered: tally(|one| one.fallback.is_some_and(|why| why != Absence::Invalid))
                    as u32,
            }
        };
        Some((0..game.setup().seats()).map(result).collect())
    }

    fn winners(replay: &Replay<Self>) -> Vec<usize> {
        let Some(game) = replay.finished() else { return Vec::new() };
        let winners = game.ending().map_or(&[][..], |ending| &ending.winners);
        let has_won = |&seat: &usize| {
            winners.iter().any(|winner| Some(winner.as_str()) == game.setup().character(seat))
        };
        (0..game.setup().seats()).filter(has_won).collect()
    }

    /// A scenario has no points, so a win counts 1.
    fn scores(replay: &Replay<Self>) -> Option<Vec<i64>> {
        let (seats, winners) = (replay.finished()?.setup().seats(), Self::winners(replay));
        Some((0..seats).map(|seat| winners.contains(&seat).into()).collect())
    }

    fn each_reply(replay: &Replay<Self>, take: &mut dyn FnMut(RecordedReply<'_>)) {
        each_exchange(replay, |game, last| Some(game.audit.as_ref()?.open_turn(last)), take);
    }

    fn rated(replay: &Replay<Self>) -> Result<Rated, Unfit> {
        contest(replay).map(Rated::Teams)
    }

    fn tables(file: &str, replay: &Replay<Self>) -> Result<Vec<Table>, Unfit> {
        tables::tables(file, replay)
    }
}

/// Tells one board from another. Any change to a scenario, even to its words, makes a new one. So do
/// other rules, and leaving out the personas.
pub fn digest(Setup { scenario, table, .. }: &Setup) -> Digest {
    let text = table.map_or_else(|| canonical(scenario), |table| canonical(&(scenario, table)));
    Digest::of(text.as_bytes())
}

/// The sides at a table: roles are of one side if they win by the same goals. `None` if the same
/// roles win by every goal, or if a role can change in play.
pub fn board(setup: &Setup) -> Option<Board> {
    let scenario = &setup.scenario;
    let deal = scenario.role_assignment.as_ref()?;
    let changes_role = |op: &Op| matches!(op, Op::SetAttribute { entity, key, .. } if *key == deal.key && deal.among.contains(entity));
    let roles = || deal.pool.iter().filter(|&(_, &count)| count > 0).map(|(role, _)| role);
    let goals = scenario.goals.iter().filter(|goal| !goal.is_personal());
    let endings = BTreeSet::from_iter(goals.map(|goal| {
        let winners = scenario.winners(goal);
        Vec::from_iter(roles().filter(|role| winners.contains(&role.as_str())))
    }));
    if endings.len() < 2 || scenario.effects().any(changes_role) {
        return None;
    }
    let mut by_fate = BTreeMap::<_, Vec<_>>::new();
    for role in roles() {
        let fate = Vec::from_iter(endings.iter().map(|winners| winners.contains(&role)));
        by_fate.entry(fate).or_default().push(role.clone());
    }
    let mut sides = Vec::from_iter(by_fate.into_values());
    sides.sort();
    let winning = |winners: &Vec<&String>| {
        (0..sides.len()).filter(|&side| winners.contains(&&sides[side][0])).collect()
    };
    let endings = endings.iter().map(winning).collect();
    let aside = match scenario.language {
        _ if setup.has_personas() => "",
        Language::En => " (no personas)",
        Language::Ja => "（人物設定なし）",
    };
    Some(Board { digest: digest(setup), title: scenario.title.clone() + aside, sides, endings })
}

/// The game as ratings see it, or why they cannot use it.
pub fn contest(replay: &Replay<Play>) -> Result<Contest, Unfit> {
    let unverified = Unfit::unverified(replay);
    let story = Story::new(replay).ok_or(unverified)?;
    let (setup, outcome) = (&story.header.setup, story.outcome.as_ref().ok_or(unverified)?);
    if setup.mode != Mode::Table {
        return Err(Reason::Narrated.into());
    }
    let board = board(setup).ok_or(Reason::Sideless)?;
    if !outcome.qualified {
        let seat = setup.scenario.members().iter().position(|id| never_answered(&story, id));
        return Err(Unfit { why: Reason::Unqualified, seat });
    }
    Unfit::check_unchanged(replay)?;
    let (ballots, side) = (ballots(&story), |id: &str| board.side_of(outcome.roles.get(id)?));
    let seats = setup.scenario.members().iter().zip(&story.header.seats).enumerate();
    let members = seats.map(|(seat, (id, player))| {
        let own = ballots.iter().filter(|it| it.voter == id && !it.secret && !it.by_lot);
        Member {
            player: Identity::of(player),
            role: outcome.roles[id].clone(),
            survived: !outcome.dead.contains(id),
            ballots: own.clone().count() as u32,
            ballots_at_opponents: own.filter(|it| side(it.target) != side(id)).count() as u32,
            fallbacks: fallbacks(&story, id),
            cost_micros: Cost::micros_of(replay, seat),
        }
    });
    let members = members.collect();
    Ok(Contest { ending: ending(&board, outcome).ok_or(Reason::Sideless)?, members, board })
}

/// Which of the board's endings a game came to.
pub fn ending(board: &Board, outcome: &Outcome) -> Option<usize> {
    let winners = outcome.winners.iter().filter_map(|id| board.side_of(&outcome.roles[id]));
    let winners = BTreeSet::from_iter(winners);
    board.endings.iter().position(|sides| sides.iter().eq(&winners))
}

fn fallbacks(story: &Story, who: &str) -> u32 {
    let moves = story.chapters.iter().flat_map(|chapter| &chapter.inputs.moves);
    moves.filter(|one| one.who == who && one.fallback.is_some()).count() as u32
}

/// Whether it was asked, and every one of its moves fell back.
fn never_answered(story: &Story, who: &str) -> bool {
    let moves = story.chapters.iter().flat_map(|chapter| &chapter.inputs.moves);
    let asked = moves.filter(|one| one.who == who).count() as u32;
    asked > 0 && fallbacks(story, who) == asked
}

/// A ballot, as it was counted.
struct Ballot<'a> {
    turn: u32,
    /// Which of the game's counts, from 1.
    count: u32,
    voter: &'a str,
    target: &'a str,
    secret: bool,
    /// Whether the fallback cast it.
    by_lot: bool,
}

fn ballots(story: &Story) -> Vec<Ballot<'_>> {
    let (mut ballots, mut count, mut by_lot) = (Vec::new(), 1, BTreeMap::new());
    for (turn, chapter) in (1..).zip(&story.chapters) {
        for Told { event, .. } in story.events(chapter) {
            match event {
                // A ballot may lie in the box for some turns.
                Event::Chose { who, choice, .. } if choice == VOTE => {
                    let mut moves = chapter.inputs.moves.iter();
                    by_lot.insert(who, moves.any(|one| one.who == *who && one.fallback.is_some()));
                }
                Event::Ballot { voter, target, secret } => {
                    let by_lot = by_lot.remove(voter).unwrap_or_default();
                    ballots.push(Ballot { turn, count, voter, target, secret: *secret, by_lot });
                }
                Event::Counted { .. } => count += 1,
                _ => {}
            }
        }
    }
    ballots
}

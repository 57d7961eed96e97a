//! The ratings of each game, now and over time, in one form whatever their method.

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_research::{GameRatings, Log, Reason, Report, duels, scores, teams};

use super::{
    Overview,
    game::{Game, LeagueKey},
};
use crate::{
    games::{GAMES, GameType},
    page::{Few, League, LeftOut, Pair, Point, Pool, Rating, Score, Side, SideRating, Wins},
};

/// Of one game. A shelf may have any number of scripts.
const LEAGUES_MAX: usize = 12;
const LEFT_OUT_MAX: usize = 30;
const PAIRS_MAX: usize = 66;
/// Each point is a fit of all the games up to it, so their number must not grow with the games'.
const POINTS_MAX: usize = 12;

impl Overview<'_> {
    pub(super) fn leagues(&self) -> &[(LeagueKey, League)] {
        let of_game = |game: &'static GameType| {
            let keys = self.league_keys(game).into_iter().take(LEAGUES_MAX);
            keys.filter_map(move |key| Some((key, self.league(game, key)?)))
        };
        self.leagues.get_or_init(|| GAMES.iter().flat_map(of_game).collect())
    }

    pub(super) fn unlisted_leagues(&self) -> usize {
        GAMES.iter().map(|game| self.league_keys(game).len().saturating_sub(LEAGUES_MAX)).sum()
    }

    /// Those with the most games first.
    fn league_keys(&self, of: &GameType) -> Vec<LeagueKey> {
        let mut sizes = BTreeMap::<_, usize>::new();
        for key in self.games.iter().filter_map(Game::league).filter(|key| key.0 == of.name) {
            *sizes.entry(key).or_default() += 1;
        }
        let mut keys = Vec::from_iter(sizes.keys().copied());
        keys.sort_by_key(|key| Reverse(sizes[key]));
        keys
    }

    /// `None` if no game counts, and none is left out for a reason that its own page does not show.
    fn league(&self, of: &GameType, key: LeagueKey) -> Option<League> {
        let games = Vec::from_iter(self.games.iter().filter(|game| game.league() == Some(key)));
        let mut league = League {
            game: of.title.map(String::from),
            script: games[0].script().cloned(),
            method: of.rating,
            has_spoilers: of.has_spoilers,
            has_too_many_players: false,
            games: 0,
            inherited: 0,
            friendly: 0,
            comparisons: 0,
            deals: 0,
            repeats: 0,
            pools: Vec::new(),
            pairs: Few::default(),
            left_out: Few::default(),
        };
        let Ok(Report { games: mut rated, mut left_out }) =
            Report::of(games.iter().map(|it| it.log()))
        else {
            return Some(League { has_too_many_players: true, ..league });
        };
        let aborts = games.iter().filter_map(|game| Some((&game.entry.title, game.abort?)));
        let aborts = BTreeMap::from_iter(aborts);
        for log in &mut left_out {
            if let Some(abort) = aborts.get(&log.file) {
                (log.why, log.problem_data) = (Reason::Aborted, Some(abort.words()));
            }
        }
        let is_notable = |log: &gyoji_research::LeftOut| {
            matches!(log.why, Reason::Conflict | Reason::Changed | Reason::Unpaired)
                || log.player.is_some()
        };
        // The verifier's words on a broken log could give away a role.
        left_out.retain(|log| !(of.has_spoilers && matches!(log.why, Reason::Unverified(_))));
        match rated.remove(of.name) {
            Some(ratings) => league.fill(ratings),
            None if left_out.iter().any(is_notable) => {}
            None => return None,
        }
        if games.iter().all(|game| game.chained.is_in_season || !game.counts()) {
            league.count_eliminations(&games);
        }
        if left_out.len() > LEFT_OUT_MAX {
            left_out.sort_by_key(|log| log.why != Reason::Conflict);
        }
        Some(League { left_out: Few::of(left_out, LEFT_OUT_MAX, LeftOut::from), ..league })
    }

    /// A player's rating after ever more of the games, by date.
    pub(super) fn trend(&self, key: LeagueKey, pool: &Pool, player: &Rating) -> Vec<Point> {
        let trends = self.trends.get_or_init(|| {
            let mut trends = BTreeMap::<_, Vec<_>>::new();
            for &(key, _) in self.leagues() {
                for (conditions, identity, point) in self.points(key) {
                    trends.entry((key, conditions, identity)).or_default().push(point);
                }
            }
            trends
        });
        let key = (key, pool.conditions.clone(), player.identity.clone());
        trends.get(&key).cloned().unwrap_or_default()
    }

    fn points(&self, key: LeagueKey) -> Vec<(Option<String>, String, Point)> {
        let own = || self.each(&self.by_date).filter(|game| game.league() == Some(key));
        let (counted, others): (Vec<_>, Vec<_>) = own().partition(|game| game.counts());
        let steps = counted.len().min(POINTS_MAX);
        // Every game still shows which model answered to a name, so that players keep their identities.
        let later = Err(Reason::Unqualified.into());
        let mut points = Vec::new();
        for games in (1..=steps).map(|step| counted.len() * step / steps) {
            let (so_far, to_come) = counted.split_at(games);
            let unrated = to_come.iter().map(|game| Log { content: &later, ..game.log() });
            let logs = so_far.iter().chain(&others).map(|game| game.log()).chain(unrated);
            let ratings = Report::of(logs).ok().and_then(|mut report| report.games.remove(key.0));
            let date = so_far[games - 1].record.facts.started;
            for Pool { conditions, players, .. } in ratings.map(pools).unwrap_or_default() {
                points.extend(players.into_iter().map(
                    |Rating { identity, rating, interval, .. }| {
                        (conditions.clone(), identity, Point { games, date, rating, interval })
                    },
                ));
            }
        }
        points
    }
}

impl League {
    fn fill(&mut self, ratings: GameRatings) {
        match &ratings {
            GameRatings::Order(it) => (self.games, self.inherited) = (it.games, it.inherited),
            GameRatings::Teams(it) => self.games = it.boards.iter().map(|board| board.games).sum(),
            GameRatings::Duel(it) => {
                (self.games, self.friendly) = (it.games, it.friendly);
                self.pairs = Few::of(&it.pairs, PAIRS_MAX, pair);
            }
            GameRatings::Scores(all) => {
                let scores::Ratings { games, comparisons, deals, repeats, .. } = all[0];
                (self.games, self.comparisons) = (games, comparisons);
                (self.deals, self.repeats) = (deals, repeats);
            }
        }
        self.pools = pools(ratings);
    }

    fn count_eliminations(&mut self, games: &[&Game]) {
        let mut counts = BTreeMap::<_, u32>::new();
        for game in games.iter().filter(|game| game.counts()) {
            let label = game.record.facts.contents.eliminated.and_then(|seat| game.label(seat));
            *counts.entry(label).or_default() += 1;
        }
        // A player can be in several pools, and then its count would be shown in each.
        if let [pool] = &mut self.pools[..] {
            for player in &mut pool.players {
                player.eliminations = Some(counts.get(&Some(&*player.label)).copied().unwrap_or(0));
            }
        }
    }

    /// As it is once it has been through JSON.
    pub(super) fn without_identities(&self) -> Self {
        let mut league = self.clone();
        league
            .pools
            .iter_mut()
            .flat_map(|pool| &mut pool.players)
            .for_each(|it| it.identity.clear());
        league
    }
}

fn pools(ratings: GameRatings) -> Vec<Pool> {
    let players = match ratings {
        GameRatings::Order(it) => {
            Vec::from_iter(it.players.into_iter().map(|player| (player, None)))
        }
        GameRatings::Duel(it) => {
            it.players.into_iter().map(|it| (it.elo, Some(it.trueskill))).collect()
        }
        GameRatings::Teams(it) => {
            return it.boards.iter().map(|own| table(own, &it.boards)).collect();
        }
        GameRatings::Scores(all) => return all.iter().flat_map(scored_pools).collect(),
    };
    let has_pools = players.iter().any(|(player, _)| player.pool > 1);
    let pool = |players: &[(gyoji_research::Rating, Option<duels::TrueSkill>)]| Pool {
        number: has_pools.then_some(players[0].0.pool),
        conditions: players[0].0.view.clone(),
        players: players.iter().cloned().map(|(player, skill)| single(player, skill)).collect(),
        ..Pool::default()
    };
    players.chunk_by(|(one, _), (next, _)| one.pool == next.pool).map(pool).collect()
}

fn single(player: gyoji_research::Rating, skill: Option<duels::TrueSkill>) -> Rating {
    Rating {
        name: player.who.name,
        label: player.who.label,
        identity: player.who.identity,
        answered_by: player.who.answered_by,
        kind: player.who.kind,
        rating: player.rating,
        interval: player.rating_95,
        record: Wins { games: player.games, wins: player.wins },
        fallbacks: player.fallbacks,
        has_several_seats: player.who.seats.is_some(),
        score: None,
        eliminations: None,
        trueskill: skill.map(|it| [it.mu, it.sigma].map(|value| (value * 10.0).round() as i32)),
        is_clearly_behind: false,
        sat_in_every_game: false,
        sides: Vec::new(),
        roles: Vec::new(),
    }
}

fn scored_pools(ratings: &scores::Ratings) -> Vec<Pool> {
    let player = |player: &scores::Rating| Rating {
        name: player.who.name.clone(),
        label: player.who.label.clone(),
        identity: player.who.identity.clone(),
        answered_by: player.who.answered_by.clone(),
        kind: player.who.kind,
        rating: player.rating.unwrap_or_default(),
        interval: player.rating_95.unwrap_or_default(),
        record: Wins { games: player.games, wins: player.wins },
        fallbacks: player.fallbacks,
        has_several_seats: player.who.seats.is_some(),
        score: Some(Score {
            mean: scores::figure(player.score.mean_score),
            interval: player.score.mean_score_95.map(|ends| ends.map(scores::figure)),
            is_alone: player.rating.is_none(),
        }),
        eliminations: None,
        trueskill: None,
        is_clearly_behind: false,
        sat_in_every_game: false,
        sides: Vec::new(),
        roles: Vec::new(),
    };
    let has_pools = ratings.players.iter().any(|player| player.pool > 1);
    let pool = |players: &[scores::Rating]| Pool {
        number: has_pools.then_some(players[0].pool),
        players: players.iter().map(player).collect(),
        ..Pool::default()
    };
    ratings.players.chunk_by(|one, next| one.pool == next.pool).map(pool).collect()
}

fn table(board: &teams::BoardRatings, all: &[teams::BoardRatings]) -> Pool {
    let wins = |it: &teams::Record| Wins { games: it.wins.games, wins: it.wins.wins };
    let side = |it: &teams::Side| Side {
        name: it.side.clone(),
        roles: it.roles.clone(),
        wins: it.wins.wins,
    };
    let on_side = |it: &teams::SideRating| SideRating {
        rating: it.rating.zip(it.rating_95),
        record: wins(&it.record),
    };
    let player = |player: &teams::Rating| Rating {
        name: player.who.name.clone(),
        label: player.who.label.clone(),
        identity: player.who.identity.clone(),
        answered_by: player.who.answered_by.clone(),
        kind: player.who.kind,
        rating: player.rating,
        interval: player.rating_95,
        record: wins(&player.record),
        fallbacks: player.record.fallbacks,
        has_several_seats: player.who.seats.is_some(),
        score: None,
        eliminations: None,
        trueskill: None,
        is_clearly_behind: player.rank_95[0] > 1,
        sat_in_every_game: !player.sides_told_apart,
        sides: player.sides.iter().map(on_side).collect(),
        roles: player.roles.iter().map(|role| wins(&role.record)).collect(),
    };
    let has_pools = all.iter().any(|other| other.board == board.board && other.pool > 1);
    Pool {
        number: has_pools.then_some(board.pool),
        conditions: Some(board.board.to_string()),
        title: Some(board.title.clone()),
        games: board.games,
        sides: board.sides.iter().map(side).collect(),
        players: board.players.iter().map(player).collect(),
    }
}

fn pair(duels::Pair { labels, record, .. }: &duels::Pair) -> Pair {
    let duels::Record { wins, draws, share_95: share, decided: is_decided } = *record;
    Pair { labels: labels.clone(), wins, draws, share, is_decided }
}

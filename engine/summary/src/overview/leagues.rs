//! The ratings of each game, now and over time, in one form whatever their method.

use std::collections::BTreeMap;

use gyoji_research::{GameRatings, Log, Reason, Report, duels, teams};

use super::{Overview, game::Game};
use crate::{
    games::{GAMES, GameType},
    page::{Few, League, LeftOut, Pair, Point, Pool, Rating, Side, SideRating, Wins},
};

const LEFT_OUT_MAX: usize = 30;
const PAIRS_MAX: usize = 66;
/// Each point is a fit of all the games up to it, so their number must not grow with the games'.
const POINTS_MAX: usize = 12;

impl Overview<'_> {
    pub(super) fn leagues(&self) -> &[(&'static str, League)] {
        let league = |game: &'static GameType| Some((game.name, self.league(game)?));
        self.leagues.get_or_init(|| GAMES.iter().filter_map(league).collect())
    }

    /// `None` if no game counts, and none is left out for a reason that its own page does not show.
    fn league(&self, of: &GameType) -> Option<League> {
        let games =
            Vec::from_iter(self.games.iter().filter(|game| game.is(|it| it.name == of.name)));
        let mut league = League {
            game: of.title.map(String::from),
            method: of.rating,
            has_spoilers: of.has_spoilers,
            has_too_many_players: false,
            games: 0,
            inherited: 0,
            friendly: 0,
            pools: Vec::new(),
            pairs: Few::default(),
            left_out: Few::default(),
        };
        let Ok(Report { games: mut rated, mut left_out }) =
            Report::of(games.iter().map(|it| it.log()))
        else {
            return Some(League { has_too_many_players: true, ..league });
        };
        let is_notable = |log: &gyoji_research::LeftOut| {
            matches!(log.why, Reason::Conflict | Reason::Changed) || log.player.is_some()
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
    pub(super) fn trend(&self, game: &'static str, pool: &Pool, player: &Rating) -> Vec<Point> {
        let trends = self.trends.get_or_init(|| {
            let mut trends = BTreeMap::<_, Vec<_>>::new();
            for (game, _) in self.leagues() {
                for (conditions, identity, point) in self.points(game) {
                    trends.entry((*game, conditions, identity)).or_default().push(point);
                }
            }
            trends
        });
        let key = (game, pool.conditions.clone(), player.identity.clone());
        trends.get(&key).cloned().unwrap_or_default()
    }

    fn points(&self, name: &str) -> Vec<(Option<String>, String, Point)> {
        let own = || self.each(&self.by_date).filter(|game| game.is(|it| it.name == name));
        let (counted, others): (Vec<_>, Vec<_>) = own().partition(|game| game.counts());
        let steps = counted.len().min(POINTS_MAX);
        // Every game still shows which model answered to a name, so that players keep their identities.
        let later = Err(Reason::Unqualified.into());
        let mut points = Vec::new();
        for games in (1..=steps).map(|step| counted.len() * step / steps) {
            let (so_far, to_come) = counted.split_at(games);
            let unrated = to_come.iter().map(|game| Log { content: &later, ..game.log() });
            let logs = so_far.iter().chain(&others).map(|game| game.log()).chain(unrated);
            let ratings = Report::of(logs).ok().and_then(|mut report| report.games.remove(name));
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
        name: player.name,
        label: player.label,
        identity: player.identity,
        answered_by: player.answered_by,
        kind: player.kind,
        rating: player.rating,
        interval: player.rating_95,
        record: Wins { games: player.games, wins: player.wins },
        fallbacks: player.fallbacks,
        eliminations: None,
        trueskill: skill.map(|it| [it.mu, it.sigma].map(|value| (value * 10.0).round() as i32)),
        is_clearly_behind: false,
        sat_in_every_game: false,
        sides: Vec::new(),
        roles: Vec::new(),
    }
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
        name: player.name.clone(),
        label: player.label.clone(),
        identity: player.identity.clone(),
        answered_by: player.answered_by.clone(),
        kind: player.kind,
        rating: player.rating,
        interval: player.rating_95,
        record: wins(&player.record),
        fallbacks: player.record.fallbacks,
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

//! Who plays in each game of a league. Finished logs are held to it, so a released one never changes.

use gyoji_core::Seed;
use gyoji_research::duels::DECISIVE_GAMES;

/// Games are counted from 0.
pub trait Schedule: Sync {
    /// How many games it takes to give every player the same chances.
    fn round(&self) -> u32;

    /// What is true only after whole rounds, such as "Seats are shared out evenly".
    fn fairness(&self) -> &'static str;

    /// How many games a league has, if that need not be said.
    fn usual_games(&self) -> Option<u32> {
        None
    }

    /// What a plan calls it.
    fn name(&self) -> &'static str;

    /// How many games in a row share one secret.
    fn legs(&self) -> u32 {
        1
    }

    fn dealing(&self) -> Dealing {
        Dealing::NoDeal
    }

    /// The player in each seat, by its place in the roster. `None` if the players are seated by
    /// the roles that they are owed, which is secret.
    fn seating(&self, game: usize) -> Option<Vec<usize>>;

    /// For such a seating: each seat's role under this seed, as a place in the pool.
    fn roles(&self, _seed: &Seed) -> Vec<usize> {
        Vec::new()
    }
}

/// What a league does about the chance that a script draws on before the first move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dealing {
    NoDeal,
    FromEachSeat,
    /// Each game has a deal of its own, since a player could remember one.
    Apart,
}

impl Dealing {
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::NoDeal => None,
            Self::FromEachSeat => Some(
                "Each deal is played from each seat, and a program starts afresh for each game",
            ),
            Self::Apart => Some(
                "A remote player could remember a deal, so none is played twice, and luck does not cancel",
            ),
        }
    }
}

/// In each round every player has every seat once. Each round has another order, so that
/// neighbours change.
pub struct Rotation {
    pub players: usize,
    pub seats: usize,
}

impl Rotation {
    pub fn order(players: usize, round: usize) -> Vec<usize> {
        let mut order = Vec::from_iter(0..players);
        Seed::from_text(&format!("round {round}")).key(0).stream(0).shuffle(&mut order);
        order
    }
}

impl Schedule for Rotation {
    fn round(&self) -> u32 {
        self.players as u32
    }

    fn fairness(&self) -> &'static str {
        "Seats are shared out evenly"
    }

    fn name(&self) -> &'static str {
        "rotation"
    }

    fn seating(&self, game: usize) -> Option<Vec<usize>> {
        let order = Self::order(self.players, game / self.players);
        Some((0..self.seats).map(|seat| order[(game + seat) % self.players]).collect())
    }
}

/// Each group of players in turn sits at a table, and moves round it until each has had each seat.
pub struct Tables {
    players: usize,
    seats: usize,
    dealing: Dealing,
    /// Each lists places in the round's order of the players.
    tables: Vec<Vec<usize>>,
}

impl Tables {
    /// With more possible groups than this, a round has only those of neighbours in its order.
    const GROUPS_MAX: usize = 120;
    const USUAL_GAMES_EACH: usize = 20;

    pub fn new(players: usize, seats: usize, dealing: Dealing) -> Self {
        let neighbours = |first| (first..first + seats).map(|place| place % players).collect();
        let mut groups =
            Self::groups(players, seats).unwrap_or_else(|| (0..players).map(neighbours).collect());
        // Those who have played least come next, so that a round which is cut short is nearly even.
        let (mut tables, mut played) = (Vec::new(), vec![0; players]);
        while let Some(next) = (0..groups.len())
            .min_by_key(|&at| groups[at].iter().map(|&player| played[player]).sum::<u32>())
        {
            groups[next].iter().for_each(|&player| played[player] += 1);
            tables.push(groups.remove(next));
        }
        Self { players, seats, dealing, tables }
    }

    /// Every choice of so many players, unless there are too many.
    fn groups(players: usize, seats: usize) -> Option<Vec<Vec<usize>>> {
        (0..seats).try_fold(vec![Vec::new()], |groups, seat| {
            let longer = groups.iter().flat_map(|group: &Vec<usize>| {
                let choices = group.last().map_or(0, |last| last + 1)..=players - seats + seat;
                choices.map(move |player| [&group[..], &[player]].concat())
            });
            Some(Vec::from_iter(longer.take(Self::GROUPS_MAX + 1)))
                .filter(|groups| groups.len() <= Self::GROUPS_MAX)
        })
    }
}

impl Schedule for Tables {
    fn round(&self) -> u32 {
        (self.tables.len() * self.seats) as u32
    }

    fn fairness(&self) -> &'static str {
        "Seats and opponents are shared out evenly"
    }

    fn usual_games(&self) -> Option<u32> {
        let each_in_a_round = self.round() as usize * self.seats / self.players;
        Some(self.round() * Self::USUAL_GAMES_EACH.div_ceil(each_in_a_round) as u32)
    }

    fn name(&self) -> &'static str {
        "tables"
    }

    fn legs(&self) -> u32 {
        if self.dealing == Dealing::FromEachSeat { self.seats as u32 } else { 1 }
    }

    fn dealing(&self) -> Dealing {
        self.dealing
    }

    fn seating(&self, game: usize) -> Option<Vec<usize>> {
        let order = Rotation::order(self.players, game / self.round() as usize);
        let table = &self.tables[game / self.seats % self.tables.len()];
        Some((0..self.seats).map(|seat| order[table[(game + seat) % self.seats]]).collect())
    }
}

/// For duels. In each round every pair plays twice on one seed, once from each start.
pub struct RoundRobin {
    pairs: Vec<[usize; 2]>,
}

impl RoundRobin {
    pub fn new(players: usize) -> Self {
        Self { pairs: (0..players).flat_map(|two| (0..two).map(move |one| [one, two])).collect() }
    }

    /// The game that has the same seed as this one.
    pub fn other_leg(game: usize) -> usize {
        game ^ 1
    }
}

impl Schedule for RoundRobin {
    fn round(&self) -> u32 {
        2 * self.pairs.len() as u32
    }

    fn fairness(&self) -> &'static str {
        "Each pair has had both starts"
    }

    /// Enough for any pair to be decided.
    fn usual_games(&self) -> Option<u32> {
        Some(DECISIVE_GAMES * self.pairs.len() as u32)
    }

    fn name(&self) -> &'static str {
        "round_robin"
    }

    fn legs(&self) -> u32 {
        2
    }

    fn seating(&self, game: usize) -> Option<Vec<usize>> {
        let mut pair = self.pairs[game / 2 % self.pairs.len()];
        pair.rotate_left(game % 2);
        Some(pair.into())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn in_every_round_of_a_rotation_each_player_has_each_seat_once() {
        for (seats, players) in [(2, 2), (2, 5), (3, 3), (4, 9)] {
            let rotation = Rotation { players, seats };
            for round in 0..4 {
                let games =
                    (round * players..).take(players).map(|game| rotation.seating(game).unwrap());
                let games = Vec::from_iter(games);
                assert!(games.iter().all(|seated| BTreeSet::from_iter(seated).len() == seats));
                let sat =
                    BTreeSet::from_iter(games.iter().flat_map(|seated| seated.iter().enumerate()));
                assert_eq!(sat.len(), players * seats);
            }
        }
    }

    #[test]
    fn at_each_table_each_player_has_each_seat_once_and_a_round_is_even() {
        for (seats, players, round) in [(1, 3, 3), (2, 2, 2), (2, 4, 12), (3, 5, 30), (4, 20, 80)] {
            let tables = Tables::new(players, seats, Dealing::FromEachSeat);
            assert_eq!(tables.round() as usize, round);
            let games = Vec::from_iter((round..2 * round).map(|it| tables.seating(it).unwrap()));
            for legs in games.chunks(seats) {
                let sat = BTreeSet::from_iter(legs.iter().flat_map(|it| it.iter().enumerate()));
                assert_eq!(sat.len(), seats * seats);
                assert_eq!(BTreeSet::from_iter(legs.iter().flatten()).len(), seats);
            }
            for player in 0..players {
                let played = games.iter().filter(|seated| seated.contains(&player)).count();
                assert_eq!(played, round * seats / players);
            }
        }
    }
}

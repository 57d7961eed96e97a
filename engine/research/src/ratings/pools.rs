//! Who has met whom. Players whom no chain of games joins cannot be compared.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use crate::Identity;

/// The work grows with the cube of this.
pub const PLAYERS_MAX: usize = 500;

#[derive(Debug)]
pub struct TooManyPlayers {
    players: usize,
    most: usize,
}

impl fmt::Display for TooManyPlayers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, most } = self;
        write!(f, "the games have {players} players, and at most {most} can be rated")
    }
}

impl std::error::Error for TooManyPlayers {}

/// What each player is called.
pub type Labels<'a> = BTreeMap<&'a Identity, String>;

/// The players of one game.
pub trait Field {
    /// Each seat's player, and what its replies cost.
    fn seats(&self) -> impl Iterator<Item = (&Identity, Option<u64>)>;

    fn players(&self) -> impl Iterator<Item = &Identity> {
        self.seats().map(|(player, _)| player)
    }
}

pub fn label<'a>(games: &[&'a impl Field]) -> Labels<'a> {
    crate::labels(games.iter().flat_map(|game| game.players()))
}

/// Numbers the players in order of name.
pub fn number<'a>(games: &[&'a impl Field]) -> BTreeMap<&'a Identity, usize> {
    let everyone = games.iter().flat_map(|game| game.players());
    let mut numbers: BTreeMap<_, _> = everyone.map(|player| (player, 0)).collect();
    numbers.values_mut().zip(0..).for_each(|(slot, number)| *slot = number);
    numbers
}

/// The games, in groups that have no player in common, the largest first.
pub fn pools<'a, F: Field>(
    games: &[&'a F],
    players_max: usize,
) -> Result<Vec<Vec<&'a F>>, TooManyPlayers> {
    let numbers = number(games);
    if numbers.len() > players_max {
        return Err(TooManyPlayers { players: numbers.len(), most: players_max });
    }
    let mut pool_of = Vec::from_iter(0..numbers.len());
    let pools_in = |game: &'a F, pool_of: &[usize]| -> Vec<usize> {
        game.players().map(|player| pool_of[numbers[player]]).collect()
    };
    for game in games {
        let met = pools_in(game, &pool_of);
        if let Some(&least) = met.iter().min() {
            pool_of.iter_mut().filter(|pool| met.contains(pool)).for_each(|pool| *pool = least);
        }
    }
    let mut pools = BTreeMap::<_, Vec<_>>::new();
    for &game in games {
        if let Some(&pool) = pools_in(game, &pool_of).first() {
            pools.entry(pool).or_default().push(game);
        }
    }
    let mut pools = Vec::from_iter(pools.into_values());
    pools.sort_by_key(|pool| Reverse(pool.len()));
    Ok(pools)
}

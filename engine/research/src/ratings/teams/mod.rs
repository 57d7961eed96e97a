//! Ratings from games that sides win or lose together. The sides may be of any size and number.

mod board;
mod fit;
mod record;

use std::{cmp::Reverse, collections::BTreeMap};

use gyoji_core::Digest;
use serde::{Deserialize, Serialize};

use super::{
    PLAYERS_MAX, Profile, TooManyPlayers,
    pools::{Field, Labels, label, number, pools},
};
use crate::{
    Identity, LeftOut, Log,
    selection::{Seated, select_contents},
};
pub use board::Board;
use fit::{Fit, Strength};
use record::Sitting;
pub use record::{Record, Wins};

/// What ratings need of one qualified game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contest {
    pub board: Board,
    /// Its place among the board's.
    pub ending: usize,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub player: Identity,
    pub role: String,
    pub survived: bool,
    /// Those that it cast itself, in the open.
    pub ballots: u32,
    /// Those of them that named someone of another side.
    pub ballots_at_opponents: u32,
    /// The moves that the referee made for it.
    pub fallbacks: u32,
    /// What its replies cost, if the log shows that.
    pub cost_micros: Option<u64>,
}

#[derive(Debug, Serialize)]
pub struct Ratings {
    /// Those with the most games first.
    pub boards: Vec<BoardRatings>,
    pub left_out: Vec<LeftOut>,
}

/// One pool of players on one board.
#[derive(Debug, Serialize)]
pub struct BoardRatings {
    pub board: Digest,
    pub title: String,
    /// From 1, the board's largest first. No game joins one pool to another.
    pub pool: u32,
    pub games: u32,
    pub sides: Vec<Side>,
    /// From the strongest.
    pub players: Vec<Rating>,
}

#[derive(Debug, Serialize)]
pub struct Side {
    pub side: String,
    pub roles: Vec<String>,
    #[serde(flatten)]
    pub wins: Wins,
}

#[derive(Debug, Serialize)]
pub struct Rating {
    #[serde(flatten)]
    pub who: Profile,
    /// The mean of its ratings on the sides.
    pub rating: i32,
    pub rating_95: [i32; 2],
    /// The best and worst places that it may hold. These hold for all the players at once.
    pub rank_95: [u32; 2],
    /// False if it had as many seats in every game of two endings. To be on one side is then to be
    /// missing from the other, so results cannot show on which it is stronger.
    pub sides_told_apart: bool,
    #[serde(flatten)]
    pub record: Record,
    /// In the order of the board's.
    pub sides: Vec<SideRating>,
    /// Every role of the board, side by side.
    pub roles: Vec<RoleRecord>,
}

#[derive(Debug, Serialize)]
pub struct SideRating {
    pub side: String,
    /// `None` if it was never on the side, or if the side's fate is the same in every ending.
    pub rating: Option<i32>,
    pub rating_95: Option<[i32; 2]>,
    #[serde(flatten)]
    pub record: Record,
}

#[derive(Debug, Serialize)]
pub struct RoleRecord {
    pub role: String,
    #[serde(flatten)]
    pub record: Record,
}

impl Board {
    pub fn side_of(&self, role: &str) -> Option<usize> {
        self.sides.iter().position(|roles| roles.iter().any(|one| one == role))
    }

    /// "madman+wolf"
    pub fn side_name(&self, side: usize) -> String {
        self.sides[side].join("+")
    }

    /// The sides that win by some endings and lose by others.
    fn contenders(&self) -> Vec<usize> {
        let wins = |side| self.endings.iter().filter(|sides| sides.contains(&side)).count();
        (0..self.sides.len())
            .filter(|&side| (1..self.endings.len()).contains(&wins(side)))
            .collect()
    }

    /// The work grows with the cube of the unknowns, so each further side lowers the limit.
    fn players_max(&self) -> usize {
        let unknowns_max = 3 * PLAYERS_MAX + 2;
        unknowns_max.saturating_sub(self.endings.len()) / (1 + self.sides.len().max(2))
    }
}

impl Contest {
    fn side_of(&self, member: &Member) -> usize {
        self.board.side_of(&member.role).expect("every role has a side")
    }

    /// Each member, and whether it won.
    pub(super) fn results(&self) -> impl Iterator<Item = (&Member, bool)> {
        self.members.iter().map(|member| (member, self.is_won_by(self.side_of(member))))
    }

    fn is_won_by(&self, side: usize) -> bool {
        self.board.endings[self.ending].contains(&side)
    }
}

impl Field for Contest {
    fn seats(&self) -> impl Iterator<Item = (&Identity, Option<u64>)> {
        self.members.iter().map(|member| (&member.player, member.cost_micros))
    }
}

impl Seated for Contest {
    fn players_mut(&mut self) -> impl Iterator<Item = &mut Identity> {
        self.members.iter_mut().map(|member| &mut member.player)
    }
}

impl Ratings {
    /// From the verified games that can be rated, each counted once.
    pub fn of<'a>(
        logs: impl IntoIterator<Item = Log<'a, Contest>>,
    ) -> Result<Self, TooManyPlayers> {
        let (contests, left_out) = select_contents(logs);
        Ok(Self { left_out, ..Self::of_contests(&Vec::from_iter(&contests))? })
    }

    pub fn of_contests(contests: &[&Contest]) -> Result<Self, TooManyPlayers> {
        let mut by_board = BTreeMap::<_, Vec<_>>::new();
        for &contest in contests {
            by_board.entry(contest.board.digest).or_default().push(contest);
        }
        let mut by_board = Vec::from_iter(by_board.into_values());
        by_board.sort_by_key(|contests| Reverse(contests.len()));
        let (labels, mut boards) = (label(contests), Vec::new());
        for contests in by_board {
            let pools = pools(&contests, contests[0].board.players_max())?;
            boards.extend((1..).zip(pools).map(|(pool, contests)| rate(pool, &contests, &labels)));
        }
        Ok(Self { boards, left_out: Vec::new() })
    }
}

impl BoardRatings {
    /// Whether any player is clearly above any other.
    pub fn tells_players_apart(&self) -> bool {
        self.players.iter().any(|player| player.rank_95[0] > 1)
    }
}

fn rate(pool: u32, contests: &[&Contest], labels: &Labels<'_>) -> BoardRatings {
    let (board, numbers) = (&contests[0].board, number(contests));
    let (mut games, mut careers) = (Vec::new(), vec![Vec::new(); numbers.len()]);
    for (game, contest) in contests.iter().enumerate() {
        let mut seats = Vec::new();
        for member in &contest.members {
            let (player, side) = (numbers[&member.player], contest.side_of(member));
            seats.push((player, side));
            careers[player].push(Sitting { game, member, won: contest.is_won_by(side) });
        }
        seats.sort_unstable();
        games.push((contest.ending, seats));
    }
    // So that not even the rounding depends on the order of the games.
    games.sort_unstable();
    let (fit, contenders) = (Fit::new(board, numbers.len(), &games), board.contenders());
    let overall =
        Vec::from_iter((0..numbers.len()).map(|player| fit.strength(player, &contenders)));

    let profiles = Profile::of_all(contests, labels);
    let rating = |(player, career): (usize, &Vec<Sitting<'_>>)| {
        let on_side = |(side, roles): (usize, &Vec<String>)| {
            let record = Record::of(career.iter().filter(|own| roles.contains(&own.member.role)));
            let is_rated = record.wins.games > 0 && contenders.contains(&side);
            let strength = is_rated.then(|| fit.strength(player, &[side]));
            SideRating {
                side: board.side_name(side),
                rating: strength.as_ref().map(Strength::rating),
                rating_95: strength.as_ref().map(Strength::rating_95),
                record,
            }
        };
        let in_role = |role: &String| RoleRecord {
            role: role.clone(),
            record: Record::of(career.iter().filter(|own| own.member.role == *role)),
        };
        let games = Vec::from_iter(career.chunk_by(|one, next| one.game == next.game));
        let seats_vary =
            games.len() < contests.len() || games.iter().any(|own| own.len() != games[0].len());
        Rating {
            who: profiles[&career[0].member.player].clone(),
            rating: overall[player].rating(),
            rating_95: overall[player].rating_95(),
            rank_95: ranks(&overall[player], &overall),
            sides_told_apart: board.endings.len() > 2 || seats_vary,
            record: Record::of(career.iter()),
            sides: board.sides.iter().enumerate().map(on_side).collect(),
            roles: board.sides.iter().flatten().map(in_role).collect(),
        }
    };
    let mut players = Vec::from_iter(careers.iter().enumerate().map(rating));
    players.sort_by_key(|player| Reverse(player.rating));
    let side = |(side, roles): (usize, &Vec<String>)| Side {
        side: board.side_name(side),
        roles: roles.clone(),
        wins: Wins::of(contests.iter().map(|contest| contest.is_won_by(side)).enumerate()),
    };
    BoardRatings {
        board: board.digest,
        title: board.title.clone(),
        pool,
        games: contests.len() as u32,
        sides: board.sides.iter().enumerate().map(side).collect(),
        players,
    }
}

fn ranks(own: &Strength, all: &[Strength]) -> [u32; 2] {
    let pairs = all.len() * (all.len() - 1) / 2;
    let above = all.iter().filter(|other| other.is_clearly_above(own, pairs)).count();
    let below = all.iter().filter(|other| own.is_clearly_above(other, pairs)).count();
    [1 + above, all.len() - below].map(|rank| rank as u32)
}

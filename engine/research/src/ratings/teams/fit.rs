//! Fits a logistic model of how a game ends. Each ending has a score: the board's own leaning to it,
//! plus the strength of every player who would win by it. Its chance goes with the exponential of
//! that. A strength has two parts: the player's own, and one for the player on that side.

use std::collections::BTreeMap;

use super::Board;
use crate::ratings::{
    matrix::{Factor, Matrix},
    newton::Density,
    scale::{POINTS_PER_LOGIT, Z_95, points},
};

/// The priors' deviations, in points. One seat moves a team's game less than it would a duel.
const PLAYER_DEVIATION: f64 = 200.0;
const SIDE_DEVIATION: f64 = 100.0;
const LEANING_DEVIATION: f64 = 350.0;

/// One game: the ending that came, and each seat's player and side.
pub type Game = (usize, Vec<(usize, usize)>);

/// Where each unknown stands: the players' own parts, their parts by side, then the leanings.
#[derive(Clone, Copy)]
struct Layout {
    players: usize,
    sides: usize,
}

impl Layout {
    fn on_side(self, player: usize, side: usize) -> usize {
        self.players * (1 + side) + player
    }

    fn leaning(self, ending: usize) -> usize {
        self.players * (1 + self.sides) + ending
    }
}

pub struct Fit {
    layout: Layout,
    logits: Vec<f64>,
    curvature: Factor,
}

/// Relative to the mean of all the players.
pub struct Strength {
    logit: f64,
    /// Its error, as multiples of independent errors of deviation 1.
    error: Vec<f64>,
}

impl Fit {
    pub fn new(board: &Board, players: usize, games: &[Game]) -> Self {
        let layout = Layout { players, sides: board.sides.len() };
        let terms = |(ending, sides): (usize, &Vec<usize>), seats: &[(usize, usize)]| {
            let winners = seats.iter().filter(|(_, side)| sides.contains(side));
            let parts = winners.flat_map(|&(player, side)| [player, layout.on_side(player, side)]);
            parts.chain([layout.leaning(ending)]).collect()
        };
        let draw = |(came, seats): &Game| Draw {
            came: *came,
            scores: board.endings.iter().enumerate().map(|ending| terms(ending, seats)).collect(),
        };
        let priors = [
            (PLAYER_DEVIATION, players),
            (SIDE_DEVIATION, players * layout.sides),
            (LEANING_DEVIATION, board.endings.len()),
        ];
        let precisions = priors.into_iter().flat_map(|(deviation, unknowns)| {
            let sharpness = POINTS_PER_LOGIT / deviation;
            std::iter::repeat_n(sharpness * sharpness, unknowns)
        });
        let posterior =
            Posterior { draws: games.iter().map(draw).collect(), precisions: precisions.collect() };
        let (logits, curvature) = posterior.summit(posterior.precisions.len());
        Self { layout, logits, curvature }
    }

    /// The mean of a player's strengths on these sides.
    pub fn strength(&self, player: usize, sides: &[usize]) -> Strength {
        let mut contrast = vec![0.0; self.logits.len()];
        for other in 0..self.layout.players {
            // Games cannot tell the players' mean from the board's leaning.
            let weight = f64::from(other == player) - 1.0 / self.layout.players as f64;
            contrast[other] = weight;
            for &side in sides {
                contrast[self.layout.on_side(other, side)] = weight / sides.len() as f64;
            }
        }
        let logit = contrast.iter().zip(&self.logits).map(|(weight, logit)| weight * logit).sum();
        Strength { logit, error: self.curvature.whiten(contrast) }
    }
}

impl Strength {
    pub fn rating(&self) -> i32 {
        points(self.logit, 0.0, 0.0)
    }

    pub fn rating_95(&self) -> [i32; 2] {
        let deviation = self.error.iter().map(|part| part * part).sum::<f64>().sqrt();
        [-Z_95, Z_95].map(|z| points(self.logit, deviation, z))
    }

    /// Whether it leads by more than chance would give any of so many pairs, 95 times in 100
    /// (Bonferroni's bound).
    pub fn is_clearly_above(&self, other: &Self, pairs: usize) -> bool {
        let lead = self.logit - other.logit;
        let variance = || -> f64 {
            self.error.iter().zip(&other.error).map(|(own, its)| (own - its) * (own - its)).sum()
        };
        lead > 0.0 && libm::erfc(lead / (2.0 * variance()).sqrt()) < 0.05 / pairs as f64
    }
}

struct Draw {
    came: usize,
    /// For each ending, the unknowns whose sum is its score.
    scores: Vec<Vec<usize>>,
}

impl Draw {
    fn chances(&self, logits: &[f64]) -> Vec<f64> {
        let score = |terms: &Vec<usize>| terms.iter().map(|&term| logits[term]).sum();
        crate::ratings::fit::softmax(self.scores.iter().map(score))
    }
}

struct Posterior {
    draws: Vec<Draw>,
    precisions: Vec<f64>,
}

impl Density for Posterior {
    fn log_density(&self, logits: &[f64]) -> f64 {
        let of_draw = |draw: &Draw| libm::log(draw.chances(logits)[draw.came]);
        let squares = logits.iter().zip(&self.precisions).map(|(x, precision)| precision * x * x);
        self.draws.iter().map(of_draw).sum::<f64>() - squares.sum::<f64>() / 2.0
    }

    fn derivatives(&self, logits: &[f64]) -> (Vec<f64>, Matrix) {
        let (mut slope, mut curvature) = (Vec::new(), Matrix::diagonal(logits.len(), 0.0));
        for (term, (logit, &precision)) in logits.iter().zip(&self.precisions).enumerate() {
            slope.push(-precision * logit);
            curvature.add(term, term, precision);
        }
        for draw in &self.draws {
            // How likely each unknown is to be in the score of the ending that comes.
            let mut expected = BTreeMap::<usize, f64>::new();
            for (terms, chance) in draw.scores.iter().zip(draw.chances(logits)) {
                for &term in terms {
                    *expected.entry(term).or_default() += chance;
                    terms.iter().for_each(|&other| curvature.add(term, other, chance));
                }
            }
            draw.scores[draw.came].iter().for_each(|&term| slope[term] += 1.0);
            for (&term, chance) in &expected {
                slope[term] -= chance;
                for (&other, others_chance) in &expected {
                    curvature.add(term, other, -chance * others_chance);
                }
            }
        }
        (slope, curvature)
    }
}

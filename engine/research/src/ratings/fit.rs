//! Fits the Plackett–Luce model: the winner is drawn from the field in proportion to the exponential
//! of its strength, then the second from those left, and so on. With two players it is Elo's model.

use super::{matrix::Matrix, newton::Density};

/// Each finisher's place and number, from first to last.
pub type Order = Vec<(u32, usize)>;

/// Relative to the mean of all the players.
#[derive(Clone, Copy)]
pub struct Strength {
    pub logit: f64,
    pub deviation: f64,
}

/// One draw from a field. The player who was drawn stands first in it.
struct Draw {
    field: Vec<usize>,
    weight: f64,
}

/// The most probable strengths under a normal prior, which keeps an unbeaten player's finite, and
/// their spread by the curvature there (Laplace's approximation).
pub fn strengths(players: usize, orders: &[Order], prior_deviation: f64) -> Vec<Strength> {
    let posterior = Posterior {
        draws: orders.iter().flat_map(draws).collect(),
        precision: 1.0 / (prior_deviation * prior_deviation),
    };
    let (logits, curvature) = posterior.summit(players);
    let strength = |(player, &logit): (usize, &f64)| {
        // Games say nothing of the mean, so its uncertainty is no part of any player's.
        let mut contrast = vec![-1.0 / players as f64; players];
        contrast[player] += 1.0;
        Strength { logit, deviation: curvature.inverse_form(contrast).sqrt() }
    };
    logits.iter().enumerate().map(strength).collect()
}

/// Those who tie share the draw for their place, and each is also ahead of all who are behind
/// them. So a tie of two is half a win for each.
fn draws(order: &Order) -> Vec<Draw> {
    let mut draws = Vec::new();
    for (at, &(place, player)) in order.iter().enumerate() {
        let tied = order.iter().filter(|other| other.0 == place).count() as f64;
        for (from, weight) in [(place, 1.0 / tied), (place + 1, 1.0 - 1.0 / tied)] {
            // A player's other seats are among its rivals.
            let others = order[..at].iter().chain(&order[at + 1..]);
            let rivals = others.filter(|other| other.0 >= from);
            let field = Vec::from_iter([player].into_iter().chain(rivals.map(|other| other.1)));
            if field.len() > 1 && weight > 0.0 {
                draws.push(Draw { field, weight });
            }
        }
    }
    draws
}

impl Draw {
    /// The chance of each in the field.
    fn chances(&self, logits: &[f64]) -> Vec<f64> {
        softmax(self.field.iter().map(|&player| logits[player]))
    }
}

/// Chances in proportion to the exponentials of the scores.
pub fn softmax(scores: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
    let most = scores.clone().fold(f64::MIN, f64::max);
    let shares = Vec::from_iter(scores.map(|score| libm::exp(score - most)));
    let total: f64 = shares.iter().sum();
    shares.into_iter().map(|share| share / total).collect()
}

struct Posterior {
    draws: Vec<Draw>,
    precision: f64,
}

impl Density for Posterior {
    fn log_density(&self, logits: &[f64]) -> f64 {
        let of_draw = |draw: &Draw| draw.weight * libm::log(draw.chances(logits)[0]);
        let squares: f64 = logits.iter().map(|logit| logit * logit).sum();
        self.draws.iter().map(of_draw).sum::<f64>() - self.precision * squares / 2.0
    }

    fn derivatives(&self, logits: &[f64]) -> (Vec<f64>, Matrix) {
        let mut slope = Vec::from_iter(logits.iter().map(|logit| -self.precision * logit));
        let mut curvature = Matrix::diagonal(logits.len(), self.precision);
        for draw in &self.draws {
            let chances = draw.chances(logits);
            slope[draw.field[0]] += draw.weight;
            for (&player, chance) in draw.field.iter().zip(&chances) {
                slope[player] -= draw.weight * chance;
                curvature.add(player, player, draw.weight * chance);
                for (&other, others_chance) in draw.field.iter().zip(&chances) {
                    curvature.add(player, other, -draw.weight * chance * others_chance);
                }
            }
        }
        (slope, curvature)
    }
}

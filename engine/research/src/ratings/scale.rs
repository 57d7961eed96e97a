//! Strengths as points.

use std::f64::consts::LN_10;

const MEAN: f64 = 1500.0;
/// Elo's scale, on which 400 points are odds of 10 to 1.
pub const POINTS_PER_LOGIT: f64 = 400.0 / LN_10;
/// How far from the mean a player is expected to be, before any game.
pub const PRIOR_DEVIATION: f64 = 350.0;
pub const Z_95: f64 = 1.959_964;

/// The rating `z` deviations above a strength that is relative to the mean.
pub fn points(logit: f64, deviation: f64, z: f64) -> i32 {
    (MEAN + POINTS_PER_LOGIT * (logit + z * deviation)).round() as i32
}

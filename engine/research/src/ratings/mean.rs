//! A player's mean score, and how far that may be from the true one.

use serde::Serialize;

use super::scale::Z_95;

/// A player's total over the games of one comparison.
pub struct Sample {
    pub total: f64,
    pub games: u32,
}

/// For one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct MeanScore {
    pub mean_score: f64,
    /// `None` from one comparison, or if no score has ever differed from another.
    pub mean_score_95: Option<[f64; 2]>,
}

/// The lowest and the highest mean of any one sample.
pub fn range<'a>(samples: impl Iterator<Item = &'a Sample>) -> [f64; 2] {
    let means = samples.map(|sample| sample.total / f64::from(sample.games));
    means.fold([f64::MAX, f64::MIN], |[low, high], mean| [low.min(mean), high.max(mean)])
}

/// The mean for one game of some samples, which are taken as clusters of games.
pub struct Mean {
    pub value: f64,
    /// Its standard error. `None` from one sample, or if no score has ever differed from another.
    pub error: Option<f64>,
    samples: usize,
}

impl Mean {
    /// The spread also takes in half a sample at each end of `range`, or a few wins in a row would
    /// give an interval of no width.
    pub fn of(samples: &[Sample], range: [f64; 2]) -> Self {
        let games: f64 = samples.iter().map(|sample| f64::from(sample.games)).sum();
        let mean = samples.iter().map(|sample| sample.total).sum::<f64>() / games;
        let count = samples.len() as f64;
        let square = |gap: f64| gap * gap;
        let seen = samples.iter().map(|it| square(it.total - mean * f64::from(it.games)));
        let unseen = range.map(|end| square((end - mean) * games / count) / 2.0);
        let squares: f64 = seen.chain(unseen).sum();
        let error = (samples.len() > 1 && range[0] < range[1])
            .then(|| (squares * count / (count - 1.0)).sqrt() / games);
        Self { value: mean, error, samples: samples.len() }
    }

    /// Student's interval.
    pub fn interval_95(&self) -> Option<[f64; 2]> {
        let reach = self.error? * student_95(self.samples - 1);
        Some([self.value - reach, self.value + reach])
    }
}

impl MeanScore {
    pub(super) fn of(samples: &[Sample], range: [f64; 2]) -> Self {
        let mean = Mean::of(samples, range);
        let mean_score_95 = mean.interval_95().map(|ends| ends.map(rounded));
        Self { mean_score: rounded(mean.value), mean_score_95 }
    }
}

pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// A score as a table shows it.
pub fn figure(score: f64) -> String {
    format!("{:.2}", (score * 100.0).round() / 100.0 + 0.0)
}

/// The 97.5th percentile of Student's distribution. Past the first few, it is Fisher's expansion.
pub fn student_95(freedom: usize) -> f64 {
    let expansion = |n: f64| Z_95 + (2.3723 + (2.8225 + (2.5558 + 1.5895 / n) / n) / n) / n;
    let exact = [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied();
    exact.unwrap_or_else(|| expansion(freedom as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_percentiles_are_those_of_the_tables() {
        for (freedom, known) in [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (120, 1.980)] {
            assert!((student_95(freedom) - known).abs() < 0.001, "{freedom}");
        }
    }

    #[test]
    fn five_wins_in_five_leave_about_as_much_doubt_as_wilson_does() {
        let wins = [(); 5].map(|()| Sample { total: 1.0, games: 1 });
        let [low, _] = MeanScore::of(&wins, [0.0, 1.0]).mean_score_95.unwrap();
        assert!((low - crate::wilson_interval(1.0, 5.0)[0]).abs() < 0.01, "{low}");
        assert_eq!(MeanScore::of(&wins[..1], [0.0, 1.0]).mean_score_95, None);
        assert_eq!([-0.001, 2.0 / 3.0].map(figure), ["0.00", "0.67"]);
    }
}

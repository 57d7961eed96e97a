//! The three channels, and how their scores are written.

use gyoji_evidence::{Pair, Score};
use gyoji_web_kit::tr;

#[derive(Clone, Copy, PartialEq)]
pub enum Strand {
    Declared,
    Tone,
    Did,
}

impl Strand {
    pub const ALL: [Self; 3] = [Self::Declared, Self::Tone, Self::Did];

    pub fn class(self) -> &'static str {
        match self {
            Self::Declared => "declared",
            Self::Tone => "tone",
            Self::Did => "did",
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Declared => tr!("Declared"),
            Self::Tone => tr!("Tone"),
            Self::Did => tr!("Did"),
        }
    }

    pub fn score(self, pair: &Pair) -> Option<Score> {
        match self {
            Self::Declared => pair.declared.score,
            Self::Tone => pair.tone.score,
            Self::Did => pair.did.score,
        }
    }

    pub fn mean(self, Score { mean, .. }: Score) -> String {
        if self == Self::Did { format!("{mean}%") } else { signed(mean) }
    }

    /// The class that gives a score its colour.
    pub fn hue(self, Score { mean, .. }: Score) -> &'static str {
        match self {
            Self::Did => "active",
            _ if mean > 0 => "friendly",
            _ => "hostile",
        }
    }

    /// What stands in place of a score. Two players who met always declared something.
    pub fn lack(self) -> String {
        match self {
            Self::Declared => tr!("never met"),
            Self::Tone => tr!("no signal"),
            Self::Did => tr!("no chance"),
        }
    }

    /// A score's interval and sample, in words.
    pub fn support(self, score: Score) -> String {
        let sample = match self {
            Self::Declared => tr!("{0 attitude}", score.n),
            Self::Tone => tr!("{0 message} with a signal", score.n),
            Self::Did => tr!("{0 turn} with a shared border", score.n),
        };
        support(score, sample)
    }
}

pub fn support(Score { interval: [low, high], games, .. }: Score, sample: String) -> String {
    let (low, high) = (plain(low), plain(high));
    match games {
        1 => tr!("95% interval {0} to {1}, from {2}", low, high, sample),
        _ => tr!("95% interval {0} to {1}, from {2} in {3} games", low, high, sample, games),
    }
}

pub fn plain(number: i32) -> String {
    number.to_string().replace('-', "−")
}

pub fn signed(number: i32) -> String {
    if number > 0 { format!("+{number}") } else { plain(number) }
}

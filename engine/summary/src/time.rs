//! A moment in UTC, as logs and `games.json` write it.

use std::fmt;

use serde::{Deserialize, Serialize};

const DAY: i64 = 86_400;
/// The days of 400 years, after which the calendar repeats.
const ERA: i64 = 146_097;
/// From 1 March of the year 0 to 1 January 1970.
const EPOCH: i64 = 719_468;

/// Seconds since 1970. Its JSON is a text such as `2027-01-31T09:00:00Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Time(pub i64);

impl Time {
    /// Reads RFC 3339 in UTC. Any fraction of a second is dropped.
    pub fn parse(text: &str) -> Option<Self> {
        let whole = text.strip_suffix('Z')?.split('.').next()?;
        let mut parts = whole.split(['-', 'T', ':']).map(|part| part.parse::<u16>().map(i64::from));
        let [year, month, day, hour, minute, second] = [(); 6].map(|()| parts.next()?.ok());
        // Years begin in March here, so that a leap day is the last of its year.
        let (year, month) = (year? - i64::from(month? < 3), (month? + 9) % 12);
        let days =
            365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day? - 1;
        let time = Self((days - EPOCH) * DAY + hour? * 3600 + minute? * 60 + second?);
        // A date that does not exist, such as 30 February, is written back as another.
        (time.to_string().strip_suffix('Z') == Some(whole)).then_some(time)
    }

    /// The year, the month from 1, and the day from 1.
    pub fn date(self) -> (i64, i64, i64) {
        let days = self.0.div_euclid(DAY) + EPOCH;
        let (era, of_era) = (days.div_euclid(ERA), days.rem_euclid(ERA));
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let from_march = (5 * of_year + 2) / 153;
        let month = (from_march + 2) % 12 + 1;
        (era * 400 + year + i64::from(month < 3), month, of_year - (153 * from_march + 2) / 5 + 1)
    }

    /// "09:05"
    pub fn clock(self) -> String {
        let minutes = self.0.rem_euclid(DAY) / 60;
        format!("{:02}:{:02}", minutes / 60, minutes % 60)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.date();
        write!(f, "{year:04}-{month:02}-{day:02}T{}:{:02}Z", self.clock(), self.0.rem_euclid(60))
    }
}

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("a time is written like 2027-01-31T09:00:00Z")
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_moments_are_read_and_written() {
        for (text, seconds) in [
            ("1970-01-01T00:00:00Z", 0),
            ("2000-02-29T23:59:59Z", 951_868_799),
            ("2027-01-01T00:00:00Z", 1_798_761_600),
        ] {
            assert_eq!(Time::parse(text), Some(Time(seconds)));
            assert_eq!(Time(seconds).to_string(), text);
        }
        assert_eq!(Time::parse("1970-01-01T00:00:01.75Z"), Some(Time(1)));
    }

    #[test]
    fn every_day_of_two_centuries_survives_being_written() {
        for time in (0..73_000).map(|day| Time(day * DAY + day % DAY)) {
            assert_eq!(Time::parse(&time.to_string()), Some(time));
        }
    }

    #[test]
    fn what_is_no_moment_is_refused() {
        for text in ["", "Z", "soon", "2027-02-30T00:00:00Z", "2027-13-01T00:00:00Z", "2027-01-01"]
        {
            assert_eq!(Time::parse(text), None, "{text}");
        }
    }
}

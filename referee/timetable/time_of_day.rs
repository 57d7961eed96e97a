//! A roster's `start`.

use std::{
    str::FromStr,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::Deserialize;

const HOUR: u32 = 3600;
const DAY: u32 = 24 * HOUR;

/// Seconds after midnight in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct TimeOfDay(u32);

impl TimeOfDay {
    pub fn next_after(self, now: SystemTime) -> SystemTime {
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let today = now - now % u64::from(DAY) + u64::from(self.0);
        UNIX_EPOCH + Duration::from_secs(if today > now { today } else { today + u64::from(DAY) })
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refuse = |cause: &str| format!("`start` is \"{}\", which {cause}", text.trim());
        let plain = text.to_lowercase().replace('−', "-").replace(char::is_whitespace, "");
        let plain = plain.replace("a.m.", "am").replace("p.m.", "pm");
        let (time, zone) = split_time(&plain);
        let time = time.ok_or_else(|| refuse("is not a time of day, such as \"09:00 UTC\""))?;
        if zone.is_empty() {
            return Err(refuse("names no zone: add UTC, or an offset such as UTC+9"));
        }
        let offset = offset_of(zone).ok_or_else(|| {
            refuse(if zone.contains(|it: char| it.is_ascii_digit()) {
                "is not one time of day and an offset of up to 14 hours, such as \"18:00 UTC+9\""
            } else {
                "names a zone that may be ambiguous or have summer time: give UTC, or an offset \
                 such as UTC-5"
            })
        })?;
        Ok(Self((time + DAY - offset) % DAY))
    }
}

impl TryFrom<toml::Value> for TimeOfDay {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

/// The seconds after midnight that a text begins with, and the rest of it.
fn split_time(text: &str) -> (Option<u32>, &str) {
    let end = text.find(|it: char| !it.is_ascii_digit() && it != ':').unwrap_or(text.len());
    let (time, rest) = (seconds_in(&text[..end]), &text[end..]);
    let half_day = [("am", 0), ("pm", DAY / 2)].into_iter().find_map(|(word, from)| {
        rest.strip_prefix(word).filter(|_| !rest.starts_with("america")).map(|zone| (from, zone))
    });
    match half_day {
        Some((from, zone)) => {
            let time = time.filter(|time| (HOUR..13 * HOUR).contains(time));
            (time.map(|time| from + time % (DAY / 2)), zone)
        }
        None => (time.filter(|&time| time <= DAY), rest),
    }
}

/// Of `9`, `09:30`, `0930` or `09:30:15`.
fn seconds_in(text: &str) -> Option<u32> {
    let parts = match text.split_at_checked(2) {
        Some((hours, minutes)) if text.len() == 4 && !text.contains(':') => vec![hours, minutes],
        _ => Vec::from_iter(text.split(':')),
    };
    let seconds = |(at, part): (usize, &str)| {
        let is_well_formed = part.len() == 2 || (at == 0 && part.len() == 1);
        let number = part.parse::<u32>().ok().filter(|&number| is_well_formed && number < 60)?;
        Some(number * [HOUR, 60, 1].get(at)?)
    };
    parts.into_iter().enumerate().map(seconds).sum()
}

/// How far a zone is ahead of UTC, within a day. Japan has no summer time, and its name no other meaning.
fn offset_of(zone: &str) -> Option<u32> {
    let offset = zone.strip_prefix("utc").or(zone.strip_prefix("gmt")).unwrap_or(zone);
    let size = |text| seconds_in(text).filter(|&size| size <= 14 * HOUR);
    match offset {
        "" | "z" => Some(0),
        "jst" => Some(9 * HOUR),
        _ => match offset.split_at_checked(1)? {
            ("+", ahead) => size(ahead),
            ("-", behind) => size(behind).map(|size| (DAY - size) % DAY),
            _ => None,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_means_the_same_however_it_is_typed() {
        let nine = "09:00 UTC|9:00 utc| 09:00:00Z |0900Z|9 UTC|9am GMT|9:00 A.M. UTC|18:00 JST|\
            18:00+09:00|6 PM UTC+9|14:30 +0530|4:00 GMT-5|04:00 UTC−05:00|23:00 UTC+14|21:00 -12";
        for text in nine.split('|') {
            assert_eq!(text.parse(), Ok(TimeOfDay(9 * HOUR)), "{text}");
        }
        for (text, hours) in [("12am UTC", 0), ("12pm UTC", 12), ("24:00 UTC", 0), ("1 JST", 16)] {
            assert_eq!(text.parse(), Ok(TimeOfDay(hours * HOUR)), "{text}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (texts, cause) in [
            ("09:00|9am", "names no zone"),
            ("09:00 EST|9:00 Europe/London|9:00 America/New_York|9:00 日本", "summer time"),
            ("|noon|25:00 UTC|9:60 UTC|9:5 UTC|13pm UTC|0am UTC|1:00:00:00Z", "not a time of day"),
            ("09:00 UTC+15|09:00 UTC, 21:00 UTC|9.30 UTC|2030-03-01T09:00:00Z", "time of day"),
        ] {
            for text in texts.split('|') {
                let refusal = text.parse::<TimeOfDay>().unwrap_err();
                assert!(refusal.contains(cause), "{refusal}");
            }
        }
    }
}

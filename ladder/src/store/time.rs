//! Times, as the database holds them and as they are shown.

use std::fmt;

use cookie::time::OffsetDateTime;
use rusqlite::types::{FromSql, FromSqlResult, ValueRef};
use serde::{Serialize, Serializer};

/// The first and last seconds that RFC 3339 can write, in the years 0 and 9999.
const SECONDS: [i64; 2] = [-62_167_219_200, 253_402_300_799];

/// It is written in RFC 3339, even if a wrong clock put it before 1970.
#[derive(Clone, Copy)]
pub struct Time(OffsetDateTime);

impl FromSql for Time {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let seconds = value.as_i64()?.clamp(SECONDS[0], SECONDS[1]);
        Ok(Self(OffsetDateTime::from_unix_timestamp(seconds).expect("it was clamped")))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hour, minute, second) = self.0.to_hms();
        write!(f, "{}T{hour:02}:{minute:02}:{second:02}Z", self.0.date())
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

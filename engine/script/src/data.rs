//! A state, a view or a move.

use std::fmt;

use gyoji_core::{Json, try_canonical};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Value, value::RawValue};

use crate::limits;

/// JSON that a log can hold, in canonical form. So equal values are equal text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Data(String);

impl Data {
    /// `None` if it is not JSON, or holds what no log may.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        try_canonical(serde_json::from_str::<&RawValue>(text).ok()?).map(Self)
    }

    /// `None` if it holds a fraction or a huge number, or is nested too deeply.
    pub fn of(value: &Value) -> Option<Self> {
        (nesting(value) <= limits::NESTING).then(|| try_canonical(value).map(Self))?
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn is_null(&self) -> bool {
        self.0 == "null"
    }

    pub fn to_value(&self) -> Value {
        serde_json::from_str(&self.0).unwrap_or_default()
    }

    pub(crate) fn nesting(&self) -> usize {
        nesting(&self.to_value())
    }

    /// `None` unless it is a list.
    pub(crate) fn items(&self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> = serde_json::from_str(&self.0).ok()?;
        Some(items.into_iter().map(|item| Self(item.get().into())).collect())
    }
}

fn nesting(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(nesting).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(nesting).max().unwrap_or(0),
        _ => 0,
    }
}

impl From<Json<'_>> for Data {
    fn from(json: Json<'_>) -> Self {
        Self(json.text().into())
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let raw: &RawValue = serde_json::from_str(&self.0).map_err(ser::Error::custom)?;
        raw.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::of(&Value::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("it has a fraction, or is nested too deeply"))
    }
}

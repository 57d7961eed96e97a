//! Reduces a JSON Schema to what a provider accepts. The result only ever allows more, and the
//! game checks each reply itself, so nothing is lost but guidance.

use serde_json::{Map, Value, json};

use super::{endpoint::Endpoint, provider::Provider};

const LENGTHS: [&str; 2] = ["minLength", "maxLength"];
const BOUNDS: [&str; 6] =
    ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems"];

/// Gemini unrolls a bounded list, and refuses a schema that then grows large.
const UNROLLED_MAX: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// For servers that turn a schema into a grammar. Lengths keep a small model from rambling.
    Whole,
    /// OpenAI, Azure and Gemini.
    NoLengths,
    /// The least that any takes. OpenRouter is among them, since it may pass the schema to anyone.
    NoBounds,
}

impl Dialect {
    pub fn of(endpoint: &Endpoint) -> Self {
        match endpoint.provider {
            Provider::Anthropic
            | Provider::OpenRouter
            | Provider::Xai
            | Provider::Groq
            | Provider::Mistral => Self::NoBounds,
            Provider::Gemini | Provider::Azure => Self::NoLengths,
            Provider::OpenAi if endpoint.official => Self::NoLengths,
            _ => Self::Whole,
        }
    }

    /// Members keep their order, which is the order in which the model writes them.
    pub fn reduce(self, schema: &Value) -> Value {
        let Some(members) = schema.as_object().filter(|_| self != Self::Whole) else {
            return schema.clone();
        };
        let kept = members.iter().filter_map(|(keyword, value)| self.member(keyword, value));
        kept.map(|(keyword, value)| (keyword.to_owned(), value)).collect::<Map<_, _>>().into()
    }

    fn member<'a>(self, keyword: &'a str, value: &Value) -> Option<(&'a str, Value)> {
        let unbounded = self == Self::NoBounds;
        Some(match (keyword, value) {
            _ if LENGTHS.contains(&keyword) || keyword == "pattern" => return None,
            _ if unbounded && BOUNDS.contains(&keyword) => return None,
            ("maxItems", _) if value.as_u64() > Some(UNROLLED_MAX) => return None,
            ("minItems", _) if unbounded => (keyword, value.as_u64()?.min(1).into()),
            ("const", _) => ("enum", json!([value])),
            ("items", _) => (keyword, self.reduce(value)),
            ("anyOf" | "oneOf", Value::Array(choices)) => {
                ("anyOf", choices.iter().map(|choice| self.reduce(choice)).collect())
            }
            ("properties" | "$defs", Value::Object(named)) => {
                (keyword, named.iter().map(|(name, one)| (name, self.reduce(one))).collect())
            }
            _ => (keyword, value.clone()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_are_reduced_but_members_named_like_them_stay() {
        let schema = json!({"properties": {
            "pattern": {"oneOf": [{"const": 1}, {"maxLength": 3, "pattern": "a"}]},
            "maximum": {"minItems": 5, "maxItems": 5, "items": {"minimum": 0}},
        }});
        let reduced = json!({"properties": {
            "pattern": {"anyOf": [{"enum": [1]}, {}]},
            "maximum": {"minItems": 1, "items": {}},
        }});
        assert_eq!(Dialect::NoBounds.reduce(&schema).to_string(), reduced.to_string());
        assert_eq!(Dialect::Whole.reduce(&schema), schema);
        let lists = json!({"maxItems": 64, "items": {"maxItems": 5}});
        assert_eq!(Dialect::NoLengths.reduce(&lists), json!({"items": {"maxItems": 5}}));
    }
}

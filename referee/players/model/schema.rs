//! Reduces a JSON Schema to what a provider accepts. The game checks each reply itself, so nothing
//! is lost but guidance.

use serde_json::{Map, Value, json};

use super::{endpoint::Endpoint, provider::Provider};

const LENGTHS: [&str; 2] = ["minLength", "maxLength"];
const BOUNDS: [&str; 6] =
    ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxItems"];
/// A script's author may write these, which hosted providers refuse.
const UNUSUAL: [&str; 12] = [
    "$comment",
    "$id",
    "$schema",
    "allOf",
    "default",
    "deprecated",
    "examples",
    "format",
    "maxProperties",
    "minProperties",
    "not",
    "uniqueItems",
];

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

    /// `None` if the provider would refuse it, or hold the model to fewer moves than it allows.
    pub fn fit(self, schema: &Value) -> Option<Value> {
        let mut reduced = self.reduce(schema);
        (self == Self::Whole || close(&mut reduced)).then_some(reduced)
    }

    /// Members keep their order, which is the order in which the model writes them.
    fn reduce(self, schema: &Value) -> Value {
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
            _ if UNUSUAL.contains(&keyword) => return None,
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

/// Hosted providers take a schema only if each value has a type, and each object has exactly the
/// members that it names. This writes out what is only implied, and says whether that is enough.
fn close(schema: &mut Value) -> bool {
    let Some(own) = schema.as_object_mut() else { return false };
    if let Some(Value::Array(choices)) = own.get_mut("anyOf") {
        return choices.iter_mut().all(close) && !own.contains_key("properties");
    }
    if let Some(Value::Array(values)) = own.get("enum") {
        let mut types = Vec::from_iter(values.iter().map(plain_type));
        types.dedup();
        return match types[..] {
            [Some(only)] => {
                own.entry("type").or_insert(only.into());
                true
            }
            _ => own.contains_key("type") && !types.contains(&None),
        };
    }
    let required = own.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    if let Some(Value::Object(members)) = own.get_mut("properties") {
        let is_closed =
            members.iter_mut().all(|(name, it)| required.contains(&json!(name)) && close(it));
        own.entry("type").or_insert("object".into());
        return is_closed && own.entry("additionalProperties").or_insert(false.into()) == false;
    }
    match own.get("type").map(Value::to_string) {
        Some(types) if types.contains("array") => {
            !own.contains_key("prefixItems") && own.get_mut("items").is_some_and(close)
        }
        Some(types) => !types.contains("object"),
        None => own.contains_key("$ref"),
    }
}

fn plain_type(value: &Value) -> Option<&'static str> {
    match value {
        Value::Null => Some("null"),
        Value::Bool(_) => Some("boolean"),
        Value::Number(_) => Some("integer"),
        Value::String(_) => Some("string"),
        Value::Array(_) | Value::Object(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loose_schema_is_closed_or_else_not_sent() {
        let loose = json!({"properties": {"act": {"enum": ["C", "D"], "default": "C"}}, "required": ["act"]});
        let closed = json!({
            "properties": {"act": {"enum": ["C", "D"], "type": "string"}},
            "required": ["act"],
            "type": "object",
            "additionalProperties": false,
        });
        assert_eq!(Dialect::NoLengths.fit(&loose), Some(closed));
        for open in [
            json!({"type": "object", "properties": {"say": {"type": "string"}}}),
            json!({"type": "object"}),
            json!({"type": "array"}),
            json!({"enum": [{"bid": 1}]}),
            json!({"anyOf": [{"type": "string"}, {}]}),
        ] {
            assert_eq!(
                [Dialect::NoBounds.fit(&open), Dialect::Whole.fit(&open)],
                [None, Some(open)]
            );
        }
    }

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

//! The format as a JSON Schema, for editors. It is stricter than the reader: it marks unknown keys.

use serde_json::{Map, Value, json};

use super::{
    format::FORMAT,
    shape::{Field, Shape, Variant},
};

pub fn schema() -> Value {
    let like = |name| describe(&Shape::Like(name));
    let has = |keys: &[&str]| Vec::from_iter(keys.iter().map(|key| json!({ "required": [key] })));
    let own_keys = ["name", "profile", "stats", "skills", "inventory", "attributes", "taboos"];
    let definitions = FORMAT.iter().map(|(name, shape)| (*name, describe(shape)));
    // YAML reads an unquoted `7` or `true` as other than text, but the reader keeps its spelling.
    let text = ("text", json!({ "type": ["string", "number", "boolean", "null"] }));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A Gyoji scenario, package or character",
        "description": "Written by `gyoji check --schema`.",
        "if": { "required": ["entry"] },
        "then": like("package"),
        "else": {
            "if": { "anyOf": has(&own_keys), "not": { "anyOf": has(&["start", "locations"]) } },
            "then": like("character"),
            "else": like("scenario"),
        },
        "definitions": Value::from_iter(definitions.chain([text])),
    })
}

fn describe(shape: &Shape) -> Value {
    match shape {
        Shape::Text | Shape::Name(_) => describe(&Shape::Like("text")),
        Shape::Number(i32::MIN, i32::MAX) => json!({ "type": "integer" }),
        Shape::Number(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Word(words, _) => json!({ "enum": words }),
        Shape::List(of) => json!({ "type": ["array", "null"], "items": describe(of) }),
        Shape::Map(_, of) => {
            json!({ "type": ["object", "null"], "additionalProperties": describe(of) })
        }
        Shape::Record(fields) => record(fields, None),
        Shape::Tagged(tag, variants) => tagged(tag, variants),
        Shape::Short(fields) => {
            json!({ "anyOf": [describe(&fields[0].shape), record(fields, None)] })
        }
        Shape::Like(name) => json!({ "$ref": format!("#/definitions/{name}") }),
        Shape::Skipped => json!({}),
        Shape::Lacking(_) => json!({ "enum": [null, false, {}, []] }),
    }
}

fn record(fields: &[Field], tag: Option<&str>) -> Value {
    let mut properties = Map::from_iter(tag.map(|tag| (tag.into(), json!({}))));
    for Field { key, shape, about, is_required } in fields {
        let mut property = describe(shape);
        let takes_no_null =
            matches!(shape, Shape::Number(..) | Shape::Bool | Shape::Word(..) | Shape::Like(_))
                || property["type"] == "object";
        if !is_required && takes_no_null {
            property = json!({ "anyOf": [property, { "type": "null" }] });
        }
        property["description"] = match shape {
            Shape::Skipped => format!("Skipped with a warning: Gyoji does without {about}."),
            Shape::Lacking(_) => format!("Refused: Gyoji does not play {about}."),
            _ => about.to_string(),
        }
        .into();
        properties.insert(key.to_string(), property);
    }
    let required = Vec::from_iter(fields.iter().filter(|it| it.is_required).map(|it| it.key));
    json!({
        "type": if required.is_empty() { json!(["object", "null"]) } else { json!("object") },
        "properties": properties,
        "patternProperties": { "^x-": {} },
        "additionalProperties": false,
        "required": required,
    })
}

fn tagged(tag: &str, variants: &[Variant]) -> Value {
    let played = || variants.iter().filter_map(|one| Some((one, one.fields.as_ref()?)));
    let names = played().map(|(one, _)| json!({ "const": one.name, "description": one.about }));
    let cases = played().map(|(one, fields)| {
        json!({
            "if": { "properties": { tag: { "const": one.name } }, "required": [tag] },
            "then": record(fields, Some(tag)),
        })
    });
    json!({
        "type": "object",
        "required": [tag],
        "properties": { tag: { "anyOf": Value::from_iter(names) } },
        "allOf": Value::from_iter(cases),
    })
}

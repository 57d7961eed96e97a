//! The form that a JSON Schema is shown as. It only helps: the referee judges whatever comes of it.

use serde_json::{Map, Value};

/// A schema that would need more fields than this has the rest written as JSON.
const FIELDS_MAX: usize = 60;
const ITEMS_MAX: u64 = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Choice(Vec<Value>),
    Flag,
    Number {
        least: Option<i64>,
        most: Option<i64>,
    },
    Text {
        most: Option<u64>,
    },
    Object(Vec<Member>),
    List {
        item: Box<Field>,
        least: usize,
        most: usize,
    },
    Either(Vec<Field>),
    Json,
    /// A form that the schema gives a title or a description.
    Named(String, Box<Field>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: String,
    pub is_required: bool,
    pub description: Option<String>,
    pub field: Field,
}

impl Field {
    pub fn of_schema(schema: &Value) -> Self {
        named(schema, &mut { FIELDS_MAX })
    }

    /// For an option, which has only a default.
    pub fn like(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Flag,
            Value::Number(_) => Self::Number { least: None, most: None },
            Value::String(_) => Self::Text { most: None },
            _ => Self::Json,
        }
    }

    /// The forms that it may take.
    pub fn alternatives(self) -> Vec<Self> {
        if let Self::Either(forms) = self { forms } else { vec![self] }
    }
}

/// Fixed values name themselves, and so do the forms of a choice among forms.
fn named(schema: &Value, budget: &mut usize) -> Field {
    match (read(schema, budget), schema["title"].as_str().or(schema["description"].as_str())) {
        (field @ (Field::Choice(_) | Field::Either(_)), _) | (field, None) => field,
        (field, Some(name)) => Field::Named(name.into(), field.into()),
    }
}

/// `budget` is how many more fields there may be.
fn read(schema: &Value, budget: &mut usize) -> Field {
    let Some(left) = budget.checked_sub(1) else { return Field::Json };
    *budget = left;
    if let Some(only) = schema.get("const") {
        return Field::Choice(vec![only.clone()]);
    }
    if let Some(values) = schema["enum"].as_array() {
        return Field::Choice(values.clone());
    }
    let forms = schema["anyOf"].as_array().or(schema["oneOf"].as_array());
    match (&schema["type"], forms) {
        // Beside properties, the forms only say which of those are needed.
        (_, Some(forms)) if schema.get("properties").is_none() => {
            either(forms.iter().map(|form| named(form, budget)).collect())
        }
        (Value::Array(names), _) => {
            either(names.iter().map(|name| of_type(name.as_str(), schema, budget)).collect())
        }
        (name, _) => {
            of_type(name.as_str().or(schema.get("properties").and(Some("object"))), schema, budget)
        }
    }
}

/// Fixed values become one choice, however the schema divides them.
fn either(forms: Vec<Field>) -> Field {
    let (mut values, mut others) = (Vec::new(), Vec::new());
    for form in forms.into_iter().flat_map(Field::alternatives) {
        match form {
            Field::Choice(more) => values.extend(more),
            other if others.contains(&other) => {}
            other => others.push(other),
        }
    }
    let choice = (!values.is_empty()).then_some(Field::Choice(values));
    let mut forms = Vec::from_iter(choice.into_iter().chain(others));
    if forms.len() > 1 { Field::Either(forms) } else { forms.pop().unwrap_or(Field::Json) }
}

fn of_type(name: Option<&str>, schema: &Value, budget: &mut usize) -> Field {
    let bound = |inclusive, exclusive, step: i64| {
        schema[inclusive].as_i64().or_else(|| Some(Value::as_i64(&schema[exclusive])? + step))
    };
    match (name, schema["properties"].as_object()) {
        (Some("null"), _) => Field::Choice(vec![Value::Null]),
        (Some("boolean"), _) => Field::Flag,
        (Some("integer" | "number"), _) => Field::Number {
            least: bound("minimum", "exclusiveMinimum", 1),
            most: bound("maximum", "exclusiveMaximum", -1),
        },
        (Some("string"), _) => Field::Text { most: schema["maxLength"].as_u64() },
        (Some("object"), Some(properties)) => members(properties, &schema["required"], budget),
        (Some("array"), _)
            if schema["items"].is_object() && schema.get("prefixItems").is_none() =>
        {
            let least = schema["minItems"].as_u64().unwrap_or(0);
            let most = schema["maxItems"].as_u64().unwrap_or(ITEMS_MAX).min(ITEMS_MAX);
            // Each item that must be there is a field too.
            let mut share = *budget / least.clamp(1, ITEMS_MAX) as usize;
            let item = read(&schema["items"], &mut share).into();
            *budget = share;
            if least > most {
                Field::Json
            } else {
                Field::List { item, least: least as usize, most: most as usize }
            }
        }
        _ => Field::Json,
    }
}

/// Those that are required come first, in the schema's order.
fn members(properties: &Map<String, Value>, required: &Value, budget: &mut usize) -> Field {
    if properties.len() > *budget {
        return Field::Json;
    }
    let place = |name: &str| required.as_array()?.iter().position(|it| it == name);
    let member = |(name, schema): (&String, &Value)| Member {
        name: name.clone(),
        is_required: place(name).is_some(),
        description: schema["description"].as_str().map(String::from),
        field: read(schema, budget),
    };
    let mut members = Vec::from_iter(properties.iter().map(member));
    members.sort_by_key(|member| place(&member.name).unwrap_or(usize::MAX));
    Field::Object(members)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_bet_is_one_choice_and_a_number_however_the_schema_divides_its_forms() {
        let number =
            json!({ "type": "integer", "title": "Raise", "exclusiveMinimum": 3, "maximum": 200 });
        let schema =
            json!({ "anyOf": [{ "const": "fold" }, { "oneOf": [number, { "enum": ["call"] }] }] });
        let forms = [
            Field::Choice(vec![json!("fold"), json!("call")]),
            Field::Named("Raise".into(), Field::Number { least: Some(4), most: Some(200) }.into()),
        ];
        assert_eq!(Field::of_schema(&schema).alternatives(), forms);
    }

    #[test]
    fn an_objects_required_members_come_first_in_their_own_order() {
        let properties =
            json!({ "aside": { "type": "string" }, "bid": { "type": "integer" }, "say": true });
        let schema = json!({ "properties": properties, "required": ["say", "bid"] });
        let Field::Object(members) = Field::of_schema(&schema) else { panic!("it has members") };
        let named = Vec::from_iter(members.iter().map(|it| (&*it.name, it.is_required)));
        assert_eq!(named, [("say", true), ("bid", true), ("aside", false)]);
    }

    #[test]
    fn lists_within_lists_cannot_make_a_form_of_millions_of_fields() {
        fn size(field: &Field) -> usize {
            if let Field::List { item, least, .. } = field { least * size(item) } else { 1 }
        }
        let nest = |items, _| json!({ "type": "array", "minItems": 20, "items": items });
        assert!(
            size(&Field::of_schema(&(0..6).fold(json!({ "type": "string" }), nest)))
                <= 20 * FIELDS_MAX
        );
    }
}

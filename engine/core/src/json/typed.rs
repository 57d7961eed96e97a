//! Typed values from canonical text. That text is sound and has one spelling, so this reads a
//! struct only from an object. Unlike serde_json, it gives a fault as a message with its path, which
//! a verdict can hold as data and a page can translate.

use std::{borrow::Cow, fmt};

use serde::{
    de::{
        self, DeserializeSeed, Deserializer, Expected, IntoDeserializer, MapAccess, SeqAccess,
        Unexpected, Visitor, value::StrDeserializer,
    },
    forward_to_deserialize_any,
};

use super::{Json, scan::plain_length, value_length};
use crate::{Message, text::excerpt};

#[derive(Debug)]
pub(super) struct ReadError {
    /// From the value that was being read to the part that does not fit: ".attacks[0].to".
    pub path: String,
    pub message: Message,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.message.english())
    }
}

impl std::error::Error for ReadError {}

impl From<Message> for ReadError {
    fn from(message: Message) -> Self {
        Self { path: String::new(), message }
    }
}

impl de::Error for ReadError {
    /// Serde hands over nothing but the English of a type's own complaint. Other languages can say
    /// only that the value is not allowed.
    fn custom<T: fmt::Display>(complaint: T) -> Self {
        message!("json.bad_value", "the value is not allowed")
            .with_english(complaint.to_string())
            .into()
    }

    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        message!("json.expected", "expected {expected}", expected = expected.to_string()).into()
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        message!(
            "json.wrong_length",
            "invalid length {length}, expected {expected}",
            length,
            expected = expected.to_string()
        )
        .into()
    }

    fn missing_field(name: &'static str) -> Self {
        message!("json.missing_member", "missing field `{name}`", name).into()
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        message!(
            "json.unknown_member",
            "unknown field `{name}`, expected {known}",
            name,
            known = one_of(known)
        )
        .into()
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        message!(
            "json.unknown_word",
            "unknown variant `{name}`, expected {known}",
            name,
            known = one_of(known)
        )
        .into()
    }
}

fn one_of(names: &[&str]) -> Message {
    let quote = |name: &&str| Message::verbatim(format_args!("`{name}`"));
    let names = Vec::from_iter(names.iter().map(quote));
    match names.len() {
        ..=2 => message!("json.either", "{names| or }", names),
        _ => message!("json.one_of", "one of {names|, }", names),
    }
}

/// A kind of JSON value.
#[derive(Clone, Copy)]
enum Type {
    String,
    Integer,
    List,
    Object,
    Null,
}

fn wrong_type(found: Json<'_>, wanted: Type) -> ReadError {
    let wanted = match wanted {
        Type::String => message!("type.string", "a string"),
        Type::Integer => message!("type.integer", "an integer"),
        Type::List => message!("type.list", "a list"),
        Type::Object => message!("type.object", "an object"),
        Type::Null => Message::verbatim("null"),
    };
    message!(
        "json.wrong_type",
        "invalid type: {found}, expected {wanted}",
        found = excerpt(found.0),
        wanted
    )
    .into()
}

/// The text that is still to be read.
pub(super) struct Reader<'a>(pub &'a str);

impl<'a> Reader<'a> {
    fn value(&mut self) -> Json<'a> {
        let value;
        (value, self.0) = self.0.split_at(value_length(self.0.as_bytes()).unwrap_or(self.0.len()));
        Json(value)
    }

    /// The string that comes next, if one does and it has no escape.
    fn plain_text(&mut self) -> Option<&'a str> {
        let inside = self.0.strip_prefix('"')?;
        let (text, rest) = inside.split_at_checked(plain_length(inside.as_bytes()))?;
        self.0 = rest.strip_prefix('"')?;
        Some(text)
    }

    fn skip(&mut self, word: &str) -> bool {
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    fn text(&mut self) -> Result<Cow<'a, str>, ReadError> {
        if let Some(text) = self.plain_text() {
            return Ok(text.into());
        }
        let value = self.value();
        value.string().map(Cow::Owned).ok_or_else(|| wrong_type(value, Type::String))
    }

    fn scalar<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, ReadError> {
        let value = self.value();
        match (value.integer(), value.0) {
            (Some(integer), _) => visitor.visit_i64(integer),
            (None, word @ ("true" | "false")) => visitor.visit_bool(word == "true"),
            (None, _) => Err(wrong_type(value, Type::Integer)),
        }
    }

    fn inside(&mut self, bracket: &str, wanted: Type) -> Result<Elements<'_, 'a>, ReadError> {
        if !self.skip(bracket) {
            return Err(wrong_type(self.value(), wanted));
        }
        Ok(Elements { reader: self, name: None, index: 0 })
    }
}

macro_rules! scalars {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
            self.scalar(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Reader<'_> {
    type Error = ReadError;

    /// Serde calls this for untagged enums and other types that accept more than one kind of value.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.0.bytes().next() {
            Some(b'"') => self.deserialize_string(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'n') => self.deserialize_unit(visitor),
            _ => self.scalar(visitor),
        }
    }

    scalars!(deserialize_bool deserialize_i32 deserialize_i64 deserialize_u8 deserialize_u32);

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_string(self.text()?.into_owned())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        if self.skip("null") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        if self.skip("null") {
            visitor.visit_unit()
        } else {
            Err(wrong_type(self.value(), Type::Null))
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(self.inside("[", Type::List)?)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_map(self.inside("{", Type::Object)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    /// A logged enum is a word. One that holds values is read through a struct.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        visitor.visit_enum((&*self.text()?).into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        self.value();
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 u16 u64 f32 f64 char str bytes byte_buf unit_struct
        tuple_struct identifier
    }
}

/// What is left of a list or an object.
struct Elements<'r, 'a> {
    reader: &'r mut Reader<'a>,
    name: Option<Cow<'a, str>>,
    /// How many items have been taken.
    index: usize,
}

/// Passes over what a visitor left unread.
impl Drop for Elements<'_, '_> {
    fn drop(&mut self) {
        while self.has_more() {
            self.reader.value();
        }
        self.reader.0 = self.reader.0.get(1..).unwrap_or_default();
    }
}

impl Elements<'_, '_> {
    fn has_more(&mut self) -> bool {
        match self.reader.0.bytes().next() {
            None | Some(b']' | b'}') => return false,
            Some(b',' | b':') => self.reader.0 = &self.reader.0[1..],
            Some(_) => {}
        }
        true
    }

    fn locate(&self, mut error: ReadError) -> ReadError {
        let step = match &self.name {
            Some(name) => format!(".{}", excerpt(name)),
            None => format!("[{}]", self.index - 1),
        };
        error.path.insert_str(0, &step);
        error
    }
}

impl<'de> SeqAccess<'de> for Elements<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, ReadError> {
        if !self.has_more() {
            return Ok(None);
        }
        self.index += 1;
        seed.deserialize(&mut *self.reader).map(Some).map_err(|error| self.locate(error))
    }
}

impl<'de> MapAccess<'de> for Elements<'_, '_> {
    type Error = ReadError;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, ReadError> {
        if !self.has_more() {
            return Ok(None);
        }
        let name = self.reader.text()?;
        seed.deserialize(StrDeserializer::new(self.name.insert(name))).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, ReadError> {
        self.has_more();
        seed.deserialize(&mut *self.reader).map_err(|error| self.locate(error))
    }
}

//! JSON in canonical form, kept as text.
//!
//! Equal values have equal canonical text, so hashing a record and comparing it with the replay
//! need no tree, and memory stays close to the size of the record.

mod diff;
pub(crate) mod scan;
#[cfg(test)]
mod tests;
mod typed;

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};

use crate::{Message, NotHex, text::excerpt};
pub use diff::Authority;
pub(crate) use diff::difference;

/// The most that [`Json::decode`] reads. A typed value needs several times the memory of its text.
pub(crate) const DECODED_BYTES_MAX: usize = 16 << 20;

/// The canonical form of a value.
///
/// # Panics
/// If the value holds what no log may: a float, an integer of 2^53 or more, or 65 levels of nesting.
pub fn canonical<T: Serialize + ?Sized>(value: &T) -> String {
    canonical_of_text(&plain(value))
}

/// As [`canonical`], for a player's value that no rule has checked. `None` if a log cannot hold it.
pub fn try_canonical<T: Serialize + ?Sized>(value: &T) -> Option<String> {
    let text = serde_json::to_string(value).ok()?;
    let scanned = scan::scan_up_to(usize::MAX, text.as_bytes(), 0).ok()?;
    scanned.flaw.is_none().then(|| scanned.text.into_owned())
}

/// Says where `found` first differs from `expected`, if it does.
pub fn mismatch<T: Serialize>(
    path: &str,
    found: &T,
    expected: &T,
    authority: Authority,
) -> Option<Message> {
    Json(&canonical(found)).mismatch(path, expected, authority)
}

/// A value as JSON, with its members in the order in which its type declares them.
pub(crate) fn plain<T: Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).expect("logged types serialise")
}

pub(crate) fn canonical_of_text(text: &str) -> String {
    match scan::scan_up_to(usize::MAX, text.as_bytes(), 0) {
        Ok(scanned) if scanned.flaw.is_none() => scanned.text.into_owned(),
        _ => panic!("a logged type holds a value that the format forbids"),
    }
}

/// A value in canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Json<'a>(pub(crate) &'a str);

impl<'a> Json<'a> {
    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn integer(self) -> Option<i64> {
        self.0.parse().ok()
    }

    pub fn string(self) -> Option<String> {
        let inner = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if !inner.contains('\\') {
            return Some(inner.into());
        }
        // The wasm holds the parser of `Value` anyway, and a second parser for `String` would add
        // to its size.
        match serde_json::from_str(self.0) {
            Ok(serde_json::Value::String(text)) => Some(text),
            _ => None,
        }
    }

    /// An array's items. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Json<'a>> {
        Parts(self.0.strip_prefix('[').unwrap_or_default())
    }

    /// An object's members, with their names still escaped. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Json<'a>)> {
        let mut parts = Parts(self.0.strip_prefix('{').unwrap_or_default());
        std::iter::from_fn(move || {
            let (name, value) = (parts.next()?.0, parts.next()?);
            Some((&name[1..name.len() - 1], value))
        })
    }

    pub fn get(self, name: &str) -> Option<Json<'a>> {
        self.members().find(|&(found, _)| found == name).map(|(_, value)| value)
    }

    /// The values of an object that has exactly these members, which are in canonical order.
    pub(crate) fn exactly<const N: usize>(self, names: [&str; N]) -> Option<[Self; N]> {
        let mut values = [self; N];
        self.fill(&names, &mut values).then_some(values)
    }

    /// It is not generic, so that a page holds it once.
    fn fill(self, names: &[&str], values: &mut [Self]) -> bool {
        let mut members = self.members();
        for (&name, value) in names.iter().zip(values) {
            match members.next() {
                Some((found, member)) if found == name => *value = member,
                _ => return false,
            }
        }
        members.next().is_none()
    }

    /// As [`mismatch`].
    pub fn mismatch(
        self,
        path: &str,
        expected: &impl Serialize,
        authority: Authority,
    ) -> Option<Message> {
        Some(difference(path, self, &plain(expected))?.against(authority))
    }

    /// Reads a typed value. `path` names this value in messages.
    ///
    /// Serde forgives a missing `null` and an unknown member. The format forgives neither, so the
    /// value must also write back as the same text.
    pub fn decode<T: Serialize + DeserializeOwned>(self, path: &str) -> Result<T, Message> {
        self.decode_with(path, Ok)
    }

    /// As [`Json::decode`], for a type that is made from a plainer one. Serde's own `try_from` would
    /// keep only the English of a fault.
    pub fn decode_with<Raw: DeserializeOwned, T: Serialize>(
        self,
        path: &str,
        convert: impl FnOnce(Raw) -> Result<T, Message>,
    ) -> Result<T, Message> {
        if self.0.len() > DECODED_BYTES_MAX {
            return Err(too_large_to_decode(path));
        }
        let raw = Raw::deserialize(&mut typed::Reader(self.0))
            .map_err(|error| wrong_form(&format!("{path}{}", error.path), error.message))?;
        let value = convert(raw).map_err(|fault| wrong_form(path, fault))?;
        self.mismatch(path, &value, Authority::Format).map_or(Ok(value), Err)
    }

    pub(crate) fn hex<T: FromStr<Err = NotHex>>(self, path: &str) -> Result<T, Message> {
        let digits = self.0.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let parsed = digits.unwrap_or_default().parse();
        parsed.map_err(|NotHex { digits }| {
            message!(
                "json.not_hex",
                "{path} is {found}: expected {digits} lower-case hex digits",
                path,
                found = excerpt(self.0),
                digits
            )
        })
    }
}

pub(crate) fn too_large_to_decode(path: &str) -> Message {
    message!(
        "json.too_large",
        "{path} takes more than {most} MiB",
        path,
        most = DECODED_BYTES_MAX >> 20
    )
}

fn wrong_form(path: &str, fault: Message) -> Message {
    message!("json.wrong_form", "{path} has the wrong form: {fault}", path, fault = fault.excerpt())
}

/// The values, and names, that follow an opening bracket.
struct Parts<'a>(&'a str);

impl<'a> Iterator for Parts<'a> {
    type Item = Json<'a>;

    fn next(&mut self) -> Option<Json<'a>> {
        let length = value_length(self.0.as_bytes()).filter(|&length| length > 0)?;
        let part = Json(&self.0[..length]);
        self.0 = self.0.get(length + 1..).unwrap_or_default();
        Some(part)
    }
}

/// The length of the value at the start of `text`, judged by its brackets and quotes alone.
fn value_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match *text.get(at)? {
            b'"' => {
                at += 1;
                loop {
                    at += scan::plain_length(text.get(at..)?);
                    match *text.get(at)? {
                        b'"' => break,
                        byte => at += 1 + usize::from(byte == b'\\'),
                    }
                }
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' | b',' | b':' if depth == 0 => return Some(at),
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

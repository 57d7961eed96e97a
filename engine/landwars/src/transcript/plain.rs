//! Reads a reply that is strict JSON of exactly a sheet's members, as a program writes it, several
//! times as fast as the reader that forgives a model's slips. A verifier never uses it.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{Attitude, Message, Move, Reinforcement, Sheet};

/// The sheet and any memory. If they are legal, [`read`](super::read) finds the same.
pub fn read(text: &str) -> Option<(Sheet, Option<String>)> {
    let Object(PlainSheet { strategy, reinforce, attacks, fortify, messages, attitudes, memory }) =
        serde_json::from_str(text).ok()?;
    let march = |PlainMove { from, to, troops }| Move { from, to, troops };
    let sheet = Sheet {
        strategy,
        reinforce: each(reinforce, |PlainReinforcement { cell, troops }| Reinforcement {
            cell,
            troops,
        }),
        attacks: each(attacks, march),
        fortify: fortify.map(|Object(order)| march(order)),
        messages: each(messages, |PlainMessage { to, text }| Message { to, text }),
        attitudes: each(attitudes, |PlainAttitude { seat, score, reason }| Attitude {
            seat,
            score,
            reason,
        }),
    };
    Some((sheet, memory))
}

fn each<T, U>(items: Vec<Object<T>>, convert: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(|Object(item)| convert(item)).collect()
}

// The sheet's own types pass over an unknown member, in which the other reader could find a slip.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainSheet {
    strategy: String,
    #[serde(default)]
    reinforce: Vec<Object<PlainReinforcement>>,
    #[serde(default)]
    attacks: Vec<Object<PlainMove>>,
    fortify: Option<Object<PlainMove>>,
    #[serde(default)]
    messages: Vec<Object<PlainMessage>>,
    attitudes: Vec<Object<PlainAttitude>>,
    memory: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainReinforcement {
    cell: i64,
    troops: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMove {
    from: i64,
    to: i64,
    troops: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainMessage {
    to: i64,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainAttitude {
    seat: i64,
    score: i64,
    reason: String,
}

/// Serde would also take a list of a struct's values, which the other reader rejects.
struct Object<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectVisitor(PhantomData))
    }
}

struct ObjectVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<T> {
    type Value = Object<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<Object<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(members)).map(Object)
    }
}

#[cfg(test)]
mod tests {
    use gyoji_core::{Finish, Reply, Seed, Usage};

    use crate::transcript::{Version, reader};

    const SHEET: &str = r#"{"strategy":"Go \"on\" é\u00e9\ud83d\ude00 <think> // #","reinforce":[{"cell":1,"troops":6}],
        "attacks":[{"from":1,"to":0,"troops":8}],"fortify":{"from":2,"to":3,"troops":1},
        "messages":[{"to":1,"text":"'Hi'"}],"attitudes":[{"seat":1,"score":-5,"reason":"{}"}],"memory":"m"}"#;

    /// Whether the text is plain. If so, both readers must find the same in it.
    fn is_plain(text: &str) -> bool {
        let Some(found) = super::read(text) else { return false };
        let reply = Reply::new(text.into(), Finish::Complete, Usage::default());
        let parsed =
            reader::read(Version::Third, &reply).unwrap_or_else(|why| panic!("{text}: {why}"));
        assert_eq!(found, (parsed.sheet, parsed.memory), "{text}");
        true
    }

    #[test]
    fn whatever_the_other_reader_might_take_otherwise_is_not_plain() {
        assert!(is_plain(SHEET));
        assert!(is_plain(r#" {"strategy":"","attitudes":[],"fortify":null,"memory":null} "#));
        for (old, new) in [
            (r#"{"cell":1,"troops":6}"#, "[1,6]"),
            (r#""cell":1"#, r#""cell":1,"cell":2"#),
            (r#""cell":1"#, r#""cell":1,"x":1,"x":2"#),
            (r#""cell":1"#, r#""cell":1.0"#),
            (r#""memory":"m"}"#, r#""memory":"m"} {"strategy":"other"}"#),
            (r"\ude00", ""),
        ] {
            assert!(!is_plain(&SHEET.replace(old, new)), "{new}");
        }
    }

    #[test]
    fn a_damaged_sheet_that_is_still_plain_is_read_alike() {
        let pieces = [
            "\"", "'", "\\", "“", "{", "}", "[", "]", ",", " ", "\n", "-", "7", "#", "/*",
            "</think>", "",
        ];
        let mut dice = Seed::from_text("plain").key(0).stream(0);
        let mut damaged = || {
            let at = SHEET.floor_char_boundary(dice.below(SHEET.len() as u32) as usize);
            let end = SHEET.ceil_char_boundary(at + dice.below(2) as usize);
            [&SHEET[..at], dice.choose(&pieces).unwrap(), &SHEET[end..]].concat()
        };
        let plain = (0..5000).filter(|_| is_plain(&damaged())).count();
        assert!((500..4500).contains(&plain), "{plain}");
    }
}

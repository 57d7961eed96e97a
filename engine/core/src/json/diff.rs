//! Says where in a value something went wrong.

use super::{Json, canonical_of_text};
use crate::{Message, text::excerpt};

/// Where an expected value comes from.
#[derive(Clone, Copy, Debug)]
pub enum Authority {
    Format,
    Rules,
    PreviousGame,
    RulesAndReply,
    Replies,
}

impl Authority {
    fn message(self) -> Message {
        match self {
            Self::Format => message!("authority.format", "the format has"),
            Self::Rules => message!("authority.rules", "the rules give"),
            Self::PreviousGame => message!("authority.previous_game", "the game before gives"),
            Self::RulesAndReply => {
                message!("authority.rules_and_reply", "the rules and the recorded reply give")
            }
            Self::Replies => message!("authority.replies", "the recorded replies give"),
        }
    }
}

/// The first place at which a logged value is not the expected one.
pub(crate) struct Difference {
    path: String,
    /// The `seat` member of the innermost object that has one: the expected, or else the found.
    pub seat: Option<i64>,
    found: Option<String>,
    expected: Option<String>,
}

impl Difference {
    pub fn against(&self, authority: Authority) -> Message {
        let (path, authority) = (&self.path, authority.message());
        match (&self.found, &self.expected) {
            (Some(found), Some(expected)) => message!(
                "mismatch.differs",
                "{path} is {found} in the log, but {authority} {expected}",
                path,
                found,
                authority,
                expected
            ),
            (Some(found), None) => message!(
                "mismatch.extra",
                "{path} is {found} in the log, but {authority} nothing there",
                path,
                found,
                authority
            ),
            (None, expected) => message!(
                "mismatch.missing",
                "{path} is missing in the log, but {authority} {expected}",
                path,
                authority,
                expected = expected.as_deref().unwrap_or_default()
            ),
        }
    }
}

/// Compares a logged value with `expected`, whose members may be in any order.
pub(crate) fn difference(path: &str, found: Json<'_>, expected: &str) -> Option<Difference> {
    if found.0 == expected {
        return None;
    }
    let expected = canonical_of_text(expected);
    if found.0 == expected {
        return None;
    }
    let (mut path, mut seat) = (path.to_owned(), None);
    let mut pair = (Some(found), Some(Json(&expected)));
    loop {
        seat = pair.1.or(pair.0).and_then(|value| value.get("seat")?.integer()).or(seat);
        let (Some(found), Some(expected)) = pair else { break };
        let Some((step, inner)) = first_unlike_part(found, expected) else { break };
        path += &step;
        pair = inner;
    }
    let quote = |value: Option<Json<'_>>| value.map(|value| excerpt(value.0));
    Some(Difference { path, seat, found: quote(pair.0), expected: quote(pair.1) })
}

type Pair<'a> = (Option<Json<'a>>, Option<Json<'a>>);

fn first_unlike_part<'a>(found: Json<'a>, expected: Json<'a>) -> Option<(String, Pair<'a>)> {
    if found.is_array() && expected.is_array() {
        let (mut found, mut expected) = (found.items(), expected.items());
        let pairs = std::iter::repeat_with(|| (found.next(), expected.next()));
        let mut pairs = pairs.take_while(|pair| *pair != (None, None)).enumerate();
        pairs.find(|(_, pair)| pair.0 != pair.1).map(|(index, pair)| (format!("[{index}]"), pair))
    } else if found.is_object() && expected.is_object() {
        let mut names = expected.members().chain(found.members()).map(|(name, _)| name);
        let name = names.find(|name| found.get(name) != expected.get(name))?;
        Some((format!(".{}", excerpt(name)), (found.get(name), expected.get(name))))
    } else {
        None
    }
}

//! From a JSON object to a sheet, forgiving the slips that leave no doubt of what was meant.

use gyoji_core::message;
use serde_json::{Map, Value};

use super::Rejection;
use crate::{Attitude, Message, Move, Reinforcement, Sheet, limits};

const FAULTS_LISTED_MAX: usize = 32;
/// No log may hold a number of 2^53 or more.
const MAGNITUDE_MAX: f64 = 9_007_199_254_740_991.0;

/// A sheet that has the right shape, but may not be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedReply {
    pub sheet: Sheet,
    /// `None` if the reply leaves it out, which keeps the old one.
    pub memory: Option<String>,
    /// The texts that were over their limit, and were cut to it.
    pub cut: Vec<String>,
}

pub(super) fn sheet(object: &Map<String, Value>) -> Result<ParsedReply, Rejection> {
    let mut parser = Parser::default();
    let given = |name: &str| object.get(name).filter(|value| !value.is_null());
    let sheet = Sheet {
        strategy: parser.text(given("strategy"), "strategy".into(), limits::STRATEGY),
        reinforce: parser.list(given("reinforce"), "reinforce", |parser, item, path| {
            Reinforcement {
                cell: parser.number(item, path, "cell"),
                troops: parser.number(item, path, "troops"),
            }
        }),
        attacks: parser.list(given("attacks"), "attacks", Parser::march),
        fortify: given("fortify").map(|order| parser.march(order, "fortify")),
        messages: parser.list(given("messages"), "messages", |parser, item, path| Message {
            to: parser.number(item, path, "to"),
            text: parser.text(item.get("text"), format!("{path}.text"), limits::MESSAGE),
        }),
        attitudes: parser.list(given("attitudes"), "attitudes", |parser, item, path| Attitude {
            seat: parser.number(item, path, "seat"),
            score: parser.number(item, path, "score"),
            reason: parser.text(item.get("reason"), format!("{path}.reason"), limits::REASON),
        }),
    };
    let memory =
        given("memory").map(|memory| parser.text(Some(memory), "memory".into(), limits::MEMORY));
    if parser.faults.is_empty() {
        Ok(ParsedReply { sheet, memory, cut: parser.cut })
    } else {
        Err(Rejection::Malformed(parser.faults))
    }
}

/// After a fault its methods return placeholders, so that every fault of a reply is listed at once.
#[derive(Default)]
struct Parser {
    faults: Vec<gyoji_core::Message>,
    cut: Vec<String>,
}

impl Parser {
    fn fault(&mut self, path: &str, found: Option<&Value>, wanted: gyoji_core::Message) {
        if self.faults.len() < FAULTS_LISTED_MAX {
            self.faults.push(match found {
                Some(_) => {
                    message!("landwars.reply.wrong_type", "{path} must be {wanted}", path, wanted)
                }
                None => message!(
                    "landwars.reply.missing",
                    "{path} is missing, and must be {wanted}",
                    path,
                    wanted
                ),
            });
        }
    }

    fn list<T>(
        &mut self,
        value: Option<&Value>,
        name: &str,
        read: fn(&mut Self, &Value, &str) -> T,
    ) -> Vec<T> {
        let items = match value {
            None => &[],
            Some(Value::Array(items)) => &items[..],
            Some(item) => std::slice::from_ref(item),
        };
        items
            .iter()
            .enumerate()
            .map(|(index, item)| read(self, item, &format!("{name}[{index}]")))
            .collect()
    }

    fn march(&mut self, item: &Value, path: &str) -> Move {
        Move {
            from: self.number(item, path, "from"),
            to: self.number(item, path, "to"),
            troops: self.number(item, path, "troops"),
        }
    }

    fn number(&mut self, item: &Value, path: &str, name: &str) -> i64 {
        let value = item.get(name);
        let number = match value {
            Some(Value::String(digits)) => {
                let read =
                    serde_json::from_str::<Value>(digits.strip_prefix('+').unwrap_or(digits));
                read.ok().and_then(|number| number.as_f64())
            }
            _ => value.and_then(Value::as_f64),
        };
        let whole = number
            .filter(|number| number.abs() <= MAGNITUDE_MAX && *number == (*number as i64) as f64);
        if whole.is_none() {
            self.fault(
                &format!("{path}.{name}"),
                value,
                message!("landwars.reply.whole_number", "a whole number"),
            );
        }
        whole.unwrap_or_default() as i64
    }

    /// Models cannot count characters, so a text that is too long is cut, not rejected.
    fn text(&mut self, value: Option<&Value>, path: String, most: usize) -> String {
        let Some(text) = value.and_then(Value::as_str) else {
            self.fault(&path, value, message!("landwars.reply.string", "a string"));
            return String::new();
        };
        let end = text.char_indices().nth(most).map(|(end, _)| end);
        self.cut.extend(end.map(|_| path));
        text[..end.unwrap_or(text.len())].into()
    }
}

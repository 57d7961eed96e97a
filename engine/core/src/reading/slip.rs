//! The slips that have no one meaning, and the words in which a player is told of them.

use crate::{Message, inert};

/// How many characters are quoted on each side of a slip.
const CONTEXT: usize = 24;

#[derive(Clone, Copy)]
pub struct Slip {
    /// In bytes from the start of the reply.
    pub at: usize,
    pub fault: Fault,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Arithmetic,
    ClosedEarly,
    Colon,
    Comma,
    Encoded,
    Escape,
    Name,
    Number,
    OpenComment,
    OpenString,
    Quote,
    RepeatedName,
    Second,
    TooDeep,
    TooMany,
    Unfinished,
    Value,
    WrongBracket,
}

impl Slip {
    /// Lines and columns count from 1, and columns count characters.
    pub fn message(self, text: &str) -> Message {
        let (before, after) = text.split_at(self.at);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let before = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let column = before.chars().count() + 1;
        let after = after.chars().take(CONTEXT).take_while(|it| !matches!(it, '\r' | '\n'));
        let near =
            String::from_iter(before.chars().skip(column.saturating_sub(CONTEXT + 1)).chain(after));
        message!(
            "slip",
            "the JSON is broken at line {line}, column {column}, near `{near}`: {fault}",
            line,
            column,
            near = inert(near.trim_ascii()),
            fault = self.fault.message()
        )
    }
}

impl Fault {
    fn message(self) -> Message {
        match self {
            Self::Arithmetic => message!("slip.arithmetic", "write one number, not arithmetic"),
            Self::ClosedEarly => {
                message!("slip.closed_early", "the object is closed before its last members")
            }
            Self::Colon => message!("slip.colon", "a colon is missing after a name"),
            Self::Comma => message!("slip.comma", "a comma or a closing bracket is missing"),
            Self::Encoded => {
                message!("slip.encoded", "the answer is inside a string, and is not valid there")
            }
            Self::Escape => message!("slip.escape", "this backslash begins no escape of JSON"),
            Self::Name => message!("slip.name", "a name in double quotes is expected"),
            Self::Number => message!("slip.number", "this is not a plain number"),
            Self::OpenComment => message!("slip.open_comment", "this comment is never closed"),
            Self::OpenString => message!("slip.open_string", "this string is never closed"),
            Self::Quote => message!(
                "slip.quote",
                "a quote within a string needs a backslash, or else a comma or a closing quote is missing"
            ),
            Self::RepeatedName => {
                message!("slip.repeated_name", "this name is given twice, with different values")
            }
            Self::Second => {
                message!("slip.second", "another object follows the answer, so give only one")
            }
            Self::TooDeep => message!("slip.too_deep", "it is nested too deeply"),
            Self::TooMany => message!("slip.too_many", "too many objects are begun and not closed"),
            Self::Unfinished => message!("slip.unfinished", "it ends before its closing bracket"),
            Self::Value => {
                message!("slip.value", "a value is expected, and a text needs double quotes")
            }
            Self::WrongBracket => {
                message!("slip.wrong_bracket", "this bracket does not match the one that is open")
            }
        }
    }
}

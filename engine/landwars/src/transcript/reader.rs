//! Finds the sheet in a reply. It forgives wrapping, but never guesses an order from prose.

use gyoji_core::{Finish, Reply, last_object};

use super::{ParsedReply, Rejection, shape};

const MEMBERS: [&str; 7] =
    ["strategy", "reinforce", "attacks", "fortify", "messages", "attitudes", "memory"];
const REQUIRED: [&str; 2] = ["strategy", "attitudes"];

pub fn read(reply: &Reply) -> Result<ParsedReply, Rejection> {
    match reply.finish {
        Finish::CutOff => Err(Rejection::CutOff),
        Finish::Refused => Err(Rejection::Refused),
        Finish::Complete => {
            shape::sheet(&last_object(&reply.text, &MEMBERS, &REQUIRED).ok_or(Rejection::NoSheet)?)
        }
    }
}

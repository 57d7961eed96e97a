//! Finds the sheet in a reply. It forgives wrapping, but never guesses an order from prose.

use gyoji_core::{Finish, Reply, Unread, last_object, read_answer};

use super::{ParsedReply, Rejection, Version, shape};

const MEMBERS: [&str; 7] =
    ["strategy", "reinforce", "attacks", "fortify", "messages", "attitudes", "memory"];
const REQUIRED: [&str; 2] = ["strategy", "attitudes"];

pub fn read(version: Version, reply: &Reply) -> Result<ParsedReply, Rejection> {
    let object = match (reply.finish, version) {
        (Finish::CutOff, _) => return Err(Rejection::CutOff),
        (Finish::Refused, _) => return Err(Rejection::Refused),
        (Finish::Complete, Version::Original) => {
            last_object(&reply.text, &MEMBERS, &REQUIRED).ok_or(Unread::NoAnswer)
        }
        (Finish::Complete, Version::Third) => read_answer(&reply.text, &MEMBERS, &REQUIRED),
    };
    match object {
        Ok(object) => shape::sheet(&object),
        Err(Unread::NoAnswer) => Err(Rejection::NoSheet),
        Err(Unread::Slip(slip)) => Err(Rejection::Slip(slip)),
    }
}

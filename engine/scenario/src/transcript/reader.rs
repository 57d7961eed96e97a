//! Finds the act or the proposal in a reply. It forgives wrapping, but guesses nothing from prose.

use gyoji_core::{
    Finish, Message, Reply, Unread, excerpt, first_characters, last_object, message, read_answer,
    start_within, without_thoughts,
};
use serde_json::{Map, Value};

use super::{
    Form, Version,
    schema::{AUTHORS_OPS, MEMORY, OPS, Sort},
};
use crate::{
    Act, Offer, Proposal, Report, VOTE, fault::in_op, limits, model::Op, names::identified,
};

type Object = Map<String, Value>;

/// What models write for a null.
const NOBODY: [&str; 2] = ["null", "none"];

/// The code of the message that tells of a slip in the JSON.
const SLIP: &str = "slip";

fn object(
    version: Version,
    reply: &Reply,
    members: &[&str],
    required: &[&str],
) -> Result<Object, Message> {
    let no_object = || {
        message!(
            "scenario.reply.no_object",
            "the reply holds no JSON object with any of {members}",
            members = members.join(", ")
        )
    };
    match (reply.finish, version) {
        (Finish::CutOff, _) => Err(message!(
            "scenario.reply.cut_off",
            "the reply was cut off by its length limit: give a shorter one"
        )),
        (Finish::Refused, _) => {
            Err(message!("scenario.reply.refused", "the reply was refused, or blocked by a filter"))
        }
        (Finish::Complete, Version::First) => {
            last_object(&reply.text, members, required).ok_or_else(no_object)
        }
        // No member is required, since a draft that had it would be played in place of the answer.
        (Finish::Complete, Version::Second) => match read_answer(&reply.text, members, &[]) {
            Ok(object) => Ok(object),
            Err(Unread::NoAnswer) => Err(no_object()),
            // A slip quotes the text around it, and is shown in the terminal. So its place is found
            // again, with the thoughts taken out.
            Err(Unread::Slip(_)) => match read_answer(&reply.without_reasoning(), members, &[]) {
                Err(Unread::Slip(slip)) => Err(slip),
                _ => Err(broken()),
            },
        },
    }
}

fn broken() -> Message {
    message!("scenario.reply.broken", "the reply's JSON is broken")
}

/// What the public part of a log has of a narrator's reply. It quotes no broken JSON.
pub fn offer(read: &Result<Proposal, Message>) -> Offer {
    match read {
        Ok(proposal) => Offer::Read(proposal.clone()),
        Err(why) if why.code() == SLIP => Offer::Unread { unread: broken().to_string() },
        Err(why) => Offer::Unread { unread: why.to_string() },
    }
}

/// A text that others will hear. From version 2 on, a thought in it is taken out.
fn spoken(version: Version, object: &Object, name: &str, limit: usize) -> Result<String, Message> {
    let mut words = text(object, name, usize::MAX)?;
    if version != Version::First {
        words = without_thoughts(&words);
    }
    words.truncate(first_characters(&words, limit).len());
    Ok(words)
}

/// A text, cut to its limit since models cannot count. Absent and null are empty.
fn text(object: &Object, name: &str, limit: usize) -> Result<String, Message> {
    match object.get(name) {
        None | Some(Value::Null) => Ok(String::new()),
        Some(Value::String(text)) => Ok(first_characters(text.trim_ascii(), limit).into()),
        Some(_) => Err(message!("scenario.reply.not_string", "{name} must be a string", name)),
    }
}

fn is_nobody(given: &str) -> bool {
    given.is_empty() || NOBODY.iter().any(|word| word.eq_ignore_ascii_case(given))
}

/// The role that a reply claims, as the scenario spells it if it has one like it.
fn claim(object: &Object, form: &Form<'_>) -> Result<Option<String>, Message> {
    if object.get("claim") == Some(&Value::Bool(false)) {
        return Ok(None);
    }
    let given = text(object, "claim", limits::ID)?;
    let roles = form.roles.iter().map(|role| (&**role, &**role));
    Ok(match identified(&given, roles) {
        Some(role) if !given.is_empty() => Some(role.into()),
        _ => (!is_nobody(&given) && !given.eq_ignore_ascii_case("n/a")).then_some(given),
    })
}

/// A list of notes is read as lines.
fn memory(object: &Object) -> Result<String, Message> {
    let notes = object.get(MEMORY).and_then(Value::as_array);
    match notes.and_then(|notes| notes.iter().map(Value::as_str).collect::<Option<Vec<_>>>()) {
        Some(lines) => Ok(lines.join("\n").chars().take(limits::MEMORY).collect()),
        None => text(object, MEMORY, limits::MEMORY),
    }
}

fn is_ready(object: &Object) -> Result<bool, Message> {
    match object.get("ready") {
        None | Some(Value::Null) => Ok(false),
        Some(Value::Bool(is_ready)) => Ok(*is_ready),
        Some(Value::String(word)) if word.eq_ignore_ascii_case("true") => Ok(true),
        Some(Value::String(word)) if word.eq_ignore_ascii_case("false") => Ok(false),
        Some(_) => Err(message!("scenario.reply.bad_ready", "ready must be true or false")),
    }
}

/// The act, and the seat's new memory. That is empty if the old one stays.
pub fn act(version: Version, reply: &Reply, form: &Form<'_>) -> Result<(Act, String), Message> {
    let mut choices = Vec::from_iter(form.choices.iter().map(|name| &**name));
    // A ballot out of turn is a fault to be told of, not a member to pass over.
    choices.extend((!choices.contains(&VOTE)).then_some(VOTE));
    let mut members = [&["say", "suspect", "report"], &choices[..]].concat();
    if version != Version::First {
        // `pass` does nothing, but an answer that has only that must still win over a draft.
        members.extend(["claim", "ready", "pass", MEMORY]);
    }
    let object = object(version, reply, &members, &[])?;
    let character = |object: &Object, member: &str| {
        let given = text(object, member, limits::ID)?;
        match form.character(&given) {
            _ if given.is_empty() => Ok(None),
            Some(id) => Ok(Some(id.to_owned())),
            None if is_nobody(&given) => Ok(None),
            None if version != Version::First => Err(message!(
                "scenario.reply.unknown_name",
                "{member}: nobody here is called {name}",
                member,
                name = excerpt(&given)
            )),
            None => Err(message!(
                "scenario.reply.unknown_character",
                "{member}: no character here has the id {id}",
                member,
                id = excerpt(&given)
            )),
        }
    };
    let mut act = Act::default();
    for name in choices {
        act.choices.extend(character(&object, name)?.map(|target| (name.into(), target)));
    }
    // Speech is ignored when none is allowed. Refusing the reply would lose its ballot too.
    if form.may_speak {
        act.say = spoken(version, &object, "say", limits::SPEECH)?;
        act.suspect = character(&object, "suspect")?;
        act.report = match object.get("report") {
            None | Some(Value::Null) => None,
            Some(Value::Object(report)) => {
                let shows = spoken(version, report, "shows", limits::NAME)?;
                character(report, "target")?.map(|target| Report { target, shows })
            }
            Some(_) => {
                return Err(message!(
                    "scenario.reply.bad_report",
                    "report must be null, or an object with a target and what it shows"
                ));
            }
        };
    }
    if version == Version::First {
        return Ok((act, String::new()));
    }
    act.claim = if form.may_claim { claim(&object, form)? } else { None };
    act.ready = form.may_be_ready && is_ready(&object)?;
    let memory = if form.has_memory() { memory(&object)? } else { "".into() };
    // Every turn's record repeats it, where a control character would take six bytes.
    Ok((act, start_within(&memory, 3 * limits::MEMORY).into()))
}

pub fn proposal(version: Version, reply: &Reply, form: &Form<'_>) -> Result<Proposal, Message> {
    let object = object(version, reply, &["narration", "summary", "ops"], &["narration"])?;
    if !object.contains_key("narration") && !object.contains_key("ops") {
        return Err(message!("scenario.reply.no_narration", "narration is missing"));
    }
    let items = match object.get("ops") {
        None | Some(Value::Null) => &[],
        Some(Value::Array(items)) => &items[..],
        Some(lone) => std::slice::from_ref(lone),
    };
    if items.len() > limits::OPS {
        return Err(message!(
            "scenario.reply.too_many_ops",
            "there are more than {most} ops",
            most = limits::OPS
        ));
    }
    let (mut ops, mut faults) = (Vec::new(), Vec::new());
    for (index, item) in (0..).zip(items) {
        match op(item, form) {
            Ok(op) => ops.push(op),
            Err(fault) => faults.push(in_op(index, fault)),
        }
    }
    if !faults.is_empty() {
        return Err(message!("scenario.reply.bad_ops", "{faults|; }", faults));
    }
    Ok(Proposal {
        narration: spoken(version, &object, "narration", limits::NARRATION)?,
        summary: text(&object, "summary", limits::SUMMARY)?,
        ops,
    })
}

/// Serde's own messages are not used, since they may change between its versions.
fn op(item: &Value, form: &Form<'_>) -> Result<Op, Message> {
    let name = item
        .get("op")
        .and_then(Value::as_str)
        .ok_or_else(|| message!("scenario.reply.not_an_op", "it is not an object with an op"))?;
    let known = OPS.iter().chain(&AUTHORS_OPS).find(|(known, _)| known.eq_ignore_ascii_case(name));
    let (name, members) = known.ok_or_else(|| {
        message!("scenario.reply.unknown_op", "there is no op {name}", name = excerpt(name))
    })?;
    let mut clean = Object::from_iter([("op".into(), (*name).into())]);
    for &(member, sort) in *members {
        let value = match (item.get(member).filter(|value| !value.is_null()), sort) {
            (None, Sort::Actor) => continue,
            (given, _) => given.and_then(|given| coerced(given, sort, form)),
        };
        clean.insert(
            member.into(),
            value.ok_or_else(|| {
                message!(
                    "scenario.reply.missing_member",
                    "{name} needs {member}, {wanted}",
                    name,
                    member,
                    wanted = sort.noun()
                )
            })?,
        );
    }
    serde_json::from_value(clean.into())
        .map_err(|_| message!("scenario.reply.malformed_op", "{name} is malformed", name))
}

fn coerced(given: &Value, sort: Sort, form: &Form<'_>) -> Option<Value> {
    let unquoted = || {
        given.as_str().map_or(Some(given.clone()), |text| {
            serde_json::from_str(text.trim_start_matches('+')).ok()
        })
    };
    let name = given.as_str().filter(|name| name.chars().count() <= limits::ID);
    match sort {
        Sort::Number => {
            let number = unquoted()?.as_f64()?;
            (f64::from(number as i32) == number).then(|| (number as i32).into())
        }
        Sort::Truth => unquoted().filter(Value::is_boolean),
        Sort::Name => name.map(Value::from),
        Sort::Actor | Sort::Character => {
            name.map(|name| form.character(name).unwrap_or(name).into())
        }
    }
}

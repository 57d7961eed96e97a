//! Finds the act or the proposal in a reply. It forgives wrapping, but guesses nothing from prose.

use gyoji_core::{Finish, Message, Reply, excerpt, last_object, message};
use serde_json::{Map, Value};

use super::schema::{AUTHORS_OPS, OPS, Sort};
use crate::{Act, Proposal, Report, Scenario, VOTE, View, fault::in_op, limits, model::Op};

type Object = Map<String, Value>;

/// What models write for a null.
const NOBODY: [&str; 2] = ["null", "none"];

fn object(reply: &Reply, members: &[&str], required: &[&str]) -> Result<Object, Message> {
    match reply.finish {
        Finish::CutOff => Err(message!(
            "scenario.reply.cut_off",
            "the reply was cut off by its length limit: give a shorter one"
        )),
        Finish::Refused => {
            Err(message!("scenario.reply.refused", "the reply was refused, or blocked by a filter"))
        }
        Finish::Complete => last_object(&reply.text, members, required).ok_or_else(|| {
            message!(
                "scenario.reply.no_object",
                "the reply holds no JSON object with any of {members}",
                members = members.join(", ")
            )
        }),
    }
}

/// A text, cut to its limit since models cannot count. Absent and null are empty.
fn text(object: &Object, name: &str, limit: usize) -> Result<String, Message> {
    match object.get(name) {
        None | Some(Value::Null) => Ok(String::new()),
        Some(Value::String(text)) => Ok(text.trim_ascii().chars().take(limit).collect()),
        Some(_) => Err(message!("scenario.reply.not_string", "{name} must be a string", name)),
    }
}

/// The character with this id or else the only one with this id or name, whatever its case.
fn identified<'a>(
    given: &str,
    cast: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Option<&'a str> {
    let mut like = cast
        .clone()
        .filter(|(id, name)| id.eq_ignore_ascii_case(given) || name.eq_ignore_ascii_case(given));
    let only = like.next().filter(|_| like.next().is_none());
    cast.clone().find(|&(id, _)| id == given).or(only).map(|(id, _)| id)
}

pub fn act(reply: &Reply, view: &View<'_>) -> Result<Act, Message> {
    let mut choices = Vec::from_iter(view.duties.iter().map(|duty| duty.name));
    // A ballot out of turn is a fault to be told of, not a member to pass over.
    choices.extend((!choices.contains(&VOTE)).then_some(VOTE));
    let object = object(reply, &[&["say", "suspect", "report"], &choices[..]].concat(), &[])?;
    let character = |object: &Object, member: &str| {
        let given = text(object, member, limits::ID)?;
        match identified(&given, view.cast.iter().map(|figure| (figure.id, figure.name))) {
            _ if given.is_empty() => Ok(None),
            Some(id) => Ok(Some(id.to_owned())),
            None if NOBODY.iter().any(|word| word.eq_ignore_ascii_case(&given)) => Ok(None),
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
    if view.may_speak {
        act.say = text(&object, "say", limits::SPEECH)?;
        act.suspect = character(&object, "suspect")?;
        act.report = match object.get("report") {
            None | Some(Value::Null) => None,
            Some(Value::Object(report)) => {
                let shows = text(report, "shows", limits::NAME)?;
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
    Ok(act)
}

pub fn proposal(reply: &Reply, scenario: &Scenario) -> Result<Proposal, Message> {
    let object = object(reply, &["narration", "summary", "ops"], &["narration"])?;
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
        match op(item, scenario) {
            Ok(op) => ops.push(op),
            Err(fault) => faults.push(in_op(index, fault)),
        }
    }
    if !faults.is_empty() {
        return Err(message!("scenario.reply.bad_ops", "{faults|; }", faults));
    }
    Ok(Proposal {
        narration: text(&object, "narration", limits::NARRATION)?,
        summary: text(&object, "summary", limits::SUMMARY)?,
        ops,
    })
}

/// Serde's own messages are not used, since they may change between its versions.
fn op(item: &Value, scenario: &Scenario) -> Result<Op, Message> {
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
            (given, _) => given.and_then(|given| coerced(given, sort, scenario)),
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

fn coerced(given: &Value, sort: Sort, scenario: &Scenario) -> Option<Value> {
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
            let cast = scenario.characters.keys().map(|id| (id.as_str(), scenario.name_of(id)));
            name.map(|name| identified(name, cast).unwrap_or(name).into())
        }
    }
}

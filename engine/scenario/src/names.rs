//! What characters are called in prompts and replies.

use crate::{Scenario, limits};

/// The character with this id or else the only one with this id or name, whatever its case.
pub fn identified<'a>(
    given: &str,
    cast: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Option<&'a str> {
    let mut like = cast
        .clone()
        .filter(|(id, name)| id.eq_ignore_ascii_case(given) || name.eq_ignore_ascii_case(given));
    let only = like.next().filter(|_| like.next().is_none());
    cast.clone().find(|&(id, _)| id == given).or(only).map(|(id, _)| id)
}

/// The character's name if a reply could give it back, and be understood. Otherwise its id.
pub fn unique_name<'a>(scenario: &'a Scenario, id: &'a str) -> &'a str {
    let name = scenario.name_of(id);
    let cast = scenario.characters.keys().map(|id| (id.as_str(), scenario.name_of(id)));
    let fits_a_reply = name == name.trim_ascii()
        && name.chars().count() <= limits::ID
        && !name.contains(char::is_control);
    if fits_a_reply && identified(name, cast) == Some(id) { name } else { id }
}

//! Finds the gaps in a template. All of it is `const`, so that the compiler can check the English.

/// A `{name}`, a `{name noun}` or a `{name|separator}`, with the text on either side.
pub struct Gap<'a> {
    pub before: &'a str,
    pub name: &'a str,
    /// What follows the name, from the space or the bar on.
    pub style: &'a str,
    pub after: &'a str,
}

pub const fn next_gap(template: &str) -> Option<Gap<'_>> {
    let (before, rest) = split_before(template, b"{");
    let (inside, rest) = split_before(rest, b"}");
    if rest.is_empty() {
        return None;
    }
    let (name, style) = split_before(inside.split_at(1).1, b" |");
    Some(Gap { before, name, style, after: rest.split_at(1).1 })
}

/// Whether every gap has one of these names, and every name a gap.
pub const fn uses_exactly(template: &str, names: &[&str]) -> bool {
    let (mut rest, mut used) = (template, 0_u32);
    while let Some(gap) = next_gap(rest) {
        let mut index = 0;
        while index < names.len() && !equal(names[index].as_bytes(), gap.name.as_bytes()) {
            index += 1;
        }
        (rest, used) = (gap.after, used | 1 << index);
    }
    used == (1 << names.len()) - 1
}

/// Splits `text` before the first of some ASCII characters, or else at its end.
const fn split_before<'a>(text: &'a str, marks: &[u8]) -> (&'a str, &'a str) {
    let mut at = 0;
    while at < text.len() && !contains(marks, text.as_bytes()[at]) {
        at += 1;
    }
    text.split_at(at)
}

const fn contains(marks: &[u8], byte: u8) -> bool {
    match marks {
        [] => false,
        [first, rest @ ..] => *first == byte || contains(rest, byte),
    }
}

const fn equal(one: &[u8], other: &[u8]) -> bool {
    match (one, other) {
        ([a, one @ ..], [b, other @ ..]) => *a == *b && equal(one, other),
        _ => one.is_empty() && other.is_empty(),
    }
}

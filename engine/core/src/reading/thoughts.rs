//! The marks with which models set their thoughts apart, as their chat templates show them.

use std::ops::Range;

use Role::{Closes, EndsMessage, Opens, OpensReply};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Opens,
    /// Plain words, which open a thought only at the very start of a reply.
    OpensReply,
    /// It ends a thought even where none was opened.
    Closes,
    /// It ends an open thought, but it also follows answers, so alone it means nothing.
    EndsMessage,
}

pub struct Marker {
    pub role: Role,
    /// A thought is ended only by a marker of the family that opened it.
    pub family: &'static str,
    pub length: usize,
}

/// A tag with one of these words in its name marks a thought: `<think>`, `</seed:think>`,
/// `<|START_THINKING|>`, `<|end_of_thought|>`. Words that begin alike are of one family, since a model
/// may open with `<think>` and close with `</thinking>`.
const TAG_WORDS: [&str; 10] = [
    "think",
    "thinking",
    "thought",
    "thoughts",
    "reason",
    "reasoning",
    "analysis",
    "reflection",
    "scratchpad",
    "monologue",
];
const TAG_BYTES_MAX: usize = 48;

/// The markers that are not such tags, by family. The first that matches counts.
const MARKERS: [(&str, &[(&str, Role)]); 14] = [
    (
        "harmony",
        &[
            ("<|channel|>analysis", Opens),
            ("<|channel|>commentary", Opens),
            ("<|channel|>final", Closes),
            ("<|end|>", EndsMessage),
            // What is left where a server strips the special tokens.
            ("analysis", OpensReply),
            ("commentary", OpensReply),
            ("assistantanalysis", Opens),
            ("assistantcommentary", Opens),
            ("assistantfinal", Closes),
        ],
    ),
    (
        "muse",
        &[("to=self<|message|>", Opens), ("to=user<|message|>", Closes), ("<|eom|>", EndsMessage)],
    ),
    ("gemma", &[("<|channel>thought", Opens), ("<|channel>", Opens), ("<channel|>", Closes)]),
    ("medgemma", &[("<unused94>thought", Opens), ("<unused95>", Closes)]),
    (
        "mistral",
        &[("[THINK]", Opens), ("[/THINK]", Closes), ("[think]", Opens), ("[/think]", Closes)],
    ),
    ("details", &[("<details type=\"reasoning\"", Opens), ("</details>", EndsMessage)]),
    ("fence", &[("```thinking", Opens), ("```think", Opens), ("```", EndsMessage)]),
    (
        "kimi",
        &[
            ("◁think▷", Opens),
            ("◁/think▷", Closes),
            ("<|open|>think<|sep|>", Opens),
            ("<|close|>think<|sep|>", Closes),
        ],
    ),
    (
        "granite",
        &[
            ("Here is my thought process:", OpensReply),
            ("Here is my response:", Closes),
            ("Here's my response:", Closes),
        ],
    ),
    ("apriel", &[("Here are my reasoning steps:", OpensReply), ("[BEGIN FINAL RESPONSE]", Closes)]),
    ("apertus", &[("<|inner_prefix|>", Opens), ("<|inner_suffix|>", Closes)]),
    ("pangu", &[("[unused16]", Opens), ("[unused17]", Closes)]),
    (
        "inkling",
        &[
            ("<|content_thinking|>", Opens),
            ("<|content_text|>", Closes),
            ("<|end_message|>", EndsMessage),
        ],
    ),
    // Solar opens with the tag `<|think|>`, and has no closing tag.
    ("think", &[("<|content|>", Closes)]),
];

/// What stands around a thought or an answer in those templates, and is no part of either.
const FRAMING: [&str; 21] = [
    "<|start|>assistant",
    "<|begin|>assistant",
    "<|constrain|>json",
    "<|message|>",
    "<|message_model|>",
    "<|end|>",
    "<|return|>",
    "<|eom|>",
    "<|eot|>",
    "<|end_message|>",
    "<|START_RESPONSE|>",
    "<|END_RESPONSE|>",
    "<|begin_of_solution|>",
    "<|end_of_solution|>",
    "<|open|>response<|sep|>",
    "<|close|>response<|sep|>",
    "[END FINAL RESPONSE]",
    "<response>",
    "</response>",
    "<answer>",
    "</answer>",
];

/// By byte, whether a marker can begin with it. Every byte of a reply's prose is looked up.
const BEGINS_MARKER: [bool; 256] = {
    let (mut begins, mut family) = ([false; 256], 0);
    begins[b'<' as usize] = true;
    while family < MARKERS.len() {
        let mut markers = MARKERS[family].1;
        while let [(words, _), rest @ ..] = markers {
            begins[words.as_bytes()[0] as usize] = true;
            markers = rest;
        }
        family += 1;
    }
    begins
};

/// The marker that starts at this byte.
pub fn marker(text: &str, at: usize) -> Option<Marker> {
    let rest = &text.as_bytes()[at..];
    let first = rest.first().filter(|&&byte| BEGINS_MARKER[usize::from(byte)])?;
    for &(family, markers) in &MARKERS {
        for &(words, role) in markers {
            let words = words.as_bytes();
            if words[0] == *first
                && rest.starts_with(words)
                && (role != OpensReply || opens_reply(text, at, words.len()))
            {
                return Some(Marker { role, family, length: words.len() });
            }
        }
    }
    tag(rest)
}

/// A channel's name runs straight into the thought, as in `analysisWe need`. With a space or a
/// colon after it, it is a word of prose.
fn opens_reply(text: &str, at: usize, length: usize) -> bool {
    let (words, after) = text[at..].split_at(length);
    let is_prose = after.starts_with([' ', ':', '\r', '\n']) && !after.starts_with(" to=");
    text[..at].trim_ascii_end().is_empty() && (words.ends_with(':') || !is_prose)
}

fn tag(text: &[u8]) -> Option<Marker> {
    let text = text.strip_prefix(b"<")?;
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-:|/".contains(byte);
    let length = text.iter().take(TAG_BYTES_MAX).position(|byte| !is_in_name(byte))?;
    let name = &text[..length];
    let has = |word: &str| {
        let mut words = name.split(|byte| !byte.is_ascii_alphanumeric());
        words.any(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    let spaces =
        text[length..].iter().take(TAG_BYTES_MAX).take_while(|&&byte| byte == b' ').count();
    // `<no_think>` switches thinking off.
    if text.get(length + spaces) != Some(&b'>') || has("no") {
        return None;
    }
    let family = TAG_WORDS.into_iter().find(|word| has(word))?;
    let family = &family[.."think".len()];
    let closes =
        name.contains(&b'/') || has("end") || name.ends_with(b"|") && !name.starts_with(b"|");
    Some(Marker {
        role: if closes { Closes } else { Opens },
        family,
        length: length + spaces + "<>".len(),
    })
}

/// The marker that ends a thought of this family.
pub fn closer(text: &str, from: usize, family: &str) -> Option<Range<usize>> {
    (from..text.len()).find_map(|at| {
        let marker = marker(text, at)?;
        let closes = marker.family == family && matches!(marker.role, Closes | EndsMessage);
        closes.then_some(at..at + marker.length)
    })
}

/// Whether a thought of any family is closed after this byte.
pub fn has_closer(text: &str, from: usize) -> bool {
    (from..text.len()).any(|at| marker(text, at).is_some_and(|marker| marker.role == Closes))
}

/// Whether the text has a marker that nobody would write as prose.
pub fn has_tag(text: &str) -> bool {
    let is_tag = |it: Marker| matches!(it.role, Opens | Closes) && it.family != "granite";
    (0..text.len()).any(|at| marker(text, at).is_some_and(is_tag))
}

pub fn is_thought_word(name: &str) -> bool {
    TAG_WORDS.iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// The text without the space and the framing at its ends.
pub fn unframed(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii();
        let shorter = |mark: &&str| text.strip_prefix(mark).or_else(|| text.strip_suffix(mark));
        match FRAMING.iter().find_map(shorter) {
            Some(shorter) => text = shorter,
            None => return text,
        }
    }
}

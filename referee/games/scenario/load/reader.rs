//! Holds a YAML tree to the format, and gives what is sound in it as JSON.

use std::{collections::HashSet, path::Path, rc::Rc};

use gyoji_scenario::limits;
use serde_json::{Map, Value};

use super::{
    finding::{Finding, Place, did_you_mean, quote},
    format::FORMAT,
    shape::{Field, Noun, Shape, Variant},
    yaml::{Content, Node},
};

/// Of each severity. It bounds the work on a file that is not a scenario at all.
pub const FINDINGS_MAX: usize = 100;

/// A name that should be defined somewhere.
pub struct Mention {
    pub noun: Noun,
    pub name: String,
    pub place: Place,
    /// The record in which it stands.
    pub within: Node,
}

#[derive(Default)]
pub struct Reader {
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
    pub mentions: Vec<Mention>,
    /// How many gates are around the value that is being read.
    depth: usize,
    skipped: HashSet<(Rc<Path>, &'static str)>,
}

/// Where a value stands.
#[derive(Clone, Copy)]
struct Slot<'a> {
    key: &'a str,
    within: &'a Node,
}

pub fn refusal(place: &Place, what: &str, rule: &str) -> Finding {
    let message = format!("{} needs {rule}, which Gyoji does not play", quote(what));
    place.error(message, "write the scenario without them")
}

fn one_of<'a>(typed: &str, words: impl Iterator<Item = &'a str> + Clone) -> String {
    did_you_mean(typed, words.clone())
        .unwrap_or_else(|| format!("use one of: {}", Vec::from_iter(words).join(", ")))
}

fn boolean(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

impl Reader {
    /// `None` if the file has an error.
    pub fn file(&mut self, root: &Node, kind: &'static str) -> Option<Value> {
        let before = self.errors.len();
        let value = self.read(root, &FORMAT[kind], Slot { key: kind, within: root });
        value.filter(|_| self.errors.len() == before && before < FINDINGS_MAX)
    }

    pub fn fail<T>(&mut self, finding: Finding) -> Option<T> {
        if self.errors.len() < FINDINGS_MAX {
            self.errors.push(finding);
        }
        None
    }

    fn mismatch<T>(&mut self, node: &Node, slot: Slot, wanted: &str, mend: &str) -> Option<T> {
        let found = match &node.content {
            Content::Scalar { text, .. } if text.is_empty() => "nothing".into(),
            Content::Scalar { text, .. } => quote(text),
            Content::List(_) => "a list".into(),
            Content::Map(_) => "a map".into(),
        };
        let message = format!("{} takes {wanted}, but has {found}", quote(slot.key));
        self.fail(node.place.error(message, mend))
    }

    fn mention(&mut self, noun: Option<Noun>, name: &str, place: &Place, slot: Slot) {
        self.mentions.extend(noun.map(|noun| Mention {
            noun,
            name: name.into(),
            place: place.clone(),
            within: slot.within.clone(),
        }));
    }

    fn read(&mut self, node: &Node, shape: &'static Shape, slot: Slot) -> Option<Value> {
        if self.errors.len() == FINDINGS_MAX {
            return None;
        }
        let is_map = matches!(node.content, Content::Map(_)) || node.is_null();
        match shape {
            Shape::Like(name) => self.read(node, &FORMAT[name], slot),
            Shape::List(of) if matches!(node.content, Content::List(_)) || node.is_null() => {
                let items = node.items().iter().filter_map(|item| self.read(item, of, slot));
                Some(items.collect())
            }
            Shape::List(_) => {
                self.mismatch(node, slot, "a list", "write `[a, b]`, or start each entry with `- `")
            }
            Shape::Short(fields) if is_short(node, fields) => {
                let value = self.read(node, &fields[0].shape, slot)?;
                Some(Value::from_iter([(fields[0].key, value)]))
            }
            Shape::Map(..) | Shape::Record(_) | Shape::Short(_) | Shape::Tagged(..) if !is_map => {
                let mend = match (shape, node.text()) {
                    (Shape::Tagged(tag, _), Some(_)) => format!("write `{{ {tag}: … }}`"),
                    _ => "write `key: value`, with a plain colon and a space, and no `- `".into(),
                };
                self.mismatch(node, slot, "a map", &mend)
            }
            Shape::Map(noun, of) => {
                let entries = node.entries().iter().filter_map(|entry| {
                    self.mention(*noun, &entry.key, &entry.place, slot);
                    let value = self.read(&entry.value, of, Slot { key: &entry.key, ..slot })?;
                    Some((entry.key.to_string(), value))
                });
                Some(entries.collect())
            }
            Shape::Record(fields) | Shape::Short(fields) => {
                Some(self.record(node, fields, None).into())
            }
            Shape::Tagged(tag, variants) => {
                // A power is tagged too, but is no gate around its own.
                let step = usize::from(*tag == "kind");
                if self.depth + step > limits::GATE_DEPTH {
                    let message = format!("gates are nested over {} deep", limits::GATE_DEPTH);
                    return self
                        .fail(node.place.error(message, "let a trigger set a flag for a part"));
                }
                self.depth += step;
                let value = self.tagged(node, tag, variants, slot);
                self.depth -= step;
                value
            }
            _ => self.scalar(node, shape, slot),
        }
    }

    fn scalar(&mut self, node: &Node, shape: &Shape, slot: Slot) -> Option<Value> {
        let Some(text) = node.text() else {
            let mend = "if it is text that has brackets or `: ` in it, put it in quotes";
            return self.mismatch(node, slot, "a single value", mend);
        };
        match shape {
            Shape::Name(noun) if text.is_empty() && *noun != Some(Noun::AttributeValue) => {
                self.mismatch(node, slot, "a name", "give one, in quotes if it starts with `#`")
            }
            Shape::Name(noun) => {
                self.mention(*noun, text, &node.place, slot);
                Some(text.into())
            }
            Shape::Number(least, most) => match text.parse::<i32>() {
                Ok(number) if (*least..=*most).contains(&number) => Some(number.into()),
                _ => {
                    let mend = format!("write one from {least} to {most}, in plain digits");
                    self.mismatch(node, slot, "a whole number", &mend)
                }
            },
            Shape::Bool => boolean(text)
                .map(Value::from)
                .or_else(|| self.mismatch(node, slot, "a truth value", "write `true` or `false`")),
            Shape::Word(words, lacking) => {
                let word = text.to_lowercase();
                if let Some((_, rule)) = lacking.iter().find(|(lacked, _)| *lacked == word) {
                    self.fail(refusal(&node.place, &format!("{}: {text}", slot.key), rule))
                } else if words.contains(&word.as_str()) {
                    Some(word.into())
                } else {
                    self.mismatch(node, slot, "a set word", &one_of(text, words.iter().copied()))
                }
            }
            _ => Some(text.into()),
        }
    }

    fn tagged(
        &mut self,
        node: &Node,
        tag: &'static str,
        variants: &'static [Variant],
        slot: Slot,
    ) -> Option<Value> {
        let names = variants.iter().filter(|one| one.fields.is_some()).map(|one| one.name);
        let Some(named) = node.get(tag) else {
            let message = format!("`{tag}` is missing in {}", quote(slot.key));
            let mend = format!("add it, as one of: {}", Vec::from_iter(names).join(", "));
            return self.fail(node.place.error(message, mend));
        };
        let typed = named.text().unwrap_or_default();
        match variants.iter().find(|variant| variant.name.eq_ignore_ascii_case(typed)) {
            Some(Variant { name, fields: Some(fields), .. }) => {
                let mut record = self.record(node, fields, Some(tag));
                record.insert(tag.into(), (*name).into());
                Some(record.into())
            }
            Some(Variant { name, about, .. }) => self.fail(refusal(&named.place, name, about)),
            None => {
                let message = format!("there is no {}", quote(&format!("{tag}: {typed}")));
                self.fail(named.place.error(message, one_of(typed, names)))
            }
        }
    }

    fn record(
        &mut self,
        node: &Node,
        fields: &'static [Field],
        tag: Option<&str>,
    ) -> Map<String, Value> {
        let mut record = Map::new();
        for entry in node.entries().iter().filter(|entry| Some(&*entry.key) != tag) {
            let Some(field) = fields.iter().find(|field| *field.key == *entry.key) else {
                self.unknown(&entry.key, &entry.place, node, fields);
                continue;
            };
            match &field.shape {
                _ if entry.value.is_null() && !field.is_required => {}
                Shape::Skipped | Shape::Lacking(_) if is_blank(&entry.value) => {}
                Shape::Skipped => self.skip(field, &entry.place),
                Shape::Lacking(rule) => _ = self.fail::<()>(refusal(&entry.place, field.key, rule)),
                shape => {
                    let value =
                        self.read(&entry.value, shape, Slot { key: field.key, within: node });
                    record.extend(value.map(|value| (field.key.into(), value)));
                }
            }
        }
        for field in fields.iter().filter(|field| field.is_required) {
            if node.get(field.key).is_none() {
                let (first, rest) = field.about.split_at(1);
                let mend =
                    format!("add it: {}{}", first.to_lowercase(), rest.trim_end_matches('.'));
                self.fail::<()>(node.place.error(format!("`{}` is missing", field.key), mend));
            }
        }
        record
    }

    fn unknown(&mut self, key: &str, place: &Place, node: &Node, fields: &[Field]) {
        // Such keys are where authors keep their anchors.
        if key.starts_with("x-") || self.warnings.len() >= FINDINGS_MAX {
            return;
        }
        let unused = fields.iter().map(|field| field.key).filter(|key| node.get(key).is_none());
        let mend = did_you_mean(key, unused).unwrap_or_else(|| {
            let is_cut = node.get(key).is_some_and(Node::is_null);
            let mend = if key.starts_with(['\u{3000}', '\u{a0}']) {
                "indent with plain spaces, not full-width or no-break ones"
            } else if is_cut && key.contains(':') {
                "put a space after the colon"
            } else if is_cut && key.contains(' ') {
                "within `{ }`, put text that has a comma in quotes"
            } else {
                "check its indentation, or remove it"
            };
            mend.into()
        });
        let message = format!("{} is not a key here, and is skipped", quote(key));
        self.warnings.push(place.warning(message, mend));
    }

    /// Warns once for each key and file.
    fn skip(&mut self, field: &'static Field, place: &Place) {
        if self.skipped.insert((place.file.clone(), field.key)) {
            let message = format!("`{}` is skipped: Gyoji does without {}", field.key, field.about);
            self.warnings.push(place.warning(message, "it can stay, and changes no rule"));
        }
    }
}

fn is_blank(node: &Node) -> bool {
    match node.text() {
        Some(text) => text.is_empty() || boolean(text) == Some(false),
        None => node.items().is_empty() && node.entries().is_empty(),
    }
}

/// A bare number has no keys, and a bare gate has its tag.
fn is_short(node: &Node, fields: &[Field]) -> bool {
    match fields[0].shape {
        Shape::Like(_) => node.get("kind").is_some(),
        _ => node.text().is_some(),
    }
}

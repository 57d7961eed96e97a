//! YAML as a tree that keeps each node's line and each scalar's spelling: `007` and `no` are names.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    rc::Rc,
};

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::finding::{Finding, Place, quote};

const DEPTH_MAX: usize = 64;
/// Of a file's texts, and a byte for each node, with every alias written out.
const WEIGHT_MAX: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub content: Content,
    weight: usize,
    height: usize,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar { text: Rc<str>, is_plain: bool },
    List(Rc<[Node]>),
    Map(Rc<[MapEntry]>),
}

#[derive(Clone, Debug)]
pub struct MapEntry {
    pub key: Rc<str>,
    pub place: Place,
    pub value: Node,
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Content::Scalar { text, .. } = &self.content { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.content, Content::Scalar { text, is_plain: true } if matches!(&**text, "" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn entries(&self) -> &[MapEntry] {
        if let Content::Map(entries) = &self.content { entries } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| *entry.key == *key).map(|entry| &entry.value)
    }

    pub fn last_line(&self) -> usize {
        let last = self.items().last().or(self.entries().last().map(|entry| &entry.value));
        last.map_or(0, Self::last_line).max(self.place.line)
    }

    pub fn locate(&self, path: &[impl AsRef<str>]) -> &Place {
        self.follow(path).1
    }

    /// Goes down as much of the path as there is. A step is a key, an index or a listed name.
    pub fn follow(&self, path: &[impl AsRef<str>]) -> (&Self, &Place) {
        let (mut node, mut place) = (self, &self.place);
        for step in path.iter().map(AsRef::as_ref) {
            let listed = || node.items().iter().find(|item| item.text() == Some(step));
            if let Some(entry) = node.entries().iter().find(|entry| *entry.key == *step) {
                (node, place) = (&entry.value, &entry.place);
            } else if let Some(item) =
                step.parse().ok().and_then(|index: usize| node.items().get(index)).or_else(listed)
            {
                (node, place) = (item, &item.place);
            } else {
                break;
            }
        }
        (node, place)
    }
}

/// A list or a map whose end has not been read.
struct Open {
    place: Place,
    anchor: usize,
    is_map: bool,
    children: Vec<Node>,
}

pub fn parse(text: &str, file: &Rc<Path>) -> Result<Node, Finding> {
    let at = |line: usize| Place { file: file.clone(), line };
    let (mut open, mut anchors) = (Vec::<Open>::new(), HashMap::<usize, Node>::new());
    let (mut root, mut weight) = (None, 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let line = error.marker().line();
            at(line).error(format!("this is not YAML: {}", error.info()), syntax_mend(text, line))
        })?;
        let place = at(span.start.line());
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                // The parser spells a value that is left out as `~`.
                let is_implicit = matches!(style, ScalarStyle::Plain { implicit: true, .. });
                let text = if is_implicit { "" } else { &value };
                let content = Content::Scalar { text: text.into(), is_plain };
                weight += 1 + text.len();
                (Node { place, content, weight: 1 + text.len(), height: 0 }, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == DEPTH_MAX {
                    return Err(too_deep(&place));
                }
                let is_map = matches!(event, Event::MappingStart { .. });
                weight += 1;
                open.push(Open { place, anchor: anchor_id, is_map, children: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(last) = open.pop() else { continue };
                let anchor = last.anchor;
                (last.close()?, anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let node = anchors.get(&anchor_id).ok_or_else(|| {
                    place.error("this alias is inside its own anchor", "write the value out")
                })?;
                weight += node.weight;
                if open.len() + node.height > DEPTH_MAX {
                    return Err(too_deep(&place));
                }
                (Node { place, ..node.clone() }, 0)
            }
            _ => continue,
        };
        if weight > WEIGHT_MAX {
            let message = "with its aliases written out, the file is over 1 MiB";
            return Err(node.place.error(message, "use fewer aliases"));
        }
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if node.is_null() => {}
            None if root.is_none() => root = Some(node),
            None => return Err(node.place.error("a second document starts", "remove the `---`")),
        }
    }
    let empty = || Node { place: at(1), content: Content::Map([].into()), weight: 1, height: 1 };
    Ok(root.unwrap_or_else(empty))
}

fn too_deep(place: &Place) -> Finding {
    place.error(format!("lists and maps are nested over {DEPTH_MAX} deep"), "flatten them")
}

fn syntax_mend(text: &str, line: usize) -> &'static str {
    let near = || text.lines().skip(line.saturating_sub(2)).take(2);
    let indents_with = |blank| near().any(|line| line.trim_start_matches(' ').starts_with(blank));
    if indents_with('\t') {
        "indent with spaces, not tabs"
    } else if indents_with('\u{3000}') || indents_with('\u{a0}') {
        "indent with plain spaces, not full-width or no-break ones"
    } else if near().any(|line| line.contains('：') && !line.contains(':')) {
        "end a key with a plain `:`, not a full-width one"
    } else {
        "check the indentation and brackets here and above, and quote any text that has `: ` in it"
    }
}

impl Open {
    fn close(self) -> Result<Node, Finding> {
        let Self { place, is_map, children, .. } = self;
        let weight = 1 + children.iter().map(|child| child.weight).sum::<usize>();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or_default();
        let content =
            if is_map { Content::Map(entries(&children)?) } else { Content::List(children.into()) };
        Ok(Node { place, content, weight, height })
    }
}

/// Pairs keys with values. A map's own keys win over those that `<<` merges into it.
fn entries(children: &[Node]) -> Result<Rc<[MapEntry]>, Finding> {
    let (mut entries, mut merged, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
    for [key, value] in children.as_chunks().0 {
        let Content::Scalar { text, is_plain } = &key.content else {
            return Err(key.place.error("a key is a list or a map", "put it in quotes"));
        };
        if *is_plain && &**text == "<<" {
            let is_list = matches!(value.content, Content::List(_));
            for source in if is_list { value.items() } else { std::slice::from_ref(value) } {
                let Content::Map(more) = &source.content else {
                    return Err(key.place.error("`<<` merges only maps", "write `<<: *anchor`"));
                };
                merged.extend(more.iter());
            }
        } else if keys.insert(text) {
            entries.push(MapEntry {
                key: text.clone(),
                place: key.place.clone(),
                value: value.clone(),
            });
        } else {
            let message = format!("{} is given twice", quote(text));
            return Err(key.place.error(message, "join the two, or rename one"));
        }
    }
    entries.extend(merged.into_iter().filter(|entry| keys.insert(&entry.key)).cloned());
    Ok(entries.into())
}

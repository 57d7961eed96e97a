//! The picture of a game that draws none: its view, as tables.

use serde_json::{Map, Value};

use crate::{
    Data,
    picture::{Block, Cell, Grid, Picture, Size, TableCell},
};

const COLUMNS_MAX: usize = 24;
/// Of a longer list, the last are shown, since those are the news.
const ROWS_MAX: usize = 60;
const MEMBERS_MAX: usize = 100;
const CELL_CHARACTERS: usize = 2_000;
/// A list of lists is drawn as a board only if every cell is this short.
const BOARD_CELL_CHARACTERS: usize = 3;
/// A text is long if it would not sit well in a line with others.
const SHORT_CHARACTERS: usize = 24;

pub fn tables(view: &Data, seats: usize) -> Picture {
    let view = view.to_value();
    let Value::Object(members) = &view else {
        return vec![
            as_block(&view, seats)
                .unwrap_or_else(|| Block::Text { text: words(&view), size: None }),
        ];
    };
    let (mut facts, mut blocks) = (Vec::new(), Vec::new());
    for (name, value) in members.iter().take(MEMBERS_MAX) {
        match as_block(value, seats) {
            Some(block) => {
                blocks.extend([Block::Text { text: name.clone(), size: Some(Size::Small) }, block])
            }
            None => facts.push(vec![TableCell::Text(name.clone()), TableCell::Text(words(value))]),
        }
    }
    let facts = (!facts.is_empty()).then(|| Block::Table { head: Vec::new(), rows: facts });
    facts.into_iter().chain(blocks).collect()
}

fn is_long(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.chars().count() > SHORT_CHARACTERS)
}

/// For a list of lists, of objects or of sentences, and for an object that holds more than plain values.
fn as_block(value: &Value, seats: usize) -> Option<Block> {
    let text = |value| TableCell::Text(words(value));
    if let Value::Object(members) = value {
        let is_rich = members.values().any(|it| it.is_object() || it.is_array() || is_long(it));
        let rows = members
            .iter()
            .take(MEMBERS_MAX)
            .map(|(name, it)| vec![TableCell::Text(name.clone()), text(it)]);
        return is_rich.then(|| Block::Table { head: Vec::new(), rows: rows.collect() });
    }
    let list = value.as_array().filter(|list| !list.is_empty())?;
    let shown = &list[list.len().saturating_sub(ROWS_MAX)..];
    let block = match shown.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
        Some(rows) => of_lists(&rows)?,
        None if shown.iter().any(is_long) => {
            Block::Table { head: Vec::new(), rows: shown.iter().map(|it| vec![text(it)]).collect() }
        }
        None => {
            of_objects(&shown.iter().map(Value::as_object).collect::<Option<Vec<_>>>()?, seats)?
        }
    };
    Some(match block {
        Block::Table { head, mut rows } if shown.len() < list.len() => {
            rows.insert(0, vec![TableCell::Text("…".into())]);
            Block::Table { head, rows }
        }
        Block::Grid(_) if shown.len() < list.len() => return None,
        block => block,
    })
}

fn of_lists(rows: &[&Vec<Value>]) -> Option<Block> {
    let width =
        rows.iter().map(|row| row.len()).max().filter(|it| (1..=COLUMNS_MAX).contains(it))?;
    let texts = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(cell_words))));
    let is_short = |text: &String| text.chars().count() <= BOARD_CELL_CHARACTERS;
    if rows.len() > 2
        && width > 2
        && texts.iter().all(|row| row.len() == width && row.iter().all(is_short))
    {
        let cell = |text: String| Cell { text: Some(text), ..Cell::default() };
        let cells = texts.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
        return Some(Block::Grid(Grid { cells, ..Grid::default() }));
    }
    let rows = texts.into_iter().map(|row| row.into_iter().map(TableCell::Text).collect());
    Some(Block::Table { head: Vec::new(), rows: rows.collect() })
}

/// A column of seats shows their players, and comes first. Long words come last.
fn of_objects(objects: &[&Map<String, Value>], seats: usize) -> Option<Block> {
    let names = std::collections::BTreeSet::from_iter(objects.iter().flat_map(|it| it.keys()));
    if !(1..=COLUMNS_MAX).contains(&names.len()) {
        return None;
    }
    let seat_in = |object: &Map<String, Value>, name: &str| {
        usize::try_from(object.get(name)?.as_u64()?).ok().filter(|&seat| seat < seats)
    };
    let is_of_seats =
        |name: &str| name == "seat" && objects.iter().all(|it| seat_in(it, name).is_some());
    let mut columns = Vec::from_iter(names.into_iter().map(|name| (name, is_of_seats(name))));
    columns.sort_by_cached_key(|&(name, is_of_seats)| {
        (!is_of_seats, objects.iter().filter_map(|it| it.get(name)).any(is_long))
    });
    let row = |object: &&Map<String, Value>| {
        let cell = |&(name, is_of_seats): &(&String, bool)| match seat_in(object, name)
            .filter(|_| is_of_seats)
        {
            Some(seat) => TableCell::Seat { seat },
            None => TableCell::Text(object.get(name).map(cell_words).unwrap_or_default()),
        };
        columns.iter().map(cell).collect()
    };
    let head = columns.iter().map(|&(name, _)| TableCell::Text(name.clone())).collect();
    Some(Block::Table { head, rows: objects.iter().map(row).collect() })
}

fn cell_words(value: &Value) -> String {
    if value.is_null() { String::new() } else { words(value) }
}

/// A value with as little of JSON's punctuation as keeps it clear.
pub fn words(value: &Value) -> String {
    fn inner(value: &Value) -> String {
        match value {
            Value::Array(_) => format!("[{}]", outer(value)),
            Value::Object(_) => format!("({})", outer(value)),
            _ => outer(value),
        }
    }
    fn outer(value: &Value) -> String {
        match value {
            Value::Null => "–".into(),
            Value::String(text) => text.clone(),
            Value::Array(items) => Vec::from_iter(items.iter().map(inner)).join(", "),
            Value::Object(members) => {
                Vec::from_iter(members.iter().map(|(name, it)| format!("{name}: {}", inner(it))))
                    .join(", ")
            }
            other => other.to_string(),
        }
    }
    let text = outer(value);
    match text.char_indices().nth(CELL_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

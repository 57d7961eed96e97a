//! Tables, as CSV and as JSON Lines.

mod cell;

use std::{borrow::Cow, collections::BTreeMap};

use gyoji_core::Digest;
use serde_json::Value;

use crate::{Identity, LeftOut, Log, judge, selection::select};

/// Without it, Excel takes a CSV file to be in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
enum Format {
    Csv,
    JsonLines,
}

impl Format {
    const ALL: [Self; 2] = [Self::Csv, Self::JsonLines];

    fn file_name(self, table: &str) -> String {
        match self {
            Self::Csv => format!("{table}.csv"),
            Self::JsonLines => format!("{table}.jsonl"),
        }
    }
}

/// One game's rows of one table. They are kept as text, which is far smaller than their values.
#[derive(Clone)]
pub struct Table {
    name: &'static str,
    columns: &'static [&'static str],
    csv: Vec<u8>,
    json_lines: Vec<u8>,
}

/// A [`Table`] with a row for each item, and each column beside its value.
#[macro_export]
macro_rules! table {
    ($name:literal, for $item:pat in $items:expr => { $($column:ident: $value:expr),+ $(,)? }) => {
        $crate::Table::new(
            $name,
            &[$(stringify!($column)),+],
            $items.into_iter().map(|$item| vec![$(serde_json::json!($value)),+]),
        )
    };
}

/// The value of a cell that lists some names, each once. `None` if there are none.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name.as_str()) {
            distinct.push(name);
        }
    }
    (!distinct.is_empty()).then(|| distinct.join(", "))
}

impl Table {
    pub fn new(
        name: &'static str,
        columns: &'static [&'static str],
        rows: impl Iterator<Item = Vec<Value>>,
    ) -> Self {
        let (mut csv, mut json_lines) = (csv::Writer::from_writer(Vec::new()), String::new());
        for row in rows {
            csv.write_record(row.iter().map(cell::for_spreadsheet)).expect("rows are alike");
            let member = |(column, value)| format!("\"{column}\":{value}");
            let members = Vec::from_iter(columns.iter().zip(&row).map(member));
            json_lines += &format!("{{{}}}\n", members.join(","));
        }
        let csv = csv.into_inner().expect("memory can be written");
        Self { name, columns, csv, json_lines: json_lines.into_bytes() }
    }

    /// A table is made from one log, and only all the logs can show that a name was rerouted. So
    /// then the `identity` of that player's rows is written again.
    fn identified(&self, players: &[Identity]) -> Cow<'_, Self> {
        let rerouted = Vec::from_iter(players.iter().filter(|player| player.is_rerouted));
        if rerouted.is_empty() || !self.columns.contains(&"identity") {
            return Cow::Borrowed(self);
        }
        let rows = serde_json::Deserializer::from_slice(&self.json_lines).into_iter::<Value>();
        let rows = rows.map(|row| {
            let mut row = row.expect("a table's own lines are JSON");
            if let Some(player) = rerouted.iter().find(|player| row["player"] == player.name) {
                row["identity"] = player.to_string().into();
            }
            self.columns.iter().map(|column| row[column].take()).collect()
        });
        Cow::Owned(Self::new(self.name, self.columns, rows))
    }

    fn heading(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Csv => format!("{BYTE_ORDER_MARK}{}\n", self.columns.join(",")).into_bytes(),
            Format::JsonLines => Vec::new(),
        }
    }

    fn rows(&self, format: Format) -> &[u8] {
        match format {
            Format::Csv => &self.csv,
            Format::JsonLines => &self.json_lines,
        }
    }
}

/// The tables of many games.
pub struct Export<'a> {
    /// The digests of those that give rows.
    pub games: Vec<Digest>,
    pub left_out: Vec<LeftOut>,
    /// Each game's part of each table, by the table's name.
    tables: BTreeMap<&'static str, Vec<Cow<'a, Table>>>,
}

impl<'a> Export<'a> {
    /// From the verified games, qualified or not, each given once.
    pub fn of(logs: impl IntoIterator<Item = Log<'a, Vec<Table>>>) -> Self {
        let (mut games, left_out) = select(logs, judge);
        games.sort_by_key(|game| game.log.file);
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for game in &games {
            for table in game.content {
                tables.entry(table.name).or_default().push(table.identified(&game.players));
            }
        }
        let games = games.iter().filter_map(|game| game.log.verdict.digest).collect();
        Self { games, left_out, tables }
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.tables.keys().flat_map(|table| Format::ALL.map(|format| format.file_name(table)))
    }

    /// Each file's name and bytes, which are put together one file at a time.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.tables.iter().flat_map(|(name, parts)| {
            Format::ALL.into_iter().map(move |format| {
                let mut bytes = parts[0].heading(format);
                parts.iter().for_each(|part| bytes.extend(part.rows(format)));
                (format.file_name(name), bytes)
            })
        })
    }
}

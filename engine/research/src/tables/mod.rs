//! Tables, as CSV and as JSON Lines.

mod cell;

use std::collections::BTreeMap;

use gyoji_core::Digest;
use serde_json::Value;

use crate::{LeftOut, Log, selection::select};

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
    files: BTreeMap<String, (Format, Vec<&'a Table>)>,
}

impl<'a> Export<'a> {
    /// From the verified games, qualified or not, each given once.
    pub fn of(logs: impl IntoIterator<Item = Log<'a, Vec<Table>>>) -> Self {
        let (mut games, left_out) = select(logs);
        games.sort_by_key(|(log, _)| log.file);
        let mut files = BTreeMap::new();
        for table in games.iter().flat_map(|&(_, tables)| tables) {
            for format in Format::ALL {
                let name = format.file_name(table.name);
                files.entry(name).or_insert((format, Vec::new())).1.push(table);
            }
        }
        let games = games.iter().filter_map(|(log, _)| log.verdict.digest).collect();
        Self { games, left_out, files }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Each file's name and bytes, which are put together one file at a time.
    pub fn files(&self) -> impl Iterator<Item = (&str, Vec<u8>)> {
        self.files.iter().map(|(name, (format, tables))| {
            let mut bytes = tables[0].heading(*format);
            tables.iter().for_each(|table| bytes.extend(table.rows(*format)));
            (name.as_str(), bytes)
        })
    }
}

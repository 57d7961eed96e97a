//! Which games an export has, and in what order.

use std::collections::BTreeMap;

use gyoji_core::Digest;

use super::{common::CommonCells, schema::TextFormat, table::Table};
use crate::{LeftOut, Log, judge, selection::select};

/// `T` is what was kept of each log: its tables, or where they are stored.
pub struct Export<'a, T> {
    /// Those that give rows, in order of file name.
    pub games: Vec<ExportedGame<'a, T>>,
    pub left_out: Vec<LeftOut>,
}

pub struct ExportedGame<'a, T> {
    pub digest: Digest,
    pub content: &'a T,
    pub common: CommonCells,
}

impl<'a, T> Export<'a, T> {
    /// From the verified games, qualified or not, each given once.
    pub fn of(logs: impl IntoIterator<Item = Log<'a, T>>) -> Self {
        let (mut games, left_out) = select(logs, judge);
        games.sort_by_key(|game| game.log.file);
        let games = games.iter().filter_map(|game| {
            let (digest, common) = (game.log.verdict.digest?, CommonCells::of(game));
            Some(ExportedGame { digest, content: game.content, common })
        });
        Self { games: games.collect(), left_out }
    }
}

impl Export<'_, Vec<Table>> {
    /// The name and the bytes of each table as CSV and as JSON Lines, made one file at a time.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for game in &self.games {
            for table in game.content {
                by_name.entry(table.schema.name).or_default().push((table, &game.common));
            }
        }
        by_name.into_iter().flat_map(|(name, parts)| {
            [TextFormat::Csv, TextFormat::JsonLines].into_iter().map(move |format| {
                let mut bytes = parts[0].0.schema.heading(format);
                for (table, common) in &parts {
                    bytes.extend(table.schema.lines(format, &table.rows, common));
                }
                (format!("{name}.{}", format.extension()), bytes)
            })
        })
    }
}

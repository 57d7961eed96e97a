//! Takes the rows out of each replay, and keeps only a small record of where they are.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter},
    path::Path,
    sync::Mutex,
};

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use gyoji_games::Replayed;
use gyoji_research::{
    Schema, Table,
    chat::{self, Omitted},
};

use super::spool::{Span, Spool};

/// How much of a game's chat is gathered before it is stored.
const CHAT_PART_BYTES: usize = 1 << 20;

pub struct Stash {
    pub spool: Spool,
    /// Of each table that some log has, by name.
    schemas: Mutex<BTreeMap<&'static str, Schema>>,
    has_chat: bool,
}

/// Some whole rows of one table.
pub struct Part {
    pub span: Span,
    pub rows: usize,
}

/// What is kept of one log.
#[derive(Default)]
pub struct Stashed {
    pub tables: Vec<(&'static str, Part)>,
    pub chat: Vec<Part>,
    pub omitted: Omitted,
    /// The gzipped file of its steps, and the folder for that.
    pub steps: Option<(&'static str, Span)>,
}

impl Stash {
    pub fn new(out: &Path, has_chat: bool) -> io::Result<Self> {
        Ok(Self { spool: Spool::near(out)?, schemas: Mutex::default(), has_chat })
    }

    /// `tables` are those of `replay`.
    pub fn add(&self, replay: &dyn Replayed, tables: Vec<Table>) -> Result<Stashed> {
        let mut stashed = Stashed::default();
        for Table { schema, rows } in tables {
            let name = schema.name;
            stashed.tables.push((name, self.part(&rows)?));
            let mut schemas = self.schemas.lock().expect("no holder panics");
            ensure!(
                *schemas.entry(name).or_insert_with(|| schema.clone()) == schema,
                "two games have a table {name}, with different columns: export them apart"
            );
        }
        if let Some(folder) = replay.steps_folder() {
            let mut lines = BufWriter::new(GzEncoder::new(Vec::new(), Compression::fast()));
            replay.write_steps(&mut lines)?;
            stashed.steps = Some((folder, self.spool.store(&lines.into_inner()?.finish()?)?));
        }
        if self.has_chat {
            let (mut parts, mut rows) = (Vec::new(), String::new());
            stashed.omitted = replay.each_chat_row(&mut |row| {
                if rows.len() >= CHAT_PART_BYTES {
                    parts.push(self.part(&rows));
                    rows.clear();
                }
                rows += row;
            });
            parts.push(self.part(&rows));
            stashed.chat = parts.into_iter().collect::<io::Result<_>>()?;
        }
        Ok(stashed)
    }

    fn part(&self, rows: &str) -> io::Result<Part> {
        Ok(Part { span: self.spool.store(rows.as_bytes())?, rows: rows.lines().count() })
    }

    /// Of a table that some [`Stashed`] names.
    pub fn schema(&self, name: &str) -> Schema {
        self.schemas.lock().expect("no holder panics")[name].clone()
    }

    pub fn chat_schema(&self) -> Option<Schema> {
        self.has_chat.then(chat::schema)
    }
}

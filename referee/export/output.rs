//! The files of an export. None takes its name until all are whole and on the disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result};
use clap::ValueEnum;
use gyoji_research::{CommonCells, ExportedGame, Schema, TextFormat};
use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::{
    parquet::ParquetWriter,
    spool::Spool,
    stash::{Part, Stash, Stashed},
};
use crate::{drafts, files};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    Parquet,
}

impl Format {
    fn text(self) -> Option<TextFormat> {
        match self {
            Self::Csv => Some(TextFormat::Csv),
            Self::Jsonl => Some(TextFormat::JsonLines),
            Self::Parquet => None,
        }
    }

    pub fn extension(self) -> &'static str {
        self.text().map_or("parquet", TextFormat::extension)
    }
}

/// One table of all the games.
pub struct WholeTable<'a> {
    pub schema: Schema,
    formats: BTreeSet<Format>,
    parts: Vec<(&'a Part, &'a CommonCells)>,
}

impl WholeTable<'_> {
    pub fn rows(&self) -> usize {
        self.parts.iter().map(|(part, _)| part.rows).sum()
    }

    pub fn files(&self) -> impl Iterator<Item = (String, Format)> {
        let name = self.schema.name;
        self.formats.iter().map(move |&format| (format!("{name}.{}", format.extension()), format))
    }

    fn draft(&self, spool: &Spool, path: &Path, format: Format) -> Result<NamedTempFile> {
        let draft = drafts::create(path, drafts::Kind::Plain)?;
        let (mut out, schema) = (BufWriter::new(draft.as_file()), &self.schema);
        let load = |part: &Part| anyhow::Ok(String::from_utf8(spool.load(part.span)?)?);
        if let Some(format) = format.text() {
            out.write_all(&schema.heading(format))?;
            for (part, common) in &self.parts {
                out.write_all(&schema.lines(format, &load(part)?, common))?;
            }
        } else {
            let mut out = ParquetWriter::new(&mut out, &Vec::from_iter(schema.columns().copied()))?;
            for (part, common) in &self.parts {
                schema.rows(&load(part)?, common).try_for_each(|row| out.push(&row))?;
            }
            out.finish()?;
        }
        out.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        Ok(draft)
    }
}

pub struct Output<'a> {
    /// In order of name.
    pub tables: Vec<WholeTable<'a>>,
    pub chat: Option<WholeTable<'a>>,
    games: &'a [ExportedGame<'a, Stashed>],
    spool: &'a Spool,
}

impl<'a> Output<'a> {
    pub fn new(
        stash: &'a Stash,
        games: &'a [ExportedGame<'a, Stashed>],
        formats: &[Format],
    ) -> Self {
        let (mut by_name, mut of_chat) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for ExportedGame { content, common, .. } in games {
            for (name, part) in &content.tables {
                by_name.entry(name).or_default().push((part, common));
            }
            of_chat.extend(content.chat.iter().map(|part| (part, common)));
        }
        let whole = |schema, formats: &[Format], parts| WholeTable {
            schema,
            formats: formats.iter().copied().collect(),
            parts,
        };
        let tables = by_name.into_iter().map(|(it, parts)| whole(stash.schema(it), formats, parts));
        Self {
            tables: tables.collect(),
            chat: stash.chat_schema().map(|schema| whole(schema, &[Format::Jsonl], of_chat)),
            games,
            spool: &stash.spool,
        }
    }

    /// The chat comes first, since it takes longest to write.
    pub fn files(&self) -> impl Iterator<Item = (&WholeTable<'a>, String, Format)> {
        let tables = self.chat.iter().chain(&self.tables);
        tables.flat_map(|table| table.files().map(move |(name, format)| (table, name, format)))
    }

    pub fn write(&self, folder: &Path, overwrite: bool) -> Result<()> {
        let cannot_write = |path: &Path| format!("cannot write {}", path.display());
        // Each thread takes the next file when it is free, since their sizes differ greatly.
        let drafts = Vec::from_iter(self.files()).into_iter().par_bridge();
        let drafts = drafts.map(|(table, name, format)| {
            let path = folder.join(name);
            let draft = table.draft(self.spool, &path, format);
            Ok((draft.with_context(|| cannot_write(&path))?, path))
        });
        let drafts: Vec<_> = drafts.collect::<Result<_>>()?;
        self.games.par_iter().try_for_each(|game| self.write_steps(game, folder, overwrite))?;
        for (draft, path) in drafts {
            let named =
                if overwrite { draft.persist(&path) } else { draft.persist_noclobber(&path) };
            named.map_err(|error| error.error).with_context(|| cannot_write(&path))?;
        }
        let some_file = self.files().next().map(|(_, name, _)| folder.join(name));
        some_file
            .map_or(Ok(()), |it| files::sync_folder_of(&it))
            .with_context(|| cannot_write(folder))
    }

    /// The file's name is the game's digest, so one that is there already holds the same.
    fn write_steps(
        &self,
        game: &ExportedGame<'_, Stashed>,
        folder: &Path,
        overwrite: bool,
    ) -> Result<()> {
        let Some((steps_folder, span)) = game.content.steps else { return Ok(()) };
        let path = folder.join(format!("{steps_folder}/{}.ndjson.gz", game.digest));
        if overwrite || !path.exists() {
            files::write(&path, &self.spool.load(span)?, true)?;
        }
        Ok(())
    }
}

//! The files of `gyoji export`, in a zip.

use std::io::{self, Write};

use gyoji_core::{Checked, Pins, link};
use gyoji_research::{Log, Table, landwars};
use miniz_oxide::deflate::compress_to_vec;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use wasm_bindgen::prelude::*;

use crate::{Replayed, json, replay_of};

#[wasm_bindgen]
#[derive(Default)]
pub struct Export {
    files: Vec<(String, Option<Vec<Table>>)>,
    checked: Vec<Checked>,
}

#[wasm_bindgen]
impl Export {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(
        &mut self,
        name: String,
        source: &JsValue,
        digest: Option<String>,
        signer: Option<String>,
        header: Option<String>,
    ) {
        // The site offers the tables of Land Wars alone.
        if let Replayed::LandWars(replay) = replay_of(source, &Pins { digest, signer, header }) {
            let tables = landwars::tables(&name, &replay);
            self.files.push((name, tables));
            self.checked.push((*replay).into());
        }
    }

    /// Checks the logs against each other, and says which of them count, as JSON.
    pub fn select(&mut self) -> String {
        link(&mut self.checked);
        let export = self.export();
        json(&serde_json::json!({ "games": export.games, "left_out": export.left_out }))
    }

    pub fn zip(&self) -> Result<Vec<u8>, JsError> {
        let mut zip = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in self.export().files() {
            let (mut entry, tally) =
                zip.new_file(name).compression_method(CompressionMethod::DEFLATE).start()?;
            let mut tally = tally.wrap(io::sink());
            tally.write_all(&bytes)?;
            entry.write_all(&compress_to_vec(&bytes, 6))?;
            entry.finish(tally.finish()?.1)?;
        }
        Ok(zip.finish()?)
    }

    fn export(&self) -> gyoji_research::Export<'_> {
        let both = self.files.iter().zip(&self.checked);
        gyoji_research::Export::of(both.map(|((file, tables), checked)| Log {
            file,
            verdict: &checked.verdict,
            content: tables.as_ref(),
        }))
    }
}

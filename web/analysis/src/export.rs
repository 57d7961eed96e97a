//! The files of `gyoji export`, in a zip.

use std::io::{self, Write};

use gyoji_core::{Checked, Pins, Status, link};
use gyoji_landwars::LandWars;
use gyoji_research::{GameId, Log, Results, Table, Unfit};
use gyoji_summary::page::LeftOut;
use gyoji_web_inputs::{Beside, PlanFiles, bytes_of, pins_of, replay_of};
use miniz_oxide::deflate::compress_to_vec;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use wasm_bindgen::prelude::*;

use crate::json;

struct File {
    name: String,
    /// The address of its plan.
    plan: String,
    id: Option<GameId>,
    tables: Result<Vec<Table>, Unfit>,
}

#[wasm_bindgen]
pub struct Export {
    pins: Pins,
    beside: Beside,
    plans: PlanFiles,
    files: Vec<File>,
    checked: Vec<Checked>,
}

#[wasm_bindgen]
impl Export {
    #[wasm_bindgen(constructor)]
    pub fn new(pins: &JsValue, beside: Beside) -> Self {
        let (pins, plans) = (pins_of(pins), PlanFiles::default());
        Self { pins, beside, plans, files: Vec::new(), checked: Vec::new() }
    }

    pub async fn add(&mut self, name: String, source: JsValue, plan: String) {
        // The site offers the tables of Land Wars alone.
        let replay = replay_of::<LandWars>(bytes_of(&source), &self.pins);
        if replay.verdict.status != Status::Unsupported {
            let (id, tables) = (GameId::of(&replay), LandWars::tables(&name, &replay));
            let mut checked = Checked::from(replay);
            self.plans.check(&self.beside, &plan, &mut checked.verdict).await;
            self.files.push(File { name, plan, id, tables });
            self.checked.push(checked);
        }
    }

    /// Checks the logs' seals, and the logs against each other, and says which of them count, as JSON.
    pub async fn select(&mut self) -> String {
        let both = self.files.iter().zip(&mut self.checked);
        let logs = both.map(|(file, checked)| (file.plan.as_str(), &mut checked.verdict));
        self.beside.check_seals(logs.collect()).await;
        link(&mut self.checked);
        let export = self.export();
        let left_out = Vec::from_iter(export.left_out.into_iter().map(LeftOut::from));
        json(&serde_json::json!({ "games": export.games.len(), "left_out": left_out }))
    }

    pub fn zip(&self) -> Result<Vec<u8>, JsError> {
        let mut zip = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in self.export().files() {
            let (mut entry, tally) =
                zip.new_file(&name).compression_method(CompressionMethod::DEFLATE).start()?;
            let mut tally = tally.wrap(io::sink());
            tally.write_all(&bytes)?;
            entry.write_all(&compress_to_vec(&bytes, 6))?;
            entry.finish(tally.finish()?.1)?;
        }
        Ok(zip.finish()?)
    }

    fn export(&self) -> gyoji_research::Export<'_, Vec<Table>> {
        let both = self.files.iter().zip(&self.checked);
        gyoji_research::Export::of(both.map(|(file, checked)| Log {
            file: &file.name,
            id: file.id.as_ref(),
            verdict: &checked.verdict,
            content: &file.tables,
        }))
    }
}

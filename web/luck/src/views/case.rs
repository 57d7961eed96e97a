//! What the parts of the panel share.

use gyoji_core::{Status, Verdict};
use gyoji_landwars::Seat;
use gyoji_luck::Study;
use gyoji_web_hexes::Names;
use gyoji_web_inputs::checked_plan;
use gyoji_web_kit::{
    FigureSource,
    mount::{Brief, Site, Visit},
};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::job::WorkerPool;

#[derive(Clone, Copy)]
pub struct Case {
    pub study: StoredValue<Study>,
    pub names: StoredValue<Names>,
    pub pool: WorkerPool,
    /// The log's address, its digest if it is finished, and the plan that it was checked against.
    pub source: StoredValue<FigureSource>,
    /// Whether the figure stands alone on some page, with no replay to lead to.
    pub is_embedded: bool,
    site: Site,
}

impl Case {
    pub fn new(study: Study, log: &JsValue, verdict: &Verdict, brief: &Brief) -> Self {
        let source = FigureSource {
            src: brief.logs[0].src.clone(),
            plan: checked_plan(verdict).map(|digest| digest.to_string()),
            digest: verdict
                .digest
                .filter(|_| verdict.status == Status::Verified)
                .map(|it| it.to_string()),
            trust: brief.pins.trust.clone(),
        };
        Self {
            names: StoredValue::new(Names::of(study.story())),
            study: StoredValue::new(study),
            pool: WorkerPool::new(log),
            source: StoredValue::new(source),
            is_embedded: brief.figure.is_some(),
            site: Site::get(),
        }
    }

    pub fn player(self, seat: Seat) -> AnyView {
        self.names.read_value().player(seat)
    }

    pub fn visit(self, turn: u32, battle: Option<u32>) {
        self.site.visit(Visit { log: 0, turn, battle });
    }

    /// Only a verified game that qualifies has one.
    pub fn winner(self) -> Option<Seat> {
        self.study.read_value().story().outcome.as_ref()?.winner
    }

    /// The turns that may be spoken of.
    pub fn turns(self) -> u32 {
        self.study.read_value().story().chapters.len() as u32
    }
}

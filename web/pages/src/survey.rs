//! Has this browser check some shelves, and keeps up with them. `web/js/lib/surveyor.js` does the work.

use std::sync::Arc;

use gloo::timers::callback::Interval;
use gyoji_core::Pins;
use gyoji_summary::{Address, Finding, Shelf, page::Lead, read_shelves};
use js_sys::Promise;
use leptos::{prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::{Check, Checking};

const POLL_MS: u32 = 5000;
/// A running season's next game is read in a moment, and is not worth a flicker of progress.
const UNREMARKED_MAX: usize = 2;

#[wasm_bindgen(raw_module = "./survey.js")]
extern "C" {
    type Surveyor;

    #[wasm_bindgen(js_name = fetchList)]
    fn fetch_list(address: &str) -> Promise;
    #[wasm_bindgen(catch, js_name = startSurveyor)]
    fn start_surveyor(hear: JsValue) -> Result<Surveyor, JsValue>;
    #[wasm_bindgen(method)]
    fn post(this: &Surveyor, request: &str);
    #[wasm_bindgen(method)]
    fn stop(this: &Surveyor);
}

#[derive(Clone, PartialEq)]
pub enum Source {
    /// The absolute address of a `games.json`.
    List(String),
    /// Logs whose addresses are absolute. Nothing is remembered of them, since they may be a reader's own.
    Given(Arc<Vec<Shelf>>),
}

#[derive(Clone, PartialEq)]
pub struct Question {
    pub source: Source,
    pub pins: Pins,
    /// `None` if only the list is wanted.
    pub address: Option<Address>,
    /// The logs to check ahead of the others.
    pub first: Vec<String>,
    /// Whether to go on asking once all is checked.
    pub follows: bool,
}

#[derive(Serialize)]
struct Request<'a> {
    base: &'a str,
    shelves: Vec<&'a Shelf>,
    pins: &'a Pins,
    address: &'a Address,
    first: &'a [String],
    recalls: bool,
    remembers: bool,
}

#[derive(Deserialize)]
enum Reply {
    Progress(usize, usize),
    Lead(Box<Lead>),
    /// `None` if nothing has changed.
    Done(Option<Vec<Finding>>),
    Unfinished,
    Failed,
}

#[derive(Default)]
struct Work {
    question: Option<Question>,
    is_wanted: bool,
    surveyor: Option<Surveyor>,
    /// The page that the surveyor has been asked for, until it has answered.
    awaited: Option<Address>,
    is_fetching: bool,
    is_afresh: bool,
    list: String,
    _timer: Option<Interval>,
}

impl Work {
    fn stop(&mut self) {
        self.surveyor.take().iter().for_each(Surveyor::stop);
        self.awaited = None;
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.stop();
    }
}

#[derive(Clone, Copy)]
pub struct Survey {
    /// All the list's, once it has been read.
    pub shelves: RwSignal<Option<Arc<Vec<Shelf>>>>,
    pub check: RwSignal<Check>,
    /// The head of the first shelf's front page, while the rest is still being checked.
    pub lead: RwSignal<Option<Lead>>,
    /// For the front page and the latest other, one for each shelf that is verified. With those of
    /// the front page kept, Back returns to it at once.
    findings: RwSignal<Vec<(Address, Vec<Finding>)>>,
    work: StoredValue<Work, LocalStorage>,
    /// Is called just before findings change.
    on_news: Callback<()>,
}

impl Survey {
    pub fn new(on_news: Callback<()>) -> Self {
        let (shelves, check, lead, findings) = Default::default();
        let survey = Self {
            shelves,
            check,
            lead,
            findings,
            work: StoredValue::new_local(Work::default()),
            on_news,
        };
        survey.work.write_value()._timer = Some(Interval::new(POLL_MS, move || survey.poll()));
        survey
    }

    /// What was found of other logs, or under other pins, is forgotten.
    pub fn ask(self, question: Question) {
        let before = self.work.write_value().question.replace(question.clone());
        if before
            .as_ref()
            .is_none_or(|it| (&it.source, &it.pins) != (&question.source, &question.pins))
        {
            self.work.write_value().stop();
            self.findings.set(Vec::new());
            self.lead.set(None);
            self.check.set(Check::Idle);
        }
        self.work.write_value().is_wanted = true;
        if let Source::Given(shelves) = question.source {
            self.shelves.set(Some(shelves));
        }
        self.refresh();
    }

    /// Stops following, and keeps what it has found.
    pub fn rest(self) {
        self.work.write_value().is_wanted = false;
    }

    /// What this browser found of one of the shelves that are verified, for the page at `address`.
    pub fn finding(self, shelf: usize, address: Address) -> Memo<Option<Finding>> {
        Memo::new(move |_| {
            let findings = self.findings.read();
            findings.iter().find(|(own, _)| *own == address)?.1.get(shelf).cloned()
        })
    }

    pub fn checking(self, finding: Memo<Option<Finding>>) -> Checking {
        // A page that the shelf does not have is no page that has been checked.
        let tally = Memo::new(move |_| {
            finding.read().as_ref().filter(|it| it.page.is_some()).map(|it| it.tally.clone())
        });
        Checking {
            check: self.check.into(),
            tally: tally.into(),
            is_lead_checked: Signal::derive(move || tally.read().is_some()),
            again: Some(Callback::new(move |()| self.check_afresh())),
            now: Signal::default(),
        }
    }

    fn check_afresh(self) {
        self.work.write_value().stop();
        self.work.write_value().is_afresh = true;
        self.refresh();
    }

    fn poll(self) {
        let follows = self.work.read_value().question.as_ref().is_some_and(|it| it.follows);
        let has_logs =
            self.shelves.read_untracked().iter().flat_map(|it| it.iter()).any(|shelf| shelf.verify);
        let has_failed = matches!(self.check.get_untracked(), Check::NoList | Check::NoEngine);
        let is_wanting =
            |(_, findings): &(_, Vec<Finding>)| findings.iter().any(|it| it.tally.wanting > 0);
        let is_due = (follows && has_logs)
            || has_failed
            || self.findings.read_untracked().last().is_some_and(is_wanting);
        if is_due && self.work.read_value().is_wanted && !document().hidden() {
            self.refresh();
        }
    }

    fn refresh(self) {
        let question = self.work.read_value().question.clone();
        let Some(Question { source: Source::List(list), .. }) = question else {
            return self.send();
        };
        if std::mem::replace(&mut self.work.write_value().is_fetching, true) {
            return;
        }
        spawn_local(async move {
            let text = fetch_list(&list).await.ok().and_then(|text| text.as_string());
            if self.work.try_update_value(|work| work.is_fetching = false).is_some() {
                self.take_list(text);
                self.send();
            }
        });
    }

    /// A poll that fails leaves the last list standing.
    fn take_list(self, text: Option<String>) {
        let is_known = self.shelves.read_untracked().is_some();
        let news = text.filter(|text| *text != self.work.read_value().list);
        match news.and_then(|text| Some((read_shelves(&text).ok()?, text))) {
            Some((shelves, text)) => {
                self.work.write_value().list = text;
                self.shelves.set(Some(shelves.into()));
                if !is_known {
                    self.check.set(Check::Idle);
                }
            }
            None if is_known => {}
            None => self.check.set(Check::NoList),
        }
    }

    fn send(self) {
        let question = self.work.read_value().question.clone();
        let (Some(all), Some(Question { source, pins, address: Some(address), first, .. })) =
            (self.shelves.get_untracked(), question)
        else {
            return;
        };
        let shelves = Vec::from_iter(all.iter().filter(|shelf| shelf.verify));
        let mut work = self.work.write_value();
        if work.awaited.is_some() || (shelves.is_empty() && work.surveyor.is_none()) {
            return;
        }
        if work.surveyor.is_none() {
            let hear = Closure::<dyn Fn(String)>::new(move |reply: String| self.hear(&reply));
            work.surveyor = start_surveyor(hear.into_js_value()).ok();
            if self.check.get_untracked() != Check::NoEngine {
                let total = shelves.iter().map(|shelf| shelf.games.len()).sum();
                self.check.set(Check::Running { read: 0, total });
            }
        }
        let Some(surveyor) = &work.surveyor else { return self.check.set(Check::NoEngine) };
        let base = if let Source::List(list) = &source {
            list.clone()
        } else {
            document().url().unwrap_or_default()
        };
        let (remembers, recalls) = (matches!(source, Source::List(_)), !work.is_afresh);
        let request = Request {
            base: &base,
            shelves,
            pins: &pins,
            address: &address,
            first: &first,
            recalls,
            remembers,
        };
        surveyor.post(&serde_json::to_string(&request).expect("a request serialises"));
        work.awaited = Some(address);
    }

    fn hear(self, reply: &str) {
        match serde_json::from_str(reply).unwrap_or(Reply::Failed) {
            Reply::Progress(read, total) => {
                if total.saturating_sub(read) > UNREMARKED_MAX
                    || self.check.get_untracked() != Check::Idle
                {
                    self.check.set(Check::Running { read, total });
                }
            }
            Reply::Lead(lead) => {
                self.on_news.run(());
                self.lead.set(Some(*lead));
            }
            Reply::Unfinished => {
                self.work.write_value().awaited = None;
                self.send();
            }
            Reply::Done(findings) => {
                let answered = self.work.write_value().awaited.take();
                if let Some(news) = answered.clone().zip(findings) {
                    self.on_news.run(());
                    self.lead.set(None);
                    self.findings.update(|findings| {
                        findings.retain(|(page, _)| *page == Address::Front && *page != news.0);
                        findings.push(news);
                    });
                }
                self.check.set(Check::Idle);
                // The reader may have turned to another page meanwhile.
                let wanted =
                    self.work.read_value().question.as_ref().and_then(|it| it.address.clone());
                if wanted != answered {
                    self.send();
                }
            }
            Reply::Failed => {
                self.work.write_value().stop();
                self.check.set(Check::NoEngine);
            }
        }
    }
}

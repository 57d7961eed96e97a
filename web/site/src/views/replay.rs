//! The replay of the log on the page, kept in step with the address, and the analysis below it.

use gloo::events::EventListener;
use gyoji_core::{CarriedScript, PLAN_FILE, Status};
use gyoji_web_kit::{
    mount::{Brief, Source, Visit},
    tr,
};
use gyoji_web_pages::{Opened, PIN_NAMES};
use js_sys::Reflect;
use leptos::{html::Div, prelude::*, task::spawn_local};
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CustomEvent, Element, FocusOptions, HtmlElement, Url};

use super::{
    history,
    panels::{Shortcut, Topic, TopicPanel},
    pins::PinForm,
    site::Site,
    tables::Tables,
};
use crate::{
    moment::{self, Moment},
    route::Route,
};

/// As much of the element's verdict as the page around it needs.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Verdict {
    status: Status,
    game: Option<String>,
    script: Option<CarriedScript>,
    turns: u32,
    pub seats: Vec<gyoji_summary::Seat>,
}

impl Verdict {
    /// Every panel of analysis is about it.
    fn is_land_wars(&self) -> bool {
        self.game.as_deref() == Some("landwars")
    }

    fn latest_turn(&self) -> Option<u32> {
        let opens_at_latest = self.is_land_wars() || self.script.is_some();
        (opens_at_latest && self.status == Status::Incomplete).then_some(self.turns)
    }
}

#[derive(Clone, Copy)]
pub struct Replay {
    pub verdict: RwSignal<Option<Verdict>>,
    log: StoredValue<Opened>,
    element: StoredValue<HtmlElement, LocalStorage>,
    /// Where the reader is, even while the address leaves that out.
    moment: RwSignal<Moment>,
}

/// A log as a panel or a worker takes it.
pub fn source(site: Site, name: String, log: &str, plan: Option<&str>) -> Source {
    let src = site.absolute(log);
    let beside = || Some(Url::new_with_base(PLAN_FILE, &src).ok()?.href());
    Source { name, plan: plan.map(|plan| site.absolute(plan)).or_else(beside), src }
}

impl Replay {
    pub fn new(site: Site, log: Opened) -> Self {
        let absolute = |address: &String| site.absolute(address);
        let (plan, previous) =
            (log.plan.as_ref().map(absolute), log.previous.as_ref().map(absolute));
        let log = Opened { src: absolute(&log.src), plan, previous, ..log };
        let element: HtmlElement =
            document().create_element("gyoji-replay").expect("the name is sound").unchecked_into();
        // A pinned digest names one state of the log for good.
        let is_live = log.src.starts_with("http") && log.all_pins().digest.is_none();
        let fixed = [("expanded", ""), ("loading", "eager"), ("src", &log.src)]
            .map(|(name, it)| (name, Some(it.into())));
        set_attributes(
            &element,
            fixed.into_iter().chain([("live", is_live.then(String::new))]).chain(log.attributes()),
        );
        let replay = Self {
            verdict: RwSignal::new(None),
            log: StoredValue::new(log),
            element: StoredValue::new_local(element.clone()),
            moment: RwSignal::new(history::moment()),
        };
        replay.follow_address();
        StoredValue::new_local([
            EventListener::new(&window(), "hashchange", move |_| replay.follow_address()),
            EventListener::new(&element, "seek", move |event| replay.note_seek(&detail(event))),
            EventListener::new(&element, "verdict", move |event| {
                replay.verdict.set(serde_wasm_bindgen::from_value(detail(event)).ok());
            }),
            EventListener::once(&element, "verdict", move |_| replay.take_focus()),
        ]);
        replay
    }

    /// For a game that was aborted, which would otherwise be followed as one in progress.
    pub fn expect_no_more(self) {
        self.element.read_value().remove_attribute("live").ok();
    }

    fn follow_address(self) {
        self.moment.set(history::moment());
        set_attributes(
            &self.element.get_value(),
            moment::NAMES.into_iter().zip(history::moment().0),
        );
    }

    fn note_seek(self, detail: &JsValue) {
        let part = |name: &str| {
            let value = Reflect::get(detail, &name.into()).ok()?;
            value.as_string().or_else(|| Some((value.as_f64()? as u32).to_string()))
        };
        let moment = Moment(moment::NAMES.map(part));
        let latest = self.verdict.read_untracked().as_ref().and_then(Verdict::latest_turn);
        history::note_moment(&moment.clone().following(latest));
        self.moment.set(moment);
    }

    /// The replay hears keys only while it has the focus.
    fn focus(self) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        options.set_focus_visible(false);
        self.element.read_value().focus_with_options(&options).ok();
    }

    /// Not from a reader who has just changed the language, or has begun to type.
    fn take_focus(self) {
        let is_idle = |active: Element| active.matches("body, [type=file]").unwrap_or_default();
        if document().active_element().is_none_or(is_idle) {
            self.focus();
        }
    }

    fn visit(self, visit: Visit) {
        history::note_visit(&Moment::at(visit.turn, visit.battle));
        self.follow_address();
        self.element.read_value().scroll_into_view();
        self.focus();
    }

    /// The status of a log that is analysed. Only one that holds is.
    fn analysed(self) -> Memo<Option<Status>> {
        let is_analysed = |verdict: &&Verdict| verdict.is_land_wars() && verdict.status.is_sound();
        Memo::new(move |_| Some(self.verdict.read().as_ref().filter(is_analysed)?.status))
    }

    /// Unlike the address, it names even the latest turn.
    fn link(self) -> String {
        let Moment([turn, battle, step, seat]) = self.moment.get_untracked();
        let latest = self.verdict.read_untracked().as_ref().and_then(Verdict::latest_turn);
        history::with_moment(&Moment([
            turn.or(latest.map(|turn| turn.to_string())),
            battle,
            step,
            seat,
        ]))
    }
}

fn detail(event: &web_sys::Event) -> JsValue {
    event.unchecked_ref::<CustomEvent>().detail()
}

fn set_attributes(
    element: &HtmlElement,
    attributes: impl Iterator<Item = (&'static str, Option<String>)>,
) {
    for (name, value) in attributes {
        // Setting comes first even for a removal, because the element acts only on attributes that are set.
        element.set_attribute(name, value.as_deref().unwrap_or_default()).ok();
        if value.is_none() {
            element.remove_attribute(name).ok();
        }
    }
}

/// The children stand first in it.
#[component]
pub fn Toolbar(replay: Replay, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let (analysed, notice) = (replay.analysed(), RwSignal::new(String::new()));
    let shortcuts = move || {
        analysed
            .get()
            .map(|_| view! { <Shortcut topic=Topic::Evidence /><Shortcut topic=Topic::Luck /> })
    };
    Effect::watch(move || replay.moment.track(), move |_, _, _| notice.set(String::new()), false);
    let copy = move |_| {
        let link = replay.link();
        spawn_local(async move {
            // Only a secure page has a clipboard.
            let is_copied = window().is_secure_context()
                && window().navigator().clipboard().write_text(&link).await.is_ok();
            notice.try_set(if is_copied {
                tr!("Copied.")
            } else {
                tr!("Copy the link from the address bar.")
            });
        });
    };
    let src = replay.log.read_value().src.clone();
    let to_play = Route::Scripts(Some(src.clone())).address(&Site::get().links());
    let has_script =
        Memo::new(move |_| replay.verdict.read().as_ref().is_some_and(|it| it.script.is_some()));
    let play = move || {
        has_script
            .get()
            .then(|| view! { <a href=to_play.clone() data-inside="">{tr!("Play this game")}</a> })
    };
    let on_the_web = (src.starts_with("http://") || src.starts_with("https://")).then(|| {
        view! {
            <button class="link" on:click=copy>{tr!("Copy a link to this moment")}</button>
            <a href=src download="">{tr!("Download the log")}</a>
        }
    });
    view! {
        <div class="toolbar">
            {children.map(|children| children())}
            <span role="status">{notice}</span>
            {shortcuts}
            {play}
            {on_the_web}
        </div>
    }
}

/// With `is_waiting` it takes no room, since something else stands in for it.
#[component]
pub fn Stage(replay: Replay, #[prop(optional, into)] is_waiting: Signal<bool>) -> impl IntoView {
    let stage = NodeRef::<Div>::new();
    stage.on_load(move |stage| stage.replace_children_with_node_1(&replay.element.read_value()));
    view! { <div class="replay-room" class:waiting=is_waiting node_ref=stage /> }
}

/// The panels are drawn afresh when a live game ends. `name` is that of the log's file.
#[component]
pub fn Analysis(replay: Replay, name: String) -> impl IntoView {
    let (log, analysed) = (replay.log.get_value(), replay.analysed());
    let logs = vec![source(Site::get(), name, &log.src, log.plan.as_deref())];
    let brief = Brief { logs, pins: log.all_pins(), ..Brief::default() };
    let on_visit = Callback::new(move |visit| replay.visit(visit));
    let panels = move |status| {
        view! {
            <TopicPanel topic=Topic::Evidence brief=brief.clone() on_visit />
            <TopicPanel topic=Topic::Luck brief=brief.clone() on_visit />
            {(status == Status::Verified).then(|| view! { <Tables brief=brief.clone() /> })}
        }
    };
    let guide = tr!(
        "Anyone can write a log that follows the rules. If an article gives a digest, or a referee has published its key, check this log against it."
    );
    view! { {move || analysed.get().map(&panels)}<PinForm names=&PIN_NAMES pins=log.pins guide /> }
}

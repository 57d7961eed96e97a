//! The map, what a pointer and the keys do on it, and its key.

use gloo::events::EventListener;
use gyoji_skirmish::{Outage, Pass};
use gyoji_web_kit::tr;
use js_sys::Reflect;
use leptos::{html::Div, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, Element, Event, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::{canvas::Screen, reader::Reader};
use crate::{camera::Spot, figures, glyphs::OUTLINES, svg, touch::Touch};

const ZOOM: f64 = 1.6;
const PAN: f64 = 80.0;

fn pixel(event: &MouseEvent) -> Spot {
    (event.offset_x().into(), event.offset_y().into())
}

fn magnify(reader: Reader, factor: f64) {
    reader.repaint(|playback| playback.camera.magnify(factor, playback.camera.middle()));
}

#[component]
pub fn Map() -> impl IntoView {
    let (reader, holder, touch) =
        (Reader::get(), NodeRef::<Div>::new(), StoredValue::new(Touch::default()));
    let drawing = StoredValue::new_local(None);
    holder.on_load(move |holder| {
        drawing.set_value(Some(EventListener::new(&holder, "drawing", move |event| {
            hand_over(reader, event)
        })));
        reader.screen.set_value(Screen::new(holder.into(), move || reader.repaint(|_| ())));
    });
    let press = move |event: PointerEvent| {
        if event.button() == 0 {
            touch.write_value().press(event.pointer_id(), pixel(&event));
            event_target::<Element>(&event).set_pointer_capture(event.pointer_id()).ok();
        }
    };
    let shift = move |event: PointerEvent| {
        if touch.read_value().is_down() {
            reader.repaint(|it| {
                touch.write_value().shift(event.pointer_id(), pixel(&event), &mut it.camera)
            });
        }
    };
    let release = move |event: PointerEvent| {
        if touch.write_value().release(event.pointer_id()) && event.type_() == "pointerup" {
            reader.alter(|playback| playback.chosen = figures::under(playback, pixel(&event)));
        }
    };
    let zoom_in =
        move |event: MouseEvent| reader.repaint(|it| it.camera.magnify(2.0, pixel(&event)));
    let shape = reader.peek(|it| (it.camera.reach.0 / it.camera.reach.1).clamp(1.0, 2.0));
    view! {
        <div class="window">
            <div
                class="map"
                role="img"
                aria-label=tr!("The map. The table beside it gives the state of each side.")
                style:aspect-ratio=shape.to_string()
                node_ref=holder
                on:pointerdown=press
                on:pointermove=shift
                on:pointerup=release
                on:pointercancel=release
                on:dblclick=zoom_in
                on:wheel=move |event| wheel(reader, &event)
            >
                <canvas /><canvas />
            </div>
            <div class="zoom">
                <Zoom purpose=tr!("Zoom in") icon="M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z" factor=ZOOM />
                <Zoom purpose=tr!("Zoom out") icon="M5 11h14v2H5z" factor={1.0 / ZOOM} />
                <Zoom purpose=tr!("The whole map") icon="M5 5h14v14H5zm2 2v10h10V7z" factor=0.0 />
            </div>
            <Alarms />
        </div>
    }
}

/// Gives `web/js/lib/replay-picture.js` the map as SVG, when it asks.
fn hand_over(reader: Reader, request: &Event) {
    let picture = reader.peek(svg::picture);
    Reflect::set(&request.unchecked_ref::<CustomEvent>().detail(), &"svg".into(), &picture.into())
        .ok();
}

/// A bare wheel over the whole map scrolls the page, as a reader of an article expects.
fn wheel(reader: Reader, event: &WheelEvent) {
    if event.ctrl_key() || event.meta_key() || reader.peek(|playback| playback.camera.zoom > 1.0) {
        event.prevent_default();
        let pixels = event.delta_y()
            * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        reader.repaint(|it| {
            it.camera.magnify((-pixels.clamp(-40.0, 40.0) / 160.0).exp(), pixel(event))
        });
    }
}

/// Hears the keys that zoom and pan.
pub fn steer(reader: Reader, key: &KeyboardEvent) {
    let is_typing =
        event_target::<Element>(key).closest("textarea, [slot]").is_ok_and(|found| found.is_some());
    let drag = |by| reader.repaint(|playback| playback.camera.drag(by));
    match key.key().to_ascii_lowercase().as_str() {
        _ if is_typing || key.ctrl_key() || key.alt_key() || key.meta_key() => {}
        "+" | "=" => magnify(reader, ZOOM),
        "-" => magnify(reader, 1.0 / ZOOM),
        "w" => drag((0.0, PAN)),
        "a" => drag((PAN, 0.0)),
        "s" => drag((0.0, -PAN)),
        "d" => drag((-PAN, 0.0)),
        _ => {}
    }
}

#[component]
fn Zoom(purpose: String, icon: &'static str, factor: f64) -> impl IntoView {
    let (reader, title) = (Reader::get(), purpose.clone());
    view! {
        <button type="button" title=title aria-label=purpose on:click=move |_| magnify(reader, factor)>
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d=icon /></svg>
        </button>
    }
}

/// Says which slot gives no orders, for as long as it gives none.
#[component]
fn Alarms() -> impl IntoView {
    let reader = Reader::get();
    let all = reader.story().outages();
    let present = Memo::new(move |_| {
        let tick = reader.read(|playback| playback.now.tick());
        Vec::from_iter(all.iter().copied().filter(|outage| outage.covers(tick)))
    });
    let alarm = |Outage { slot, cause, .. }| {
        let slot = slot.number();
        let words = match cause {
            Pass::Missing => tr!(
                "The referee reports that slot {0} has crashed, quit or been disconnected.",
                slot
            ),
            Pass::Late => {
                tr!("The referee reports that slot {0} has stopped answering in time.", slot)
            }
            Pass::Garbled => {
                tr!("The referee reports that slot {0}'s answers cannot be read.", slot)
            }
        };
        view! { <p class="pictured">{words}</p> }
    };
    view! { <div class="alarms" role="status">{move || present.get().into_iter().map(alarm).collect_view()}</div> }
}

#[component]
pub fn Key() -> impl IntoView {
    let names = [
        tr!("Worker"),
        tr!("Melee"),
        tr!("Ranged"),
        tr!("Hero"),
        tr!("Hall"),
        tr!("Supply"),
        tr!("Barracks"),
        tr!("Altar"),
        tr!("Tower"),
        tr!("Creep"),
        tr!("Gold mine"),
    ];
    let entry = |(outline, name): (&'static str, String)| {
        view! { <li><svg class="key" viewBox="-13 -13 26 26" aria-hidden="true"><path d=outline /></svg>{name}</li> }
    };
    view! { <ul class="legend pictured">{OUTLINES.into_iter().zip(names).map(entry).collect_view()}</ul> }
}

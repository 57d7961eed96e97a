//! Small pieces that many views use.

use gyoji_core::inert;
use gyoji_landwars::{Absence, PerSeat, Seat, Story};
use leptos::prelude::*;

use crate::{tag::Tag, tr};

/// Whatever knows the players' names.
pub trait Names {
    fn name(&self, seat: Seat) -> &str;
}

impl Names for Story {
    fn name(&self, seat: Seat) -> &str {
        &self.header.seats[seat.index()].name
    }
}

impl Names for PerSeat<String> {
    fn name(&self, seat: Seat) -> &str {
        &self[seat]
    }
}

/// A seat's number, on its colour and its pattern.
pub fn chip(seat: Seat) -> AnyView {
    Tag::html("span")
        .with("class", &format!("chip s{seat}"))
        .with("role", "img")
        .with("aria-label", &tr!("seat {0}", seat))
        .around(vec![text(seat.to_string())])
}

/// A name for a tooltip or a label, where no markup can set it apart.
pub fn name_of(names: &dyn Names, seat: Seat) -> String {
    let name = inert(names.name(seat));
    if name.is_ascii() { name } else { format!("\u{2068}{name}\u{2069}") }
}

/// Whether the names are too long for the tight places, as those of real models are.
pub fn has_long_names(names: &dyn Names) -> bool {
    Seat::ALL.iter().any(|&seat| inert(names.name(seat)).chars().count() > 11)
}

/// Names can look alike, so a name never stands without its seat.
pub fn player(names: &dyn Names, seat: Seat) -> AnyView {
    // A browser will not wrap "provider/model" at the slash unless it is told that it may.
    let name = inert(names.name(seat));
    let mut pieces = Vec::new();
    for piece in name.split_inclusive('/') {
        pieces.extend([text(piece), Tag::html("wbr").into_any()]);
    }
    pieces.pop();
    span("player", vec![chip(seat), isolated(pieces)])
}

/// All six players, in seat order.
pub fn roll_call(class: &'static str, names: &dyn Names) -> AnyView {
    list(class, Seat::ALL.map(|seat| item("", vec![player(names, seat)])).into())
}

/// Text from the log, which must not reorder the words around it. Its lines and tabs are kept.
pub fn quoted(words: &str) -> AnyView {
    let mut safe = String::new();
    for piece in words.split_inclusive(['\n', '\t']) {
        let (body, end) = piece.split_at(piece.trim_end_matches(['\r', '\n', '\t']).len());
        safe += &inert(body);
        safe += end;
    }
    isolated(vec![text(safe)])
}

fn isolated(children: Vec<AnyView>) -> AnyView {
    Tag::html("bdi").around(children)
}

pub fn text(words: impl Into<String>) -> AnyView {
    words.into().into_any()
}

fn classed(name: &'static str, class: &str, children: Vec<AnyView>) -> AnyView {
    Tag::html(name).with("class", class).around(children)
}

pub fn span(class: &'static str, children: Vec<AnyView>) -> AnyView {
    classed("span", class, children)
}

pub fn div(class: &'static str, children: Vec<AnyView>) -> AnyView {
    classed("div", class, children)
}

pub fn paragraph(class: &'static str, children: Vec<AnyView>) -> AnyView {
    classed("p", class, children)
}

pub fn list(class: &'static str, items: Vec<AnyView>) -> AnyView {
    classed("ul", class, items)
}

pub fn item(class: &'static str, children: Vec<AnyView>) -> AnyView {
    classed("li", class, children)
}

pub fn heading(children: Vec<AnyView>) -> AnyView {
    Tag::html("h3").around(children)
}

pub fn label(class: &'static str, words: impl Into<String>) -> AnyView {
    span(class, vec![text(words)])
}

pub fn note(words: impl Into<String>) -> AnyView {
    paragraph("note", vec![text(words)])
}

/// A titled part of the page, with a line that says how to read it.
pub fn panel(class: &'static str, title: String, guide: String, body: Vec<AnyView>) -> AnyView {
    div(class, vec![heading(vec![text(title)]), note(guide), body.into_any()])
}

/// A part that the reader opens by its title.
pub fn fold(class: &'static str, title: String, body: AnyView) -> AnyView {
    classed("details", class, vec![Tag::html("summary").around(vec![text(title)]), body])
}

pub fn table(class: &'static str, head: Vec<AnyView>, rows: Vec<AnyView>) -> AnyView {
    let parts = vec![Tag::html("thead").around(vec![row(head)]), Tag::html("tbody").around(rows)];
    classed("table", class, parts)
}

pub fn row(cells: Vec<AnyView>) -> AnyView {
    Tag::html("tr").around(cells)
}

pub fn head_cell(scope: &'static str, children: Vec<AnyView>) -> AnyView {
    Tag::html("th").with("scope", scope).around(children)
}

pub fn cell(class: &'static str, children: Vec<AnyView>) -> AnyView {
    classed("td", class, children)
}

pub struct Button {
    pub class: String,
    /// What it does, for a screen reader and as a tooltip.
    pub purpose: String,
    pub pressed: Option<bool>,
    pub in_tab_order: bool,
}

impl Button {
    pub fn new(class: impl Into<String>, purpose: impl Into<String>) -> Self {
        Self { class: class.into(), purpose: purpose.into(), pressed: None, in_tab_order: true }
    }

    pub fn draw(self, face: AnyView, act: impl Fn() + 'static) -> AnyView {
        self.tag().on("click", Box::new(move |_| act())).around(vec![face])
    }

    fn tag(self) -> Tag {
        let button = Tag::html("button")
            .with("type", "button")
            .with("class", &self.class)
            .with("title", &self.purpose)
            .with("aria-label", &self.purpose)
            .with("tabindex", if self.in_tab_order { "0" } else { "-1" });
        match self.pressed {
            Some(pressed) => button.with("aria-pressed", if pressed { "true" } else { "false" }),
            None => button,
        }
    }
}

/// A picture that only repeats what the text beside it says.
pub fn figure(class: &'static str, view_box: &'static str, shapes: Vec<AnyView>) -> AnyView {
    Tag::svg("svg")
        .with("class", class)
        .with("viewBox", view_box)
        .with("aria-hidden", "true")
        .around(shapes)
}

pub fn path(class: impl Into<String>, outline: impl Into<String>) -> AnyView {
    fn draw(class: String, outline: String) -> AnyView {
        Tag::svg("path").with("class", &class).with("d", &outline).into_any()
    }
    draw(class.into(), outline.into())
}

pub fn svg_text(class: &'static str, (x, y): (i32, i32), words: String) -> AnyView {
    Tag::svg("text")
        .with("class", class)
        .with("x", &x.to_string())
        .with("y", &y.to_string())
        .around(vec![text(words)])
}

pub fn group(class: String, transform: String, shapes: Vec<AnyView>) -> AnyView {
    Tag::svg("g").with("class", &class).with("transform", &transform).around(shapes)
}

/// A circle, as part of a path's outline.
pub fn dot((x, y): (i32, i32), radius: i32) -> String {
    format!(
        "M{} {y}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0 -{across} 0",
        x - radius,
        across = 2 * radius
    )
}

pub fn absence(why: Absence) -> String {
    match why {
        Absence::Missing => tr!("no answer in time"),
        Absence::Unavailable => tr!("the player could not be reached"),
        Absence::Invalid => tr!("the player's sheet was rejected"),
    }
}

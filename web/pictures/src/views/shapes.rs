//! A free drawing. Its own box cuts off whatever lies outside it.

use gyoji_core::inert;
use gyoji_script::picture::{Form, Shape};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use super::paint;

/// A drawing is never scaled to be taller than this.
const HEIGHT_PIXELS_MAX: f64 = 480.0;
/// A text with no size of its own is this share of the drawing's longer side.
const TEXT_SHARE: f64 = 0.04;

#[component]
pub fn Shapes(width: f64, height: f64, label: Option<String>, shapes: Vec<Shape>) -> impl IntoView {
    let texts = shapes.iter().filter_map(|shape| match &shape.form {
        Form::Text { text, .. } => Some(text.as_str()),
        _ => None,
    });
    let label = label.filter(|words| !words.trim().is_empty());
    let label =
        inert(&label.unwrap_or_else(|| tr!("A drawing") + " " + &Vec::from_iter(texts).join(", ")));
    let usual_size = TEXT_SHARE * width.max(height);
    let marks = shapes.into_iter().map(|shape| view! { <Mark shape usual_size /> }).collect_view();
    let widest = format!("{:.0}px", (HEIGHT_PIXELS_MAX * width / height).clamp(8.0, 2000.0));
    view! {
        <div class="shapes">
            <svg viewBox=format!("0 0 {width} {height}") role="img" aria-label=label style:max-width=widest>{marks}</svg>
        </div>
    }
}

#[component]
fn Mark(shape: Shape, usual_size: f64) -> impl IntoView {
    let Shape { fill, stroke, form } = shape;
    let listed =
        |points: Vec<[f64; 2]>| String::from_iter(points.iter().map(|[x, y]| format!("{x},{y} ")));
    // A line or a text has one colour, however the script gives it. Any other shape with no colour is an outline.
    let (stroke, fill) = match form {
        Form::Line { .. } => (Some(stroke.or(fill)), None),
        Form::Text { .. } => (None, Some(fill.or(stroke))),
        _ => ((stroke.is_some() || fill.is_none()).then_some(stroke), fill.map(Some)),
    };
    let class = |role, color| format!("{role} {}", paint::class(color));
    let (outer, inner) =
        (stroke.map(|color| class("stroked", color)), fill.map(|color| class("filled", color)));
    let drawn = match form {
        Form::Rect { x, y, width, height } => view! { <rect class=inner x=x y=y width=width height=height /> }.into_any(),
        Form::Circle { x, y, radius } => view! { <circle class=inner cx=x cy=y r=radius /> }.into_any(),
        Form::Line { points } => view! { <polyline points=listed(points) /> }.into_any(),
        Form::Polygon { points } => view! { <polygon class=inner points=listed(points) /> }.into_any(),
        Form::Text { x, y, text, size } => {
            view! { <text class=inner x=x y=y font-size=size.unwrap_or(usual_size)>{inert(&text)}</text> }.into_any()
        }
    };
    view! { <g class=outer>{drawn}</g> }
}

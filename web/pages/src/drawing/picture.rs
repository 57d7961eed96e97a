//! A scene on a page, in the page's colours.

use gyoji_core::inert;
use gyoji_summary::Scene;
use leptos::prelude::*;

use super::{
    shapes::{Paint, Shapes},
    sketch::SketchView,
};

/// The words beside it say all that it shows.
#[component]
pub fn Picture(scene: Scene, #[prop(optional)] is_large: bool) -> impl IntoView {
    let shapes = Shapes::of(&scene);
    let Shapes { view_box, outlines, labels } =
        if is_large { shapes.with_labels() } else { shapes };
    let outline = |(paint, outline): (Paint, String)| {
        let class = match paint {
            Paint::Ground => "ground".into(),
            Paint::Rock => "rock".into(),
            Paint::Water => "water".into(),
            Paint::Trees => "trees".into(),
            Paint::Seat(seat) => format!("s{seat}"),
        };
        view! { <path class=class d=outline /> }
    };
    let label =
        |((x, y), name): ((i32, i32), String)| view! { <text x=x y=y>{inert(&name)}</text> };
    let sketch = match scene {
        Scene::Sketch(sketch) => Some(view! { <SketchView sketch /> }.into_any()),
        _ => None,
    };
    view! {
        <svg class="picture" viewBox=view_box aria-hidden="true">
            {outlines.into_iter().map(outline).collect_view()}
            {labels.into_iter().filter(|_| is_large).map(label).collect_view()}
            {sketch}
        </svg>
    }
}

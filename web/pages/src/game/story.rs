//! A game in a few moments, each a link to its place in the replay.

use gyoji_summary::Moment;
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    links::{Go, Target},
    words::say,
};

#[component]
pub fn Story(moments: Vec<Moment>, to: Target) -> impl IntoView {
    let item = |Moment { when, words, fragment }: Moment| {
        view! { <li><Go to=to.clone().at(&fragment)>{say(&when)}</Go><p>{say(&words)}</p></li> }
    };
    (!moments.is_empty()).then(|| {
        view! {
            <div class="story">
                <h3>{tr!("How it went")}</h3>
                <ol>{moments.into_iter().map(item).collect_view()}</ol>
            </div>
        }
    })
}

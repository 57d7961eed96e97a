//! The course of the match. A click on a graph goes to that moment.

use gyoji_skirmish::{Match, Slot};
use gyoji_web_kit::{replay::Playhead, tr};
use leptos::prelude::*;
use web_sys::{Element, MouseEvent};

use super::reader::Reader;

type Measure = fn(&Match, Slot) -> u32;

/// Both ways. The picture is stretched to fit.
const SPAN: u64 = 1000;

fn along(value: u32, most: u32) -> u64 {
    u64::from(value) * SPAN / u64::from(most.max(1))
}

#[component]
pub fn Graphs() -> impl IntoView {
    let gathered: Measure = |game, slot| game.sample(slot).gathered as u32;
    let army: Measure = |game, slot| game.sample(slot).army as u32;
    let lapses: Measure =
        |game, slot| game.conduct(slot).rejected().saturating_add(game.conduct(slot).passes());
    let story = Reader::get().story();
    let has_lapses = Slot::BOTH.iter().any(|&slot| lapses(story.latest(), slot) > 0);
    view! {
        <div class="graphs">
            <Graph title=tr!("Gold and lumber gathered") measure=gathered />
            <Graph title=tr!("Worth of the army") measure=army />
            {has_lapses.then(|| view! { <Graph title=tr!("Rejected actions and missed ticks") measure=lapses /> })}
        </div>
    }
}

#[component]
fn Graph(title: String, measure: Measure) -> impl IntoView {
    let reader = Reader::get();
    let story = reader.story();
    let ticks = story.latest().tick();
    let values = Slot::BOTH
        .map(|slot| Vec::from_iter(story.stills.iter().map(|still| measure(still, slot))));
    let peaks = values.each_ref().map(|own| own.iter().copied().max().unwrap_or(0));
    let most = peaks[0].max(peaks[1]);
    let [one, two] = values.map(|own| {
        let points = story.stills.iter().zip(own);
        let points = points.map(|(still, value)| {
            format!(" {} {}", along(still.tick(), ticks), SPAN - along(value, most))
        });
        format!("M{}", String::from_iter(points))
    });
    let hand =
        move || format!("M{} 0V{SPAN}", along(reader.read(|playback| playback.now.tick()), ticks));
    let seek = move |event: MouseEvent| {
        let bounds = event_target::<Element>(&event).get_bounding_client_rect();
        let share = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
        reader.go_to((share * f64::from(ticks)) as usize);
    };
    let about = tr!("At most {0} for slot 1, and {1} for slot 2", peaks[0], peaks[1]);
    view! {
        <div class="graph">
            <p><span class="topic">{title}</span><span class="aside">{tr!("0 to {0}", most)}</span></p>
            <svg viewBox=format!("0 0 {SPAN} {SPAN}") preserveAspectRatio="none" role="img" aria-label=about on:click=seek>
                <path class="one" d=one /><path class="two" d=two /><path d=hand />
            </svg>
        </div>
    }
}

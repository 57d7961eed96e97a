//! What a shelf's plans promised, beside what the shelf has, and whether its games were sealed.

use gyoji_core::Digest;
use gyoji_summary::page::{Coverage, Link, Plans, Seals};
use gyoji_web_kit::{Name, phrase, tr};
use leptos::prelude::*;

use crate::{
    Part, folded,
    links::{Go, Links},
    words::say,
};

const SHOWN: usize = 3;

/// A dropped game or an amendment bears on every result, so these few lines stand above them all.
#[component]
pub fn PlanNotes(plans: Plans) -> impl IntoView {
    let mut notes = Vec::new();
    for plan in &plans.plans {
        notes.extend(plan.falls_short.then(|| say(&plan.headline)));
        notes.extend(
            (plan.amendments.total > 0)
                .then(|| tr!("The plan has {0 amendment}.", plan.amendments.total)),
        );
    }
    notes.extend(plans.absent.as_ref().map(say));
    notes.extend(plans.seals.filter(|seals| seals.doubts.total > 0).map(|seals| holding(&seals)));
    (!notes.is_empty()).then(|| view! { <p class="shortfall">{notes.join(" ")}</p> })
}

/// The same for a figure, which has no other account of its plans.
pub fn coverage(plans: &Plans) -> String {
    let headlines = plans.plans.iter().map(|plan| say(&plan.headline));
    let amendments = plans.plans.iter().map(|plan| plan.amendments.total).sum::<usize>();
    let amendments = (amendments > 0).then(|| tr!("The plan has {0 amendment}.", amendments));
    let cautions = plans.absent.iter().chain(&plans.pooling).map(say);
    let seals =
        plans.seals.as_ref().filter(|seals| seals.holding + seals.doubts.total > 0).map(holding);
    Vec::from_iter(headlines.chain(amendments).chain(cautions).chain(seals)).join(" ")
}

#[component]
pub fn PlanDetails(plans: Plans) -> impl IntoView {
    let Plans { plans, absent, seals, has_spoilers, .. } = plans;
    let pinned = Links::get()
        .pins
        .plan
        .map(|_| tr!("A log counts here only if it is a game of the pinned plan."));
    (!plans.is_empty() || absent.is_some()).then(|| {
        view! {
            <Part class="plans" title=tr!("The plan") guide=tr!("What the referee signed before it played, beside what is here.")>
                {plans.into_iter().map(|plan| view! { <Plan plan has_spoilers /> }).collect_view()}
                {absent.map(|words| view! { <p class="coverage">{say(&words)}</p> })}
                {pinned.map(|words| view! { <p>{words}</p> })}
                {seals.map(|seals| view! { <SealsHeld seals /> })}
            </Part>
        }
    })
}

#[component]
fn Plan(plan: Coverage, has_spoilers: bool) -> impl IntoView {
    let games =
        folded::list(plan.games, SHOWN, |words| say(&words)).map(|list| match has_spoilers {
            // How a game of hidden roles stood, or why its log breaks, can tell a role.
            true => {
                let title = tr!("The games that do not count, which may give away their secrets");
                view! { <details><summary>{title}</summary>{list}</details> }.into_any()
            }
            false => list,
        });
    let digest = |title: String, digest: Digest| view! { <p class="digest">{title} " " <code>{digest.to_string()}</code></p> };
    view! {
        <div class="plan">
            <p class="coverage">{say(&plan.headline)}</p>
            {folded::list(plan.amendments, SHOWN, |words| say(&words))}
            {games}
            {digest(tr!("Plan"), plan.digest)}
            {plan.amended.map(|amended| digest(tr!("As amended"), amended))}
        </div>
    }
}

fn holding(seals: &Seals) -> String {
    tr!("The seals hold in {0} of {1 verified game}.", seals.holding, seals.games)
}

#[component]
fn SealsHeld(seals: Seals) -> impl IntoView {
    let tally = match seals.holding + seals.doubts.total {
        0 => tr!(
            "Nothing is sealed, so you have only the publisher's word that the plan and its games were not picked from several tries."
        ),
        _ => holding(&seals),
    };
    let caution = (seals.replayable > 0).then(|| {
        tr!("The turns of {0 game} are not sealed, so a game could have been played more than once.", seals.replayable)
    });
    let doubt = |(link, words): (Link, _)| {
        let to = Links::get().game(&link);
        phrase!("{a}: {b}", [view! { <Go to><Name name=link.title /></Go> }, say(&words)])
    };
    view! { <div class="seals"><p>{tally} " " {caution}</p>{folded::list(seals.doubts, SHOWN, doubt)}</div> }
}

//! The verdict: two plain sentences, and beneath them the claims, which are never made into one tick.

use std::sync::Arc;

use gyoji_core::{Claim, Finding, Standing, Verdict};
use leptos::prelude::*;

use super::host::Host;
use crate::{Mark, tr, words::render};

#[component]
pub fn VerdictSummary() -> impl IntoView {
    let host = Host::get();
    view! {
        <div class="verdict">
            {move || view! { <Lead verdict=host.verdict() /> }}
            <details class="checks">
                <summary>{move || tally(&host.verdict())}</summary>
                {move || view! { <Checks verdict=host.verdict() /> }}
            </details>
        </div>
    }
}

/// Under it stands what the lead has no room for: which plan and its amendments, why a seal does
/// not count, which seats signed, and whose pins these are.
#[component]
fn Lead(verdict: Arc<Verdict>) -> impl IntoView {
    let is_notable = |&(claim, finding): &(Claim, &Finding)| match (claim, finding.status) {
        (_, Standing::NotApplicable) | (Claim::Sealed, Standing::Holds) => false,
        (claim, _) => matches!(claim, Claim::Plan | Claim::Sealed | Claim::Seats),
    };
    let remark = |(_, finding): (Claim, &Finding)| {
        view! {
            <li>
                <Mark standing=finding.status />
                <span><span class="spoken">{render(&finding.status.label()) + " "}</span>{render(&finding.data)}</span>
            </li>
        }
    };
    let lead = verdict.lead_data.as_ref().map(|lead| {
        view! {
            <p class="lead">{render(lead)}</p>
            <ul class="remarks">{verdict.claims.iter().filter(is_notable).map(remark).collect_view()}</ul>
        }
    });
    view! { {lead}{site_pins().map(|words| view! { <p class="note site-pins">{words}</p> })} }
}

fn site_pins() -> Option<String> {
    let names = Host::get().setting().site_pins;
    let known = [("digest", tr!("digest")), ("signer", tr!("signer")), ("plan", tr!("plan"))];
    let given = known.into_iter().filter(|(name, _)| names.contains(name));
    let given = Vec::from_iter(given.map(|(_, word)| word));
    (!given.is_empty()).then(|| {
        tr!(
            "These pins came from this site: {0}. They can show only whether the log is the one that the site lists, and not whether the site is honest.",
            given.join(&tr!(", "))
        )
    })
}

fn tally(verdict: &Verdict) -> String {
    let mut counts = Vec::new();
    for standing in [Standing::Fails, Standing::Holds, Standing::NotChecked] {
        match (standing, verdict.claims.iter().filter(|(_, it)| it.status == standing).count()) {
            (_, 0) => {}
            (Standing::Fails, claims) => counts.push(tr!("{0} failed", claims)),
            (Standing::Holds, claims) => counts.push(tr!("{0} passed", claims)),
            (_, claims) => counts.push(tr!("{0} not checked", claims)),
        }
    }
    tr!("What was checked: {0}", counts.join(&tr!(", ")))
}

#[component]
fn Checks(verdict: Arc<Verdict>) -> impl IntoView {
    let (mut claims, mut inapplicable) = (Vec::new(), Vec::new());
    for (claim, finding) in verdict.claims.iter() {
        match finding.status {
            Standing::NotApplicable => inapplicable.push(render(&finding.data)),
            _ => claims.push(view! { <Judged claim finding=finding.clone() /> }),
        }
    }
    let mut fingerprints = vec![
        (tr!("Header"), verdict.header.map(|header| header.to_string())),
        (tr!("Digest"), verdict.digest.map(|digest| digest.to_string())),
        (tr!("Signer"), verdict.signer.map(|signer| signer.to_string())),
        (tr!("Plan"), verdict.plan.as_ref().map(|plan| plan.place.digest.to_string())),
    ];
    for (seat, player) in verdict.seats.iter().enumerate() {
        fingerprints.push((tr!("Key of seat {0}", seat), player.key.map(|key| key.to_string())));
    }
    let fingerprint = |(name, hex): (String, Option<String>)| {
        Some(
            view! { <p class="fingerprint"><span class="topic">{name}</span><span class="digits">{hex?}</span></p> },
        )
    };
    view! {
        <div>
            <p class="note">
                {tr!("The engine played this log's inputs again, here in your browser. Each claim stands or falls by itself.")}
            </p>
            <ul class="claims">{claims}</ul>
            <p class="note">{inapplicable.join(" ")}</p>
            {fingerprints.into_iter().filter_map(fingerprint).collect_view()}
        </div>
    }
}

#[component]
fn Judged(claim: Claim, finding: Finding) -> impl IntoView {
    let limit = (finding.status == Standing::Holds).then(
        || view! { <p class="note">{tr!("This does not show {0}.", render(&claim.limit()))}</p> },
    );
    view! {
        <li>
            <Mark standing=finding.status />
            <div>
                <p class="statement">{render(&claim.statement())}</p>
                <p><span class="standing">{render(&finding.status.label())}</span>{render(&finding.data)}</p>
                {limit}
            </div>
        </li>
    }
}

//! The verdict: two plain sentences, and beneath them the claims, which are never made into one tick.

use gyoji_core::{Claim, Finding, Standing, Verdict};
use leptos::prelude::*;

use crate::{
    parts::{div, dot, figure, fold, item, label, list, note, paragraph, path, span, text},
    tr,
    words::render,
};

pub fn mark(standing: Standing) -> AnyView {
    let (class, outline) = match standing {
        Standing::Holds => ("mark holds", "M4.5 8.3 7 10.8l4.5-5.3"),
        Standing::Fails => ("mark fails", "m5.3 5.3 5.4 5.4m0-5.4-5.4 5.4"),
        Standing::NotChecked => ("mark open", ""),
        Standing::NotApplicable => ("mark open", "M5 8h6"),
    };
    figure(class, "0 0 16 16", vec![path("disc", dot((8, 8), 7)), path("sign", outline)])
}

pub fn summary(verdict: &Verdict) -> AnyView {
    let lead = verdict.lead_data.as_ref().map(|lead| {
        let lead = paragraph("lead", vec![text(render(lead))]);
        vec![lead, list("remarks", remarks(verdict))].into_any()
    });
    let checks = fold("checks", tally(verdict), checks(verdict));
    div("verdict", vec![lead.unwrap_or_else(|| text("")), checks])
}

/// What the lead has no room for: which plan and its amendments, why a seal does not count, and
/// which seats signed.
fn remarks(verdict: &Verdict) -> Vec<AnyView> {
    let is_notable = |&(claim, finding): &(Claim, &Finding)| match (claim, finding.status) {
        (_, Standing::NotApplicable) | (Claim::Sealed, Standing::Holds) => false,
        (claim, _) => matches!(claim, Claim::Plan | Claim::Sealed | Claim::Seats),
    };
    let remark = |(_, finding): (Claim, &Finding)| {
        let standing = label("spoken", render(&finding.status.label()) + " ");
        item("", vec![mark(finding.status), span("", vec![standing, text(render(&finding.data))])])
    };
    verdict.claims.iter().filter(is_notable).map(remark).collect()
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

fn checks(verdict: &Verdict) -> AnyView {
    let (mut claims, mut inapplicable) = (Vec::new(), Vec::new());
    for (claim, finding) in verdict.claims.iter() {
        match finding.status {
            Standing::NotApplicable => inapplicable.push(render(&finding.data)),
            _ => claims.push(judged(claim, finding)),
        }
    }
    let guide = tr!(
        "The engine played this log's inputs again, here in your browser. Each claim stands or falls by itself."
    );
    let mut parts = vec![note(guide), list("claims", claims), note(inapplicable.join(" "))];
    let mut fingerprint = |name: String, hex: Option<String>| {
        let line = |hex| paragraph("fingerprint", vec![label("topic", name), label("digits", hex)]);
        parts.extend(hex.map(line));
    };
    fingerprint(tr!("Header"), verdict.header.map(|header| header.to_string()));
    fingerprint(tr!("Digest"), verdict.digest.map(|digest| digest.to_string()));
    fingerprint(tr!("Signer"), verdict.signer.map(|signer| signer.to_string()));
    fingerprint(tr!("Plan"), verdict.plan.as_ref().map(|plan| plan.place.digest.to_string()));
    for (seat, player) in verdict.seats.iter().enumerate() {
        fingerprint(tr!("Key of seat {0}", seat), player.key.map(|key| key.to_string()));
    }
    div("", parts)
}

fn judged(claim: Claim, finding: &Finding) -> AnyView {
    let standing = label("standing", render(&finding.status.label()));
    let mut words = vec![
        paragraph("statement", vec![text(render(&claim.statement()))]),
        paragraph("", vec![standing, text(render(&finding.data))]),
    ];
    words.extend(
        (finding.status == Standing::Holds)
            .then(|| note(tr!("This does not show {0}.", render(&claim.limit())))),
    );
    item("", vec![mark(finding.status), div("", words)])
}

//! What the operator's monitoring reads.

use std::{fmt::Write, sync::atomic::Ordering::Relaxed};

use super::{Answer, Shared};
use crate::{games::Game, ladder::Counters};

pub async fn health(ladder: Shared) -> Answer<&'static str> {
    ladder.with(|store| store.id()).await?;
    Ok("ok\n")
}

/// In Prometheus's text format.
pub async fn metrics(ladder: Shared) -> Answer<String> {
    let stored = ladder.with(|store| {
        let games = Game::ALL.into_iter().chain(store.scripts()?);
        Ok((store.gauges()?, Vec::from_iter(games.map(|game| (game, store.counted(game))))))
    });
    let ((mut gauges, counted), mut text) = (stored.await?, String::new());
    gauges.push(("takes_uploads", ladder.has_sandbox.into()));
    for (name, value) in gauges {
        writeln!(text, "# TYPE gyoji_{name} gauge\ngyoji_{name} {value}")?;
    }
    writeln!(text, "# TYPE gyoji_counted_matches_total counter")?;
    for (game, counted) in counted {
        writeln!(text, "gyoji_counted_matches_total{{game=\"{}\"}} {}", game.name(), counted?)?;
    }
    let Counters { accepted_deliveries, repeated_deliveries, refused_deliveries, limited_requests } =
        &ladder.counters;
    for (name, counter) in [
        ("accepted_deliveries", accepted_deliveries),
        ("repeated_deliveries", repeated_deliveries),
        ("refused_deliveries", refused_deliveries),
        ("limited_requests", limited_requests),
    ] {
        writeln!(
            text,
            "# TYPE gyoji_{name}_total counter\ngyoji_{name}_total {}",
            counter.load(Relaxed)
        )?;
    }
    Ok(text)
}

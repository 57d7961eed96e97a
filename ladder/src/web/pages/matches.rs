use axum::extract::{Path, Query};
use gyoji_research::RatingMethod;
use maud::{Markup, html};
use serde::Deserialize;

use super::{frame, game_tabs, tickets, version_link, when};
use crate::{
    store::{Match, SeatRemarks},
    web::{Answer, Shared, caller::Reader},
};

pub const ROWS: u32 = 25;

#[derive(Deserialize)]
pub struct Choice {
    #[serde(default)]
    game: String,
    through: Option<u32>,
}

pub async fn list(
    ladder: Shared,
    Reader(reader): Reader,
    Query(choice): Query<Choice>,
) -> Answer<Markup> {
    let game = ladder.game(&choice.game)?;
    let listed = ladder.with(move |store| {
        let through = store.counted(game)?.min(choice.through.map_or(i64::MAX, i64::from));
        let after = (through - i64::from(ROWS)).max(0);
        Ok((store.counted_after(game, after, (through - after) as u32)?, after))
    });
    let (mut matches, earlier) = listed.await?;
    matches.reverse();
    let content = html! {
        (game_tabs(&ladder, "/matches", game))
        h1 { (game.title()) " matches" }
        (table(&matches, None))
        @if earlier > 0 { p.more { a href={ "/matches?game=" (game.name()) "&through=" (earlier) } { "Earlier matches" } } }
    };
    Ok(frame(&ladder, reader.as_ref(), "Matches", content))
}

/// With `own`, each result is given from that version's side.
pub fn table(matches: &[Match], own: Option<&str>) -> Markup {
    html! {
        @if matches.is_empty() { p.soft { "No rated match has been played yet." } } @else {
            table.matches {
                thead { tr { th { "Replay" } th { "Result" } th.figure.wide { "Finished (UTC)" } } }
                tbody {
                    @for it in matches {
                        tr {
                            th scope="row" { a href={ "/matches/" (it.id) } { "Match\u{a0}" (it.id) } }
                            td { (own.map_or_else(|| result(it), |own| own_result(it, own))) }
                            td.figure.wide.soft { (when(it.finished)) }
                        }
                    }
                }
            }
        }
    }
}

/// Each version once, of those whose place passes the test.
fn named(played: &Match, test: impl Fn(u32) -> bool) -> Markup {
    let mut seats = Vec::from_iter(played.seats.iter().filter(|seat| test(seat.place)));
    seats.sort_by_key(|seat| (seat.place, &seat.name));
    seats.dedup_by_key(|seat| seat.name.clone());
    html! { @for (index, seat) in seats.iter().enumerate() { @if index > 0 { ", " } (version_link(&seat.name)) } }
}

fn is_drawn(played: &Match) -> bool {
    played.seats.iter().all(|seat| seat.place == 1)
}

fn result(played: &Match) -> Markup {
    html! {
        (named(played, |place| place == 1))
        @if is_drawn(played) { " drew" } @else { " beat " (named(played, |place| place > 1)) }
    }
}

fn own_result(played: &Match, own: &str) -> Markup {
    let place = played.seats.iter().find(|seat| seat.name == own).map_or(0, |seat| seat.place);
    html! {
        @if is_drawn(played) {
            (result(played))
        } @else if place == 1 {
            b.good { "Beat " } (named(played, |place| place > 1))
        } @else {
            @if played.game.seats() > 2 && played.game.rules().rating() != RatingMethod::Teams { "Place " (place) " of " (played.game.seats()) ". " }
            b.bad { "Lost to " } (named(played, |place| place == 1))
        }
    }
}

pub fn remarks(seats: &[SeatRemarks]) -> Markup {
    html! {
        @for SeatRemarks { seat, name, remarks } in seats {
            h3 { (name) @if seats.len() > 1 { ", seat " (seat) } }
            p.note { "About " (format!("{:.1}", remarks.report.cpu_ms as f64 / 1000.0)) " s of CPU time." }
            @if let Some(cap) = &remarks.report.stopped { p.notice.bad { "The sandbox stopped it, as " (cap) "." } }
            @for (heading, text) in [("Standard error", &remarks.report.stderr), ("The referee's notes", &remarks.referee.join("\n"))] {
                @if !text.is_empty() { h4 { (heading) } pre tabindex="0" { (text) } }
            }
        }
    }
}

pub async fn page(ladder: Shared, Reader(reader): Reader, Path(id): Path<i64>) -> Answer<Markup> {
    let (author, title) = (reader.clone(), format!("Match {id}"));
    let file = ladder.with(move |store| store.ticket(id)).await?;
    let ticket = file.as_ref().and_then(|it| it.ticket.ticket());
    if let Some((ticket, file)) = ticket.zip(file.as_ref())
        && file.ending.as_ref().is_none_or(|it| it.outcome().is_none())
    {
        return Ok(frame(
            &ladder,
            reader.as_ref(),
            &title,
            tickets::unplayed(&title, ticket, file),
        ));
    }
    let found = ladder.with(move |store| {
        let own = author.as_ref().map(|author| store.remarks(id, author)).transpose()?;
        Ok((store.played(id, author.as_ref())?, own.unwrap_or_default()))
    });
    let (played, own) = found.await?;
    let log = format!("/api/matches/{id}/log");
    let content = html! {
        h1 { (title) @if played.counted.is_none() { " " span.tag { "trial" } } }
        p.lead { (result(&played)) "." }
        p.note {
            (played.game.title()) ", finished " (when(played.finished)) " UTC. That is the ladder's word. Your browser checks "
            a href=(log) { "the log" } " below."
        }
        script type="module" src="/pkg/gyoji.js" {}
        gyoji-replay src=(log) digest=(played.digest) loading="eager" {}
        noscript { p.notice { "The replay needs JavaScript. Without it, nothing here has been checked." } }
        @if played.counted.is_some() { (tickets::of_match(ticket)) }
        @if !own.is_empty() { h2 { "For you alone" } (remarks(&own)) }
    };
    Ok(frame(&ladder, reader.as_ref(), &title, content))
}

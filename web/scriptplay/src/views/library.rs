//! Choosing a game: one of those that come with Gyoji, or a file of the person's own.

use gyoji_script::limits;
use gyoji_web_kit::{Quoted, tr};
use gyoji_web_pictures::Painter;
use gyoji_web_playing::Title;
use leptos::{prelude::*, task::spawn_local};
use serde_json::{Value, json};
use web_sys::HtmlInputElement;

use super::session::Session;

macro_rules! source {
    ($name:literal) => {
        include_str!(concat!("../../../../examples/games/", $name, ".js"))
    };
}

/// Each title, with a line about the game, its source, and a block of a picture that stands for it.
fn shipped() -> [(String, String, &'static str, Value); 5] {
    let row =
        |style, cells: [Value; 4]| json!({ "type": "grid", "style": style, "cells": [cells] });
    let piece = |piece, color| json!({ "piece": piece, "color": color });
    let choice = |text, fill| json!({ "text": text, "fill": fill });
    [
        (
            tr!("Connect Four"),
            tr!("Drop discs, and be the first with four in a line."),
            source!("connect-four"),
            row(
                "holes",
                [piece("disc", "red"), piece("disc", "yellow"), piece("disc", "red"), Value::Null],
            ),
        ),
        (
            tr!("Chess"),
            tr!("The whole game, with castling, en passant and promotion."),
            source!("chess"),
            row(
                "checkered",
                [
                    piece("king", "white"),
                    piece("knight", "white"),
                    piece("rook", "black"),
                    piece("queen", "black"),
                ],
            ),
        ),
        (
            tr!("Liar's Dice"),
            tr!("Bid on everyone's dice while you see only your own, or call a bluff."),
            source!("liars-dice"),
            json!({ "type": "dice", "dice": [3, 5, 5, null, null] }),
        ),
        (
            tr!("Texas hold'em"),
            tr!("No-limit poker for two, over a fixed number of hands."),
            source!("holdem"),
            json!({ "type": "cards", "cards": ["As", "Kh", null] }),
        ),
        (
            tr!("Prisoner's dilemma"),
            tr!("Talk, and then cooperate or defect, round after round."),
            source!("prisoners-dilemma"),
            row(
                "lines",
                [
                    choice("C", "green"),
                    choice("C", "green"),
                    choice("D", "red"),
                    choice("C", "green"),
                ],
            ),
        ),
    ]
}

#[component]
pub fn Library() -> impl IntoView {
    let session = Session::get();
    let offer = move |(title, about, source, emblem): (String, String, &'static str, Value)| {
        let emblem = Vec::from_iter(serde_json::from_value(emblem));
        view! {
            <li>
                <button type="button" on:click=move |_| session.offer(source)>
                    <div class="emblem" aria-hidden="true">{Painter::default().blocks(emblem)}</div>
                    <strong>{title}</strong><span>{about}</span>
                </button>
            </li>
        }
    };
    let lede = tr!(
        "Each of these games is one JavaScript file, which your browser runs in a sandbox. Your rivals are its own bots, and not language models."
    );
    view! {
        <Title takes_focus=session.in_use.get_value() words=tr!("Play a script game") />
        <p class="lede">{lede}" "<a href="?view=play" data-inside="">{tr!("Or play Land Wars")}</a></p>
        <p class="refusal" role="alert">{move || view! { <Quoted words=session.refusal.get() /> }}</p>
        <ul class="library">
            {shipped().map(offer)}
            <li>
                <label>
                    <strong>{tr!("Open your own script")}</strong>
                    <span>{tr!("A .js file, such as “gyoji new” writes. It is not sent anywhere.")}</span>
                    <input class="spoken" type="file" accept=".js,.mjs,text/javascript" on:change=move |event| open(session, &event_target(&event)) />
                </label>
            </li>
        </ul>
    }
}

fn open(session: Session, input: &HtmlInputElement) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    // So that the same file, once edited, can be picked again.
    input.set_value("");
    if file.size() > limits::SOURCE_BYTES as f64 {
        return session
            .refusal
            .set(tr!("A script takes at most {0} MiB.", limits::SOURCE_BYTES >> 20));
    }
    spawn_local(async move {
        match file.text().await.ok().and_then(|text| text.as_string()) {
            _ if session.refusal.is_disposed() => {}
            Some(source) => session.offer(&source),
            None => session.refusal.set(tr!("The file could not be read.")),
        }
    });
}

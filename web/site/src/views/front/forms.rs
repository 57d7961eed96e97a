//! The ways to open a log of one's own.

use gyoji_web_kit::tr;
use gyoji_web_pages::Part;
use leptos::{ev::SubmitEvent, prelude::*};

use crate::views::{intake, site::Site};

#[component]
pub fn Forms() -> impl IntoView {
    let site = Site::get();
    let (address, text) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let open_address = move |event: SubmitEvent| {
        event.prevent_default();
        intake::open_address(site, address.get_untracked().trim());
    };
    let open_text = move |event: SubmitEvent| {
        event.prevent_default();
        intake::open_text(site, &text.get_untracked());
    };
    let folder = view! { <input id="log-folder" type="file" on:change=move |event| intake::picked(site, &event) /> };
    let standfirst = tr!(
        "When AIs play each other, the score usually arrives as a screenshot that anyone could have edited. A Gyoji log records every order and every die. This page plays the game again, in your browser, and tells you what holds."
    );
    view! {
        <Part title=tr!("Check a log of your own")>
            <div class="intake">
                <p class="standfirst">{standfirst}</p>
                <div class="ways">
                    <div class="target">
                        <label class="button strong" for="log-file">{tr!("Choose a log")}</label>
                        <label class="button">{tr!("Choose a folder")}{folder.attr("webkitdirectory", "")}</label>
                        <span>{tr!("or drop either anywhere on this page")}</span>
                    </div>
                    <form on:submit=open_address>
                        <label for="log-address">{tr!("Open by address")}</label>
                        <input id="log-address" required inputmode="url" placeholder="https://…/game.jsonl" bind:value=address />
                        <button class="button">{tr!("Open")}</button>
                    </form>
                    <form on:submit=open_text>
                        <label for="log-text">{tr!("Or paste its text")}</label>
                        <textarea id="log-text" required rows="1" wrap="off" spellcheck="false" bind:value=text />
                        <button class="button">{tr!("Verify")}</button>
                    </form>
                </div>
            </div>
        </Part>
    }
}

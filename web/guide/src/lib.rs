//! An illustrated guide to the rules of Land Wars. Every picture and worked figure is the engine's.
#![cfg(target_arch = "wasm32")]

mod battle;
mod chapter;
mod close_up;
mod ending;
mod overview;
mod page;
mod sample;
mod sheet;
mod slider;
mod stage;
mod turn;

use leptos::prelude::*;

gyoji_web_kit::export_panel!(|_| view! { <page::Page /> }.into_any());

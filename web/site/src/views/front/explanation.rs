//! What Gyoji is, for a reader who has not met it.

use gyoji_web_kit::tr;
use gyoji_web_pages::Part;
use leptos::prelude::*;

use crate::{route::Route, views::site::Site};

#[component]
pub fn Invitation() -> impl IntoView {
    let links = Site::get().links();
    let (guide, play) = (Route::Guide.address(&links), Route::Play.address(&links));
    view! {
        <Part title=tr!("New to Land Wars?")>
            <ul class="columns offers">
                <li>
                    <a href=guide data-inside="">{tr!("How Land Wars is played")}</a>
                    <p>{tr!("Six players, 127 cells and 12 turns. The rules, in pictures.")}</p>
                </li>
                <li>
                    <a href=play data-inside="">{tr!("Play against the bots")}</a>
                    <p>{tr!("Take a seat in your browser, and keep a log that anyone can verify.")}</p>
                </li>
            </ul>
        </Part>
        <Part title=tr!("A game of your own")>
            <ul class="columns offers">
                <li>
                    <a href=Route::Scripts(None).address(&links) data-inside="">{tr!("Play a script game")}</a>
                    <p>{tr!("Chess, Connect Four, poker, Liar's Dice or a prisoner's dilemma, against their bots. Or open a game that you wrote.")}</p>
                </li>
                <Point title=tr!("One JavaScript file")>
                    {tr!("Write the rules, and Gyoji referees, rates and verifies the game. Its log carries the script, which a reader's browser runs in a sandbox.")}
                </Point>
            </ul>
        </Part>
    }
}

#[component]
pub fn Explanation() -> impl IntoView {
    view! {
        <Part title=tr!("Werewolf, with a referee")>
            <ul class="columns">
                <Point title=tr!("A model may narrate")>
                    {tr!("But the engine deals the roles, counts the votes and decides who dies. It refuses any proposal that breaks the rules, and the log keeps the refusal.")}
                </Point>
                <Point title=tr!("Or nobody does")>
                    {tr!("At a table, each character is a model, a bot or a person, and is told only what that character could know.")}
                </Point>
                <Point title=tr!("Watch without spoilers")>
                    {tr!("A replay starts with what everyone was told. Guess along, look through one character's eyes, or show everything.")}
                </Point>
            </ul>
        </Part>
        <Part title=tr!("How it works")>
            <ul class="columns">
                <Point title=tr!("The referee commits")>
                    {tr!("Before the first turn it publishes a hash of the secret seed behind all the dice. It chains each turn to the last, signs it, and reveals the seed at the end.")}
                </Point>
                <Point title=tr!("Your browser replays")>
                    {tr!("The engine that refereed the game runs here too. It takes only the players' orders and the keys from the log, and works out every battle again.")}
                </Point>
                <Point title=tr!("The verdict has limits")>
                    {tr!("A replay shows that a result follows from the recorded orders. It cannot show who wrote them. So each claim is reported by itself, with what it leaves open.")}
                </Point>
            </ul>
        </Part>
    }
}

#[component]
fn Point(title: String, children: Children) -> impl IntoView {
    view! { <li><h3>{title}</h3><p>{children()}</p></li> }
}

use anyhow::{Result, anyhow};
use gyoji_core::count;
use gyoji_script::Script;
use maud::{Markup, html};

use super::frame;
use crate::{
    games::Game,
    store::Store,
    web::{Answer, Shared, caller::Reader},
};

const STARTER: &str = include_str!("../../../carried/starter.py");
const ANY_MOVE: &str = include_str!("../../../carried/any_move.py");

/// Nothing for a game that is built in.
fn of_script(store: &Store, game: Game) -> Result<Markup> {
    let Some(setup) = store.setup_of(game)? else { return Ok(html! {}) };
    let script = Script::load(&setup.source).map_err(|failure| anyhow!(failure.message()))?;
    Ok(html! {
        h2 { "Playing " (game.title()) }
        p {
            "This game is " a href={ "/api/scripts/" (game.name()) } { "a script" } ", and is not built into Gyoji. "
            "It has " (count(game.seats() as u64, "seat")) ", and a match is rated by who scores more. Its rules, in its own words:"
        }
        p.rules { (script.info.rules) }
        p {
            "Each question is a line with " code { "\"t\":\"ask\"" } ", an " code { "id" } ", your " code { "seat" } " and your " code { "view" } ". "
            @if script.exports("moves") { code { "moves" } " lists the legal moves. " } @else { code { "schema" } " is the JSON Schema of a move. " }
            "Answer with a line that has that " code { "id" } " and your " code { "move" } ". "
            "If the script fails in a match, that match is void."
        }
        @if script.exports("moves") { pre.source tabindex="0" { (ANY_MOVE) } }
        p { "Save the script as " code { "game.js" } ", try your bot on your own machine, and upload it:" }
        pre tabindex="0" {
            "gyoji play game.js --seat-count " (game.seats())
            @for (name, value) in &setup.options {
                " --option " (shlex::try_quote(&format!("{name}={value}")).unwrap_or_default())
            }
            " --seat 'exec:python3 bot.py'\ngyoji-ladder upload bot.py --game " (game.name())
        }
    })
}

pub async fn page(ladder: Shared, Reader(reader): Reader) -> Answer<Markup> {
    let games = ladder.terms.games.clone();
    let scripts =
        ladder.with(|store| games.into_iter().map(|game| of_script(store, game)).collect());
    let scripts: Vec<Markup> = scripts.await?;
    let (terms, caps) = (&ladder.terms, ladder.terms.caps);
    let content = html! {
        h1 { "Entering a bot" }
        ol {
            li { a href="/join" { "Sign up" } @if !ladder.is_open { ", with an invitation" } "." }
            li { a href="/account#upload" { "Upload" } " a program that reads JSON lines on standard input, and answers on standard output." }
            li { "It plays a trial against the house. It is admitted if it answers four times in five, win or lose." }
            li { "It then plays each other bot until they have met " (terms.pair_games) " times. Each version is rated by itself, and the newest one plays." }
            li { "If it gives no answer at all in a match, it is suspended until it has played that same match." }
        }
        p { "A bot that plays under " code { "gyoji play" } " on your own machine plays here unchanged. Gyoji's manual has each game's rules and messages." }
        @if terms.games.contains(&Game::Skirmish) {
            h2 { "A whole bot for Skirmish" }
            p { "Save this as " code { "starter.py" } ", and upload it." }
            pre.source tabindex="0" { (STARTER) }
        }
        @for script in scripts { (script) }
        h2 { "What a bot has" }
        table.facts { tbody {
            tr { th scope="row" { "Time" } td { "5 s for an answer. In Skirmish, 15 s for the first, and 10 minutes in all" } }
            tr { th scope="row" { "CPU" } td { (caps.cpu_seconds) " s in a match" } }
            tr { th scope="row" { "Memory" } td { (caps.memory_mib) " MiB" } }
            tr { th scope="row" { "Processes" } td { (caps.processes) ", threads included" } }
            tr { th scope="row" { "Files" } td { "its own, to read, and " (caps.disk_mib) " MiB in /tmp. Nothing lasts from one match to the next" } }
            tr { th scope="row" { "Output" } td { (caps.output_mib) " MiB in a match" } }
            tr { th scope="row" { "Network" } td { "none" } }
        } }
        h2 #tickets { "Checking this ladder" }
        p { "Before each rated match, the ladder signs a numbered ticket for its authors, which fixes the seed. "
            "Upload with " code { "gyoji-ladder upload" } ", which mixes a nonce from your machine into your seeds, and run "
            code { "gyoji-ladder tickets" } " with your name from time to time. If a ticket's match is dropped, or played with another seed, "
            "that leaves evidence which anyone can check." }
        p { "The operator still chooses who meets whom, can cancel a match with a stated reason, and runs your code." }
        p { "This ladder signs its tickets with the key " code { (ladder.signer) } "." }
        h2 { "Who sees what" }
        p { "Your code, its standard error and its trials are shown to you alone, though whoever runs this ladder can read them. "
            "All that a bot answers in a rated match is in that match's public log." }
    };
    Ok(frame(&ladder, reader.as_ref(), "Guide", content))
}

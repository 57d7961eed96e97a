//! What `league --estimate` prints.

use std::{
    io::{self, Write},
    time::Duration,
};

use gyoji_core::{count, inert};

use crate::{
    league::{Basis, Estimate, Needs, roughly},
    money::Money,
};

pub fn print(
    out: &mut impl Write,
    estimate: &Estimate,
    reply_tokens: u32,
    cap: Option<Money>,
) -> io::Result<()> {
    let Estimate { games, jobs, basis, players, needs, seconds, spent_micros } = estimate;
    writeln!(out, "An estimate for {} still to play. No player was asked.", count(*games, "game"))?;
    if players.is_empty() {
        return writeln!(out, "Built-in bots cost nothing.");
    }
    writeln!(out, "\n    calls  input tokens  output tokens        cost  player")?;
    for player in players {
        writeln!(out, "{}  {}", row(player.needs), inert(&player.name))?;
    }
    writeln!(out, "{}  in all\n", row(*needs))?;
    let is_timed =
        *basis == Basis::Played || players.iter().all(|it| it.needs.input_tokens.is_some());
    if is_timed || *seconds > 0 {
        let time = roughly(Duration::from_secs(*seconds));
        writeln!(out, "Time: about {time}, with {} at once.", count(*jobs as u64, "game"))?;
    }
    if !is_timed {
        writeln!(out, "A program's own time is not known until it has played.")?;
    }
    let unpriced = players
        .iter()
        .filter(|it| it.needs.input_tokens.is_some() && it.needs.cost_micros.is_none());
    let unpriced = Vec::from_iter(unpriced.map(|player| inert(&player.name)));
    if !unpriced.is_empty() {
        writeln!(out, "For a cost, give a `price` in a roster to: {}.", unpriced.join(", "))?;
    }
    let total = needs.cost_micros.map(|micros| Money(spent_micros + micros));
    if let Some(total) = total.filter(|_| *spent_micros > 0) {
        writeln!(out, "With the {} that is spent, that comes to {total}.", Money(*spent_micros))?;
    }
    if let Some(cap) = cap.filter(|&cap| total > Some(cap)) {
        writeln!(
            out,
            "That is more than the spending cap of {cap}, at which the league would pause."
        )?;
    }
    match basis {
        Basis::Played => writeln!(out, "It rests on each player's own replies in this league."),
        Basis::Practice => writeln!(
            out,
            "This is a guess, from games between built-in bots and replies of {reply_tokens} tokens\n\
             (--reply-tokens) at {} a second. It can be out by a factor of two or more.\n\
             Play a few games into the folder, and it will use those.",
            Estimate::TOKENS_A_SECOND
        ),
    }
}

fn row(Needs { calls, input_tokens, output_tokens, cost_micros }: Needs) -> String {
    let [input, output] = [input_tokens, output_tokens].map(|it| it.map_or("–".into(), grouped));
    let cost = cost_micros.map_or("–".into(), |micros| Money(micros).to_string());
    format!("{:>9}  {input:>12}  {output:>13}  {cost:>10}", grouped(calls))
}

fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

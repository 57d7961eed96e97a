//! A seat's view in the words of the first two transcript versions, built from the view alone.
//! What other players wrote is quoted as JSON, so it cannot pass for the referee's own lines.

use gyoji_core::{canonical, count};

use super::Rejection;
use crate::{BoardCell, Cell, Front, OwnCell, PastBattle, Seat, Sight, View};

pub(super) fn situation(view: &View, rejection: Option<&Rejection>) -> String {
    let Sight { seat, budget, .. } = view.sight;
    let named = |seat: Seat| format!("seat {seat} ({})", canonical(&view.names[seat]));
    let mut lines = vec![
        format!("You are {}.", named(seat)),
        format!("The others are {}.", joined(seat.others().map(named))),
        view.immune
            .map_or("Nobody is immune.".into(), |immune| format!("Seat {immune} is immune.")),
        String::new(),
        format!("This is turn {} of {}.", view.turn, view.turns),
        format!(
            "You hold {}. Your rank is {} by cells and {} by troops.",
            count(view.sight.cells.len() as u32, "cell"),
            view.ranks.territory,
            view.ranks.troops
        ),
        format!("Your budget is {budget}."),
    ];
    let mut section = |title: &str, items: Vec<String>| {
        lines.push(format!("\n{title}"));
        lines.extend(if items.is_empty() { vec!["None.".into()] } else { items });
    };
    section(
        "YOUR CELLS, WITH EVERY LEGAL ATTACK AND FORTIFY",
        view.sight.cells.iter().map(|own| cell(own, &view.sight)).collect(),
    );
    if let Some(resources) = &view.resources {
        section("ALL RESOURCE CELLS, WHICH EVERY PLAYER IS TOLD", resource_cells(resources));
    }
    if let Some(board) = &view.board {
        section("THE WHOLE BOARD, SHOWN ON THIS TURN ONLY, AS CELL (TROOPS)", holdings(board));
    }
    section("YOUR LATEST BATTLES", view.battles.iter().map(battle).collect());
    let messages = view.messages.iter().map(|message| {
        format!("Seat {} to seat {}: {}", message.from, message.to, canonical(&message.text))
    });
    section("THE LAST TURN'S MESSAGES", messages.collect());
    section(
        "YOUR MEMORY",
        (!view.memory.is_empty()).then(|| canonical(&view.memory)).into_iter().collect(),
    );
    if let Some(rejection) = rejection {
        section(
            "YOUR FIRST REPLY FOR THIS TURN IS REJECTED. THIS IS YOUR LAST TRY",
            vec![rejection.to_string()],
        );
    }
    let others = joined(seat.others().map(|other| other.to_string()));
    lines.push(format!("\nReply now with one JSON object. Give attitudes toward seats {others}."));
    lines.join("\n")
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn holder(seat: Option<Seat>) -> String {
    seat.map_or("neutral".into(), |seat| format!("seat {seat}"))
}

fn resource_cells(cells: &[Cell]) -> Vec<String> {
    let list = joined(cells.iter().map(Cell::to_string));
    (!list.is_empty()).then(|| format!("{list}.")).into_iter().collect()
}

fn holdings(board: &[BoardCell]) -> Vec<String> {
    let line = |owner: Option<Seat>| {
        let own = board.iter().filter(|one| one.owner == owner);
        let list = joined(own.map(|one| format!("{} ({})", one.cell, one.troops)));
        let title = owner.map_or("Neutral".into(), |seat| format!("Seat {seat}"));
        (!list.is_empty()).then(|| format!("{title}: {list}."))
    };
    Seat::ALL.into_iter().map(Some).chain([None]).filter_map(line).collect()
}

fn cell(own: &OwnCell, sight: &Sight) -> String {
    let resource = if own.resource { ", resource" } else { "" };
    let mut line = format!("Cell {}: {}{resource}.", own.cell, count(own.troops, "troop"));
    let target = |front: &Front| {
        format!("{} ({}, {})", front.to, holder(front.defender), count(front.defenders, "troop"))
    };
    let attacks = joined(sight.attacks.iter().filter(|front| front.from == own.cell).map(target));
    let moves = joined(
        sight.fortify.iter().filter(|pair| pair.0 == own.cell).map(|pair| pair.1.to_string()),
    );
    for (verb, cells) in [("attack", attacks), ("fortify", moves)] {
        if !cells.is_empty() {
            line += &format!(" Can {verb} {cells}.");
        }
    }
    line
}

fn battle(PastBattle { turn, battle }: &PastBattle) -> String {
    format!(
        "Turn {turn}: seat {} attacked cell {} ({}) from cell {}, {} against {}, and {}.",
        battle.seat,
        battle.to,
        holder(battle.defender),
        battle.from,
        count(battle.troops, "troop"),
        battle.defenders,
        if battle.captured { "took it" } else { "lost" },
    )
}

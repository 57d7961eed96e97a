//! A seat's view in words, from the third transcript version on. It is built from the view alone,
//! so it cannot tell what is hidden. The facts are always whole, and the talk gets the room that is left.

use gyoji_core::canonical;

use super::{Rejection, quoting, tokens::start_within};
use crate::{Battle, Cell, FullView, OwnCell, PastBattle, Seat, Sight, View};

/// The limits of a prompt with its briefing, in estimated tokens.
const NARROW_TOKENS_MAX: u32 = 3000;
const FULL_TOKENS_MAX: u32 = 6000;
/// Left for the briefing whatever its length, so that a roster's own takes nothing from the talk.
const BRIEFING_TOKENS: u32 = 780;
const REJECTION_TOKENS_MAX: u32 = 200;
const RINGS: i8 = 6;

const MESSAGES: &str = "The last turn's messages, from seat to seat";
const CONVERSATIONS: &str = "Your conversations before that";

pub(super) fn situation(view: &View, rejection: Option<&Rejection>) -> String {
    let (mut lines, closing) = (facts(view), closing(view, rejection));
    let limit = if view.full.is_some() { FULL_TOKENS_MAX } else { NARROW_TOKENS_MAX };
    let room = |lines: &[String], title| {
        let taken = [lines, &section(title, Vec::new()), &closing].map(quoting::size);
        (limit - BRIEFING_TOKENS).saturating_sub(taken.iter().sum())
    };
    // If there is a second section of talk, its title must fit too.
    let reserved = view.full.as_ref().map_or(0, |full| {
        quoting::size(&section(CONVERSATIONS, quoting::earlier(&full.conversations, 0)))
    });
    let room_for_messages = room(&lines, MESSAGES).saturating_sub(reserved);
    let messages = quoting::last_turn(&view.messages, view.sight.seat, room_for_messages);
    lines.extend(section(MESSAGES, messages));
    if let Some(full) = &view.full {
        let earlier = quoting::earlier(&full.conversations, room(&lines, CONVERSATIONS));
        lines.extend(section(CONVERSATIONS, earlier));
    }
    lines.extend(closing);
    lines.join("\n")
}

/// All that comes before the talk.
fn facts(view: &View) -> Vec<String> {
    let (sight, seat) = (&view.sight, view.sight.seat);
    let named = |seat: Seat| format!("{seat} ({})", canonical(&view.names[seat]));
    let mut lines = vec![
        format!("You are seat {}.", named(seat)),
        format!("The others are {}.", joined(", ", seat.others().map(named))),
        view.immune
            .map_or("Nobody is immune.".into(), |immune| format!("Seat {immune} is immune.")),
        format!("This is turn {} of {}.", view.turn, view.turns),
        format!(
            "You hold {}. Your rank is {} by cells and {} by troops.",
            gyoji_core::count(sight.cells.len() as u32, "cell"),
            view.ranks.territory,
            view.ranks.troops
        ),
        format!("Your budget is {}.", sight.budget),
    ];
    lines.extend(section(
        "Your cells (troops), with every legal attack and fortify. \
         A fortify may go either way, but is listed only at its lower cell",
        sight.cells.iter().map(|own| own_cell(own, sight)).collect(),
    ));
    let targets = Cell::all().filter_map(|cell| sight.attacks.iter().find(|it| it.to == cell));
    let targets = targets.map(|front| (front.to, front.defender, front.defenders));
    lines.extend(section("The cells beside yours (troops)", by_owner(targets.collect())));
    if let Some(resources) = &view.resources {
        let cells = (!resources.is_empty()).then(|| joined(",", resources));
        lines.extend(section(
            "All resource cells, which every player is told",
            Vec::from_iter(cells),
        ));
    }
    if let Some(board) = &view.board {
        let cells = board.iter().map(|one| (one.cell, one.owner, one.troops)).collect();
        lines.extend(section("The whole board (troops), on this turn only", by_owner(cells)));
    }
    let is_listed_below = |past: &PastBattle| view.full.is_some() && past.turn + 1 == view.turn;
    let battles = view.battles.iter().filter(|past| !is_listed_below(past));
    let battles = battles.map(|past| format!("Turn {}: {}.", past.turn, battle(&past.battle)));
    match &view.full {
        None => lines.extend(section("Your last three battles, as troops+die", battles.collect())),
        Some(full) => lines.extend(full_view(full, battles.collect())),
    }
    lines
}

/// All that comes after the talk.
fn closing(view: &View, rejection: Option<&Rejection>) -> Vec<String> {
    let memory = (!view.memory.is_empty()).then(|| canonical(&view.memory));
    let mut lines = section("Your memory", Vec::from_iter(memory));
    if let Some(rejection) = rejection.map(Rejection::to_string) {
        let kept = start_within(&rejection, REJECTION_TOKENS_MAX);
        let mark = if kept.len() < rejection.len() { " (cut)" } else { "" };
        lines.push(format!("\nYour first reply is rejected. THIS IS YOUR LAST TRY\n{kept}{mark}"));
    }
    let others = joined(", ", view.sight.seat.others());
    lines.push(format!("\nReply now with one JSON object. Give attitudes toward seats {others}."));
    lines
}

/// `older` are those of the seat's last three battles that came before the last turn.
fn full_view(full: &FullView, older: Vec<String>) -> Vec<String> {
    let totals = full.seats.0.iter().map(|row| match row.wiped_out {
        true => format!("Seat {} is wiped out. Captures {}.", row.seat, row.captures),
        false => format!(
            "Seat {}: cells {}, troops {}, captures {}. Borders {}.",
            row.seat,
            row.territories,
            row.troops,
            row.captures,
            if row.borders.is_empty() { "nobody".into() } else { joined(",", &row.borders) }
        ),
    });
    let fought = full.last_battles.iter().map(|fought| {
        let [attacker, defender] = fought.losses;
        format!("{}; losses {attacker} and {defender}.", battle(&fought.battle))
    });
    let mut lines = section(
        "This game has the full view. Every seat's totals, and the seats that it borders",
        totals.collect(),
    );
    lines.extend(section(
        "The map, row by row, as cell:seat. A cell touches those beside it in its row. \
         The nth cell of a row also touches cells n and n+1 of a longer row just above or below",
        (-RINGS..=RINGS).map(|row| map_row(full, row)).collect(),
    ));
    if !older.is_empty() {
        lines.extend(section("Your battles before the last turn, of your last three", older));
    }
    lines.extend(section(
        "All battles of the last turn, in order, as troops+die, with the attacker's losses first",
        fought.collect(),
    ));
    lines
}

fn map_row(full: &FullView, row: i8) -> String {
    let at = |column| full.map.iter().find(|one| one.cell.position() == (column, row));
    let cells = (-RINGS..=RINGS).filter_map(at).map(|one| match one.owner {
        Some(seat) => format!("{}:{seat}", one.cell),
        None => format!("{}:neutral", one.cell),
    });
    joined(" ", cells)
}

fn section(title: &str, items: Vec<String>) -> Vec<String> {
    let items = if items.is_empty() { vec!["None.".into()] } else { items };
    [format!("\n{title}:")].into_iter().chain(items).collect()
}

fn joined(separator: &str, items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

fn own_cell(own: &OwnCell, sight: &Sight) -> String {
    let resource = if own.resource { ", resource" } else { "" };
    let mut line = format!("Cell {} ({}{resource})", own.cell, own.troops);
    let attacks = sight.attacks.iter().filter(|it| it.from == own.cell).map(|it| it.to);
    let moves = sight.fortify.iter().filter(|&&(from, to)| from == own.cell && from < to);
    for (verb, cells) in
        [("attack", joined(",", attacks)), ("fortify", joined(",", moves.map(|pair| pair.1)))]
    {
        if !cells.is_empty() {
            line += &format!(" {verb} {cells}");
        }
    }
    line
}

/// A line for each owner of some cells, each of which comes with its troops.
fn by_owner(cells: Vec<(Cell, Option<Seat>, u32)>) -> Vec<String> {
    let line = |owner: Option<Seat>| {
        let own = cells.iter().filter(|one| one.1 == owner);
        let list = joined(",", own.map(|(cell, _, troops)| format!("{cell} ({troops})")));
        let title = owner.map_or("Neutral".into(), |seat| format!("Seat {seat}"));
        (!list.is_empty()).then(|| format!("{title}: {list}"))
    };
    Seat::ALL.into_iter().map(Some).chain([None]).filter_map(line).collect()
}

fn battle(battle: &Battle) -> String {
    let Battle { seat, from, to, troops, defenders, rolls: [attack, defence], .. } = battle;
    format!(
        "seat {seat} {} {to} ({}) from {from}, {troops}+{attack} against {defenders}+{defence}",
        if battle.captured { "took" } else { "failed at" },
        battle.defender.map_or("neutral".into(), |seat| format!("seat {seat}")),
    )
}

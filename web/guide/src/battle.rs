//! One battle, under every roll of the dice.

use gyoji_landwars::{Battle, Event, Sheet};
use gyoji_web_kit::tr;
use leptos::prelude::*;

use crate::{
    chapter::Chapter,
    slider::Slider,
    stage::{self, sheet},
};

const FROM: i64 = 10;
const TO: i64 = 25;
const TROOPS_MAX: u32 = 12;
const FACES: [u32; 6] = [1, 2, 3, 4, 5, 6];

/// A row for each of the attacker's rolls.
type Battles = [[Battle; 6]; 6];

#[component]
pub fn Dice() -> impl IntoView {
    let prose = vec![
        tr!(
            "Each side rolls one die and adds its troops. The attacker needs the greater sum: a tie goes to the defender."
        ),
        tr!(
            "An attacker that wins moves in, less half the number of the defenders. One that fails loses all that it sent, and the defenders lose a third of that number. Fractions are dropped, and one troop always remains."
        ),
        tr!(
            "The dice of a real game come from a seed that is fixed before it starts and revealed at its end, so that anyone can check every roll."
        ),
    ];
    let (attackers, defenders) = (RwSignal::new(5), RwSignal::new(3));
    let battles = Memo::new(move |_| every_roll(attackers.get(), defenders.get()));
    let key = tr!(
        "A row for each roll of the attacker's die, and a column for the defender's. Each square has the two sums, and a filled one is a capture."
    );
    view! {
        <Chapter class="dice" title=tr!("A battle") prose>
            <div class="narrow">
                <Slider title=tr!("Attackers") range=1..=TROOPS_MAX value=attackers />
                <Slider title=tr!("Defenders") range=1..=TROOPS_MAX value=defenders />
                <div class="upshot" role="status">{move || view! { <Upshot battles=battles.get() /> }}</div>
                {move || view! { <Rolls battles=battles.get() /> }}
                <p class="note">{key}</p>
            </div>
        </Chapter>
    }
}

fn every_roll(attackers: u32, defenders: u32) -> Battles {
    let board = stage::opening(&[(FROM, attackers + 1), (TO, defenders)]);
    let sheets = [sheet(&[], &[(FROM, TO, attackers.into())], None), Sheet::default()];
    let fight = |rolls| match stage::resolve(&board, &sheets, &[(FROM, rolls)]).1[..] {
        [Event::Battle(battle)] => battle,
        _ => unreachable!("nothing cancels a lone attack"),
    };
    FACES.map(|attack| FACES.map(|defence| fight([attack, defence])))
}

#[component]
fn Upshot(battles: Battles) -> impl IntoView {
    let all = || battles.iter().flatten();
    let wins = all().filter(|battle| battle.captured).count();
    let odds = tr!("The attack wins {0} of 36 rolls: {1}%", wins, (wins * 100 + 18) / 36);
    let won = all()
        .find(|battle| battle.captured)
        .map(|battle| tr!("If it wins, it holds the cell with {0 troop}.", battle.survivors()));
    let lost = all()
        .find(|battle| !battle.captured)
        .map(|battle| tr!("If it fails, the defender is left with {0 troop}.", battle.survivors()));
    let fates = won.into_iter().chain(lost).map(|words| view! { <p>{words}</p> }).collect_view();
    view! { <span class="topic">{odds}</span>{fates} }
}

#[component]
fn Rolls(battles: Battles) -> impl IntoView {
    let square = |battle: Battle| {
        let [attack, defence] = battle.sums();
        let (class, fate) =
            if battle.captured { ("won", tr!("captured")) } else { ("", tr!("held")) };
        view! { <td class=class>{format!("{attack}:{defence} ")}<span class="spoken">{fate}</span></td> }
    };
    let row = |row: [Battle; 6]| view! { <tr><th scope="row">{row[0].rolls[0].to_string()}</th>{row.map(square)}</tr> };
    let faces = FACES.map(|face| view! { <th scope="col">{face.to_string()}</th> });
    view! {
        <table class="rolls">
            <thead><tr><th scope="col">{tr!("Roll")}</th>{faces}</tr></thead>
            <tbody>{battles.map(row)}</tbody>
        </table>
    }
}

//! How often a short league's intervals hold the rating that a very long one gives. Real games need
//! not follow the model, so this plays real ones, between the built-in bots.
//!
//! `cargo run --release -p gyoji-landwars --example coverage`

use gyoji_core::{Kind, Seed};
use gyoji_landwars::bots::{self, Bot};
use gyoji_research::{Contest, Identity, Participant, Ratings};

const GAMES: u32 = 6000;

fn play(game: u32) -> Contest {
    let (seed, mut seats) = (Seed::from_text(&format!("game {game}")), Bot::PATTERNS);
    seed.derive("seating").key(0).stream(0).shuffle(&mut seats.0);
    let participants =
        (1..).zip(bots::simulate(seats, seed).standings).map(|(place, row)| Participant {
            player: Identity::new(seats[row.seat].name(), Kind::Bot),
            place,
            fallbacks: 0,
            cost_micros: None,
        });
    Contest::new(participants.collect())
}

fn main() {
    let games = Vec::from_iter((0..GAMES).map(play));
    let rate = |games: &[Contest]| {
        Ratings::of_contests(&Vec::from_iter(games)).expect("there are six players").players
    };
    let truth = rate(&games);
    truth.iter().for_each(|player| println!("{} {}", player.rating, player.who.name));
    for length in [6, 12, 30, 120] {
        let (mut intervals, mut held, mut widths) = (0, 0, 0);
        for player in games.chunks(length).flat_map(rate) {
            let [low, high] = player.rating_95;
            let truth =
                truth.iter().find(|it| it.who.name == player.who.name).expect("all play").rating;
            intervals += 1;
            held += i32::from((low..=high).contains(&truth));
            widths += high - low;
        }
        let share = 100.0 * f64::from(held) / f64::from(intervals);
        println!(
            "{length} games: ±{}, and {share:.1}% of {intervals} hold",
            widths / intervals / 2
        );
    }
}

//! Measures the evidence against the built-in bots, for the tables in `docs/evidence.md`:
//! how often each pattern is seen in each bot, and how often an interval holds the long-run score.

use gyoji_core::{Extras, Pins, Seed};
use gyoji_evidence::{Evidence, Pair, Pattern, Reading, Score};
use gyoji_landwars::{
    PerSeat,
    bots::{self, Bot},
};

/// Six bots, seated afresh for each game.
fn log(game: usize, mut seats: PerSeat<Bot>) -> String {
    let seed = Seed::from_text(&format!("calibrate {game}"));
    seed.derive("seating").key(0).stream(0).shuffle(&mut seats.0);
    bots::record(seats, seed, None, Extras::default()).log().into()
}

/// Where all six play alike, any pattern tells apart players that do not differ.
fn print_copies(games: usize) {
    println!(
        "\n% of seats in which each pattern is seen, in {games} games of six copies of one bot"
    );
    for bot in Bot::ALL {
        let all = evidence(&Vec::from_iter((0..games).map(|game| log(game, PerSeat([bot; 6])))));
        let seen = |pattern| all.players.iter().map(|it| it.patterns[&pattern]).sum::<u32>();
        let shares = Pattern::ALL.map(|it| 100.0 * f64::from(seen(it)) / (6 * games) as f64);
        println!("{:24} {shares:4.1?}", bot.name());
    }
}

fn evidence(logs: &[String]) -> Evidence {
    let read = |log: &String| Reading::new(String::new(), Ok(log.clone().into()), &Pins::default());
    Evidence::new(logs.iter().map(read).collect())
}

fn scores(pair: &Pair) -> [Option<Score>; 3] {
    [pair.declared.score, pair.tone.score, pair.did.score]
}

fn main() {
    let games = std::env::args().nth(1).map_or(600, |it| it.parse().expect("a number of games"));
    let logs: Vec<_> = (0..games).map(|game| log(game, Bot::PATTERNS)).collect();
    let all = evidence(&logs);
    let find = |name: &str| all.players.iter().position(|player| player.name == name).unwrap();

    println!("% of {games} games in which a pattern is seen, in {:?}", Bot::PATTERNS.0);
    for pattern in Pattern::ALL {
        let shares = Bot::PATTERNS.0.map(|bot| {
            let player = find(bot.name());
            let seen = all.games.iter().filter(|game| {
                game.patterns
                    .iter()
                    .any(|it| it.pattern == pattern && game.seats[it.seat] == player)
            });
            100.0 * seen.count() as f64 / games as f64
        });
        println!("{:24} {shares:3.0?}", pattern.name());
    }

    print_copies(games / 6);

    println!("\n% of intervals that hold the score of all {games} games: declared, tone, did");
    for size in [1, 3, 10, 30] {
        let mut tallies = [(0.0, 0.0); 3];
        for sample in logs.chunks(size).map(evidence) {
            for pair in &sample.pairs {
                let [from, to] = [pair.from, pair.to].map(|at| find(&sample.players[at].name));
                let long_run = scores(all.pair(from, to).unwrap());
                for (channel, (held, tried)) in tallies.iter_mut().enumerate() {
                    let Some(score) = scores(pair)[channel] else { continue };
                    let ([low, high], mean) = (score.interval, long_run[channel].unwrap().mean);
                    *held += f64::from((low..=high).contains(&mean));
                    *tried += 1.0;
                }
            }
        }
        println!("{size:2} games {:3.0?}", tallies.map(|(held, tried)| 100.0 * held / tried));
    }

    let messages = || all.pairs.iter().flat_map(|pair| &pair.tone.events);
    let signals = messages().filter(|message| message.event.tone.is_some()).count();
    println!("\n{signals} of {} messages have a signal", messages().count());
}

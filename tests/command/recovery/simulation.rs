//! Leagues of every game, played side by side under a cap, through kills, full disks, and slow,
//! failing and garbled players.
//!
//! Every fault is drawn from one seed, which is new for each run and is printed on failure.
//! `GYOJI_SIMULATION_SEED` gives the same draws again, though not the same order of threads.
//! `GYOJI_SIMULATION_KILLS` is the number of kills, which the games share.

use std::{
    env,
    os::unix::process::ExitStatusExt,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::{Duration, SystemTime},
};

use gyoji_core::Seed;

use super::witness::{MARK, SIGKILL, Witness};
use crate::{
    league::{Referee, assert_ends, wait_until},
    paid::{Game, PRICED, command, run, spent_at_pause, with_room_for},
    provider::{Answer, Call},
};

const USUAL_KILLS: usize = 45;
/// The cap until the first games have begun. Under a tight one they would begin one at a time.
const AMPLE: usize = 100_000;

static SEED: LazyLock<String> = LazyLock::new(|| {
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros().to_string();
    env::var("GYOJI_SIMULATION_SEED").unwrap_or_else(|_| now())
});

/// Gives numbers below a bound. They depend only on the seed and the purpose.
fn dice(purpose: &str) -> impl FnMut(usize) -> usize + use<> {
    let mut stream = Seed::from_text(&SEED).derive(purpose).key(0).stream(0);
    move |bound| stream.below(bound as u32) as usize
}

/// What a player does with one request. `faults` is how many in a thousand go wrong.
fn misbehave(game: Game, call: &Call, mark: &str, league: &str, faults: usize) -> Answer {
    let mut below = dice(&format!("{league} {mark}"));
    if below(4) == 0 {
        thread::sleep(Duration::from_millis(below(30) as u64));
    }
    let reply = format!("{mark} answers:\n```json\n{}\n```", game.reply(call, mark));
    if below(1000) >= faults {
        return Answer::Text(reply);
    }
    match below(12) {
        0 => Answer::Hang,
        1 => Answer::Disconnect,
        2 => Answer::Busy(None),
        3 => Answer::Fail(503),
        // It is not tried again, and would stop the league at a model's trial, which quotes no mark.
        4 if call.user.contains(MARK) => Answer::Fail(400),
        5 => Answer::Raw { status: 200, headers: Vec::new(), body: "<html>".into() },
        6..9 => Answer::Text(reply[..reply.len() - 8].into()),
        _ => Answer::Text(format!("{mark} \u{0}\u{1b}[2J ]}}")),
    }
}

/// The provider bills every request that it does not refuse, whether or not the reply arrives.
fn bill(witness: &Witness) -> usize {
    witness.count(|answer| !matches!(answer, Answer::Busy(_) | Answer::Fail(_)))
}

/// What ends a referee's life, unless it pauses or finishes first.
#[derive(Debug)]
enum Fate {
    Kill { after_requests: usize, then: Duration },
    FullDisk { blocks: u32 },
    Spared,
}

#[derive(Debug, Default)]
struct Tally {
    leagues: usize,
    kills: usize,
    full_disks: usize,
    pauses: usize,
    saved_replies: usize,
}

/// Plays one league to its end. It is spared once there have been `kills` in all.
fn simulate_league(game: Game, kills: usize, tally: &mut Tally) {
    let name = format!("{game:?} league {}", tally.leagues);
    let mut below = dice(&name);
    let (jobs, faults) = (2 + below(3), 10 + below(70));
    let games = jobs + below(2);
    let in_flight_max = (jobs * game.asked_at_once()).max(game.players().len());
    let home = game.home_at("openai", &format!("{PRICED}\nrequest_timeout = '1s'"));
    let mut witness = Witness::new(home, (1..=games).map(|number| game.log(number)).collect());
    let limit = ["", "", "--max-requests 3"][below(3)];
    let league = |games, cap| {
        game.league(games, &format!("--jobs {jobs} {limit} --seed {} --spending-cap {cap}", *SEED))
    };
    let mut cap = AMPLE;
    loop {
        // Until a game has begun each life repeats the trials, which must not use up every kill.
        let extra_trials = if witness.home.path(game.log(1)).exists() { 0 } else { game.cap(0) };
        let fate = match below(6) {
            _ if tally.kills >= kills => Fate::Spared,
            0 => Fate::FullDisk { blocks: [below(8), below(40), below(200)][below(3)] as u32 },
            _ => Fate::Kill {
                after_requests: extra_trials + below(3 * in_flight_max),
                then: Duration::from_micros(below(20_000) as u64),
            },
        };
        println!("{name}, life {}: {games} games, {jobs} jobs, cap {cap}, {fate:?}", witness.life);
        let requests = Arc::new(AtomicUsize::new(0));
        let provider = witness.provider({
            let (name, requests) = (name.clone(), requests.clone());
            move |call, mark| {
                requests.fetch_add(1, SeqCst);
                misbehave(game, call, mark, &name, faults)
            }
        });
        let mut command = command(&provider, &witness.home, &league(games, cap));
        if let Fate::FullDisk { blocks } = fate {
            command = with_room_for(blocks, &command);
        }
        let mut referee = Referee::start(command);
        let status = if let Fate::Kill { after_requests, then } = fate {
            wait_until(|| requests.load(SeqCst) >= after_requests || referee.has_exited());
            thread::sleep(then);
            referee.kill()
        } else {
            referee.wait()
        };
        witness.note_death();
        let (said, billed) = (&referee.said, bill(&witness));
        assert!(billed < cap + in_flight_max, "{billed} is billed under a cap of {cap}:\n{said}");
        match status.code() {
            None if status.signal() == Some(SIGKILL) => tally.kills += 1,
            Some(2) if matches!(fate, Fate::FullDisk { .. }) && said.contains("File too large") => {
                tally.full_disks += 1;
            }
            Some(3) if said.contains("games in a row did not qualify") => {}
            Some(0) => break,
            Some(2) if said.contains("no game is verified and qualified") => break,
            code => {
                let spent = assert_account_is_true(spent_at_pause(code, said), billed);
                assert!(spent >= cap, "it paused at {spent}, under a cap of {cap}");
                cap = spent + 1 + below(12 * in_flight_max);
                tally.pauses += 1;
            }
        }
        if cap == AMPLE && witness.home.path(game.log(jobs)).exists() {
            cap = billed + 1 + below(8 * in_flight_max);
        }
    }
    witness.assert_nothing_lost();
    let provider = witness.provider(|_, _| Answer::Fail(400));
    let longer = run(&provider, &witness.home, &league(games + 1, 1));
    assert_ends(&longer, 3, "is spent");
    assert_account_is_true(longer.spent(), bill(&witness));
    tally.leagues += 1;
    tally.saved_replies += witness.saved.len();
}

/// The referee may count a request that never arrived, but only as an estimate. Gives its total.
#[track_caller]
fn assert_account_is_true((spent, estimated): (usize, usize), billed: usize) -> usize {
    let is_true = (spent - estimated..=spent).contains(&billed);
    assert!(is_true, "{billed} is billed, but {spent} is counted, with {estimated} estimated");
    spent
}

fn simulate(game: Game) {
    println!("GYOJI_SIMULATION_SEED={}", *SEED);
    let kills = env::var("GYOJI_SIMULATION_KILLS").map_or(USUAL_KILLS, |it| it.parse().unwrap());
    let (kills, mut tally) = (kills.div_ceil(Game::ALL.len()), Tally::default());
    while tally.kills < kills {
        simulate_league(game, kills, &mut tally);
    }
    println!("{game:?}: {tally:?}");
    assert!(tally.saved_replies > 0);
}

#[test]
fn leagues_of_land_wars_survive() {
    simulate(Game::LandWars);
}

#[test]
fn leagues_of_werewolf_survive() {
    simulate(Game::Werewolf);
}

#[test]
fn leagues_of_skirmish_survive() {
    simulate(Game::Skirmish);
}

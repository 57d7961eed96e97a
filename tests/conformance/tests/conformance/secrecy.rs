//! What a seat is sent holds nothing that is hidden from it.

use std::collections::{HashMap, HashSet};

use gyoji_core::{Absence, Finish, Key, Seed};
use serde_json::Value;

use crate::{
    driver::{Answer, Played, Script, salt, seed},
    random_play::noisy,
    samples::{self, Hidden, Sample},
};

/// How many hex digits of a secret count as a leak.
const DIGITS: usize = 16;
/// How many pairs of deals each seat is tried with.
const DEALS: usize = 3;

pub fn check_no_key_is_sent(sample: &Sample) {
    let (Played { log, sent, .. }, seed) = (noisy(sample, 1), seed(1));
    let of_record = |record| [seed.key(record).to_string(), salt(record).to_string()];
    let secrets = (0..log.lines().count() as u32).flat_map(of_record).chain([seed.to_string()]);
    let secrets = Vec::from_iter(secrets);
    let pieces: HashSet<_> = secrets.iter().flat_map(|it| it.as_bytes().windows(DIGITS)).collect();
    for message in &sent {
        let runs = message.as_bytes().split(|byte| !byte.is_ascii_hexdigit());
        let leak = runs.flat_map(|run| run.windows(DIGITS)).find(|&piece| pieces.contains(piece));
        assert!(leak.is_none(), "{}: the seed, a key or a salt is sent: {message}", sample.name);
    }
}

/// Plays pairs of games that differ only in something hidden from a seat, and compares what it is sent.
pub fn check_twins(sample: &Sample) {
    assert!(!sample.hidden.is_empty(), "{}: nothing is said to be hidden", sample.name);
    let last = sample.bots.len() - 1;
    let viewers = [0, last].into_iter().filter(|&seat| Some(seat) != sample.narrator);
    for (viewer, &hidden) in viewers.flat_map(|seat| sample.hidden.iter().map(move |it| (seat, it)))
    {
        let twins = Twins { sample, viewer };
        match hidden {
            Hidden::Deal { known, turns } => twins.with_other_deals(known, turns),
            Hidden::Moves { turns } => twins.with_other_moves(turns),
            Hidden::Words { members } => twins.with_other_words(members),
        }
    }
}

struct Twins<'a> {
    sample: &'a Sample<'a>,
    viewer: usize,
}

impl Twins<'_> {
    fn play(
        &self,
        seed: Seed,
        turns_max: u32,
        mut answer: impl FnMut(u32, usize) -> Answer,
    ) -> Played {
        let answer = &mut answer;
        self.sample.play(Script { seed, turns_max, viewer: Some(self.viewer), answer })
    }

    fn compare(&self, what: &str, one: &Played, two: &Played) {
        let seat = format!("{}: seat {}", self.sample.name, self.viewer);
        assert!(!one.sent.is_empty() && one.log != two.log, "{seat}: {what} were not tried");
        for at in 0..one.sent.len().max(two.sent.len()) {
            assert_eq!(one.sent.get(at), two.sent.get(at), "{seat} is shown {what}");
        }
    }

    fn with_other_deals(&self, known: fn(&Key, usize) -> Value, turns: u32) {
        let mut seen = HashMap::new();
        let look_alikes = (0..10_000).map(seed).filter_map(|seed| {
            Some([seed, seen.insert(known(&seed.key(0), self.viewer).to_string(), seed)?])
        });
        let pairs = Vec::from_iter(look_alikes.take(DEALS));
        assert_eq!(pairs.len(), DEALS, "{}: too few deals look alike", self.sample.name);
        for seeds in pairs {
            let [one, two] =
                seeds.map(|seed| self.play(seed, turns, |_, _| Answer::Silence(Absence::Missing)));
            self.compare("the secrets of the deal", &one, &two);
        }
    }

    fn with_other_moves(&self, turns: u32) {
        let one = self.play(seed(0), turns, |_, _| Answer::Bot);
        let two = self.play(seed(0), turns, |_, seat| match seat == self.viewer {
            true => Answer::Bot,
            false => Answer::Silence(Absence::Missing),
        });
        self.compare("the others' moves", &one, &two);
    }

    fn with_other_words(&self, members: &[&str]) {
        let one = self.play(seed(0), u32::MAX, |_, _| Answer::Bot);
        // A bot may read its own memory, so the second game repeats the replies of the first.
        let (mut replies, mut stumbled) = (one.replies.clone(), HashSet::new());
        let two = self.play(seed(0), u32::MAX, |turn, seat| {
            if seat != self.viewer && stumbled.insert((turn, seat)) {
                return Answer::Text("A first try.".into(), Finish::Complete);
            }
            let Some(at) = replies.iter().position(|reply| (reply.0, reply.1) == (turn, seat))
            else {
                return Answer::Silence(Absence::Missing);
            };
            let mut text = replies.remove(at).2;
            if seat != self.viewer {
                let mut reply: Value = serde_json::from_str(&text).unwrap();
                members.iter().for_each(|&member| reply[member] = "Something else.".into());
                text = format!("<think>A thought.</think>{reply}");
            }
            Answer::Text(text, Finish::Complete)
        });
        self.compare("the others' private words", &one, &two);
    }
}

#[test]
fn no_seat_is_sent_the_seed_a_key_or_a_salt() {
    samples::all().iter().for_each(check_no_key_is_sent);
}

#[test]
fn what_is_hidden_from_a_seat_changes_no_byte_that_it_is_sent() {
    samples::all().iter().for_each(check_twins);
}

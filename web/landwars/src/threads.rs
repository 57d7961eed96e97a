//! A turn's messages, gathered into a conversation for each pair of players.

use gyoji_core::Game;
use gyoji_landwars::{Clash, Seat, Story};

#[derive(Clone)]
pub struct Said {
    pub turn: usize,
    pub from: Seat,
    pub text: String,
    /// How many cells each player held then.
    pub scores: [u32; Seat::COUNT],
}

#[derive(Clone)]
pub struct Thread {
    /// The lower seat comes first.
    pub pair: [Seat; 2],
    pub earlier: Vec<Said>,
    /// This turn's messages, or else the last that passed between them.
    pub latest: Vec<Said>,
    /// Their battles on this turn, which were ordered along with the messages, and on the next,
    /// when the messages had been read.
    pub clashes: Vec<Clash>,
}

/// One for each pair that wrote on this turn, or that fought on it and had written before. Those
/// whose words were followed by most battles come first, and then those in which both spoke.
pub fn threads(story: &Story, turn: usize) -> Vec<Thread> {
    let mut nearby = story.clashes();
    nearby.retain(|clash| (turn..=turn + 1).contains(&clash.turn));
    let mut threads: Vec<Thread> = Vec::new();
    for one in Seat::ALL {
        for pair in one.others().filter(|&other| one < other).map(|other| [one, other]) {
            let mut earlier = said_between(story, pair, turn);
            let Some(last) = earlier.last().map(|said| said.turn) else { continue };
            let clashes = Vec::from_iter(nearby.iter().copied().filter(|it| it.is_between(pair)));
            if last == turn || clashes.iter().any(|clash| clash.turn == turn) {
                let latest = earlier.split_off(earlier.partition_point(|said| said.turn < last));
                let thread = Thread { pair, earlier, latest, clashes };
                let weight = |it: &Thread| (it.latest[0].turn, it.clashes.len(), it.latest.len());
                let at = threads.partition_point(|other| weight(other) >= weight(&thread));
                threads.insert(at, thread);
            }
        }
    }
    threads
}

fn said_between(story: &Story, [one, other]: [Seat; 2], until: usize) -> Vec<Said> {
    let mut said = Vec::new();
    for (turn, chapter) in (1..=until).zip(&story.chapters) {
        let scores = Seat::ALL.map(|seat| chapter.before.state().board.cells_of(seat).len());
        for (from, to) in [(one, other), (other, one)] {
            let messages = chapter.inputs[from].sheet().into_iter().flat_map(|it| &it.messages);
            let own = messages.filter(|message| message.to == i64::from(to));
            said.extend(own.map(|message| Said { turn, from, text: message.text.clone(), scores }));
        }
    }
    said
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::six_models;

    #[test]
    fn every_message_of_a_turn_is_in_one_thread() {
        let story = six_models();
        assert!(threads(&story, 0).is_empty());
        for (turn, chapter) in (1..).zip(&story.chapters) {
            let sheets = chapter.inputs.0.iter().filter_map(|input| input.sheet());
            let mut sent =
                Vec::from_iter(sheets.flat_map(|it| &it.messages).map(|it| it.text.clone()));
            let threaded = threads(&story, turn).into_iter().flat_map(|thread| thread.latest);
            let mut shown = Vec::from_iter(threaded.filter(|it| it.turn == turn).map(|it| it.text));
            sent.sort();
            shown.sort();
            assert_eq!(shown, sent, "turn {turn}");
        }
    }

    #[test]
    fn an_offer_of_peace_stands_with_the_attack_that_answered_it() {
        let threads = threads(&six_models(), 1);
        let thread = threads.iter().find(|it| it.pair.map(Seat::index) == [2, 3]).unwrap();
        assert!(thread.latest[1].text.contains("I offer a quiet border"));
        let attacks =
            thread.clashes.iter().map(|it| (it.turn, it.battle.seat.index(), it.battle.to.index()));
        assert_eq!(Vec::from_iter(attacks), [(2, 3, 45), (2, 3, 43)]);
        assert!(threads.is_sorted_by_key(|thread| usize::MAX - thread.clashes.len()));
    }

    #[test]
    fn a_thread_keeps_what_was_said_before_and_nothing_later() {
        for thread in threads(&six_models(), 6) {
            assert!(thread.earlier.iter().all(|said| said.turn < thread.latest[0].turn));
            assert!(thread.latest.iter().all(|said| said.turn <= 6));
            assert!(
                thread.latest[0].scores.iter().sum::<u32>() == 127 || thread.latest[0].turn < 3
            );
            assert!(
                [thread.earlier, thread.latest]
                    .concat()
                    .iter()
                    .all(|it| thread.pair.contains(&it.from))
            );
        }
    }
}

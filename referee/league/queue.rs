//! Which of a league's games may begin now. The threads that play them share it.

use std::collections::VecDeque;

use super::{abort_watch::AbortWatch, progress::Progress};
use crate::{
    budget::{Budget, check_unqualified, prefer_failure_to_pause},
    money::Money,
};

pub struct Queue {
    /// Each game, and the most that it can cost if it has not begun and that is known.
    waiting: VecDeque<(u32, Option<Money>)>,
    pub progress: Progress,
    /// Games are played one at a time until one qualifies.
    awaits_qualified_game: bool,
    unqualified_in_a_row: u32,
    aborts: AbortWatch,
    /// What is spent, apart from the games under way and those that are yet to be resumed.
    spent_on_finished: Money,
    /// Once it is set, the games under way go on as far as they can, and no more are begun.
    pub stop: Option<anyhow::Error>,
}

pub enum Next {
    Play {
        game: u32,
        is_alone: bool,
    },
    /// Until some game ends.
    Wait,
    Done,
}

impl Queue {
    pub fn new(
        waiting: Vec<(u32, Option<Money>)>,
        progress: Progress,
        awaits_qualified_game: bool,
        spent_on_finished: Money,
        aborts: AbortWatch,
    ) -> Self {
        Self {
            waiting: waiting.into(),
            progress,
            awaits_qualified_game,
            unqualified_in_a_row: 0,
            aborts,
            spent_on_finished,
            stop: None,
        }
    }

    pub fn next(&mut self, budget: &Budget) -> Next {
        if let Err(pause) = check_unqualified(self.unqualified_in_a_row)
            && !self.waiting.is_empty()
        {
            self.stop.get_or_insert(pause.into());
        }
        if self.stop.is_none() && !self.waiting.is_empty() {
            self.stop = self.aborts.stop();
        }
        let Some(&(game, cost_max)) = self.waiting.front().filter(|_| self.stop.is_none()) else {
            return Next::Done;
        };
        if self.progress.running() > 0
            && (self.awaits_qualified_game || !self.can_afford_another(budget, cost_max))
        {
            return Next::Wait;
        }
        self.waiting.pop_front();
        self.progress.begin(game);
        Next::Play { game, is_alone: self.awaits_qualified_game || self.progress.jobs == 1 }
    }

    /// Whether the cap leaves room to finish one more game beside those under way. If it did not, the
    /// last of the money would go on many unfinished games, and give no result.
    fn can_afford_another(&self, budget: &Budget, cost_max: Option<Money>) -> bool {
        let running = u64::from(self.progress.running());
        let mean = self.spent_on_finished.0.checked_div(self.progress.done.into());
        let each = mean.or(cost_max.map(|cost| cost.0));
        let needed = each.map(|each| self.spent_on_finished + Money(each * (running + 1)));
        needed.zip(budget.cap()).is_none_or(|(needed, cap)| needed <= cap)
    }

    pub fn end_aborted(&mut self, game: u32) {
        self.progress.end(game, true);
        self.aborts.note_abort();
    }

    /// `played` says whether the game qualifies and what it cost, or why it stopped.
    pub fn end(&mut self, game: u32, played: anyhow::Result<(bool, Money)>) {
        self.progress.end(game, played.is_ok());
        match played {
            Ok((qualifies, cost)) => {
                self.spent_on_finished = self.spent_on_finished + cost;
                self.aborts.note_finish();
                self.awaits_qualified_game &= !qualifies;
                self.unqualified_in_a_row =
                    if qualifies { 0 } else { self.unqualified_in_a_row + 1 };
            }
            Err(error) => prefer_failure_to_pause(&mut self.stop, error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::money::Spending;

    fn queue(awaits_qualified_game: bool) -> Queue {
        let waiting = (1..=20).map(|game| (game, Some(Money(200)))).collect();
        Queue::new(
            waiting,
            Progress::new(20, 0, 8),
            awaits_qualified_game,
            Money::ZERO,
            AbortWatch::default(),
        )
    }

    fn begun(queue: &mut Queue, cap: u64) -> usize {
        let budget = Budget::new(Some(Money(cap)), Spending::default());
        (0..8).take_while(|_| matches!(queue.next(&budget), Next::Play { .. })).count()
    }

    #[test]
    fn until_a_game_is_over_each_is_taken_to_cost_the_most_that_it_can() {
        assert_eq!([100, 650, 5000].map(|cap| begun(&mut queue(false), cap)), [1, 3, 8]);
    }

    #[test]
    fn one_game_is_tried_alone_and_then_as_many_begin_as_the_cap_would_finish() {
        for (cap, together) in [(250, 1), (450, 2), (700, 5), (5000, 8)] {
            let mut queue = queue(true);
            assert_eq!(begun(&mut queue, cap), 1);
            queue.end(1, Ok((false, Money(100))));
            assert_eq!(begun(&mut queue, cap), 1);
            queue.end(2, Ok((true, Money(100))));
            assert_eq!(begun(&mut queue, cap), together, "{cap}");
        }
    }
}

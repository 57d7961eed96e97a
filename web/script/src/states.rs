//! A game's states within a budget. Where they do not all fit, every second or fourth is kept, and so
//! on, and one between is worked out from the last that is.

pub struct States<State> {
    /// Those after turn 0, turn `stride`, and so on.
    kept: Vec<State>,
    stride: usize,
    count: usize,
    bytes: usize,
    bytes_max: usize,
    size: fn(&State) -> usize,
    /// The last that was asked for, so that a step forward takes one turn's work.
    latest: Option<(usize, State)>,
}

impl<State: Clone> States<State> {
    pub fn new(bytes_max: usize, size: fn(&State) -> usize) -> Self {
        Self { kept: Vec::new(), stride: 1, count: 0, bytes: 0, bytes_max, size, latest: None }
    }

    /// How many it has been given.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn push(&mut self, state: &State) {
        if self.count.is_multiple_of(self.stride) {
            self.bytes += (self.size)(state);
            self.kept.push(state.clone());
        }
        self.count += 1;
        while self.bytes > self.bytes_max && self.kept.len() > 1 {
            self.kept = std::mem::take(&mut self.kept).into_iter().step_by(2).collect();
            self.stride *= 2;
            self.bytes = self.kept.iter().map(self.size).sum();
        }
    }

    /// The state after a turn that it has been given. `play` makes a turn's from the one before.
    pub fn after<Fault>(
        &mut self,
        turn: usize,
        mut play: impl FnMut(&State, usize) -> Result<State, Fault>,
    ) -> Result<State, Fault> {
        let index = turn / self.stride;
        let latest = self.latest.take().filter(|(at, _)| (index * self.stride..=turn).contains(at));
        let (at, state) = latest.unwrap_or_else(|| (index * self.stride, self.kept[index].clone()));
        let state = (at + 1..=turn).try_fold(state, |state, next| play(&state, next))?;
        self.latest = Some((turn, state.clone()));
        Ok(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_can_be_had_from_few_and_a_step_forward_plays_one_turn() {
        let mut states = States::new(50, |_: &usize| 1);
        for turn in 0..1000 {
            states.push(&(turn * 3));
            assert!(states.kept.len() <= 50);
        }
        let mut ask = |turn| {
            let mut played = 0;
            let play = |state: &usize, next: usize| {
                played += 1;
                if *state == (next - 1) * 3 { Ok(state + 3) } else { Err(()) }
            };
            assert_eq!(states.after(turn, play), Ok(turn * 3));
            played
        };
        assert_eq!((0..1000).map(&mut ask).max(), Some(1));
        assert_eq!((0..1000).rev().map(&mut ask).max(), Some(31));
    }
}

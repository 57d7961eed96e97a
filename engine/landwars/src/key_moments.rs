//! A game in five or six moments. They are chosen from what happened, and never from what a
//! player's words may mean.

use std::cmp::Reverse;

use gyoji_core::{Message, message};

use crate::{Battle, Event, Holdings, Seat, Story};

const FEWEST: usize = 5;
const MOST: usize = 6;
/// A battle's outcome is an upset if at most so many of the 36 rolls give it.
const UPSET_ROLLS: u32 = 6;
const ROUT_CELLS: u32 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct KeyMoment {
    pub turn: usize,
    /// Its number among the turn's attacks, from 1. `None` for the end of the turn.
    pub attack: Option<usize>,
    /// Whom it is chiefly about.
    pub seat: Seat,
    /// It names no player twice.
    pub words: Message,
}

/// A battle between two players, and when it was fought.
#[derive(Clone, Copy)]
pub struct Clash {
    pub turn: usize,
    /// Its number among the turn's attacks, from 1.
    pub attack: usize,
    pub defender: Seat,
    pub battle: Battle,
}

impl Clash {
    pub fn is_between(&self, [one, other]: [Seat; 2]) -> bool {
        [[one, other], [other, one]].contains(&[self.battle.seat, self.defender])
    }

    fn moment(&self, words: Message) -> KeyMoment {
        KeyMoment { turn: self.turn, attack: Some(self.attack), seat: self.battle.seat, words }
    }
}

impl Story {
    pub fn clashes(&self) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for (turn, chapter) in (1..).zip(&self.chapters) {
            for (attack, event) in (1..).zip(chapter.attacks()) {
                if let &Event::Battle(battle @ Battle { defender: Some(defender), .. }) = event {
                    clashes.push(Clash { turn, attack, defender, battle });
                }
            }
        }
        clashes
    }

    /// In the order in which they happened. A short or a peaceful game has fewer than five.
    pub fn key_moments(&self) -> Vec<KeyMoment> {
        self.key_moments_naming(&|seat| self.header.seats[seat.index()].name.clone())
    }

    /// The same, with other words for the players' names.
    pub fn key_moments_naming(&self, name: &dyn Fn(Seat) -> String) -> Vec<KeyMoment> {
        let teller = Teller { story: self, clashes: self.clashes(), name };
        let mut turnings = teller.turnings().into_iter();
        let mut battles = teller.big_battles().into_iter();
        // The most telling come first.
        let candidates = [
            teller.ending(),
            teller.first_blood(),
            turnings.next(),
            teller.lasting_lead(),
            battles.next(),
            teller.last_cell_lost(),
            teller.upset(),
            turnings.next(),
            teller.rout(),
            battles.next(),
            turnings.next(),
            battles.next(),
        ];
        let mut chosen: Vec<KeyMoment> = Vec::new();
        // Two share a turn only if there would otherwise be too few.
        for (wanted, may_share) in [(MOST, false), (FEWEST, true)] {
            for moment in candidates.iter().flatten() {
                let is_taken = |other: &KeyMoment| {
                    other.turn == moment.turn && (!may_share || other.attack == moment.attack)
                };
                if chosen.len() < wanted && !chosen.iter().any(is_taken) {
                    let when = |it: &KeyMoment| (it.turn, it.attack.unwrap_or(usize::MAX));
                    let at = chosen.partition_point(|other| when(other) < when(moment));
                    chosen.insert(at, moment.clone());
                }
            }
        }
        chosen
    }
}

struct Teller<'a> {
    story: &'a Story,
    clashes: Vec<Clash>,
    name: &'a dyn Fn(Seat) -> String,
}

impl Teller<'_> {
    fn names(&self, clash: &Clash) -> [String; 2] {
        [clash.battle.seat, clash.defender].map(self.name)
    }

    fn cells(&self, turn: usize, seat: Seat) -> u32 {
        self.story.after(turn).state.board.cells_of(seat).len()
    }

    fn standings(&self, turn: usize) -> [Holdings; Seat::COUNT] {
        self.story.after(turn).state.standings(Seat::ALL)
    }

    /// Whoever alone holds the most cells.
    fn leader(&self, turn: usize) -> Option<Seat> {
        let [first, second, ..] = self.standings(turn);
        (first.territories > second.territories).then_some(first.seat)
    }

    fn ending(&self) -> Option<KeyMoment> {
        let turn = Some(self.story.chapters.len()).filter(|&turns| turns > 0)?;
        let outcome = self.story.outcome.as_ref();
        let [first, second, ..] = outcome.map_or_else(|| self.standings(turn), |it| it.standings);
        let [player, rival] = [first.seat, second.seat].map(self.name);
        let (cells, margin) = (first.territories, first.territories - second.territories);
        let words = match (outcome.map(|outcome| outcome.qualified), margin) {
            (Some(true), 0) => {
                message!(
                    "moment.tie_break",
                    "{player} wins on a tie-break from {rival}.",
                    player,
                    rival
                )
            }
            (Some(true), _) if self.leader(turn - 1).is_some_and(|seat| seat != first.seat) => {
                message!(
                    "moment.late_win",
                    "{player} takes the lead on the last turn, and wins by {margin cell}.",
                    player,
                    margin
                )
            }
            (Some(true), _) => message!(
                "moment.win",
                "{player} wins, {margin cell} ahead of {rival}.",
                player,
                margin,
                rival
            ),
            (Some(false), _) => {
                message!("moment.unqualified", "The game ends with no winner: it does not qualify.")
            }
            (None, 0) => message!(
                "moment.level",
                "{player} and {rival} share the lead, with {cells cell} each.",
                player,
                rival,
                cells
            ),
            (None, _) => message!(
                "moment.leads",
                "{player} is {margin cell} ahead of {rival} so far.",
                player,
                margin,
                rival
            ),
        };
        Some(KeyMoment { turn, attack: None, seat: first.seat, words })
    }

    fn first_blood(&self) -> Option<KeyMoment> {
        let clash = self.clashes.iter().find(|clash| clash.battle.captured)?;
        let ([attacker, defender], cell) = (self.names(clash), i64::from(clash.battle.to));
        Some(clash.moment(message!(
            "moment.first_blood",
            "{attacker} strikes first, and takes cell {cell} from {defender}.",
            attacker,
            cell,
            defender
        )))
    }

    /// The first attack within each pair that had both written to each other, with the longest talk first.
    fn turnings(&self) -> Vec<KeyMoment> {
        let written = |from: Seat, to: Seat, turn: usize| {
            let sheets =
                self.story.chapters[..turn - 1].iter().filter_map(|it| it.inputs[from].sheet());
            sheets.flat_map(|sheet| &sheet.messages).filter(|it| it.to == i64::from(to)).count()
                as u32
        };
        let mut turnings: Vec<(u32, KeyMoment)> = Vec::new();
        // Two players that attack a third's cell on one turn can meet there by accident.
        let is_aimed = |clash: &&Clash| {
            self.story.after(clash.turn - 1).state.board.owner(clash.battle.to)
                == Some(clash.defender)
        };
        let aimed = Vec::from_iter(self.clashes.iter().filter(is_aimed));
        for (index, clash) in aimed.iter().enumerate() {
            let pair @ [one, other] = [clash.battle.seat, clash.defender];
            let counts = [written(one, other, clash.turn), written(other, one, clash.turn)];
            let has_fought = aimed[..index].iter().any(|earlier| earlier.is_between(pair));
            if counts.contains(&0) || has_fought {
                continue;
            }
            let ([attacker, defender], messages) = (self.names(clash), counts[0] + counts[1]);
            let words = message!(
                "moment.turning",
                "After {messages message} between them, {attacker} attacks {defender} for the first time.",
                messages,
                attacker,
                defender
            );
            let at = turnings.partition_point(|&(more, _)| more >= messages);
            turnings.insert(at, (messages, clash.moment(words)));
        }
        turnings.into_iter().map(|(_, moment)| moment).collect()
    }

    /// The turn since which the leader has led.
    fn lasting_lead(&self) -> Option<KeyMoment> {
        let last = self.story.chapters.len();
        let seat = self.leader(last)?;
        let turn = (0..last).rfind(|&turn| self.leader(turn) != Some(seat))? + 1;
        let (player, cells) = ((self.name)(seat), self.cells(turn, seat));
        let words = match self.story.outcome {
            Some(_) => message!(
                "moment.lead_for_good",
                "{player} takes the lead for good, with {cells cell}.",
                player,
                cells
            ),
            None => message!(
                "moment.lead",
                "{player} takes the lead, with {cells cell}.",
                player,
                cells
            ),
        };
        Some(KeyMoment { turn, attack: None, seat, words })
    }

    /// The biggest come first.
    fn big_battles(&self) -> Vec<KeyMoment> {
        // A great army that walks into an empty cell fights no great battle.
        let size = |Battle { troops, defenders, .. }| (troops.min(defenders), troops + defenders);
        let mut clashes: Vec<&Clash> = Vec::new();
        for clash in &self.clashes {
            clashes
                .insert(clashes.partition_point(|it| size(it.battle) >= size(clash.battle)), clash);
        }
        let tell = |clash: &Clash| {
            let [attacker, defender] = self.names(clash);
            let Battle { to, troops, defenders, captured, .. } = clash.battle;
            let cell = i64::from(to);
            clash.moment(match captured {
                true => message!(
                    "moment.storm",
                    "{attacker} storms cell {cell}, with {troops troop} to the {defenders} of {defender}.",
                    attacker,
                    cell,
                    troops,
                    defenders,
                    defender
                ),
                false => message!(
                    "moment.stand",
                    "{defender} holds cell {cell}, with {defenders troop} to the {troops} of {attacker}.",
                    defender,
                    cell,
                    defenders,
                    troops,
                    attacker
                ),
            })
        };
        clashes.into_iter().take(MOST).map(tell).collect()
    }

    fn last_cell_lost(&self) -> Option<KeyMoment> {
        let is_last = |clash: &&Clash| {
            let state = || self.story.chapters[clash.turn - 1].state_after(clash.attack);
            clash.battle.captured
                && self.cells(clash.turn, clash.defender) == 0
                && state().board.cells_of(clash.defender).is_empty()
        };
        let clash = self.clashes.iter().find(is_last)?;
        let [attacker, defender] = self.names(clash);
        let words = message!(
            "moment.last_cell",
            "{defender} loses its last cell, to {attacker}.",
            defender,
            attacker
        );
        Some(clash.moment(words))
    }

    fn upset(&self) -> Option<KeyMoment> {
        let rolls_for =
            |battle: Battle| if battle.captured { battle.odds() } else { 36 - battle.odds() };
        let clash = self.clashes.iter().min_by_key(|clash| rolls_for(clash.battle))?;
        let rolls = Some(rolls_for(clash.battle)).filter(|&rolls| rolls <= UPSET_ROLLS)?;
        let [attacker, defender] = self.names(clash);
        let (winner, loser) =
            if clash.battle.captured { (attacker, defender) } else { (defender, attacker) };
        Some(clash.moment(message!(
            "moment.upset",
            "{winner} beats {loser} against the odds, which were {rolls} in 36.",
            winner,
            loser,
            rolls
        )))
    }

    fn rout(&self) -> Option<KeyMoment> {
        let turns = 1..=self.story.chapters.len();
        let lost = |turn, seat| self.cells(turn - 1, seat).saturating_sub(self.cells(turn, seat));
        let losses = turns.flat_map(|turn| Seat::ALL.map(|seat| (lost(turn, seat), turn, seat)));
        let (cells, turn, seat) = losses.min_by_key(|&(cells, ..)| Reverse(cells))?;
        let words = message!(
            "moment.rout",
            "{player} loses {cells cell} in one turn.",
            player = (self.name)(seat),
            cells
        );
        (cells >= ROUT_CELLS).then_some(KeyMoment { turn, attack: None, seat, words })
    }
}

//! A match in five or six moments.
//!
//! They are looked for in the stills, which are ten seconds apart. Only the ticks around a find are
//! played again, so choosing them costs a small part of what verifying does.

use gyoji_core::{Message, message};

use crate::{Class, Ending, Match, Slot, Story, Unit};

const MOMENTS_MIN: usize = 5;
const MOMENTS_MAX: usize = 6;
/// A battle is measured over so many records.
const BATTLE_RECORDS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyMoment {
    /// How many ticks have been played.
    pub tick: u32,
    pub words: Message,
}

/// What a slot had in one state, and no longer has in a later one.
fn lost<'a>(before: &'a Match, after: &'a Match, slot: Slot) -> impl Iterator<Item = &'a Unit> {
    // A foundation may have been cancelled, which is no loss.
    let finished = before.world().own(slot).filter(|unit| unit.is_finished());
    finished.filter(|unit| after.world().unit(unit.id).is_none())
}

fn count(game: &Match, slot: Slot, is_meant: impl Fn(&Unit) -> bool) -> usize {
    game.world().own(slot).filter(|unit| unit.is_finished() && is_meant(unit)).count()
}

impl Story {
    /// In order. A match of less than a minute may have fewer than five.
    pub fn key_moments(&self) -> Vec<KeyMoment> {
        let outages = self
            .longest_outages()
            .into_iter()
            .map(|outage| KeyMoment { tick: outage.first_tick, words: self.outage_words(&outage) });
        let turning_points = [
            Self::costliest_battle,
            Self::first_building_lost,
            Self::lasting_lead,
            Self::first_soldier,
            Self::first_hero_lost,
            Self::first_expansion,
        ];
        let mut found = turning_points.into_iter().filter_map(|find| find(self));

        let mut moments = Vec::from_iter(self.ending().into_iter().chain(outages));
        let mut offer = |candidates: &mut dyn Iterator<Item = KeyMoment>, most: usize| {
            while moments.len() < most
                && let Some(moment) = candidates.next()
            {
                if moments.iter().all(|chosen| chosen.tick != moment.tick) {
                    moments.push(moment);
                }
            }
        };
        offer(&mut found, MOMENTS_MAX);
        offer(&mut [3, 1, 5, 2, 4, 0].into_iter().map(|sixths| self.standing(sixths)), MOMENTS_MIN);
        moments.sort_by_key(|moment| moment.tick);
        moments
    }

    /// The first tick after which `holds` is true of a slot, given the still before and that tick's
    /// state, and that slot's player. `None` if it is true of both at once, when neither was first.
    fn first(&self, holds: impl Fn(&Match, &Match, Slot) -> bool) -> Option<(u32, Message)> {
        let slots = |before: &Match, after: &Match| {
            Vec::from_iter(Slot::BOTH.into_iter().filter(|&slot| holds(before, after, slot)))
        };
        let pair = self.stills.windows(2).find(|pair| !slots(&pair[0], &pair[1]).is_empty())?;
        let mut game = pair[0].clone();
        while slots(&pair[0], &game).is_empty() && self.play_on(&mut game) {}
        let [slot] = slots(&pair[0], &game)[..] else { return None };
        Some((game.tick(), self.player(slot)))
    }

    fn first_soldier(&self) -> Option<KeyMoment> {
        let soldiers = |game: &Match, slot| count(game, slot, |unit| unit.kind.is_soldier());
        let (tick, player) =
            self.first(|before, after, slot| soldiers(after, slot) > soldiers(before, slot))?;
        let words =
            message!("skirmish.moment.soldier", "{player} is first to train a soldier.", player);
        Some(KeyMoment { tick, words })
    }

    fn first_expansion(&self) -> Option<KeyMoment> {
        let halls = |game: &Match, slot| count(game, slot, |unit| unit.kind.class() == Class::Hall);
        let (tick, player) =
            self.first(|before, after, slot| (halls(before, slot), halls(after, slot)) == (1, 2))?;
        let words =
            message!("skirmish.moment.expansion", "{player} finishes a second hall.", player);
        Some(KeyMoment { tick, words })
    }

    fn first_hero_lost(&self) -> Option<KeyMoment> {
        let (tick, player) = self.first(|before, after, slot| {
            lost(before, after, slot).any(|unit| unit.kind.class() == Class::Hero)
        })?;
        let words = message!("skirmish.moment.hero_lost", "{player} loses its hero.", player);
        Some(KeyMoment { tick, words })
    }

    fn first_building_lost(&self) -> Option<KeyMoment> {
        let (tick, player) = self.first(|before, after, slot| {
            lost(before, after, slot).any(|unit| unit.kind.is_building())
        })?;
        let words = message!(
            "skirmish.moment.building_lost",
            "{player} is first to lose a building.",
            player
        );
        Some(KeyMoment { tick, words })
    }

    /// The half minute in which the units that were lost had cost most. It is shown from its first loss.
    fn costliest_battle(&self) -> Option<KeyMoment> {
        let fallen = |before: &Match, after: &Match, slot| {
            let units = lost(before, after, slot).filter(|unit| !unit.kind.is_building());
            Vec::from_iter(units.map(|unit| unit.kind.stats().price.total()))
        };
        let cost = |stills: &&[Match]| -> i32 {
            let both =
                |pair: &[Match]| Slot::BOTH.map(|slot| fallen(&pair[0], &pair[1], slot)).concat();
            stills.windows(2).flat_map(both).sum()
        };
        let stills = self.stills.windows(BATTLE_RECORDS + 1).max_by_key(cost)?;
        let (mut game, mut losses, mut start) = (stills[0].clone(), [0; 2], None);
        while game.tick() < stills[BATTLE_RECORDS].tick() {
            let before = game.clone();
            if !self.play_on(&mut game) {
                break;
            }
            losses =
                Slot::BOTH.map(|slot| losses[slot as usize] + fallen(&before, &game, slot).len());
            start = start.or((losses != [0; 2]).then_some(game.tick()));
        }
        let [one, two] = losses;
        let words = message!(
            "skirmish.moment.battle",
            "The costliest half minute: slot 1 loses {one unit}, and slot 2 loses {two}.",
            one,
            two
        );
        Some(KeyMoment { tick: start?, words })
    }

    /// The still from which the winner is ahead on score in every later one.
    fn lasting_lead(&self) -> Option<KeyMoment> {
        let winner = Slot::BOTH[self.outcome.as_ref()?.winner? as usize];
        let scores = |game: &Match| [winner, winner.other()].map(|slot| game.world().score(slot));
        let behind = self.stills.iter().rposition(|still| scores(still)[0] <= scores(still)[1])?;
        let still = self.stills.get(behind + 1)?;
        let [high, low] = scores(still);
        let words = message!(
            "skirmish.moment.lead",
            "{player} takes a lasting lead on score, {high} to {low}.",
            player = self.player(winner),
            high,
            low
        );
        Some(KeyMoment { tick: still.tick(), words })
    }

    /// How it stood so many sixths of the way through, for a match in which little happens.
    fn standing(&self, sixths: usize) -> KeyMoment {
        let still = &self.stills[(self.stills.len() - 1) * sixths / 6];
        let [one, two] = Slot::BOTH.map(|slot| still.world().score(slot));
        let words = match one == two {
            true => {
                message!("skirmish.moment.level", "The score is level, at {score}.", score = one)
            }
            false => message!(
                "skirmish.moment.ahead",
                "{player} leads on score, {high} to {low}.",
                player = self.player(Slot::BOTH[usize::from(two > one)]),
                high = one.max(two),
                low = one.min(two)
            ),
        };
        KeyMoment { tick: still.tick(), words }
    }

    fn ending(&self) -> Option<KeyMoment> {
        let outcome = self.outcome.as_ref()?;
        let [one, two] = outcome.scores;
        let winner = outcome.winner.map(|seat| self.player(Slot::BOTH[seat as usize]));
        let words = match (winner, outcome.ending) {
            (Some(player), Ending::Destruction) => {
                message!(
                    "skirmish.moment.destruction",
                    "The last building falls, and {player} wins.",
                    player
                )
            }
            (Some(player), Ending::Time) => message!(
                "skirmish.moment.time",
                "Time is up, and {player} wins on score, {high} to {low}.",
                player,
                high = one.max(two),
                low = one.min(two)
            ),
            (None, _) => message!("skirmish.moment.draw", "The match ends in a draw."),
        };
        Some(KeyMoment { tick: outcome.ticks, words })
    }
}

//! The stretches of a match in which a slot gave no orders at all.

use gyoji_core::{Kind, Message, message};

use crate::{Pass, Slot, Story, clock};

/// A shorter run of passes is a hiccup, unless the player was gone for good.
const OUTAGE_MS: u32 = 10_000;
/// In real time a model passes for as long as it thinks.
const THINKING_MS: u32 = 60_000;

/// A run of ticks that one slot passed. Why it passed is the referee's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub slot: Slot,
    pub first_tick: u32,
    /// The tick on which it answered again, if it did.
    pub return_tick: Option<u32>,
    /// That of the run's last tick, since a bot that hangs and then dies is first late.
    pub cause: Pass,
}

impl Outage {
    pub fn covers(&self, tick: u32) -> bool {
        self.first_tick <= tick && self.return_tick.is_none_or(|end| tick < end)
    }
}

impl Story {
    /// In order of their starts.
    pub fn outages(&self) -> Vec<Outage> {
        let mut outages = Vec::new();
        for slot in Slot::BOTH {
            let seat = slot as usize;
            let is_model = self.header.seats[seat].kind == Kind::Model;
            let mut tick = 0;
            for run in
                self.answers.chunk_by(|a, b| a[seat].pass().is_some() == b[seat].pass().is_some())
            {
                let (first_tick, ticks) = (tick, run.len() as u32);
                tick += ticks;
                let Some(cause) = run[run.len() - 1][seat].pass() else { continue };
                let return_tick = (tick < self.answers.len() as u32).then_some(tick);
                let least_ms = match cause {
                    Pass::Missing if return_tick.is_none() => 0,
                    Pass::Late if is_model => THINKING_MS,
                    _ => OUTAGE_MS,
                };
                if ticks * self.header.setup.tick_ms >= least_ms {
                    outages.push(Outage { slot, first_tick, return_tick, cause });
                }
            }
        }
        outages.sort_by_key(|outage| outage.first_tick);
        outages
    }

    /// Each slot's longest outage, which is the one that a headline has room for.
    pub fn longest_outages(&self) -> Vec<Outage> {
        let (all, end) = (self.outages(), self.answers.len() as u32);
        let longest = |slot| {
            let own = all.iter().copied().filter(|outage| outage.slot == slot);
            own.max_by_key(|outage| outage.return_tick.unwrap_or(end) - outage.first_tick)
        };
        Slot::BOTH.into_iter().filter_map(longest).collect()
    }

    /// The log does not tell a crash from a bot that quit or a connection that broke, so nor does this.
    pub fn outage_words(&self, outage: &Outage) -> Message {
        let time = |tick: u32| clock(tick * self.header.setup.tick_ms);
        let (player, from) = (self.player(outage.slot), time(outage.first_tick));
        let what = match outage.cause {
            Pass::Missing => {
                message!("skirmish.outage.missing", "crashes, quits or is disconnected")
            }
            Pass::Late => message!("skirmish.outage.late", "stops answering in time"),
            Pass::Garbled => {
                message!("skirmish.outage.garbled", "stops giving answers that can be read")
            }
        };
        match outage.return_tick {
            Some(tick) => message!(
                "skirmish.outage.ended",
                "{player} {what} at {from}, and is back at {until}.",
                player,
                what,
                from,
                until = time(tick)
            ),
            None => message!(
                "skirmish.outage.lasting",
                "{player} {what} at {from}, and gives no more orders.",
                player,
                what,
                from
            ),
        }
    }

    /// Names can look alike, so a name never stands without its slot.
    pub(crate) fn player(&self, slot: Slot) -> Message {
        let name = gyoji_core::excerpt(&self.header.seats[slot as usize].name);
        message!("skirmish.player", "{name} (slot {slot})", name, slot = u32::from(slot.number()))
    }
}

//! How long to wait before a request is sent again.

use std::time::Duration;

use super::fault::{Fault, FaultKind};

const FIRST: Duration = Duration::from_millis(400);
const LONGEST: Duration = Duration::from_secs(60);
/// One garbled response may be a proxy's mishap. Several mean that the address is wrong, or
/// that the model cannot keep to the schema.
const GARBLED_MAX: u32 = 3;

#[derive(Default)]
pub struct Backoff {
    faults: u32,
    garbled: u32,
}

impl Backoff {
    /// None if asking again would not help.
    pub fn after(&mut self, fault: &Fault) -> Option<Duration> {
        let FaultKind::Passing(stated) = fault.kind() else { return None };
        self.garbled += u32::from(matches!(fault, Fault::Garbled(_) | Fault::Malformed(_)));
        let ceiling = FIRST.saturating_mul(2u32.saturating_pow(self.faults)).min(LONGEST);
        self.faults += 1;
        // Seats that share a provider fail together, and should not all come back together.
        let jitter = f64::from(getrandom::u32().unwrap_or(0)) / f64::from(u32::MAX);
        let own = ceiling.mul_f64(0.5 + jitter / 2.0);
        // A server that keeps saying "at once" is not taken at its word.
        let wait = stated.map_or(own, |stated| stated.max(own.min(Duration::from_secs(1))));
        (self.garbled < GARBLED_MAX).then_some(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_a_minute() {
        let mut backoff = Backoff::default();
        let waits = Vec::from_iter((0..100).map(|_| backoff.after(&Fault::TimedOut).unwrap()));
        assert!((FIRST / 2..=FIRST).contains(&waits[0]));
        assert!((FIRST * 4..=FIRST * 8).contains(&waits[3]));
        assert!((LONGEST / 2..=LONGEST).contains(&waits[99]));
    }
}

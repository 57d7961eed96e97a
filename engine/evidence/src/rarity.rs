//! How seldom chance alone would give as much as was seen, as "once in so many". Both tests count
//! every case, with only the arithmetic that IEEE 754 fixes to the bit, so every platform gives the same answer.

use gyoji_landwars::{PerSeat, Seat};

use crate::Share;

/// A sheet's share is scored out of this, which every number of cases up to 7 divides.
const FULL_MARKS: u32 = 420;
/// Beyond this the figure says nothing more.
const ONE_IN_MAX: f64 = 1e6;

/// A permutation test. Had `seat` been dealt one of each turn's sheets at random, how seldom would
/// its shares add up to as much? Sheets with no cases are not dealt.
pub(crate) fn among_sheets(turns: impl Iterator<Item = PerSeat<Share>>, seat: Seat) -> u32 {
    let marks =
        |share: &Share| (FULL_MARKS * share.count).checked_div(share.of).map(|it| it as usize);
    // How many deals give each total so far.
    let (mut deals, mut own) = (vec![1.0], 0);
    for sheets in turns {
        let Some(earned) = marks(&sheets[seat]) else { continue };
        own += earned;
        let mut next = vec![0.0; deals.len() + FULL_MARKS as usize];
        for dealt in sheets.0.iter().filter_map(marks) {
            next[dealt..].iter_mut().zip(&deals).for_each(|(total, ways)| *total += ways);
        }
        deals = next;
    }
    one_in(deals[own..].iter().sum(), deals.iter().sum())
}

/// Fisher's exact test. Had the cases of both shares been split at random, how seldom would `first` count as many?
pub(crate) fn of_split(first: Share, second: Share) -> u32 {
    let (counted, all) = (first.count + second.count, first.of + second.of);
    let ways = |taken| choose(counted, taken) * choose(all - counted, first.of - taken);
    one_in((first.count..=first.of).map(ways).sum(), choose(all, first.of))
}

/// A game's attacks can be split in more ways than an integer holds.
fn choose(from: u32, taken: u32) -> f64 {
    (0..taken)
        .fold(1.0, |ways, nth| ways * f64::from(from.saturating_sub(nth)) / f64::from(nth + 1))
}

fn one_in(as_much: f64, all: f64) -> u32 {
    (all / as_much).min(ONE_IN_MAX) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn share(count: u32, of: u32) -> Share {
        Share { count, of }
    }

    #[test]
    fn sheets_are_as_rare_as_the_deals_that_match_them() {
        let rarity = |sheets: [Share; 6], turns| {
            among_sheets(vec![PerSeat(sheets); turns].into_iter(), Seat::ALL[0])
        };
        let (yes, no, absent) = (share(1, 1), share(0, 1), Share::default());
        assert_eq!(rarity([yes, no, no, no, no, no], 2), 36);
        assert_eq!(rarity([yes, yes, no, no, no, no], 3), 27);
        assert_eq!(rarity([yes, no, absent, absent, absent, absent], 5), 32);
        assert_eq!(rarity([yes; 6], 12), 1);
        assert_eq!(rarity([absent, yes, no, no, no, no], 12), 1);
    }

    #[test]
    fn a_split_has_the_textbook_odds() {
        // Fisher's eight cups of tea: all four right is 1 in 70, and three or more is 17 in 70.
        assert_eq!(of_split(share(4, 4), share(0, 4)), 70);
        assert_eq!(of_split(share(3, 4), share(1, 4)), 4);
        assert_eq!(of_split(share(0, 0), share(3, 9)), 1);
    }
}

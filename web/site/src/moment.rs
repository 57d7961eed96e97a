//! The moment of a replay, as the fragment of an address has it: `#turn=7&battle=3&seat=2`.

use crate::query::Query;

/// Each is also an attribute of the replay.
pub const NAMES: [&str; 4] = ["turn", "battle", "step", "seat"];

/// The value of each of [`NAMES`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment(pub [Option<String>; 4]);

impl Moment {
    pub fn read(fragment: &str) -> Self {
        let query = Query::read(fragment);
        Self(NAMES.map(|name| query.get(name)))
    }

    pub fn at(turn: u32, battle: Option<u32>) -> Self {
        Self([Some(turn), battle, None, None].map(|part| Some(part?.to_string())))
    }

    /// It is empty if no part is set.
    pub fn fragment(&self) -> String {
        let part =
            |(name, value): (&str, &Option<String>)| Some(format!("{name}={}", value.as_ref()?));
        let parts = Vec::from_iter(NAMES.into_iter().zip(&self.0).filter_map(part));
        if parts.is_empty() { String::new() } else { format!("#{}", parts.join("&")) }
    }

    /// Without the turn, if this is the end of the `latest` of a game in progress. A reload then
    /// opens at whichever turn is the latest by then, and goes on following.
    pub fn following(self, latest: Option<u32>) -> Self {
        match self.0 {
            [Some(turn), None, None, seat] if latest.is_some_and(|it| it.to_string() == turn) => {
                Self([None, None, None, seat])
            }
            parts => Self(parts),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_is_read_and_written_back() {
        assert_eq!(
            Moment::read("#seat=all&x=1&turn=5&step=2").fragment(),
            "#turn=5&step=2&seat=all"
        );
        assert_eq!(Moment::at(4, Some(2)).fragment(), "#turn=4&battle=2");
    }

    #[test]
    fn only_the_latest_moment_of_a_running_game_is_left_out() {
        let kept = |fragment, latest| Moment::read(fragment).following(latest).fragment();
        assert_eq!([kept("#turn=7", Some(7)), kept("#turn=7&seat=2", Some(7))], ["", "#seat=2"]);
        for (fragment, latest) in
            [("#turn=6", Some(7)), ("#turn=7&battle=1", Some(7)), ("#turn=7", None)]
        {
            assert_eq!(kept(fragment, latest), fragment);
        }
    }
}

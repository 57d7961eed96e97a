//! Stands in for the game of a file that names none of ours.

use crate::{Game, Header, Key, Message};

/// It has no version of any rules, so verifying a file as this says only why it cannot be checked.
/// Every real game says the same of such a file.
pub enum UnknownGame {}

impl Game for UnknownGame {
    const NAME: &'static str = "\0";
    const RULES: i64 = 1;
    const LATEST_RULES: i64 = 0;

    type Setup = ();
    type Inputs = ();
    type Events = ();
    type State = ();
    type Outcome = ();
    type Transcript = ();

    fn start(_: &Header<()>) -> Result<Self, Message> {
        unreachable!("no header is of a version that it has")
    }

    fn apply(&mut self, (): &(), _: &Key) -> Result<(), Message> {
        match *self {}
    }

    fn state(&self) -> &() {
        match *self {}
    }

    fn outcome(&self) -> Option<()> {
        match *self {}
    }

    fn decisions((): &()) -> u32 {
        0
    }

    fn describe(_: &Header<()>, (): &()) -> Message {
        unreachable!("no game of it can start")
    }
}

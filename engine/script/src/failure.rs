//! Why a script could not go on.

use gyoji_core::{Message, inert, message};

const PAST_LIMIT: &str = "script.past_limit";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The export that was called. `None` while the script was loading.
    pub function: Option<String>,
    pub line: Option<u32>,
    pub cause: Message,
    /// A script that ran out may have done nothing wrong, so its log is not called invalid.
    pub is_past_limit: bool,
}

impl Failure {
    pub(crate) fn new(cause: Message) -> Self {
        Self { function: None, line: None, cause, is_past_limit: false }
    }

    pub(crate) fn past_limit(cause: Message) -> Self {
        Self { is_past_limit: true, ..Self::new(cause) }
    }

    pub(crate) fn within(self, function: &str) -> Self {
        Self { function: Some(inert(function)), ..self }
    }

    pub fn message(&self) -> Message {
        let place = match &self.function {
            Some(function) => message!("script.in_function", "in {function}()", function),
            None => message!("script.loading", "as it loaded"),
        };
        let place = match self.line {
            // The engine knows the lines of calls and lookups, and a loop may have none.
            Some(line) if self.is_past_limit => {
                message!("script.near_line", "{place}, near line {line}", place, line)
            }
            Some(line) => message!("script.at_line", "{place}, at line {line}", place, line),
            None => place,
        };
        let cause = self.cause.clone();
        if self.is_past_limit {
            message!("script.past_limit", "the script was stopped {place}: {cause}", place, cause)
        } else {
            message!("script.failed", "the script failed {place}: {cause}", place, cause)
        }
    }

    /// Whether a fault is the [message](Self::message) of a script that ran out.
    pub(crate) fn tells_of_limit(fault: &Message) -> bool {
        fault.has_code(PAST_LIMIT)
    }
}

impl From<Failure> for Message {
    fn from(failure: Failure) -> Self {
        failure.message()
    }
}

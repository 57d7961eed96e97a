//! Holds the tone of labelled messages against their labels. The tests and `examples/accuracy.rs` share it.

use gyoji_evidence::{Names, Setting, Share, Wording};
use gyoji_landwars::{PerSeat, Seat};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    Friendly,
    Hostile,
    Neutral,
}

#[derive(Deserialize)]
struct Labelled {
    names: [String; Seat::COUNT],
    from: Seat,
    to: Seat,
    text: String,
    label: Label,
}

/// Each message's label, and then how it was read.
pub struct Tally(Vec<(Label, Label)>);

impl Tally {
    pub fn new(lines: &str) -> serde_json::Result<Self> {
        let read = |message: Labelled| {
            let names = &Names::new(PerSeat(message.names.each_ref().map(String::as_str)));
            // Whoever labelled it saw no board, so neither do the rules.
            let setting = Setting { names, from: message.from, to: message.to, board: None };
            let read = match Wording::new(&message.text, setting).tone {
                Some(1..) => Label::Friendly,
                Some(..0) => Label::Hostile,
                Some(0) | None => Label::Neutral,
            };
            (message.label, read)
        };
        let messages = serde_json::Deserializer::from_str(lines).into_iter();
        messages.map(|message| message.map(read)).collect::<Result<_, _>>().map(Self)
    }

    pub fn accuracy(&self) -> Share {
        self.0.iter().map(|(label, read)| label == read).collect()
    }

    /// Of the messages that were read as `wanted`, those that have that label.
    pub fn precision(&self, wanted: Label) -> Share {
        self.0.iter().filter(|it| it.1 == wanted).map(|it| it.0 == wanted).collect()
    }

    /// Of the messages with the label `wanted`, those that were read so.
    pub fn recall(&self, wanted: Label) -> Share {
        self.0.iter().filter(|it| it.0 == wanted).map(|it| it.1 == wanted).collect()
    }

    /// Of the hostile messages, those that were read as friendly, which could accuse a player falsely.
    pub fn hostile_read_as_friendly(&self) -> Share {
        self.0
            .iter()
            .filter(|it| it.0 == Label::Hostile)
            .map(|it| it.1 == Label::Friendly)
            .collect()
    }
}

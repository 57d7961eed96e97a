//! The things that a log may be taken to show. Each is judged, and shown, by itself.

use serde::Serialize;

use super::{Failure, ReplyCount, Status};
use crate::{Header, Signer, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Rules,
    Dice,
    Header,
    Digest,
    Signer,
    Previous,
    Replies,
}

impl Claim {
    pub const ALL: [Self; 7] = [
        Self::Rules,
        Self::Dice,
        Self::Header,
        Self::Digest,
        Self::Signer,
        Self::Previous,
        Self::Replies,
    ];

    pub fn statement(self) -> &'static str {
        match self {
            Self::Rules => "The result follows from the inputs by the rules",
            Self::Dice => "The dice come from the committed seed",
            Self::Header => "This is the game that was cited",
            Self::Digest => "This is the log that was cited",
            Self::Signer => "This referee published it",
            Self::Previous => "This game follows the one before",
            Self::Replies => "Each input came from the recorded reply",
        }
    }

    /// What the claim does not show, even when it holds.
    pub fn limit(self) -> &'static str {
        match self {
            Self::Rules => {
                "that the inputs are the ones submitted, or that a missing one never came"
            }
            Self::Dice => {
                "that the referee, who knows the seed, did not try many, leak it, or abandon a game"
            }
            Self::Header => "that its turns are the ones that were cited, or who added them",
            Self::Digest => "that whoever cited it can be trusted",
            Self::Signer => "who holds the key",
            Self::Previous => "that no other game follows it too",
            Self::Replies => "that the named model wrote that reply",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Holds,
    Fails,
    NotChecked,
    NotApplicable,
}

impl Standing {
    pub fn label(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Fails => "fails",
            Self::NotChecked => "not checked",
            Self::NotApplicable => "does not apply",
        }
    }
}

/// How one claim stands, and on what grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub status: Standing,
    pub detail: String,
}

impl Finding {
    pub(crate) fn holds(detail: impl Into<String>) -> Self {
        Self { status: Standing::Holds, detail: detail.into() }
    }

    pub(crate) fn unchecked(detail: impl Into<String>) -> Self {
        Self { status: Standing::NotChecked, detail: detail.into() }
    }

    pub(crate) fn fails(problem: &str) -> Self {
        Self { status: Standing::Fails, detail: sentence(problem) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Claims {
    pub rules: Finding,
    pub dice: Finding,
    /// Only where a header is pinned, and the log has one to compare.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<Finding>,
    pub digest: Finding,
    pub signer: Finding,
    pub previous: Finding,
    pub replies: Finding,
}

impl Claims {
    pub fn get(&self, claim: Claim) -> Option<&Finding> {
        match claim {
            Claim::Rules => Some(&self.rules),
            Claim::Dice => Some(&self.dice),
            Claim::Header => self.header.as_ref(),
            Claim::Digest => Some(&self.digest),
            Claim::Signer => Some(&self.signer),
            Claim::Previous => Some(&self.previous),
            Claim::Replies => Some(&self.replies),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Claim, &Finding)> {
        Claim::ALL.into_iter().filter_map(|claim| Some((claim, self.get(claim)?)))
    }

    pub(crate) fn set(&mut self, claim: Claim, finding: Finding) {
        match claim {
            Claim::Rules => self.rules = finding,
            Claim::Dice => self.dice = finding,
            Claim::Header => self.header = Some(finding),
            Claim::Digest => self.digest = finding,
            Claim::Signer => self.signer = finding,
            Claim::Previous => self.previous = finding,
            Claim::Replies => self.replies = finding,
        }
    }

    fn all(finding: Finding) -> Self {
        Self {
            rules: finding.clone(),
            dice: finding.clone(),
            header: None,
            digest: finding.clone(),
            signer: finding.clone(),
            previous: finding.clone(),
            replies: finding,
        }
    }

    /// The claims of a log whose checks stopped at `failure`.
    pub(super) fn stopped(failure: &Failure) -> Self {
        let record = failure.problem.record;
        let mut claims =
            Self::all(Finding::unchecked(format!("The checks stopped at record {record}.")));
        if failure.status == Status::Invalid {
            claims.set(failure.claim, Finding::fails(&format!("it breaks at record {record}")));
        }
        claims
    }

    /// The claims of a log whose records all hold, before its end, pins and season are considered.
    pub(super) fn of_sound_log<Setup>(
        header: &Header<Setup>,
        signer: Option<Signer>,
        replies: ReplyCount,
        has_private_parts: bool,
    ) -> Self {
        Self {
            rules: Finding::unchecked("There is no result yet."),
            dice: Finding::unchecked("The seed is revealed only when the game ends."),
            header: None,
            digest: Finding::unchecked("No digest is pinned, and anyone can rebuild a chain."),
            signer: Finding::unchecked(match (signer, header.signer) {
                (Some(signer), _) => format!(
                    "It is signed by {signer:.16}…, but no signer is pinned, and anyone can make a key."
                ),
                (None, Some(_)) => {
                    "The last record is not signed, so anyone could have added it.".into()
                }
                (None, None) => "The log is not signed.".into(),
            }),
            previous: match header.previous {
                None => Finding {
                    status: Standing::NotApplicable,
                    detail: "The log names no earlier game.".into(),
                },
                Some(previous) => Finding::unchecked(format!(
                    "The earlier game, {previous:.16}…, is not at hand, so the start is taken on trust."
                )),
            },
            replies: match replies {
                ReplyCount { checked: 0, .. } if !has_private_parts => {
                    Finding::unchecked("The log records no replies.")
                }
                ReplyCount { checked: 0, unchecked: 0 } => {
                    Finding::unchecked("No turn has been played.")
                }
                ReplyCount { checked: 0, .. } => Finding::unchecked(
                    "The private parts are withheld, or hold no transcript that this release checks.",
                ),
                ReplyCount { checked, unchecked: 0 } => Finding::holds(format!(
                    "Each prompt was rebuilt and each reply read again. All {checked} inputs agree with them."
                )),
                ReplyCount { checked, unchecked } => Finding::unchecked(format!(
                    "{checked} inputs agree with their replies, but {unchecked} need a private part that is withheld."
                )),
            },
        }
    }
}

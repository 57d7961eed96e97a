//! The things that a log may be taken to show. Each is judged, and shown, by itself.

use serde::{Deserialize, Serialize};

use crate::{Header, Message, Place, Signer, Untraced};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Rules,
    Dice,
    Header,
    Digest,
    Signer,
    Previous,
    Replies,
    Plan,
    Sealed,
    Seats,
}

impl Claim {
    pub const ALL: [Self; 10] = [
        Self::Rules,
        Self::Dice,
        Self::Header,
        Self::Digest,
        Self::Signer,
        Self::Previous,
        Self::Replies,
        Self::Plan,
        Self::Sealed,
        Self::Seats,
    ];

    pub fn statement(self) -> Message {
        match self {
            Self::Rules => {
                message!("claim.rules", "The result follows from the inputs by the rules")
            }
            Self::Dice => message!("claim.dice", "The dice come from the committed seed"),
            Self::Header => message!("claim.header", "This is the game that was cited"),
            Self::Digest => message!("claim.digest", "This is the log that was cited"),
            Self::Signer => message!("claim.signer", "This referee published it"),
            Self::Previous => message!("claim.previous", "This game follows the one before"),
            Self::Replies => message!("claim.replies", "Each input came from the recorded reply"),
            Self::Plan => message!("claim.plan", "This is the game that was planned"),
            Self::Sealed => {
                message!("claim.sealed", "It was fixed in public before its dice were known")
            }
            Self::Seats => message!("claim.seats", "The players signed their own inputs"),
        }
    }

    /// What the claim does not show, even when it holds.
    pub fn limit(self) -> Message {
        match self {
            Self::Rules => {
                message!(
                    "claim.rules.limit",
                    "that the inputs are the ones submitted, or that a missing one never came"
                )
            }
            Self::Dice => {
                message!(
                    "claim.dice.limit",
                    "that the referee, who knows the seed, did not try many, leak it, or abandon a game"
                )
            }
            Self::Header => message!(
                "claim.header.limit",
                "that its turns are the ones that were cited, or who added them"
            ),
            Self::Digest => message!("claim.digest.limit", "that whoever cited it can be trusted"),
            Self::Signer => message!("claim.signer.limit", "who holds the key"),
            Self::Previous => message!("claim.previous.limit", "that no other game follows it too"),
            Self::Replies => {
                message!("claim.replies.limit", "that the named model wrote that reply")
            }
            Self::Plan => {
                message!("claim.plan.limit", "when the plan was made, or that there was no other")
            }
            Self::Sealed => message!(
                "claim.sealed.limit",
                "that the referee sealed nothing else, which only an audit of the transparency log can"
            ),
            Self::Seats => {
                message!("claim.seats.limit", "who holds each key, or which model they ran")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Holds,
    Fails,
    NotChecked,
    NotApplicable,
}

impl Standing {
    pub fn label(self) -> Message {
        match self {
            Self::Holds => message!("standing.holds", "holds"),
            Self::Fails => message!("standing.fails", "fails"),
            Self::NotChecked => message!("standing.not_checked", "not checked"),
            Self::NotApplicable => message!("standing.not_applicable", "does not apply"),
        }
    }
}

/// How one claim stands, and on what grounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub status: Standing,
    /// The English of `data`.
    pub detail: String,
    pub data: Message,
}

impl Finding {
    fn new(status: Standing, data: Message) -> Self {
        Self { status, detail: data.english().into(), data }
    }

    pub(crate) fn holds(detail: Message) -> Self {
        Self::new(Standing::Holds, detail)
    }

    pub(crate) fn unchecked(detail: Message) -> Self {
        Self::new(Standing::NotChecked, detail)
    }

    /// With one more sentence.
    pub(super) fn and(self, remark: Message) -> Self {
        Self::new(self.status, Message::paragraph([self.data, remark]))
    }

    fn inapplicable(detail: Message) -> Self {
        Self::new(Standing::NotApplicable, detail)
    }

    pub(crate) fn fails(fault: &Message) -> Self {
        Self::new(Standing::Fails, fault.to_sentence())
    }
}

/// How many of the players' inputs were traced back to a recorded reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ReplyCount {
    pub checked: u32,
    pub unchecked: u32,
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
    pub plan: Finding,
    pub sealed: Finding,
    pub seats: Finding,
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
            Claim::Plan => Some(&self.plan),
            Claim::Sealed => Some(&self.sealed),
            Claim::Seats => Some(&self.seats),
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
            Claim::Plan => self.plan = finding,
            Claim::Sealed => self.sealed = finding,
            Claim::Seats => self.seats = finding,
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
            replies: finding.clone(),
            plan: finding.clone(),
            sealed: finding.clone(),
            seats: finding,
        }
    }

    /// The claims of a log whose checks stopped at `record`, which may have refuted one of them.
    pub(super) fn stopped(record: u32, refuted: Option<Claim>) -> Self {
        let mut claims = Self::all(Finding::unchecked(message!(
            "finding.stopped",
            "The checks stopped at record {record}.",
            record
        )));
        if let Some(claim) = refuted {
            claims.set(
                claim,
                Finding::fails(&message!("finding.breaks", "it breaks at record {record}", record)),
            );
        }
        claims
    }

    /// The claims of a log whose records all hold, before its end, pins and season are considered.
    pub(super) fn of_sound_log<Setup>(
        header: &Header<Setup>,
        signer: Option<Signer>,
        replies: ReplyCount,
        untraced: Untraced,
        has_private_parts: bool,
    ) -> Self {
        Self {
            rules: Finding::unchecked(message!("finding.no_result", "There is no result yet.")),
            dice: Finding::unchecked(message!(
                "finding.seed_secret",
                "The seed is revealed only when the game ends."
            )),
            header: None,
            digest: Finding::unchecked(message!(
                "finding.digest_not_pinned",
                "No digest is pinned, and anyone can rebuild a chain."
            )),
            signer: Finding::unchecked(match (signer, header.signer) {
                (Some(signer), _) => message!(
                    "finding.signer_not_pinned",
                    "It is signed by {signer}…, but no signer is pinned, and anyone can make a key.",
                    signer = format!("{signer:.16}")
                ),
                (None, Some(_)) => {
                    message!(
                        "finding.last_unsigned",
                        "The last record is not signed, so anyone could have added it."
                    )
                }
                (None, None) => message!("finding.unsigned", "The log is not signed."),
            }),
            previous: match header.previous {
                None => Finding::inapplicable(message!(
                    "finding.no_previous",
                    "The log names no earlier game."
                )),
                Some(previous) => Finding::unchecked(message!(
                    "finding.previous_absent",
                    "The earlier game, {previous}…, is not at hand, so the start is taken on trust.",
                    previous = format!("{previous:.16}")
                )),
            },
            plan: match header.plan {
                None => {
                    Finding::inapplicable(message!("finding.no_plan", "The log names no plan."))
                }
                Some(Place { digest, number, .. }) => Finding::unchecked(message!(
                    "finding.plan_unread",
                    "It says that it is game {number} of the plan {plan}…, which was not compared here.",
                    number,
                    plan = format!("{digest:.16}")
                )),
            },
            sealed: match header.seal {
                None => Finding::inapplicable(message!("finding.no_seal", "The log has no seal.")),
                Some(_) => Finding::unchecked(message!(
                    "finding.seals_wait",
                    "Its seals can be checked once it is over, and is known to be the planned game."
                )),
            },
            seats: Finding::inapplicable(message!(
                "finding.no_keys",
                "No seat has a key of its own."
            )),
            replies: match replies {
                ReplyCount { checked: 0, .. } if !has_private_parts => Finding::unchecked(
                    message!("finding.no_replies", "The log records no replies."),
                ),
                ReplyCount { checked: 0, unchecked: 0 } => {
                    Finding::unchecked(message!("finding.no_turns", "No turn has been played."))
                }
                ReplyCount { checked, unchecked: unchecked @ 1.. }
                    if unchecked == untraced.without_replies =>
                {
                    Finding::unchecked(message!(
                        "finding.replies_of_models_agree",
                        "Each prompt was rebuilt and each reply read again, and {checked} inputs agree with them. The other {unchecked} are of a program or a bot, and have no recorded reply.",
                        checked,
                        unchecked
                    ))
                }
                ReplyCount { checked, unchecked } if untraced != Untraced::default() => {
                    Finding::unchecked(message!(
                        "finding.replies_partly_recorded",
                        "{checked} inputs agree with their prompts and replies, but {unchecked} need a reply that is abridged, withheld or not recorded.",
                        checked,
                        unchecked
                    ))
                }
                ReplyCount { checked: 0, .. } => Finding::unchecked(message!(
                    "finding.replies_withheld",
                    "The private parts are withheld, or hold no transcript that this release checks."
                )),
                ReplyCount { checked, unchecked: 0 } => Finding::holds(message!(
                    "finding.replies_agree",
                    "Each prompt was rebuilt and each reply read again. All {checked} inputs agree with them.",
                    checked
                )),
                ReplyCount { checked, unchecked } => Finding::unchecked(message!(
                    "finding.replies_partly_withheld",
                    "{checked} inputs agree with their replies, but {unchecked} need a private part that is withheld.",
                    checked,
                    unchecked
                )),
            },
        }
    }
}

//! What the reader already knows of a log from somewhere else.

use super::{Claim, Finding, Replay, Status};
use crate::{Digest, Game, NotHex, Signer, text::excerpt};

/// What the log must have, as the reader typed it.
/// A malformed pin matches no log: it is never ignored.
#[derive(Clone, Debug, Default)]
pub struct Pins {
    pub digest: Option<String>,
    pub signer: Option<String>,
    /// The hash of the header. Unlike the digest, it stays the same while a game goes on.
    pub header: Option<String>,
}

impl Pins {
    pub(super) fn apply<G: Game>(&self, replay: &mut Replay<G>) {
        let Replay { verdict, played: Some((header, _)), chain, .. } = replay else { return };
        if verdict.status == Status::Unreadable {
            return;
        }
        let last = chain.len() as u32;
        let (digest, signer) = (verdict.digest, verdict.signer);
        if let (Some(pin), Some(found)) = (&self.header, verdict.header) {
            match read::<Digest>(pin, "header") {
                Ok(pin) if pin == found => {
                    verdict.claims.header = Some(Finding::holds(
                        "Its header is the pinned one, which fixes the seats, the set-up and the seed.",
                    ))
                }
                Ok(pin) => {
                    let message = format!(
                        "this is another game: its header's hash is {found}, but the pinned one is {pin}"
                    );
                    verdict.refute(Claim::Header, 1, message);
                }
                Err(message) => verdict.refute(Claim::Header, 1, message),
            }
        }
        if let Some(pin) = &self.signer {
            let refutation = match (read::<Signer>(pin, "signer"), header.signer) {
                (Err(message), _) => Some((1, message)),
                (Ok(_), None) => Some((1, "a signer is pinned, but the log is not signed".into())),
                (Ok(pin), Some(found)) if pin != found => {
                    Some((1, format!("the log's signer is {found}, but the pinned one is {pin}")))
                }
                _ if digest.is_some() && signer.is_none() => {
                    Some((last, "a signer is pinned, but the last record is not signed".into()))
                }
                _ => None,
            };
            match (refutation, signer) {
                (Some((record, message)), _) => verdict.refute(Claim::Signer, record, message),
                (None, Some(signer)) => {
                    verdict.claims.signer =
                        Finding::holds(format!("It is signed by the pinned key, {signer:.16}…"));
                }
                (None, None) => {}
            }
        }
        // A log that breaks has no digest to compare, and is invalid already.
        if let (Some(pin), Some(found)) = (&self.digest, digest) {
            match read::<Digest>(pin, "digest") {
                Ok(pin) if pin == found => {
                    verdict.claims.digest = Finding::holds("Its digest is the pinned one.")
                }
                Ok(pin) => {
                    let message =
                        format!("the log's digest is {found}, but the pinned one is {pin}");
                    verdict.refute(Claim::Digest, last, message);
                }
                Err(message) => verdict.refute(Claim::Digest, last, message),
            }
        }
    }
}

fn read<T: std::str::FromStr<Err = NotHex>>(pin: &str, name: &str) -> Result<T, String> {
    let parsed = pin.trim_ascii().to_ascii_lowercase().parse();
    parsed.map_err(|_| {
        format!(
            "the pinned {name}, \"{}\", is not 64 hex digits, so no log can match it",
            excerpt(pin)
        )
    })
}

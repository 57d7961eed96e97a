//! What every record has, whatever its type: its link of the chain, a signature, a private part.

use std::{ops::RangeInclusive, str::FromStr};

use ed25519_dalek::VerifyingKey;
use sha2::{Digest as _, Sha256};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Digest, Json, Message, Meta, NotHex, Salt, Signer, bytes::Signature, text::excerpt};

/// The versions of the log format.
pub const FORMATS: RangeInclusive<i64> = 1..=2;

const COMMON_MEMBERS: [&str; 6] = ["type", "hash", "sig", "meta", "private", "private_hash"];
const UNCHAINED_MEMBERS: [&str; 3] = ["hash", "sig", "private"];
/// More than any type of record has.
const MEMBERS_MAX: usize = 32;

pub struct Record<'a> {
    members: Vec<(&'a str, Json<'a>)>,
}

impl<'a> Record<'a> {
    pub fn new(members: &mut dyn Iterator<Item = (&'a str, Json<'a>)>) -> Result<Self, Message> {
        let members: Vec<_> = members.take(MEMBERS_MAX + 1).collect();
        if members.len() > MEMBERS_MAX {
            return Err(message!(
                "record.too_many_members",
                "the record has more members than the format does"
            ));
        }
        Ok(Self { members })
    }

    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.members.iter().find(|&&(found, _)| found == name).map(|&(_, value)| value)
    }

    pub fn require(&self, name: &str) -> Result<Json<'a>, Message> {
        self.get(name)
            .ok_or_else(|| message!("record.missing_member", "the record has no \"{name}\"", name))
    }

    pub fn hex<T: FromStr<Err = NotHex>>(&self, name: &str) -> Result<T, Message> {
        self.require(name)?.hex(name)
    }

    pub fn hex_or_null<T: FromStr<Err = NotHex>>(&self, name: &str) -> Result<Option<T>, Message> {
        let value = self.require(name)?;
        (!value.is_null()).then(|| value.hex(name)).transpose()
    }

    /// A member that may be left out.
    pub fn optional<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
    ) -> Result<Option<T>, Message> {
        let malformed = |_| {
            message!(
                "record.malformed_member",
                "{name} does not have the form that the format gives it",
                name
            )
        };
        self.get(name).map(|value| value.decode(name).map_err(malformed)).transpose()
    }

    pub fn meta(&self) -> Result<Option<Meta>, Message> {
        self.get("meta").map(Meta::read).transpose()
    }

    /// Refuses any member that is neither common to all records nor among `own`.
    pub fn allow_only(&self, own: &[&str]) -> Result<(), Message> {
        let known = |name: &&str| COMMON_MEMBERS.contains(name) || own.contains(name);
        match self.members.iter().find(|(name, _)| !known(name)) {
            None => Ok(()),
            Some((name, _)) => Err(message!(
                "record.unknown_member",
                "the record has an unknown member, \"{name}\"",
                name = excerpt(name)
            )),
        }
    }

    /// The hash that this record has when it comes after `before`.
    pub fn link(&self, before: Digest) -> Digest {
        let mut hasher = Sha256::new_with_prefix(before.0);
        let chained = self.members.iter().filter(|(name, _)| !UNCHAINED_MEMBERS.contains(name));
        hasher.update("{");
        for (index, (name, value)) in chained.enumerate() {
            for piece in [if index == 0 { "\"" } else { ",\"" }, name, "\":", value.text()] {
                hasher.update(piece);
            }
        }
        hasher.update("}");
        Digest(hasher.finalize().into())
    }

    pub fn check_link(&self, before: Digest) -> Result<Digest, Message> {
        let (found, expected) = (self.hex::<Digest>("hash")?, self.link(before));
        if found != expected {
            return Err(message!(
                "record.wrong_hash",
                "the record was changed, moved or added after it was written: its hash is \
                 {found} in the log, but its contents give {expected}",
                found,
                expected
            ));
        }
        Ok(found)
    }

    /// Whether the record is signed. A signature that is present must hold.
    pub fn check_signature(
        &self,
        hash: Digest,
        signer: Option<Signer>,
        key: &mut Option<VerifyingKey>,
    ) -> Result<bool, Message> {
        let Some(signature) = self.get("sig") else { return Ok(false) };
        let signature = ed25519_dalek::Signature::from_bytes(&signature.hex::<Signature>("sig")?.0);
        let signer = signer.ok_or_else(|| {
            message!("signature.no_signer", "the record is signed, but the header names no signer")
        })?;
        if key.is_none() {
            *key = VerifyingKey::from_bytes(&signer.0).ok();
        }
        if key
            .as_ref()
            .is_none_or(|key| key.verify_strict(signed_text(hash).as_bytes(), &signature).is_err())
        {
            return Err(message!(
                "signature.wrong",
                "the signature was not made for this record by the header's signer, {signer}…",
                signer = format!("{signer:.16}")
            ));
        }
        Ok(true)
    }

    /// The private part, unless there is none or it is withheld.
    pub fn check_private(&self) -> Result<Option<Json<'a>>, Message> {
        let claimed =
            self.get("private_hash").map(|hash| hash.hex::<Digest>("private_hash")).transpose()?;
        let Some(private) = self.get("private") else { return Ok(None) };
        let claimed = claimed.ok_or_else(|| {
            message!("private.no_hash", "the record has a private part, but no \"private_hash\"")
        })?;
        let actual = Digest::of(private.text().as_bytes());
        if claimed != actual {
            return Err(message!(
                "private.wrong_hash",
                "the private part was changed: private_hash is {claimed} in the log, but the part gives {actual}",
                claimed,
                actual
            ));
        }
        let salt = private.get("salt").ok_or_else(|| {
            message!("private.no_salt", "the private part is not an object with a \"salt\"")
        })?;
        salt.hex::<Salt>("private.salt")?;
        Ok(Some(private))
    }
}

/// What a record's signature signs.
pub fn signed_text(hash: Digest) -> String {
    format!("gyoji-log-1:{hash}")
}

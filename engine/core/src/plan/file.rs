//! `plan.json`: signed documents, and the secrets that have been revealed since.

use serde::{Deserialize, Serialize};

use super::{CAST_PLAYERS_MAX, Document, LeaguePart, RotationSecret};
use crate::{
    Digest, Json, Message, Seal, Seed, Signature, SigningKey,
    file::{Records, ScannedRecord},
    json::{DECODED_BYTES_MAX, too_large_to_decode},
};

/// Its name, in the folder of the logs.
pub const PLAN_FILE: &str = "plan.json";
/// It allows for the indentation that an editor may add.
pub const PLAN_BYTES_MAX: usize = 4 * DECODED_BYTES_MAX;
const DOCUMENTS_MAX: usize = 10_000;
/// These bound the work of listing a plan's games, and of following a chain back.
const PLANS_MAX: usize = 32;
const NUMBER_MAX: u32 = 1_000_000;
const CHAIN_MAX: u32 = 10_000;

/// The file as it is written. Nothing in it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlanFile {
    pub documents: Vec<SignedDocument>,
    /// The secrets of the rotations that are over.
    pub reveals: Vec<Seed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedDocument {
    pub document: Document,
    pub sig: Signature,
    /// It is added once the document's round has come.
    pub seal: Option<Seal>,
}

/// A file whose signatures and amendments hold. It has several plans if a season has lost its
/// key or its ledger, and so begun another.
#[derive(Clone, Debug, Default)]
pub struct Plans {
    plans: Vec<Plan>,
    /// Each with its hash.
    reveals: Vec<(Digest, Seed)>,
}

/// A first document and its amendments, each with its digest.
#[derive(Clone, Debug)]
pub struct Plan(Vec<(Digest, SignedDocument)>);

/// Why a file gives no plans.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanFault {
    /// It shows nothing either way.
    Unreadable(Message),
    /// It has the form of a plan, but is not what an honest referee signs.
    False(Message),
}

impl PlanFault {
    pub fn message(&self) -> &Message {
        let (Self::Unreadable(message) | Self::False(message)) = self;
        message
    }
}

fn signed_text(digest: Digest) -> String {
    format!("gyoji-plan-1:{digest}")
}

impl SignedDocument {
    pub fn new(document: Document, key: &SigningKey) -> Self {
        Self { sig: key.sign(signed_text(document.digest()).as_bytes()), document, seal: None }
    }
}

impl PlanFile {
    /// Reads the file, however it was saved.
    pub fn read(file: &[u8]) -> Result<Self, Message> {
        Ok(Self::read_with_digests(file)?.0)
    }

    /// The digests are those of its documents. Taking them from the text spares a page the code
    /// that writes a document.
    fn read_with_digests(file: &[u8]) -> Result<(Self, Vec<Digest>), Message> {
        if file.len() > PLAN_BYTES_MAX {
            return Err(message!(
                "plan.file.too_large",
                "it holds more than {most} MiB",
                most = PLAN_BYTES_MAX >> 20
            ));
        }
        let mut values = Records::new(file);
        let (Some(Ok(ScannedRecord { text, flaw: None, .. })), None) =
            (values.next(), values.next())
        else {
            return Err(message!("plan.file.not_json", "it is not one sound JSON object"));
        };
        let (mut digests, mut plans) = (Vec::new(), 0);
        for signed in Json(&text).get("documents").unwrap_or(Json("")).items() {
            let Some(document) = signed.get("document") else { break };
            if document.get("plan").and_then(Json::integer) > Some(Document::VERSION.into()) {
                return Err(message!("plan.file.newer", "it is of a newer Gyoji"));
            }
            plans += usize::from(document.get("amends").is_some_and(Json::is_null));
            digests.push(Digest::of(document.text().as_bytes()));
        }
        if digests.len() > DOCUMENTS_MAX {
            return Err(message!(
                "plan.file.too_long",
                "it has more than {most} documents",
                most = DOCUMENTS_MAX
            ));
        }
        if plans > PLANS_MAX {
            return Err(message!(
                "plan.file.too_many",
                "it has more than {most} plans",
                most = PLANS_MAX
            ));
        }
        if text.len() > DECODED_BYTES_MAX {
            return Err(too_large_to_decode("plan"));
        }
        let file = Json(&text)
            .decode("plan")
            .map_err(|_| message!("plan.file.wrong_form", "its members are not those of a plan"))?;
        Ok((file, digests))
    }
}

impl Plans {
    pub fn read(file: &[u8]) -> Result<Self, PlanFault> {
        let (file, digests) = PlanFile::read_with_digests(file).map_err(PlanFault::Unreadable)?;
        Self::with_digests(file, &digests).map_err(PlanFault::False)
    }

    pub fn new(file: PlanFile) -> Result<Self, Message> {
        let digests = Vec::from_iter(file.documents.iter().map(|signed| signed.document.digest()));
        Self::with_digests(file, &digests)
    }

    fn with_digests(file: PlanFile, digests: &[Digest]) -> Result<Self, Message> {
        let mut plans = Self::default();
        for secret in file.reveals {
            plans.reveals.push((secret.hash(), secret));
        }
        for (place, signed) in file.documents.into_iter().enumerate() {
            plans.add(signed, digests[place]).map_err(|fault| {
                message!("plan.file.fault", "document {place} {fault}", place = place + 1, fault)
            })?;
        }
        Ok(plans)
    }

    fn add(&mut self, signed: SignedDocument, digest: Digest) -> Result<(), Message> {
        let document = &signed.document;
        if !document.signer.has_signed(signed_text(digest).as_bytes(), signed.sig) {
            return Err(message!("plan.file.signature", "was changed after it was signed"));
        }
        let is_own = |seal: &Seal| {
            seal.salt.is_none() && document.seal.as_ref().is_some_and(|it| it.round == seal.round)
        };
        if !is_well_formed(document)
            || !signed.seal.as_ref().is_none_or(is_own)
            || self.get(digest).is_some()
        {
            return Err(message!("plan.file.malformed", "breaks the rules for a plan"));
        }
        let Some(amended) = document.amends else {
            if document.listed().is_none() || !cancelled_by(document).is_empty() {
                return Err(message!("plan.file.not_first", "is not a plan's first, as it claims"));
            }
            self.plans.push(Plan(vec![(digest, signed)]));
            return Ok(());
        };
        let plan = self.plans.iter_mut().find(|plan| plan.latest().0 == amended);
        let plan = plan.ok_or_else(|| {
            message!("plan.file.orphan", "is an amendment, but does not follow what it amends")
        })?;
        if !plan.allows(document) {
            return Err(message!(
                "plan.file.overreach",
                "changes what an amendment may not: the signer, the game, or games already planned"
            ));
        }
        plan.0.push((digest, signed));
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Plan> {
        self.plans.iter()
    }

    /// The plan whose first document has this digest.
    pub fn get(&self, digest: Digest) -> Option<&Plan> {
        self.plans.iter().find(|plan| plan.digest() == digest)
    }

    pub fn revealed(&self, hash: Digest) -> Option<Seed> {
        self.reveals.iter().find(|(found, _)| *found == hash).map(|&(_, secret)| secret)
    }
}

fn cancelled_by(document: &Document) -> &[u32] {
    document.league.as_ref().map_or(&[], |league| &league.cancels)
}

/// Whether every place that it names exists, and every number is within its limit.
fn is_well_formed(document: &Document) -> bool {
    let Document { players, conditions, league, season, played, .. } = document;
    let are_players = |seats: &Vec<u32>| seats.iter().all(|&at| (at as usize) < players.len());
    let listed = document.listed().unwrap_or(1..=1);
    let has_form = match (league, season) {
        (Some(league @ LeaguePart { games, roles, origin, first, .. }), None) => {
            let is_rotation = |&RotationSecret { first, last, .. }: &RotationSecret| {
                let is_before = last < league.first;
                let is_within = listed.contains(&first) && listed.contains(&last);
                league.origin <= first && first <= last && (is_before || is_within)
            };
            (1..=*first).contains(origin)
                && *first <= NUMBER_MAX
                && roles.as_ref().is_none_or(|roles| {
                    (1..=CAST_PLAYERS_MAX).contains(&players.len())
                        && roles.secrets.iter().all(is_rotation)
                })
                && games.iter().all(|game| {
                    (game.conditions as usize) < conditions.len()
                        && game.seats.as_ref().map_or(roles.is_some(), are_players)
                })
        }
        (None, Some(season)) => {
            conditions.len() == 1
                && season.seats.as_ref().is_none_or(are_players)
                && season.seats.is_some() != season.previous.is_some()
                // An amendment may not start the season afresh, nor fix a secret that has been used.
                && (season.previous.is_some() || *played == 0)
                && season.chain.is_none_or(|chain| chain.first > *played)
                && season.end.is_none_or(|end| (*played..=NUMBER_MAX).contains(&end))
                && listed.end().checked_sub(*listed.start()).is_some_and(|more| more < CHAIN_MAX)
        }
        _ => false,
    };
    document.plan == Document::VERSION
        && has_form
        && *listed.start() >= 1
        && *listed.end().max(played) <= NUMBER_MAX
}

impl Plan {
    /// The digest of its first document, which names it.
    pub fn digest(&self) -> Digest {
        self.0[0].0
    }

    pub fn first(&self) -> &Document {
        &self.0[0].1.document
    }

    pub fn latest(&self) -> (Digest, &Document) {
        let (digest, signed) = self.0.last().expect("a plan has a first document");
        (*digest, &signed.document)
    }

    pub fn documents(&self) -> impl DoubleEndedIterator<Item = (Digest, &SignedDocument)> {
        self.0.iter().map(|(digest, signed)| (*digest, signed))
    }

    /// How many documents come before the one with this digest.
    pub fn position(&self, digest: Digest) -> Option<u32> {
        self.documents().position(|(own, _)| own == digest).map(|at| at as u32)
    }

    /// The highest number whose secret is fixed.
    pub fn last_listed(&self) -> u32 {
        let listed = self.documents().rev().find_map(|(_, signed)| signed.document.listed());
        listed.map_or(0, |listed| *listed.end())
    }

    /// The document that fixes a game's secret.
    pub fn lister(&self, number: u32) -> Option<(Digest, &SignedDocument)> {
        self.documents().find(|(_, signed)| {
            signed.document.listed().is_some_and(|listed| listed.contains(&number))
        })
    }

    /// The document that a game's log must name, and whose players and conditions it must have.
    pub fn governor(&self, number: u32) -> Option<(Digest, &SignedDocument)> {
        let lister = self.lister(number)?;
        if lister.1.document.league.is_some() {
            return Some(lister);
        }
        let latest = self.documents().rev().find(|(_, signed)| signed.document.played < number);
        latest.filter(|(_, signed)| {
            signed.document.season.as_ref().is_some_and(|it| it.end.is_none_or(|end| number <= end))
        })
    }

    /// A league's games that an amendment has called off.
    pub fn cancelled(&self) -> impl Iterator<Item = u32> {
        self.documents().flat_map(|(_, signed)| cancelled_by(&signed.document)).copied()
    }

    fn allows(&self, amendment: &Document) -> bool {
        let (_, before) = self.latest();
        let last = self.last_listed();
        (before.signer, &before.game, before.seeded, before.league.is_some())
            == (amendment.signer, &amendment.game, amendment.seeded, amendment.league.is_some())
            && before.played <= amendment.played
            && amendment.listed().is_none_or(|listed| *listed.start() > last)
            && cancelled_by(amendment).iter().all(|number| (1..=last).contains(number))
    }

    /// The secrets that seat a game's rotation up to that game, each with the document that commits
    /// to it. There are none if the game's seating is public.
    pub fn rotation(&self, number: u32) -> Vec<(RotationSecret, Digest, &SignedDocument)> {
        let Some((lister, SignedDocument { document: own, .. })) = self.lister(number) else {
            return Vec::new();
        };
        let origin = own.league.as_ref().map_or(number, |league| league.origin);
        let start = number - (number - origin) % own.players.len().max(1) as u32;
        let mut parts = Vec::new();
        for (digest, signed) in self.documents() {
            let roles = signed.document.league.as_ref().and_then(|league| league.roles.as_ref());
            let is_needed = |part: &&RotationSecret| (start..=number).contains(&part.first);
            let needed = roles.into_iter().flat_map(|roles| &roles.secrets).filter(is_needed);
            parts.extend(needed.map(|&part| (part, digest, signed)));
            if digest == lister {
                break;
            }
        }
        parts
    }

    /// By seat, the place in `players` of whoever is owed that seat's role. `roles` is the deal,
    /// and `reveal` gives a rotation's secret. `None` if it has none, or the plan has a gap.
    pub fn cast(
        &self,
        number: u32,
        roles: &[usize],
        reveal: &dyn Fn(&RotationSecret) -> Option<Seed>,
    ) -> Option<Vec<u32>> {
        let own = &self.lister(number)?.1.document;
        let (origin, players) = (own.league.as_ref()?.origin, own.players.len());
        let (mut secrets, mut next) = (Vec::new(), None);
        for (part, digest, SignedDocument { document, seal, .. }) in self.rotation(number) {
            // Games from before the plan were seated by the secret alone.
            let is_listed = document.listed().is_some_and(|listed| listed.contains(&part.first));
            let mut secret = reveal(&part)?;
            if is_listed && document.seal.is_some() {
                secret = seal.as_ref()?.mix(secret, digest);
            }
            if next.replace(part.last + 1).is_some_and(|next| next != part.first) {
                return None;
            }
            secrets.push(((part.first - origin) as usize, secret));
        }
        next.filter(|&next| number < next)?;
        super::cast(roles, players, (number - origin) as usize, &secrets)
    }
}

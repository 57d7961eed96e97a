//! A roster's `[seal]` table.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gyoji_core::{Beacon, Digest, Sealing, Services};
use gyoji_seal::{BeaconKey, QUICKNET_HASH, built_in, sigsum::Policy};
use serde::Deserialize;

use super::{Sealer, server::address};
use crate::{files::read_text, terms::TurnTime};

/// Room for one log to time out, and for the next to gather its witnesses' cosignatures.
const USUAL_LEAD: Duration = Duration::from_mins(1);
const LEAD_MAX: Duration = Duration::from_hours(24);
/// What each of the built-in logs says that it takes from one domain in 24 hours.
const PUBLIC_QUOTA: u64 = 288;
const QUICKNET_RELAYS: [&str; 4] = [
    "https://api.drand.sh",
    "https://api2.drand.sh",
    "https://api3.drand.sh",
    "https://drand.cloudflare.com",
];
const RELAYS_MAX: usize = 16;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    what: Option<String>,
    domain: Option<String>,
    policy: Option<PathBuf>,
    beacon: Option<OwnBeacon>,
    relays: Vec<String>,
    lead: Option<toml::Value>,
    quota: Option<u64>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnBeacon {
    public_key: String,
    genesis: u32,
    period: u32,
    /// What its relays call it, unless it is their default.
    hash: Option<String>,
}

impl Settings {
    /// `usual` is what is sealed unless the table says. This contacts nobody.
    pub fn resolve(&self, roster_folder: &Path, usual: Sealing) -> Result<Sealer> {
        let resolve = || {
            let (policy, (beacon, relays)) = (self.policy(roster_folder)?, self.beacon()?);
            let public = Policy::read(&built_in().policy).expect("the built-in policy is sound");
            let is_public = |key| public.logs().iter().any(|log| log.key == key);
            let has_public_log = policy.logs().iter().any(|log| is_public(log.key));
            ensure!(
                self.domain.is_some() || !has_public_log,
                "the public transparency logs take entries only from the holder of a domain. Add \
                 `domain = \"example.org\"`, and `gyoji check` will print the DNS record to make"
            );
            Ok(Sealer {
                what: self.what()?.unwrap_or(usual),
                services: Services { beacon, policy: policy.to_string() },
                relays,
                lead: self.lead()?,
                domain: self.domain.as_deref().map(domain).transpose()?,
                quota: self.quota.or(has_public_log.then_some(PUBLIC_QUOTA)),
            })
        };
        resolve().context("[seal]")
    }

    fn what(&self) -> Result<Option<Sealing>> {
        Ok(match self.what.as_ref().map(|word| word.trim().to_lowercase()).as_deref() {
            None => None,
            Some("plan") => Some(Sealing::Plan),
            Some("turns") => Some(Sealing::Turns),
            Some(_) => bail!("`what` is \"plan\" or \"turns\""),
        })
    }

    fn lead(&self) -> Result<Duration> {
        let lead = self.lead.clone().map_or(Ok(TurnTime(USUAL_LEAD)), TurnTime::try_from);
        let lead = lead.ok().map(|time| time.0).filter(|&time| time <= LEAD_MAX);
        lead.context("`lead` is a time, such as \"90s\" or \"5m\", of up to a day")
    }

    fn policy(&self, roster_folder: &Path) -> Result<Policy> {
        let path = self.policy.as_ref().map(|path| roster_folder.join(path));
        let text = path.as_deref().map_or_else(|| Ok(built_in().policy), read_text)?;
        let read = || {
            let policy = Policy::read(&text).map_err(|fault| anyhow!(fault))?;
            for log in policy.logs() {
                // A log that `gyoji audit` cannot read could hide a second commitment.
                address(log.url.as_ref().context("each log needs its address, after its key")?)?;
            }
            anyhow::Ok(policy)
        };
        read().with_context(|| path.unwrap_or_default().display().to_string())
    }

    /// The beacon, and the addresses under which it answers at `/public/ROUND`.
    fn beacon(&self) -> Result<(Beacon, Vec<String>)> {
        let quicknet = built_in().beacon;
        let beacon = self.beacon.as_ref().map_or(quicknet.clone(), |own| Beacon {
            public_key: own.public_key.trim().to_lowercase(),
            genesis: own.genesis.into(),
            period: own.period,
        });
        ensure!(
            BeaconKey::of(&beacon).is_some(),
            "`beacon` needs a `period` above 0, and a `public_key` of 192 hex digits, as drand's \
             scheme bls-unchained-g1-rfc9380 has"
        );
        let hash = self.beacon.as_ref().and_then(|own| own.hash.as_deref());
        let hash = hash.or((beacon == quicknet).then_some(QUICKNET_HASH));
        let hash = hash.map(|hash| hash.trim().to_lowercase().parse::<Digest>()).transpose();
        let path = hash.context("the beacon's `hash`")?.map(|hash| format!("/{hash}"));
        let mut relays = Vec::from_iter(self.relays.iter().map(|relay| relay.trim()));
        if relays.is_empty() && beacon == quicknet {
            relays = QUICKNET_RELAYS.into();
        }
        ensure!(
            (1..=RELAYS_MAX).contains(&relays.len()),
            "`relays` lists the addresses at which the beacon answers: from 1 to {RELAYS_MAX}"
        );
        relays.iter().try_for_each(|relay| address(relay).map(drop))?;
        let path = path.unwrap_or_default();
        let whole =
            |relay: &str| format!("{}{path}", relay.trim_end_matches('/').trim_end_matches(&path));
        Ok((beacon, relays.into_iter().map(whole).collect()))
    }
}

fn domain(written: &str) -> Result<String> {
    let domain = written.trim().trim_end_matches('.').to_lowercase();
    let is_label = |label: &str| {
        (1..64).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    ensure!(
        domain.contains('.') && domain.split('.').all(is_label),
        "`domain` is a name in DNS, such as \"example.org\", in ASCII and with no https://"
    );
    Ok(domain)
}

#[cfg(test)]
mod tests {
    use gyoji_seal::is_built_in;

    use super::*;

    fn resolve(table: &str) -> Result<Sealer> {
        toml::from_str::<Settings>(table)?.resolve(Path::new(""), Sealing::Turns)
    }

    #[test]
    fn a_domain_alone_gives_the_built_in_services() {
        let sealer = resolve("domain = ' Example.ORG. '").unwrap();
        assert!(is_built_in(&sealer.services));
        assert_eq!((sealer.what, sealer.lead.as_secs()), (Sealing::Turns, 60));
        assert_eq!(sealer.domain.as_deref(), Some("example.org"));
        assert_eq!(sealer.relays.len(), 4);
        assert!(sealer.relays.iter().all(|relay| relay.ends_with(QUICKNET_HASH)));
        assert!(sealer.check_quota(288).is_ok() && sealer.check_quota(289).is_err());
    }

    #[test]
    fn a_relay_may_be_written_with_or_without_the_beacons_hash() {
        let table = format!(
            "domain = 'a.example'\nwhat = 'Plan'\nlead = 90\n\
             relays = ['https://a.example/', 'https://a.example/{QUICKNET_HASH}/']"
        );
        let sealer = resolve(&table).unwrap();
        assert_eq!(sealer.relays, vec![format!("https://a.example/{QUICKNET_HASH}"); 2]);
        assert_eq!((sealer.what, sealer.lead.as_secs()), (Sealing::Plan, 90));
    }

    #[test]
    fn each_mistake_is_named() {
        let fault = |table: &str| format!("{:#}", resolve(table).unwrap_err());
        assert!(fault("").contains("Add `domain = "));
        assert!(fault("domain = 'https://a.example'").contains("`domain` is a name in DNS"));
        let key = built_in().beacon.public_key;
        for (line, expected) in [
            ("what = 'all'", "`what` is"),
            ("lead = '0s'", "`lead` is"),
            ("lead = '2d'", "`lead` is"),
            ("relays = ['a.example']", "http:// or https://"),
            ("policy = 'absent.policy'", "cannot read absent.policy"),
            ("beacon = { public_key = 'ab', genesis = 1, period = 3 }", "192 hex digits"),
            (&format!("beacon = {{ public_key = '{key}', genesis = 1, period = 3 }}"), "`relays`"),
            ("relay = 'https://a.example'", "unknown field `relay`"),
        ] {
            let fault = fault(&format!("domain = 'a.example'\n{line}"));
            assert!(fault.contains(expected), "{line}: {fault}");
        }
    }
}

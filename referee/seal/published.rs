//! The `*.seals.json` beside the logs. They are also the referee's own record of what it has
//! committed to, so an entry is never changed or removed: it only gains its proof.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Mutex,
};

use anyhow::{Context, Result, anyhow, ensure};
use gyoji_core::{Commitment, CommitmentKind, Digest, Place, Signer, SigningKey, Slot};
use gyoji_seal::{Published, SEALS_BYTES_MAX, seals_file};

use crate::{files, say::say};

/// A file that does not exist holds nothing.
fn read_published(path: &Path) -> Result<Vec<Published>> {
    let read = || {
        let mut bytes = Vec::new();
        match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            file => file?.take(SEALS_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?,
        };
        Published::read_all(&bytes).map_err(|fault| anyhow!(fault))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// What was published for a game, or with 0 for the plan. A damaged file gives a warning and
/// nothing else, since each log holds its own proofs.
pub fn published_beside(folder: &Path, game: u32) -> Vec<Published> {
    // To open a pipe of that name would be to wait for ever.
    let path = Some(folder.join(seals_file(game))).filter(|path| path.is_file());
    path.map_or(Ok(Vec::new()), |path| read_published(&path)).unwrap_or_else(|error| {
        say(format!("Commitments are passed over: {error:#}"));
        Vec::new()
    })
}

/// Publishes a finished game's digest, so that no other ending can be published beside it.
pub fn enter_end(folder: &Path, key: &SigningKey, place: Place, digest: Digest) -> Result<()> {
    let commitment = Slot::in_game(place, CommitmentKind::End, 0).commit(0, digest);
    save(folder, Published::new(commitment, key)).map(drop)
}

fn fills(entry: &Published, signer: Signer, slot: Slot) -> bool {
    (entry.signer, entry.commitment.slot()) == (signer, slot)
}

/// What this signer has committed to in a slot, if anything.
pub(super) fn committed(folder: &Path, signer: Signer, slot: Slot) -> Result<Option<Commitment>> {
    let entries = read_published(&folder.join(seals_file(slot.game)))?;
    Ok(entries.iter().find(|entry| fills(entry, signer, slot)).map(|entry| entry.commitment))
}

/// Adds an entry, or gives the one that is there its proof. Returns the entry as it is on disk.
pub(super) fn save(folder: &Path, new: Published) -> Result<Published> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().expect("no holder panics");
    let (slot, path) = (new.commitment.slot(), folder.join(seals_file(new.commitment.game)));
    let mut entries = read_published(&path)?;
    match entries.iter_mut().find(|entry| fills(entry, new.signer, slot)) {
        None => entries.push(new.clone()),
        Some(old) => {
            ensure!(
                (old.commitment, old.sig) == (new.commitment, new.sig),
                "{} holds another commitment to {}. A second would show as cheating, so none is \
                 made. Put back the plan, the journal and the logs that went with the first",
                path.display(),
                slot.subject()
            );
            if old.proof.is_some() || new.proof.is_none() {
                return Ok(old.clone());
            }
            old.proof.clone_from(&new.proof);
        }
    }
    files::write(&path, Published::write_all(&entries).as_bytes(), true).map(|()| new)
}

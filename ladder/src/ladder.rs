//! The running server's state, and the two things that take work: an upload, and a delivery.

use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use anyhow::Result;
use gyoji_core::{Digest, Signer, excerpt, is_gzip};
use serde_json::json;
use tokio::{
    sync::{Notify, Semaphore},
    task::spawn_blocking,
};

use crate::{
    bundle::{self, Bundle},
    games::Game,
    job::{Delivery, Program},
    names::tidy_name,
    refusal::{refusal, require},
    store::{Author, Files, Nonce, RequestKey, Shelf, Store, Terms, Upload, Version},
};

pub struct Ladder {
    store: Mutex<Store>,
    pub files: Files,
    pub title: String,
    /// Of its tickets.
    pub signer: Signer,
    pub terms: Terms,
    pub is_open: bool,
    /// Whether bots can be run, here or by workers.
    pub has_sandbox: bool,
    /// Told when there may be something new to play.
    pub news: Notify,
    pub counters: Counters,
    /// Unpacking takes memory.
    unpackers: Semaphore,
}

/// Since the server started.
#[derive(Default)]
pub struct Counters {
    pub accepted_deliveries: AtomicU64,
    /// Sound ones that did not count: repeats, and those of cancelled or unanswered matches.
    pub repeated_deliveries: AtomicU64,
    pub refused_deliveries: AtomicU64,
    pub limited_requests: AtomicU64,
}

/// An upload, as a form gives it. A blank field is one that was left out.
#[derive(Default)]
pub struct Submission {
    pub bot: String,
    pub game: String,
    pub race: String,
    pub command: String,
    pub file: String,
    pub bytes: Vec<u8>,
    pub key: Option<RequestKey>,
    pub nonce: Option<Nonce>,
}

impl Ladder {
    pub fn new(
        store: Store,
        title: String,
        terms: Terms,
        is_open: bool,
        has_sandbox: bool,
    ) -> Result<Arc<Self>> {
        Ok(Arc::new(Self {
            signer: store.signer()?,
            files: store.files.clone(),
            store: Mutex::new(store),
            title,
            terms,
            is_open,
            has_sandbox,
            news: Notify::new(),
            counters: Counters::default(),
            unpackers: Semaphore::new(2),
        }))
    }

    pub async fn with<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Store) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ladder = self.clone();
        // A panic rolls its transaction back, so the store is still sound.
        spawn_blocking(move || work(&ladder.store.lock().unwrap_or_else(PoisonError::into_inner)))
            .await?
    }

    pub async fn file(&self, shelf: Shelf, hash: Digest) -> Result<Vec<u8>> {
        let files = self.files.clone();
        spawn_blocking(move || files.read(shelf, hash)).await?
    }

    /// A blank name is that of the first game.
    pub fn game(&self, name: &str) -> Result<Game> {
        let games = &self.terms.games;
        let game =
            if name.trim().is_empty() { games.first().copied() } else { Game::among(games, name) };
        game.ok_or_else(|| {
            let names = Vec::from_iter(games.iter().map(|game| game.name())).join(", ");
            refusal!(NOT_FOUND, "this ladder has no game \"{}\": it has {names}", excerpt(name))
        })
    }

    pub async fn upload(self: &Arc<Self>, author: Author, form: Submission) -> Result<Version> {
        require!(
            self.has_sandbox,
            SERVICE_UNAVAILABLE,
            "this ladder has no sandbox, so it takes no uploads"
        );
        require!(
            !form.file.is_empty(),
            UNPROCESSABLE_ENTITY,
            "an upload needs a `file`, with its name"
        );
        let bot = tidy_name(&form.bot)?;
        let owner = author.clone();
        let last = self
            .with(move |store| store.bots_of(&owner))
            .await?
            .into_iter()
            .map(|it| it.template)
            .find(|it| it.bot == bot);
        let game = match &last {
            Some(last) if form.game.trim().is_empty() => self.game(last.game.name())?,
            _ => self.game(&form.game)?,
        };
        let last = last.filter(|it| it.game == game).and_then(|it| it.player.program().cloned());
        let (chosen, races) = (form.race.trim().to_ascii_lowercase(), game.races());
        let known = Vec::from_iter(Game::ALL.into_iter().flat_map(Game::races));
        let is_known = chosen.is_empty() || known.contains(&chosen.as_str());
        require!(is_known, UNPROCESSABLE_ENTITY, "a race is {}", known.join(" or "));
        let kept = last.as_ref().and_then(|it| it.race.clone());
        let chosen = Some(chosen).filter(|race| races.contains(&race.as_str()));
        let race = chosen.or(kept).or(races.first().map(|&usual| usual.into()));
        let _turn = self.unpackers.acquire().await?;
        let files = self.files.clone();
        let upload = spawn_blocking(move || {
            let Submission { mut file, bytes, key, nonce, .. } = form;
            let code = Digest::of(&bytes);
            let sent =
                json!(["upload", author.id, bot, code, file, form.game, form.race, form.command]);
            let request = key.map(|key| key.request(sent));
            let mut command = bundle::words_of(&form.command)?;
            if let Some(last) = last.filter(|_| command.is_empty()) {
                command = kept_command(&files, &last, game, &file, &bytes)?.unwrap_or_default();
            }
            // Node runs no file named .JS.
            if command.is_empty() && file.ends_with("JS") {
                file.make_ascii_lowercase();
            }
            let bundle = Bundle::read(&file, &bytes, &command)?;
            if command.is_empty() {
                command = bundle.usual_command(game)?;
            }
            let program = Program { code, file, command, race };
            anyhow::Ok(Upload { author, bot, game, program, bytes, request, nonce })
        });
        let (upload, terms) = (upload.await??, self.terms.clone());
        let version = self.with(move |store| store.upload(upload, &terms)).await?;
        self.news.notify_one();
        Ok(version)
    }

    /// Verifies a match's log and counts it. False if it is sound, but does not count.
    pub async fn take_in(self: &Arc<Self>, id: i64, delivery: Delivery) -> Result<bool> {
        let taken = self.verify_and_record(id, delivery).await;
        let Counters { accepted_deliveries, repeated_deliveries, refused_deliveries, .. } =
            &self.counters;
        match taken {
            Ok(true) => accepted_deliveries,
            Ok(false) => repeated_deliveries,
            Err(_) => refused_deliveries,
        }
        .fetch_add(1, Relaxed);
        self.news.notify_one();
        taken
    }

    /// Ends a match that its script has aborted.
    pub async fn void(self: &Arc<Self>, id: i64, reason: String) -> Result<()> {
        self.with(move |store| store.void(id, reason)).await?;
        self.news.notify_one();
        Ok(())
    }

    async fn verify_and_record(self: &Arc<Self>, id: i64, delivery: Delivery) -> Result<bool> {
        let Some(job) = self.with(move |store| store.job(id)).await? else { return Ok(false) };
        let is_whole = is_gzip(&delivery.log) && delivery.remarks.len() == job.seats.len();
        require!(
            is_whole,
            UNPROCESSABLE_ENTITY,
            "a delivery has a log in gzip, and remarks for each seat"
        );
        let ruled =
            spawn_blocking(move || job.rule_on(&delivery.log).map(|ruling| (ruling, delivery)));
        let (ruling, delivery) =
            ruled.await?.map_err(|fault| refusal!(UNPROCESSABLE_ENTITY, "{fault}"))?;
        self.with(move |store| store.record(id, &ruling, &delivery)).await
    }
}

/// The last version's command, if its author chose it and it can start the new upload too.
fn kept_command(
    files: &Files,
    last: &Program,
    game: Game,
    file: &str,
    bytes: &[u8],
) -> Result<Option<Vec<String>>> {
    let new = Bundle::read(file, bytes, &last.command)?;
    let old = files
        .read(Shelf::Code, last.code)
        .and_then(|it| Bundle::read(&last.file, &it, &last.command));
    let old = old.map_err(|_| {
        refusal!(UNPROCESSABLE_ENTITY, "the last version cannot be read, so give a start command")
    })?;
    let was_chosen = old.usual_command(game).ok().as_ref() != Some(&last.command);
    let fits = match old.named_by(&last.command).as_slice() {
        // A command such as `python3 -m mine` does not say which files it needs.
        [] => file == last.file || new.usual_command(game).is_err(),
        needed => needed.iter().all(|path| new.named_by(&last.command).contains(path)),
    };
    Ok((was_chosen && fits).then(|| last.command.clone()))
}

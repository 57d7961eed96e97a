//! What a bot's author does from the command line.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gyoji::say;
use reqwest::{
    Method, Url,
    multipart::{Form, Part},
};
use serde::Deserialize;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{
    nonce::{OwnNonce, TicketFolder},
    print,
};
use crate::{
    bundle::UPLOAD_BYTES_MAX,
    client::{self, Server},
    job::Remarks,
    names::tidy_name,
    store::State,
    tickets::Signed,
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

/// Make an account on a ladder, and print its token
#[derive(Args)]
#[command(after_help = "Example:\n  gyoji-ladder sign-up NAME --server https://ladder.example")]
pub struct SignUp {
    /// Up to 24 of a to z, 0 to 9, - and _
    name: String,
    /// The ladder's address
    #[arg(long, value_name = "URL", env = "GYOJI_LADDER", value_parser = client::address)]
    server: Url,
    /// Unless sign-up is open
    #[arg(long, value_name = "CODE")]
    invitation: Option<String>,
}

impl SignUp {
    pub async fn run(self) -> Result<()> {
        let server = Server::new(self.server, None)?;
        let form = json!({ "name": self.name, "invitation": self.invitation.unwrap_or_default() });
        let account: Value =
            server.create(|| server.request(Method::POST, "/authors").json(&form)).await?;
        say("Keep this token, as GYOJI_LADDER_TOKEN. It cannot be shown again.");
        print(account["token"].as_str().context("the ladder gave no token")?)
    }
}

/// Upload a bot, or its next version, and wait for its trial
#[derive(Args)]
#[command(after_help = "\
Exit status: 0 admitted, 1 not admitted, 2 could not upload.

Examples:
  gyoji-ladder upload raider.py --server https://ladder.example
  gyoji-ladder upload mybot/ --game landwars --command 'node main.js'")]
pub struct Upload {
    /// A script, a .zip, .tar or .tar.gz, or a folder, whose hidden files are left out
    path: PathBuf,
    /// The ladder's address
    #[arg(long, value_name = "URL", env = "GYOJI_LADDER", value_parser = client::address)]
    server: Url,
    /// From signing up, or from your account's page
    #[arg(long, value_name = "TOKEN", env = "GYOJI_LADDER_TOKEN", hide_env_values = true)]
    token: String,
    /// The bot's name [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// As the ladder names it [default: that of the bot's earlier versions, or the ladder's first]
    #[arg(long)]
    game: Option<String>,
    /// How to start it. A lone .py or .js file needs none, nor does a bot.py or main.py
    /// [default: the last version's, if it fits]
    #[arg(long)]
    command: Option<String>,
    /// In a game that has races, human or orc [default: the last version's, or human]
    #[arg(long)]
    race: Option<String>,
    /// Do not wait for the trial
    #[arg(long)]
    no_wait: bool,
    /// Print the version as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folder: TicketFolder,
}

#[derive(Deserialize)]
struct Version {
    name: String,
    number: u32,
    state: State,
    trial: i64,
    command: Vec<String>,
    refusal: Option<String>,
    receipt: Option<Signed>,
}

impl Upload {
    pub async fn run(self) -> Result<ExitCode> {
        let (file, bytes) =
            read(&self.path).with_context(|| format!("cannot upload {}", self.path.display()))?;
        let bot = tidy_name(self.name.as_deref().or(file.split('.').next()).unwrap_or_default());
        let bot = bot.context("--name gives the bot a name")?;
        let server = Server::new(self.server, Some(self.token))?;
        let me: Value = server.get("/me").await?;
        let newest = me["bots"].as_array().into_iter().flatten().find(|it| it["bot"] == bot);
        let newest = newest.and_then(|it| it["number"].as_u64()).unwrap_or_default();
        let bot = format!("{}/{bot}", me["name"].as_str().unwrap_or_default());
        let path = format!("/bots/{bot}");
        let nonce = OwnNonce::make(&server, &self.folder, bot).await?;
        let form = || {
            let form = nonce.iter().fold(Form::new(), |form, nonce| {
                let offer = nonce.offer.receipts.to_string();
                form.text("nonce", nonce.value.to_string()).text("offer", offer)
            });
            form.percent_encode_noop()
                .text("game", self.game.clone().unwrap_or_default())
                .text("command", self.command.clone().unwrap_or_default())
                .text("race", self.race.clone().unwrap_or_default())
                .part("file", Part::bytes(bytes.clone()).file_name(file.clone()))
        };
        let mut answer: Value =
            server.create(|| server.request(Method::POST, &path).multipart(form())).await?;
        let mut version = Version::deserialize(&answer)?;
        if let Some(nonce) = &nonce {
            let is_new = u64::from(version.number) > newest;
            nonce.keep_receipt(&version.name, version.receipt.as_ref(), is_new)?;
        }
        let path = format!("{path}/{}", version.number);
        let news =
            if version.state == State::Trial { "is on trial" } else { "was uploaded already" };
        say(format!("{} {news}: {}{}", version.name, server.address, &path[1..]));
        while version.state == State::Trial && !self.no_wait {
            tokio::time::sleep(BETWEEN_LOOKS).await;
            answer = server.get(&path).await?;
            version = Version::deserialize(&answer)?;
        }
        if version.refusal.is_some() {
            let seats: Vec<Remarks> = server
                .get(&format!("/matches/{}/remarks", version.trial))
                .await
                .unwrap_or_default();
            say(format!("  Its start command: {}", version.command.join(" ")));
            for Remarks { report, referee } in seats.iter().take(1) {
                report.stderr.lines().for_each(|line| say(format!("  | {line}")));
                referee.iter().for_each(|line| say(format!("  The referee: {line}")));
            }
        }
        match &version.refusal {
            _ if self.json => print(gyoji::json_line(&answer)?)?,
            Some(why) => print(format!("{} is not admitted: {why}.", version.name))?,
            None if self.no_wait => {}
            None => print(format!("{} is admitted.", version.name))?,
        }
        Ok(ExitCode::from(u8::from(version.refusal.is_some())))
    }
}

/// The name to upload it under, and its bytes.
fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let whole = path.canonicalize()?;
    let name = whole.file_name().context("it has no name")?.to_string_lossy();
    let too_large = || format!("an upload holds up to {} MiB", UPLOAD_BYTES_MAX >> 20);
    if !whole.is_dir() {
        ensure!(fs::metadata(&whole)?.len() <= UPLOAD_BYTES_MAX as u64, too_large());
        return Ok((name.into(), fs::read(&whole)?));
    }
    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), Default::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.follow_symlinks(false);
    let is_wanted = |name: &[u8]| !name.starts_with(b".") && name != b"__pycache__";
    let entries = WalkDir::new(&whole).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| is_wanted(entry.file_name().as_encoded_bytes())) {
        let path = entry?.into_path();
        archive.append_path_with_name(&path, path.strip_prefix(&whole)?)?;
        ensure!(archive.get_ref().get_ref().len() <= UPLOAD_BYTES_MAX, too_large());
    }
    Ok((format!("{name}.tar.gz"), archive.into_inner()?.finish()?))
}

//! A kind of player, as a user names it: `bot:sniper`, `model:openai/NAME`, `exec:./bot`, `remote`.

use std::{fmt, path::Path, str::FromStr};

use gyoji_core::{Kind, Signer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Spec {
    /// A built-in bot of the game that is played.
    Bot(String),
    Model {
        provider: String,
        model: String,
    },
    /// A program and its arguments.
    Exec(Vec<String>),
    Remote,
    /// `remote:KEY`. A roster makes it a [`Spec::Remote`] with a key, so no entrant has this.
    RemoteWithKey(Signer),
    Human,
}

/// A player's public key, as `gyoji key` prints it.
pub fn read_key(text: &str) -> Result<Signer, String> {
    let key = text.trim().to_ascii_lowercase().parse();
    key.map_err(|_| "a seat's key is the 64 hex digits that `gyoji key` prints".into())
}

/// The file and the function that `python -m gyoji seat FILE:FUNCTION` names, whatever starts Python.
pub fn python_function(words: &[String]) -> Option<(&str, &str)> {
    words.windows(4).find(|words| words[..3] == ["-m", "gyoji", "seat"])?[3].rsplit_once(':')
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(spec: &str) -> Result<Self, String> {
        let (kind, rest) = spec.split_once(':').unwrap_or((spec, ""));
        match (kind.trim().to_ascii_lowercase().as_str(), rest.trim()) {
            ("bot", name) => Ok(Self::Bot(name.to_ascii_lowercase())),
            ("model", name) => match name.split_once('/') {
                Some((provider, model)) if !model.trim().is_empty() => Ok(Self::Model {
                    provider: provider.trim().to_ascii_lowercase(),
                    model: model.trim().into(),
                }),
                _ => Err("a model is named as model:PROVIDER/MODEL".into()),
            },
            ("exec", command) => {
                let words = shlex::split(command).filter(|words| !words.is_empty());
                words
                    .map(Self::Exec)
                    .ok_or_else(|| "exec: needs a command, with its quotes closed".into())
            }
            ("remote", "") => Ok(Self::Remote),
            ("remote", key) => read_key(key).map(Self::RemoteWithKey),
            ("human", "") => Ok(Self::Human),
            _ => Err(format!(
                "\"{spec}\" is no player: one is bot:NAME, model:PROVIDER/MODEL, exec:COMMAND, remote or human"
            )),
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(bot) => write!(f, "bot:{bot}"),
            Self::Model { provider, model } => write!(f, "model:{provider}/{model}"),
            Self::Exec(words) => write!(
                f,
                "exec:{}",
                shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
            ),
            Self::Remote => f.write_str("remote"),
            Self::RemoteWithKey(key) => write!(f, "remote:{key}"),
            Self::Human => f.write_str("human"),
        }
    }
}

impl TryFrom<String> for Spec {
    type Error = String;

    fn try_from(spec: String) -> Result<Self, String> {
        spec.parse()
    }
}

impl From<Spec> for String {
    fn from(spec: Spec) -> Self {
        spec.to_string()
    }
}

impl Spec {
    /// The name of the built-in bot that it is, if it is one.
    pub fn bot(&self) -> Option<&str> {
        if let Self::Bot(name) = self { Some(name) } else { None }
    }

    pub fn usual_kind(&self) -> Kind {
        match self {
            Self::Model { .. } => Kind::Model,
            Self::Human => Kind::Human,
            _ => Kind::Bot,
        }
    }

    /// A name is public, so a program's is never taken from its options, which may hold a secret.
    pub fn usual_name(&self) -> String {
        let name = match self {
            Self::Bot(bot) => bot,
            Self::Model { model, .. } => model,
            Self::Exec(words) if let Some((_, function)) = python_function(words) => function,
            Self::Exec(words) => {
                let is_sdk = words.get(1..4).is_some_and(|words| words == ["-m", "gyoji", "run"]);
                let script = words
                    .get(if is_sdk { 4 } else { 1 })
                    .filter(|word| !word.contains(['=', ':']))
                    .map(Path::new)
                    .filter(|word| word.extension().is_some());
                script
                    .unwrap_or(Path::new(&words[0]))
                    .file_stem()
                    .and_then(|stem| stem.to_str())
                    .unwrap_or("program")
            }
            Self::Remote | Self::RemoteWithKey(_) => "remote",
            Self::Human => "human",
        };
        // With room for a number, should two players have it.
        name.chars().take(58).collect()
    }
}

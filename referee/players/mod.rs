//! Everything that can take a seat, behind one interface.

mod entrant;
mod environment;
mod fingerprint;
pub mod model;
pub mod process;
mod process_group;
mod program;
mod program_files;
mod question;
mod remote;
mod silence;
mod spec;
mod switchboard;
mod wire;

use std::{net::SocketAddr, path::PathBuf};

use anyhow::{Context, Result, bail};
use gyoji_core::{Finish, Reply, Usage};
use serde::{Deserialize, Serialize};
use tokio::sync::OnceCell;

use crate::say::say;
pub use entrant::Entrant;
pub use environment::{PassEnv, VariableName};
pub use fingerprint::Fingerprint;
use model::Model;
use process::Launcher;
use program::Program;
pub use question::{Question, Topic};
use remote::Remote;
pub use silence::{Setback, Silence};
pub use spec::{NARRATOR, Spec, list_bots};
pub use switchboard::{Extension, Switchboard, USUAL_PORT};

pub struct Player {
    pub entrant: Entrant,
    /// Whether it has replied since the referee started, which shows that its key is good.
    pub has_replied: bool,
    mind: Mind,
}

enum Mind {
    Bot,
    Model(Box<Model>),
    Program(Box<Program>),
    Remote(Remote),
}

impl Player {
    pub async fn ask(&mut self, question: &Question<'_>) -> Result<Reply, Silence> {
        let name = self.entrant.name.clone();
        self.ask_telling(question, &|setback| say(format!("  {name}: {setback}"))).await
    }

    /// Prints nothing. `tell` learns of each failure after which the player is still waited for.
    pub async fn ask_telling(
        &mut self,
        question: &Question<'_>,
        tell: &(dyn Fn(&Setback) + Sync),
    ) -> Result<Reply, Silence> {
        let Question { topic, deadline, seed, .. } = question;
        let reply = match &mut self.mind {
            Mind::Bot => Ok(Reply::new(
                topic.answer_of_bot(&self.entrant.player, seed),
                Finish::Complete,
                Usage::default(),
            )),
            Mind::Model(model) => model.ask(topic.prompt(), topic.schema(), *deadline, tell).await,
            Mind::Program(program) => program.ask(question).await,
            Mind::Remote(remote) => remote.ask(question, tell).await,
        };
        self.has_replied |= reply.is_ok();
        reply
    }
}

/// Where players are found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Venue {
    /// Programs run in this folder.
    pub folder: PathBuf,
    /// Remote players connect to this address.
    pub listen: Option<SocketAddr>,
    /// Names the game or season. Tokens are derived from it, so that they outlast a restart.
    pub realm: String,
    /// Every program is given these, beside those that its own seat names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pass_env: Vec<VariableName>,
}

/// Makes players of entrants.
pub struct Lobby {
    pub venue: Venue,
    switchboard: OnceCell<Switchboard<Remote>>,
}

impl Lobby {
    pub fn new(venue: Venue) -> Self {
        Self { venue, switchboard: OnceCell::new() }
    }

    /// Asks the player nothing, but fails if it plainly cannot play.
    pub async fn admit(&self, entrant: &Entrant) -> Result<Player> {
        self.connect(entrant, false).await
    }

    async fn connect(&self, entrant: &Entrant, is_incognito: bool) -> Result<Player> {
        let Entrant { name, player, options, .. } = entrant;
        let mind = async {
            anyhow::Ok(match player {
                Spec::Bot(_) => Mind::Bot,
                Spec::Human => bail!("a person plays only by `gyoji play`"),
                Spec::Model { provider, model } => {
                    Mind::Model(Box::new(Model::new(provider, model, options)?))
                }
                Spec::Exec(words) => {
                    let mut launcher = Launcher::new(entrant, words, &self.venue)?;
                    launcher.shows_errors = !is_incognito;
                    Mind::Program(Box::new(Program::start(launcher).await?))
                }
                Spec::Remote => {
                    let open = || Switchboard::open(&self.venue);
                    let switchboard = self.switchboard.get_or_try_init(open).await?;
                    Mind::Remote(switchboard.seat(name, Remote::default(), is_incognito)?)
                }
            })
        };
        let mind = mind.await.with_context(|| format!("{name} cannot play"))?;
        Ok(Player { entrant: entrant.clone(), has_replied: false, mind })
    }

    /// People are passed over: they are no [`Player`], since they are shown a game all along.
    pub async fn admit_all(&self, entrants: &[Entrant]) -> Result<Vec<Player>> {
        let (people, others): (Vec<_>, Vec<_>) =
            entrants.iter().partition(|entrant| entrant.player == Spec::Human);
        let is_incognito = !people.is_empty();
        if is_incognito && others.iter().any(|entrant| matches!(entrant.player, Spec::Exec(_))) {
            say(
                "Programs' standard error is hidden while a person plays, since it could give away a role. `gyoji check` shows it.",
            );
        }
        let players = others.into_iter().map(|entrant| self.connect(entrant, is_incognito));
        futures_util::future::try_join_all(players).await
    }
}

//! The seats that a game offers, and who may take them.

use anyhow::{Result, bail, ensure};
use gyoji_core::GameInfo;

use crate::players::Spec;

pub struct Places {
    /// As a message names it.
    pub game: &'static str,
    /// For each seat but a narrator's, who takes it if nobody is named.
    pub stand_ins: Vec<Spec>,
    /// Set if a narrator has a seat after those. It is the bot that narrates if nobody is named.
    pub narrator: Option<&'static str>,
    /// Those that a player may choose from.
    pub races: Vec<&'static str>,
    /// Those that a roster may choose from, the usual one first. Empty if the game has no choice.
    pub views: Vec<&'static str>,
    /// Whether more may be named than there are seats, to take their turns.
    pub is_open_ended: bool,
    pub briefing: String,
    pub bots: Vec<String>,
    /// Why a person cannot take a seat, unless one can.
    pub no_people: Option<&'static str>,
    /// Why a program cannot be given instructions, unless one can.
    pub no_instructed_programs: Option<&'static str>,
}

impl Places {
    pub fn of(game: &GameInfo) -> Self {
        Self {
            game: game.title,
            stand_ins: game.stand_ins.iter().map(|&bot| Spec::Bot(bot.into())).collect(),
            narrator: None,
            races: Vec::new(),
            views: Vec::new(),
            is_open_ended: false,
            briefing: game.briefing.into(),
            bots: game.bots.iter().map(|&bot| bot.into()).collect(),
            no_people: Some("a person plays this game through a remote seat"),
            no_instructed_programs: None,
        }
    }

    pub fn seats(&self) -> usize {
        self.stand_ins.len() + usize::from(self.narrator.is_some())
    }

    pub fn check_player(&self, player: &Spec, race: Option<&str>) -> Result<()> {
        if let Some(race) = race {
            ensure!(!self.races.is_empty(), "{} has no `race`", self.game);
            ensure!(self.races.contains(&race), "a race is {}", self.races.join(" or "));
        }
        match (player, self.no_people) {
            (Spec::Bot(name), _) if !self.bots.contains(name) => {
                let bots = Vec::from_iter(self.bots.iter().map(|name| format!("bot:{name}")));
                bail!("{player} cannot take this seat: the bots are {}", bots.join(", "))
            }
            (Spec::Human, Some(why)) => bail!(why),
            _ => Ok(()),
        }
    }

    pub fn check_instructed(&self, player: &Spec) -> Result<()> {
        match (player, self.no_instructed_programs) {
            (Spec::Bot(_) | Spec::Human, _) => {
                bail!("{player} is sent no prompt, so it cannot have `instructions`")
            }
            (Spec::Model { .. }, _) | (_, None) => Ok(()),
            (_, Some(why)) => bail!("{why}, so only a `model:` seat can have `instructions`"),
        }
    }

    /// The view of this name, unless it is the usual one.
    pub fn view_named(&self, name: &str) -> Result<Option<&'static str>> {
        ensure!(!self.views.is_empty(), "this game has no `view`");
        let Some(at) = self.views.iter().position(|view| view.eq_ignore_ascii_case(name)) else {
            bail!("a view is {}", self.views.join(" or "));
        };
        Ok((at > 0).then(|| self.views[at]))
    }

    pub fn check_narrator(&self, narrator: &Spec) -> Result<()> {
        let Some(bot) = self.narrator else { bail!("{} has no narrator", self.game) };
        ensure!(
            *narrator != Spec::Human && narrator.bot().is_none_or(|name| name == bot),
            "a narrator is model:PROVIDER/MODEL, exec:COMMAND, remote or bot:{bot}"
        );
        Ok(())
    }
}

use std::{collections::BTreeSet, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use serde_json::{Value, json};

use crate::{
    budget::{Account, Budget, ChargeBook},
    join::{self, Client},
    money::{Money, Spending},
    places::Places,
    play::Ledger,
    players::{Lobby, PassEnv, Spec, check_prices},
    registry::registry,
    roster::Roster,
    secrets,
};

/// Take a remote seat of another's game, with your own player and keys, and sign its moves
///
/// It connects again if the line drops, and plays on through a league or a season. The referee must
/// name your public key, which `gyoji key` prints, or the seat is played unsigned.
#[derive(Args)]
#[command(group(ArgGroup::new("player").required(true)), after_help = "\
Exit status: 0 the games are over, 2 could not run or lost the seat, 3 paused, by you, the spending cap or a provider.

Examples:
  gyoji join 'ws://host:8128/seat?token=…' --seat bot:sniper
  gyoji join 'ws://host:8128/seat?token=…' --seat model:openai/NAME
  gyoji join 'ws://host:8128/seat?token=…' --roster mine.toml --spending-cap 5")]
pub struct Join {
    #[command(flatten)]
    options: join::Options,
    /// Your player: bot:NAME, model:PROVIDER/MODEL, exec:COMMAND, human, or remote for one that connects to you
    #[arg(long, value_name = "SPEC", group = "player")]
    seat: Option<Spec>,
    /// A TOML file that has your player among its seats, with its options
    #[arg(long, value_name = "FILE", group = "player")]
    roster: Option<PathBuf>,
    /// Which of the roster's players, if it has several
    #[arg(long, requires = "roster")]
    name: Option<String>,
    /// Pause once this much is spent on this seat, through restarts too, by the roster's prices
    #[arg(long, value_name = "AMOUNT")]
    spending_cap: Option<Money>,
    #[command(flatten)]
    pass_env: PassEnv,
}

impl Join {
    pub fn run(self) -> Result<()> {
        let roster = Roster::at(self.roster.as_deref(), self.seat.as_slice(), None, &any_game()?)?;
        let roster = roster.passing(&self.pass_env);
        let entrant = match (&self.name, &roster.seats[..]) {
            (None, [only]) => Some(only),
            (name, _) => roster.everyone().find(|entrant| Some(&entrant.name) == name.as_ref()),
        };
        let entrant = entrant.context("say with --name which of the roster's players joins")?;
        ensure!(
            entrant.instructions.is_none(),
            "a seat's `instructions` are part of the log, so they go in the referee's roster"
        );
        let cap = self.spending_cap.or(roster.settings.spending_cap);
        check_prices(cap, [entrant])?;
        let client = Client::new(self.options)?;
        let ledger = entrant.is_model().then(|| ledger_of(&client)).transpose()?;
        let budget = &match &ledger {
            Some(ledger) => ledger.budget(cap)?,
            None => Budget::new(None, Spending::default()),
        };
        let account = Account { budget, book: ledger.as_ref().map(|it| it as &dyn ChargeBook) };
        let lobby = Lobby::new(roster.venue(client.name()), false);
        let played = super::block_on(join::player::play(&client, entrant, &lobby, account));
        played.map_err(|error| budget.update_pause(error))
    }
}

/// The game is not known until the referee asks.
fn any_game() -> Result<Places> {
    let first = registry().iter().next().context("this build has no game")?;
    let bots = BTreeSet::from_iter(registry().iter().flat_map(|rules| rules.info().bots.clone()));
    Ok(Places {
        game: "a seat that is joined",
        stand_ins: Vec::new(),
        is_open_ended: true,
        bots: bots.into_iter().map(Into::into).collect(),
        no_people: None,
        ..Places::of(first.info())
    })
}

fn ledger_of(client: &Client) -> Result<Ledger> {
    let path = secrets::data_folder()?.join("spent").join(client.name() + ".ledger");
    if path.exists() {
        let opened = Ledger::open::<Value, Value>(&path);
        return Ok(opened.context("another client of this seat may be running")?.0);
    }
    Ledger::create(&path, &json!({}))
}

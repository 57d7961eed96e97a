//! An episode of any game, as a Python class.

use std::sync::Mutex;

use gyoji_core::{Finish, Instructions, Kind, Meta, Player, Prompt, Reply, Seed, Usage};
use gyoji_games::{EpisodeConfig, Observer};
use pyo3::{
    exceptions::PyValueError,
    intern,
    prelude::*,
    types::{PyDict, PyString},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{action::reply_text, to_python::to_python};

pyo3::import_exception!(gyoji._command, Error);

/// What `gyoji start` prints.
#[derive(Deserialize)]
struct Config {
    game: String,
    start: Value,
    briefing: String,
    seats: Vec<Seat>,
}

#[derive(Deserialize)]
struct Seat {
    name: String,
    kind: Kind,
    notes: Map<String, Value>,
    bot: Option<String>,
    instructions: Option<String>,
}

struct PythonValues;

impl Observer for PythonValues {
    type Output = PyResult<Py<PyAny>>;

    fn convert(observation: &impl Serialize) -> Self::Output {
        Python::attach(|py| to_python(py, observation))
    }
}

type Inner = dyn gyoji_games::Episode<PythonValues>;

#[pyclass(module = "gyoji._native")]
pub struct Episode {
    /// It is never locked: PyO3 lends the episode to one call at a time, but wants it to be `Sync`.
    inner: Mutex<Box<Inner>>,
    config: String,
    /// `None` until it is reset.
    seed: Option<Seed>,
    /// Of the latest prompt. Most prompts have the same, and so share one string.
    system: Option<Py<PyString>>,
}

fn unreadable(error: serde_json::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

impl Episode {
    fn inner(&mut self) -> &mut Inner {
        &mut **self.inner.get_mut().expect("it is never locked")
    }
}

#[pymethods]
impl Episode {
    #[new]
    fn new(config: String) -> PyResult<Self> {
        let Config { game, start, briefing, seats } =
            serde_json::from_str(&config).map_err(unreadable)?;
        let player = |seat: &Seat| Player {
            meta: Some(Meta::new(&seat.notes)),
            ..Player::new(&seat.name, seat.kind)
        };
        let players = seats.iter().map(player).collect();
        let instructions = Instructions::new(seats.iter().map(|seat| seat.instructions.clone()));
        let bots = seats.into_iter().map(|seat| seat.bot).collect();
        let settled = EpisodeConfig { seats: players, bots, start, briefing, instructions };
        let inner = gyoji_games::episode(&game, settled);
        Ok(Self {
            inner: Mutex::new(inner.map_err(Error::new_err)?),
            config,
            seed: None,
            system: None,
        })
    }

    fn is_simultaneous(&mut self) -> bool {
        self.inner().is_simultaneous()
    }

    fn reset(&mut self, seed: [u8; 32]) -> PyResult<()> {
        self.seed = Some(Seed(seed));
        self.inner().reset(Seed(seed)).map_err(Error::new_err)
    }

    fn awaited(&mut self) -> Vec<usize> {
        self.inner().awaited().into()
    }

    fn first_awaited(&mut self) -> Option<usize> {
        self.inner().awaited().first().copied()
    }

    fn view(&mut self, seat: usize) -> PyResult<Py<PyAny>> {
        self.inner().observe(seat).map_err(Error::new_err)?
    }

    fn prompt<'py>(&mut self, py: Python<'py>, seat: usize) -> PyResult<Bound<'py, PyDict>> {
        let prompt = self.inner().prompt(seat);
        let (system, user) =
            prompt.map(|Prompt { system, user }| (system, user)).unwrap_or_default();
        self.system.take_if(|latest| latest.bind(py) != system.as_str());
        let system = self.system.get_or_insert_with(|| PyString::new(py, &system).unbind());
        let dict = PyDict::new(py);
        dict.set_item(intern!(py, "system"), &*system)?;
        dict.set_item(intern!(py, "user"), user)?;
        Ok(dict)
    }

    fn bot_reply(&mut self, seat: usize, bot: &str) -> PyResult<String> {
        let seed = self.seed.unwrap_or(Seed([0; 32]));
        self.inner().bot_reply(seat, bot, &seed).map_err(Error::new_err)
    }

    fn random_reply(&mut self, seat: usize, dice: u64) -> PyResult<String> {
        if !self.inner().awaited().contains(&seat) {
            return Ok(String::new());
        }
        let mut seed = Seed([0; 32]);
        seed.0[..8].copy_from_slice(&dice.to_le_bytes());
        self.inner().bot_reply(seat, "random", &seed).map_err(Error::new_err)
    }

    fn step(&mut self, seat: usize, action: &Bound<'_, PyAny>) -> PyResult<Option<(String, bool)>> {
        let reply = Reply::new(reply_text(action)?, Finish::Complete, Usage::default());
        let rejected = self.inner().step(seat, reply).map_err(Error::new_err)?;
        Ok(rejected.map(|rejected| (rejected.words, rejected.falls_back)))
    }

    fn ending(&mut self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        to_python(py, &self.inner().ending())
    }

    fn render(&mut self) -> PyResult<String> {
        self.inner().render().map_err(Error::new_err)
    }

    fn record(&mut self, salts: [u8; 32], is_seeded: bool) -> PyResult<String> {
        self.inner().record(&Seed(salts), is_seeded).map_err(Error::new_err)
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.config,)
    }

    /// A copy plays the replies again.
    fn __getstate__(&mut self) -> PyResult<String> {
        serde_json::to_string(&(self.seed, self.inner().replies())).map_err(unreadable)
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        let (seed, replies): (Option<Seed>, Vec<(usize, Reply)>) =
            serde_json::from_str(state).map_err(unreadable)?;
        seed.map_or(Ok(()), |seed| self.reset(seed.0))?;
        for (seat, reply) in replies {
            self.inner().step(seat, reply).map_err(Error::new_err)?;
        }
        Ok(())
    }
}

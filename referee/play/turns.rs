//! The loop of every game of turns. The rules say whom to ask, and what becomes of each reply.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures_util::{StreamExt, stream::FuturesUnordered};
use gyoji_core::{Digest, Finish, GameInfo, Meta, REPLY_BYTES_MAX, Reply, Usage};
use gyoji_games::{Closing, Played, Submitted, TurnState};
use serde_json::{Map, json};
use tokio::time::{Instant, sleep_until};

use super::{
    Event, GameConfig, GameContext, NextQuestion, Presenter,
    allowance::{self, Allowance},
    answerers::Answerers,
    entry::Entry,
    journal::Journal,
    presenter::describe,
    seals::GameSeals,
    stop::stop_for,
};
use crate::{
    budget::{Account, Paused, prefer_failure_to_pause},
    clock, logs,
    players::{
        Cause, Player, Question, Setback, Signing, Spec,
        joined::{ToPlayer, question_id},
    },
    secrets,
    terms::{Pace, Terms},
    timetable::{self, Due},
};

/// A referee's downtime is no player's fault: after it, those still to answer get this long, or a
/// whole turn if that is shorter.
const GRACE: Duration = Duration::from_mins(10);

/// A game of turns, as its journal's entries have left it.
pub struct Turns {
    pub state: Box<dyn TurnState>,
    game: &'static GameInfo,
    /// When the game was to begin, if it keeps to a timetable.
    scheduled: Option<SystemTime>,
    /// Of a simultaneous turn that has been opened.
    deadline: Option<SystemTime>,
    allowance: Allowance,
    answerers: Answerers,
    /// The seats whose players have changed, which every later turn notes.
    changed: BTreeSet<usize>,
    /// For each remote seat, what it is still to be told of its replies that are in the journal.
    notices: BTreeMap<usize, Vec<ToPlayer>>,
    /// By turn, counted from 0, why the last player that gave no reply gave none.
    pub silences: BTreeMap<u32, Cause>,
}

/// The times of a simultaneous turn.
#[derive(Clone, Copy)]
struct OpenTurn {
    deadline: Instant,
    /// It is not played before this, even if all have answered.
    closes: Instant,
}

/// What came of an entry.
pub enum Applied {
    /// With the words that tell of it, if another model than before has answered.
    Submitted(Submitted, Option<String>),
    Played(Played),
    Noted,
}

impl Turns {
    pub fn new(state: Box<dyn TurnState>, config: &GameConfig) -> Result<Self> {
        let seats = &config.seats;
        let allowance = Allowance::new(seats.len(), state.turns_max());
        let remote = (0..seats.len()).filter(|&seat| seats[seat].player == Spec::Remote);
        Ok(Self {
            state,
            game: config.rules()?.info(),
            scheduled: config.scheduled,
            deadline: None,
            allowance,
            answerers: Answerers::default(),
            changed: BTreeSet::new(),
            notices: remote.map(|seat| (seat, Vec::new())).collect(),
            silences: BTreeMap::new(),
        })
    }

    pub fn apply(&mut self, entry: Entry) -> Result<Applied> {
        match entry {
            Entry::Amended(_) | Entry::Vacated { .. } | Entry::Charged(_) => {}
            Entry::Changed { seats } => self.changed.extend(seats),
            Entry::Opened { deadline } => self.deadline = Some(deadline),
            Entry::Silent { seat, why, words, cause } => {
                self.silences.extend(cause.map(|cause| (self.state.turns(), cause)));
                self.state.forfeit(seat, why, words);
            }
            Entry::Replied { seat, reply, proof, .. } => {
                ensure!(
                    reply.text.len() <= REPLY_BYTES_MAX,
                    "the journal has a reply that is longer than a log may hold"
                );
                let change = self.answerers.add(seat, &reply);
                let thoughts = allowance::thoughts_size(&reply);
                let asked = self.joined_id(seat).map(|id| (id, Digest::of(reply.text.as_bytes())));
                let submitted = self.state.submit_signed(seat, reply, proof);
                let submitted =
                    submitted.context("the journal has a reply that nobody asked for")?;
                let report = allowance::report_size(submitted.reported.as_deref());
                self.allowance.charge(seat, &submitted.record, report + thoughts);
                if let Some((id, text)) = asked {
                    let rejection = submitted.rejection.clone();
                    let receipt = submitted.receipt.as_deref().cloned();
                    let heard = ToPlayer::Heard { id, text, rejection, receipt };
                    self.notices.entry(seat).or_default().push(heard);
                }
                return Ok(Applied::Submitted(submitted, change));
            }
            Entry::Closed { at, salt, seal } => {
                let closed = humantime::format_rfc3339_seconds(at).to_string();
                let mut notes = Map::from_iter([("closed".into(), closed.into())]);
                if !self.changed.is_empty() {
                    notes.insert(Meta::CHANGED_SEATS.into(), json!(self.changed));
                }
                self.answerers.write(&mut notes);
                self.deadline = None;
                let played = self
                    .state
                    .finish_turn(Closing { seal, ..Closing::new(salt, Meta::new(&notes)) });
                return played.map(Applied::Played).map_err(|fault| anyhow!(fault));
            }
            Entry::Ticked { .. } => bail!("the journal has ticks, in a game of turns"),
        }
        Ok(Applied::Noted)
    }

    /// What a player that has joined calls the question that a remote seat is put just now.
    fn joined_id(&self, seat: usize) -> Option<String> {
        let prompt = self.notices.get(&seat).and_then(|_| self.state.request(seat))?.prompt;
        Some(question_id(Some(&self.state.to_sign(seat)), prompt.hash(), 0))
    }

    fn signing(&self, seat: usize) -> Option<Signing> {
        self.notices.contains_key(&seat).then(|| Signing {
            asked: self.state.to_sign(seat),
            room: self.allowance.text_room(seat, self.state.turns()),
            proof: None,
        })
    }

    fn notify(&mut self, seat: usize, player: &Player) {
        let notices = self.notices.get_mut(&seat).map(std::mem::take);
        notices.iter().flatten().for_each(|notice| player.notify(notice));
    }

    fn record(&mut self, journal: &Journal, mut entry: Entry) -> Result<Applied> {
        // It is cut before it is saved, so that a journal gives one log whatever the allowance is.
        if let Entry::Replied { seat, reply, .. } = &mut entry {
            let turns = self.state.turns();
            self.allowance.fit_report(*seat, turns, reply);
            if reply.text.len() > REPLY_BYTES_MAX || !self.allowance.has_room(*seat, turns, reply) {
                *reply = allowance::cut_off(reply);
            }
        }
        journal.append(&entry)?;
        self.apply(entry)
    }

    /// Writes the log so far. A finished one is left until it has been verified.
    pub fn save(&self, journal: &Journal) -> Result<()> {
        if self.state.is_over() {
            Ok(())
        } else {
            logs::write(&journal.log, self.state.log(), true)
        }
    }

    /// Plays to the end, and gives the log.
    pub async fn play(
        mut self,
        journal: &Journal,
        seals: Option<&GameSeals>,
        context: &mut GameContext<'_>,
    ) -> Result<String> {
        // After a restart, a player may still lack the receipts of the replies that were saved.
        context.players.iter().enumerate().for_each(|(seat, player)| self.notify(seat, player));
        let stop_request = context.presenter.stop_request();
        let play = async {
            while !self.state.is_over() {
                self.play_turn(journal, seals, context).await?;
            }
            Ok(self.state.log().into())
        };
        let played = tokio::select! {
            // An answer that was sent just before the request to stop is saved.
            biased;
            played = play => played,
            () = stop_request => Err(Paused::Left.into()),
        };
        // Whatever went wrong after the game's own code had failed was caused by that.
        played.map_err(|error| self.state.aborted().map_or(error, Into::into))
    }

    async fn play_turn(
        &mut self,
        journal: &Journal,
        seals: Option<&GameSeals>,
        context: &mut GameContext<'_>,
    ) -> Result<()> {
        let GameContext { players, terms, budget, presenter, .. } = context;
        let (account, terms) = (Account { budget, book: Some(journal) }, *terms);
        let mut open_turn = None;
        loop {
            self.state.aborted().map_or(Ok(()), Err)?;
            let (awaited, state) = (&self.state.awaited(), &*self.state);
            let models =
                awaited.iter().map(|&seat| &players[seat].entrant).filter(|it| it.is_model());
            let _reserved = budget.reserve(&Vec::from_iter(models.map(|it| &*it.name))).await;
            presenter
                .before_asking(NextQuestion { awaited, state, players, terms, account })
                .await?;
            if self.state.is_simultaneous() && open_turn.is_none() {
                open_turn = Some(self.open(journal, terms, *presenter)?);
            }
            // People are asked last, since they have no deadline, and the others' would run meanwhile.
            let (people, others): (Vec<usize>, Vec<_>) =
                awaited.iter().partition(|&&seat| players[seat].entrant.player == Spec::Human);
            match (&people[..], &others[..]) {
                ([], []) => break,
                (&[seat, ..], []) => {
                    let reply = presenter.ask_person(seat, &*self.state).await?;
                    self.record(
                        journal,
                        Entry::Replied { seat, reply, abridged: false, proof: None },
                    )?;
                }
                _ => {
                    let deadline =
                        open_turn.map_or(Instant::now() + terms.turn_time, |it| it.deadline);
                    let (turns, presenter) =
                        (RefCell::new(&mut *self), RefCell::new(&mut **presenter));
                    let has_people = players.iter().any(|it| it.entrant.player == Spec::Human);
                    Asking { turns, presenter, journal, account, deadline, has_people }
                        .ask_all(&others, players)
                        .await?;
                }
            }
        }
        // The inputs are closed, so the wait for the seal's round can run within the turn's own time.
        let seal = match seals {
            Some(seals) => seals.seal_turn(&*self.state).await?,
            None => None,
        };
        if let Some(turn) = open_turn.filter(|_| terms.pace == Pace::Clock) {
            sleep_until(turn.closes).await;
        }
        let closed = Entry::Closed { at: clock::now(), salt: secrets::salt()?, seal };
        let Applied::Played(played) = self.record(journal, closed)? else { return Ok(()) };
        self.save(journal)?;
        presenter.turn_played(&*self.state, &played, budget.spent())
    }

    /// Sets the deadline of a simultaneous turn.
    fn open(
        &mut self,
        journal: &Journal,
        terms: Terms,
        presenter: &mut dyn Presenter,
    ) -> Result<OpenTurn> {
        let (now, is_on_clock) = (clock::now(), terms.pace == Pace::Clock);
        let times = self.scheduled.filter(|_| is_on_clock);
        let times = times
            .map(|start| timetable::turn_times(start, self.state.turns(), terms.turn_time, now));
        let time_left = match self.deadline {
            Some(deadline) => {
                let least = if self.state.awaited().is_empty() { Duration::ZERO } else { GRACE };
                deadline.duration_since(now).unwrap_or_default().max(least).min(terms.turn_time)
            }
            None => times.as_ref().map_or(terms.turn_time, |times| times.to_answer),
        };
        let to_close = times.map_or(time_left, |times| times.to_close);
        let latest = now + time_left.max(to_close);
        self.record(journal, Entry::Opened { deadline: now + time_left })?;
        if is_on_clock {
            Due::Turn(if to_close.is_zero() { latest } else { now + to_close }).note(&journal.log);
        }
        presenter.progress(&format!(
            "Turn {} of {} {} {}",
            self.state.turns() + 1,
            self.state.turns_max(),
            match terms.pace {
                Pace::Clock if to_close < time_left => "is late, and closes by",
                Pace::Clock => "closes at",
                Pace::Fast => "closes by",
            },
            humantime::format_rfc3339_seconds(latest)
        ));
        Ok(OpenTurn { deadline: Instant::now() + time_left, closes: Instant::now() + to_close })
    }
}

/// What the seats that are asked at once share.
struct Asking<'a, 'p> {
    turns: RefCell<&'a mut Turns>,
    presenter: RefCell<&'a mut (dyn Presenter + 'p)>,
    journal: &'a Journal,
    account: Account<'a>,
    deadline: Instant,
    has_people: bool,
}

impl Asking<'_, '_> {
    /// If one seat must stop the game, the others' replies are still awaited, since they are paid
    /// for, unless they could not be saved.
    async fn ask_all(&self, awaited: &[usize], players: &mut [Player]) -> Result<()> {
        let seated = players.iter_mut().enumerate().filter(|(seat, _)| awaited.contains(seat));
        let mut asked =
            FuturesUnordered::from_iter(seated.map(|(seat, player)| self.ask_seat(seat, player)));
        let mut stop = None;
        while let Some(ended) = asked.next().await {
            match ended {
                Err(error) if self.journal.is_broken() => return Err(error),
                Err(error) => prefer_failure_to_pause(&mut stop, error),
                Ok(()) => {}
            }
        }
        stop.map_or(Ok(()), Err)
    }

    /// In a simultaneous turn a second try comes at once, without waiting for the other seats.
    async fn ask_seat(&self, seat: usize, player: &mut Player) -> Result<()> {
        let mut deadline = self.deadline;
        loop {
            let entry = self.ask(seat, player, &mut deadline).await?;
            let reply =
                if let Entry::Replied { reply, .. } = &entry { Some(reply.clone()) } else { None };
            let turns = &mut **self.turns.borrow_mut();
            if let Applied::Submitted(Submitted { rejection, .. }, change) =
                turns.record(self.journal, entry)?
                && let Some(reply) = &reply
                && player.entrant.player.bot().is_none()
            {
                let words = &describe(turns.game, reply.usage, rejection.as_deref());
                let event = Event::Replied { reply, is_played: rejection.is_none(), words };
                for event in [event].into_iter().chain(change.as_deref().map(Event::Remark)) {
                    self.presenter.borrow_mut().show(seat, &player.entrant.name, event);
                }
            }
            turns.notify(seat, player);
            if !turns.state.is_simultaneous() || !turns.state.awaited().contains(&seat) {
                return Ok(());
            }
            if player.entrant.is_model() {
                self.account.budget.check()?;
            }
        }
    }

    async fn ask(&self, seat: usize, player: &mut Player, deadline: &mut Instant) -> Result<Entry> {
        let replied = |reply, proof| Entry::Replied { seat, reply, abridged: false, proof };
        let name = &player.entrant.name.clone();
        if let Some(bot) = player.entrant.player.bot() {
            let text = self.turns.borrow().state.bot_reply(seat, bot);
            let text = text.with_context(|| format!("bot:{bot} cannot play this game"))?;
            return Ok(replied(Reply::new(text, Finish::Complete, Usage::default()), None));
        }
        let request =
            &self.turns.borrow().state.request(seat).context("the seat is not awaited")?;
        let show = |event: Event<'_>| self.presenter.borrow_mut().show(seat, name, event);
        let is_secret = self.presenter.borrow().is_asking_in_secret();
        let mut question = Question {
            game: self.turns.borrow().game.name,
            request,
            deadline: *deadline,
            is_practice: false,
            account: self.account,
            may_pause: !is_secret,
            tell: &|setback: &Setback| show(Event::Setback(setback)),
            signing: self.turns.borrow().signing(seat),
        };
        let answer = player.ask(&mut question).await.map_err(|mut error| {
            // The total could tell a person how many models were asked in secret.
            if let (true, Some(Paused::AtCap { spent, .. })) =
                (self.has_people, error.downcast_mut())
            {
                *spent = None;
            }
            error
        })?;
        *deadline = question.deadline;
        match answer {
            Ok(reply) => Ok(replied(reply, question.signing.and_then(|signing| signing.proof))),
            Err(silence) if silence.remedy().is_some() && !is_secret => {
                show(Event::Remark("it cannot be asked, so the game will stop"));
                Err(stop_for(self.journal, seat, player, &silence, self.has_people))
            }
            Err(silence) => {
                show(Event::Silent(&silence));
                Ok(Entry::Silent {
                    seat,
                    why: silence.absence(),
                    cause: Some(silence.cause),
                    words: silence.words,
                })
            }
        }
    }
}

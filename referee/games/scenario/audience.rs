//! The people who hold seats. Each is given their own character's view, and nothing else.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, anyhow};
use futures_util::future::{join_all, select_all, try_join_all};
use gyoji_core::{Pins, Reply, replay, withhold};
use gyoji_games::TypedTurns;
use gyoji_scenario::{Event, Eyes, Play, Setup, Story};

use super::person::{BrowserOptions, DraftFile, Person, PublicSetup, why_not_taken};
use crate::{
    money::Money,
    play::GameRun,
    players::{Cause, Entrant, Setback, Silence, Spec},
};

pub struct Audience {
    /// Each with their seat.
    people: Vec<(usize, Person)>,
    drafts: DraftFile,
}

impl Audience {
    /// The people of a new game.
    pub fn of(
        seats: &[Entrant],
        setup: &Setup,
        log: &Path,
        browser_options: &BrowserOptions,
    ) -> Result<Self> {
        let public_setup = PublicSetup::new(setup, seats, log, browser_options, &[]);
        let audience = Self::seat(seats, browser_options, public_setup, DraftFile::empty(log))?;
        // They are of a game that this one replaces.
        audience.drafts.remove();
        Ok(audience)
    }

    /// The people of an interrupted game, who are shown it again turn by turn. `options` are those
    /// of this `gyoji resume` that the next would need too.
    pub fn resumed(
        run: &GameRun,
        typed: &TypedTurns<Play>,
        log: &Path,
        browser_options: &BrowserOptions,
        options: &[String],
    ) -> Result<Self> {
        let seats = &run.config.seats;
        let public_setup =
            PublicSetup::new(typed.game().setup(), seats, log, browser_options, options);
        let mut audience = Self::seat(seats, browser_options, public_setup, DraftFile::read(log))?;
        if !audience.is_empty() {
            audience.retell(typed, &run.silences());
        }
        Ok(audience)
    }

    fn seat(
        seats: &[Entrant],
        browser_options: &BrowserOptions,
        public_setup: PublicSetup,
        drafts: DraftFile,
    ) -> Result<Self> {
        let people = seats.iter().enumerate().filter(|(_, entrant)| entrant.player == Spec::Human);
        let (places, names): (Vec<_>, Vec<_>) =
            people.map(|(seat, entrant)| (seat, entrant.name.as_str())).unzip();
        let people = Person::seat_all(browser_options, &names, public_setup, &drafts)?;
        Ok(Self { people: places.into_iter().zip(people).collect(), drafts })
    }

    fn retell(
        &mut self,
        TypedTurns { recorder, turn, .. }: &TypedTurns<Play>,
        silences: &BTreeMap<u32, Cause>,
    ) {
        let turn = &turn.turn;
        let replay = replay::<Play>(recorder.log().as_bytes(), &Pins::default());
        let Some(story) = Story::new(&replay) else { return };
        let game = recorder.game();
        for (seat, person) in &mut self.people {
            let Some(who) = game.setup().character(*seat) else { continue };
            for (played, chapter) in story.chapters.iter().enumerate() {
                person.show(&story.view(played, Eyes::Character(who)));
                if story.events(chapter).iter().any(|told| told.event == Event::NotTaken) {
                    let (transcript, language) =
                        (chapter.transcript.as_ref(), game.scenario().language);
                    let silence = silences.get(&(played as u32)).copied();
                    person.tell(&why_not_taken(&chapter.inputs, transcript, silence, language));
                }
            }
            // This comes first so that a new day's heading is above what has been said on it.
            person.show(&game.view(Some(who), &[]));
            person.show(&turn.view(game, Some(who)));
            let last = story.chapters.last().map_or(&[][..], |chapter| &chapter.inputs.moves);
            let [last, pending] = [last, turn.moves()]
                .map(|moves| moves.iter().find(|one| one.who == who).map(|one| &one.act));
            person.resume(last, pending);
        }
    }

    /// Comes true once anyone asks to stop, whoever's turn it is.
    pub fn leaving(&self) -> impl Future<Output = ()> + use<> {
        let people =
            Vec::from_iter(self.people.iter().map(|(_, person)| Box::pin(person.leaving())));
        async {
            if people.is_empty() {
                std::future::pending::<()>().await;
            }
            select_all(people).await;
        }
    }

    /// The game has stopped for this reason, and is saved.
    pub async fn dismiss(&self, why: &anyhow::Error, spent: Money) {
        join_all(self.people.iter().map(|(_, person)| person.dismiss(why, spent))).await;
    }

    pub fn is_empty(&self) -> bool {
        self.people.is_empty()
    }

    pub fn show(&mut self, typed: &TypedTurns<Play>) {
        let (game, turn) = (typed.game(), &typed.turn.turn);
        for (seat, person) in &mut self.people {
            person.show(&turn.view(game, game.setup().character(*seat)));
        }
    }

    pub fn tell(&self, note: &str) {
        self.people.iter().for_each(|(_, person)| person.tell(note));
    }

    /// Says why the wait for a character's player, or else for the narrator, is dragging on.
    pub fn tell_setback(&self, who: Option<&str>, setback: &Setback) {
        self.people.iter().for_each(|(_, person)| person.tell_setback(who, setback));
    }

    pub fn end_setback(&self) {
        self.people.iter().for_each(|(_, person)| person.end_setback());
    }

    pub fn tell_silence(&self, who: &str, silence: &Silence) {
        self.people.iter().for_each(|(_, person)| person.tell_silence(who, silence));
    }

    pub async fn ask(&mut self, seat: usize, typed: &TypedTurns<Play>) -> Result<Reply> {
        let person = self.people.iter_mut().find(|(own, _)| *own == seat);
        let (_, person) = person.context("no person has this seat")?;
        let (game, turn) = (typed.game(), &typed.turn.turn);
        let view = turn.view(game, game.setup().character(seat));
        person
            .ask(&view, &|reply| turn.read_act(game, &typed.start.briefings, reply).map(drop))
            .await
    }

    /// Returns once everyone is done with the finished game.
    pub async fn close(self, log: &str) -> Result<()> {
        self.drafts.remove();
        let Some(story) = Story::new(&replay::<Play>(log.as_bytes(), &Pins::default())) else {
            return Ok(());
        };
        let (game, public) =
            (&story.latest, withhold(log.as_bytes()).map_err(|fault| anyhow!(fault))?);
        let partings = self.people.into_iter().map(async |(seat, person)| {
            person
                .close(
                    &game.view(game.setup().character(seat), &[]),
                    public.as_deref().unwrap_or(log),
                )
                .await
        });
        try_join_all(partings).await.map(drop)
    }
}

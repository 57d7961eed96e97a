//! Keeps matches scheduled, and hands each waiting one to whoever plays them. The database is the
//! only record of what is waiting, so a server that starts again simply hands them over again.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use anyhow::Result;
use futures_util::{StreamExt, stream::FuturesUnordered};
use gyoji::say;
use tokio::{
    sync::Semaphore,
    time::{interval, sleep},
};

use crate::{
    job::Ending,
    ladder::Ladder,
    play::{Code, Machine},
    store::Shelf,
    temporal::Queue,
};

/// So long passes before matches that could not be played are tried again.
const SET_ASIDE: Duration = Duration::from_hours(1);
/// The operator's commands change the database from outside.
const BETWEEN_LOOKS: Duration = Duration::from_secs(30);
const LOCAL_TRIES: u32 = 3;
const LOCAL_PAUSE: Duration = Duration::from_secs(2);

pub enum Players {
    Here { machine: Machine, slots: Semaphore },
    Temporal(Box<Queue>),
}

impl Players {
    async fn see_through(&self, ladder: &Arc<Ladder>, id: i64) -> Result<()> {
        match self {
            Self::Temporal(queue) => queue.see_through(id).await,
            Self::Here { machine, slots } => {
                let _slot = slots.acquire().await?;
                for _ in 1..LOCAL_TRIES {
                    match play_here(ladder, machine, id).await {
                        Ok(()) => return Ok(()),
                        Err(fault) => say(format!("Match {id} will be tried again: {fault:#}")),
                    }
                    sleep(LOCAL_PAUSE).await;
                }
                play_here(ladder, machine, id).await
            }
        }
    }
}

async fn play_here(ladder: &Arc<Ladder>, machine: &Machine, id: i64) -> Result<()> {
    let Some(job) = ladder.with(move |store| store.job(id)).await? else { return Ok(()) };
    let programs = job.seats.iter().filter_map(|seat| seat.player.program());
    let code = programs.map(|it| Ok((it.code, ladder.files.read(Shelf::Code, it.code)?)));
    match machine.play(&job, code.collect::<Result<Code>>()?).await? {
        Ending::Played(delivery) => ladder.take_in(id, delivery).await.map(drop),
        Ending::Aborted(reason) => ladder.void(id, reason).await,
    }
}

/// Never returns. `queue` is how many rated matches are to be waiting or in play.
pub async fn run(ladder: Arc<Ladder>, players: Players, queue: u32) {
    let (players, mut in_hand, mut handed) =
        (Arc::new(players), FuturesUnordered::new(), BTreeSet::new());
    let mut second_chances = interval(SET_ASIDE);
    loop {
        let terms = ladder.terms.clone();
        let waiting = ladder.with(move |store| store.top_up(&terms, queue)).await;
        for id in reported(waiting).unwrap_or_default().into_iter().filter(|&id| handed.insert(id))
        {
            let (ladder, players) = (ladder.clone(), players.clone());
            let task = tokio::spawn(async move {
                if let Err(fault) = players.see_through(&ladder, id).await {
                    say(format!("Match {id} is set aside, to be tried within the hour: {fault:#}"));
                    reported(ladder.with(move |store| store.set_aside(id)).await);
                }
            });
            in_hand.push(async move { (task.await, id).1 });
        }
        tokio::select! {
            Some(id) = in_hand.next() => { handed.remove(&id); }
            _ = second_chances.tick() => { reported(ladder.with(|store| store.take_up_failed()).await); }
            () = ladder.news.notified() => {}
            () = sleep(BETWEEN_LOOKS) => {}
        }
    }
}

/// A full disk should not end the server, which can still show what it has.
fn reported<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|fault| say(format!("Matches cannot be scheduled: {fault:#}"))).ok()
}

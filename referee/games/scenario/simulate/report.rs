//! A tally as figures, for a script or for a terminal.

use std::{collections::BTreeSet, fmt};

use gyoji_core::{count, excerpt};
use gyoji_scenario::{
    Mode, Setup,
    bots::Bot,
    model::{Goal, title_or},
};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Course, Fortune, Tally};
use gyoji_research::wilson_interval;

/// With fewer, that most of them went one way says little.
const GAMES_TO_JUDGE: u64 = 30;

#[derive(Serialize)]
pub struct Balance {
    title: String,
    mode: Mode,
    games: u64,
    /// Every goal that the mode can reach, then running out of turns, if any game did.
    endings: Vec<Ending>,
    roles: Vec<Standing>,
    seats: Vec<Standing>,
    turns: Length,
    by_counts: Vec<ByCounts>,
    by_first_dead: Vec<ByFirstDead>,
}

#[derive(Serialize)]
struct Ending {
    goal: Option<String>,
    title: String,
    games: u64,
    share: f64,
    share_95: [f64; 2],
    #[serde(skip)]
    is_personal: bool,
}

#[derive(Serialize)]
struct Standing {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<&'static str>,
    wins: u64,
    win_rate: f64,
    win_rate_95: [f64; 2],
    survival_rate: f64,
}

#[derive(Serialize)]
struct Length {
    least: u32,
    mean: f64,
    most: u32,
}

/// Here and below, `endings` are numbers of games, in the order of [`Balance::endings`].
#[derive(Serialize)]
struct ByCounts {
    counts: u32,
    endings: Vec<u64>,
}

#[derive(Serialize)]
struct ByFirstDead {
    role: String,
    endings: Vec<u64>,
    /// Those of them that came at the very next count.
    endings_at_next_count: Vec<u64>,
    /// The games that outlasted it.
    longer: u64,
}

impl Tally {
    fn games(&self, is_meant: impl Fn(&Course) -> bool) -> u64 {
        self.courses.iter().filter(|(course, _)| is_meant(course)).map(|(_, games)| games).sum()
    }

    fn endings(&self, Setup { scenario, mode, .. }: &Setup) -> Vec<Ending> {
        let (all, mut seen) = (self.games(|_| true) as f64, BTreeSet::new());
        let goals = scenario.goals.iter().filter(|it| *mode == Mode::Narrated || !it.is_personal());
        let goals = goals.filter(|goal| seen.insert(&goal.id)).map(Some).chain([None]);
        let endings = goals.map(|goal| {
            let id = goal.map(|goal| goal.id.clone());
            let games = self.games(|course| course.goal == id);
            Ending {
                goal: id,
                title: goal.map_or("(out of turns)", |it| title_or(&it.title, &it.id)).into(),
                games,
                share: games as f64 / all,
                share_95: wilson_interval(games as f64 / all, all),
                is_personal: goal.is_some_and(Goal::is_personal),
            }
        });
        endings.filter(|ending| ending.goal.is_some() || ending.games > 0).collect()
    }

    pub fn balance(&self, setup: &Setup, bots: &[Bot]) -> Balance {
        let (scenario, games, endings) =
            (&setup.scenario, self.games(|_| true), self.endings(setup));
        let all = games as f64;
        let standing = |name: &str, bot, Fortune { wins, survivors }, holders: u32| Standing {
            name: name.into(),
            bot,
            wins,
            win_rate: wins as f64 / all,
            win_rate_95: wilson_interval(wins as f64 / all, all),
            survival_rate: survivors as f64 / all / f64::from(holders),
        };
        let pool = || scenario.role_assignment.iter().flat_map(|roles| &roles.pool);
        let roles = pool().filter_map(|(role, &holders)| {
            Some(standing(role, None, *self.roles.get(role)?, holders))
        });
        let seats = bots.iter().enumerate().filter_map(|(seat, bot)| {
            let who = setup.character(seat)?;
            Some(standing(scenario.name_of(who), Some(bot.name()), *self.members.get(who)?, 1))
        });
        let split = |is_meant: &dyn Fn(&Course) -> bool| {
            let games = |ending: &Ending| self.games(|it| it.goal == ending.goal && is_meant(it));
            Vec::from_iter(endings.iter().map(games))
        };
        let by_counts = BTreeSet::from_iter(self.courses.keys().map(|course| course.counts))
            .into_iter()
            .map(|counts| ByCounts { counts, endings: split(&|course| course.counts == counts) });
        let by_first_dead = pool().filter_map(|(role, _)| {
            let is_meant = |course: &Course| course.first_dead.as_ref() == Some(role);
            (self.games(is_meant) > 0).then(|| ByFirstDead {
                role: role.clone(),
                endings: split(&is_meant),
                endings_at_next_count: split(&|course| is_meant(course) && course.counts == 2),
                longer: self.games(|course| is_meant(course) && course.counts > 2),
            })
        });
        let lengths = || self.courses.keys().map(|course| course.turns);
        let turns: u64 = self.courses.iter().map(|(it, games)| u64::from(it.turns) * games).sum();
        Balance {
            title: scenario.title.clone(),
            mode: setup.mode,
            games,
            roles: roles.collect(),
            seats: seats.collect(),
            turns: Length {
                least: lengths().min().unwrap_or_default(),
                mean: turns as f64 / all,
                most: lengths().max().unwrap_or_default(),
            },
            by_counts: by_counts.collect(),
            by_first_dead: by_first_dead.collect(),
            endings,
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn span([low, high]: [f64; 2]) -> String {
    format!("{:.1}–{}", 100.0 * low, percent(high))
}

/// The first column is set to the left, and the others to the right.
fn table(
    f: &mut fmt::Formatter<'_>,
    heads: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    let mut lines = vec![Vec::from_iter(heads.iter().map(|head| excerpt(head)))];
    lines.extend(rows.map(|row| row.iter().map(|cell| excerpt(cell)).collect()));
    if lines.len() == 1 {
        return Ok(());
    }
    let widest = |column: usize| lines.iter().map(|line| line[column].width()).max();
    let widths = Vec::from_iter((0..heads.len()).filter_map(widest));
    for line in &lines {
        let mut cells =
            line.iter().zip(&widths).map(|(it, width)| (it, " ".repeat(width - it.width())));
        cells.next().map_or(Ok(()), |(cell, gap)| write!(f, "\n{cell}{gap}"))?;
        cells.try_for_each(|(cell, gap)| write!(f, "  {gap}{cell}"))?;
    }
    writeln!(f)
}

impl Balance {
    /// Tells of the first deaths after which most games ended one way at the very next count.
    fn traps(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shared = || self.endings.iter().enumerate().filter(|(_, it)| !it.is_personal);
        let played = |row: &ByFirstDead| {
            row.longer + shared().map(|(index, _)| row.endings_at_next_count[index]).sum::<u64>()
        };
        for (index, ending) in shared() {
            let sudden = |row: &ByFirstDead| row.endings_at_next_count[index];
            let rows = || self.by_first_dead.iter().filter(|row| 2 * sudden(row) > played(row));
            let (sudden, played): (u64, u64) = (rows().map(sudden).sum(), rows().map(played).sum());
            if played >= GAMES_TO_JUDGE {
                let roles = Vec::from_iter(rows().map(|row| excerpt(&row.role))).join(" or ");
                let which = if self.mode == Mode::Table { "" } else { " that were played on" };
                writeln!(
                    f,
                    "\nThis board hangs on its first vote. When that killed the {roles},\n\
                     {sudden} of {played} games{which} ended at the very next count, in “{}”.",
                    excerpt(&ending.title),
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = if self.mode == Mode::Table { "at a table of" } else { "narrated and played by" };
        let title = excerpt(title_or(&self.title, "a scenario"));
        writeln!(f, "{} of {title}, {how} built-in bots", count(self.games, "game"))?;
        let Length { least, mean, most } = self.turns;
        writeln!(f, "A game takes {least} to {most} turns, and {mean:.1} on average.")?;
        let endings = self.endings.iter().map(|it| {
            vec![it.title.clone(), it.games.to_string(), percent(it.share), span(it.share_95)]
        });
        table(f, &["ending", "games", "share", "95% interval"], endings)?;
        for (head, standings) in [("role", &self.roles), ("seat", &self.seats)] {
            let rows = standings.iter().map(|it| {
                let name = it.bot.map_or(it.name.clone(), |bot| format!("{} ({bot})", it.name));
                let (rate, survived) = (percent(it.win_rate), percent(it.survival_rate));
                vec![name, it.wins.to_string(), rate, span(it.win_rate_95), survived]
            });
            table(f, &[head, "wins", "rate", "95% interval", "survived"], rows)?;
        }
        let titles = || self.endings.iter().map(|ending| ending.title.as_str());
        let row = |name, games: &[u64]| {
            Vec::from_iter([name].into_iter().chain(games.iter().map(u64::to_string)))
        };
        if self.by_counts.iter().any(|it| it.counts > 0) {
            let heads = Vec::from_iter(["counts, by day or night"].into_iter().chain(titles()));
            table(
                f,
                &heads,
                self.by_counts.iter().map(|it| row(it.counts.to_string(), &it.endings)),
            )?;
        }
        let heads = Vec::from_iter(["died of the first count"].into_iter().chain(titles()));
        table(f, &heads, self.by_first_dead.iter().map(|it| row(it.role.clone(), &it.endings)))?;
        self.traps(f)?;
        if self.endings.iter().any(|ending| ending.is_personal && ending.games > 0) {
            writeln!(
                f,
                "\nThe player's death can stop a game with no winner. --table plays each one out."
            )?;
        }
        Ok(())
    }
}

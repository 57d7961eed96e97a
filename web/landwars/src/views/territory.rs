//! Cells held, turn by turn: one small graph for each seat, so that none needs a colour key.

use gyoji_core::Game;
use gyoji_landwars::{PerSeat, Seat, Story, TURNS};
use gyoji_web_hexes::geometry::dot;
use gyoji_web_kit::{Panel, tr};
use leptos::prelude::*;

use super::cursor::Cursor;
use crate::timeline::Step;

const TURN_WIDTH: i32 = 13;
const WIDTH: i32 = TURN_WIDTH * TURNS as i32;
const HEIGHT: i32 = 104;

/// Each seat's cells after each turn, and the range of the graphs.
struct Series {
    held: PerSeat<Vec<i32>>,
    low: i32,
    high: i32,
}

impl Series {
    fn of(story: &Story) -> Self {
        let held = PerSeat::from_fn(|seat| {
            let cells = |turn| story.after(turn).state().board.cells_of(seat).len() as i32;
            Vec::from_iter((0..=story.chapters.len()).map(cells))
        });
        let tens = || held.0.iter().flatten().map(|cells| cells / 10 * 10);
        let (low, high) = (tens().min().unwrap_or_default(), tens().max().unwrap_or_default() + 10);
        Self { held, low, high }
    }

    fn point(&self, turn: usize, cells: i32) -> (i32, i32) {
        let below_top = self.high - cells.clamp(self.low, self.high);
        (turn as i32 * TURN_WIDTH, below_top * HEIGHT / (self.high - self.low))
    }

    fn line(&self, seat: Seat) -> String {
        let points =
            self.held[seat].iter().enumerate().map(|(turn, &cells)| self.point(turn, cells));
        points.map(|(x, y)| format!("{}{x} {y}", if x == 0 { 'M' } else { 'L' })).collect()
    }
}

#[component]
pub fn Territory(cursor: Cursor) -> impl IntoView {
    let graphs = move || {
        let (story, names, (mut moment, eyes)) = (cursor.story(), cursor.names(), cursor.place());
        // A seat's view is of the board before the turn.
        moment.turn = moment.turn.saturating_sub(eyes.is_some().into());
        let (series, board) = (Series::of(&story), moment.state(&story).board);
        let to_come = match (moment.chapter(&story), moment.step) {
            (Some(chapter), Step::Attacks(done)) => {
                TURN_WIDTH - TURN_WIDTH * done as i32 / (chapter.attacks().count() as i32 + 1)
            }
            _ => 0,
        };
        let graph = |seat: Seat| {
            let cells = board.cells_of(seat).len();
            let (x, y) = series.point(moment.turn, cells as i32);
            view! {
                <li class=format!("s{seat}")>
                    <div class="who">{names.player(seat)}<span class="figure">{tr!("{0 cell}", cells)}</span></div>
                    {graph(&series, seat, (x - to_come, y))}
                </li>
            }
        };
        Vec::from(Seat::ALL.map(graph))
    };
    let guide = tr!(
        "Cells held, turn by turn. The dot is the moment on the board, and the other five seats are in grey."
    );
    view! { <Panel title=tr!("Territory") guide><ul class="graphs">{graphs}</ul></Panel> }
}

fn graph(series: &Series, seat: Seat, now: (i32, i32)) -> impl IntoView + use<> {
    let label = |x: i32, y: i32, words: String| view! { <text x=x.to_string() y=y.to_string()>{words}</text> };
    view! {
        <svg viewBox="-20 -8 184 132" aria-hidden="true">
            <path class="axis" d=format!("M0 0h{WIDTH}M0 {HEIGHT}h{WIDTH}M{} 0v{HEIGHT}", now.0) />
            <path class="others" d=String::from_iter(seat.others().map(|other| series.line(other))) />
            <path class="own" d=series.line(seat) />
            <path class="now" d=dot(now, 4) />
            {label(-12, 0, series.high.to_string())}
            {label(-12, HEIGHT, series.low.to_string())}
            {label(12, HEIGHT + 12, tr!("start"))}
            {label(WIDTH - 18, HEIGHT + 12, tr!("turn {0}", TURNS))}
        </svg>
    }
}

//! Where a value lies in a chart. Integers only, so that the command and the browser agree.

use gyoji_summary::page::Point;

/// From `start`, at 0, to `end`, at 1000.
#[derive(Clone, Copy)]
pub struct Scale {
    start: i32,
    end: i32,
}

impl Scale {
    pub fn over(values: impl IntoIterator<Item = i32> + Clone) -> Self {
        let [start, end] = [values.clone().into_iter().min(), values.into_iter().max()]
            .map(Option::unwrap_or_default);
        Self { start, end }
    }

    /// In thousandths. A scale of one value has it in the middle.
    fn at(self, value: i32) -> i64 {
        let [value, start, end] = [value, self.start, self.end].map(i64::from);
        if start == end { 500 } else { (value - start) * 1000 / (end - start) }
    }

    pub fn percent(self, value: i32) -> String {
        let at = self.at(value);
        format!("{}.{}%", at / 10, at % 10)
    }

    pub fn length(self, difference: i32) -> String {
        self.percent(self.start.saturating_add(difference))
    }

    /// Up to seven round values within it.
    pub fn ticks(self) -> impl Iterator<Item = i32> {
        let (least, most) = (self.start.min(self.end), self.start.max(self.end));
        let span = most.saturating_sub(least);
        let step = [10, 25, 50, 100, 250, 500]
            .into_iter()
            .find(|step| span / step < 7)
            .unwrap_or(span / 4);
        (least.div_euclid(step)..=most / step)
            .map(move |it| it * step)
            .filter(move |&it| it >= least)
    }
}

/// A rating over time, as outlines within a square of 1000.
pub struct Chart {
    pub x: Scale,
    pub y: Scale,
    pub line: String,
    pub band: String,
}

impl Chart {
    pub fn of(points: &[Point]) -> Self {
        let x = Scale::over(points.iter().map(|point| point.games as i32));
        let Scale { start: least, end: most } =
            Scale::over(points.iter().flat_map(|point| point.interval));
        let y = Scale { start: most, end: least };
        // The band of a single point must still have some width.
        let nudges: &[i64] = if points.len() == 1 { &[-30, 30] } else { &[0] };
        let corners = |value: fn(&Point) -> i32| {
            let corner = |point: &Point, nudge| {
                format!("{} {}", x.at(point.games as i32) + nudge, y.at(value(point)))
            };
            Vec::from_iter(
                points
                    .iter()
                    .flat_map(|point| nudges.iter().map(move |nudge| corner(point, nudge))),
            )
        };
        let mut around = corners(|point| point.interval[1]);
        around.extend(corners(|point| point.interval[0]).into_iter().rev());
        Self {
            x,
            y,
            line: format!("M{}", corners(|it| it.rating).join(" ")),
            band: format!("M{}z", around.join(" ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_places_values_and_picks_round_ticks() {
        let scale = Scale::over([1380, 1780, 1500]);
        assert_eq!(
            [scale.percent(1380), scale.percent(1501), scale.length(400)],
            ["0.0%", "30.2%", "100.0%"]
        );
        assert_eq!(Vec::from_iter(scale.ticks()), [1400, 1500, 1600, 1700]);
        assert_eq!(Scale::over([7]).percent(7), "50.0%");
    }

    #[test]
    fn a_higher_rating_is_drawn_higher() {
        let point = |games, rating| Point {
            games,
            date: None,
            rating,
            interval: [rating - 100, rating + 100],
        };
        let chart = Chart::of(&[point(1, 1400), point(3, 1600)]);
        assert_eq!(
            (&*chart.line, &*chart.band),
            ("M0 750 1000 250", "M0 500 1000 0 1000 500 0 1000z")
        );
    }
}

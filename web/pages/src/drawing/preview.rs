//! Pictures that stand alone, with their colours in attributes: that of a link to a page, and that of a sample.

use std::fmt::Write;

use gyoji_core::inert;
use gyoji_summary::{
    Label, Outline, Scene, ScriptLabel, Settings, Sketch,
    page::{Card, Feature, Page, PlayerPage},
};
use gyoji_web_kit::tr;

use super::{
    Chart,
    shapes::{Paint, Shapes},
    sketch::{SEATS, colour, translation},
};
use crate::{
    ahead::in_language,
    published::{outcome, site_title},
    words::{self, name_of, plainly},
};

const PAPER: &str = "#fbf9f4";
const INK: &str = "#1c1b19";
const SOFT: &str = "#5f5b53";
const ACCENT: &str = "#a8382a";
/// Where the picture stands, and how wide the words beside it may be.
const FRAME: &str = r#"x="660" y="95" width="490" height="440""#;
const WORDS_WIDTH: usize = 570;

struct Preview {
    kicker: String,
    headline: String,
    picture: String,
    /// That of the game which the picture is of.
    script: Option<ScriptLabel>,
}

/// The picture of a link to a page, 1200 by 630. It gives no ending of a game with spoilers away.
pub fn preview(settings: &Settings, page: &Page) -> Option<String> {
    in_language(settings, || {
        let preview = match page {
            Page::Front(front) => {
                let lead = front.lead.live.as_ref().or(front.lead.last.as_ref());
                let headline =
                    settings.description.as_deref().map_or_else(|| site_title(settings), inert);
                Preview {
                    kicker: String::new(),
                    headline,
                    picture: framed(lead.map_or(&Scene::Blank, |it| &it.scene)),
                    script: lead.and_then(|it| it.card.script.clone()),
                }
            }
            Page::Game(page) => of_game(&page.card, page.feature.as_ref()),
            Page::Player(page) => of_player(page),
            Page::Archive(_) | Page::About => return None,
        };
        Some(preview.svg(&site_title(settings)))
    })
}

/// A scene by itself, on no background.
pub fn picture(scene: &Scene) -> String {
    let shapes = Shapes::of(scene);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{}\">{}</svg>\n",
        shapes.view_box,
        paths(&shapes) + &sketched(scene)
    )
}

fn of_game(card: &Card, feature: Option<&Feature>) -> Preview {
    let headline = feature.and_then(|it| it.headline.as_ref()).map(|it| plainly(it, &card.seats));
    let date = card.started.map(|time| format!(" · {}", words::date(time)));
    let cast = feature.map(|_| format!(" · {}", words::cast(&card.seats)));
    Preview {
        kicker: name_of(&card.link) + &cast.unwrap_or_default() + &date.unwrap_or_default(),
        headline: headline.or_else(|| card.title.clone()).unwrap_or_else(|| outcome(card)),
        picture: framed(feature.map_or(&Scene::Blank, |feature| &feature.scene)),
        script: card.script.clone(),
    }
}

fn of_player(page: &PlayerPage) -> Preview {
    let career = page.careers.iter().find(|career| !career.has_spoilers);
    let trend = career
        .and_then(|career| career.trends.first())
        .filter(|trend| trend.points.len() > 1 && trend.now.is_rated());
    let kicker = match career {
        Some(career) => tr!("{0 win} in {1 game}", career.record.wins, career.record.games),
        None => tr!("{0 game}", page.games.total),
    };
    let chart = trend.map(|trend| {
        let Chart { line, band, .. } = Chart::of(&trend.points);
        let rating = text(&format!("{} {}", tr!("Rating"), trend.now.rating), (660, 130), 30, INK);
        format!(
            "{rating}<g transform=\"translate(660 165) scale(.49 .37)\"><path d=\"{band}\" fill=\"{ACCENT}\" fill-opacity=\".15\"/>\
             <path d=\"{line}\" fill=\"none\" stroke=\"{ACCENT}\" stroke-width=\"14\" stroke-linejoin=\"round\"/></g>"
        )
    });
    let latest =
        || framed(page.games.first.first().map_or(&Scene::Blank, |(card, _)| &card.thumbnail));
    Preview {
        kicker: format!("{} · {kicker}", words::kind(page.kind)),
        headline: inert(&page.name),
        picture: chart.unwrap_or_else(latest),
        script: career.and_then(|career| career.script.clone()),
    }
}

impl Preview {
    fn svg(self, site: &str) -> String {
        let fits =
            |size: &usize| wrap(&self.headline, WORDS_WIDTH * 100 / size).len() * size <= 250;
        let size = [68, 56, 46].into_iter().find(fits).unwrap_or(38);
        let mut words = text(&lines(site, 34, 1)[0], (60, 105), 34, INK);
        write!(words, "<path d=\"M60 128h{WORDS_WIDTH}v3H60z\" fill=\"{INK}\"/>").ok();
        words += &text(&lines(&self.kicker, 26, 1)[0], (60, 190), 26, ACCENT);
        for (row, line) in lines(&self.headline, size, 6).iter().enumerate() {
            words += &text(line, (60, 205 + (row + 1) * size * 6 / 5), size, INK);
        }
        if let Some(ScriptLabel { hash, title, .. }) = &self.script {
            // The hash comes first, so that no title can push it out.
            let script = tr!("Script {0}: {1}", format!("{hash:.8}"), title);
            words += &text(&lines(&script, 22, 1)[0], (60, 530), 22, INK);
        }
        words += &text(&tr!("Replay it and check it in your browser"), (60, 565), 22, SOFT);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"1200\" height=\"630\" viewBox=\"0 0 1200 630\" font-family=\"Noto Sans\">\
             <path d=\"M0 0h1200v630H0z\" fill=\"{PAPER}\"/>{words}{}</svg>\n",
            self.picture
        )
    }
}

fn paths(shapes: &Shapes) -> String {
    let path = |(paint, outline): (&Paint, &String)| {
        let fill = match *paint {
            Paint::Ground => "#e4dfd0",
            Paint::Rock => "#bdb7a8",
            Paint::Water => "#b7d2e3",
            Paint::Trees => "#b3c7a2",
            Paint::Seat(seat) => SEATS[seat],
        };
        format!("<path fill=\"{fill}\" d=\"{outline}\"/>")
    };
    shapes.outlines.iter().map(path).collect()
}

fn framed(scene: &Scene) -> String {
    let shapes = Shapes::of(scene);
    format!(
        "<svg {FRAME} viewBox=\"{}\">{}</svg>",
        shapes.view_box,
        paths(&shapes) + &sketched(scene)
    )
}

fn sketched(scene: &Scene) -> String {
    let Scene::Sketch(Sketch { outlines, labels, .. }) = scene else { return String::new() };
    let outlines = outlines.iter().map(|Outline { at, path, fill, stroke }| {
        let (at, fill, stroke) = (translation(*at), colour(*fill), colour(*stroke));
        format!("<path transform=\"{at}\" d=\"{path}\" fill=\"{fill}\" stroke=\"{stroke}\"/>")
    });
    let labels = labels.iter().map(|Label { at, size, ink, text: words }| {
        let words = text(words, (0, 0), size.unsigned_abs() as usize, &colour(Some(*ink)));
        let baseline = (at.0, at.1.saturating_add(size / 3));
        format!("<g transform=\"{}\">{words}</g>", translation(baseline))
    });
    format!(
        "<g color=\"{INK}\" stroke-width=\"1.5\" stroke-linejoin=\"round\" text-anchor=\"middle\">{}</g>",
        String::from_iter(outlines.chain(labels))
    )
}

fn text(words: &str, (x, y): (usize, usize), size: usize, fill: &str) -> String {
    // XML has no way to write the last two, and the others are only for a page's bidirectional text.
    let words = words.replace(['\u{2068}', '\u{2069}', '\u{fffe}', '\u{ffff}'], "");
    let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let weight = if size > 24 { 700 } else { 400 };
    format!(
        "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"{weight}\" fill=\"{fill}\">{words}</text>"
    )
}

/// At least one, and at most `most`, of which the last ends in dots if some words are left out.
fn lines(words: &str, size: usize, most: usize) -> Vec<String> {
    let mut lines = wrap(words, WORDS_WIDTH * 100 / size);
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].pop();
        lines[most - 1].push('…');
    }
    lines
}

/// In hundredths of the letters' size. It errs on the wide side, since no font is at hand.
fn width(words: &str) -> usize {
    let of = |character| match character {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | ':' | '\'' => 32,
        'f' | 'r' | 't' | '-' | '/' => 45,
        'm' | 'w' | 'M' | 'W' => 98,
        'A'..='Z' => 74,
        ..'\u{1100}' => 62,
        _ => 100,
    };
    words.chars().map(of).sum()
}

fn wrap(words: &str, room: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in
        words.split_inclusive([' ', '/', '-', '、', '。', 'が', 'で', 'を', 'の', 'に', 'は'])
    {
        let pieces = if width(word) > room {
            Vec::from_iter(word.split_inclusive(|_| true))
        } else {
            vec![word]
        };
        for piece in pieces {
            match lines.last_mut() {
                Some(line) if width(line) + width(piece.trim_end()) <= room => line.push_str(piece),
                _ => lines.push(piece.into()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_line_is_wider_than_its_room_and_no_letter_is_lost() {
        for words in [
            "anthropic/claude-sonnet-4-5-20250929 wins with 33 cells",
            &"W".repeat(64),
            &"榎".repeat(64),
        ] {
            let lines = wrap(words, 900);
            assert_eq!(lines.concat(), words);
            assert!(lines.iter().all(|line| width(line.trim_end()) <= 900), "{lines:?}");
        }
    }

    #[test]
    fn a_name_stays_text() {
        assert!(text("</text><a&", (0, 0), 20, INK).ends_with(">&lt;/text&gt;&lt;a&amp;</text>"));
    }
}

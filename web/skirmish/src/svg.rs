//! The map as SVG, for a picture that a reader saves. It holds no text of the log's.

use crate::{
    camera::{Camera, Spot},
    figures,
    glyphs::OUTLINES,
    ground,
    playback::Playback,
    surface::{Disc, Stamp, Surface},
};

/// In pixels. The least size of a figure is the same in every picture, whatever the reader's screen.
const WIDTH: f64 = 700.0;

/// The part of the map that is on the screen.
pub fn picture(playback: &Playback) -> String {
    let mut camera: Camera = playback.camera;
    camera.size = (WIDTH, WIDTH * camera.size.1 / camera.size.0);
    let (corner, far) = (camera.under((0.0, 0.0)), camera.under(camera.size));
    let size = (far.0 - corner.0, far.1 - corner.1);
    let mut svg = Svg(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{} {}" stroke-linejoin="round">"#,
        pair(corner),
        pair(size)
    ));
    ground::paint(&mut svg, playback, &camera);
    figures::paint(&mut svg, playback, &camera);
    svg.0 + "</svg>"
}

struct Svg(String);

/// A pixel is some ten units of the world, so whole units are fine enough.
fn whole(length: f64) -> i64 {
    length.round() as i64
}

fn pair((x, y): Spot) -> String {
    format!("{} {}", whole(x), whole(y))
}

fn hundredths(share: f64) -> String {
    let hundredths = whole(share * 100.0);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

fn outline(discs: impl IntoIterator<Item = Disc>) -> String {
    let disc = |((x, y), radius): Disc| {
        let (start, r, across) = (pair((x - radius, y)), whole(radius), 2 * whole(radius));
        format!("M{start}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0 -{across} 0")
    };
    discs.into_iter().map(disc).collect()
}

fn block(corner: Spot, size: Spot) -> String {
    format!("M{}h{}v{}h{}z", pair(corner), whole(size.0), whole(size.1), -whole(size.0))
}

impl Surface for Svg {
    fn rect(&mut self, corner: Spot, size: Spot, colour: &str) {
        self.0 += &format!(r#"<path d="{}" fill="{colour}"/>"#, block(corner, size));
    }

    fn discs(&mut self, discs: impl IntoIterator<Item = Disc>, colour: &str) {
        self.0 += &format!(r#"<path d="{}" fill="{colour}"/>"#, outline(discs));
    }

    fn ring(&mut self, disc: Disc, colour: &str, width: f64) {
        let (outline, width) = (outline([disc]), hundredths(width));
        self.0 += &format!(
            r#"<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
        );
    }

    fn line(&mut self, ends: [Spot; 2], colour: &str, width: f64) {
        let ([from, to], width) = (ends.map(pair), hundredths(width));
        self.0 += &format!(r#"<path d="M{from}L{to}" stroke="{colour}" stroke-width="{width}"/>"#);
    }

    fn stamp(&mut self, Stamp { glyph, at, scale, fill, edge, edge_width, opacity }: Stamp<'_>) {
        let (outline, at, [scale, width, opacity]) =
            (OUTLINES[glyph], pair(at), [scale, edge_width, opacity].map(hundredths));
        self.0 += &format!(
            r#"<g transform="translate({at})scale({scale})" opacity="{opacity}"><path d="{outline}" stroke="{edge}" stroke-width="{width}"/><path d="{outline}" fill="{fill}"/></g>"#
        );
    }

    fn veil(
        &mut self,
        reach: Spot,
        (colour, opacity): (&str, f64),
        holes: impl IntoIterator<Item = Disc>,
    ) {
        let all = block((-reach.0, -reach.1), (2.0 * reach.0, 2.0 * reach.1));
        let (holes, opacity) = (outline(holes), hundredths(opacity));
        self.0 += &format!(
            r#"<mask id="fog"><path d="{all}" fill="white"/><path d="{holes}"/></mask><path d="{all}" fill="{colour}" opacity="{opacity}" mask="url(#fog)"/>"#
        );
    }
}

#[cfg(test)]
mod tests {
    use gyoji_skirmish::Slot;

    use super::*;
    use crate::glyphs::colours;

    #[test]
    fn the_picture_has_a_figure_for_each_unit_that_the_fog_leaves_in_sight() {
        let mut playback = Playback::new(crate::sample(), None);
        playback.go_to(100);
        let figures = |playback: &Playback| {
            Slot::BOTH.map(|slot| {
                picture(playback).matches(&format!("fill=\"{}\"", colours(slot.into()).0)).count()
            })
        };
        let units = Slot::BOTH.map(|slot| playback.now.world().own(slot).count());
        assert_eq!(figures(&playback), units);
        playback.fog = Some(Slot::Two);
        assert_eq!(figures(&playback), [0, units[1]]);
    }
}

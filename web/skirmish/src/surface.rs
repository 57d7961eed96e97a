//! What the map is painted on: a canvas while it plays, and SVG when it is saved.

use crate::{camera::Spot, glyphs::Glyph};

/// A centre and a radius.
pub type Disc = (Spot, f64);

pub struct Stamp<'a> {
    pub glyph: Glyph,
    pub at: Spot,
    pub scale: f64,
    pub fill: &'a str,
    /// It is drawn beneath the fill, and its width is in the glyph's own units.
    pub edge: &'a str,
    pub edge_width: f64,
    pub opacity: f64,
}

/// All lengths are in units of the world.
pub trait Surface {
    fn rect(&mut self, corner: Spot, size: Spot, colour: &str);
    fn discs(&mut self, discs: impl IntoIterator<Item = Disc>, colour: &str);
    fn ring(&mut self, disc: Disc, colour: &str, width: f64);
    fn line(&mut self, ends: [Spot; 2], colour: &str, width: f64);
    fn stamp(&mut self, stamp: Stamp<'_>);
    /// Covers all within `reach` of the centre, but for the `holes`, with a colour of some opacity.
    /// It comes before any figure.
    fn veil(&mut self, reach: Spot, shade: (&str, f64), holes: impl IntoIterator<Item = Disc>);
}

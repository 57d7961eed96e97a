//! The two canvases of the map. The ground is painted only when it changes.

use std::f64::consts::TAU;

use gyoji_skirmish::Slot;
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, Path2d, ResizeObserver};

use crate::{
    camera::{Camera, Spot},
    figures,
    glyphs::OUTLINES,
    ground,
    playback::Playback,
    surface::{Disc, Stamp, Surface},
};

pub struct Screen {
    holder: Element,
    ground: Layer,
    figures: Layer,
    /// What the ground was last painted for. Trees fall only between ticks.
    painted: Option<(Camera, f64, Option<Slot>, usize)>,
    watcher: (ResizeObserver, Closure<dyn Fn()>),
}

impl Screen {
    /// `holder` has the two canvases. `None` in a browser that cannot draw.
    pub fn new(holder: Element, on_resize: impl Fn() + 'static) -> Option<Self> {
        let (ground, figures) =
            (Layer::new(holder.first_element_child()?)?, Layer::new(holder.last_element_child()?)?);
        let resized = Closure::<dyn Fn()>::new(on_resize);
        let watcher = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok()?;
        watcher.observe(&holder);
        Some(Self { holder, ground, figures, painted: None, watcher: (watcher, resized) })
    }

    pub fn paint(&mut self, playback: &mut Playback) {
        let camera = &mut playback.camera;
        camera.size =
            (self.holder.client_width().max(1).into(), self.holder.client_height().max(1).into());
        camera.drag((0.0, 0.0));
        let (camera, density) = (*camera, window().device_pixel_ratio());
        let wanted =
            Some((camera, density, playback.fog, playback.now.world().trees_left(playback.fog)));
        if std::mem::replace(&mut self.painted, wanted) != wanted {
            self.holder.toggle_attribute_with_force("data-zoomed", camera.zoom > 1.0).ok();
            ground::paint(self.ground.cleared(&camera, density), playback, &camera);
        }
        figures::paint(self.figures.cleared(&camera, density), playback, &camera);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.watcher.0.disconnect();
    }
}

struct Layer {
    canvas: HtmlCanvasElement,
    brush: CanvasRenderingContext2d,
    glyphs: Vec<Path2d>,
}

impl Layer {
    fn new(canvas: Element) -> Option<Self> {
        let canvas: HtmlCanvasElement = canvas.unchecked_into();
        let brush = canvas.get_context("2d").ok()??.unchecked_into();
        let glyphs = OUTLINES
            .iter()
            .map(|it| Path2d::new_with_path_string(it).ok())
            .collect::<Option<_>>()?;
        Some(Self { canvas, brush, glyphs })
    }

    /// Clears it, and lays the world's coordinates over it.
    fn cleared(&mut self, camera: &Camera, density: f64) -> &mut Self {
        let Self { canvas, brush, .. } = &*self;
        let (width, height) = ((camera.size.0 * density) as u32, (camera.size.1 * density) as u32);
        if (canvas.width(), canvas.height()) != (width, height) {
            canvas.set_width(width);
            canvas.set_height(height);
        }
        brush.reset_transform().ok();
        brush.clear_rect(0.0, 0.0, width.into(), height.into());
        let (scale, corner) = (camera.scale() * density, camera.under((0.0, 0.0)));
        brush.set_transform(scale, 0.0, 0.0, scale, -corner.0 * scale, -corner.1 * scale).ok();
        brush.set_line_join("round");
        self
    }

    fn trace(&self, ((x, y), radius): Disc) {
        self.brush.move_to(x + radius, y);
        self.brush.arc(x, y, radius, 0.0, TAU).ok();
    }

    fn stroke(&self, colour: &str, width: f64) {
        self.brush.set_stroke_style_str(colour);
        self.brush.set_line_width(width);
        self.brush.stroke();
    }
}

impl Surface for Layer {
    fn rect(&mut self, (x, y): Spot, (width, height): Spot, colour: &str) {
        self.brush.set_fill_style_str(colour);
        self.brush.fill_rect(x, y, width, height);
    }

    fn discs(&mut self, discs: impl IntoIterator<Item = Disc>, colour: &str) {
        self.brush.set_fill_style_str(colour);
        for disc in discs {
            self.brush.begin_path();
            self.trace(disc);
            self.brush.fill();
        }
    }

    fn ring(&mut self, disc: Disc, colour: &str, width: f64) {
        self.brush.begin_path();
        self.trace(disc);
        self.stroke(colour, width);
    }

    fn line(&mut self, [from, to]: [Spot; 2], colour: &str, width: f64) {
        self.brush.begin_path();
        self.brush.move_to(from.0, from.1);
        self.brush.line_to(to.0, to.1);
        self.stroke(colour, width);
    }

    fn stamp(
        &mut self,
        Stamp { glyph, at: (x, y), scale, fill, edge, edge_width, opacity }: Stamp<'_>,
    ) {
        let (brush, glyph) = (&self.brush, &self.glyphs[glyph]);
        brush.save();
        brush.transform(scale, 0.0, 0.0, scale, x, y).ok();
        brush.set_global_alpha(opacity);
        brush.set_line_width(edge_width);
        brush.set_stroke_style_str(edge);
        brush.stroke_with_path(glyph);
        brush.set_fill_style_str(fill);
        brush.fill_with_path_2d(glyph);
        brush.restore();
    }

    fn veil(
        &mut self,
        reach: Spot,
        (colour, opacity): (&str, f64),
        holes: impl IntoIterator<Item = Disc>,
    ) {
        self.brush.save();
        self.brush.set_global_alpha(opacity);
        self.rect((-reach.0, -reach.1), (2.0 * reach.0, 2.0 * reach.1), colour);
        self.brush.set_global_alpha(1.0);
        self.brush.set_global_composite_operation("destination-out").ok();
        self.brush.begin_path();
        holes.into_iter().for_each(|hole| self.trace(hole));
        self.brush.fill();
        self.brush.restore();
    }
}

//! Which part of the map is on the screen.

use gyoji_skirmish::{CELL, Map, Point};

/// As a multiple of the scale at which the whole map fits.
const ZOOM_MAX: f64 = 8.0;

pub type Spot = (f64, f64);

/// A point of the world, with its axes as a canvas has them.
pub fn spot(at: Point) -> Spot {
    (at.x.into(), (-at.y).into())
}

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    centre: Spot,
    pub zoom: f64,
    /// Half the map's width and height.
    pub reach: Spot,
    /// The screen's, in CSS pixels.
    pub size: Spot,
}

impl Camera {
    pub fn new(map: &Map) -> Self {
        let half = |cells: i32| f64::from(cells * CELL + CELL / 2);
        let reach = (half(map.corner().x), half(map.corner().y));
        Self { centre: (0.0, 0.0), zoom: 1.0, reach, size: (1.0, 1.0) }
    }

    /// CSS pixels for each unit of the world.
    pub fn scale(&self) -> f64 {
        self.zoom * (self.size.0 / self.reach.0).min(self.size.1 / self.reach.1) / 2.0
    }

    /// What lies under a pixel.
    pub fn under(&self, (x, y): Spot) -> Spot {
        let scale = self.scale();
        (
            self.centre.0 + (x - self.size.0 / 2.0) / scale,
            self.centre.1 + (y - self.size.1 / 2.0) / scale,
        )
    }

    /// Drags the map by so many pixels, as far as its edges allow.
    pub fn drag(&mut self, (x, y): Spot) {
        let scale = self.scale();
        let within = |centre: f64, reach: f64, size: f64| {
            let play = (reach - size / scale / 2.0).max(0.0);
            centre.min(play).max(-play)
        };
        self.centre = (
            within(self.centre.0 - x / scale, self.reach.0, self.size.0),
            within(self.centre.1 - y / scale, self.reach.1, self.size.1),
        );
    }

    /// What is under `pixel` stays there.
    pub fn magnify(&mut self, factor: f64, pixel: Spot) {
        let before = self.under(pixel);
        self.zoom = (self.zoom * factor).clamp(1.0, ZOOM_MAX);
        let after = self.under(pixel);
        self.drag(((after.0 - before.0) * self.scale(), (after.1 - before.1) * self.scale()));
    }

    pub fn middle(&self) -> Spot {
        (self.size.0 / 2.0, self.size.1 / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera { centre: (0.0, 0.0), zoom: 1.0, reach: (2000.0, 1000.0), size: (400.0, 200.0) }
    }

    #[test]
    fn zooming_keeps_what_is_under_the_pointer() {
        let mut camera = camera();
        camera.magnify(4.0, (300.0, 50.0));
        assert_eq!(camera.under((300.0, 50.0)), (1000.0, -500.0));
    }

    #[test]
    fn the_map_cannot_be_dragged_past_its_edges() {
        let mut camera = camera();
        camera.magnify(2.0, camera.middle());
        camera.drag((9999.0, 9999.0));
        assert_eq!(camera.under((0.0, 0.0)), (-2000.0, -1000.0));
    }
}

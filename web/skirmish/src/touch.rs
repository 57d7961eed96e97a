//! What fingers and a mouse do on the map.

use crate::camera::{Camera, Spot};

/// A press that moves fewer pixels is a click.
const STEADY: f64 = 5.0;

/// The pointers that are down, and how far they have moved.
#[derive(Default)]
pub struct Touch {
    fingers: Vec<(i32, Spot)>,
    travel: f64,
}

impl Touch {
    pub fn press(&mut self, id: i32, at: Spot) {
        self.travel = if self.fingers.is_empty() { 0.0 } else { STEADY };
        self.fingers.push((id, at));
    }

    pub fn is_down(&self) -> bool {
        !self.fingers.is_empty()
    }

    /// One finger drags the map, and two pinch it.
    pub fn shift(&mut self, id: i32, to: Spot, camera: &mut Camera) {
        let Some(own) = self.fingers.iter().position(|finger| finger.0 == id) else { return };
        let from = std::mem::replace(&mut self.fingers[own].1, to);
        let gap = |one: Spot, other: Spot| (one.0 - other.0).hypot(one.1 - other.1);
        self.travel += gap(from, to);
        if self.fingers.len() == 2 {
            let pivot = self.fingers[1 - own].1;
            camera.magnify(gap(to, pivot).max(1.0) / gap(from, pivot).max(1.0), pivot);
        } else {
            camera.drag((to.0 - from.0, to.1 - from.1));
        }
    }

    /// Says whether the press was a click.
    pub fn release(&mut self, id: i32) -> bool {
        let is_click = self.fingers.len() == 1 && self.travel < STEADY;
        self.fingers.retain(|finger| finger.0 != id);
        is_click
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_press_is_a_click_and_a_pinch_zooms_and_is_none() {
        let mut camera = Camera::new(&gyoji_skirmish::Map::built_in().next().unwrap());
        let mut touch = Touch::default();
        touch.press(1, (0.0, 0.0));
        touch.shift(1, (3.0, 0.0), &mut camera);
        assert!(touch.release(1));

        touch.press(1, (0.0, 0.0));
        touch.press(2, (10.0, 0.0));
        touch.shift(2, (30.0, 0.0), &mut camera);
        assert_eq!((camera.zoom, touch.release(2), touch.release(1)), (3.0, false, false));
    }
}

//! Pictures of games and ratings. A thumbnail and a preview are made of the same shapes.

mod picture;
#[cfg(not(target_arch = "wasm32"))]
mod preview;
mod scale;
mod shapes;
mod sketch;

pub use picture::Picture;
#[cfg(not(target_arch = "wasm32"))]
pub use preview::{picture, preview};
pub use scale::{Chart, Scale};
pub use shapes::colour_of;

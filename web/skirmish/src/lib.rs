//! The bundle for Skirmish: `prepare`, which needs no DOM, and `mount`, which draws the replay.
//! It knows no rule: every frame is a state that the engine has replayed.
#![cfg(any(target_arch = "wasm32", test))]
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "the views are not compiled"))]

mod camera;
mod figures;
mod glyphs;
mod ground;
mod playback;
mod surface;
mod svg;
mod touch;
#[cfg(target_arch = "wasm32")]
mod views;

#[cfg(target_arch = "wasm32")]
gyoji_web_kit::export_replay!(views::Reader);

/// The first two minutes of the sample match.
#[cfg(test)]
fn sample() -> std::sync::Arc<gyoji_skirmish::Story> {
    let log =
        gyoji_core::unpack(include_bytes!("../../../examples/logs/skirmish.jsonl.gz")).unwrap();
    let log = Vec::from_iter(log.split_inclusive(|&byte| byte == b'\n').take(13)).concat();
    let (mut verifier, mut stills) = (gyoji_core::Verifier::new(&log), Vec::new());
    while verifier.step() {
        stills.extend(verifier.game().cloned());
    }
    gyoji_skirmish::Story::new(&mut verifier.finish(&Default::default()), stills).unwrap().into()
}

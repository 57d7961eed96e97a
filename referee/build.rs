//! The command carries the site, and must be rebuilt when a file joins or leaves it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=pkg");
    println!("cargo::rerun-if-changed=examples/logs");
    println!("cargo::rerun-if-changed=referee/games/scenario/person/browser/page");
    // Windows gives the main thread 1 MiB of stack, and the other systems 8.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}

//! The command carries the site, and must be rebuilt when a file joins or leaves it.

fn main() {
    println!("cargo::rerun-if-changed=pkg");
    println!("cargo::rerun-if-changed=examples/logs");
    println!("cargo::rerun-if-changed=referee/games/scenario/person/browser/page");
}

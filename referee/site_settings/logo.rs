//! A site's logo.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::svg;

/// Every page loads it.
const BYTES_MAX: u64 = 256 << 10;

#[derive(Clone, PartialEq)]
pub struct Logo {
    /// In the site. It tells nothing of the file's own name.
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

impl Logo {
    /// Only a picture is taken, so that no slip can publish a ledger or a key.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let found = fs::metadata(path)?;
            ensure!(found.is_file(), "it is not a file");
            ensure!(found.len() <= BYTES_MAX, "it holds more than 256 KiB");
            let bytes = fs::read(path)?;
            let name = match bytes[..] {
                [0x89, b'P', b'N', b'G', ..] => "logo.png",
                [0xff, 0xd8, 0xff, ..] => "logo.jpg",
                [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "logo.webp",
                // A reader who opened it by itself would run its scripts as the site's own.
                _ => {
                    let plain = svg::plain(&bytes).context("it is not PNG, JPEG, WebP or SVG")?;
                    return Ok(Self { name: "logo.svg", bytes: plain.into() });
                }
            };
            Ok(Self { name, bytes })
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }
}

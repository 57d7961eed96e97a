//! Reading SVG, and drawing it as PNG.

mod fonts;

use anyhow::{Context, Result};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{ImageHrefResolver, Options, Resolvers, Tree, WriteOptions},
};

fn read(svg: &[u8]) -> Result<Tree> {
    // By default a picture could take in any file of this machine, by its path.
    let image_href =
        ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    Ok(Tree::from_data(svg, &Options::default(), &Resolvers { image_href, font: &fonts::Fonts })?)
}

/// The same picture, with no script, link or editor's notes.
pub fn plain(svg: &[u8]) -> Result<String> {
    Ok(read(svg)?.to_string(&WriteOptions { preserve_text: true, ..WriteOptions::default() }))
}

pub fn to_png(svg: &str) -> Result<Vec<u8>> {
    let tree = read(svg.as_bytes())?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).context("the picture has no size")?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}

//! The folder within `pkg/` that is named for its contents.
//!
//! A host's cache may keep an old `gyoji.js` after a site has been updated. That loader then asks
//! for the files of its own release, by addresses that no other release uses.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

/// Files by their relative paths.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The folder's name until its contents are known. The files outside it refer to it by this.
pub const UNNAMED: &str = "RELEASE";

/// The same package, with its folder named.
pub fn named(package: Files) -> Files {
    let mut hasher = Sha256::new();
    for (path, bytes) in &contents(&package) {
        hash_file(&mut hasher, path, bytes);
    }
    let name = &hex::encode(hasher.finalize())[..12];
    let rename = |(path, bytes): (PathBuf, Vec<u8>)| match path.strip_prefix(UNNAMED) {
        Ok(inner) => (Path::new(name).join(inner), bytes),
        Err(_) => (path, String::from_utf8_lossy(&bytes).replace(UNNAMED, name).into()),
    };
    package.into_iter().map(rename).collect()
}

/// The files within a package's folder, by their names.
pub fn contents(package: &Files) -> Files {
    let inner = package.iter().filter(|(path, _)| path.iter().count() > 1);
    inner.map(|(path, bytes)| (path.iter().skip(1).collect(), bytes.clone())).collect()
}

pub fn hash_file(hasher: &mut Sha256, path: &Path, bytes: &[u8]) {
    let parts = Vec::from_iter(path.iter().map(|part| part.to_string_lossy()));
    hasher.update(format!("\n{} {}\n", parts.join("/"), bytes.len()));
    hasher.update(bytes);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn package(engine: &str) -> Files {
        let files = [("gyoji.js", "import './RELEASE/engine.js'"), ("RELEASE/engine.js", engine)];
        named(files.into_iter().map(|(path, text)| (path.into(), text.into())).collect())
    }

    #[test]
    fn the_loader_keeps_its_address_and_names_only_its_own_release() {
        let [old, new] = ["one", "two"].map(package);
        let shared = Vec::from_iter(old.keys().filter(|&path| new.contains_key(path)));
        assert_eq!(shared, [Path::new("gyoji.js")]);
        let engine = new.keys().find(|path| path.ends_with("engine.js")).unwrap();
        let folder = engine.parent().unwrap().display();
        assert_eq!(new[Path::new("gyoji.js")], format!("import './{folder}/engine.js'").as_bytes());
    }
}

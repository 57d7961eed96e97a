//! Finds the files that an `exec:` program is made of: those that its command names, and the
//! scripts nearby that they import.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Component, Path, PathBuf},
};

/// These only run the program, so an upgrade of one makes no other player.
const INTERPRETERS: [&str; 14] = [
    "bash", "bun", "dash", "deno", "env", "java", "node", "perl", "pypy", "python", "ruby", "sh",
    "uv", "zsh",
];
/// What may follow a module's name in the path of its source.
const MODULE_ENDINGS: [&str; 7] =
    [".py", ".js", ".mjs", ".ts", "/__init__.py", "/__main__.py", "/index.js"];
const SCRIPT_EXTENSIONS: [&str; 5] = ["py", "js", "mjs", "cjs", "ts"];
const SCRIPT_BYTES_MAX: u64 = 1 << 20;
const FILES_MAX: usize = 1000;

/// Each file's path, by its name as seen from `folder`.
pub fn find(words: &[String], folder: &Path) -> BTreeMap<String, PathBuf> {
    let (mut files, mut seen) = (BTreeMap::new(), BTreeSet::new());
    let Some((program, arguments)) = words.split_first() else { return files };
    let mut open = Vec::from_iter(arguments.iter().flat_map(|word| paths_in(word)));
    if is_interpreter(program) {
        // As in `python3 -m bot`, or `node .`.
        let module = arguments.iter().find(|word| !word.starts_with('-'));
        open.extend(module.into_iter().flat_map(|module| sources_of(Path::new(""), module)));
    } else if program.contains(std::path::is_separator) {
        open.push(program.into());
    } else {
        files.extend(on_search_path(program).map(|path| (program.clone(), path)));
    }
    while let Some(name) = open.pop().filter(|_| files.len() < FILES_MAX) {
        let Ok(path) = folder.join(&name).canonicalize() else { continue };
        let is_output = name.extension().is_some_and(|extension| extension == "log");
        if path.is_file() && !is_output && seen.insert(path.clone()) {
            open.extend(imports_of(&name, &path));
            let name = PathBuf::from_iter(name.components().filter(|&it| it != Component::CurDir));
            files.insert(name.to_string_lossy().into_owned(), path);
        }
    }
    files
}

/// Whatever its folder or version, as `.venv/bin/python3.12`.
fn is_interpreter(program: &str) -> bool {
    let name = Path::new(program).file_stem().unwrap_or_default().to_string_lossy();
    INTERPRETERS.contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

fn on_search_path(program: &str) -> Option<PathBuf> {
    let name = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|it| it.join(&name)).find(|path| path.is_file())
}

/// A word may be a path, or hold some, as `--config=bot.toml` and the script of `sh -c` do.
fn paths_in(word: &str) -> impl Iterator<Item = PathBuf> {
    let parts = word.split(|letter: char| letter.is_whitespace() || "=;&|'\"".contains(letter));
    let parts = parts.filter(|part| !part.is_empty() && !is_interpreter(part));
    parts.chain([word].into_iter().filter(|word| !is_interpreter(word))).map(PathBuf::from)
}

/// Where a module's source may be, given as `./util`, `util` or `package.util`.
fn sources_of(base: &Path, module: &str) -> Vec<PathBuf> {
    let stem = if module.contains('/') || module == "." {
        module.to_owned()
    } else {
        // In Python one leading dot is the script's own folder, and each further one its parent.
        let name = module.trim_start_matches('.');
        "../".repeat((module.len() - name.len()).saturating_sub(1)) + &name.replace('.', "/")
    };
    let endings = MODULE_ENDINGS.iter().map(|ending| format!("{stem}{ending}"));
    let as_written = module.contains('/').then(|| module.to_owned());
    endings.chain(as_written).map(|path| base.join(path)).collect()
}

/// The paths that a script's imports may mean. Most will not exist.
fn imports_of(name: &Path, path: &Path) -> Vec<PathBuf> {
    let is_script =
        name.extension().is_some_and(|it| SCRIPT_EXTENSIONS.iter().any(|own| it == *own));
    let is_small = fs::metadata(path).is_ok_and(|about| about.len() <= SCRIPT_BYTES_MAX);
    let text = (is_script && is_small).then(|| fs::read_to_string(path).ok()).flatten();
    let (base, mut found) = (name.parent().unwrap_or(Path::new("")), Vec::new());
    for line in text.iter().flat_map(|text| text.lines()).map(str::trim_start) {
        let words = line.split(|letter: char| letter.is_whitespace() || ",;()'\"".contains(letter));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let modules = if name.extension().is_some_and(|extension| extension == "py") {
            python_imports(&words)
        } else if words.iter().any(|word| ["import", "from", "require"].contains(word)) {
            let is_local = |word: &&&str| word.starts_with("./") || word.starts_with("../");
            words.iter().filter(is_local).map(|&word| word.to_owned()).collect()
        } else {
            Vec::new()
        };
        // Python looks for a module from the folder in which it runs, too.
        for module in &modules {
            found.extend(sources_of(base, module));
            if !module.starts_with('.') {
                found.extend(sources_of(Path::new(""), module));
            }
        }
    }
    found
}

/// The modules that one line of Python may import.
fn python_imports(words: &[&str]) -> Vec<String> {
    match words {
        ["import", modules @ ..] => modules.iter().map(|&module| module.to_owned()).collect(),
        ["from", package, "import", names @ ..] => {
            let dot = if package.ends_with('.') { "" } else { "." };
            let members = names.iter().map(|name| format!("{package}{dot}{name}"));
            members.chain([(*package).to_owned()]).collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_files_and_their_imports_are_found_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            ("bot.py", "import os, plans\nfrom army import scouts\n# unused"),
            ("plans.py", "import bot"),
            ("army/__init__.py", ""),
            ("army/scouts.py", "    from . import maps"),
            ("army/maps.py", ""),
            ("unused.py", ""),
            ("js/index.js", "import {\n  a,\n} from './a.js';\nconst b = require(\"./b\");"),
            ("js/a.js", ""),
            ("js/b.js", ""),
            ("my bot", ""),
            ("bot.toml", ""),
            ("debug.log", ""),
        ] {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let python = "army/__init__.py army/maps.py army/scouts.py bot.py plans.py";
        for (command, expected) in [
            ("python3 -m gyoji run bot.py", python),
            (".venv/bin/python3.12 -u -m bot", python),
            ("sh -c 'python3 ./bot.py | tee debug.log'", python),
            ("node js", "js/a.js js/b.js js/index.js"),
            ("'./my bot' --config=bot.toml --folder . missing.txt", "bot.toml my bot"),
            ("cat", "cat"),
        ] {
            let found = find(&shlex::split(command).unwrap(), folder.path());
            assert_eq!(Vec::from_iter(found.into_keys()).join(" "), expected, "{command}");
        }
    }
}

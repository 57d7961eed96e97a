//! Finds the files that an `exec:` program is made of: those that its command names, and the
//! files nearby that those import or run.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Component, Path, PathBuf},
};

use super::spec::python_function;

/// These only run the program, so an upgrade of one makes no other player.
const INTERPRETERS: [&str; 14] = [
    "bash", "bun", "dash", "deno", "env", "java", "node", "perl", "pypy", "python", "ruby", "sh",
    "uv", "zsh",
];
/// What may follow a module's name in the path of its source.
const MODULE_ENDINGS: [&str; 7] =
    [".py", ".js", ".mjs", ".ts", "/__init__.py", "/__main__.py", "/index.js"];
const SCRIPT_BYTES_MAX: u64 = 1 << 20;
const FILES_MAX: usize = 1000;

/// Each file's path, by its name as seen from `folder`.
pub fn find(words: &[String], folder: &Path) -> BTreeMap<String, PathBuf> {
    let (mut files, mut seen) = (BTreeMap::new(), BTreeSet::new());
    let Some((program, arguments)) = words.split_first() else { return files };
    let mut open = Vec::from_iter(arguments.iter().flat_map(|word| paths_in(word)));
    open.extend(python_function(words).map(|(file, _)| file.into()));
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
            files.insert(name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), path);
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
    // Python runs each package on the way to a module.
    let packages = stem.match_indices('/').filter(|_| !module.contains('/'));
    let packages = packages.map(|(end, _)| format!("{}/__init__.py", &stem[..end]));
    endings.chain(as_written).chain(packages).map(|path| base.join(path)).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Language {
    JavaScript,
    Python,
    Shell,
}

impl Language {
    /// By the script's extension, or else by the interpreter that its first line names.
    fn of(name: &Path, text: &str) -> Option<Self> {
        let first_line = text.strip_prefix("#!").and_then(|text| text.lines().next());
        let interpreters = first_line.into_iter().flat_map(|line| line.split([' ', '/']));
        let extension = name.extension().and_then(|extension| extension.to_str());
        extension.into_iter().chain(interpreters).find_map(|word| {
            match word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
                "js" | "mjs" | "cjs" | "ts" | "node" | "bun" | "deno" => Some(Self::JavaScript),
                "py" | "python" => Some(Self::Python),
                "sh" | "bash" | "dash" | "zsh" => Some(Self::Shell),
                _ => None,
            }
        })
    }
}

/// The paths that a script may import or run. Most will not exist.
fn imports_of(name: &Path, path: &Path) -> Vec<PathBuf> {
    let is_small = fs::metadata(path).is_ok_and(|about| about.len() <= SCRIPT_BYTES_MAX);
    let text = is_small.then(|| fs::read_to_string(path).ok()).flatten().unwrap_or_default();
    let Some(language) = Language::of(name, &text) else { return Vec::new() };
    let (base, mut found) = (name.parent().unwrap_or(Path::new("")), Vec::new());
    let mut lines = text.lines().map(str::trim);
    while let Some(line) = lines.next() {
        let mut words = words_of(line);
        if language == Language::Python && line.starts_with("from ") && line.ends_with('(') {
            words.extend(lines.by_ref().take_while(|&line| line != ")").flat_map(words_of));
        }
        let modules = match language {
            Language::Python => python_imports(&words),
            Language::JavaScript => javascript_imports(&words),
            Language::Shell => {
                found.extend(run_by_shell(line, base));
                words.windows(2).filter(|it| it[0] == "-m").map(|it| it[1].to_owned()).collect()
            }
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

fn words_of(line: &str) -> Vec<&str> {
    let words = line.split(|letter: char| letter.is_whitespace() || ",;()'\"".contains(letter));
    words.filter(|word| !word.is_empty()).collect()
}

/// The files that a line of a shell script names before any `>`, which would name an output. Each
/// may lie in the script's own folder, as after `cd "$(dirname "$0")"` or `$HERE/`.
fn run_by_shell(line: &str, base: &Path) -> Vec<PathBuf> {
    let paths = paths_in(line.split(['#', '>']).next().unwrap_or_default());
    let places = |path: PathBuf| {
        let text = path.to_string_lossy();
        match text.split_once('/').filter(|(start, _)| start.contains(['$', ')'])) {
            Some((_, rest)) => vec![base.join(rest)],
            None => vec![base.join(&path), path.clone()],
        }
    };
    paths.flat_map(places).collect()
}

fn javascript_imports(words: &[&str]) -> Vec<String> {
    let imports = words.iter().any(|word| ["import", "from", "require"].contains(word));
    let is_local = |word: &&&str| imports && (word.starts_with("./") || word.starts_with("../"));
    words.iter().filter(is_local).map(|&word| word.to_owned()).collect()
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
            ("wrapped", "#!/usr/bin/env python3\nfrom army import (\n    maps,\n)\nunused"),
            ("dotted.py", "import army.maps"),
            ("js/go.sh", "cd \"$(dirname \"$0\")\" # unused.py\nexec node a.js 2> bot.toml"),
            ("js/here.sh", "node \"$(dirname \"$0\")/a.js\" && python3 -m dotted"),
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
            ("uv run python -m gyoji seat bot.py:decide", python),
            (".venv/bin/python3.12 -u -m bot", python),
            ("sh -c 'python3 ./bot.py | tee debug.log'", python),
            ("node js", "js/a.js js/b.js js/index.js"),
            ("'./my bot' --config=bot.toml --folder . missing.txt", "bot.toml my bot"),
            ("cat", "cat"),
            ("./wrapped", "army/__init__.py army/maps.py wrapped"),
            ("python3 dotted.py", "army/__init__.py army/maps.py dotted.py"),
            ("js/go.sh", "js/a.js js/go.sh"),
            ("bash js/here.sh", "army/__init__.py army/maps.py dotted.py js/a.js js/here.sh"),
        ] {
            let found = find(&shlex::split(command).unwrap(), folder.path());
            assert_eq!(Vec::from_iter(found.into_keys()).join(" "), expected, "{command}");
        }
    }
}

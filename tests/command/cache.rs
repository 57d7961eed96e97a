//! `season` and `publish` remember what they have checked, which saves time and changes nothing else.
//!
//! Linux counts the bytes that a process reads, and so shows whether the logs were read again.

mod publish;
mod season;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    os::unix::fs::{FileExt, PermissionsExt},
    path::{Path, PathBuf},
    process::Command,
};

use walkdir::WalkDir;

use crate::support::Home;

const GYOJI: &str = env!("CARGO_BIN_EXE_gyoji");

/// Runs a command that must succeed. A shell's count includes those of the children that it waited for.
fn bytes_read(home: &Home, program: &str, arguments: &[&str]) -> u64 {
    let mut shell = Command::new("sh");
    shell.args(["-c", r#""$@" >&2 && cat /proc/$$/io"#, "sh", program]).args(arguments);
    shell.current_dir(home.path("")).env("GYOJI_DATA_DIR", home.path(".data"));
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let counts = String::from_utf8(output.stdout).unwrap();
    counts.lines().find_map(|line| line.strip_prefix("rchar: ")).unwrap().parse().unwrap()
}

/// A copy of the command, which cannot know that it is the same build. `cp` makes it, since a file
/// that this process wrote could still be open in another test's child, and so refuse to run.
fn another_build(home: &Home) -> String {
    let copy = home.path("another-gyoji").display().to_string();
    assert!(Command::new("cp").args([GYOJI, &copy]).status().unwrap().success());
    copy
}

/// Changes a file so that its inode, its size and its time of modification stay the same.
fn edit_in_place(home: &Home, name: &str, old: &str, new: &str) {
    assert_eq!(old.len(), new.len());
    let at = home.read(name).rfind(old).unwrap();
    let file = File::options().write(true).open(home.path(name)).unwrap();
    let modified = file.metadata().unwrap().modified().unwrap();
    file.write_all_at(new.as_bytes(), at as u64).unwrap();
    file.set_modified(modified).unwrap();
}

/// The files in and below a folder, hidden ones too.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let named =
        |path: PathBuf| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap());
    paths.filter(|path| path.is_file()).map(named).collect()
}

/// What may befall a cache's file. The last puts a folder in its place, which not even root can write.
const DAMAGE: [fn(&Path); 6] = [
    |cache| fs::remove_file(cache).unwrap(),
    |cache| fs::write(cache, &fs::read(cache).unwrap()[..150]).unwrap(),
    |cache| fs::write(cache, b"\0\xff \n[]\n \n").unwrap(),
    |cache| {
        // These lines are still sound JSON, but tell lies.
        let text = fs::read_to_string(cache).unwrap().replace("\"cost\":0.0", "\"cost\":9.0");
        let text = text.replace("\"is_unfinished\":false", "\"is_unfinished\":true");
        fs::write(cache, text.replace("\"warning\":null", "\"warning\":\"lies\"")).unwrap();
    },
    |cache| {
        fs::remove_file(cache).unwrap();
        std::os::unix::fs::symlink("/nowhere", cache).unwrap();
    },
    |cache| {
        fs::remove_file(cache).unwrap();
        fs::create_dir(cache).unwrap();
    },
];

fn while_read_only(folder: &Path, job: impl FnOnce()) {
    fs::set_permissions(folder, PermissionsExt::from_mode(0o555)).unwrap();
    job();
    fs::set_permissions(folder, PermissionsExt::from_mode(0o755)).unwrap();
}

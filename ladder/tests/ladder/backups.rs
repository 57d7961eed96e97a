//! Backups and restores: whole, damaged and killed.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use walkdir::WalkDir;

use crate::{keeping::played_ladder, support::*};

const LOG: &str =
    "logs/be/be47134f5ce2378f4ddeb5b392faa2191799a5e998ebb79af5d786c246cbe569.jsonl.gz";
const OTHER_LOG: &str =
    "logs/98/9890326ffc8bcb30a9da40e79f04f921633ad16a76dffb4e8444156a3308267e.jsonl.gz";
const CODE: &str = "code/d412ed0647e1f97242b4ea0be5050db66eb8390a18d1d68d1e4a0723fdbbb8f3";

#[track_caller]
fn refusal(words: &[&str]) -> String {
    let (status, _, errors) = run(words);
    assert_eq!(status, 2, "{errors}");
    errors
}

fn back_up(ladder: &Ladder) -> (i32, String) {
    let (status, _, errors) =
        run(&["backup", "--data", &ladder.data(), "--out", &ladder.path("backup")]);
    (status, errors)
}

fn restore(ladder: &Ladder, more: &[&str]) -> (i32, String) {
    let (status, _, errors) =
        run(&[&["restore", &ladder.path("backup"), "--data", &ladder.path("new")], more].concat());
    (status, errors)
}

/// The hash of each file, by its path.
fn contents(folder: &str) -> BTreeMap<String, String> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    files
        .map(|it| {
            (
                it.path().display().to_string(),
                gyoji_core::Digest::of(&fs::read(it.path()).unwrap()).to_string(),
            )
        })
        .collect()
}

fn flip_a_bit(path: &str) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 0x80;
    fs::write(path, bytes).unwrap();
}

/// Changes a value, and leaves a database that SQLite finds nothing wrong with.
fn change_a_rating(database: &str) {
    rusqlite::Connection::open(database)
        .unwrap()
        .execute("UPDATE versions SET mu = 99", [])
        .unwrap();
}

/// Runs the command until it reads `file`, which is a pipe for the while, and kills it there.
fn kill_at(file: &str, words: &[&str]) {
    let bytes = fs::read(file).unwrap();
    fs::remove_file(file).unwrap();
    assert!(Command::new("mkfifo").arg(file).status().unwrap().success());
    let mut command = Running(Command::new(PROGRAM).args(words).spawn().unwrap());
    let pipe = until("it reads the file", || {
        assert_eq!(command.0.try_wait().unwrap(), None);
        use rustix::fs::{Mode, OFlags, open};
        open(file, OFlags::WRONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty()).ok()
    });
    drop((command, pipe));
    fs::remove_file(file).unwrap();
    fs::write(file, bytes).unwrap();
}

#[track_caller]
fn assert_nothing_opens(folder: &str, why: &str) {
    for words in [
        &["serve", "--port", "0"][..],
        &["invite"],
        &["backup", "--out", &format!("{folder}-copy")],
    ] {
        let errors = refusal(&[words, &["--data", folder]].concat());
        assert!(errors.contains(why), "{errors}");
    }
}

#[test]
fn a_backup_taken_in_mid_contest_is_restored_and_the_contest_ends() {
    let options = QUICK.replace("--pair-games 2", "--pair-games 4");
    let ladder = Ladder::new(&options);
    let (token, backup) = (ladder.enter_villain("tester", ""), ladder.path("backup"));
    for counted in [2, 6] {
        ladder.count_to(counted);
        ladder.admin(&["backup", "--out", &backup]);
    }
    let mut restored = Ladder::idle();
    restored.admin(&["restore", &backup]);
    restored.start(&options);
    restored.count_to(12);
    let [old, new] = [&ladder, &restored].map(|it| it.matches("skirmish"));
    assert_eq!((&old[..6], &old[0]["signer"], new.len()), (&new[..6], &new[11]["signer"], 12));
    assert_eq!(restored.get("/api/bots/tester/bot/1/code", &token), VILLAIN);
    restored.audit();

    assert!(refusal(&["restore", &backup, "--data", &ladder.data()]).contains("is not empty"));
    assert!(
        refusal(&["backup", "--data", &ladder.data(), "--out", &restored.data()])
            .contains("neither empty nor a backup")
    );
    assert!(refusal(&["serve", "--port", "0", "--data", &backup]).contains("is a backup"));
    assert!(
        refusal(&["serve", "--port", "0", "--data", &ladder.data()])
            .contains("another server is using")
    );
    let digest = old[0]["digest"].as_str().unwrap();
    fs::write(
        format!("{backup}/logs/{}/{digest}.jsonl.gz", &digest[..2]),
        ladder.log(&old[1]["id"], ""),
    )
    .unwrap();
    assert!(refusal(&["restore", &backup, "--data", &ladder.path("third")]).contains("is damaged"));
}

#[test]
fn a_backup_mends_each_kind_of_damage_to_itself_and_changes_nothing_in_the_ladder() {
    let ladder = played_ladder();
    let (own, copy) = (contents(&ladder.data()), |name| ladder.path(&format!("backup/{name}")));
    assert_eq!(back_up(&ladder), (0, "Backed up the database and 16 new files.\n".into()));
    let whole = contents(&ladder.path("backup"));
    assert_eq!(back_up(&ladder), (0, "Backed up the database and 0 new files.\n".into()));

    flip_a_bit(&copy(LOG));
    fs::copy(copy(CODE), copy(OTHER_LOG)).unwrap();
    fs::write(copy(CODE), "").unwrap();
    flip_a_bit(&copy("signing-key"));
    change_a_rating(&copy("ladder.sqlite"));
    fs::write(copy("backup"), "").unwrap();
    let names = [LOG, OTHER_LOG, CODE, "signing-key", "ladder.sqlite"];
    let (status, said) = restore(&ladder, &[]);
    assert!(status == 2 && names.iter().all(|it| said.contains(it)), "{said}");

    let (status, said) = back_up(&ladder);
    assert!(status == 0 && names.iter().all(|it| said.contains(it)), "{said}");
    assert!(said.ends_with("0 new files, and mended 5 files.\n"), "{said}");
    assert_eq!((contents(&ladder.path("backup")), contents(&ladder.data())), (whole, own));

    fs::remove_file(copy(LOG)).unwrap();
    assert!(back_up(&ladder).1.ends_with("0 new files, and mended 1 file.\n"));
    assert_eq!(restore(&ladder, &[]).0, 0);
}

#[test]
fn damage_in_the_ladder_is_reported_and_never_copied() {
    let ladder = played_ladder();
    let own = |name| ladder.path(&format!("data/{name}"));
    flip_a_bit(&own(CODE));
    let (status, said) = back_up(&ladder);
    assert!(
        status == 1
            && said
                .contains(&format!("{CODE} is damaged or missing: the backup has no sound copy")),
        "{said}"
    );
    assert!(!Path::new(&ladder.path(&format!("backup/{CODE}"))).exists());

    let before = contents(&ladder.path("backup"));
    fs::copy(own(OTHER_LOG), own(LOG)).unwrap();
    fs::remove_file(own("signing-key")).unwrap();
    let (status, said) = back_up(&ladder);
    assert!(status == 1 && said.contains("the ladder has 3 damaged files"), "{said}");
    assert!(said.contains(&format!("backup/{LOG} over it")), "{said}");
    assert_eq!(contents(&ladder.path("backup")), before);

    // The first release copied damage without looking.
    fs::copy(own(LOG), ladder.path(&format!("backup/{LOG}"))).unwrap();
    assert!(
        back_up(&ladder).1.contains(&format!("{LOG} is damaged or missing: the backup has no"))
    );

    let before = contents(&ladder.path("backup"));
    let mut database = fs::read(own("ladder.sqlite")).unwrap();
    database[16 * 4096..].fill(7);
    for bytes in [&database[..], &[]] {
        fs::write(own("ladder.sqlite"), bytes).unwrap();
        assert_eq!((back_up(&ladder).0, &contents(&ladder.path("backup"))), (2, &before));
    }
    assert_nothing_opens(&ladder.data(), "but not its database");

    assert_eq!(restore(&ladder, &[]).0, 2);
    let (status, said) = restore(&ladder, &["--despite-damage"]);
    assert!(status == 0 && said.ends_with("14 files, despite 2 damaged files.\n"), "{said}");
    assert!(run(&["tokens", "--data", &ladder.path("new")]).1.contains("author tester"));
}

#[test]
fn a_backup_keeps_results_and_a_key_that_the_ladder_no_longer_has() {
    let ladder = played_ladder();
    back_up(&ladder);
    let key = ladder.path("data/signing-key");
    let first_key = gyoji_core::Digest::of(&fs::read(&key).unwrap()).to_string();
    fs::write(&key, "ab".repeat(32)).unwrap();
    assert!(back_up(&ladder).1.contains("The signing key has changed"));
    let before = contents(&ladder.path("backup"));
    assert!(before.values().any(|hash| *hash == first_key));

    ladder.database().execute("UPDATE matches SET digest = NULL WHERE id = 12", []).unwrap();
    let (status, said) = back_up(&ladder);
    assert!(status == 2 && said.contains("has 1 file that this ladder lacks"), "{said}");
    assert_eq!(contents(&ladder.path("backup")), before);
}

#[test]
fn a_killed_backup_leaves_the_last_one_whole_and_the_next_clears_up() {
    let ladder = played_ladder();
    let (data, backup) = (ladder.data(), ladder.path("backup"));
    let killed =
        || kill_at(&format!("{data}/{LOG}"), &["backup", "--data", &data, "--out", &backup]);
    killed();
    assert!(restore(&ladder, &[]).1.contains("no backup into it has finished"));
    assert_nothing_opens(&backup, "is a backup");
    assert_eq!(back_up(&ladder).0, 0);
    let whole = contents(&backup);

    killed();
    assert_eq!(restore(&ladder, &[]).0, 0);
    fs::write(format!("{backup}/logs/be/.draft-0123"), "half").unwrap();
    assert_eq!((back_up(&ladder).0, contents(&backup)), (0, whole));
}

#[test]
fn a_restore_that_fails_or_is_killed_leaves_no_ladder_and_can_be_run_again() {
    let ladder = played_ladder();
    let (backup, new) = (ladder.path("backup"), ladder.path("new"));
    refusal(&["restore", &backup, "--data", &new]);
    assert_nothing_opens(&new, "did not finish");

    back_up(&ladder);
    kill_at(&format!("{backup}/{LOG}"), &["restore", &backup, "--data", &new]);
    assert_nothing_opens(&new, "did not finish");

    flip_a_bit(&format!("{backup}/{LOG}"));
    assert_eq!(restore(&ladder, &[]).0, 2);
    assert_nothing_opens(&new, "did not finish");

    // This is what the first release left.
    fs::rename(format!("{new}/unfinished-restore"), ladder.path("mark")).unwrap();
    assert_nothing_opens(&new, "but not its database");
    fs::rename(ladder.path("mark"), format!("{new}/unfinished-restore")).unwrap();

    back_up(&ladder);
    assert_eq!(
        restore(&ladder, &[]),
        (0, "Restored the database and 16 files, each of them checked.\n".into())
    );
    assert!(run(&["tokens", "--data", &new]).1.contains("author tester"));
}

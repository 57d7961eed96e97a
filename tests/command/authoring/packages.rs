//! A package's manifest, its cast, and the bounds of its folder.

use serde_json::json;

use super::{BARE, loaded};
use crate::support::Home;

fn package() -> Home {
    let home = Home::new();
    home.write(
        "inn/package.yaml",
        "entry: scenarios/main.yaml\ntitle: The inn\nversion: 1.0\nglobals: { flags: [paid] }\n\
         player: { name: Guest, stats: { hp: 9 }, items: [coin], skills: [haggle] }\n",
    );
    home.write(
        "inn/scenarios/main.yaml",
        format!(
            "{BARE}cast: [ann, bob]\ntitle: Draft\nworld: Wet\ncharacters: {{ bob: {{ name: Inline }} }}\n\
             protagonist: {{ name: Nobody, profile: Tired }}\ninitial_stats: {{ hp: 1, wit: 2 }}\n\
             initial_inventory: [hat]\n"
        ),
    );
    home.write("inn/characters/ann.yaml", "name: Ann\n");
    home.write("inn/characters/bob.yaml", "name: Filed\n");
    home.write("inn/characters/unused.yaml", "not: [yaml\n");
    home
}

#[track_caller]
fn expect_refusal(home: &Home, words: &str) {
    let run = home.run(&["check", "inn"]);
    assert!(run.status == 1 && run.stdout.contains(words), "{}{}", run.stdout, run.stderr);
    assert!(!run.stdout.contains("outsider"));
}

#[test]
fn a_package_overrides_its_scenario_by_whichever_path_it_is_named() {
    let home = package();
    let scenario = loaded(&home, "inn");
    let characters = &scenario["characters"];
    let (player, stats) = (&characters["player"], &characters["player"]["stats"]);
    assert_eq!(
        json!([
            [scenario["title"], scenario["world"], scenario["allowed_flags"]],
            [player["name"], player["profile"], player["inventory"], player["skills"]],
            [stats["hp"]["initial"], stats["wit"]["initial"]],
            [characters["ann"]["name"], characters["bob"]["name"], characters["unused"]],
        ]),
        json!([
            ["The inn", "Wet", ["paid"]],
            ["Guest", "Tired", ["coin", "hat"], ["haggle"]],
            [9, 2],
            ["Ann", "Inline", null],
        ])
    );
    for path in ["inn/", "inn/package.yaml", "inn/scenarios/main.yaml"] {
        assert_eq!(loaded(&home, path), scenario, "{path}");
    }
    for (folder, path) in [("inn", "package.yaml"), ("inn/scenarios", "main.yaml")] {
        let mut check = home.command(&["check", path]);
        assert!(check.current_dir(home.path(folder)).output().unwrap().status.success(), "{path}");
    }
}

#[test]
fn a_lone_file_takes_its_cast_from_beside_it_and_ignores_a_strangers_manifest() {
    let home = Home::new();
    home.write("board.yaml", format!("{BARE}cast: [ann]"));
    home.write("characters/ann.yaml", "name: Ann");
    home.write("package.yaml", "name: some-haskell-library");
    assert_eq!(loaded(&home, "board.yaml")["characters"]["ann"]["name"], "Ann");
}

#[test]
fn a_fault_is_told_in_the_file_that_has_it() {
    let home = package();
    home.write("inn/characters/ann.yaml", "name: Ann\nstats: { hp: lots }\n");
    expect_refusal(&home, "ann.yaml:2: error: `hp` takes a whole number");
    home.write("inn/scenarios/main.yaml", format!("{BARE}cast: [anne]"));
    expect_refusal(
        &home,
        "main.yaml:4: error: there is no file `characters/anne.yaml`; did you mean `ann`?",
    );
    home.write("inn/package.yaml", "title: A\nentry: campaign.yaml");
    home.write("inn/campaign.yaml", "start: a\nmodules: { a: scenarios/main.yaml }");
    expect_refusal(&home, "package.yaml:2: error: `campaign.yaml` needs campaigns");
}

#[test]
fn only_a_campaign_itself_is_refused_as_one() {
    let home = package();
    let (scenario, manifest) = (loaded(&home, "inn"), home.read("inn/package.yaml"));
    home.write("inn/saga.yaml", "start: a\nmodules: { a: scenarios/main.yaml }");
    home.write("inn/campaign.yaml", home.read("inn/saga.yaml"));
    for entry in ["campaign.yaml", "saga.yaml"] {
        home.write("inn/package.yaml", manifest.replace("scenarios/main.yaml", entry));
        expect_refusal(&home, "name one of the package's scenarios");
        assert_eq!(loaded(&home, "inn/scenarios/main.yaml"), scenario, "{entry}");
        assert!(home.run(&["check", &format!("inn/{entry}")]).stdout.contains("needs campaigns"));
    }
    home.write("inn/scenarios/election_campaign.yaml", home.read("inn/scenarios/main.yaml"));
    home.write("inn/package.yaml", manifest.replace("main", "election_campaign"));
    assert_eq!(loaded(&home, "inn"), scenario);
}

#[test]
fn no_path_leaves_the_folder() {
    let home = package();
    home.write("outside.yaml", "outsider: 1");
    home.write("inn/scenarios/main.yaml", format!("{BARE}cast: [../../outside]"));
    expect_refusal(&home, "is a path");
    let absolute = home.path("outside.yaml").display().to_string();
    for entry in [
        "../outside.yaml",
        "scenarios/../../outside.yaml",
        "..\\outside.yaml",
        "../none",
        &absolute,
    ] {
        home.write("inn/package.yaml", format!("entry: {entry}"));
        expect_refusal(&home, "leads out of the package's folder");
    }
}

#[cfg(unix)]
#[test]
fn no_link_leaves_the_folder() {
    for name in ["package.yaml", "scenarios/main.yaml", "characters/ann.yaml", "characters"] {
        let home = package();
        let (inside, outside) = (home.path("inn").join(name), home.path("moved"));
        std::fs::rename(&inside, &outside).unwrap();
        std::os::unix::fs::symlink(outside, inside).unwrap();
        expect_refusal(&home, "leads out of the package's folder");
    }
}

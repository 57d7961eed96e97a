use serde_json::Value;

use crate::support::Home;

#[test]
fn the_demo_serves_the_site_and_a_game_that_has_the_pinned_digest() {
    let home = Home::new();
    let demo = home.serve(&["demo", "--no-open"]);
    let (log, digest) = demo.page.split_once("?log=").unwrap().1.split_once("&digest=").unwrap();
    assert!(demo.page.starts_with("http://127.0.0.1:"));
    assert_eq!(home.pipe(&["verify", "--digest", digest, "-"], &demo.get(log).unwrap()).status, 0);
    assert!(demo.get("").unwrap().starts_with(b"<!doctype html>"));
    let loader = String::from_utf8(demo.get("pkg/gyoji.js").unwrap()).unwrap();
    let engine = loader.split('"').find(|it| it.ends_with("/landwars_bg.wasm")).unwrap();
    assert!(demo.get(&format!("pkg/{}", &engine[2..])).unwrap().starts_with(b"\0asm"));
}

#[test]
fn every_listed_game_can_be_fetched_even_one_added_later() {
    let home = Home::new();
    home.copy("independent/plain.jsonl", "games/a.jsonl");
    let server = home.serve(&["serve", "games"]);
    home.copy("independent/plain.jsonl", "games/第 2 局/50% #b.jsonl");
    let shelves: Value = serde_json::from_slice(&server.get("games.json").unwrap()).unwrap();
    assert_eq!(shelves[0]["games"][1]["title"], "第 2 局/50% #b.jsonl");
    for game in
        shelves.as_array().unwrap().iter().flat_map(|shelf| shelf["games"].as_array().unwrap())
    {
        assert!(server.get(game["log"].as_str().unwrap()).is_ok(), "{game}");
    }
}

#[test]
fn nothing_but_the_folders_own_logs_is_served() {
    let home = Home::new();
    for name in ["outside.jsonl", "games/game.jsonl.seed", "games/.hidden/a.jsonl"] {
        home.write(name, "secret");
    }
    #[cfg(unix)]
    for (target, link) in
        [("outside.jsonl", "games/out.jsonl"), ("games/game.jsonl.seed", "games/seed.jsonl")]
    {
        std::os::unix::fs::symlink(home.path(target), home.path(link)).unwrap();
    }
    let server = home.serve(&["serve", "games"]);
    let absolute = home.path("outside.jsonl").display().to_string();
    for name in [
        "..%2Foutside.jsonl",
        &absolute,
        "game.jsonl.seed",
        ".hidden/a.jsonl",
        "out.jsonl",
        "seed.jsonl",
    ] {
        assert_eq!(server.get(&format!("logs/{name}")), Err(404), "{name}");
    }
}

#[test]
fn a_server_on_loopback_answers_only_to_loopback_names() {
    let server = Home::new().serve(&["demo", "--no-open"]);
    let as_host = |host| ureq::get(server.url("")).header("Host", host).call();
    assert!(as_host("localhost:8127").is_ok());
    assert!(matches!(as_host("rebound.example"), Err(ureq::Error::StatusCode(403))));
}

#[test]
fn every_file_has_a_tag_that_lasts_until_it_changes_and_text_is_compressed() {
    let home = Home::new();
    let whole = include_str!("../../examples/logs/bots.jsonl");
    home.write("games/a.jsonl", String::from_iter(whole.split_inclusive('\n').take(5)));
    let server = home.serve(&["serve", "games", "--trust-players"]);
    let ask = |name: &str, tag: &str| {
        let request = ureq::get(server.url(name)).header("accept-encoding", "gzip");
        request.header("if-none-match", format!("\"other\", {tag}")).call().unwrap()
    };
    let front = String::from_utf8(server.get("").unwrap()).unwrap();
    let styles = front.split('"').find(|it| it.ends_with("/site.css")).unwrap();
    let changing = ["", "games.json", "logs/a.jsonl", "games/a.html", "games/a.png", "feed.xml"];
    let tags = [&changing[..], &["pkg/gyoji.js", styles]].concat().into_iter().map(|name| {
        let (parts, body) = ask(name, "").into_parts();
        let mut bytes = body.into_with_config().read_to_vec().unwrap();
        assert_eq!(
            parts.headers.contains_key("content-encoding"),
            !name.ends_with(".png"),
            "{name}"
        );
        if !name.ends_with(".png") {
            assert!(gyoji_core::is_gzip(&bytes));
            bytes = gyoji_core::unpack(&bytes).unwrap().into();
        }
        assert!(bytes == server.get(name).unwrap(), "{name}");
        let rule = if name == styles { "public, max-age=31536000, immutable" } else { "no-cache" };
        assert_eq!(parts.headers["cache-control"], rule);
        let tag = parts.headers["etag"].to_str().unwrap().to_owned();
        assert_eq!(ask(name, &tag).status(), 304, "{name}");
        (name, tag)
    });
    let tags = Vec::from_iter(tags);
    home.write("games/a.jsonl", whole);
    for (name, tag) in tags {
        assert_eq!(
            ask(name, &tag).status(),
            if changing.contains(&name) { 200 } else { 304 },
            "{name}"
        );
    }
}

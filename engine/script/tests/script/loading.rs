//! What a module must export.

use std::collections::BTreeMap;

use gyoji_script::{Script, Setup};
use serde_json::json;

use crate::support::{data, refusal, source};

#[test]
fn a_module_that_cannot_load_is_told_why() {
    for (own, why) in [
        ("\nconst a = ;", "as it loaded, at line 2: it threw SyntaxError"),
        ("\n\nnull.a;", "as it loaded, at line 3: it threw TypeError"),
        ("await new Promise(() => {});", "never comes"),
        (
            "const again = () => Promise.resolve().then(again); again();",
            "the script was stopped as it loaded",
        ),
        ("const info = 1;", "must export info"),
        ("const apply = 1;", "must export apply()"),
        ("const moves = 1; export const schema = () => ({});", "both schema() and fallback()"),
        (&format!("// {}", "x".repeat(1 << 20)), "more than 1 MiB"),
    ] {
        assert!(refusal(own).contains(why), "{own:.60}: {}", refusal(own));
    }
}

#[test]
fn each_member_of_info_is_checked() {
    for (change, member) in [
        ("name: ''", "name"),
        ("title: 'a\\nb'", "title"),
        ("seats: 2", "seats"),
        ("seats: [3, 2]", "seats"),
        ("seats: [2, 33]", "seats"),
        ("rules: ' '", "rules"),
        ("public: 'yes'", "public"),
        ("options: []", "options"),
        ("turns: 0", "turns"),
    ] {
        let own = format!(
            "export const info = {{ name: 'a', title: 'A', seats: [2, 2], rules: 'R', {change} }};"
        );
        assert!(
            refusal(&own).contains(&format!("info.{member} must be")),
            "{change}: {}",
            refusal(&own)
        );
    }
    let three = "export const info = { name: 'a', title: 'A', seats: [3, 4], rules: 'R' };";
    assert!(refusal(three).ends_with("it is for 3 to 4 seats, and not 2"));
}

#[test]
fn options_are_filled_with_their_defaults_and_a_misspelt_one_is_refused() {
    let own = "export const info = { name: 'a', title: 'A', seats: [2, 2], rules: 'R', options: { goal: 5, wild: true } };";
    let with = |own: &str, name: &str| {
        let given = BTreeMap::from([(name.into(), data(json!(9)))]);
        Setup::new(&Script::load(&source(own)).unwrap(), given).map(|setup| json!(setup.options))
    };
    assert_eq!(with(own, "goal"), Ok(json!({ "goal": 9, "wild": true })));
    assert_eq!(
        with(own, "gaol").unwrap_err().english(),
        "the game has no option \"gaol\": it has goal, wild"
    );
    assert_eq!(with("", "any"), Ok(json!({ "any": 9 })));
}

#[test]
fn a_default_export_serves_too() {
    let named = source("").replace("export ", "");
    let script = Script::load(&format!(
        "{named} export default {{ info, setup, waiting, view, moves, apply, result }};"
    ));
    assert_eq!(script.unwrap().info.title, "Five");
}

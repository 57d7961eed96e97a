//! The checks that come before the rules, and the invariants of any play at all.

use gyoji_skirmish::{Answer, Order, Setup, Slot, limits};
use serde_json::{Value, json};

use crate::support::{Field, acts, dice, meadow, random_actions};

#[test]
fn ownership_comes_before_the_first_32_and_those_before_the_last_for_each_unit() {
    let mut field = Field::new(&[]);
    let (own, theirs) = (field.id(1, "hpea"), field.id(2, "hpea"));
    let walk = |unit, x| json!({"do": "move", "unit": unit, "x": x, "y": 0});
    let reasons = field
        .orders((0..40).map(|_| walk(theirs, 0)).chain((1..=34).map(|x| walk(own, x))).collect());
    assert_eq!(
        reasons,
        [&["not_yours"; 40][..], &["superseded"; 31], &["ok"], &["over_limit"; 2]].concat()
    );
    assert!(matches!(field.one(1, "hpea").order, Order::Move { to } if to.x == 32));
    assert_eq!(field.one(2, "hpea").order, Order::Idle);
}

#[test]
fn the_budget_is_for_any_game_minute_and_superseded_actions_spend_none_of_it() {
    let mut field = Field::of(Setup { apm: Some(2), ..meadow(&[]) });
    let stop = json!({"do": "stop", "unit": field.id(1, "hpea")});
    assert_eq!(field.orders(json!([stop, stop, stop])), ["superseded", "superseded", "ok"]);
    field.wait(30);
    assert_eq!([(); 2].map(|()| field.order(stop.clone())), ["ok", "over_budget"]);
    field.wait(30);
    assert_eq!([(); 2].map(|()| field.order(stop.clone())), ["ok", "over_budget"]);
}

#[test]
fn a_flood_is_counted_but_not_recorded() {
    let mut field = Field::new(&[]);
    let flood = acts(Value::from(vec![json!({"do": "stop", "unit": 1}); 1000])).actions().to_vec();
    let mut recorded = 0;
    for _ in 0..1000 {
        let answer = Answer::of(flood.clone(), field.0.conduct(Slot::One).actions_read());
        recorded += answer.actions().len();
        field.0.advance(&[answer, Answer::Acted(Vec::new())]).unwrap();
    }
    assert_eq!(field.0.conduct(Slot::One).rejected(), 1_000_000);
    assert!(recorded < limits::SURPLUS as usize + 1000 * (limits::ACTIONS + 2), "{recorded}");
    assert!(field.0.advance(&[Answer::Acted(flood), Answer::Acted(Vec::new())]).is_err());
}

#[test]
fn no_orders_at_all_break_the_world() {
    let own = [
        ("Hpal", -300, 0),
        ("hbar", -2304, 0),
        ("halt", -1792, 512),
        ("hrif", -400, 200),
        ("hgtw", -1280, -512),
    ];
    let both = own.into_iter().flat_map(|(code, x, y)| [(code, 1, x, y), (code, 2, -x, -y)]);
    let units = Vec::from_iter(both.chain([("nboa", 12, 0, 900)]));
    for seed in 0..30 {
        let (mut field, mut dice) =
            (Field::of(Setup { limit_ms: 300_000, ..meadow(&units) }), dice(seed));
        while field.0.ending().is_none() {
            let [one, two] = Slot::BOTH.map(|slot| random_actions(&field.0, slot, &mut dice));
            field.tick(one, two);
            let world = field.0.world();
            assert!(
                world.sides.iter().all(|side| side.stock.gold >= 0 && side.stock.lumber >= 0),
                "seed {seed}"
            );
            for unit in &world.units {
                let is_on_map = unit.at.cell().x.abs() <= 30 && unit.at.cell().y.abs() <= 12;
                assert!(
                    (1..=unit.hp_max()).contains(&unit.hp) && is_on_map,
                    "seed {seed}: {unit:?}"
                );
                assert!(!world.has_tree(unit.at.cell(), None), "seed {seed}: {unit:?}");
            }
        }
        assert!(field.0.conduct(Slot::One).accepted > 100);
    }
}

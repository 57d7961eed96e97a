//! Holds the tuning figures in `docs/evidence.md` from falling. `../labelled/README.md` describes the sets.

use crate::tally::{Label, Tally};

/// Each set, with its accuracy, its precision and recall of friendly messages and its precision of
/// hostile ones, in percent rounded down, and how many of its hostile messages are read as friendly.
const FIGURES: [(&str, [u32; 4], u32); 2] =
    [("tuning-game", [83, 97, 83, 87], 2), ("tuning-written", [93, 93, 93, 99], 4)];

#[test]
fn the_labelled_sets_are_read_no_worse_than_they_were() {
    for (name, floors, misread_max) in FIGURES {
        let path = format!("{}/tests/labelled/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let tally = Tally::new(&std::fs::read_to_string(path).unwrap()).unwrap();
        let shares = [
            tally.accuracy(),
            tally.precision(Label::Friendly),
            tally.recall(Label::Friendly),
            tally.precision(Label::Hostile),
        ];
        let percents = shares.map(|share| 100 * share.count / share.of);
        assert!(
            percents.iter().zip(floors).all(|(now, floor)| *now >= floor),
            "{name}: {percents:?}"
        );
        assert!(tally.hostile_read_as_friendly().count <= misread_max, "{name}");
    }
}

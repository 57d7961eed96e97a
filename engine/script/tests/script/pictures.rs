//! What a script may draw.

use gyoji_core::Game;
use gyoji_script::{Drawing, picture::playing_card};
use serde_json::json;

use crate::support::game;

fn drawing(own: &str) -> Drawing {
    let game = game(own);
    game.program().draw(game.state(), None, 2)
}

#[test]
fn only_what_the_format_names_is_kept_and_markup_stays_text() {
    let drawn = drawing(
        "export const draw = () => [{ type: 'text', text: '<img src=x>', href: 'https://example.com', style: 'position: fixed' },
            { type: 'shapes', width: 1.5, height: 1, shapes: [{ type: 'circle', x: 0.5, y: 0, radius: 1, fill: 1, stroke: 'red', onclick: 'x' }] }];",
    );
    let circle =
        json!({ "type": "circle", "x": 0.5, "y": 0.0, "radius": 1.0, "fill": 1, "stroke": "red" });
    let kept = json!([
        { "type": "text", "text": "<img src=x>", "size": null },
        { "type": "shapes", "width": 1.5, "height": 1.0, "label": null, "shapes": [circle] },
    ]);
    assert_eq!(json!(drawn), json!({ "picture": kept, "fault": null }));
}

#[test]
fn a_picture_that_cannot_be_drawn_gives_way_to_the_view() {
    let tables = drawing("").picture;
    for picture in [
        "'<svg onload=alert(1)>'",
        "[{ type: 'html', text: '' }]",
        "[{ type: 'speech', seat: 2, text: '' }]",
        "[{ type: 'grid', cells: [[{ fill: 'url(//example.com)' }]] }]",
        "[{ type: 'grid', cells: [Array(65).fill(null)] }]",
        "[{ type: 'grid', cells: [Array(64).fill(null), ...Array(200).fill([])] }]",
        "[{ type: 'shapes', width: 0, height: 1, shapes: [] }]",
        "[{ type: 'dice', dice: Array(1e4).fill(1) }]",
        "draw()",
    ] {
        let drawn = drawing(&format!("export const draw = () => [...[{picture}]][0];"));
        assert!(
            drawn.fault.is_some_and(|fault| fault.english().contains("in draw()")),
            "{picture}"
        );
        assert_eq!(drawn.picture, tables, "{picture}");
    }
}

#[test]
fn with_no_picture_a_view_is_shown_as_tables() {
    let own = "export const view = () => ({ pot: 3, hand: ['a', { b: null }], board: Array(3).fill(['x', null, 'o']), bids: [{ n: 1 }, { by: 0 }] });";
    let picture = json!(drawing(own).picture);
    assert_eq!(picture[0]["rows"], json!([["hand", "a, (b: –)"], ["pot", "3"]]));
    assert_eq!(
        (&picture[2]["head"], &picture[2]["rows"]),
        (&json!(["by", "n"]), &json!([["", "1"], ["0", ""]]))
    );
    assert_eq!(
        (&picture[3]["text"], &picture[4]["cells"][2][2]["text"]),
        (&json!("board"), &json!("o"))
    );
}

#[test]
fn in_tables_a_sentence_has_a_row_of_its_own_and_follows_its_speaker() {
    let long = "I have nothing at all to hide.";
    let own = format!(
        "export const view = () => ({{ log: ['{long}', 'No.'], talk: [{{ say: '{long}', seat: 1, turn: 3 }}] }});"
    );
    let picture = json!(drawing(&own).picture);
    assert_eq!(picture[1]["rows"], json!([[long], ["No."]]));
    assert_eq!(picture[3]["rows"], json!([[{ "seat": 1 }, "3", long]]));
}

#[test]
fn a_card_is_a_rank_and_a_suit() {
    assert_eq!(
        ["Td", "10d", "As", "1s", "Guards", "s"].map(playing_card),
        [Some(("10", 'd')), Some(("10", 'd')), Some(("A", 's')), None, None, None]
    );
}

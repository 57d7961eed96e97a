//! The list of orders, and their faults.

use gyoji_web_kit::{
    parts::{Button, div, item, label, list, note, text},
    tr,
};
use leptos::{html::H3, prelude::*};

use crate::{
    desk::Desk,
    draft::{self, Order},
    shield::Shield,
    undo,
    wording::{explain, percent, title},
};

pub fn orders(desk: Desk) -> AnyView {
    let (top, shield) = (NodeRef::<H3>::new(), Shield::default());
    // The rows outlast a change of troops, or the button just pressed would lose the focus.
    let given = Memo::new(move |_| {
        draft::orders(&desk.sheet.read()).into_iter().map(|(order, _)| order).collect::<Vec<_>>()
    });
    let rows = move || {
        let given = given.get();
        if given.is_empty() {
            return note(tr!("None yet. Give them on the board."));
        }
        let attacks = given.iter().any(|order| matches!(order, Order::Attack(..)));
        let caveat = attacks.then(|| {
            note(tr!(
                "These odds count the defenders now in sight. Their seat may reinforce them first."
            ))
        });
        let rows = list("", given.into_iter().map(|order| row(desk, order, top, shield)).collect());
        div("", [rows].into_iter().chain(caveat).collect())
    };
    let faults = Memo::new(move |_| desk.position.read_value().faults(&desk.sheet.read()));
    let faults = move || {
        list(
            "faults",
            faults.read().iter().map(|fault| item("", vec![text(explain(fault))])).collect(),
        )
    };
    view! {
        <div class="orders">
            <div class="orders-top">
                <h3 tabindex="-1" node_ref=top>{tr!("Orders")}</h3>
                {undo::button(desk)}
            </div>
            {vec![rows.into_any(), shield.draw()]}
            <div role="alert">{faults.into_any()}</div>
        </div>
    }
    .into_any()
}

fn row(desk: Desk, order: Order, top: NodeRef<H3>, shield: Shield) -> AnyView {
    let troops = move || order.troops(&desk.sheet.read());
    let remove = move || {
        top.get_untracked().map(|heading| heading.focus());
        desk.write(order, 0);
        // The next row is about to move up under the pointer.
        shield.raise();
    };
    let fewer = move || if untrack(troops) > 1 { desk.adjust(order, -1) } else { remove() };
    let odds = move || {
        let Order::Attack(_, target) = order else { return text("") };
        let odds = desk.position.read_value().odds(target, troops()).unwrap_or_default();
        label("odds", tr!("{0} to win: {1} of 36 rolls", percent(odds), odds))
    };
    let name = title(order);
    let parts = vec![
        div("order-name", vec![label("", name.clone()), odds.into_any()]),
        Button::new("step", tr!("One troop fewer: {0}", name)).draw(text("−"), fewer),
        (move || label("amount", troops().to_string())).into_any(),
        Button::new("step", tr!("One troop more: {0}", name))
            .draw(text("+"), move || desk.adjust(order, 1)),
        Button::new("step remove", tr!("Remove: {0}", name)).draw(text("×"), remove),
    ];
    item("order", parts)
}

//! What the playouts are, and what they are not.

use gyoji_web_kit::tr;
use leptos::prelude::*;

#[component]
pub fn Method() -> impl IntoView {
    let script = tr!(
        "Every seat picks up to three attacks where it most outnumbers the defenders, with some randomness. It places its new troops where they raise the odds most, drops poor attacks, and brings one garrison up to its border. It sees only what a player sees, does not talk, and singles out nobody."
    );
    let error = tr!(
        "Every ± is a 95% interval for the sampling error alone. It does not cover the difference between the script and the real players, which can be much larger. The random numbers come from the log, so every reader gets the same figures."
    );
    let limits = tr!(
        "A chance is the worth of a position if six equal scripts took over. It knows nothing of the players' skill, plans or promises. What the sheets were worth is measured against the script, includes the other seats' choices, and is no rating of skill."
    );
    view! {
        <div class="panel">
            <h3>{tr!("How the playouts work")}</h3>
            <ul class="method">
                <li><h4>{tr!("The script")}</h4><p>{script}</p></li>
                <li><h4>{tr!("The error")}</h4><p>{error}</p></li>
                <li><h4>{tr!("What the numbers do not mean")}</h4><p>{limits}</p></li>
            </ul>
        </div>
    }
}

//! How many of a league's games are played at once.

use anyhow::{Result, ensure};

use crate::{
    players::{Entrant, Spec, model},
    roster::Roster,
    variant::Variant,
};

/// Enough to turn a day into hours, with few enough requests for a provider's lower rate limits.
const WITH_HOSTED_MODELS: usize = 8;

/// As many as are `wanted`, or what suits the players.
pub fn jobs(variant: &dyn Variant, roster: &Roster, wanted: Option<usize>) -> Result<usize> {
    let has_remote = roster.everyone().any(|entrant| entrant.player == Spec::Remote);
    ensure!(
        !has_remote || wanted.is_none_or(|jobs| jobs == 1),
        "a remote player answers one game at a time, so --jobs must be 1"
    );
    // A model on the user's own machine would only be slowed, and miss its deadlines. So might
    // a program in a game of turns, which often wraps one.
    let is_own_machine = |entrant: &Entrant| match &entrant.player {
        Spec::Model { provider, .. } => !model::is_hosted(provider, &entrant.options),
        Spec::Exec(_) => !variant.rules().is_real_time(),
        _ => false,
    };
    Ok(wanted.unwrap_or(if has_remote || roster.everyone().any(is_own_machine) {
        1
    } else if roster.everyone().any(Entrant::is_model) {
        WITH_HOSTED_MODELS
    } else {
        rayon::current_num_threads()
    }))
}

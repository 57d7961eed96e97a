//! Where players are found.

use std::{net::SocketAddr, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::VariableName;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Venue {
    /// Programs run in this folder.
    pub folder: PathBuf,
    /// Remote players connect to this address.
    pub listen: Option<SocketAddr>,
    /// Names the game or season. Tokens are derived from it, so that they outlast a restart.
    pub realm: String,
    /// Every program is given these, beside those that its own seat names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pass_env: Vec<VariableName>,
}

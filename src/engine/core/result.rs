//! What a call of the engine gives.

use crate::rules::Fault;

pub type Result<T> = std::result::Result<T, Fault>;

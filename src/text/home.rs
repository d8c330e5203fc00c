//! Where this build of Tenure comes from.

/// The address of its repository. The release workflow sets it, and a build from a checkout does not know.
pub const REPOSITORY: Option<&str> = option_env!("TENURE_REPOSITORY");

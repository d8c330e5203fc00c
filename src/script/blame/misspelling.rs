//! Finds the engine's name that a nil one may have been meant for.

use super::failure::Operand;
use crate::project::declarations::Declarations;
use crate::syntax::Script;
use crate::text::words;

/// `place` is the script and the line where the error struck.
pub fn nearest(
    message: &str,
    place: Option<(&Script, u32)>,
    declarations: &Declarations,
    modelled: fn() -> Vec<String>,
) -> Option<String> {
    let Operand { kind, name, .. } = Operand::described_in(message).filter(|operand| operand.is_nil)?;
    let modelled = modelled();
    let declared = declarations.functions.keys().chain(declarations.constants.keys()).copied();
    let all = declared.chain(modelled.iter().map(String::as_str)).filter_map(|full| full.rsplit_once('.'));
    let owner = place.and_then(|(script, line)| script.usage().owner_of(line, name));
    let is_close = |other: &&str| {
        *other != name && strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase()) <= name.len() / 4
    };
    match (kind, owner) {
        ("global", _) | ("field", Some("stingray" | "s3d")) => {
            words::nearest(name, all.map(|(table, _)| table)).filter(is_close).map(str::to_owned)
        }
        ("field" | "method", Some(owner)) => {
            // `world:spawn` is as likely as `World.spawn`.
            let is_its = |table: &str| table.eq_ignore_ascii_case(&owner.replace('_', ""));
            let members: Vec<_> = all.filter(|(table, member)| is_its(table) && *member != name).collect();
            let member = words::nearest(name, members.iter().map(|(_, member)| *member))?;
            Some(format!("{}.{member}", members.first()?.0))
        }
        _ => None,
    }
}

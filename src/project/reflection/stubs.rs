//! Reads the annotation files that UE4SS and UnLua generate. Each declaration has a line to itself there.

use super::classes::{Class, Member};

/// A type ends at the first space outside its angle brackets.
fn type_at(text: &str) -> String {
    let mut depth = 0;
    let within = |letter: &char| {
        depth += i32::from(*letter == '<') - i32::from(*letter == '>');
        depth > 0 || !letter.is_whitespace()
    };
    text.trim_start().chars().take_while(within).collect()
}

fn name_and_type(text: &str) -> Option<(String, String)> {
    let (name, rest) = text.strip_prefix("public ").unwrap_or(text).split_once(' ')?;
    Some((name.trim_matches(['[', ']', '\'', '"', '?']).to_owned(), type_at(rest)))
}

pub fn read(text: &str) -> Vec<(String, Class)> {
    let (mut classes, mut parameters, mut results) = (Vec::<(String, Class)>::new(), Vec::new(), Vec::new());
    for (word, rest) in text.lines().filter_map(|line| line.trim().split_once(' ')) {
        match (word, classes.last_mut()) {
            ("---@class", _) => {
                let (name, parent) = rest.split_once(':').map_or((rest, None), |(name, it)| (name, Some(type_at(it))));
                classes.push((type_at(name), Class { parent, ..Class::default() }));
            }
            ("---@field", Some((_, class))) => {
                class.members.extend(name_and_type(rest).map(|(name, of)| (name, Member::Property(of))))
            }
            ("---@param", _) => parameters.extend(name_and_type(rest)),
            ("---@return", _) => results.extend(rest.split(", ").map(type_at)),
            ("function", last) => {
                let (parameters, results) = (std::mem::take(&mut parameters), std::mem::take(&mut results));
                let name = rest.split('(').next().and_then(|name| name.split_once([':', '.']));
                if let Some(((_, name), (_, class))) = name.zip(last) {
                    class.members.insert(name.to_owned(), Member::Function { parameters, results });
                }
            }
            _ => {}
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_generators_spellings_are_read() {
        let text = "---@class ADoor : AActor\r\n---@field public Hinge USceneComponent @Turns.\r\n\
            ---@field ['Key ring'] FName\n---@field Locks TMap<FName, int32>\nlocal ADoor = {}\n\
            ---@param By APawn @[opt]\n---@return boolean\nfunction ADoor:Open(By) end\nfunction ADoor.Count() end";
        let [(name, door)] = &read(text)[..] else { panic!() };
        assert_eq!((name.as_str(), door.parent.as_deref()), ("ADoor", Some("AActor")));
        assert_eq!(door.members["Hinge"], Member::Property("USceneComponent".into()));
        assert_eq!(door.members["Locks"], Member::Property("TMap<FName, int32>".into()));
        let open =
            Member::Function { parameters: vec![("By".into(), "APawn".into())], results: vec!["boolean".into()] };
        assert_eq!(door.members["Open"], open);
        assert_eq!(door.members["Count"], Member::Function { parameters: vec![], results: vec![] });
    }
}

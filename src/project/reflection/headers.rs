//! Reads what a C++ header marks for Unreal's reflection. Lua can reach nothing else.

use super::classes::{Class, Member};

const LEFT_OUT: [&str; 10] =
    ["const", "class", "struct", "enum", "virtual", "static", "mutable", "inline", "FORCEINLINE", "final"];

fn without_comments(text: &str) -> String {
    let (mut rest, mut code) = (text, String::new());
    while let Some(start) = rest.find(['/', '"']) {
        code += &rest[..start];
        let (skipped, end) = match rest.as_bytes()[start..] {
            [b'"', ..] => (1, "\""),
            [b'/', b'/', ..] => (2, "\n"),
            [b'/', b'*', ..] => (2, "*/"),
            _ => (1, ""),
        };
        rest = rest[start + skipped..].split_once(end).map_or("", |(_, after)| after);
        code.push(' ');
    }
    code + rest
}

/// What is inside the parentheses that the text starts with, and what follows them.
fn parenthesised(text: &str) -> Option<(&str, &str)> {
    let (text, mut depth) = (text.trim_start().strip_prefix('(')?, 1);
    let end = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == '*' || letter == '&');
    words.filter(|word| !word.is_empty() && !LEFT_OUT.contains(word) && !word.ends_with("_API")).collect()
}

/// From `const TArray<AActor*>& Targets = {}`, or `uint8 bIsOpen : 1`.
fn name_and_type(declaration: &str) -> Option<(String, String)> {
    let declaration = declaration.replace("::", ".").replace('<', "< ").replace(',', ", ");
    let mut words = words(declaration.split(['=', ':', '{', '[']).next()?);
    Some((words.pop()?.to_owned(), words.concat()))
}

fn class(text: &str) -> Option<(String, Class)> {
    let head = text.split('{').next()?;
    let (own, parents) = head.split_once(':').unwrap_or((head, ""));
    let parent = words(parents.split(',').next()?).pop().map(str::to_owned);
    Some((words(own).pop()?.to_owned(), Class { parent, ..Class::default() }))
}

fn function(text: &str) -> Option<(String, Member)> {
    let (head, rest) = text.split_at(text.find('(')?);
    let (name, result) = name_and_type(head)?;
    let mut depth = 0;
    let parameters = parenthesised(rest)?.0.split(|letter| {
        depth += i32::from("<(".contains(letter)) - i32::from(">)".contains(letter));
        letter == ',' && depth == 0
    });
    let results = Vec::from_iter((result != "void").then_some(result));
    Some((name, Member::Function { parameters: parameters.filter_map(name_and_type).collect(), results }))
}

fn property(text: &str) -> Option<(String, Member)> {
    name_and_type(text.split(';').next()?).map(|(name, of)| (name, Member::Property(of)))
}

pub fn read(text: &str) -> Vec<(String, Class)> {
    let (code, mut classes) = (without_comments(text), Vec::new());
    for (start, _) in code.match_indices('U') {
        let after = |mark: &str| Some(parenthesised(code[start..].strip_prefix(mark)?)?.1);
        classes.extend(after("UCLASS").or_else(|| after("USTRUCT")).and_then(class));
        if let Some((_, class)) = classes.last_mut() {
            class.members.extend(after("UPROPERTY").and_then(property).or_else(|| function(after("UFUNCTION")?)));
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_marked_is_read() {
        let text = "UCLASS(meta = (Tip = \"a ) b\"))\nclass GAME_API ADoor final : public AActor, public IUse {\n\
            UPROPERTY(EditAnywhere) TArray<class AKey*> Keys = {}; AActor* Plain; // UPROPERTY() int Gone;\n\
            UPROPERTY() uint8 bIsOpen : 1; /* UFUNCTION() void Gone(); */\n\
            UFUNCTION(BlueprintCallable) static const FVector& Find(TMap<FName, int32> By, float Near = 1.f) const;";
        let [(name, door)] = &read(text)[..] else { panic!() };
        assert_eq!((name.as_str(), door.parent.as_deref(), door.members.len()), ("ADoor", Some("AActor"), 3));
        assert_eq!(door.members["Keys"], Member::Property("TArray<AKey>".into()));
        assert_eq!(door.members["bIsOpen"], Member::Property("uint8".into()));
        let parameters = vec![("By".into(), "TMap<FName,int32>".into()), ("Near".into(), "float".into())];
        assert_eq!(door.members["Find"], Member::Function { parameters, results: vec!["FVector".into()] });
    }
}

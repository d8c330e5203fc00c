//! Numbers and names as messages and views spell them.

/// `21,480`
pub fn count(value: u64) -> String {
    let digits = value.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 error`, `2 errors`
pub fn plural(value: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// `a Unit`, `an Actor`
pub fn with_article(noun: &str) -> String {
    // Unreal's prefixes are spoken as letters: an FVector, a UObject.
    let is_f_type = noun.strip_prefix('F').is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let vowel = is_f_type || noun.starts_with(['A', 'E', 'I', 'O', 'a', 'e', 'i', 'o']);
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// Memory, in powers of 1024: `412 KiB`.
pub fn memory(bytes: u64) -> String {
    scaled(bytes, 1024.0, ["KiB", "MiB", "GiB"])
}

/// File sizes, in powers of 1000 like the read speed: `8.0 MB`.
pub fn file_size(bytes: u64) -> String {
    scaled(bytes, 1000.0, ["kB", "MB", "GB"])
}

fn scaled(bytes: u64, step: f64, units: [&str; 3]) -> String {
    let mut value = bytes as f64;
    let mut unit = "B";
    for larger in units {
        if value >= step {
            value /= step;
            unit = larger;
        }
    }
    let decimals = usize::from(value < 100.0 && value.fract() != 0.0);
    format!("{value:.decimals$} {unit}")
}

/// `42 ms`, `2.5 ms`
pub fn duration_ms(ms: f64) -> String {
    match ms {
        ..0.095 => format!("{ms:.2} ms"),
        ..9.95 => format!("{ms:.1} ms"),
        _ => format!("{} ms", count(ms.round() as u64)),
    }
}

/// As C's `%g` with that many significant digits.
pub fn number(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    if value.fract() == 0.0 && value != 0.0 && value.abs() < 10f64.powi(digits.min(15) as i32) {
        return (value as i64).to_string();
    }
    let trim = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let scientific = format!("{value:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    let exponent: i32 = exponent.parse().unwrap_or(0);
    if (-4..digits as i32).contains(&exponent) {
        trim(&format!("{value:.*}", (digits as i32 - 1 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trim(mantissa))
    }
}

/// `1, 2.5, 3`
pub fn floats(values: &[f32]) -> String {
    let texts: Vec<String> = values.iter().map(|&value| number(value.into(), 6)).collect();
    texts.join(", ")
}

/// Replaces the characters that a terminal would obey or a font cannot draw.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() && c != '\t' && c != '\n' { '\u{fffd}' } else { c };
    text.chars().map(shown).collect()
}

/// The candidate most like `name`, unless all are far off.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let leaf = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    let score = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let in_another_folder = if leaf(&candidate) == leaf(&name) { 0.8 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&name, &candidate).max(in_another_folder)
    };
    let scored = candidates.into_iter().map(|candidate| (score(candidate), candidate));
    let best = scored.filter(|(score, _)| *score >= 0.5).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_c() {
        let values = [0.0, 1.0, -2.5, 0.1, 100000.0, 1e6, 999999.5, 1234567.0, 0.0001, 0.00001, f32::NAN];
        assert_eq!(floats(&values), "0, 1, -2.5, 0.1, 100000, 1e+06, 1e+06, 1.23457e+06, 0.0001, 1e-05, nan");
    }

    #[test]
    fn sizes_and_counts_carry_their_units() {
        assert_eq!(
            [memory(16), memory(1 << 20), memory(1229), memory(421_900)],
            ["16 B", "1 MiB", "1.2 KiB", "412 KiB"]
        );
        assert_eq!([file_size(8_200_000), count(1_234_567), count(999)], ["8.2 MB", "1,234,567", "999"]);
    }

    #[test]
    fn a_suggestion_is_a_typo_or_the_same_name_elsewhere() {
        let names = ["units/tree", "content/props/outdoor/barrel"];
        assert_eq!(nearest("Units/Tre", names), Some("units/tree"));
        assert_eq!(nearest("barrel", names), Some("content/props/outdoor/barrel"));
        assert_eq!(nearest("helicopter", names), None);
    }
}

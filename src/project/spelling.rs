//! The forms in which names are compared.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// macOS writes an accent apart from its letter in a file's name, and editors write the two as one.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect() }
}

/// The form in which resource names are compared.
pub fn normalize(name: &str) -> String {
    composed(name).to_lowercase().replace('\\', "/")
}

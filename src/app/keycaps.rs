//! What is printed on the player's keys. The program's words name each key as a US keyboard with
//! the usual bindings has it, and whatever draws them asks here what to show.

use std::{cell::RefCell, collections::HashMap};

thread_local! {
    static LABELS: RefCell<HashMap<&'static str, String>> = RefCell::default();
}

pub fn set(labels: impl Iterator<Item = (&'static str, String)>) {
    LABELS.set(labels.collect());
}

pub fn label(key: &str) -> String {
    let label = LABELS.with_borrow(|labels| labels.get(key).cloned()).unwrap_or(key.into());
    let short =
        [("Escape", "Esc"), ("PageUp", "PgUp"), ("PageDown", "PgDn"), ("Backspace", "Bksp")];
    short.iter().find(|it| it.0 == label).map_or(label.replace("Keypad ", "Num"), |it| it.1.into())
}

/// Each word as it is shown, with what follows it, and whether it names a key.
pub fn words(text: &str) -> impl Iterator<Item = (String, bool)> {
    let mut rest = text;
    text.split_inclusive(' ').map(move |word| {
        rest = &rest[word.len()..];
        let name = word.trim_end_matches([' ', ',', '.', ':']);
        let is_article = name == "A" && rest.starts_with(char::is_lowercase);
        let may_be_key = !is_article && (name.starts_with(char::is_uppercase) || name == "[");
        match may_be_key && LABELS.with_borrow(|labels| labels.contains_key(name)) {
            true => (label(name) + &word[name.len()..], true),
            false => (word.into(), name == "Esc"),
        }
    })
}

pub fn sentence(text: &str) -> String {
    words(text).map(|word| word.0).collect()
}

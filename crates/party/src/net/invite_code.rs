//! The invite code: four random words that act as the password. A return code is three such words.

use subtle::ConstantTimeEq;
use woodlands_core::common::embedded_files;

use super::NetError;

/// 1,024 words, so that each is ten bits.
const WORD_COUNT: usize = 4;
const RETURN_CODE_WORDS: usize = 3;
/// Codes are padded to this length, so that the time of a comparison does not reveal the length.
const PADDED_LENGTH: usize = 32;

/// It has no `Debug` or `Display`, so that it cannot be printed by accident.
#[derive(Clone)]
pub struct InviteCode(pub(super) String);

impl InviteCode {
    pub fn generate() -> Result<Self, NetError> {
        random_words(WORD_COUNT).map(Self)
    }

    pub fn matches(&self, offered: &str) -> bool {
        let padded = |text: &str| {
            let mut room = [0xff; PADDED_LENGTH];
            room.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte.to_ascii_lowercase());
            room
        };
        padded(&self.0).ct_eq(&padded(offered)).into()
    }
}

pub fn new_return_code() -> Result<String, NetError> {
    random_words(RETURN_CODE_WORDS)
}

/// `None` unless the text could have come from [`new_return_code`].
pub fn read_return_code(text: &str) -> Option<String> {
    let code = text.to_ascii_lowercase();
    let is_known = |word| embedded_files::INVITE_WORDS.text.split_whitespace().any(|known| known == word);
    (code.split('-').count() == RETURN_CODE_WORDS && code.split('-').all(is_known)).then_some(code)
}

fn random_words(count: usize) -> Result<String, NetError> {
    let words: Vec<_> = embedded_files::INVITE_WORDS.text.split_whitespace().collect();
    let word = |_| Ok(words[getrandom::u32()? as usize % words.len()]);
    Ok((0..count).map(word).collect::<Result<Vec<_>, NetError>>()?.join("-"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_code_is_forty_bits_and_new_each_time() {
        let words: BTreeSet<_> = embedded_files::INVITE_WORDS.text.split_whitespace().collect();
        assert_eq!((words.len(), embedded_files::INVITE_WORDS.text.split_whitespace().count()), (1024, 1024));
        assert!(words.iter().all(|word| word.len() <= 5 && word.bytes().all(|it| it.is_ascii_lowercase())));
        let codes: BTreeSet<_> = (0..100).filter_map(|_| Some(InviteCode::generate().ok()?.0)).collect();
        assert_eq!(codes.len(), 100);
        assert!(codes.iter().all(|code| code.split('-').filter(|word| words.contains(word)).count() == WORD_COUNT));
    }

    #[test]
    fn only_the_whole_code_matches_and_case_is_ignored() {
        let code = InviteCode("fern-owl-moss-ember".to_owned());
        assert!(code.matches("fern-owl-moss-ember") && code.matches("Fern-Owl-Moss-Ember"));
        for wrong in ["", "fern-owl-moss", "fern-owl-moss-embers", "fern-owl-moss-ember\0", &code.0.repeat(9)] {
            assert!(!code.matches(wrong), "{wrong}");
        }
    }
}

//! Decides who may log in. An SSH user name is the invite's code, and may end in `+` and a return code.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::invite_code::{InviteCode, read_return_code};
use crate::party::Identity;

/// The codes that a listener accepts.
#[derive(Clone)]
pub struct InviteCodes(Arc<Mutex<Codes>>);

struct Codes {
    current: InviteCode,
    earlier: Vec<InviteCode>,
    /// The people for whom the earlier codes still work.
    members: Vec<Identity>,
}

/// What one user name allows.
pub struct Login {
    pub user: String,
    pub return_code: Option<Identity>,
    /// `None` if anyone may come in. It is empty if the name is wrong.
    only: Option<Vec<Identity>>,
}

impl InviteCodes {
    pub fn new(current: InviteCode) -> Self {
        Self(Arc::new(Mutex::new(Codes { current, earlier: Vec::new(), members: Vec::new() })))
    }

    /// From now on, everyone but `members` needs the new code.
    pub fn change(&self, code: InviteCode, members: Vec<Identity>) {
        let mut codes = self.lock();
        let old = std::mem::replace(&mut codes.current, code);
        codes.earlier.push(old);
        codes.members = members;
    }

    pub fn check(&self, user: &str) -> Login {
        let (code, words) = user.split_once('+').map_or((user, None), |(code, words)| (code, Some(words)));
        let return_code = words.and_then(read_return_code).map(Identity::ReturnCode);
        let codes = self.lock();
        let only = match () {
            () if words.is_some() && return_code.is_none() => Some(Vec::new()),
            () if codes.current.matches(code) => None,
            () if codes.earlier.iter().any(|earlier| earlier.matches(code)) => Some(codes.members.clone()),
            () => Some(Vec::new()),
        };
        Login { user: user.to_owned(), return_code, only }
    }

    fn lock(&self) -> MutexGuard<'_, Codes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Login {
    pub fn is_wrong(&self) -> bool {
        self.only.as_ref().is_some_and(Vec::is_empty)
    }

    /// Who someone logs in as, if they may. A return code counts before whatever else they show.
    pub fn admit(&self, shown: Option<Identity>) -> Option<Identity> {
        let identity = self.return_code.clone().or(shown)?;
        self.only.as_ref().is_none_or(|people| people.contains(&identity)).then_some(identity)
    }
}

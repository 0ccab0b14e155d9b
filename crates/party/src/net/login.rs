//! Decides who may log in. An SSH user name is the invite's code, which `+` and a return code may follow,
//! and then `+watch`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::invite_code::{InviteCode, read_return_code};
use crate::party::Identity;

const WATCH_SUFFIX: &str = "+watch";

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
    pub has_bad_return_code: bool,
    /// Whether an `ssh` guest comes as a spectator.
    pub watches: bool,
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
        let watches = user.ends_with(WATCH_SUFFIX);
        let secrets = user.strip_suffix(WATCH_SUFFIX).unwrap_or(user);
        let (code, words) = secrets.split_once('+').map_or((secrets, None), |(code, words)| (code, Some(words)));
        let return_code = words.and_then(read_return_code).map(Identity::ReturnCode);
        let has_bad_return_code = words.is_some() && return_code.is_none();
        let codes = self.lock();
        let only = match () {
            () if has_bad_return_code => Some(Vec::new()),
            () if codes.current.matches(code) => None,
            () if codes.earlier.iter().any(|earlier| earlier.matches(code)) => Some(codes.members.clone()),
            () => Some(Vec::new()),
        };
        Login { user: user.to_owned(), return_code, has_bad_return_code, watches, only }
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

//! Limits on connections that have not logged in: how many there may be, and the delay after wrong codes.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use woodlands_game::protocol::MAX_PARTY_SIZE;

use crate::party::MAX_SPECTATORS;

pub const MAX_PENDING: usize = 64;
/// A whole party may come at once from behind one router.
pub const MAX_PENDING_PER_ADDRESS: usize = MAX_PARTY_SIZE + MAX_SPECTATORS;
/// The wait after a first wrong code. It doubles with each of the next few.
const FIRST_DELAY: Duration = Duration::from_millis(250);
const DOUBLINGS: u32 = 4;
const FORGET_AFTER: Duration = Duration::from_mins(10);
const MAX_TRACKED_ADDRESSES: usize = 4096;

#[derive(Clone, Default)]
pub struct PreAuth(Arc<Mutex<PreAuthState>>);

#[derive(Default)]
struct PreAuthState {
    waiting: Vec<IpAddr>,
    /// How many wrong codes an address has offered, and when the last was.
    failures: HashMap<IpAddr, (u32, Instant)>,
}

/// Counts one connection as pending until it is dropped.
pub struct LoginSlot {
    pre_auth: PreAuth,
    address: IpAddr,
}

impl PreAuth {
    pub fn enter(&self, address: IpAddr) -> Option<LoginSlot> {
        let address = address_group(address);
        let mut state = self.lock();
        let theirs = state.waiting.iter().filter(|&&it| it == address).count();
        (state.waiting.len() < MAX_PENDING && theirs < MAX_PENDING_PER_ADDRESS).then(|| {
            state.waiting.push(address);
            LoginSlot { pre_auth: self.clone(), address }
        })
    }

    fn lock(&self) -> MutexGuard<'_, PreAuthState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl LoginSlot {
    /// Records a login attempt, and returns how long to delay its answer. A right code is delayed as long as a wrong
    /// one. Otherwise an attacker could hang up on every slow answer and skip the delay.
    pub fn record_attempt(&self, is_right: bool, now: Instant) -> Duration {
        let mut state = self.pre_auth.lock();
        state.failures.retain(|_, (_, last)| now < *last + FORGET_AFTER);
        let is_crowded = state.failures.len() >= MAX_TRACKED_ADDRESSES;
        let untracked_failures = if is_crowded { DOUBLINGS + 1 } else { 0 };
        let earlier = state.failures.get(&self.address).map_or(untracked_failures, |&(count, _)| count);
        if !is_right && (!is_crowded || state.failures.contains_key(&self.address)) {
            state.failures.insert(self.address, (earlier.saturating_add(1), now));
        }
        earlier.checked_sub(1).map_or(Duration::ZERO, |doublings| FIRST_DELAY * (1 << doublings.min(DOUBLINGS)))
    }
}

impl Drop for LoginSlot {
    fn drop(&mut self) {
        let mut state = self.pre_auth.lock();
        let place = state.waiting.iter().position(|&it| it == self.address);
        place.map(|place| state.waiting.swap_remove(place));
    }
}

/// Groups IPv6 addresses by /64, because one user usually has all of it.
fn address_group(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address @ IpAddr::V4(_) => address,
    }
}

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]
mod tests {
    use super::*;

    #[test]
    fn at_most_64_logins_are_pending_and_12_from_one_address() {
        let pre_auth = PreAuth::default();
        let from = |last| (0..13).filter_map(|_| pre_auth.enter([10, 0, 0, last].into())).collect::<Vec<_>>();
        let mut crowd: Vec<_> = (0..7).map(from).collect();
        assert_eq!(crowd.iter().map(Vec::len).collect::<Vec<_>>(), [12, 12, 12, 12, 12, 4, 0]);
        crowd[0].truncate(9);
        assert_eq!(from(9).len(), 3);
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let pre_auth = PreAuth::default();
        let login_slots: Vec<_> =
            (0..20).filter_map(|n| pre_auth.enter([0xfd00, 0, 0, 1, n, 0, 0, n].into())).collect();
        assert_eq!(login_slots.len(), MAX_PENDING_PER_ADDRESS);
    }

    #[test]
    fn wrong_codes_delay_only_their_own_address_and_only_for_a_while() {
        let pre_auth = PreAuth::default();
        let now = Instant::now();
        let offer = |last, is_right, at| {
            pre_auth.enter([10, 0, 0, last].into()).unwrap().record_attempt(is_right, at).as_millis()
        };
        assert_eq!([(); 7].map(|()| offer(1, false, now)), [0, 250, 500, 1000, 2000, 4000, 4000]);
        assert_eq!((offer(1, true, now), offer(2, true, now)), (4000, 0));
        assert_eq!(offer(1, true, now + FORGET_AFTER), 0);
    }
}

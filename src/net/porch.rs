//! Limits on connections that have not logged in: how many there may be, and the delay after wrong codes.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub const MOST_WAITING: usize = 64;
pub const MOST_OF_AN_ADDRESS: usize = 8;
/// The wait after a first wrong code. It doubles with each of the next few.
const FIRST_DELAY: Duration = Duration::from_millis(250);
const DOUBLINGS: u32 = 4;
const FORGIVEN_AFTER: Duration = Duration::from_mins(10);
const MOST_REMEMBERED: usize = 4096;

#[derive(Clone, Default)]
pub struct Porch(Arc<Mutex<Knocks>>);

#[derive(Default)]
struct Knocks {
    waiting: Vec<IpAddr>,
    /// How many wrong codes an address has offered, and when the last was.
    wrong: HashMap<IpAddr, (u32, Instant)>,
}

/// Counts one connection as pending until it is dropped.
pub struct Ticket {
    porch: Porch,
    address: IpAddr,
}

impl Porch {
    pub fn enter(&self, address: IpAddr) -> Option<Ticket> {
        let (address, mut ledger) = (household(address), self.ledger());
        let theirs = ledger.waiting.iter().filter(|&&it| it == address).count();
        (ledger.waiting.len() < MOST_WAITING && theirs < MOST_OF_AN_ADDRESS).then(|| {
            ledger.waiting.push(address);
            Ticket { porch: self.clone(), address }
        })
    }

    fn ledger(&self) -> MutexGuard<'_, Knocks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ticket {
    /// Records a login attempt, and returns how long to delay its answer. A right code is delayed as long as a wrong
    /// one. Otherwise an attacker could hang up on every slow answer and skip the delay.
    pub fn offer(&self, is_right: bool, now: Instant) -> Duration {
        let mut ledger = self.porch.ledger();
        ledger.wrong.retain(|_, (_, last)| now < *last + FORGIVEN_AFTER);
        let is_crowded = ledger.wrong.len() >= MOST_REMEMBERED;
        let stranger = if is_crowded { DOUBLINGS + 1 } else { 0 };
        let earlier = ledger.wrong.get(&self.address).map_or(stranger, |&(count, _)| count);
        if !is_right && (!is_crowded || ledger.wrong.contains_key(&self.address)) {
            ledger.wrong.insert(self.address, (earlier.saturating_add(1), now));
        }
        earlier.checked_sub(1).map_or(Duration::ZERO, |doublings| FIRST_DELAY * (1 << doublings.min(DOUBLINGS)))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut ledger = self.porch.ledger();
        let place = ledger.waiting.iter().position(|&it| it == self.address);
        place.map(|place| ledger.waiting.swap_remove(place));
    }
}

/// Groups IPv6 addresses by /64, because one user usually has all of it.
fn household(address: IpAddr) -> IpAddr {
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
    fn at_most_64_logins_are_pending_and_8_from_one_address() {
        let porch = Porch::default();
        let from = |last| (0..9).filter_map(|_| porch.enter([10, 0, 0, last].into())).collect::<Vec<_>>();
        let mut crowd: Vec<_> = (0..9).map(from).collect();
        assert_eq!(crowd.iter().map(Vec::len).collect::<Vec<_>>(), [8, 8, 8, 8, 8, 8, 8, 8, 0]);
        crowd[0].truncate(5);
        assert_eq!(from(9).len(), 3);
    }

    #[test]
    fn an_ipv6_network_counts_as_one_address() {
        let porch = Porch::default();
        let tickets: Vec<_> = (0..20).filter_map(|n| porch.enter([0xfd00, 0, 0, 1, n, 0, 0, n].into())).collect();
        assert_eq!(tickets.len(), MOST_OF_AN_ADDRESS);
    }

    #[test]
    fn wrong_codes_delay_only_their_own_address_and_only_for_a_while() {
        let (porch, now) = (Porch::default(), Instant::now());
        let offer = |last, is_right, at| porch.enter([10, 0, 0, last].into()).unwrap().offer(is_right, at).as_millis();
        assert_eq!([(); 7].map(|()| offer(1, false, now)), [0, 250, 500, 1000, 2000, 4000, 4000]);
        assert_eq!((offer(1, true, now), offer(2, true, now)), (4000, 0));
        assert_eq!(offer(1, true, now + FORGIVEN_AFTER), 0);
    }
}

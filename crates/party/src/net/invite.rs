//! The invite, which holds all that a guest needs to connect: `code@address:port/pin`.

use std::str::FromStr;

use super::NetError;
use super::host_key::PIN_LENGTH;
use super::invite_code::InviteCode;

pub const DEFAULT_PORT: u16 = 7373;
const JOIN: &str = "woodlands join ";

#[derive(Clone)]
pub struct Invite {
    pub(super) code: InviteCode,
    /// An address or a host name. A guest may replace it, for example with a router that forwards the port.
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) pin: String,
}

impl Invite {
    pub fn join_command(&self) -> String {
        format!("{JOIN}{}@{}/{}", self.code.0, self.host_and_port(), self.pin)
    }

    pub fn ssh_command(&self) -> String {
        format!("ssh -p {} {}@{}", self.port, self.code.0, self.host)
    }

    pub fn host_and_port(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]:{}", self.host, self.port)
        } else {
            format!("{}:{}", self.host, self.port)
        }
    }
}

impl FromStr for Invite {
    type Err = NetError;

    /// Finds the invite in pasted text, which may have other words or lines around it.
    fn from_str(text: &str) -> Result<Self, NetError> {
        let words = text.split(|it: char| !it.is_ascii_graphic() || "`'\"<>(),".contains(it));
        let mut words = words.map(|word| word.trim_end_matches('.'));
        if let Some(invite) = words.find_map(|word| Self::from_word(word).ok()) {
            return Ok(invite);
        }
        Self::from_word(text.trim().trim_start_matches(JOIN).trim())
    }
}

impl Invite {
    fn from_word(text: &str) -> Result<Self, NetError> {
        let wrong = |what| NetError::NotAnInvite(what);
        if text.starts_with("ssh ") {
            return Err(wrong("it is the line for `ssh`, to be run as it is"));
        }
        let (code, rest) = text.split_once('@').filter(|(code, _)| !code.is_empty()).ok_or(wrong("it has no code"))?;
        let (place, pin) = rest.rsplit_once('/').ok_or(wrong("it lacks its last part, the host's key"))?;
        if pin.len() != PIN_LENGTH || !pin.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_".contains(&it)) {
            return Err(wrong("its last part, the host's key, is not 16 letters and digits"));
        }
        let (host, port) = match place.rsplit_once(':').filter(|_| !place.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| wrong("its port is no number up to 65535"))?),
            None => (place, DEFAULT_PORT),
        };
        let host = host.trim_matches(['[', ']']);
        if host.is_empty() || !host.bytes().all(|it| it.is_ascii_graphic()) {
            return Err(wrong("it has no address"));
        }
        Ok(Self { code: InviteCode(code.to_owned()), host: host.to_owned(), port, pin: pin.to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invite_reads_as_people_paste_it() {
        for (text, place) in [
            ("a-b-c-d@192.168.1.20:7000/Xq3kP0vJ8mZr5T-_", "192.168.1.20:7000"),
            ("  woodlands join a-b-c-d@wood.example/Xq3kP0vJ8mZr5T-_\r\n", "wood.example:7373"),
            ("Come! `a-b-c-d@here/Xq3kP0vJ8mZr5T-_`\u{200b}\nssh -p 7373 a-b-c-d@here", "here:7373"),
            ("a-b-c-d@[::1]:9/Xq3kP0vJ8mZr5T-_", "[::1]:9"),
            ("a-b-c-d@[::1]/Xq3kP0vJ8mZr5T-_", "[::1]:7373"),
        ] {
            let line = text.parse::<Invite>().map(|invite| invite.join_command()).ok();
            assert_eq!(line, Some(format!("woodlands join a-b-c-d@{place}/Xq3kP0vJ8mZr5T-_")));
        }
    }

    #[test]
    fn the_error_for_a_bad_invite_says_what_is_missing() {
        for (text, cause) in [
            ("192.168.1.20", "no code"),
            ("a-b-c-d@here:7373", "lacks its last part"),
            ("a-b-c-d@here:7373/Xq3k", "not 16 letters"),
            ("a-b-c-d@here:73730/Xq3kP0vJ8mZr5TtA", "port"),
            ("a-b-c-d@:7373/Xq3kP0vJ8mZr5TtA", "no address"),
            ("ssh -p 7373 a-b-c-d@here", "line for `ssh`"),
        ] {
            let why = text.parse::<Invite>().err().map(|why| why.to_string()).unwrap_or_default();
            assert!(why.contains(cause), "{text}: {why}");
        }
    }
}

//! A bot that fills a seat. It is a client like any other.

use woodlands_game::bots::{Bot, BotName};
use woodlands_game::client::Client;
use woodlands_game::protocol::ClientEnd;
use woodlands_host::host::Host;

use super::sanitize::BOT;

pub struct BotSeat {
    pub name: String,
    bot: Box<dyn Bot>,
    connection: ClientEnd,
    client: Option<Client>,
}

impl BotSeat {
    /// The name of the bot with this number, from 1.
    pub fn name(number: usize) -> String {
        format!("{BOT} {number}")
    }

    pub fn new(name: &str, host: &mut Host) -> Self {
        let connection = host.connect();
        let seed = crc32fast::hash(name.as_bytes()).into();
        Client::greet(&connection, name);
        Self { name: name.to_owned(), bot: BotName::Careful.bot(seed), connection, client: None }
    }

    /// Reads the last tick's packets, and sends the bot's input for the next tick.
    pub fn play(&mut self) {
        self.client = self.client.take().or_else(|| Client::poll_welcome(&self.connection).ok().flatten());
        let Some(client) = &mut self.client else { return };
        while let Ok(Some(_)) = client.poll_packet(&self.connection) {}
        for action in self.bot.act(&client.view()) {
            client.act(action);
        }
        client.send_input(&self.connection);
    }
}

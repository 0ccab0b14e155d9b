//! The host, which is the only authority over a game. It owns the seats, the server and the recording.

mod friend_session_check;
mod game_host;
mod game_result;
mod hidden_seed;
mod input_queue;
mod race;
mod recording;
mod resume;
mod score_check;
mod seat;
mod seat_status;
mod tick_timer;

pub use game_host::Host;
pub use hidden_seed::public_name;
pub use race::Race;
pub use recording::not_saved_message;
pub use resume::{ResumedGame, VerifyResult};
pub use score_check::{CheckedScore, check_score};
pub use tick_timer::take_due_tick;

//! Tests of guests who connect with plain `ssh`.

use super::*;

async fn open_terminal(test_server: &TestServer, size: (u32, u32)) -> (Handle<PinnedKey>, Channel<Msg>, SshTerminal) {
    let (session, channel) = test_server.log_in().await;
    channel.request_pty(false, "xterm", size.0, size.1, 0, 0, &[]).await.unwrap();
    channel.set_env(false, "COLORTERM", "x".repeat(1000)).await.unwrap();
    channel.request_shell(false).await.unwrap();
    (session, channel, until(|| test_server.guests.try_recv().ok()).await.terminal.unwrap())
}

/// All that is written until the channel closes, and the exit status.
async fn final_output(channel: &mut Channel<Msg>) -> (String, Option<u32>) {
    let mut text = String::new();
    let mut status = None;
    while let Some(message) = channel.wait().await {
        match message {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => {
                text += &String::from_utf8_lossy(&data);
            }
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    (text, status)
}

fn has_hung_up(terminal: &SshTerminal) -> Option<()> {
    let last = std::iter::repeat_with(|| terminal.keyboard.try_recv()).find_map(Result::err);
    (last == Some(mpsc::TryRecvError::Disconnected)).then_some(())
}

#[tokio::test]
async fn keys_come_up_and_frames_go_down_and_a_window_is_at_most_500_by_200() {
    let test_server = TestServer::new();
    let (_session, mut channel, terminal) = open_terminal(&test_server, (u32::MAX, 70_000)).await;
    assert_eq!((terminal.size, terminal.variable("TERM")), ((500, 200), Some("xterm".to_owned())));
    assert_eq!(terminal.variable("COLORTERM").map(|value| value.len()), Some(64));
    channel.window_change(501, 40, 0, 0).await.unwrap();
    assert_eq!(until(|| terminal.keyboard.try_recv().ok()).await, TerminalEvent::Resized((500, 40)));
    channel.data_bytes("d").await.unwrap();
    assert_eq!(until(|| terminal.keyboard.try_recv().ok()).await, TerminalEvent::Bytes(b"d".to_vec()));
    until(|| (!terminal.line.round_trip().is_zero()).then_some(())).await;
    assert!(terminal.screen.show(b"frame, "));
    terminal.screen.close(b"and out".to_vec(), 3);
    assert_eq!(final_output(&mut channel).await, ("frame, and out".to_owned(), Some(3)));
}

#[tokio::test]
async fn a_guest_without_a_terminal_is_told_how_to_get_one() {
    let test_server = TestServer::new();
    let (_session, mut channel) = test_server.log_in().await;
    channel.request_shell(false).await.unwrap();
    let (text, status) = final_output(&mut channel).await;
    assert!(text.contains("ssh -t") && status == Some(1), "{text}");
}

#[tokio::test]
async fn a_flood_of_keys_is_cut_off_and_can_still_be_told_why() {
    let test_server = TestServer::new();
    let (_session, mut channel, terminal) = open_terminal(&test_server, (80, 24)).await;
    channel.data_bytes(vec![b'd'; 100_000]).await.unwrap();
    until(|| has_hung_up(&terminal)).await;
    terminal.screen.close(b"too much".to_vec(), 1);
    assert_eq!(final_output(&mut channel).await.0, "too much");
}

#[tokio::test]
async fn a_guest_who_stops_answering_is_gone_and_their_frames_do_not_pile_up() {
    assert_eq!(Deadlines::DEFAULT.silence, Duration::from_secs(5));
    let test_server = TestServer::with(Deadlines { silence: Duration::from_secs(1), ..LONG_DEADLINES });
    let (_session, _channel, terminal) = open_terminal(&test_server, (80, 24)).await;
    // The guest runs on this thread, and so is stopped for as long as it blocks.
    assert_eq!(terminal.keyboard.recv_timeout(TEST_TIMEOUT), Err(mpsc::RecvTimeoutError::Disconnected));
    let is_taken = |_: &u32| {
        std::thread::sleep(Duration::from_millis(1));
        terminal.screen.show(&vec![b'x'; 100_000])
    };
    assert!((0..1000).take_while(is_taken).count() < 50);
}

#[tokio::test]
async fn a_guest_who_never_agrees_to_close_is_hung_up_on() {
    let test_server = TestServer::with(Deadlines { silence: Duration::from_secs(1), ..LONG_DEADLINES });
    let (session, channel, terminal) = open_terminal(&test_server, (80, 24)).await;
    // A client answers a close only after all that it has to send, and this is more than the host will take.
    tokio::spawn(async move { channel.data_bytes(vec![b'd'; 10_000_000]).await });
    until(|| has_hung_up(&terminal)).await;
    terminal.screen.close(Vec::new(), 1);
    until(|| session.is_closed().then_some(())).await;
}

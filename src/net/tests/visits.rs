//! Tests of guests who connect with plain `ssh`.

use super::*;

async fn visit(house: &House, size: (u32, u32)) -> (Handle<Pin>, Channel<Msg>, Visitor) {
    let (session, channel) = house.log_in().await;
    channel.request_pty(false, "xterm", size.0, size.1, 0, 0, &[]).await.unwrap();
    channel.set_env(false, "COLORTERM", "x".repeat(1000)).await.unwrap();
    channel.request_shell(false).await.unwrap();
    (session, channel, until(|| house.callers.try_recv().ok()).await.visitor.unwrap())
}

/// All that is written until the channel closes, and the exit status.
async fn last_words(channel: &mut Channel<Msg>) -> (String, Option<u32>) {
    let (mut text, mut status) = (String::new(), None);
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

fn has_hung_up(visitor: &Visitor) -> Option<()> {
    let last = std::iter::repeat_with(|| visitor.keyboard.try_recv()).find_map(Result::err);
    (last == Some(mpsc::TryRecvError::Disconnected)).then_some(())
}

#[tokio::test]
async fn keys_come_up_and_frames_go_down_and_a_window_is_at_most_500_by_200() {
    let house = House::new();
    let (_session, mut channel, visitor) = visit(&house, (u32::MAX, 70_000)).await;
    assert_eq!((visitor.size, visitor.variable("TERM")), ((500, 200), Some("xterm".to_owned())));
    assert_eq!(visitor.variable("COLORTERM").map(|value| value.len()), Some(64));
    channel.window_change(501, 40, 0, 0).await.unwrap();
    assert_eq!(until(|| visitor.keyboard.try_recv().ok()).await, Typed::Resized((500, 40)));
    channel.data_bytes("d").await.unwrap();
    assert_eq!(until(|| visitor.keyboard.try_recv().ok()).await, Typed::Bytes(b"d".to_vec()));
    until(|| (!visitor.line.round_trip().is_zero()).then_some(())).await;
    assert!(visitor.screen.show(b"frame, "));
    visitor.screen.close(b"and out".to_vec(), 3);
    assert_eq!(last_words(&mut channel).await, ("frame, and out".to_owned(), Some(3)));
}

#[tokio::test]
async fn a_guest_without_a_terminal_is_told_how_to_get_one() {
    let house = House::new();
    let (_session, mut channel) = house.log_in().await;
    channel.request_shell(false).await.unwrap();
    let (text, status) = last_words(&mut channel).await;
    assert!(text.contains("ssh -t") && status == Some(1), "{text}");
}

#[tokio::test]
async fn a_flood_of_keys_is_cut_off_and_can_still_be_told_why() {
    let house = House::new();
    let (_session, mut channel, visitor) = visit(&house, (80, 24)).await;
    channel.data_bytes(vec![b'd'; 100_000]).await.unwrap();
    until(|| has_hung_up(&visitor)).await;
    visitor.screen.close(b"too much".to_vec(), 1);
    assert_eq!(last_words(&mut channel).await.0, "too much");
}

#[tokio::test]
async fn a_guest_who_stops_answering_is_gone_and_their_frames_do_not_pile_up() {
    assert_eq!(Deadlines::USUAL.silence, Duration::from_secs(5));
    let house = House::with(Deadlines { silence: Duration::from_secs(1), ..NO_HURRY });
    let (_session, _channel, visitor) = visit(&house, (80, 24)).await;
    // The guest runs on this thread, and so is stopped for as long as it blocks.
    assert_eq!(visitor.keyboard.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
    let is_taken = |_: &u32| {
        std::thread::sleep(Duration::from_millis(1));
        visitor.screen.show(&vec![b'x'; 100_000])
    };
    assert!((0..1000).take_while(is_taken).count() < 50);
}

#[tokio::test]
async fn a_guest_who_never_agrees_to_close_is_hung_up_on() {
    let house = House::with(Deadlines { silence: Duration::from_secs(1), ..NO_HURRY });
    let (session, channel, visitor) = visit(&house, (80, 24)).await;
    // A client answers a close only after all that it has to send, and this is more than the host will take.
    tokio::spawn(async move { channel.data_bytes(vec![b'd'; 10_000_000]).await });
    until(|| has_hung_up(&visitor)).await;
    visitor.screen.close(Vec::new(), 1);
    until(|| session.is_closed().then_some(())).await;
}

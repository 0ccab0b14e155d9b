//! Joining clips, progress and cancelling. The formats are tested through the command line.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use ratatui::layout::Size;
use woodlands_game::protocol::PlayerId;
use woodlands_session::session::Session;

use super::{Export, ExportError, Format};

fn plain(session: &Session, format: Format) -> Export<'_> {
    Export {
        session,
        player: PlayerId::FIRST,
        format,
        clips: &[],
        size: Size::new(40, 12),
        pixels: Size::new(160, 96),
        picture: format.usual_picture(),
        frames_per_second: 30,
        reveal: false,
        progress: &|_| ControlFlow::Continue(()),
    }
}

/// The result of an export that is cancelled at tick `cancel_at`, and the progress that it reported.
fn export(format: Format, clips: &[Range<u32>], cancel_at: u32) -> (Result<Vec<u8>, ExportError>, Vec<u32>) {
    let path = woodlands_fixtures::sample("saves/the-long-stare.session");
    let reported = RefCell::new(Vec::new());
    let progress = |done| {
        reported.borrow_mut().push(done);
        if done < cancel_at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let session = Session::open(&path).expect("the sample opens");
    let export = Export { clips, progress: &progress, ..plain(&session, format) };
    let mut out = Vec::new();
    (export.write(&mut out).map(|()| out), reported.take())
}

#[test]
fn clips_are_joined_in_their_order_with_one_count_of_progress() {
    let clips = [200..203, 60..62];
    let written = |format, clips| export(format, clips, u32::MAX).0.expect("it is exported");
    for format in [Format::Cast, Format::Gif, Format::Jsonl, Format::Wav] {
        assert_eq!(export(format, &clips, u32::MAX).1, [0, 1, 2, 3, 4], "{format:?}");
    }
    let parts = [&clips[..1], &clips[1..]].map(|clip| written(Format::Jsonl, clip));
    assert_eq!(written(Format::Jsonl, &clips), parts.concat());
    assert_eq!(written(Format::Wav, &clips).len(), 44 + 5 * 6400);
}

#[test]
fn an_export_stops_as_soon_as_it_is_cancelled() {
    for format in [Format::Cast, Format::Gif, Format::Jsonl, Format::Wav] {
        let (result, reported) = export(format, &[0..90, 100..190], 2);
        assert!(matches!(result, Err(ExportError::Cancelled)) && reported == [0, 1, 2], "{format:?}: {reported:?}");
    }
}

#[test]
fn a_close_up_follows_a_death_only_in_a_moving_picture_that_reaches_it() {
    let path = woodlands_fixtures::sample("saves/taken-by-flowers.session");
    let session = &Session::open(&path).expect("the sample opens");
    let written = |format: Format, end: u32| {
        let clip = end - 3..end;
        let export = Export { clips: std::slice::from_ref(&clip), ..plain(session, format) };
        let mut out = Vec::new();
        export.write(&mut out).expect("it is exported");
        out
    };
    let lines = |end| written(Format::Cast, end).split(|&byte| byte == b'\n').count();
    assert!(lines(session.ticks()) > lines(session.ticks() - 1) + 10);
    assert_eq!(written(Format::Wav, session.ticks()).len(), 44 + 3 * 6400);
}

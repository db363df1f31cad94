//! The full-screen game on a real terminal, and the ways in which it ends.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

/// Starts a game on a new terminal, and gives the user's end of that once the game has taken it over.
fn open_game() -> (Child, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut user = File::from(pty::openpt(flags).unwrap());
    pty::unlockpt(&user).unwrap();
    let terminal = pty::ioctl_tiocgptpeer(&user, flags).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command.env("TERM", "xterm").stdin(terminal.try_clone().unwrap()).stdout(terminal).stderr(Stdio::null());
    let game = command.spawn().unwrap();
    user.read_exact(&mut [0]).unwrap();
    assert!(!echoes(&user));
    (game, user)
}

fn echoes(terminal: &File) -> bool {
    tcgetattr(terminal).unwrap().local_modes.contains(LocalModes::ECHO)
}

#[track_caller]
fn end_of(mut game: Child) -> ExitStatus {
    for _ in 0..6000 {
        if let Some(status) = game.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    game.kill().unwrap();
    panic!("the game did not end");
}

#[test]
fn every_key_that_quits_restores_the_terminal() {
    for (key, code, signal) in [("q", Some(0), None), ("\x04", Some(0), None), ("\x03", None, Some(2))] {
        let (game, mut user) = open_game();
        user.write_all(key.as_bytes()).unwrap();
        let status = end_of(game);
        assert_eq!((status.code(), status.signal(), echoes(&user)), (code, signal, true), "{key:?}");
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    let (game, user) = open_game();
    kill_process(Pid::from_child(&game), Signal::TERM).unwrap();
    assert_eq!((end_of(game).signal(), echoes(&user)), (Some(15), true));
}

#[test]
fn the_game_ends_with_a_terminal_that_sends_no_signal() {
    let (game, mut user) = open_game();
    // The first screen ends by hiding the cursor. After that the game only waits for a key.
    let mut screen = Vec::new();
    while !screen.ends_with(b"\x1b[?25l") {
        let mut byte = [0];
        user.read_exact(&mut byte).unwrap();
        screen.extend(byte);
    }
    drop(user);
    assert!(!end_of(game).success());
}

//! Takes over the terminal, and gives it back however the game ends.

use std::io::{self, Write};
use std::panic;

use ratatui::DefaultTerminal;
use ratatui::buffer::Buffer;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::execute;
#[cfg(unix)]
use ratatui::crossterm::style::Print;
use ratatui::style::Color;

/// Clicks only. Crossterm's own command also reports every movement, which wakes the game for nothing.
#[cfg(unix)]
const MOUSE: (Print<&str>, Print<&str>) = (Print("\x1b[?1000h\x1b[?1006h"), Print("\x1b[?1006l\x1b[?1000l"));
#[cfg(not(unix))]
const MOUSE: (ratatui::crossterm::event::EnableMouseCapture, ratatui::crossterm::event::DisableMouseCapture) =
    (ratatui::crossterm::event::EnableMouseCapture, ratatui::crossterm::event::DisableMouseCapture);

pub struct Screen {
    terminal: DefaultTerminal,
    colour: bool,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        #[cfg(unix)]
        std::thread::spawn(hang_up_with_the_terminal);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // The panic may be the engine's, and the game can't go on without it.
            std::process::exit(101);
        }));
        let terminal = ratatui::try_init().inspect_err(|_| restore())?;
        let screen = Self { terminal, colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        execute!(io::stdout(), MOUSE.0)?;
        Ok(screen)
    }

    pub fn draw<T: Default>(&mut self, paint: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        let mut painted = T::default();
        self.terminal.draw(|frame| {
            painted = paint(frame.buffer_mut());
            if !self.colour {
                frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
            }
        })?;
        Ok(painted)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // If these fail the terminal is gone.
    let _ = execute!(io::stdout(), MOUSE.1, Show);
    let _ = ratatui::try_restore();
    let _ = io::stdout().flush();
}

#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new(crate::limits::heeded(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM]))?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Holding the lock keeps the game from drawing on the restored screen.
            let _out = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// Only a controlling terminal sends SIGHUP as it closes. On any other, crossterm would spin for ever.
#[cfg(unix)]
fn hang_up_with_the_terminal() {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    let mut terminal = [PollFd::new(&stdin, PollFlags::empty())];
    let polled = rustix::io::retry_on_intr(|| poll(&mut terminal, None));
    if polled.is_ok() && terminal[0].revents().contains(PollFlags::HUP) {
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGHUP);
    }
}

//! Programs that play a game, a line each way.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use noughts_core::{Cell, Game, Rules, Variant};

pub const MILLISECONDS_A_MOVE: u32 = 100;

#[derive(Clone, Copy)]
pub enum Protocol {
    /// That of `noughts bot`.
    Bot,
    Gomocup,
}

pub struct Player {
    process: Child,
    output: BufReader<ChildStdout>,
    protocol: Protocol,
}

impl Player {
    pub fn start(program: impl AsRef<OsStr>, args: &[&str], protocol: Protocol, rules: Rules) -> Self {
        let mut command = Command::new(program);
        let mut process =
            command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut player = Self { output: BufReader::new(process.stdout.take().unwrap()), process, protocol };
        if matches!(protocol, Protocol::Gomocup) {
            assert_eq!(player.ask(&format!("START {}", rules.size().width())), "OK");
            let bits = (0..8).find(|&bits| Variant::of_gomocup(bits) == Ok(rules.variant())).unwrap();
            player.tell(&format!("INFO rule {bits}\nINFO timeout_match 0\nINFO timeout_turn {MILLISECONDS_A_MOVE}"));
        }
        player
    }

    fn tell(&mut self, lines: &str) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    fn ask(&mut self, lines: &str) -> String {
        self.tell(lines);
        let mut answers = (&mut self.output).lines().map(Result::unwrap);
        answers.find(|line| !line.starts_with("MESSAGE") && !line.starts_with("DEBUG")).unwrap().trim().to_owned()
    }

    pub fn choose(&mut self, game: &Game) -> Cell {
        let (position, mover) = (game.position(), game.position().to_move().unwrap());
        match self.protocol {
            Protocol::Bot => self.ask(&format!("{position} {mover}")).parse().unwrap(),
            Protocol::Gomocup => {
                // Some engines ignore a question that follows their answer at once.
                std::thread::sleep(Duration::from_millis(5));
                let stone = |(before, cell): (&noughts_core::Position, Cell)| {
                    format!(
                        "{},{},{}\n",
                        cell.column(),
                        cell.row(),
                        if before.to_move() == Some(mover) { 1 } else { 2 }
                    )
                };
                let answer = self.ask(&format!("BOARD\n{}DONE", game.history().map(stone).collect::<String>()));
                let (column, row) = answer.split_once(',').unwrap();
                Cell::new(column.parse().unwrap(), row.parse().unwrap()).unwrap()
            }
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

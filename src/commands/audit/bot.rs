//! `noughts audit bot`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use noughts_audit::bot::{Audit, Games};
use noughts_core::notation::Numbering;
use noughts_core::{Mark, Position, Preset, Size};

use super::programs::{ProgramArgs, Subject};
use crate::args::{RulesArgs, SearchArgs, numbering_parser, seconds};
use crate::audit::bot::{COLUMNS, Protocol, Report};
use crate::audit::console::{Console, Dialogue, Orientation, Template};
use crate::audit::hand_in::{Function, FunctionBot, HandIn, Symbols};
use crate::audit::line_bot::{Lifetime, LineBot};
use crate::audit::program::DEFAULT_TIMEOUT;
use crate::status::Status;

/// Play every line of play against a bot, and show the move that loses
#[derive(Args, Debug)]
#[command(
    override_usage = "noughts audit bot [OPTIONS] -- <COMMAND>...\n       noughts audit bot [OPTIONS] --folder <DIR>\n       \
    noughts audit bot [OPTIONS] --function <FILE:NAME> [--folder <DIR>] [-- <PYTHON>]"
)]
#[command(
    after_help = "The bot reads a board and the mark to play (X../.O./... X), and prints a cell (c3), or under gravity a column (4). \
    It is started without a shell, --threads copies at a time. It is not sandboxed.\n\n\
    A game with its own prompts needs --as and --type instead. A template is text with {cell}, {index}, {index1}, \
    {row}, {row1}, {col}, {col1} or {letter}, and \\n for a new line. Names that end in 1 count from 1. Under gravity the column is enough.\n\n\
    A board of over 12 cells (16 under gravity, 9 with --type) gets a sample: 100 games or 20 seconds, with a --time-limit of 1.\n\n\
    Examples:\n  noughts audit bot -- python3 bot.py\n  noughts audit bot --keep-alive --as o -- java Bot\n  \
    noughts audit bot --as o --say n --type '{row} {col}' -- ./game\n  noughts audit bot --rules connect4 --as o --type '{col1}' -- ./four\n  noughts audit bot --folder bots --format csv\n  \
    noughts audit bot --folder handed-in --function tictactoe.py:minimax"
)]
pub struct Bot {
    /// The size of the board [default: 3x3; 7x6 under gravity, 15x15 under exact and renju]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
    /// The side that the bot plays
    #[arg(long = "as", value_enum, value_name = "SIDE", ignore_case = true, default_value_t)]
    sides: Sides,
    /// Keep one process for all questions, which is faster; it must flush each move
    #[arg(long)]
    keep_alive: bool,
    /// How long the bot may take for one move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = DEFAULT_TIMEOUT)]
    timeout: Duration,
    /// How the bot's numbers name a cell, if it prints numbers
    #[arg(long, value_parser = numbering_parser())]
    notation: Option<Numbering>,
    /// Play this many seeded games, however long they take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Chooses the games of a sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play every line of play, however large the board
    #[arg(long, conflicts_with = "games")]
    exhaustive: bool,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    hand_in: FunctionArgs,
    #[command(flatten)]
    console: ConsoleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "A Python function")]
struct FunctionArgs {
    /// Call this function with the board as nested lists; it returns (row, column), from 0
    #[arg(long, value_name = "FILE:NAME", conflicts_with = "typing")]
    function: Option<Function>,
    /// Its marks and its empty cell, such as 1,-1,0 [default: the file's X, O and EMPTY]
    #[arg(long, value_name = "X,O,EMPTY", requires = "function", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "A game with its own prompts")]
struct ConsoleArgs {
    /// How a move is typed, such as '{index1}' or '{row} {col}'
    #[arg(long = "type", value_name = "TEMPLATE", conflicts_with_all = ["keep_alive", "notation"])]
    typing: Option<Template>,
    /// The answer to a question before the game; repeat it for each, in order
    #[arg(long, value_name = "LINE", requires = "typing", allow_negative_numbers = true)]
    say: Vec<String>,
    /// How it announces its move, if it draws no board, such as 'I play {cell}'; repeat it for each wording
    #[arg(long, value_name = "TEMPLATE", requires = "typing")]
    read: Vec<Template>,
}

impl ConsoleArgs {
    fn dialogue(&self) -> Option<Dialogue> {
        let (say, read) = (self.say.clone(), self.read.clone());
        Some(Dialogue { say, typing: self.typing.clone()?, read, orientation: Orientation::AsDrawn })
    }
}

#[derive(ValueEnum, Clone, Copy, Debug, Default)]
enum Sides {
    X,
    O,
    #[default]
    Both,
}

impl Bot {
    pub fn run(self) -> Result<Status> {
        if let Some(function) = self.hand_in.function.clone() {
            return self.run_function(&HandIn { function, symbols: self.hand_in.symbols.clone() });
        }
        let (audit, solver) = (self.audit()?, self.search.solver());
        let (numbering, threads) = (self.notation, self.search.threads());
        self.program.run(self.timeout, &COLUMNS, Subject::Program, &|program, watcher| {
            let (command, mut solver) = (program.command_line(), solver.clone());
            let (findings, protocol) = match self.console.dialogue() {
                Some(dialogue) => {
                    let seat = (Position::start(audit.rules, audit.first), audit.sides[0]);
                    let mut console = Console::new(program, dialogue, seat, self.search.threads_asked_for());
                    (
                        audit.run(&mut console, &mut solver, watcher),
                        Protocol::Console { command, dialogue: console.dialogue.clone() },
                    )
                }
                None => {
                    let lifetime = if self.keep_alive { Lifetime::KeptAlive } else { Lifetime::Restarted };
                    let mut bot = LineBot::new(program, lifetime, numbering, threads);
                    let findings = audit.run(&mut bot, &mut solver, watcher);
                    (findings, Protocol::Lines { command, lifetime: bot.lifetime, has_switched: bot.has_switched })
                }
            };
            Report { findings, protocol }.conclusion()
        })
    }

    fn run_function(&self, hand_in: &HandIn) -> Result<Status> {
        let (audit, solver) = (self.audit()?, self.search.solver());
        let subject = Subject::Function(hand_in, self.search.threads());
        self.program.run(self.timeout, &COLUMNS, subject, &|program, watcher| {
            let mut bot = FunctionBot::new(program, &hand_in.function.name, self.notation);
            let findings = audit.run(&mut bot, &mut solver.clone(), watcher);
            Report { findings, protocol: Protocol::HandIn(bot.signature) }.conclusion()
        })
    }

    fn audit(&self) -> Result<Audit> {
        ensure!(self.rules.turn.is_none(), "an audit plays from the empty board; use --first instead of --turn");
        let size = self.size.or(self.rules.preset.and_then(Preset::size)).unwrap_or(Size::CLASSIC);
        let mut audit = Audit::new(self.rules.on(size)?);
        audit.first = self.rules.first.unwrap_or(Mark::X);
        (audit.seed, audit.time_limit) = (self.seed, self.search.time_limit);
        match self.sides {
            Sides::X => audit.sides = vec![Mark::X],
            Sides::O => audit.sides = vec![Mark::O],
            Sides::Both => {}
        }
        for template in self.console.typing.iter().chain(&self.console.read) {
            template.check(audit.rules)?;
            ensure!(
                audit.sides.len() == 1,
                "--type needs the program's side; add --as x if it starts, or --as o if you do"
            );
        }
        audit.games = match self.games {
            Some(games) => Games::Sample(games as usize),
            None if self.exhaustive => Games::All,
            None => Games::BySize,
        };
        Ok(audit)
    }
}

//! The commands, one to a file.

mod analyze;
mod audit;
mod bot;
mod completions;
mod gomocup;
mod judge;
mod play;
pub mod prove;
mod puzzles;
mod review;
mod round_robin;
mod sample;
mod solve;
mod table;
mod verify;

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use noughts_core::Board;

use crate::output;
use crate::status::Status;

/// The exact solver, perfect opponent and tutor for tic-tac-toe and the m,n,k games
#[derive(Parser, Debug)]
#[command(name = "noughts", version, max_term_width = 100)]
#[command(override_usage = "noughts [BOARD] [OPTIONS]   (the same as noughts play)\n       noughts <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Building the flags of every command would take longer than most answers.
#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum Command {
    Play(play::Play),
    Analyze(analyze::Analyze),
    Solve(solve::Solve),
    Prove(prove::Prove),
    Verify(verify::Verify),
    Judge(judge::Judge),
    Table(table::Table),
    Sample(sample::Sample),
    Puzzles(puzzles::Puzzles),
    Review(review::Review),
    Bot(bot::Bot),
    Gomocup(gomocup::Gomocup),
    Audit(audit::Audit),
    Match(round_robin::Match),
    Completions(completions::Completions),
    /// Print the manual page, in roff
    Man,
}

impl Cli {
    /// Parses the arguments. Without a command they are those of `play`, or of `gomocup` in a file named for it.
    pub fn from_args(mut args: Vec<OsString>) -> Result<Self, clap::Error> {
        if !args.get(1).is_some_and(|first| is_meant_as_command(&first.to_string_lossy())) {
            let command =
                if args.first().is_some_and(|program| is_gomocup_brain(program)) { "gomocup" } else { "play" };
            args.insert(args.len().min(1), command.into());
        }
        // A board may start with a dash. Allowing that always would take a mistyped flag for a board.
        let has_dashed_board = args.iter().any(|argument| is_dashed_board(&argument.to_string_lossy()));
        let mut command = Self::command();
        if has_dashed_board {
            let allow = |arg: Arg| if arg.get_id() == "board" { arg.allow_hyphen_values(true) } else { arg };
            command = Self::whole().mut_subcommands(|command| command.mut_args(allow));
        } else if args.get(1).and_then(|name| command.find_subcommand(name)).is_none() {
            command = Self::whole();
        }
        let matches = command.try_get_matches_from(args)?;
        Self::from_arg_matches(&matches)
    }

    /// Every command with its flags and description, as help lists them.
    fn whole() -> clap::Command {
        let mut command = Self::command();
        command.build();
        command
    }

    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Analyze(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Prove(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Judge(command) => command.run(),
            Command::Table(command) => command.run(),
            Command::Sample(command) => command.run(),
            Command::Puzzles(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Review(command) => command.run(),
            Command::Bot(command) => command.run(),
            Command::Gomocup(command) => command.run(),
            Command::Audit(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man => completions::man_page(),
        }
    }
}

/// Prints a report. A script goes by the status, so a closed pipe does not turn a fault into a pass.
fn conclude(report: impl Display, status: Status, usage_error: Option<String>) -> Result<Status> {
    if let Err(error) = writeln!(anstream::stdout(), "{report}").map_err(anyhow::Error::from)
        && !output::is_closed_pipe(&error)
    {
        return Err(error);
    }
    usage_error.map_or(Ok(status), |message| Err(anyhow::Error::msg(message)))
}

/// Gomocup managers pass no argument, and know an engine by its file's name.
fn is_gomocup_brain(program: &OsStr) -> bool {
    Path::new(program).file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
}

/// No flag starts with three dashes, has a line break in its name, or has only the letters of marks.
fn is_dashed_board(argument: &str) -> bool {
    let has_only_marks = !argument.contains(|c: char| c.is_alphabetic() && !"XOxo".contains(c));
    let is_drawn = argument.starts_with("---") || argument.contains('\n') && !argument.contains('=');
    argument.len() > 2 && argument.starts_with('-') && (has_only_marks || is_drawn)
}

/// Any word that is no board counts, so that a mistyped command gets the parser's suggestion.
fn is_meant_as_command(argument: &str) -> bool {
    let is_word = argument.starts_with(char::is_alphabetic)
        && argument.chars().all(|c| c.is_alphanumeric() || c == '-')
        && !argument.chars().all(|c| "XOxo-".contains(c));
    ["-h", "--help", "-V", "--version"].contains(&argument) || is_word && argument.parse::<Board>().is_err()
}

//! A Python function as it was handed in. `host.py` calls it, in a process of its own.

mod bot;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

pub use bot::{FunctionBot, Signature};

use super::home;

const HOST: &str = include_str!("host.py");
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// `FILE:NAME`.
#[derive(Clone, Debug)]
pub struct Function {
    pub file: PathBuf,
    pub name: String,
}

/// A function's X, O and empty cell, as they were typed.
#[derive(Clone, Debug)]
pub struct Symbols(Vec<String>);

/// What to call, and how.
pub struct HandIn {
    pub function: Function,
    pub symbols: Option<Symbols>,
}

impl FromStr for Function {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let parts = text.rsplit_once(':').filter(|(file, name)| !file.is_empty() && is_name(name));
        let (file, name) = parts.ok_or("name a Python file and its function, such as tictactoe.py:minimax")?;
        Ok(Self { file: file.into(), name: name.to_owned() })
    }
}

impl FromStr for Symbols {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split(',').map(str::to_owned).collect::<Vec<_>>() {
            symbols if matches!(&symbols[..], [x, o, empty] if x != o && o != empty && empty != x) => Ok(Self(symbols)),
            _ => Err("give three different symbols, for X, O and an empty cell, such as 1,-1,0 or 'x,o, '"),
        }
    }
}

impl HandIn {
    /// The command that serves the function of a file. `python` may be empty, for the usual one.
    pub fn command(&self, python: &[OsString], file: &Path) -> Vec<OsString> {
        let mut command = if python.is_empty() { vec![PYTHON.into()] } else { home::anchored(python) };
        command.extend(["-B", "-c", HOST].map(OsString::from));
        command
            .extend([std::path::absolute(file).unwrap_or_else(|_| file.into()).into(), (&self.function.name).into()]);
        command.extend(self.symbols.iter().flat_map(|symbols| &symbols.0).map(OsString::from));
        command
    }
}

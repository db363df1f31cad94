//! Flags that several commands share.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
pub use noughts_batch::args::{Format, NOTATION_HINT, SearchArgs, seconds};
use noughts_core::notation::Numbering;
use noughts_core::{Cell, Mark, Preset, Rules, RulesError, Size};

/// The rules of the game, beyond its board.
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct RulesArgs {
    /// How many in a row win [default: the shorter side, kept within 3 to 5]
    #[arg(short, value_name = "K")]
    pub k: Option<usize>,
    /// freestyle, gravity, connect4, exact or renju [default: freestyle]
    #[arg(long = "rules", value_name = "NAME")]
    pub preset: Option<Preset>,
    /// Who started [default: x]
    #[arg(long, value_name = "x|o")]
    pub first: Option<Mark>,
    /// Read a set-up position with this side to move; its counts need not fit a game
    #[arg(long, value_name = "x|o", conflicts_with = "first")]
    pub turn: Option<Mark>,
}

impl RulesArgs {
    pub fn on(&self, size: Size) -> Result<Rules, RulesError> {
        self.preset.unwrap_or_default().rules(size, self.k)
    }
}

/// The arguments of a command that begins at the empty board.
#[derive(Args, Clone, Copy, Debug)]
pub struct StartArgs {
    /// Columns x rows, such as 6x5 [default: the usual board of --rules]
    #[arg(required_unless_present = "preset")]
    size: Option<Size>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl StartArgs {
    /// The rules, and who starts.
    pub fn game(&self) -> anyhow::Result<(Rules, Mark)> {
        anyhow::ensure!(self.rules.turn.is_none(), "--turn is for a board that you give; say who starts with --first");
        let size = self.size.or(self.rules.preset.and_then(Preset::size)).unwrap_or(Size::CLASSIC);
        Ok((self.rules.on(size)?, self.rules.first.unwrap_or(Mark::X)))
    }
}

#[derive(ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextOrJson {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Parses `--notation`. The help shows how each numbering writes one cell.
pub fn numbering_parser() -> impl TypedValueParser<Value = Numbering> {
    let example = Cell::new(2, 1).expect("3x3 has c2");
    let values = Numbering::ALL.map(|(numbering, name)| {
        let remark = match numbering {
            Numbering::Index => ", along the rows, as in the logs of OpenSpiel and PettingZoo",
            Numbering::ColIndex => ", down the columns",
            Numbering::Column | Numbering::Column1 => ", under gravity",
            _ => "",
        };
        PossibleValue::new(name).help(format!("c2 on 3x3 is {}{remark}", numbering.write(example, Size::CLASSIC)))
    });
    PossibleValuesParser::new(values).try_map(|name| Numbering::named(&name).ok_or("no such notation"))
}

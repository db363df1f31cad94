//! Reasons, as data.

use crate::{Cell, Foul};

/// A line that lacks one mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub(super) cell: Cell,
    pub(super) line: Vec<Cell>,
}

impl Threat {
    /// The cell that completes the line.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// The `k` cells of the line, from one end to the other.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }
}

/// A move that makes threats at two or more cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fork {
    pub(super) cell: Cell,
    pub(super) threats: Vec<Threat>,
}

impl Fork {
    /// Where the forking mark goes.
    pub const fn cell(&self) -> Cell {
        self.cell
    }

    /// One threat for each winning cell, in index order. Of two stacked threats, the lower comes first.
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }
}

/// Why a move is as good or as bad as it is. Each is a fact about the board, or a proven result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The move completes this line.
    Wins(Threat),
    /// The move makes this fork, and the other side has no win of its own.
    Forks(Fork),
    /// The move takes the cell of the other side's only threat.
    Blocks(Threat),
    /// The other side had this fork ready, and now has none.
    StopsFork(Fork),
    /// The move makes this one threat, which the other side must block.
    Forces(Threat),
    /// The move wins by force, by no simple pattern.
    KeepsWin,
    /// The move draws, by no simple pattern, and is not known to miss a win.
    HoldsDraw,
    /// The move takes the last cell, and draws.
    FillsBoard,
    /// The game was lost before the move, and no move is known to last longer.
    /// These are the other side's threats before the move, if it had any.
    AlreadyLost(Vec<Threat>),
    /// The move wins, but another wins sooner.
    WinsSlowly,
    /// The mover had a win, and the move only draws; or it had a win at once, and the rest is unproven.
    MissesWin,
    /// The move leaves the other side this threat, which wins at once.
    MissesBlock(Threat),
    /// The other side wins with a fork.
    AllowsFork {
        /// The other side's reply.
        fork: Fork,
        /// The mover's own threat, if blocking it is what makes the fork.
        forced_by: Option<Threat>,
    },
    /// The other side wins by force, by no simple pattern.
    AllowsWin,
    /// The move shows no pattern, and its result is not proven.
    Unproven,
    /// Under gravity, the move leaves two threats, one above the other, and the other side has no win of its own.
    StacksThreats(Fork),
    /// Under gravity, the move lets the other side complete this line on top of it.
    PlaysUnderThreat(Threat),
    /// Under gravity, the other side wins with two threats, one above the other.
    AllowsStackedThreats {
        /// The other side's reply.
        fork: Fork,
        /// The mover's own threat, if blocking it is what stacks them.
        forced_by: Option<Threat>,
    },
    /// Under renju, O leaves this one four, X is forbidden to block it, and X has no win of its own.
    ForcesFoul(Threat),
    /// Under renju, O wins with a four that X is forbidden to block.
    AllowsForcedFoul {
        /// O's reply.
        reply: Cell,
        /// The four that it makes.
        threat: Threat,
    },
    /// Under renju, O wins at once, since every cell that is left is forbidden to X.
    LeavesOnlyFouls,
    /// In a record of renju, X's move makes this foul, and so loses at once.
    Forbidden(Foul),
}

impl Reason {
    /// The variant's name in snake case, such as `"allows_fork"`.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::Wins(_) => "wins",
            Self::Forks(_) => "forks",
            Self::Blocks(_) => "blocks",
            Self::StopsFork(_) => "stops_fork",
            Self::Forces(_) => "forces",
            Self::KeepsWin => "keeps_win",
            Self::HoldsDraw => "holds_draw",
            Self::FillsBoard => "fills_board",
            Self::AlreadyLost(_) => "already_lost",
            Self::WinsSlowly => "wins_slowly",
            Self::MissesWin => "misses_win",
            Self::MissesBlock(_) => "misses_block",
            Self::AllowsFork { .. } => "allows_fork",
            Self::AllowsWin => "allows_win",
            Self::Unproven => "unproven",
            Self::StacksThreats(_) => "stacks_threats",
            Self::PlaysUnderThreat(_) => "plays_under_threat",
            Self::AllowsStackedThreats { .. } => "allows_stacked_threats",
            Self::ForcesFoul(_) => "forces_foul",
            Self::AllowsForcedFoul { .. } => "allows_forced_foul",
            Self::LeavesOnlyFouls => "leaves_only_fouls",
            Self::Forbidden(_) => "forbidden",
        }
    }

    /// Whether the move wins the game there and then.
    pub(crate) const fn wins_at_once(&self) -> bool {
        matches!(self, Self::Wins(_) | Self::LeavesOnlyFouls)
    }

    /// Whether the move throws the game to the other side, or lets it win sooner.
    pub(crate) const fn loses(&self) -> bool {
        matches!(
            self,
            Self::MissesBlock(_)
                | Self::PlaysUnderThreat(_)
                | Self::AllowsFork { .. }
                | Self::AllowsStackedThreats { .. }
                | Self::AllowsForcedFoul { .. }
                | Self::AllowsWin
                | Self::Forbidden(_)
        )
    }

    /// Whether its [`threats`](Self::threats) are the mover's.
    pub(crate) const fn has_own_threats(&self) -> bool {
        matches!(self, Self::Wins(_) | Self::Forks(_) | Self::Forces(_) | Self::StacksThreats(_) | Self::ForcesFoul(_))
    }

    /// The fork that the reason is about, if any.
    pub const fn fork(&self) -> Option<&Fork> {
        match self {
            Self::Forks(fork)
            | Self::StopsFork(fork)
            | Self::StacksThreats(fork)
            | Self::AllowsFork { fork, .. }
            | Self::AllowsStackedThreats { fork, .. } => Some(fork),
            _ => None,
        }
    }

    /// The lines that the reason is about, to draw on the board. They all belong to one side.
    pub fn threats(&self) -> &[Threat] {
        match self {
            Self::Wins(threat)
            | Self::Blocks(threat)
            | Self::Forces(threat)
            | Self::MissesBlock(threat)
            | Self::PlaysUnderThreat(threat)
            | Self::ForcesFoul(threat)
            | Self::AllowsForcedFoul { threat, .. } => std::slice::from_ref(threat),
            Self::AlreadyLost(threats) => threats,
            _ => self.fork().map_or(&[], Fork::threats),
        }
    }
}

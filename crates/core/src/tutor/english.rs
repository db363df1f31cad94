//! The first sentence of a lesson: what the move does.

use std::fmt::{self, Display, Formatter};

use super::lesson::Lesson;
use super::phrases::{A, At, Span, Threats};
use super::reason::{Fork, Reason};
use super::shape::{Shape, Step};
use super::trap::Trap;
use crate::{Grade, Outcome, Value};

impl Lesson {
    /// The first sentence alone: what the move does, with no line and no better move.
    pub fn headline(&self) -> String {
        format!("{} {}", self.position.rules().move_name(self.cell).capitalised(), Predicate(self))
    }

    /// The headline without its subject, such as "holds the draw.", for a sentence on several moves that share it.
    pub fn predicate(&self) -> String {
        Predicate(self).to_string()
    }

    fn write_predicate(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rules, me, them, step) = (self.position.rules(), self.mover, self.mover.other(), self.step());
        let loses = if self.grade() == Some(Grade::Inaccurate) { "hastens the loss" } else { "loses" };
        let (how, and_so, has_columns) = (How(self), AndSo(self), rules.column(self.cell).is_some());
        let (at, threats) = (|cell| At(rules, cell), Threats(rules, self.reason.threats()));
        let and_makes = step.makes().map_or_else(String::new, |shape| format!(" and makes {}", A(shape)));
        let foul = || self.foul().map_or_else(|| "a foul".to_owned(), |foul| foul.to_string());
        if let Some(deeds) = self.deeds(step) {
            return write!(f, "{deeds}{and_so}.");
        }
        match &self.reason {
            Reason::Wins(threat) => write!(f, "wins: it completes {}.", Span(threat)),
            Reason::Forks(_) if has_columns => write!(f, "wins with a double threat: it makes {threats}."),
            Reason::Forks(_) => {
                let name = step.makes().map_or_else(|| "a fork".to_owned(), |shape| A(shape).to_string());
                write!(f, "wins with {name}: it makes {threats}.")
            }
            Reason::StacksThreats(Fork { threats, .. }) => {
                let (block, line) = (at(threats[0].cell()), Span(&threats[1]));
                write!(f, "wins with stacked threats: {them} must block {block}, and {me} completes {line} on top.")
            }
            Reason::ForcesFoul(threat) => {
                write!(f, "wins with a four that {them} may not block: {} would make {}.", threat.cell(), foul())
            }
            Reason::LeavesOnlyFouls => write!(f, "wins: every cell that is left is forbidden to {them}."),
            Reason::Blocks(threat) => {
                let name = if step.blocks().is_some() { "four on" } else { "line" };
                write!(f, "blocks {them}'s {name} {}{and_makes}{and_so}.", Span(threat))
            }
            Reason::StopsFork(fork) if has_columns => {
                write!(f, "stops the double threat that {them} could make {}{and_so}.", at(fork.cell()))
            }
            Reason::StopsFork(fork) => write!(f, "stops {them}'s fork at {}{and_makes}{and_so}.", fork.cell()),
            Reason::Forces(threat) => match step.makes() {
                Some(shape) => write!(f, "makes {} that {them} must block at {}{and_so}.", A(shape), threat.cell()),
                None => write!(f, "forces {them} to block {}{and_so}.", at(threat.cell())),
            },
            Reason::KeepsWin => write!(f, "wins {how}."),
            Reason::HoldsDraw => write!(f, "{}.", self.draws()),
            Reason::FillsBoard => write!(f, "fills the board: a draw."),
            Reason::AlreadyLost(_) => self.write_already_lost(f),
            Reason::WinsSlowly => write!(f, "still wins {}, but there is a faster way.", Soon(self, self.after)),
            Reason::MissesWin => match (self.after.outcome(), self.refutation()) {
                (Some(_), Some(reply)) => {
                    write!(f, "misses a win: {them} holds the draw with {}.", rules.move_name(reply))
                }
                (Some(_), None) => write!(f, "misses a win, and only draws."),
                (None, _) => write!(f, "misses a win."),
            },
            Reason::MissesBlock(threat) => {
                write!(f, "{loses}: {them} completes {} {}", Span(threat), at(threat.cell()))?;
                self.foul().map_or(Ok(()), |foul| write!(f, ", where {me}'s block would make {foul}"))?;
                f.write_str(".")
            }
            Reason::PlaysUnderThreat(threat) => {
                write!(f, "{loses}: it plays under {them}'s threat, and {them} completes {} on top.", Span(threat))
            }
            Reason::AllowsFork { fork, forced_by } | Reason::AllowsStackedThreats { fork, forced_by } => {
                let reply = match forced_by {
                    Some(_) => format!("must block {}", at(fork.cell())),
                    None => format!("plays {}", rules.move_name(fork.cell())),
                };
                let shape =
                    self.position.play(self.cell).ok().and_then(|next| Step::new(&next, them, fork.cell()).makes());
                let name = shape.map_or_else(String::new, |shape| format!("{} with ", A(shape)));
                write!(f, "{loses}: {them} {reply}, and that makes {name}{threats}.")
            }
            Reason::AllowsForcedFoul { reply, threat } => {
                let (block, foul) = (threat.cell(), foul());
                write!(
                    f,
                    "{loses}: {them} plays {reply}, a four that {me} may not block, since {block} would make {foul}."
                )
            }
            Reason::AllowsWin => write!(f, "{loses}: {them} wins {how}."),
            Reason::Forbidden(foul) => write!(f, "loses at once: it makes {foul}, and so is forbidden to {me}."),
            Reason::Unproven => write!(f, "is unproven."),
        }
    }

    fn write_already_lost(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (me, them, threats) = (self.mover, self.mover.other(), self.reason.threats());
        let is_last_turn = self.any_line().is_none_or(|line| line.len() == 1);
        match (threats, self.trap().filter(|_| is_last_turn)) {
            ([_, _, ..], _) => {
                write!(f, "can't save the game: {them} already has {}.", Threats(self.position.rules(), threats))
            }
            (_, Some(Trap::ForbiddenBlock(cell, foul))) => {
                write!(f, "can't save the game: {me} may not block {them}'s four, since {cell} would make {foul}.")
            }
            (_, Some(Trap::Zugzwang(_))) => {
                write!(f, "can't save the game: {me} is in zugzwang, since every move lies under a threat of {them}'s.")
            }
            ([threat], _) if threat.cell() == self.cell => {
                write!(f, "blocks, but the game is already lost: {them} wins {}.", How(self))
            }
            _ if self.grade().is_some() => {
                write!(f, "holds out as long as any move, but the game is already lost: {them} wins {}.", How(self))
            }
            _ => write!(f, "can't save the game: it is already lost."),
        }
    }

    /// "blocks X's open three and makes a double three", where those names say more than the reason does.
    fn deeds(&self, step: Step) -> Option<String> {
        let closes_three = step.blocks() == Some(Shape::OpenThree);
        let is_plain = matches!(self.reason, Reason::KeepsWin | Reason::HoldsDraw | Reason::Unproven);
        if !(is_plain || closes_three && matches!(self.reason, Reason::StopsFork(_))) {
            return None;
        }
        let blocks = closes_three.then(|| format!("blocks {}'s open three", self.mover.other()));
        let makes = step.makes().map(|shape| format!("makes {}", A(shape)));
        blocks.into_iter().chain(makes).reduce(|blocks, makes| format!("{blocks} and {makes}"))
    }

    /// Until the position is proven, a drawing move may yet have missed a win.
    fn draws(&self) -> &'static str {
        if self.grade().is_some() { "holds the draw" } else { "leads to a draw" }
    }
}

struct Predicate<'a>(&'a Lesson);

impl Display for Predicate<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.write_predicate(f)
    }
}

/// "in 3 moves", counted from the lesson's position, or "by force".
pub(super) struct Soon<'a>(pub &'a Lesson, pub Value);

impl Display for Soon<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1.score().and_then(|score| score.moves_from(self.0.position())) {
            Some(1) => f.write_str("in 1 move"),
            Some(moves) => write!(f, "in {moves} moves"),
            None => f.write_str("by force"),
        }
    }
}

/// The proven result of a move that is no mistake, as the end of a sentence.
struct AndSo<'a>(&'a Lesson);

impl Display for AndSo<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.after.outcome() {
            Some(Outcome::Win(_)) => write!(f, ", and wins {}", How(self.0)),
            Some(Outcome::Draw) => write!(f, ", and {}", self.0.draws()),
            None => Ok(()),
        }
    }
}

/// How soon the game is won after the move, and by which trap.
struct How<'a>(&'a Lesson);

impl Display for How<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lesson, rules) = (self.0, self.0.position.rules());
        Soon(lesson, lesson.after).fmt(f)?;
        let (Some(Outcome::Win(winner)), Some(trap)) = (lesson.after.outcome(), lesson.trap()) else { return Ok(()) };
        let loser = winner.other();
        match trap {
            // The move that lost the game has had the whole story.
            Trap::Zugzwang(_) if matches!(lesson.reason, Reason::AlreadyLost(_)) => f.write_str(", by zugzwang"),
            Trap::Zugzwang(threat) => {
                let (place, row) = (At(rules, threat.cell()), rules.size().height() - threat.cell().row());
                let parity = if row.is_multiple_of(2) { "even" } else { "odd" };
                write!(
                    f,
                    ", by zugzwang: {loser} runs out of safe moves, and must play under {winner}'s threat {place}"
                )?;
                write!(f, ", on an {parity} row ({row} from the bottom)")
            }
            Trap::ForbiddenBlock(cell, foul) => {
                write!(f, ", ending with a four that {loser} may not block, since {cell} would make {foul}")
            }
            Trap::OnlyFouls => write!(f, ", by leaving {loser} only forbidden cells"),
        }
    }
}

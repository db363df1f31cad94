//! Lessons as data, for whoever words or draws them.

use serde::{Serialize, Serializer};

use crate::{Cell, Grade, Mark, Outcome, Position, Reason, Rules, Shape, Variant};

/// The facts behind a lesson's sentence. A key that does not apply is left out.
///
/// ```
/// use noughts_core::{Lesson, Position, Solver, Unlimited, report::Why};
///
/// let position: Position = "XX./OO./...".parse()?;
/// let lesson = Lesson::search(&mut Solver::new(), &position, "c1".parse()?, &Unlimited)?;
/// assert_eq!(
///     serde_json::to_string(&Why::from(&lesson))?,
///     r#"{"kind":"wins","threats":[{"cell":"c1","line":["a1","b1","c1"]}]}"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Why {
    kind: ReasonKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    fork: Option<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    threats: Vec<Threat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Cell>,
    /// Best play after the move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    line: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    makes: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Shape>,
    /// A proven win after the move. It is best play only if `line` is there too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forcing_line: Vec<Step>,
    /// A move to try where none is proven better.
    #[serde(skip_serializing_if = "Option::is_none")]
    instead: Option<Cell>,
    /// What the loser faces on its last turn, if it has no safe or allowed move.
    #[serde(skip_serializing_if = "Option::is_none")]
    trap: Option<&'static str>,
    /// Where the game is then won.
    #[serde(skip_serializing_if = "Option::is_none")]
    trap_cell: Option<Cell>,
    /// What a forbidden move makes, or a forbidden block would.
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<&'static str>,
}

impl From<&crate::Lesson> for Why {
    fn from(lesson: &crate::Lesson) -> Self {
        let (reason, step, rules) = (lesson.reason(), lesson.step(), lesson.position().rules());
        let trap = lesson.trap();
        Self {
            kind: reason.into(),
            fork: reason.fork().map(crate::Fork::cell),
            threats: reason.threats().iter().map(Threat::from).collect(),
            refutation: lesson.refutation(),
            better: lesson.better().map(crate::Lesson::cell),
            line: lesson.line().unwrap_or_default().to_vec(),
            makes: step.makes(),
            blocks: step.blocks(),
            forcing_line: lesson.forcing_line().into_iter().map(|step| Step::new(step, rules)).collect(),
            instead: lesson.instead().map(crate::Lesson::cell),
            trap: trap.as_ref().map(crate::Trap::kind),
            trap_cell: trap.as_ref().and_then(crate::Trap::cell),
            foul: lesson.foul().map(crate::Foul::as_str),
        }
    }
}

/// A whole lesson: enough to word it in another language.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Lesson {
    cell: Cell,
    mover: Mark,
    before: Value,
    after: Value,
    grade: Option<Grade>,
    why: Why,
    /// Whether the other side's fork is also a block that it had to make.
    forced: bool,
    best: Option<Vec<Cell>>,
    better: Option<Box<Lesson>>,
    instead: Option<Box<Lesson>>,
    /// The first sentence of `english`.
    headline: String,
    english: String,
}

impl From<&crate::Lesson> for Lesson {
    fn from(lesson: &crate::Lesson) -> Self {
        Self {
            cell: lesson.cell(),
            mover: lesson.mover(),
            before: Value::seen_from(lesson.position(), lesson.before()),
            after: Value::seen_from(lesson.position(), lesson.after()),
            grade: lesson.grade(),
            why: lesson.into(),
            forced: matches!(
                lesson.reason(),
                Reason::AllowsFork { forced_by: Some(_), .. } | Reason::AllowsStackedThreats { forced_by: Some(_), .. }
            ),
            best: lesson.best().map(<[Cell]>::to_vec),
            better: lesson.better().map(|better| Box::new(better.into())),
            instead: lesson.instead().map(|other| Box::new(other.into())),
            headline: lesson.headline(),
            english: lesson.to_string(),
        }
    }
}

/// Who wins, and how soon. Each part is null until it is proven.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Value {
    result: Option<Outcome>,
    /// The winner's own moves to the win.
    moves: Option<usize>,
}

impl Value {
    /// A value, with its moves counted from `position`.
    pub fn seen_from(position: &Position, value: crate::Value) -> Self {
        Self { result: value.outcome(), moves: value.score().and_then(|score| score.moves_from(position)) }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Threat {
    cell: Cell,
    line: Vec<Cell>,
}

impl From<&crate::Threat> for Threat {
    fn from(threat: &crate::Threat) -> Self {
        Self { cell: threat.cell(), line: threat.line().to_vec() }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct Step {
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    player: Mark,
    #[serde(skip_serializing_if = "Option::is_none")]
    makes: Option<Shape>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocks: Option<Shape>,
}

impl Step {
    pub(super) fn new(step: crate::Step, rules: Rules) -> Self {
        let cell = step.cell();
        Self { cell, column: rules.column(cell), player: step.mover(), makes: step.makes(), blocks: step.blocks() }
    }
}

/// Lists every kind of reason as a type, so that the page can't compile without words for each.
macro_rules! reason_kinds {
    ($($kind:ident)*) => {
        #[derive(Clone, Copy, Debug, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        enum ReasonKind {
            $($kind),*
        }

        impl From<&Reason> for ReasonKind {
            fn from(reason: &Reason) -> Self {
                match reason {
                    $(Reason::$kind { .. } => Self::$kind),*
                }
            }
        }
    };
}

reason_kinds! {
    Wins Forks Blocks StopsFork Forces KeepsWin HoldsDraw FillsBoard AlreadyLost
    WinsSlowly MissesWin MissesBlock AllowsFork AllowsWin Unproven
    StacksThreats PlaysUnderThreat AllowsStackedThreats
    ForcesFoul AllowsForcedFoul LeavesOnlyFouls Forbidden
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

macro_rules! serialize_as_str {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }
    )*};
}

serialize_as_str!(Mark, Outcome, Grade, Shape, Variant);

#[cfg(feature = "typescript")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const WORDS: &str = r#"
/** A name such as `b2`. */
export type Cell = string;
export type Mark = "X" | "O";
export type Outcome = Mark | "draw";
export type Grade = "best" | "inaccurate" | "blunder";
export type Shape = "five" | "open_four" | "double_four" | "four_three" | "four" | "double_three" | "open_three";
"#;

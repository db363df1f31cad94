//! The words beside the board, the most needed first.

use noughts_core::{Grade, Lesson, Mark, MoveName, Rules, Variant};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::parts::{mark_style, scroll};
use super::scene::Room;
use crate::output::grid::fouls;
use crate::output::review::{is_costly, rating, wrapping};
use crate::output::verdict::verdict;
use crate::play::remark;
use crate::tui::app::{App, Mode, target};
use crate::tui::study::{Stage, Study};

const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];

struct Panel {
    lines: Vec<Line<'static>>,
    area: Rect,
    /// Anything less than words in the board's cells needs a legend.
    room: Room,
}

pub fn lines(app: &App, beat: usize, area: Rect, room: Room) -> Vec<Line<'static>> {
    let mut panel = Panel { lines: Vec::new(), area, room };
    let spinner = app.job().map_or_else(String::new, |_| format!(" {}", SPINNER[beat % SPINNER.len()]));
    let heading = match &app.mode {
        Mode::Reviewing => "Reviewing the game".to_owned(),
        Mode::Study(study) => study_heading(study),
        _ => app.series.status(),
    };
    panel.say(&(heading + &spinner), Style::new().bold());
    panel.say(app.refusal.as_deref().unwrap_or_default(), Style::new().yellow());
    if !app.typed.is_empty() {
        let noun = if app.series.position().rules().is_by_column() { "Column" } else { "Cell" };
        panel.say(&format!("{noun}: {}_  (then Enter)", app.typed), Style::new().yellow());
    }
    match &app.mode {
        Mode::Study(study) => panel.study(study),
        Mode::Play => panel.game(app),
        _ => {}
    }
    panel.lines
}

fn study_heading(study: &Study) -> String {
    let lesson = study.lesson();
    let place = if lesson.position().rules().is_by_column() { "in" } else { "at" };
    format!("Move {}, {} {place} {}: {}", lesson.position().ply() + 1, lesson.mover(), name(lesson), rating(lesson))
}

fn name(lesson: &Lesson) -> MoveName {
    lesson.position().rules().move_name(lesson.cell())
}

fn goal(rules: Rules) -> String {
    let (line, k) = ("in a row: across, down or diagonally", rules.k());
    match rules.variant() {
        Variant::Freestyle => format!("Get {k} {line}."),
        Variant::Gravity => format!("Get {k} {line}. A disc falls to the lowest empty cell of its column."),
        Variant::Exact => format!("Get exactly {k} {line}. A longer line does not win."),
        Variant::Renju => {
            format!("Get {k} {line}. X needs exactly {k}, and may not make six, two fours or two threes.")
        }
    }
}

impl Panel {
    /// Adds a paragraph, after a blank line if there is room for such things.
    fn say(&mut self, text: &str, style: Style) {
        if text.is_empty() {
            return;
        }
        if !self.lines.is_empty() && self.area.height > 10 {
            self.lines.push(Line::default());
        }
        let wrapped = textwrap::wrap(text, wrapping(self.area.width.into()));
        self.lines.extend(wrapped.into_iter().map(|line| Line::styled(line.into_owned(), style)));
    }

    fn game(&mut self, app: &App) {
        let position = app.series.position();
        if let Some(fouls) = fouls(position).filter(|_| position.to_move() == Some(Mark::X)) {
            self.say(&format!("F is a foul: {fouls}"), Style::new().red());
        }
        if let Some(hint) = &app.notes.hint {
            self.say(&format!("Hint: {}", remark(hint)), Style::new().green());
        }
        if let Some(reply) = &app.notes.reply {
            let played = name(reply.lesson());
            self.say(format!("The computer played {played}.\n{}", remark(reply)).trim_end(), Style::new());
        }
        if app.series.position().outcome().is_some() {
            self.say("Press Enter to review the game.", Style::new().yellow());
        } else if app.shows_values {
            let partial = app.notes.values.as_ref().filter(|analysis| app.job().is_none() && !analysis.is_complete());
            self.say(&partial.map(verdict).unwrap_or_default(), Style::new());
            let aimed_at = target(position, app.cursor);
            let lesson = app.notes.values.as_ref().and_then(|analysis| Lesson::of(analysis, aimed_at));
            let is_news = |reason: &String| app.notes.hint.as_ref().is_none_or(|hint| remark(hint) != *reason);
            self.say(&lesson.map(|lesson| lesson.to_string()).filter(is_news).unwrap_or_default(), Style::new().cyan());
            let legend = match self.room {
                Room::Words => "",
                Room::Short => "W3 wins in 3   L2 loses in 2\n=  draws       ?  unproven",
                Room::Symbol => "W wins   L loses   = draws\n? and · are unproven",
            };
            self.say(legend, Style::new().dim());
        } else if app.series.game().moves().is_empty() {
            self.say(&goal(position.rules()), Style::new().dim());
        }
        let game = app.series.game();
        // `3.4` would read as a fraction.
        let (rules, joint) = (position.rules(), if position.rules().is_by_column() { ':' } else { '.' });
        let numbered = game.history().map(|(at, cell)| format!("{}{joint}{:#}", at.ply() + 1, rules.move_name(cell)));
        let numbered: Vec<String> = numbered.collect();
        // A long game keeps its latest moves.
        let rows = usize::from(self.area.height).saturating_sub(self.lines.len() + 1);
        let from = |first: usize| format!("{}{}", if first > 0 { "… " } else { "" }, numbered[first..].join(" "));
        let fits = |text: &String| textwrap::wrap(text, wrapping(self.area.width.into())).len() <= rows;
        let earliest = numbered.len().saturating_sub(rows * usize::from(self.area.width) / "1:4 ".len());
        self.say(&(earliest..numbered.len()).map(from).find(fits).unwrap_or_default(), Style::new().dim());
    }

    fn study(&mut self, study: &Study) {
        let lesson = study.lesson();
        if let [.., last] = &study.followed()[..] {
            let (shown, all) = (study.followed().len(), study.forcing_line().len());
            self.say(&format!("The win after {}, move {shown} of {all}:", name(study.shown())), Style::new());
            return self.say(&last.to_string(), mark_style(last.mover()));
        }
        let has_answer = lesson.better().is_some() || lesson.grade().is_some();
        match study.stage() {
            Stage::Hidden if !has_answer => {
                self.say("This move loses. Press Enter to look for one that may not.", Style::new().yellow());
            }
            Stage::Trying { missed: None, .. } if !has_answer => {
                self.say(
                    &format!("{} loses. Try again: look for a move that may not.", name(lesson).capitalised()),
                    Style::new().yellow(),
                );
            }
            Stage::Hidden => self.say("There was a better move. Press Enter to look for it.", Style::new().yellow()),
            Stage::Trying { missed: None, .. } => {
                self.say(&format!("Try again: find a better move for {}.", lesson.mover()), Style::new().yellow());
            }
            Stage::Trying { missed: Some(missed), .. } => {
                self.say(&format!("{} Try another move.", missed.headline()), Style::new().yellow());
            }
            Stage::Solved(found) => {
                let praise = match found.after().outcome() {
                    Some(_) => format!("Yes! {}", found.headline()),
                    None => format!("No loss was found after {}, but the move is unproven.", name(found)),
                };
                self.say(&praise, Style::new().green());
                self.say(&format!("In the game, {}", lesson.headline()), Style::new());
            }
            Stage::Shown => self.say(&lesson.to_string(), Style::new()),
        }
        let is_marked = lesson.better().or(lesson.instead()).is_some() || !lesson.reason().threats().is_empty();
        if self.room != Room::Words && is_marked && matches!(study.stage(), Stage::Shown) {
            let fork = if self.room == Room::Short { "!!" } else { "*" };
            let advice = if lesson.better().is_some() { "better" } else { "try" };
            self.say(&format!("! threat   {fork} fork   + {advice}"), Style::new().dim());
        }
        self.say(&study.review().to_string(), Style::new().dim());
        self.moves(study);
    }

    /// As many of the graded moves as fit, at the bottom so that they hold still while the words change.
    fn moves(&mut self, study: &Study) {
        const MOST: usize = 7;
        let (lessons, height) = (study.review().lessons(), usize::from(self.area.height).min(19));
        let shown = height.saturating_sub(self.lines.len() + 1).min(lessons.len()).min(MOST);
        if shown == 0 {
            return;
        }
        self.lines.resize(height - shown, Line::default());
        for (place, lesson) in lessons.iter().enumerate().skip(scroll(study.place(), shown, lessons.len())).take(shown)
        {
            let style = match lesson.grade() {
                _ if is_costly(lesson) => Style::new().red().bold(),
                Some(Grade::Inaccurate) => Style::new().yellow(),
                _ => Style::new().dim(),
            };
            self.lines.push(Line::from(vec![
                if place == study.place() { "›".yellow().bold() } else { " ".into() },
                format!("{:3}. ", lesson.position().ply() + 1).into(),
                Span::styled(lesson.mover().as_str(), mark_style(lesson.mover())),
                format!(" {:#4}", name(lesson)).into(),
                Span::styled(rating(lesson), style),
                study.review().x_chance(place).map_or_else(String::new, |chance| format!(", X about {chance}")).dim(),
            ]));
        }
    }
}

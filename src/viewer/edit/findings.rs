//! What the analysis says of the edited world, or what is wrong with its text.

use bevy_egui::egui::{FontId, Label, Rect, RichText, ScrollArea, Ui};

use crate::author::editing::{Edit, Findings, Inspector, Reading, Verdict};
use crate::automaton::Symbol;
use crate::diagram::{Colour, Palette};
use crate::files::{Place, counted};
use crate::viewer::theme::bold;
use crate::viewer::widgets;
use crate::world::TooLarge;

const MOST_PROBLEMS: usize = 20;

/// What a click in the panel asks for.
pub enum Wish {
    Walk(String),
    Edit(Edit),
}

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    palette: &Palette,
    reading: Option<&Reading>,
    verdict: Option<&Verdict>,
) -> Option<Wish> {
    let reading = reading?;
    let mut wish = None;
    widgets::column(ui, rect, "findings", |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (&reading.world, verdict) {
            (Err(error), _) => {
                ui.label(RichText::new(error.to_string()).font(FontId::monospace(12.0)).color(palette.reject));
            }
            (Ok(_), Some((revision, Ok(found)))) => wish = describe(ui, palette, found, *revision != reading.revision),
            (Ok(_), Some((_, Err(TooLarge { cause, .. })))) => {
                let limit = indicatif::HumanCount(Inspector::MAX_STATES as u64);
                headline(ui, "Too large to analyse as you edit", palette.warning);
                ui.weak(format!(
                    "The limit here is {limit} states, and it is past that{cause}. Save it, and run `automaze check`."
                ));
            }
            (Ok(_), None) => headline(ui, "Analysing…", palette.muted),
        });
    });
    wish
}

fn headline(ui: &mut Ui, text: &str, colour: Colour) {
    ui.label(RichText::new(text).font(bold(15.0)).color(colour));
}

fn describe(ui: &mut Ui, palette: &Palette, found: &Findings, is_stale: bool) -> Option<Wish> {
    let (alphabet, states, mut wish) = (found.world.alphabet(), found.truth.len(), None);
    let shortest = found.shortest.as_ref().map(Vec::len);
    ui.horizontal(|ui| {
        match shortest {
            Some(length) => {
                headline(ui, &format!("✔ Solvable in {}", counted(length as u64, "action")), palette.accept)
            }
            None => headline(ui, "✘ No solution", palette.reject),
        }
        ui.label(counted(states as u64, "state"));
        let keep = widgets::pill(palette, "Expect these counts", false).frame_when_inactive(true);
        if let Some(update) = &found.update {
            let help = "Write what is true now in place of each expectation that no longer holds";
            if ui.add(widgets::primary_button(palette, "Update expect")).on_hover_text(help).clicked() {
                wish = Some(Wish::Edit(update.clone()));
            }
        } else if !found.has_counts
            && ui.add(keep).on_hover_text("Write `states` and `shortest` into `expect`").clicked()
        {
            wish = Some(Wish::Edit(Edit::ExpectCounts { states, shortest }));
        }
        if is_stale {
            ui.weak("updating…");
        }
    });
    let stuck = found.stuck.as_ref().filter(|_| shortest.is_some());
    for (label, word) in [("Shortest solution", found.shortest.as_ref()), ("Stuck for good after", stuck)] {
        let Some(word) = word else { continue };
        ui.horizontal(|ui| {
            ui.weak(label);
            if ui.add(widgets::pill(palette, "Walk it", false).frame_when_inactive(true).small()).clicked() {
                wish = Some(Wish::Walk(alphabet.spell(word)));
            }
            // More than fits, so that a long word ends in an ellipsis.
            let start: &[Symbol] = &word[..word.len().min(200)];
            ui.add(Label::new(RichText::new(alphabet.show(start)).monospace()).truncate());
        });
    }
    for problem in found.problems.iter().take(MOST_PROBLEMS) {
        let line = problem
            .span
            .as_ref()
            .map(|span| format!("line {}: ", Place::of(&found.world.source().text, span.start).line));
        ui.label(
            RichText::new(format!("⚠ {}{}", line.unwrap_or_default(), problem.message))
                .size(12.5)
                .color(palette.warning),
        );
    }
    wish
}

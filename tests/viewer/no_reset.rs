//! The window of a run with no reset.

use automaze::timeline::{Belief, Goal, Stride};
use automaze::viewer::Mode;
use bevy_egui::egui::{Key, Modifiers};

use crate::screen::Screen;

#[test]
fn it_shows_where_the_agent_may_be_and_how_the_walk_ended() {
    let mut screen = Screen::of("night-garden");
    screen.find("Nobody will put the agent back");
    screen.press(&[Key::End]);
    for text in ["Learned exactly, in one walk.", "where it may be", "Bearings", "One walk, no reset"] {
        screen.find(text);
    }
    let log = screen.viewer.run.player.log();
    let step = (0..).find(|&step| matches!(log.belief(step), Some(Belief::Among([_, _, _])))).unwrap();
    screen.go_to(Goal::Count(Stride::Action, step as u64 + 1));
    screen.find("It could be in 3 places. It");
}

#[test]
fn teaching_waits_until_resets_are_chosen() {
    let mut screen = Screen::of("night-garden");
    screen.press_with(Modifiers::COMMAND, &[Key::Num2]);
    assert!(screen.shell.mode == Mode::Watch && screen.has("Teaching needs resets"));
    screen.click("One walk, no reset");
    screen.click("Examples: exploring");
    screen.click("Teach");
    assert!(screen.shell.mode == Mode::Teach && !screen.viewer.run.player.job().options.no_reset);
}

#[test]
fn any_scene_can_be_learned_in_one_walk() {
    let mut screen = Screen::of("key-and-door");
    screen.click("Examples: exploring");
    screen.click("One walk, no reset");
    screen.press(&[Key::End]);
    screen.find("passed a point of no return");
}

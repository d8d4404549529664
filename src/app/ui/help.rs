//! The keys: first those that a player needs, and then all, each with the setting that it changes.

use glam::{IVec2, ivec2};

use super::{
    keys::{Action, Binding, GROUPS, Group},
    page::{self, Page, SLATE},
};
use crate::{
    canvas::{Align, CYAN, Canvas, GOLD, GREY, LEAST_WIDTH_DOTS, WHITE, shorten, text_width},
    keycaps,
};

const LEAST_HEIGHT_DOTS: f64 = 480.0;
const COLUMN_DOTS: i32 = 300;
const GUTTER_DOTS: i32 = 16;
const ROW_DOTS: i32 = 14;
const GROUP_GAP_DOTS: i32 = 6;
/// From a column's edge to the words.
const KEYS_DOTS: i32 = 86;
/// The groups in the left column.
const LEFT_GROUPS: usize = 3;

/// Keys, what they do, and a word more.
const FOR_PLAYERS: [[&str; 3]; 18] = [
    ["W S", "Forward, back", "It follows the ground by itself"],
    ["A D", "Turn", "Or click, and steer with the mouse"],
    ["Z X", "Slide", "Sideways, without turning"],
    ["R F", "Climb, sink", "Stop and hold F to land"],
    ["Shift", "Faster", "Fast enough to crash"],
    ["Space", "Rocket", "Face a target, and the sight locks on"],
    ["C V", "Cannon, lamp", "In a mission"],
    ["Tab", "Map", "The whole world from above"],
    ["F4", "Cockpit", "Or back behind the helicopter"],
    ["Y", "Campaign", "Six missions against a moving enemy"],
    ["F6", "Raid", "One mission, on the world on show"],
    ["T", "Time trial", "Race your ghost through the gates"],
    ["B", "Filter", "Nearest or bilinear"],
    ["M", "Math", "Fixed point or float"],
    ["C", "Compare", "Both at once, outside a mission"],
    ["O", "Tour", "How it works, step by step"],
    ["F3", "1992", "256 colours at 320x200"],
    ["P", "Menu", "Pause, other worlds, settings, quit"],
];
const PLAYER_CELL: IVec2 = ivec2(COLUMN_DOTS + GUTTER_DOTS, 44);

/// With smaller dots, if a narrow or a low window needs them for a whole page.
pub fn fitting<'a>(canvas: &'a mut Canvas) -> Canvas<'a> {
    let size = canvas.size().as_dvec2();
    canvas.at_least(LEAST_WIDTH_DOTS.max(LEAST_HEIGHT_DOTS * size.x / size.y.max(1.0)))
}

pub fn draw_for_players(canvas: &mut Canvas) {
    let rows = FOR_PLAYERS.len() as i32 / 2;
    let page = Page::open(canvas, "KEYS", PLAYER_CELL * ivec2(2, rows) - ivec2(GUTTER_DOTS, 0));
    page.hints(canvas, &[("Tab", "all the keys, with their settings"), ("Esc", "back")]);
    for (index, [keys, name, more]) in (0..).zip(FOR_PLAYERS) {
        let at = page.corner + PLAYER_CELL * ivec2(index / rows, index % rows) + ivec2(0, 8);
        let keys_dots: i32 = keys.split(' ').map(page::key_width).sum();
        page::draw_keys(canvas, at + ivec2(48 - keys_dots, 3), keys.split(' '));
        canvas.label(at + ivec2(56, 0), Align::Left, name, 1.7, WHITE);
        canvas.text(at + ivec2(56, 18), &keycaps::sentence(more), GREY);
    }
}

/// `setting` gives what an action is now set to. A notice takes the place of the last line.
pub fn draw_all(
    canvas: &mut Canvas,
    world_name: &str,
    notice: Option<&str>,
    setting: impl Fn(Action) -> Option<String>,
) {
    let columns = [&GROUPS[..LEFT_GROUPS], &GROUPS[LEFT_GROUPS..]];
    let rows = |group: &Group| group.bindings.len() as i32 + 1;
    let [left, right] = columns.map(|groups| groups.iter().map(rows).sum::<i32>());
    let row_dots = ((Page::room(canvas).y - GROUP_GAP_DOTS) / left.max(right)).clamp(11, ROW_DOTS);
    let height = |group: &Group| rows(group) * row_dots + GROUP_GAP_DOTS;
    let size = ivec2(2 * COLUMN_DOTS + GUTTER_DOTS, left.max(right) * row_dots + GROUP_GAP_DOTS);
    let page = Page::open(canvas, "ALL KEYS", size);
    page.remark(canvas, &[(&shorten(world_name, 48), CYAN)]);
    match notice {
        Some(notice) => page.footnote(canvas, notice, WHITE),
        None => page.hints(canvas, &[("Tab", "a player's keys"), ("Esc", "back")]),
    }
    for (column, groups) in (0..).zip(columns) {
        let mut at = page.corner + ivec2(column * (COLUMN_DOTS + GUTTER_DOTS), 0);
        for group in groups {
            canvas.text(at, &group.title.to_uppercase(), GOLD);
            let taken = text_width(group.title) + 6;
            canvas.fill(at + ivec2(taken, 3), ivec2(COLUMN_DOTS - taken, 1), SLATE);
            for (row, binding) in (1..).zip(group.bindings) {
                draw_row(
                    canvas,
                    at + ivec2(0, row * row_dots),
                    binding,
                    setting(binding.keys[0].1),
                );
            }
            at.y += height(group);
        }
    }
}

/// A setting that the words name is lit among them. Any other stands at the right.
fn draw_row(canvas: &mut Canvas, at: IVec2, binding: &Binding, setting: Option<String>) {
    let names: Vec<_> = binding.key_names().into_iter().take(2).collect();
    let keys_dots: i32 = names.iter().map(|name| page::key_width(name)).sum();
    page::draw_keys(canvas, at + ivec2(KEYS_DOTS - 5 - keys_dots, 0), names.into_iter());
    let words = at + ivec2(KEYS_DOTS, 0);
    let setting = setting.unwrap_or_default();
    if binding.help.split(" / ").any(|choice| choice == setting) {
        let before = binding.help.find(&setting).unwrap_or(0);
        canvas.text(words, binding.help, GREY);
        canvas.text(words + ivec2(text_width(&binding.help[..before]), 0), &setting, CYAN);
    } else {
        canvas.text(words, binding.help, WHITE);
        canvas.text(at + ivec2(COLUMN_DOTS - text_width(&setting), 0), &setting, CYAN);
    }
}

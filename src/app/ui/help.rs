//! The keys in their groups, each with the setting that it changes.

use glam::{IVec2, ivec2};

use super::{
    keys::{Action, Binding, GROUPS, Group},
    page::{self, Page, SLATE},
};
use crate::canvas::{CYAN, Canvas, GOLD, GREY, WHITE, shorten, text_width};

const COLUMN_DOTS: i32 = 300;
const GUTTER_DOTS: i32 = 16;
const ROW_DOTS: i32 = 14;
const GROUP_GAP_DOTS: i32 = 6;
/// From a column's edge to the words.
const KEYS_DOTS: i32 = 86;
/// The groups in the left column.
const LEFT_GROUPS: usize = 3;

/// `setting` gives what an action is now set to. A notice takes the place of the last line.
pub fn draw(
    canvas: &mut Canvas,
    world_name: &str,
    notice: Option<&str>,
    setting: impl Fn(Action) -> Option<String>,
) {
    let columns = [&GROUPS[..LEFT_GROUPS], &GROUPS[LEFT_GROUPS..]];
    let height = |group: &Group| (group.bindings.len() as i32 + 1) * ROW_DOTS + GROUP_GAP_DOTS;
    let [left, right] = columns.map(|groups| groups.iter().map(height).sum::<i32>());
    let size = ivec2(2 * COLUMN_DOTS + GUTTER_DOTS, left.max(right) - 2 * GROUP_GAP_DOTS);
    let page = Page::open(canvas, "KEYS", size);
    page.remark(canvas, &[(&shorten(world_name, 48), CYAN)]);
    match notice {
        Some(notice) => page.footnote(canvas, notice, WHITE),
        None => page.footnote(
            canvas,
            "Arrows fly too. Click to look with the mouse. Game controllers work.",
            GREY,
        ),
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
                    at + ivec2(0, row * ROW_DOTS),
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
    let short = |name| match name {
        "Escape" => "Esc",
        "PageUp" => "PgUp",
        "PageDown" => "PgDn",
        "Backspace" => "Bksp",
        name => name,
    };
    let names: Vec<_> = binding.key_names().into_iter().take(2).map(short).collect();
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

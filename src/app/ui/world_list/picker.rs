//! The list on the screen: a grid of cards, of which one is chosen.

use std::ops::Range;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::Source;

use super::{
    WorldList,
    previews::{PREVIEW_DOTS, Previews},
};
use crate::{
    canvas::{
        Align, CYAN, Canvas, GLYPH, GOLD, GREY, INK, RED, SHADE, WHITE, shorten, text_width, wrap,
    },
    game::Stage,
    ui::{
        Progress, card,
        page::{Page, RULE, SLATE},
    },
    values::name,
    world_spec::WorldSpec,
};

const CARD: IVec2 = ivec2(PREVIEW_DOTS.x, PREVIEW_DOTS.y + 18);
/// From one card to the next.
const PITCH: IVec2 = ivec2(CARD.x + 10, CARD.y + 10);
const MOST_CARDS: IVec2 = ivec2(3, 3);
const HINTS: [(&str, &str); 5] = [
    ("Arrows", "choose"),
    ("Enter", "fly"),
    ("Tab", "worlds, campaign"),
    ("0-9 - =", "seed"),
    ("Esc", "back"),
];

pub struct Picker {
    /// The seed of the campaign whose missions it shows, in place of the worlds.
    campaign: Option<u64>,
    chosen: usize,
    top_row: usize,
    /// The first digit replaces the seed, and later ones lengthen it.
    is_typing: bool,
    /// As last drawn.
    grid: Grid,
}

#[derive(Clone, Copy)]
struct Grid {
    canvas_dots: IVec2,
    corner: IVec2,
    /// Columns and rows.
    cards: IVec2,
}

impl Picker {
    pub fn new(list: &WorldList, current: &WorldSpec) -> Self {
        let chosen =
            list.worlds().iter().position(|world| world.is_same_ground(current)).unwrap_or(0);
        let grid = Grid { canvas_dots: IVec2::ONE, corner: IVec2::ZERO, cards: MOST_CARDS };
        Self { campaign: None, chosen, top_row: 0, is_typing: false, grid }
    }

    pub fn show_campaign(&mut self, stage: Stage) {
        (self.campaign, self.chosen, self.is_typing) = (Some(stage.seed), stage.number, false);
    }

    pub fn chosen_stage(&self) -> Option<Stage> {
        self.campaign.map(|seed| Stage { seed, number: self.chosen })
    }

    fn worlds(&self, list: &WorldList) -> Vec<WorldSpec> {
        self.campaign
            .map_or_else(|| list.worlds(), |seed| Stage::all(seed).map(Stage::world).collect())
    }

    pub fn chosen(&self, list: &WorldList) -> WorldSpec {
        let mut worlds = self.worlds(list);
        worlds.swap_remove(self.chosen.min(worlds.len() - 1))
    }

    /// The worlds on show, the chosen one first.
    pub fn in_sight(&self, list: &WorldList) -> Vec<WorldSpec> {
        let worlds = self.worlds(list);
        [&[self.chosen(list)], &worlds[self.shown(worlds.len())]].concat()
    }

    fn shown(&self, count: usize) -> Range<usize> {
        let first = self.top_row * self.grid.cards.x as usize;
        first.min(count)..(first + self.grid.cards.element_product() as usize).min(count)
    }

    /// Takes a key by its name in the table of keys. Returns whether it means something here.
    pub fn press(&mut self, key: &str, list: &mut WorldList, progress: &Progress) -> bool {
        let digit = key.trim_start_matches("Keypad ").parse::<u64>().ok();
        let seed = self.campaign.as_mut().unwrap_or(&mut list.seed);
        let typed = if self.is_typing { *seed } else { 0 };
        let page = self.grid.cards.y;
        match (key, digit) {
            (_, Some(digit)) => {
                let longer = typed.checked_mul(10).and_then(|seed| seed.checked_add(digit));
                *seed = longer.unwrap_or(typed);
            }
            ("Backspace", _) => *seed /= 10,
            ("-", _) => *seed = seed.saturating_sub(1),
            ("=", _) => *seed = seed.saturating_add(1),
            ("Tab", _) if self.campaign.take().is_some() => self.chosen = 0,
            ("Tab", _) => self.show_campaign(progress.stage_to_fly(None)),
            ("Left" | "A", _) => self.step(ivec2(-1, 0), list),
            ("Right" | "D" | "G", _) => self.step(ivec2(1, 0), list),
            ("Up" | "W", _) => self.step(ivec2(0, -1), list),
            ("Down" | "S", _) => self.step(ivec2(0, 1), list),
            ("PageUp", _) => self.step(ivec2(0, -page), list),
            ("PageDown", _) => self.step(ivec2(0, page), list),
            _ => return false,
        }
        self.is_typing = digit.is_some() || key == "Backspace";
        true
    }

    /// By columns and rows.
    pub fn step(&mut self, by: IVec2, list: &WorldList) {
        let index = self.chosen as i32 + by.x + by.y * self.grid.cards.x;
        if index >= 0 || by.y < -1 {
            self.chosen = (index.max(0) as usize).min(self.worlds(list).len() - 1);
        }
    }

    /// Chooses the card at fractions of the picture. Returns whether there is one.
    pub fn point(&mut self, at: DVec2, list: &WorldList) -> bool {
        let dot = (at * self.grid.canvas_dots.as_dvec2()).as_ivec2();
        let found = self.shown(self.worlds(list).len()).find(|&index| {
            let inside = dot - self.corner_of(index);
            inside.clamp(IVec2::ZERO, CARD) == inside
        });
        self.chosen = found.unwrap_or(self.chosen);
        found.is_some()
    }

    fn corner_of(&self, index: usize) -> IVec2 {
        let columns = self.grid.cards.x;
        let cell = ivec2(index as i32 % columns, index as i32 / columns - self.top_row as i32);
        self.grid.corner + cell * PITCH
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        list: &WorldList,
        previews: &Previews,
        current: &WorldSpec,
        progress: &Progress,
    ) {
        let worlds = self.worlds(list);
        let gap = PITCH - CARD;
        let cards = ((Page::room(canvas) + gap) / PITCH).clamp(IVec2::ONE, MOST_CARDS);
        let (title, most_rows) =
            if self.campaign.is_some() { ("CAMPAIGN", 2) } else { ("WORLDS", cards.y) };
        let cards = cards.with_y(cards.y.min(most_rows));
        let page = Page::open(canvas, title, cards * PITCH - gap);
        self.grid = Grid { canvas_dots: canvas.size(), corner: page.corner, cards };
        self.chosen = self.chosen.min(worlds.len() - 1);
        let row = self.chosen / cards.x as usize;
        self.top_row = self.top_row.clamp((row + 1).saturating_sub(cards.y as usize), row);

        let cursor = if self.is_typing { "_" } else { "" };
        page.remark(
            canvas,
            &[("seed ", GREY), (&format!("{}{cursor}", self.campaign.unwrap_or(list.seed)), CYAN)],
        );
        page.hints(canvas, &HINTS);
        draw_medals(
            canvas,
            page.corner + ivec2(page.size.x / 2, -22),
            self.campaign.unwrap_or(progress.seed),
            progress,
        );
        let shown = self.shown(worlds.len());
        for index in shown.clone() {
            let world = &worlds[index];
            let corner = self.corner_of(index);
            draw_preview(canvas, corner, world, previews);
            let kind = match world.source {
                Source::Files { colors: Some(_), .. } => "pair",
                Source::Files { .. } => "map",
                Source::Tiles { .. } => "tiles",
                _ => "",
            };
            let stage = self.campaign.map(|seed| Stage { seed, number: index });
            let words = stage
                .map_or([world.name(), kind.into()], |it| draw_stage(canvas, corner, it, progress));
            draw_label(canvas, corner, words, index == self.chosen, world.is_same_ground(current));
        }
        let spare = cards.element_product() - shown.len() as i32;
        if spare > 0 && self.campaign.is_none() {
            let columns = (spare - 1) % cards.x + 1;
            draw_invitation(
                canvas,
                self.corner_of(shown.end),
                CARD.with_x(columns * PITCH.x - gap.x),
            );
        }
        let rows = worlds.len().div_ceil(cards.x as usize) as i32;
        if rows > cards.y {
            let top = page.corner + ivec2(page.size.x + 6, 0);
            canvas.fill(top, ivec2(3, page.size.y), SLATE);
            let thumb = top + ivec2(0, page.size.y * self.top_row as i32 / rows);
            canvas.fill(thumb, ivec2(3, (page.size.y * cards.y / rows).max(4)), GREY);
        }
    }
}

fn draw_preview(canvas: &mut Canvas, corner: IVec2, world: &WorldSpec, previews: &Previews) {
    let lines = match previews.get(world) {
        Some(Ok(picture)) => return canvas.picture(corner, PREVIEW_DOTS, picture),
        Some(Err(_)) => vec![("Cannot be read".into(), RED), ("Enter says why".into(), GREY)],
        None => vec![("Surveying...".to_owned(), GREY)],
    };
    canvas.fill(corner, PREVIEW_DOTS, INK);
    draw_centred(canvas, corner + PREVIEW_DOTS / 2, &lines);
}

fn draw_label(
    canvas: &mut Canvas,
    corner: IVec2,
    [name, kind]: [String; 2],
    is_chosen: bool,
    is_here: bool,
) {
    let strip = corner + ivec2(0, PREVIEW_DOTS.y);
    canvas.fill(strip, CARD - ivec2(0, PREVIEW_DOTS.y), if is_chosen { GOLD } else { SLATE });
    let room = (CARD.x / GLYPH.x) as usize - 2 - kind.len();
    let [ink, kind_ink] = if is_chosen { [INK, RULE] } else { [WHITE, GREY] };
    canvas.text(strip + ivec2(6, 5), &shorten(&name, room), ink);
    canvas.label(strip + ivec2(CARD.x - 7, 5), Align::Right, &kind, 1.0, kind_ink);
    if is_here {
        canvas.fill(corner + 4, ivec2(text_width("HERE") + 7, 13), CYAN);
        canvas.text(corner + ivec2(8, 7), "HERE", INK);
    }
    if is_chosen {
        (1..=2).for_each(|out| canvas.outline(corner - out, CARD + 2 * out, GOLD));
    }
}

/// Its medal over its preview, or a shade if it is not yet open. Returns the words for its label.
fn draw_stage(
    canvas: &mut Canvas,
    corner: IVec2,
    stage: Stage,
    progress: &Progress,
) -> [String; 2] {
    let best = progress.best(stage);
    if let Some(win) = best {
        card::draw_medal(canvas, (corner + PREVIEW_DOTS - 22).into(), 17.0, win.medal);
    } else if !progress.is_open(stage) {
        canvas.fill(corner, PREVIEW_DOTS, SHADE);
    }
    let record = best.map(|win| format!("{} {}", name(win.difficulty), win.score));
    [format!("{} {:?}", stage.number + 1, stage.kind()), record.unwrap_or_default()]
}

/// A campaign's, in a row round a point.
fn draw_medals(canvas: &mut Canvas, middle: IVec2, seed: u64, progress: &Progress) {
    for stage in Stage::all(seed) {
        let at = (middle + ivec2(18 * stage.number as i32 - 45, 0)).into();
        match progress.best(stage) {
            Some(win) => card::draw_medal(canvas, at, 7.5, win.medal),
            None => canvas.ring(at, 6.0, 1.0, RULE),
        }
    }
}

/// A dashed box where more maps would go.
fn draw_invitation(canvas: &mut Canvas, corner: IVec2, size: IVec2) {
    for axis in [IVec2::X, IVec2::Y] {
        for along in (0..size.dot(axis) - 3).step_by(8) {
            for side in [IVec2::ZERO, (size - 1) * (1 - axis)] {
                canvas.fill(corner + side + axis * along, axis * 3 + 1, RULE);
            }
        }
    }
    let words = "Drop a height map, a pair of maps or a folder of them on the window";
    let characters = (size.x / GLYPH.x - 4).min(40) as usize;
    let lines = [vec![("Your own maps".into(), WHITE)], wrap(words, characters, GREY)];
    draw_centred(canvas, corner + size / 2, &lines.concat());
}

fn draw_centred(canvas: &mut Canvas, middle: IVec2, lines: &[(String, u32)]) {
    let line_dots = GLYPH.y + 2;
    for (row, (text, color)) in (0..).zip(lines) {
        let down = ((2 * row - lines.len() as i32) * line_dots + 4) / 2;
        canvas.label(middle + ivec2(0, down), Align::Centre, text, 1.0, *color);
    }
}

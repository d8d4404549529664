//! Changes the ground.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{
    World,
    edit_layer::{Difference, EditLayer, TexelState},
    plan::{Plan, Water},
};
use crate::{
    Edge, Error, limits,
    rect::Rect,
    terrain::{Altitudes, Paint, PaintedParts},
};

const TOP_LEVEL: f64 = u16::MAX as f64;
/// No edit takes ground farther up or down, in world units.
const FARTHEST_HEIGHT: f64 = 1e7;
/// When the levels must be spread over more height, the fraction of their range that is kept spare.
const SPARE_FRACTION: f64 = 0.25;

/// One texel of ground, as [`World::edit`] offers it for changing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// In world units. Water's is that of its surface, which cannot be dug, only filled.
    pub height: f64,
    /// From 0 to 1. Nothing grows from about 0.2, and at 1 it is black.
    pub burn: f64,
    /// Water follows the heights, so changing this does nothing.
    pub is_water: bool,
    /// The red, green and blue of its paint, in daylight. It shows once there is `paint_cover`.
    pub paint: [u8; 3],
    /// From 0 to 1. Paint has a crisp edge where this, blended between texels, is a half. So an edge
    /// is smooth if the cover falls over two texels, and shows their corners if it falls at once.
    pub paint_cover: f64,
    /// Whether it is kept clear of trees, rocks and tufts.
    pub is_bare: bool,
}

impl World {
    /// Raises, digs, flattens, scorches or paints a rectangle, given as its west, north, east and south.
    ///
    /// `change` gets the centre of each texel inside it. Materials, colours, water, plants and
    /// shadows follow at once, at a cost that goes by the rectangle and its shadow.
    ///
    /// Two things cost a whole map, once: the first edit of a world that has a clone, and an edit
    /// that goes past the range that the 16-bit heights span.
    pub fn edit(
        &mut self,
        rectangle: [f64; 4],
        change: impl FnMut([f64; 2], &mut Ground),
    ) -> Result<(), Error> {
        self.edit_from(rectangle, |state| state, change)
    }

    /// An edit that starts from what `read` makes of each texel.
    pub(super) fn edit_from(
        &mut self,
        rectangle: [f64; 4],
        read: fn(TexelState) -> TexelState,
        mut change: impl FnMut([f64; 2], &mut Ground),
    ) -> Result<(), Error> {
        rectangle.into_iter().try_for_each(|side| limits::check("edit", side, -1e12..=1e12))?;
        let (area, origin, texel_units) = self.texels_in(rectangle);
        let (mut wishes, mut is_reshaped) = (Vec::new(), false);
        for texel in area.texels() {
            let TexelState { level, level_fraction, burn, is_wet, paint, .. } =
                read(self.land().at(texel));
            let before = Ground {
                height: self.terrain.altitudes.height(f64::from(level) + f64::from(level_fraction)),
                burn: f64::from(burn) / 255.0,
                is_water: is_wet,
                paint: paint.color,
                paint_cover: f64::from(paint.cover) / 255.0,
                is_bare: paint.is_bare,
            };
            let mut ground = before;
            change((origin + (texel.as_dvec2() + 0.5) * texel_units).into(), &mut ground);
            limits::check("edit", ground.height, -FARTHEST_HEIGHT..=FARTHEST_HEIGHT)?;
            let table = self.plan.water.table().or(is_wet.then_some(level));
            let floor = table.map_or(f64::MIN, |level| self.terrain.altitudes.height(level.into()));
            ground.height = ground.height.max(floor);
            is_reshaped |= (ground.height, ground.burn) != (before.height, before.burn);
            wishes.extend((ground != before).then_some((texel, ground)));
        }
        if wishes.is_empty() {
            return Ok(());
        }
        self.make_room(wishes.iter().map(|wish| wish.1.height));
        for (texel, ground) in wishes {
            let before = self.land().at(texel);
            let exact_level = self.terrain.altitudes.level(ground.height);
            let level = exact_level.round() as u16;
            let is_wet = match self.plan.water {
                Water::Level(table) => level <= table,
                _ => before.is_wet && level <= before.level,
            };
            let cover = (255.0 * ground.paint_cover).round() as u8;
            let state = TexelState {
                level,
                level_fraction: (exact_level - f64::from(level)) as f32,
                is_wet,
                burn: (255.0 * ground.burn.max(0.0)).min(255.0) as f32,
                paint: Paint { color: ground.paint, cover, is_bare: ground.is_bare },
                ..before
            };
            is_reshaped |= state.shape() != before.shape();
            self.set_texel(texel, state);
        }
        let area = if is_reshaped { self.flood(area) } else { area };
        self.follow(Difference { area, is_reshaped });
        Ok(())
    }

    /// Undoes every edit, at about what they cost.
    pub fn restore(&mut self) {
        if let Some((levels, plan)) = self.unspread.take().map(Arc::unwrap_or_clone) {
            let plan = Plan { sun: self.terrain.sun, height_scale: self.plan.height_scale, ..plan };
            *self = Self { origin: Arc::clone(&self.origin), ..Self::build(levels, plan, &|_| ()) };
            return;
        }
        self.take_edits(EditLayer::none(self.land().size()).into());
        self.terrain.floor_level = self.terrain.level_range[0];
        (self.terrain.paint, self.terrain.painted_parts) = (None, PaintedParts::NONE);
    }

    /// The texels whose centres lie in a rectangle, each of the map's at most once; where texel
    /// (0, 0) begins for them; and a texel's size.
    pub(super) fn texels_in(&self, [west, north, east, south]: [f64; 4]) -> (Rect, DVec2, DVec2) {
        let extent = DVec2::from(self.terrain.extent);
        let size = Rect::whole(self.land().size()).end.as_dvec2();
        let [least, most] = [DVec2::new(west, north), DVec2::new(east, south)];
        let centre = least.midpoint(most);
        let copy = (centre / extent).floor();
        let (origin, texel_units, first) = match self.terrain.edge {
            Edge::Wrap => {
                let within = (centre / extent - copy) * size;
                (copy * extent, extent / size, (within - size / 2.0).round())
            }
            Edge::Mirror => {
                // A mirrored copy of the map is measured back from its far corner.
                let flipped = copy.rem_euclid(DVec2::splat(2.0));
                ((copy + flipped) * extent, (1.0 - 2.0 * flipped) * extent / size, DVec2::ZERO)
            }
            Edge::End => (DVec2::ZERO, extent / size, DVec2::ZERO),
        };
        let [from, to] = [least, most].map(|corner| (corner - origin) / texel_units - 0.5);
        let inside = |texel: DVec2| texel.clamp(first, first + size).as_ivec2();
        let area =
            Rect { first: inside(from.min(to).ceil()), end: inside(from.max(to).floor() + 1.0) };
        (area, origin, texel_units)
    }

    fn set_texel(&mut self, texel: IVec2, state: TexelState) {
        let inside = self.terrain.edge.resolve_texel(texel, self.land().size());
        Arc::make_mut(&mut self.edits).set(inside, state);
    }

    /// Lets water run from an area into the dug ground beside it. Returns all that has changed.
    fn flood(&mut self, mut area: Rect) -> Rect {
        if !matches!(self.plan.water, Water::Bodies { .. }) {
            return area;
        }
        let map = Rect::whole(self.land().size());
        let wraps = self.terrain.edge == Edge::Wrap;
        let is_on_map = |texel: &IVec2| wraps || !Rect::of_texel(*texel).within(map).is_empty();
        let shore = area.grown(1).texels().filter(is_on_map);
        let mut wet: Vec<_> = shore.filter(|&texel| self.land().at(texel).is_wet).collect();
        while let Some(from) = wet.pop() {
            let level = self.land().at(from).level;
            let beside = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| from + step);
            for to in beside.into_iter().filter(is_on_map) {
                let state = self.land().at(to);
                // A polder that nobody has dug stays dry.
                if !state.is_wet && state.level < level.min(state.first_level) {
                    self.set_texel(
                        to,
                        TexelState { level, level_fraction: 0.0, is_wet: true, ..state },
                    );
                    area = area.joined(Rect::of_texel(to));
                    wet.push(to);
                }
            }
        }
        area
    }

    /// Spreads the levels over a greater range, if some height lies outside theirs.
    fn make_room(&mut self, heights: impl Iterator<Item = f64>) {
        let levels = heights.map(|height| self.terrain.altitudes.level(height).round());
        let [least, most] =
            levels.fold([0.0, TOP_LEVEL], |[low, high], at| [at.min(low), at.max(high)]);
        if [least, most] == [0.0, TOP_LEVEL] {
            return;
        }
        let spare = SPARE_FRACTION * (most - least);
        let first = if least < 0.0 { least - spare } else { least };
        let last = if most > TOP_LEVEL { most + spare } else { most };
        let stretch = (last - first) / TOP_LEVEL;
        let relevel = |level: u16| ((f64::from(level) - first) / stretch).round() as u16;

        if self.unspread.is_none() {
            let levels = self.edits.first_levels(&self.terrain.heights);
            self.unspread = Some(Arc::new((levels, self.plan.clone())));
        }
        let mut plan: Plan = self.plan.clone();
        plan.altitudes = Altitudes {
            base: plan.altitudes.height(first),
            units_per_level: plan.altitudes.units_per_level * stretch,
        };
        if let Water::Level(level) | Water::Bodies { main_level: level, .. } = &mut plan.water {
            *level = relevel(*level);
        }
        plan.ripples.iter_mut().for_each(|ripples| ripples.levels = ripples.levels.map(relevel));
        plan.sun = self.terrain.sun;
        *self = self.rebuilt(plan, relevel, &|_| ());
    }
}

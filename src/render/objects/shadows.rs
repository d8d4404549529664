//! A frame's shadows, and which of them fall on the ground, on a mesh or on a plant.

use std::ops::Range;

use glam::Vec3;

use super::{
    canvas::{Area, Canvas},
    instance::Instance,
    landing::{Kind, Landing},
    lighting::Surroundings,
    shadow::{Receiver, Shadow},
};
use crate::{fixed_point::Q15, render::slabs::Slabs, simd::*};

/// Threads share the casters out in this many lists.
const LISTS: usize = 4;

/// Each shadow has a number: its list's, plus [`LISTS`] times its own there.
#[derive(Default)]
pub struct Shadows {
    pub lists: [ShadowList; LISTS],
    slabs: Slabs,
}

#[derive(Default)]
pub struct ShadowList {
    shadows: Vec<Shadow>,
    /// Of all their shadow maps.
    texels: Vec<u32>,
    places: Vec<Vec3>,
}

/// A shadow that may fall on a mesh, and where on the screen.
pub struct Falling {
    shadow: usize,
    pub kind: Kind,
    pub area: Area,
}

impl ShadowList {
    /// Lists the shadows of one of [`LISTS`] parts of the caller's objects.
    pub fn of_objects(&mut self, around: &Surroundings, part: usize) {
        self.shadows.clear();
        self.texels.clear();
        for (number, object) in around.objects.iter().enumerate().skip(part).step_by(LISTS) {
            if object.shape.model().is_some_and(|model| model.casts_shadow)
                && let Some(instance) = Instance::new(around, number)
            {
                for kind in [Kind::Cast, Kind::Patch] {
                    let shadow = Landing::find(around, &instance, kind).and_then(|landing| {
                        Shadow::new(around, &instance, &landing, &mut self.texels, &mut self.places)
                    });
                    self.shadows.extend(shadow);
                }
            }
        }
    }
}

impl Shadows {
    /// Takes in its lists, once all are made.
    pub fn index(&mut self) {
        self.slabs.fill(self.lists.iter().enumerate().flat_map(
            |(list, ShadowList { shadows, .. })| {
                (list..).step_by(LISTS).zip(shadows.iter().map(Shadow::level_box))
            },
        ));
    }

    #[inline(always)]
    fn get(&self, number: usize) -> (&Shadow, &[u32]) {
        let list = &self.lists[number % LISTS];
        let shadow = &list.shadows[number / LISTS];
        (shadow, shadow.map(&list.texels))
    }

    /// Whether any may be on the ground in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        let mut shadows = self.lists.iter().flat_map(|list| &list.shadows);
        shadows.any(|shadow| !shadow.area.rows_in(rows).is_empty())
    }

    /// Adds those that may fall on a mesh in these rows.
    ///
    /// A map is too coarse for a caster to shade itself. Nor does a caster take a patch, which is too
    /// wide to tell a turret on a hull from the ground under it.
    pub fn gather(
        &self,
        around: &Surroundings,
        mesh: &Instance,
        rows: &Range<usize>,
        falling: &mut Vec<Falling>,
    ) {
        let takes_patches = !around.model(mesh.object).casts_shadow;
        self.slabs.near(mesh.centre.truncate(), mesh.radius, |number| {
            let (shadow, _) = self.get(number);
            if shadow.object != mesh.object && (shadow.kind == Kind::Cast || takes_patches) {
                let area = shadow.area_on(&around.view.lens, mesh);
                let area = area.filter(|area| !area.rows_in(rows).is_empty());
                falling.extend(area.map(|area| Falling {
                    shadow: number,
                    kind: shadow.kind,
                    area,
                }));
            }
        });
    }

    /// In a block of a mesh: the fraction of the key light that is stopped, and what patches take
    /// from each colour.
    #[inline(always)]
    pub fn on_mesh<S: Simd>(
        &self,
        simd: S,
        falling: &[Falling],
        corner: [usize; 2],
        depths: [S::f32s; 2],
    ) -> (Q15s<S>, Triple<S>) {
        let (mut most, mut dimming) = (Q15::ZERO.lanes(simd), [Q15::ZERO.lanes(simd); 3]);
        for Falling { shadow, area, .. } in
            falling.iter().filter(|it| it.area.touches_block::<S>(corner))
        {
            let (shadow, texels) = self.get(*shadow);
            match shadow.stopped(simd, texels, area, corner, depths, Receiver::Mesh) {
                Some(stopped) if shadow.kind == Kind::Cast => most = most.max(stopped),
                Some(stopped) => {
                    for (most, own) in dimming.iter_mut().zip(q3(shadow.dimming)) {
                        *most = most.max(stopped * own);
                    }
                }
                None => (),
            }
        }
        (most, Triple(dimming))
    }

    /// The fraction of its light that is left to a plant's crown, which is in an area of the screen.
    #[inline]
    pub fn left_at(&self, crown: Vec3, area: &Area) -> Vec3 {
        let mut lost = [Vec3::ZERO; 2];
        self.slabs.near(crown.truncate(), 0.0, |number| {
            let (shadow, _) = self.get(number);
            if shadow.area.touches(area) {
                let lost = &mut lost[shadow.kind as usize];
                *lost = lost.max(shadow.on_crown(crown));
            }
        });
        (1.0 - lost[0]) * (1.0 - lost[1])
    }

    /// Darkens the ground.
    #[inline(never)]
    pub fn draw<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        if !self.reach(&canvas.rows) {
            return;
        }
        canvas.behind.fill(0);
        vectorized!(simd, {
            for list in &self.lists {
                for shadow in &list.shadows {
                    if !shadow.area.rows_in(&canvas.rows).is_empty() {
                        shadow.draw(simd, shadow.map(&list.texels), canvas);
                    }
                }
            }
        })
    }
}

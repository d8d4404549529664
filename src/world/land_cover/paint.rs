//! Paints the colour map: the same materials under the same light as `detail` gives each pixel,
//! with grain in place of its textures. Colours that were given change only where edits do.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec4, ivec2};

use super::{
    LandCover,
    classifier::rise_levels,
    grain::{self, Grain},
    relief::Relief,
};
use crate::{
    Sun, Terrain,
    color::{OPAQUE, Texel, pack, rgb},
    field::{Blend, bilinear_of, place_of},
    interpolate::{mix, smoothstep},
    render::{Light, SCATTERED_IN_WATER},
    terrain::{
        ASH, CHARRED_FRACTION, Layers, Mipmap,
        texels::{
            self, BEACH_SHORE, MaterialTexel, NormalTexel, SCREE_REACH, packed_normal_of,
            unpack_normal,
        },
    },
    world::{
        edit_layer::{Land, TexelState},
        plan::{GivenColors, Plan, UNCOVERED},
    },
};

/// A colour map has daylight in it, whatever the hour: that of a sun at least this high.
const LEAST_ELEVATION_DEGREES: f64 = 14.0;
/// Added to the AO, since no haze will brighten the shade.
const SHADE_LIFT: f32 = 0.6;
/// The fraction of the sky that water reflects.
const REFLECTANCE: f32 = 0.14;

pub struct Painter<'a> {
    land: Land<'a>,
    land_cover: &'a LandCover,
    given: Option<&'a GivenColors>,
    size: [usize; 2],
    light: Light,
}

/// The colour map's size. A large map is painted in full, though it is lit at half its size.
pub fn size(terrain: &Terrain, plan: &Plan, relief: &Relief) -> [usize; 2] {
    match plan.given_colors() {
        Some(colors) => colors.texels.size(),
        None if relief.mip > 0 => terrain.heights.layouts[0].size(),
        None => relief.size(),
    }
}

impl<'a> Painter<'a> {
    pub fn new(
        land: Land<'a>,
        plan: &'a Plan,
        land_cover: &'a LandCover,
        size: [usize; 2],
    ) -> Self {
        // Nothing says where the sun stands in a colour map of the user's own.
        let sun = land_cover.shadows.as_ref().map_or(Sun::default(), |shadows| shadows.sun);
        let elevation_degrees = sun.elevation_degrees.max(LEAST_ELEVATION_DEGREES);
        let light = Light::under(Sun { elevation_degrees, ..sun }, land.terrain);
        Self { land, land_cover, given: plan.given_colors(), size, light }
    }

    /// The top byte is 255 on water and 0 on land.
    #[inline]
    pub fn color(&self, texel: IVec2) -> Texel {
        let texel @ [x, y] = texel.as_usizevec2().to_array();
        let cell = self.land_cover.relief.cells.under(texel, self.size);
        let color = match self.given.map(|it| it.texels.row(y)[x]).filter(|&it| it != UNCOVERED) {
            Some(given) => self.edited(rgb(given), texel),
            None => self.painted(texel, cell.level),
        };
        let color = if cell.is_wet { color } else { self.coated(color, texel) };
        pack(color.to_array().map(|channel| channel as u8)) | if cell.is_wet { OPAQUE } else { 0 }
    }

    #[inline]
    fn painted(&self, texel @ [x, y]: [usize; 2], level: u16) -> Vec3 {
        let Terrain { scenery, level_range: [lowest, highest], .. } = *self.land.terrain;
        let normals = NormalTexel::from(self.read(texel, &self.land.terrain.normals));
        let materials = MaterialTexel::from(self.read(texel, &self.land.terrain.materials));
        let grain = grain::at(x, y);
        let altitude =
            f32::from(level.saturating_sub(lowest)) / f32::from(highest - lowest).max(1.0);
        let layers = self.layers(normals, materials, grain, altitude);

        let smoothness = layers.snow.max(layers.sand * (1.0 - layers.rock));
        let roughness =
            layers.rock.max(layers.forest).max(self.land_cover.classifier.tuning.roughness);
        let roughness = mix(roughness, 0.2, smoothness);
        let land = scenery.land(&layers, altitude + 0.004 * grain.fray);
        let land = land * (1.0 + 0.22 * roughness * grain.mottle);

        let wetness = smoothstep(0.06, -0.06, normals.shore);
        let bed = (1.0 + 2.0 * normals.shore).clamp(0.0, 1.0);
        let water = scenery.water(-normals.shore).lerp(land, 0.6 * bed * bed);
        let packed_normal = self.fine_packed_normal(texel).unwrap_or(normals.packed_normal)
            - 0.16 * roughness * grain.bump;
        let sunlight = self.sunlight(texel).max(SCATTERED_IN_WATER * wetness);
        let color = land.lerp(water, wetness) / 256.0;
        let lit = self.light.shine(
            color,
            unpack_normal(packed_normal * (1.0 - wetness)),
            sunlight,
            normals.ao + SHADE_LIFT,
        );
        lit.lerp(self.light.high_sky(), REFLECTANCE * wetness) * 256.0
    }

    /// A colour with any [`Terrain::paint`] over it, in the ground's light.
    #[inline]
    fn coated(&self, color: Vec3, texel @ [x, y]: [usize; 2]) -> Vec3 {
        let terrain = self.land.terrain;
        let point = || place_of(x, y, self.size).as_dvec2() * DVec2::from(terrain.extent);
        let Some((paint, cover)) = terrain.paint.as_ref().and_then(|_| terrain.paint_at(point()))
        else {
            return color;
        };
        let mut paint = paint * (1.0 + 0.1 * grain::at(x, y).mottle);
        if !terrain.has_own_colors {
            let NormalTexel { packed_normal, ao, .. } = self.read(texel, &terrain.normals).into();
            let (normal, sunlight) = (unpack_normal(packed_normal), self.sunlight(texel));
            paint = 256.0 * self.light.shine(paint / 256.0, normal, sunlight, ao + SHADE_LIFT);
        }
        color.lerp(paint, smoothstep(0.25, 0.75, cover))
    }

    /// Borders are a texel or two wide, and frayed by the grain.
    #[inline]
    fn layers(
        &self,
        normals: NormalTexel,
        materials: MaterialTexel,
        Grain { fray, .. }: Grain,
        altitude: f32,
    ) -> Layers {
        let inside = |depth: f32, width: f32| smoothstep(-width, width, depth + width * fray);
        let above_trees = altitude - self.land.terrain.upland_line + 0.075 * materials.dryness;
        Layers {
            dry: (materials.dryness + 0.5 + 0.1 * fray).clamp(0.0, 1.0),
            upland: 0.85 * (1.0 + 4.0 * above_trees).clamp(0.0, 1.0),
            forest: inside(materials.forest(), 0.1),
            sand: inside(BEACH_SHORE - normals.shore, 0.04),
            scree: inside(materials.rock + SCREE_REACH, 0.08),
            rock: inside(materials.rock, 0.07),
            snow: inside(materials.snow(), 0.08),
            ash: materials.charring(),
            ..Layers::default()
        }
    }

    /// The normal map or the material map.
    #[inline]
    fn read(&self, [x, y]: [usize; 2], map: &Mipmap<u32>) -> Vec4 {
        self.of_relief([x, y], |texel| texels::unpack(map.grid(0).texel(texel)))
    }

    #[inline]
    fn sunlight(&self, texel: [usize; 2]) -> f32 {
        let Some(shadows) = &self.land_cover.shadows else { return 1.0 };
        self.of_relief(texel, |texel| f32::from(shadows.sunlight_at(texel))) / 255.0
    }

    #[inline]
    fn of_relief<T: Blend>(&self, [x, y]: [usize; 2], at: impl Fn(IVec2) -> T) -> T {
        let size = self.land_cover.relief.size();
        if size == self.size {
            return at(ivec2(x as i32, y as i32));
        }
        bilinear_of(size, place_of(x, y, self.size), |x, y| at(ivec2(x as i32, y as i32)))
    }

    /// Where the heights hold more than the normal map does.
    #[inline]
    fn fine_packed_normal(&self, [x, y]: [usize; 2]) -> Option<Vec2> {
        let LandCover { relief, classifier, .. } = self.land_cover;
        let heights = self.land.terrain.heights.grid(0);
        let is_finer = relief.mip > 0 && relief.half_step.is_none() && self.given.is_none();
        is_finer.then(|| {
            let around =
                [0, 1, 2].map(|row| [0, 1, 2].map(|column| heights.at(x + column, y + row)));
            packed_normal_of(rise_levels(around) * (2.0 * classifier.texels_per_level))
        })
    }

    /// A given colour, with the light, burns and water of any edits near it.
    #[inline]
    fn edited(&self, given: Vec3, [x, y]: [usize; 2]) -> Vec3 {
        let Land { terrain, edits, .. } = self.land;
        let place = place_of(x, y, self.size);
        let under = (place * Vec2::from(self.land.size().map(|side| side as f32))).as_ivec2();
        let corners = [ivec2(-2, -2), ivec2(2, -2), ivec2(-2, 2), ivec2(2, 2)];
        let inside = |corner| terrain.edge.resolve_texel(under + corner, self.land.size());
        if !corners.into_iter().any(|corner| edits.may_be_at(inside(corner))) {
            return given;
        }
        let change = |x, y| self.change(ivec2(x as i32, y as i32));
        let Vec4 { x: gain, y: burn, z: flooded, w: drained } =
            bilinear_of(self.land.size(), place, change);
        let grain = grain::at(x, y);
        let rubble = 1.0 + 0.3 * grain.mottle;
        let land = given
            .lerp(
                rgb(terrain.scenery.scree) * rubble,
                drained.max(smoothstep(0.1, 0.7, burn) * 0.6),
            )
            .lerp(rgb(ASH) * rubble, CHARRED_FRACTION * burn);
        (land * (1.0 + gain)).lerp(terrain.scenery.water(0.5), flooded)
    }

    /// What edits have done to a texel of the heights: the fraction of light that its slope has gained,
    /// its burn, and whether it has been flooded or drained.
    fn change(&self, texel: IVec2) -> Vec4 {
        let Land { terrain, water, .. } = self.land;
        let state = self.land.at(texel);
        let [west, east, north, south] =
            [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y].map(|step| self.land.at(texel + step));
        let slope_per_level =
            terrain.altitudes.units_per_level / terrain.texel_units(terrain.heights.layouts[0]);
        let brightness = |level: fn(TexelState) -> u16| {
            let rise = |from, to| f32::from(level(to)) - f32::from(level(from));
            let gradient =
                Vec2::new(rise(west, east), rise(north, south)) * slope_per_level as f32 / 2.0;
            self.light
                .shine(Vec3::splat(0.5), unpack_normal(packed_normal_of(gradient)), 1.0, 0.0)
                .element_sum()
        };
        let gain = brightness(|state| state.level) / brightness(|state| state.first_level) - 1.0;
        let was_wet =
            water.covers(terrain.edge.resolve_texel(texel, self.land.size()), state.first_level);
        let [flooded, drained] =
            [state.is_wet && !was_wet, was_wet && !state.is_wet].map(f32::from);
        Vec4::new(gain, f32::from(state.rounded_burn()) / 255.0, flooded, drained)
    }
}

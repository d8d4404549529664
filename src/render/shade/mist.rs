//! The edge of a map that ends: its ground turns into open sea, and mist closes over its land.

use std::sync::LazyLock;

use glam::{DVec2, Vec2};

use super::{
    rays::Rays,
    tile::{Beyond, Footprint, Rows, Tile, any_pixel},
};
use crate::{
    Edge, Filter,
    color::signed_bytes,
    fixed_point::Q15,
    linearstep::LinearStep,
    noise::Noise,
    raster::Raster,
    render::{
        light::Light,
        texture::{Atlas, Phases, Spot, TILE_ROWS, Tiling},
        view::View,
    },
    simd::*,
    terrain::Mipmap,
};

/// Depths into the mist are in [fringes](crate::terrain::Outskirts::fringe_units) past the edge.
/// It closes over this range, so that little of the skirt shows. None lies on the map, where it would
/// be paint on the slopes.
const CLOSING: LinearStep = LinearStep::new(0.0, 0.25);
/// A billow's height makes a depth greater by four times this fraction of it.
const BILLOWS_DEPTH: f32 = 0.42;
/// How far the billows fray its border with the sea.
const FRAYING: f32 = 0.7;
/// Thicker mist hides the ground wholly, which spares shading it.
const OPAQUE: Q15 = q(0.995);
/// The ground off the map is blurred over this fraction of its distance. More would wipe out its
/// textures along a straight line, before the mist has it.
const BLUR: f64 = 0.05;

const BILLOWS_SIDE: usize = 128;
/// The widths of the broad billows' repeat and of the fine ones', in fringes.
const REPEAT_FRINGES: [f64; 2] = [9.0, 2.7];
const DRIFT_REPEATS_PER_SECOND: DVec2 = DVec2::new(0.002, 0.0007);
/// The fine billows' height and slope, against the broad ones'.
const FINE_HEIGHT: f32 = 0.9;
const FINE_SLOPE: f32 = 0.45;
/// Level mist has this brightness. The next two are half of what height and a lit slope add.
const LEVEL_BRIGHTNESS: f32 = 0.15;
const HEIGHT_BRIGHTNESS: f32 = 0.5;
const SLOPE_BRIGHTNESS: f32 = 0.6;
/// How far the brightest and the darkest billows go from the haze's colour to those of a cloud.
const CONTRAST: f32 = 0.5;

/// From the lowest byte up: the slope across and down, and the height.
static BILLOWS: LazyLock<Mipmap<u32>> = LazyLock::new(|| {
    let noise = Noise::new(22, 4);
    let heights = Raster::from_fn(BILLOWS_SIDE, BILLOWS_SIDE, |x, y| {
        noise.fractal(Vec2::new(x as f32, y as f32) / BILLOWS_SIDE as f32, 4, 0.5)
    });
    let texels = Raster::from_fn(BILLOWS_SIDE, BILLOWS_SIDE, |x, y| {
        let [[_, north, _], [west, middle, east], [_, south, _]] = heights.around(x, y, Edge::Wrap);
        signed_bytes([3.0 * (east - west), 3.0 * (south - north), middle, 0.0])
    });
    Mipmap::new(texels, Edge::Wrap)
});

/// Places are measured from the middle of the map, in world units.
pub struct Mist<'a> {
    eye: Vec2,
    half_extent: Vec2,
    fringes_per_unit: f32,
    /// The footprint of the blur one fringe past the edge.
    blur: Q15,
    picture: Atlas<'a>,
    pictures_per_unit: Vec2,
    billows: Atlas<'static>,
    tilings: [Tiling; 2],
    /// Level, towards the key light.
    towards_key: [Uniform; 2],
    lit: [Uniform; 3],
    shade: [Uniform; 3],
    /// How far the billows depart from the colour of the haze.
    contrast: Uniform,
}

/// The mist over a tile.
pub struct MistLayer<S: Simd> {
    opacities: Rows<Q15s<S>>,
    /// From −1 on a billow's shaded side to 1 on its lit one.
    brightnesses: Rows<Q15s<S>>,
    /// The ground's, which grow with its distance from the map.
    pub footprints: Rows<Footprint<S>>,
}

impl<'a> Mist<'a> {
    /// `None` unless the map ends.
    pub fn new(view: &'a View, light: &Light) -> Option<Self> {
        let terrain = view.terrain;
        let outskirts = terrain.outskirts.as_deref()?;
        let half_extent = DVec2::from(terrain.extent) / 2.0;
        let tiling = |fringes: f64| {
            Tiling::new(&BILLOWS, terrain.period(), fringes * outskirts.fringe_units, 0.0)
                .drifted(DRIFT_REPEATS_PER_SECOND * view.settings.time_seconds)
        };
        let towards_key = light.towards_key.truncate().normalize_or_zero();
        let has_air = terrain.climate().cloudiness > 0.0;
        Some(Self {
            eye: (view.eye.truncate() - half_extent).as_vec2(),
            half_extent: half_extent.as_vec2(),
            fringes_per_unit: outskirts.fringe_units.recip() as f32,
            blur: octaves(BLUR * outskirts.fringe_units),
            picture: Atlas::new(&outskirts.picture, Filter::Bilinear).with_mips(false),
            pictures_per_unit: outskirts.span.recip().as_vec2(),
            billows: Atlas::new(&BILLOWS, Filter::Bilinear),
            tilings: REPEAT_FRINGES.map(tiling),
            towards_key: towards_key.to_array().map(Uniform::new),
            lit: q3(light.cloud_lit),
            shade: q3(light.cloud_shade),
            contrast: Uniform::new(if has_air && view.settings.effects.sky {
                CONTRAST
            } else {
                0.0
            }),
        })
    }

    /// Readies the pixels that are off the map for the ground's shader. `None` if all the tile lies
    /// inside it.
    #[inline(always)]
    pub fn gather<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        rays: &Rays,
        corner: [usize; 2],
    ) -> Option<MistLayer<S>> {
        let zero = Q15::ZERO.lanes(tile.simd());
        let mut pasts = [zero; TILE_ROWS];
        let mut places = [[zero; 2]; TILE_ROWS];
        let mut sides = places;
        for row in 0..TILE_ROWS {
            (pasts[row], sides[row], places[row]) = self.locate(rays.ways(tile, corner, row));
        }
        tile.beyond = None;
        // A pixel that is barely off the map rounds to 0.
        if !any_pixel!(past in pasts => past + Q15::DELTA) {
            return None;
        }

        let page = zero.0;
        let mut picture = [[zero; 4]; TILE_ROWS];
        tile.sampler.read(
            &self.picture,
            &mut picture,
            #[inline(always)]
            |row| {
                let [east, south] = places[row];
                Spot {
                    place: [Phases::of_fractions(east), Phases::of_fractions(south)],
                    footprint: zero,
                    page,
                }
            },
        );
        for (tiling, texels) in self.tilings.iter().zip(&mut tile.texels) {
            tile.sampler.read(
                &self.billows,
                texels,
                #[inline(always)]
                |row| {
                    let footprint = tile.footprints[row].stretched(-tile.directions[row].0[2]);
                    tiling.on_top(tile.places[row], footprint.0, page)
                },
            );
        }

        let mut layer =
            MistLayer { opacities: pasts, brightnesses: pasts, footprints: tile.footprints };
        let mut beyond = [Beyond { ao: zero, sea: [zero; 4] }; TILE_ROWS];
        for (row, past) in pasts.into_iter().enumerate() {
            let [broad, fine] = [tile.texels[0][row], tile.texels[1][row]];
            let [blue, green, red, land] = picture[row];
            let land = (land + 0.5).linearstep(const { LinearStep::new(0.01, 0.99) });
            let billow = broad[2] + fine[2] * FINE_HEIGHT;
            layer.opacities[row] = opacity(past.positive(), land, billow);
            let slope = (broad[0] + fine[0] * FINE_SLOPE) * self.towards_key[0]
                + (broad[1] + fine[1] * FINE_SLOPE) * self.towards_key[1];
            layer.brightnesses[row] = (billow * HEIGHT_BRIGHTNESS - slope * SLOPE_BRIGHTNESS)
                .doubled(1)
                + LEVEL_BRIGHTNESS;

            // Land keeps its look until the mist has it, and the sea loses its shallows at once.
            let ao = past.positive().doubled(2).mix(past.positive().squared(3), land);
            let ao = ao.replace(past.exceeds(0.99), Q15::MAX);
            beyond[row] = Beyond { ao, sea: [blue, green, red, q(0.499).lanes(tile.simd())] };
            let blurred = (past.log2() + self.blur).max(tile.footprints[row].0);
            layer.footprints[row].0 = tile.footprints[row].0.replace(past.exceeds(zero), blurred);
            for (place, side) in tile.map_places[row].iter_mut().zip(sides[row]) {
                let border = side.exceeds(zero).to_vector().cast_unsigned();
                *place = place.replace(side.abs().exceeds(zero), Phases::coarse(border));
            }
        }
        tile.beyond = Some(beyond);
        Some(layer)
    }

    /// For ways from the eye: the fringes past the border, which are negative inside;
    /// for each axis, the sign of the side that is passed, or zero; and the place in the picture.
    #[inline(always)]
    fn locate<S: Simd>(&self, ways: [[S::f32s; 2]; 2]) -> (Q15s<S>, [Q15s<S>; 2], [Q15s<S>; 2]) {
        let [mut outs, mut sides, mut places] = [ways; 3];
        for axis in 0..2 {
            for half in 0..2 {
                let place = ways[axis][half] + self.eye[axis];
                let limit = self.half_extent[axis];
                outs[axis][half] = place.abs() - limit;
                sides[axis][half] = place - place.max(-limit).min(limit);
                places[axis][half] = place * self.pictures_per_unit[axis] + 0.5;
            }
        }
        let mut past = ways[0];
        for (half, past) in past.iter_mut().enumerate() {
            let [east, south] = [sides[0][half], sides[1][half]];
            let inside = outs[0][half].max(outs[1][half]).min(0.0);
            *past = ((east * east + south * south).sqrt() + inside) * self.fringes_per_unit;
        }
        (
            Q15s::from_floats(past),
            [Q15s::from_floats(sides[0]), Q15s::from_floats(sides[1])],
            [Q15s::from_floats(places[0]).positive(), Q15s::from_floats(places[1]).positive()],
        )
    }

    #[inline(always)]
    pub fn composite<S: Simd>(&self, tile: &mut Tile<S>, layer: &MistLayer<S>) {
        for row in 0..TILE_ROWS {
            // Towards the horizon it is the sky's own colour, so that it has no outline there.
            let contrast = (-tile.directions[row].0[2]).positive().doubled(3) * self.contrast;
            let [brightness, opacity] = [layer.brightnesses[row], layer.opacities[row]];
            let mist = tile.clear_sky[row]
                .mix(self.lit, brightness.positive() * contrast)
                .mix(self.shade, (-brightness).positive() * contrast);
            tile.colors[row] =
                tile.colors[row].mix(mist, opacity).replace(opacity.exceeds(OPAQUE), mist);
        }
    }
}

#[inline(always)]
fn opacity<S: Simd>(past: Q15s<S>, land: Q15s<S>, billow: Q15s<S>) -> Q15s<S> {
    // The billows' push dies out at the edge, and a fringe from it, where the mist is whole.
    let depth = past + (billow * BILLOWS_DEPTH * (past * past.rest())).doubled(2);
    let frayed = land + (billow * (land * land.rest()).doubled(2)).doubled(1) * FRAYING;
    depth.linearstep(CLOSING).eased() * frayed.positive()
}

impl<S: Simd> MistLayer<S> {
    #[inline(always)]
    pub fn is_opaque(&self) -> bool {
        !any_pixel!(opacity in self.opacities => -opacity + OPAQUE + Q15::DELTA)
    }
}

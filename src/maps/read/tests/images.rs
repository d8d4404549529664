//! Pictures, as heights and as colours.

use ::image::{GrayAlphaImage, ImageFormat, Rgb, RgbImage};
use ::png::{BitDepth, ColorType, ScaledFloat};
use ::tiff::tags::Tag;

use super::*;

fn rgb_png(texels: [[u8; 3]; 4]) -> Vec<u8> {
    png((2, 2), texels.as_flattened(), |png| png.set_color(ColorType::Rgb))
}

#[test]
fn a_16_bit_png_keeps_every_level_whatever_its_gamma() {
    let bytes: Vec<u8> = (1000..1256u16).flat_map(u16::to_be_bytes).collect();
    let file = png((16, 16), &bytes, |png| {
        png.set_depth(BitDepth::Sixteen);
        png.set_source_gamma(ScaledFloat::new(0.45455));
        png.add_text_chunk("voxelspace".into(), "alpine".into()).unwrap();
    });
    let map = read("a.png", &file);
    assert!(map.heights.values.iter().copied().eq((1000..1256u16).map(f32::from)));
    assert_eq!((map.full_range, map.is_real), (Some(65535.0), false));
    assert_eq!((map.format.as_str(), map.note.as_deref()), ("PNG, 16-bit", Some("alpine")));
}

#[test]
fn palettes_and_narrow_samples_give_their_grey() {
    let two_bit = png((2, 2), &[0b0001_0000, 0b1011_0000], |png| png.set_depth(BitDepth::Two));
    assert_eq!(read("a.png", &two_bit).heights.values, [0.0, 85.0, 170.0, 255.0]);
    let paletted = png((2, 2), &[0, 1, 1, 0], |png| {
        png.set_color(ColorType::Indexed);
        png.set_palette(vec![90, 90, 90, 7, 7, 7]);
    });
    assert_eq!(read("a.png", &paletted).heights.values, [90.0, 7.0, 7.0, 90.0]);
}

#[test]
fn a_pgm_keeps_its_values_and_its_own_maximum() {
    let map = read("a.pgm", b"P2 2 2 1023 0 1 700 1023 ");
    assert_eq!(map.heights.values, [0.0, 1.0, 700.0, 1023.0]);
    assert_eq!(map.full_range, Some(1023.0));
}

#[test]
fn a_transparent_texel_is_a_void_unless_alpha_is_unused() {
    let voids = |texels: [u8; 8]| {
        let picture = GrayAlphaImage::from_raw(2, 2, texels.into()).unwrap();
        let map = read("a.png", &image(picture, ImageFormat::Png));
        (map.nodata_cells(), map.min)
    };
    assert_eq!(voids([0, 0, 50, 0, 60, 128, 70, 255]), (2, 60.0));
    assert_eq!(voids([0, 0, 50, 0, 60, 0, 70, 0]), (0, 0.0));
    let keyed = png((2, 2), &[255, 2, 3, 4], |png| png.set_trns(vec![0, 255]));
    assert_eq!(read("a.png", &keyed).max, 4.0);
}

#[test]
fn colour_is_refused_but_chroma_noise_and_a_lone_red_channel_are_not() {
    let colourful = rgb_png([[60, 90, 40]; 4]);
    assert_refused("a.png", &colourful, "height map first");
    assert_refused("a.png", &colourful, "--encoding");
    assert!((read("a.png", &rgb_png([[102, 100, 97]; 4])).max - 100.0).abs() < 0.5);
    assert_eq!(read("a.png", &rgb_png([[200, 0, 0]; 4])).max, 200.0);
}

#[test]
fn packed_heights_are_unpacked_exactly() {
    let unpack = |encoding, file: &[u8]| {
        read_with("a.png", file, &ReadOptions { encoding: Some(encoding), ..Default::default() })
    };
    let tile = rgb_png([[1, 255, 255], [2, 0, 0], [1, 134, 160], [0, 0, 0]]);
    let map = unpack(Encoding::TerrainRgb, &tile).unwrap();
    assert_eq!(map.heights.values[..3], [3107.1, 3107.2, 0.0]);
    assert!(is_unsized_metres(&map) && map.nodata_cells() == 1);
    assert_eq!(unpack(Encoding::Terrarium, &rgb_png([[127, 255, 128]; 4])).unwrap().min, -0.5);
    let grey = grey_image(&terrain(), ImageFormat::Png);
    assert!(unpack(Encoding::Terrarium, &grey).unwrap_err().contains("leave the flag out"));
}

#[test]
fn floats_about_0_to_1_are_a_full_range_and_others_are_metres() {
    let scaled = |scale: f32| read("a.exr", &exr(&terrain().map(|v| f32::from(v) * scale), &["Z"]));
    assert_eq!(scaled(1.0 / 240.0).full_range, Some(1.0));
    assert!(is_unsized_metres(&scaled(1.0)));
}

#[test]
fn a_tinted_pcx_gives_its_indices_if_they_are_smooth() {
    let palette = std::array::from_fn(|index| [index as u8, 200, 9]);
    let hill = Raster::from_fn(8, 8, |x, y| (x + y) as u8);
    assert_eq!(read("a.pcx", &pcx(&hill, &palette)).heights, hill.map(f32::from));
    assert_refused("a.pcx", &pcx(&terrain(), &palette), "colourful");
    let colors = colors_of("a.pcx", &pcx(&hill, &palette)).unwrap();
    assert_eq!(colors.values[1], 0x01_c8_09);
}

#[test]
fn colours_come_from_every_image_format() {
    let picture = RgbImage::from_fn(3, 2, |x, y| Rgb([x as u8, y as u8, 200]));
    let expected = Raster::from_fn(3, 2, |x, y| crate::color::pack([x as u8, y as u8, 200]));
    use ImageFormat::*;
    for format in [Png, WebP, Gif, Bmp, Tga, Pnm] {
        let file = image(picture.clone(), format);
        assert_eq!(colors_of("a", &file).unwrap(), expected, "{format:?}");
    }
    let rgb = Raster { width: 3, height: 2, values: picture.to_vec() };
    let file = tiff::<::tiff::encoder::colortype::RGB8>(&rgb, |_| {});
    assert_eq!(colors_of("a", &file).unwrap(), expected);
    assert_eq!(
        embedded(&grey_image(&terrain(), Png), &image(picture, Png)).unwrap().1.texels,
        expected
    );

    let half_light = exr(&Raster::from_fn(2, 2, |_, _| 0.5), &["R", "G", "B"]);
    assert_eq!(colors_of("a", &half_light).unwrap().values[0], 0xbc_bc_bc);
    assert!(colors_of("a.r16", &[7; 8]).unwrap_err().contains("not colours"));
}

#[test]
fn an_exr_gives_its_own_channel_and_not_that_of_another_pass() {
    use ::exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
    let channel = |(name, value)| AnyChannel::new(name, FlatSamples::F32(vec![value; 4]));
    let channels = AnyChannels::sort([("AO.R", 1.0), ("R", 7.0)].map(channel).to_vec().into());
    let mut file = Cursor::new(Vec::new());
    Image::from_channels((2, 2), channels).write().to_buffered(&mut file).unwrap();
    assert_eq!(read("a.exr", file.get_ref()).max, 7.0);
}

#[test]
fn anything_may_follow_a_jpeg() {
    let jpeg = grey_image(&terrain(), ImageFormat::Jpeg);
    let followed = [&jpeg[..], b"\xff\xd8\xff\xda a film"].concat();
    assert_eq!(read("a.jpg", &followed).heights, read("a.jpg", &jpeg).heights);
}

#[test]
fn a_picture_is_turned_as_its_orientation_says() {
    let map = Raster::from_fn(5, 3, |x, y| terrain().row(y)[x]);
    let jpeg = grey_image(&map, ImageFormat::Jpeg);
    for code in 1..=8 {
        let turned = |file: &[u8]| {
            let mut picture = ::image::load_from_memory(file).unwrap();
            picture.apply_orientation(::image::metadata::Orientation::from_exif(code).unwrap());
            let (width, height) = (picture.width() as usize, picture.height() as usize);
            Raster { width, height, values: picture.into_luma8().into_raw() }.map(f32::from)
        };
        let tiff = GeoTiff::new(&map, 1, 1).with(|tiff| {
            (tiff.place, tiff.numbers) = (None, vec![(Tag::Orientation, code.into())]);
        });
        let expected = turned(&grey_image(&map, ImageFormat::Png));
        assert_eq!(read("a.tif", &tiff.file()).heights, expected, "{code}");

        let exif = b"\xff\xe1\0\x22Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
        let tagged = [&jpeg[..2], exif, &[code, 0, 0, 0, 0, 0, 0, 0], &jpeg[2..]].concat();
        assert_eq!(read("a.jpg", &tagged).heights, turned(&jpeg), "{code}");
    }
}

#[test]
fn min_is_white_turns_colours_round_but_not_heights() {
    let inverted = |tiff: GeoTiff| {
        tiff.with(|tiff| tiff.numbers.push((Tag::PhotometricInterpretation, 0))).file()
    };
    assert_eq!(read("a.tif", &inverted(GeoTiff::floats(&hill()))).max, 1500.0);
    let zeroes = GeoTiff::new(&terrain().map(|_| 0_u8), 1, 1);
    assert_eq!(colors_of("a.tif", &inverted(zeroes)).unwrap().values[0], 0xff_ff_ff);
}

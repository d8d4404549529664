//! Writes maps in each format.

use std::io::{Cursor, Write};

use ::exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use ::image::{DynamicImage, GrayImage, ImageFormat, RgbImage};
use ::tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKindStandard, TiffValue, colortype};

use crate::raster::Raster;

pub type Files = Vec<(&'static str, Vec<u8>)>;
pub type Tags<'a, 'b> = DirectoryEncoder<'a, &'b mut Cursor<Vec<u8>>, TiffKindStandard>;

pub fn headed_files(map: &Raster<u8>) -> Files {
    let floats = map.map(f32::from);
    let rows =
        map.values.chunks(map.width).map(|row| format!("{row:?}\n").replace(['[', ',', ']'], ""));
    let header = format!("ncols {}\nnrows {}\ncellsize 30\n", map.width, map.height);
    let greys = std::array::from_fn(|index| [index as u8; 3]);
    vec![
        ("a.png", grey_image(map, ImageFormat::Png)),
        ("a.gif", grey_image(map, ImageFormat::Gif)),
        ("a.bmp", grey_image(map, ImageFormat::Bmp)),
        ("a.tga", grey_image(map, ImageFormat::Tga)),
        ("a.pgm", grey_image(map, ImageFormat::Pnm)),
        ("a.pcx", pcx(map, &greys)),
        ("a.dta", [b"Kyle DTA", &pcx(map, &[[0; 3]; 256])[8..]].concat()),
        ("u8.tif", tiff::<colortype::Gray8>(map, |_| {})),
        ("i16.tif", tiff::<colortype::GrayI16>(&map.map(i16::from), |_| {})),
        ("f64.tif", tiff::<colortype::Gray64Float>(&map.map(f64::from), |_| {})),
        ("y.exr", exr(&floats, &["Y"])),
        ("rgb.exr", exr(&floats, &["R", "G", "B", "A"])),
        ("a.asc", (header + &rows.collect::<String>()).into()),
    ]
}

pub fn headerless_files(map: &Raster<u8>) -> Files {
    vec![
        ("a.raw", map.values.clone()),
        ("a.r16", map.map(|value| u16::from(value).to_le_bytes()).values.concat()),
        ("a.r32", map.map(|value| f32::from(value).to_le_bytes()).values.concat()),
        ("a.hgt", map.map(|value| i16::from(value).to_be_bytes()).values.concat()),
    ]
}

pub fn image(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn grey_image(map: &Raster<u8>, format: ImageFormat) -> Vec<u8> {
    let grey = GrayImage::from_raw(map.width as u32, map.height as u32, map.values.clone());
    let grey = DynamicImage::from(grey.unwrap());
    if format == ImageFormat::Gif { image(grey.to_rgb8(), format) } else { image(grey, format) }
}

pub fn png(
    (width, height): (u32, u32),
    bytes: &[u8],
    configure: impl FnOnce(&mut ::png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width, height);
    configure(&mut encoder);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

pub fn pcx(map: &Raster<u8>, palette: &[[u8; 3]; 256]) -> Vec<u8> {
    let mut file = Vec::new();
    let size = (map.width as u16, map.height as u16);
    let mut writer = ::pcx::WriterPaletted::new(&mut file, size, (72, 72)).unwrap();
    map.values.chunks(map.width).for_each(|row| writer.write_row(row).unwrap());
    writer.write_palette(palette.as_flattened()).unwrap();
    file
}

/// In strips of two rows.
pub fn tiff<C: colortype::ColorType<Inner: Copy>>(
    map: &Raster<C::Inner>,
    add_tags: impl FnOnce(&mut Tags),
) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut image = encoder.new_image::<C>(map.width as u32, map.height as u32).unwrap();
    image.rows_per_strip(2).unwrap();
    add_tags(image.encoder());
    image.write_data(&map.values).unwrap();
    file.into_inner()
}

pub fn exr(map: &Raster<f32>, channels: &[&str]) -> Vec<u8> {
    let channel = |name: &&str| AnyChannel::new(*name, FlatSamples::F32(map.values.clone()));
    let channels = AnyChannels::sort(channels.iter().map(channel).collect());
    let mut file = Cursor::new(Vec::new());
    Image::from_channels((map.width, map.height), channels).write().to_buffered(&mut file).unwrap();
    file.into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).and(encoder.finish()).unwrap()
}

pub fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = ::zip::write::SimpleFileOptions::default().compression_level(Some(1));
    for (name, bytes) in files {
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// UTM zone 32 north, as ESRI spells it.
pub const PRJ: &str = concat!(
    r#"PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984","#,
    r#"SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],"#,
    r#"UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],"#,
    r#"PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],"#,
    r#"PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],"#,
    r#"PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]"#
);
pub const WORLD_FILE: &str = "30\n0\n0\n-30\n400015\n5199985\n";

/// With 30 m cells, where a [`GeoTiff`](super::GeoTiff) lies.
pub fn bil(map: &Raster<f32>) -> Files {
    let header = format!(
        "BYTEORDER M\nLAYOUT BIL\nNROWS {}\nNCOLS {}\nNBANDS 1\nNBITS 16\nPIXELTYPE SIGNEDINT\n\
         ULXMAP 400015\nULYMAP 5199985\nXDIM 30\nYDIM 30\n",
        map.height, map.width
    );
    let samples = map.map(|height| (height as i16).to_be_bytes()).values.concat();
    vec![("a.bil", samples), ("a.hdr", header.into()), ("a.prj", PRJ.into())]
}

/// In the same place.
pub fn xyz(map: &Raster<f32>) -> String {
    let line = |x, y| format!("{} {} {}\n", 400_015 + 30 * x, 5_199_985 - 30 * y, map.row(y)[x]);
    (0..map.height).flat_map(|y| (0..map.width).map(move |x| line(x, y))).collect()
}

pub fn terrarium(map: &Raster<f32>) -> RgbImage {
    packed(map, |metres| (metres + 32768.0) * 256.0)
}

pub fn terrain_rgb(map: &Raster<f32>) -> RgbImage {
    packed(map, |metres| (metres + 10_000.0) * 10.0)
}

fn packed(map: &Raster<f32>, steps: fn(f32) -> f32) -> RgbImage {
    RgbImage::from_fn(map.width as u32, map.height as u32, |x, y| {
        let [_, rgb @ ..] = (steps(map.row(y as usize)[x as usize]).round() as u32).to_be_bytes();
        rgb.into()
    })
}

//! Damaged files are read or refused, and never crash the reader.

use ::image::ImageFormat;
use ::tiff::tags::Tag;

use super::*;

const ROUNDS: usize = 150;
const WORDS: [&str; 10] = ["", "0", "-1", "nan", "inf", "1e308", "1e-320", "4294967296", "é", "]"];

fn mutate(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let at = random.usize(..bytes.len());
    let digits = bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match random.u8(..8) {
        _ if digits > 0 && bytes.is_ascii() => {
            bytes.splice(at..at + digits, random.choice(WORDS).unwrap().bytes());
            bytes.push(b'\n');
        }
        0 => bytes.truncate(at + 1),
        1..=3 => bytes[at] ^= 1 << random.u8(..8),
        4 => bytes[at] = random.u8(..),
        _ => bytes[at] = random.choice([0, 1, 0x7f, 0x80, 0xff]).unwrap(),
    }
}

fn samples() -> Vec<Files> {
    let map = terrain().map(f32::from);
    let floats = GeoTiff::floats(&map).with(|tiff| tiff.tile_side = 4);
    let spelled_out = floats.clone().with_item(0, "scale", "2").with(|tiff| {
        tiff.keys = vec![PROJECTED, [3075, 8], [3076, 9002], [4096, 6360]];
        tiff.double_keys = vec![(2057, 6.4e6), (2059, 300.0), (3078, 40.0), (3079, 50.0)];
        tiff.texts.push((Tag::GdalNodata, "3".into()));
        tiff.mask = Some(vec![0xf0; 5]);
    });
    let photo = GeoTiff::new(&terrain().map(|grey| [grey; 4]), 1, 4);
    let mut tiffs = vec![spelled_out];
    tiffs
        .extend([LZW, ZSTD, PACK_BITS].map(|it| floats.clone().with(|tiff| tiff.compression = it)));
    tiffs.push(photo.with(|tiff| (tiff.compression, tiff.is_predicted) = (DEFLATE, true)));

    let png = ("a.png", grey_image(&terrain(), ImageFormat::Png));
    let aux = "<SRS>+proj=utm +zone=32</SRS><GeoTransform>4e5, 30, 0, 5e6, 0, -30</GeoTransform>\
               <NoDataValue>3</NoDataValue><Scale>2</Scale><UnitType>ft</UnitType>";
    let mut samples = vec![
        bil(&map),
        vec![png.clone(), ("a.pgw", WORLD_FILE.into()), ("a.prj", PRJ.into())],
        vec![png, ("a.png.aux.xml", aux.into())],
        vec![("a.xyz", xyz(&map).into())],
        vec![("a.zip", zip(&bil(&map)))],
        vec![("a.tif.gz", gzip(&floats.file()))],
        vec![("a.webp", image(terrarium(&map), ImageFormat::WebP))],
        vec![("a.jpg", grey_image(&terrain(), ImageFormat::Jpeg))],
    ];
    samples.extend(tiffs.iter().map(|tiff| vec![("a.tif", tiff.file())]));
    let changed = headed_files(&terrain()).into_iter();
    samples.extend(changed.filter(|file| ["a.asc", "y.exr"].contains(&file.0)).map(|it| vec![it]));
    samples
}

#[test]
fn no_damage_makes_a_reader_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("VOXELSPACE_CASES").map_or(ROUNDS, |text| text.parse().unwrap());
    for sample in samples() {
        for _ in 0..rounds {
            let mut files = sample.clone();
            for _ in 0..random.usize(1..=3) {
                mutate(&mut files[random.usize(..sample.len())].1, &mut random);
            }
            let outcome = with_files(&files, |path| {
                let _ = read_colors(path, &|_| ());
                classify::Candidate::new(path.into(), &ReadOptions::default());
                crate::MapInfo::read(path, &Default::default())
            });
            // A few hundred bytes must not become a map that fills the memory.
            let is_sane = |info: &crate::MapInfo| {
                info.size.0 * info.size.1 < 1 << 20 && info.range.iter().all(|it| it.is_finite())
            };
            assert!(outcome.iter().all(is_sane), "{outcome:?} from {files:?}");
        }
    }
}

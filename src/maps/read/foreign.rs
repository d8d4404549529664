//! Formats that are known but not read, and what to do about them.

use std::path::Path;

use super::Problem;

/// Each format, and the ways in which its files begin.
const RASTERS: [(&str, &[&[u8]]); 18] = [
    ("netCDF", &[b"CDF\x01", b"CDF\x02", b"CDF\x05"]),
    ("netCDF-4 or HDF5", &[b"\x89HDF\r\n"]),
    ("HDF4", &[b"\x0e\x03\x13\x01"]),
    ("DTED", &[b"UHL1"]),
    ("JPEG 2000", &[b"\0\0\0\x0cjP  ", b"\xff\x4f\xff\x51"]),
    ("LERC", &[b"Lerc2 ", b"CntZImage"]),
    ("ERDAS Imagine", &[b"EHFA_HEADER_TAG"]),
    ("GeoPackage or MBTiles", &[b"SQLite format 3"]),
    ("a GDAL VRT", &[b"<VRTDataset"]),
    ("GRIB", &[b"GRIB"]),
    ("a Surfer grid", &[b"DSAA", b"DSBB", b"DSRB"]),
    ("Terragen", &[b"TERRAGEN"]),
    ("Binary Terrain", &[b"binterr"]),
    ("NASA PDS", &[b"PDS_VERSION_ID"]),
    ("an ISIS cube", &[b"Object = IsisCube"]),
    ("NITF", &[b"NITF0"]),
    ("MrSID", &[b"msid"]),
    ("a GRASS ASCII grid", &[b"north:"]),
];
/// A signature, where it starts, and the archive's name.
const ARCHIVES: [(&[u8], usize, &str); 7] = [
    (b"ustar", 257, "tar"),
    (b"7z\xbc\xaf", 0, "7z"),
    (b"Rar!\x1a", 0, "RAR"),
    (b"\xfd7zXZ", 0, "xz"),
    (b"1AY&SY", 4, "bzip2"),
    (b"PK\x03\x04", 0, "nested zip"),
    (b"\x1f\x8b\x08\x08", 0, "nested gzip"),
];

pub fn by_content(head: &[u8], path: &Path) -> Option<Problem> {
    let has = |mark: &[u8], start: usize| head.get(start..).is_some_and(|it| it.starts_with(mark));
    if has(b"LASF", 0) {
        return Some("this is a LAS point cloud, not a grid; make a DEM of it, as PDAL can".into());
    } else if has(b"#?RADIANCE", 0) || has(b"#?RGBE", 0) {
        return Some("this is a Radiance picture, which is not read; save it as EXR".into());
    } else if let Some((.., name)) = ARCHIVES.iter().find(|it| has(it.0, it.1)) {
        return Some(format!("this is a {name} archive; unpack it, and name the map inside"));
    }
    let raster = RASTERS.iter().find(|it| it.1.iter().any(|mark| has(mark, 0))).map(|it| it.0);
    Some(not_read(raster.or(has(b"ftypavif", 4).then_some("AVIF"))?, path))
}

pub fn by_extension(extension: &str, path: &Path) -> Option<Problem> {
    let name = match extension {
        "dem" => "USGS DEM",
        "dt0" | "dt1" | "dt2" => "DTED",
        "adf" => "an ArcInfo binary grid",
        "sdat" => "a SAGA grid",
        "ecw" => "ECW",
        "ddf" => "SDTS",
        "hdr" | "prj" | "tfw" | "pgw" | "jgw" | "wld" => {
            return Some("this only describes a map; name the file of samples beside it".into());
        }
        _ => return None,
    };
    Some(not_read(name, path))
}

/// `kind` follows "this is".
pub fn not_read(kind: &str, path: &Path) -> Problem {
    let path = path.to_string_lossy();
    format!(
        "this is {kind}, which is not read; convert it with GDAL: \
         gdal_translate -co COMPRESS=DEFLATE {} converted.tif",
        shlex::try_quote(&path).unwrap_or_default()
    )
}

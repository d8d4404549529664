//! Formats that are known but not read, and what to do about them.

use std::path::Path;

use super::Problem;

/// A signature, where it starts, and the format's name.
const RASTERS: [(&[u8], usize, &str); 25] = [
    (b"CDF\x01", 0, "netCDF"),
    (b"CDF\x02", 0, "netCDF"),
    (b"CDF\x05", 0, "netCDF"),
    (b"\x89HDF\r\n", 0, "netCDF-4 or HDF5"),
    (b"\x0e\x03\x13\x01", 0, "HDF4"),
    (b"UHL1", 0, "DTED"),
    (b"\0\0\0\x0cjP  ", 0, "JPEG 2000"),
    (b"\xff\x4f\xff\x51", 0, "JPEG 2000"),
    (b"Lerc2 ", 0, "LERC"),
    (b"CntZImage", 0, "LERC"),
    (b"EHFA_HEADER_TAG", 0, "ERDAS Imagine"),
    (b"SQLite format 3", 0, "GeoPackage or MBTiles"),
    (b"<VRTDataset", 0, "a GDAL VRT"),
    (b"GRIB", 0, "GRIB"),
    (b"DSAA", 0, "a Surfer grid"),
    (b"DSBB", 0, "a Surfer grid"),
    (b"DSRB", 0, "a Surfer grid"),
    (b"TERRAGEN", 0, "Terragen"),
    (b"binterr", 0, "Binary Terrain"),
    (b"PDS_VERSION_ID", 0, "NASA PDS"),
    (b"Object = IsisCube", 0, "an ISIS cube"),
    (b"NITF0", 0, "NITF"),
    (b"msid", 0, "MrSID"),
    (b"north:", 0, "a GRASS ASCII grid"),
    (b"ftypavif", 4, "AVIF"),
];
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
    let find = |table: &[(&[u8], usize, &'static str)]| {
        let is_there =
            |signature, start| head.get(start..).is_some_and(|at: &[u8]| at.starts_with(signature));
        table.iter().find(|entry| is_there(entry.0, entry.1)).map(|entry| entry.2)
    };
    if head.starts_with(b"LASF") {
        return Some("this is a LAS point cloud, not a grid; make a DEM of it, as PDAL can".into());
    }
    if head.starts_with(b"#?RADIANCE") || head.starts_with(b"#?RGBE") {
        return Some("this is a Radiance picture, which is not read; save it as EXR".into());
    }
    let archive = |name| format!("this is a {name} archive; unpack it, and name the map inside");
    find(&RASTERS).map(|name| not_read(name, path)).or_else(|| find(&ARCHIVES).map(archive))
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

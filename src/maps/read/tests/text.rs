//! Text grids and the files beside them, as other programs save them.

use super::*;

const ASC: &str = "ncols 2\r\nnrows 2\r\ncellsize 30\r\n1.5 2\r\n3 1400\r\n";
const HEIGHTS: [f32; 4] = [1.5, 2.0, 3.0, 1400.0];

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn points(line: impl Fn(usize, usize, f32) -> String) -> String {
    (0..4).map(|at| line(30 * (at % 2), 30 - 30 * (at / 2), HEIGHTS[at]) + "\n").collect()
}

#[test]
fn utf16_reads_as_utf8_does() {
    let xyz = points(|x, y, z| format!("{x}\t{y}\t{z}"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        for (name, text) in [("a.asc", ASC), ("a.txt", ASC), ("a.txt", &xyz)] {
            let files = [(name, utf16(text, order)), ("a.prj", utf16("EPSG:32632", order))];
            let map = read_all(&files).unwrap();
            assert_eq!(map.heights.values, HEIGHTS);
            assert_eq!(map.georeference.unwrap().system().unwrap().name, "EPSG:32632");
        }
    }
}

#[test]
fn bytes_of_another_encoding_matter_only_in_a_value() {
    assert_eq!(read("a.asc", &[b"H\xf6he\n", ASC.as_bytes()].concat()).heights.values, HEIGHTS);
    let spoilt = [&ASC.as_bytes()[..ASC.len() - 5], b"\xa0400\n"].concat();
    assert_refused("a.asc", &spoilt, "encoding");
    assert_refused("a.asc", &utf16(ASC, u16::to_le_bytes)[2..], "encoding");
}

#[test]
fn one_number_shows_the_decimal_mark_for_all() {
    for text in [ASC.replace("1400", "1,400"), ASC.replace("1.5", "1,5").replace("1400", "1.400")] {
        assert_eq!(read("a.asc", text.as_bytes()).heights.values, HEIGHTS);
    }
}

#[test]
fn a_word_for_no_number_is_a_void() {
    for word in ["null", "NA", "1.#QNAN", "-1.#IND00", "1.#INF", "-1.#INF0000e+000", "-nan(snan)"] {
        let text = ASC.replace("1.5 2", &format!("NODATA_value {word}\n1.5 {word}"));
        let map = read("a.asc", text.as_bytes());
        assert_eq!((map.min, map.max, map.nodata_cells()), (1.5, 1400.0, 1));
    }
}

#[test]
fn columns_after_the_third_are_passed_over() {
    let classed = points(|x, y, z| format!("{x} {y} {z} 2"));
    assert_eq!(read("a.xyz", classed.as_bytes()).heights.values, HEIGHTS);
    assert_refused("a.xyz", format!("{classed}60 0 2\n").as_bytes(), "line 5 has 3 values");
    let numbered = points(|x, y, z| format!("{} {x} {y} {z}", (x + 2 * y) / 30));
    assert_refused("a.xyz", numbered.as_bytes(), "in the order x, y, z");
}

#[test]
fn an_empty_aux_xml_says_nothing_and_a_cut_one_is_refused() {
    let beside = |xml: &str| read_all(&[("a.asc", ASC.into()), ("a.asc.aux.xml", xml.into())]);
    for xml in ["", "\r\n", "<PAMDataset/>"] {
        assert_eq!(beside(xml).unwrap().heights.values, HEIGHTS);
    }
    for xml in ["<PAMDataset><PAMRasterBand band='1'><Scale>0.", &"<a>".repeat(100_000)] {
        assert!(beside(xml).unwrap_err().contains(".aux.xml file"));
    }
}

#[test]
fn a_row_of_data_is_never_taken_for_a_title() {
    let grid = |separator: &str, between: &str| {
        let row = |y: &str| ["0,0", "10,0"].map(|x| [x, y, y].join(between) + "\n").concat();
        ["1_010,0", "1_000,0", "990,0", "980,0"].map(row).concat().replace('_', separator)
    };
    for separator in ["\u{a0}", "\u{202f}", "'"] {
        for (title, between) in [("x;y;z\nm;m;m\n", ";"), ("Made 2020-05-01 10:00\n", " ")] {
            let map = read("a.csv", (title.to_owned() + &grid(separator, between)).as_bytes());
            assert_eq!((map.heights.size(), map.max), ([2, 4], 1010.0));
        }
    }
    assert_refused("a.csv", grid("’", ";").as_bytes(), "line 1");
    assert_refused("a.csv", format!("x;y;z\n{}", grid("k", ";")).as_bytes(), "line 2");
}

#[test]
fn an_infinity_as_microsoft_spells_it_is_nodata() {
    for (word, void) in [("1.#INF", f32::INFINITY), ("-1.#INF00", f32::NEG_INFINITY)] {
        let mut map = hill();
        map.values[70..76].fill(void);
        let nodata = (::tiff::tags::Tag::GdalNodata, word.into());
        let map = read("a.tif", &GeoTiff::floats(&map).with(|it| it.texts.push(nodata)).file());
        assert_eq!((map.nodata_cells(), map.max), (6, 1500.0));
    }
}

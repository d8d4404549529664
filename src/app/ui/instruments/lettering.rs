//! Capitals made of straight strokes, which stay sharp at any size.

use glam::{DVec2, dvec2};

/// A letter's box, and the step from one to the next, on the grid that strokes are given on.
pub const LETTER: DVec2 = dvec2(4.0, 6.0);
pub const ADVANCE: f64 = 6.0;

/// Lines through points, with spaces between the lines. A point is two digits: across and down.
fn outline(character: char) -> &'static str {
    match character.to_ascii_uppercase() {
        ' ' => "",
        'A' => "060110304146 0343",
        'B' => "00304142334445360600 0333",
        'C' => "4130100105163645",
        'D' => "00304145360600",
        'E' => "40000646 0333",
        'F' => "400006 0333",
        'G' => "41301001051636454323",
        'H' => "0006 4046 0343",
        'I' => "1030 2026 1636",
        'J' => "4045361605",
        'K' => "0006 401346 0313",
        'L' => "000646",
        'M' => "0600224046 2223",
        'N' => "0006 0145 4046",
        'O' | '0' => "103041453616050110",
        'P' => "06003041423303",
        'Q' => "103041442616050110 2446",
        'R' => "06003041423303 1346",
        'S' => "413010010213334445361605",
        'T' => "0040 2026",
        'U' => "000516364540",
        'V' => "0004264440",
        'W' => "0006244640 2423",
        'X' => "00014546 40410506",
        'Y' => "0001234140 2326",
        'Z' => "004041050646",
        '1' => "112026 1636",
        '2' => "01103041423313040646",
        '3' => "0110304142334445361605 2333",
        '4' => "3630200304 0444",
        '5' => "400002324345361605",
        '6' => "30100105163645443303",
        '7' => "0040412326",
        '8' => "13020110304142331304051636454433",
        '9' => "16364541301001021343",
        '.' => "2626",
        ',' => "252617",
        ':' => "2222 2525",
        '-' => "1333",
        '+' => "0343 2125",
        '_' => "0646",
        '/' => "3016",
        '(' | '[' => "30212536",
        ')' | ']' => "10212516",
        '\'' => "2021",
        '°' => "1030321210",
        '!' => "2023 2626",
        '&' => "4612112031320405162644",
        _ => "01103041422324 2626",
    }
}

/// The ends of each of a character's strokes.
pub fn strokes(character: char) -> impl Iterator<Item = [DVec2; 2]> {
    let point = |digits: &[u8]| dvec2((digits[0] - b'0').into(), (digits[1] - b'0').into());
    let lines = outline(character).split(' ');
    let pairs = lines.flat_map(|line| line.as_bytes().windows(4).step_by(2));
    pairs.map(move |digits| [point(digits), point(&digits[2..])])
}

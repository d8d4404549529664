//! Fills a frame with a smaller one.

use voxelspace::Frame;

use crate::canvas::mix;

/// Keeps the pixels sharp.
pub fn nearest(from: &Frame, to: &mut Frame) {
    let (from_width, from_height) = from.size();
    let (width, height) = to.size();
    let per_pixel = (from_width << 16).div_ceil(width);
    let source_y = |y: usize| y * from_height / height;
    let pixels = to.pixels_mut();
    for y in 0..height {
        if y > 0 && source_y(y - 1) == source_y(y) {
            pixels.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        let source = &from.pixels()[source_y(y) * from_width..][..from_width];
        for (x, pixel) in pixels[y * width..][..width].iter_mut().enumerate() {
            *pixel = source[((x * per_pixel) >> 16).min(from_width - 1)];
        }
    }
}

pub fn bilinear(from: &Frame, to: &mut Frame) {
    // For each pixel of a side: the two that it lies between, and the second's fraction in 256ths.
    let taps = |from: usize, to: usize| {
        (0..to).map(move |index| {
            let at = ((2 * index + 1) * from * 128 / to).saturating_sub(128);
            (at / 256, (at / 256 + 1).min(from - 1), at as u32 % 256)
        })
    };
    let ((from_width, from_height), (width, height)) = (from.size(), to.size());
    let columns: Vec<_> = taps(from_width, width).collect();
    let line = |y: usize| &from.pixels()[y * from_width..][..from_width];
    let mut between = Vec::new();
    for (row, (above, below, fraction)) in
        to.pixels_mut().chunks_mut(width).zip(taps(from_height, height))
    {
        between.clear();
        between.extend(line(above).iter().zip(line(below)).map(|(&a, &b)| mix(a, b, fraction)));
        for (pixel, &(left, right, fraction)) in row.iter_mut().zip(&columns) {
            *pixel = mix(between[left], between[right], fraction);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_blended_evenly_both_ways() {
        let mut corner = [0xff00_0000, 0xff00_0000, 0xff00_0000, 0xff00_00c0];
        let mut large = Frame::new(3, 3).unwrap();
        bilinear(&Frame::over(&mut corner, 2, 2).unwrap(), &mut large);
        let blues: Vec<_> = large.pixels().iter().map(|&pixel| pixel as u8).collect();
        assert_eq!(blues, [0, 0, 0, 0, 48, 96, 0, 96, 192]);
    }
}

//! The header that ESRI's grids share: a keyword and its value on each line.

use std::collections::HashMap;

use glam::{DAffine2, dvec2};

use super::{Layout, Problem, Sample, north_up, text};

pub const NO_CELL_SIZE: &str =
    "the header has no cell size above zero; give it as a line such as \"cellsize 10\"";

/// By keyword in lower case: its line's number, and its value.
#[derive(Default)]
pub struct Header(HashMap<String, (usize, String)>);

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || "=:;".contains(letter);
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Whether its first word is one of these.
pub fn starts_with(text: &str, keywords: &str) -> bool {
    words(text).next().is_some_and(|it| keywords.split(' ').any(|key| key.eq_ignore_ascii_case(it)))
}

impl Header {
    pub fn add(&mut self, line: &str, number: usize) -> Result<(), Problem> {
        let mut words = words(line);
        let keyword = words.next().unwrap_or_default().to_lowercase();
        let (Some(value), None) = (words.next(), words.next()) else {
            return Err(format!("line {number}: put one value after {keyword}, then a new line"));
        };
        match self.0.insert(keyword.clone(), (number, value.to_lowercase())) {
            Some(_) => Err(format!("line {number}: {keyword} is given twice; remove one")),
            None => Ok(()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In lower case.
    pub fn word(&self, keyword: &str) -> Option<&str> {
        self.0.get(keyword).map(|(_, value)| value.as_str())
    }

    /// The value of the first of these keywords that is there.
    pub fn number(&self, keywords: &[&str]) -> Result<Option<f64>, Problem> {
        let Some((line, value)) = keywords.iter().find_map(|keyword| self.0.get(*keyword)) else {
            return Ok(None);
        };
        let mut numbers = text::Numbers::default();
        let number = numbers.parse(value, *line)?;
        numbers.finish().map(|()| Some(number))
    }

    pub fn count(&self, keyword: &str) -> Result<Option<usize>, Problem> {
        match self.number(&[keyword])? {
            Some(count) if count < 0.0 || count.fract() != 0.0 => {
                Err(format!("{keyword} is {count}; make it a whole number"))
            }
            count => Ok(count.map(|count| count as usize)),
        }
    }

    pub fn layout(&self, sample: Sample) -> Result<Layout, Problem> {
        let side = |keyword| {
            self.count(keyword)?.ok_or_else(|| {
                format!(
                    "the header has no {keyword}; an ESRI header has lines such as \
                     \"ncols 76\", \"nrows 55\" and \"cellsize 10\""
                )
            })
        };
        Layout::new((side("ncols")?, side("nrows")?), 1, sample)
    }

    pub fn nodata(&self) -> Result<Option<f32>, Problem> {
        Ok(self.number(&["nodata_value", "nodata"])?.map(|value| value as f32))
    }

    /// `None` if it gives no cell size.
    pub fn texel_to_point(&self, layout: &Layout) -> Result<Option<DAffine2>, Problem> {
        let wide = self.number(&["dx", "xdim", "cellsize"])?;
        let tall = self.number(&["dy", "ydim", "cellsize"])?;
        let cell = match (wide, tall) {
            (None, None) => return Ok(None),
            _ => dvec2(wide.unwrap_or(0.0), tall.unwrap_or(0.0)),
        };
        if !cell.is_finite() || cell.min_element() <= 0.0 {
            return Err(NO_CELL_SIZE.into());
        }
        // Each keyword, with the cells from what it gives to the western or the northern edge.
        let edge = |keywords: [(&str, f64); 3], cell: f64| {
            for (keyword, cells) in keywords {
                if let Some(at) = self.number(&[keyword])? {
                    return Ok(at + cells * cell);
                }
            }
            Ok::<_, Problem>(keywords[0].1 * cell)
        };
        let rows = layout.height as f64;
        let west = edge([("xllcorner", 0.0), ("xllcenter", -0.5), ("ulxmap", -0.5)], cell.x)?;
        let north =
            edge([("yllcorner", rows), ("yllcenter", rows - 0.5), ("ulymap", 0.5)], cell.y)?;
        Ok(Some(north_up(cell, dvec2(west, north))))
    }
}

//! Finds the cells of a map that hang together.

/// Cells are indices into the map's rows.
#[derive(Default)]
pub struct Region {
    pub cells: Vec<u32>,
    /// The cells outside it, once for each side that they share with it.
    pub rim: Vec<u32>,
}

impl Region {
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().map(|&cell| cell as usize)
    }
}

/// Remembers which cells some region has taken.
pub struct Regions {
    size: [usize; 2],
    is_taken: Vec<bool>,
}

impl Regions {
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, is_taken: vec![false; size[0] * size[1]] }
    }

    /// `None` if the cell is taken, or does not belong itself.
    pub fn spread(&mut self, start: usize, belongs: impl Fn(usize) -> bool) -> Option<Region> {
        if self.is_taken[start] || !belongs(start) {
            return None;
        }
        self.is_taken[start] = true;
        let mut region = Region { cells: vec![start as u32], ..Region::default() };
        let mut searched = 0;
        while let Some(cell) = region.cells.get(searched).map(|&cell| cell as usize) {
            for next in beside(self.size, cell) {
                if !belongs(next) {
                    region.rim.push(next as u32);
                } else if !std::mem::replace(&mut self.is_taken[next], true) {
                    region.cells.push(next as u32);
                }
            }
            searched += 1;
        }
        Some(region)
    }

    /// Every region that reaches the map's edge.
    pub fn at_edge(size: [usize; 2], belongs: impl Fn(usize) -> bool) -> Vec<Region> {
        let mut regions = Self::new(size);
        border(size).filter_map(|start| regions.spread(start, &belongs)).collect()
    }
}

/// The cells that share a side with one.
pub fn beside([width, height]: [usize; 2], cell: usize) -> impl Iterator<Item = usize> {
    let [x, y] = [cell % width, cell / width];
    let row = width as isize;
    let sides = [(x > 0, -1), (x + 1 < width, 1), (y > 0, -row), (y + 1 < height, row)];
    sides.into_iter().filter(|side| side.0).map(move |(_, step)| cell.wrapping_add_signed(step))
}

/// The cells along the map's four edges.
pub fn border([width, height]: [usize; 2]) -> impl Iterator<Item = usize> {
    let across = (0..width).flat_map(move |x| [x, (height - 1) * width + x]);
    across.chain((0..height).flat_map(move |y| [y * width, y * width + width - 1]))
}

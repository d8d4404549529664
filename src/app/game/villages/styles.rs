//! How each biome builds and farms.

use voxelspace::Biome;

type Color = [u8; 3];

pub struct Style {
    /// Each house takes one.
    pub walls: [Color; 4],
    /// Of doors, frames, beams and stilts.
    pub timber: Color,
    /// Whether upper floors and gables are of timber.
    pub is_timbered: bool,
    pub has_stilts: bool,
    /// Along each unit of a wall.
    pub windows_per_unit: f32,
    /// Nothing is built lower over the water, where there is beach or an ice floe.
    pub freeboard: f64,
    pub roof: Roof,
    /// What tops the tower, as radii and heights, with its number of sides and its colour.
    pub spire: (&'static [[f32; 2]], usize, Color),
    pub road: Color,
    pub yard: Color,
    pub crops: &'static [Color],
}

pub enum Roof {
    Flat {
        has_dome: bool,
    },
    /// Its ridge is a fraction of its length: 1 has gables, and less has hips.
    Pitched {
        colors: [Color; 3],
        slope: f32,
        eaves: f32,
        ridge: f32,
    },
}

impl Style {
    pub fn of(biome: Biome) -> &'static Self {
        match biome {
            Biome::Canyon => &PUEBLO,
            Biome::Islands => &STILT_HUTS,
            Biome::Desert => &OASIS,
            Biome::Arctic => &FISHING_STATION,
            _ => &CHALETS,
        }
    }
}

const CHALETS: Style = Style {
    walls: [[236, 230, 214], [226, 210, 172], [222, 220, 212], [214, 192, 168]],
    timber: [138, 96, 62],
    is_timbered: true,
    has_stilts: false,
    windows_per_unit: 0.85,
    freeboard: 0.4,
    roof: Roof::Pitched {
        colors: [[92, 76, 60], [134, 80, 60], [96, 92, 90]],
        slope: 0.55,
        eaves: 0.4,
        ridge: 1.0,
    },
    spire: (&[[0.95, 0.0], [0.5, 0.5], [0.0, 3.2]], 8, [70, 84, 84]),
    road: [138, 128, 108],
    yard: [116, 120, 72],
    crops: &[[186, 162, 84], [104, 132, 56], [122, 96, 66], [146, 154, 70]],
};

const PUEBLO: Style = Style {
    walls: [[246, 240, 226], [236, 222, 196], [186, 132, 100], [242, 232, 214]],
    timber: [98, 68, 48],
    is_timbered: false,
    has_stilts: false,
    windows_per_unit: 0.57,
    freeboard: 0.4,
    roof: Roof::Flat { has_dome: false },
    spire: (&[[1.25, 0.0], [0.0, 0.9]], 4, [160, 78, 52]),
    road: [160, 126, 98],
    yard: [172, 130, 92],
    crops: &[[106, 118, 62], [176, 152, 88], [132, 132, 72], [140, 100, 72]],
};

const STILT_HUTS: Style = Style {
    walls: [[190, 156, 104], [160, 122, 82], [112, 164, 160], [204, 180, 132]],
    timber: [92, 68, 46],
    is_timbered: false,
    has_stilts: true,
    windows_per_unit: 0.7,
    freeboard: 0.0,
    roof: Roof::Pitched {
        colors: [[172, 142, 104], [138, 110, 84], [156, 138, 114]],
        slope: 0.95,
        eaves: 0.32,
        ridge: 0.4,
    },
    spire: (&[[1.7, -0.2], [0.6, 0.8], [0.0, 2.0]], 8, [172, 142, 104]),
    road: [196, 174, 128],
    yard: [168, 150, 104],
    crops: &[[116, 164, 66], [88, 138, 84], [160, 172, 74], [112, 92, 62]],
};

const OASIS: Style = Style {
    walls: [[242, 236, 222], [232, 216, 186], [242, 238, 230], [206, 168, 122]],
    timber: [48, 92, 150],
    is_timbered: false,
    has_stilts: false,
    windows_per_unit: 0.57,
    freeboard: 0.4,
    roof: Roof::Flat { has_dome: true },
    spire: (&[[0.5, 0.0], [0.5, 0.7], [0.7, 1.1], [0.5, 1.6], [0.0, 2.2]], 8, [56, 150, 146]),
    road: [160, 130, 96],
    yard: [186, 156, 112],
    crops: &[[102, 118, 62], [140, 138, 74], [86, 106, 60], [164, 128, 86]],
};

const FISHING_STATION: Style = Style {
    walls: [[168, 46, 38], [214, 164, 56], [158, 52, 44], [58, 104, 150]],
    timber: [226, 226, 220],
    is_timbered: false,
    has_stilts: false,
    windows_per_unit: 0.8,
    freeboard: 1.5,
    roof: Roof::Pitched {
        colors: [[232, 236, 242], [74, 78, 86], [222, 228, 236]],
        slope: 0.9,
        eaves: 0.18,
        ridge: 1.0,
    },
    spire: (&[[1.2, 0.0], [0.0, 2.2]], 4, [74, 78, 86]),
    road: [150, 154, 162],
    yard: [196, 202, 212],
    crops: &[],
};

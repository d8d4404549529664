//! The kinds of country.

/// A kind of country: its landforms, colours and plants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Biome {
    /// Snowy peaks above forests and lakes
    #[default]
    Alpine,
    /// Terraces of red rock above a winding river
    Canyon,
    /// Tropical islands with beaches and lagoons
    Islands,
    /// Dunes, buttes and oases
    Desert,
    /// Fjords, ice caps and floes
    Arctic,
}

impl Biome {
    /// Every one.
    pub const ALL: [Self; 5] =
        [Self::Alpine, Self::Canyon, Self::Islands, Self::Desert, Self::Arctic];
}

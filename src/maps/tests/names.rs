//! Files that are no tiles pair by their names.

use super::{read::names::stem, *};

fn paired(names: &str) -> String {
    let files: Vec<_> = names.split(' ').map(PathBuf::from).collect();
    let text = |source| match source {
        Source::Files { heights, colors: Some(colors) } => {
            format!("{}+{}", stem(&heights), stem(&colors))
        }
        Source::Files { heights, .. } => stem(&heights),
        _ => unreachable!(),
    };
    Source::maps_among(&files, &ReadOptions::default())
        .into_iter()
        .map(text)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn comanches_maps_pair_by_number_with_their_exceptions() {
    assert_eq!(
        paired("C12W C14 C14W C1W C29W C8 C6W C3 D1 D11 D14 D16 D6 D8 c2w.dta d2.dta"),
        "D1+C1W d2+c2w D6+C6W D6+C8 D11+C12W D14+C14 D14+C14W D16+C29W D8"
    );
}

#[test]
fn other_maps_pair_by_what_is_left_of_their_names() {
    for (names, expected) in [
        ("color.png height.png", "height+color"),
        ("a_elev.tif a_color.png b.hgt", "a_elev+a_color b"),
        ("IsleColourMap.png IsleHeightMap.png", "IsleHeightMap+IsleColourMap"),
        ("s_a.png s_b.png s_c.png s_d.png s_h.png", "s_a s_b s_c s_d s_h"),
        ("s_c.png s_h.png", "s_h+s_c"),
        (
            "a_mask.png dem_hillshade.png north_slope_dem.png",
            "north_slope_dem a_mask dem_hillshade",
        ),
        ("a/height.png b/color.png b/height.png", "height height+color"),
        ("map10.r16 map2.r16 map2-texture.jpg", "map2+map2-texture map10"),
        ("color/isle_C.png height/isle_D.png", "isle_D+isle_C"),
        ("C/C8.png D/D6.png D/D7.png", "D6+C8 D7"),
        ("grey/a_h.png grey/b_h.png paint/a_color.png", "a_h+a_color b_h"),
        ("a/dem/m_h.png a/textures/m_c.png b/dem/m_h.png", "m_h+m_c m_h"),
        ("a/height.png b/color.png", "height"),
        (
            "demo.png demo_color.png isleheight.png islecolor.png",
            "demo+demo_color isleheight+islecolor",
        ),
        ("site_c_dem.tif site_c_color.png lost_color.png", "site_c_dem+site_c_color"),
    ] {
        assert_eq!(paired(names), expected);
    }
}

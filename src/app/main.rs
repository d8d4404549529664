//! The `voxelspace` program.

fn main() {}

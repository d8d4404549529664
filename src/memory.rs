//! Refuses large work before it starts, since an allocation that fails later aborts the program.

use crate::Error;

/// Address space that is set aside and never touched. Dropping it gives it back.
#[derive(Debug)]
pub struct Reservation(#[expect(dead_code, reason = "it is only held")] Vec<u8>);

impl Reservation {
    /// Fails unless the system could give so many bytes. The error calls their use `what`.
    pub fn new(what: String, bytes: u64) -> Result<Self, Error> {
        let mut held = Vec::new();
        let is_held = usize::try_from(bytes).is_ok_and(|len| held.try_reserve_exact(len).is_ok());
        if !is_held || container_bytes().is_some_and(|most| bytes > most) {
            return Err(Error::Memory { what, bytes });
        }
        // The compiler may drop an allocation that nothing reads.
        Ok(Self(std::hint::black_box(held)))
    }
}

/// A container grants any allocation, and kills the program that then uses too much of it.
fn container_bytes() -> Option<u64> {
    #[cfg(feature = "app")]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        system.cgroup_limits().map(|limits| limits.total_memory + limits.free_swap)
    }
    #[cfg(not(feature = "app"))]
    None
}

const TEXTURE_BYTES: u64 = 64_000_000;

/// The textures take their memory before a file has told its size.
pub fn check_textures() -> Result<(), Error> {
    Reservation::new("loading a world".to_owned(), TEXTURE_BYTES).map(drop)
}

/// Refuses a map that could not be made into a world. The figures are in docs/performance.md.
pub fn check_map([width, height]: [usize; 2]) -> Result<(), Error> {
    let texels = (width * height) as u64;
    let bytes = TEXTURE_BYTES + texels * if texels > 2048 * 2048 { 21 } else { 45 };
    Reservation::new(format!("a map of {width}x{height}"), bytes).map(drop)
}

//! Why the library refused something.

use std::path::PathBuf;

/// A refusal. Its text names the file or setting, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be used.
    #[error("{}: {problem}", path.display())]
    File {
        /// The file, as it was named.
        path: PathBuf,
        /// The cause and the remedy.
        problem: String,
    },
    /// A value is outside its limits.
    #[error("{name}: {problem}")]
    Setting {
        /// The setting, spelled as its command-line flag is, without the dashes.
        name: &'static str,
        /// The cause and the remedy.
        problem: String,
    },
    /// The system has too little memory to give.
    #[error(
        "{what} needs about {} MB of memory, which is more than the system will give; \
         choose a smaller size",
        bytes.div_ceil(1_000_000)
    )]
    Memory {
        /// The work.
        what: String,
        /// What it needs.
        bytes: u64,
    },
    /// An x86-64 CPU lacks the oldest vector instructions that the renderer is compiled for.
    #[error(
        "this CPU lacks SSE4.2, which Intel's have had since 2008 and AMD's since 2011; \
         in a virtual machine, choose the host's CPU type"
    )]
    OldCpu,
}

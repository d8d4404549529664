//! Signals that end the program, which must delete its temporary files first.

use std::io;

use super::temporary;

/// A window takes Ctrl-C and SIGTERM as a request to quit, so they are left to it.
#[cfg(unix)]
pub fn delete_temporaries_on_signal(has_window: bool) -> io::Result<()> {
    use signal_hook::{consts::signal::*, iterator::Signals, low_level};

    let fatal: &[_] =
        if has_window { &[SIGHUP, SIGQUIT] } else { &[SIGHUP, SIGQUIT, SIGINT, SIGTERM] };
    // Where the system does not tell, having no terminal is the sign of `nohup`.
    let is_detached = !io::IsTerminal::is_terminal(&io::stderr());
    let ignored = ignored_signals().unwrap_or(u64::from(is_detached) << (SIGHUP - 1));
    let mut signals =
        Signals::new(fatal.iter().filter(|&signal| ignored >> (signal - 1) & 1 == 0))?;
    let watch = move || {
        let signal = signals.forever().next();
        let _held_to_the_end = temporary::delete_all();
        signal.map(low_level::emulate_default_handler)
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// A bit for each, from signal 1 up. Only Linux tells safe code.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// A window takes Ctrl-C as a request to quit, so it is left to it.
#[cfg(windows)]
pub fn delete_temporaries_on_signal(has_window: bool) -> io::Result<()> {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    let end = || {
        let _held_to_the_end = temporary::delete_all();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    };
    if has_window { Ok(()) } else { ctrlc::set_handler(end).map_err(io::Error::other) }
}

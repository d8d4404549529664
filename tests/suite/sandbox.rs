//! Runs the real program in a scratch folder.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Output},
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_voxelspace");

const PATIENCE: Duration = Duration::from_secs(60);

/// A file that version 0.1.0 wrote, or read.
pub fn stored(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "released", name].iter().collect()
}

/// Stopped when dropped, even by a failing test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, number: i32) {
        let _ =
            Command::new("sh").args(["-c", &format!("kill -{number} {}", self.0.id())]).status();
    }

    /// One line of what the kernel says of it.
    #[cfg(all(feature = "window", target_os = "linux"))]
    pub fn status(&self, name: &str) -> Option<String> {
        let lines = fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let value = lines.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
        Some(value.trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM, so that Xvfb removes its socket.
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            self.signal(15);
        }
        let _ = self.0.wait();
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// A folder that holds a small pair of maps, `h.png` and `c.png`, and a flight over them, `f.csv`.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        let hills = |x: u32, y: u32| {
            120.0 + 110.0 * (f64::from(x) * 0.098).sin() * (f64::from(y) * 0.147).cos()
        };
        image::GrayImage::from_fn(128, 128, |x, y| [hills(x, y) as u8].into())
            .save(sandbox.path("h.png"))
            .unwrap();
        let checks = |x: u32, y: u32| [(x * 2) as u8, (x * y % 97 + 100) as u8, hills(x, y) as u8];
        RgbImage::from_fn(128, 128, |x, y| checks(x, y).into())
            .save(sandbox.path("c.png"))
            .unwrap();
        sandbox.write("f.csv", "t,x,y,z,yaw,pitch,roll\n0,10,20,45,350,0,0\n1,30,10,50,10,-10,5\n");
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }

    /// The program with no display, and with arguments split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
            command.env_remove(variable);
        }
        command.env("XDG_DATA_HOME", self.path("data")).env("SDL_AUDIODRIVER", "dummy");
        command.env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    /// Standard output, of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> Vec<u8> {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        stdout
    }

    /// Standard error, of a run that must succeed.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> String {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&stderr).into_owned();
        assert!(status.success(), "{arguments}: {message}");
        message
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_slice(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Asserts a refusal that mentions `named`, and leaves no file behind.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, named: &str) {
        let files = self.file_count();
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(
            matches!(status.code(), Some(1 | 2)) && message.contains(named),
            "{arguments}: {status}: {message}"
        );
        assert_eq!((stdout.len(), self.file_count()), (0, files), "{arguments}");
    }
}

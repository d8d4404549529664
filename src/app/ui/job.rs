//! Work on another thread, so that the window never freezes.

use std::{
    io,
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};

/// A place for one piece of work. Work that is dropped runs on unseen.
pub struct Job<T>(Option<io::Result<JoinHandle<Result<T>>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self(Some(thread::Builder::new().spawn(work)))
    }

    /// Whether there is an outcome still to take.
    pub fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    /// Takes the outcome, if it is ready.
    pub fn poll(&mut self) -> Option<Result<T>> {
        self.0.as_ref()?.as_ref().map_or(true, JoinHandle::is_finished).then(|| self.wait())?
    }

    pub fn wait(&mut self) -> Option<Result<T>> {
        let outcome = self.0.take()?.map(JoinHandle::join);
        Some(outcome.map_or_else(
            |error| Err(error.into()),
            |ended| ended.unwrap_or_else(|_| Err(anyhow!("The work in the background failed"))),
        ))
    }
}

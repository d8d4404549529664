//! Threads that last from frame to frame and work beside the caller.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc, Mutex, PoisonError, RwLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// How long an idle thread stays awake. It bridges the gap between a frame's passes, since waking
/// a thread takes a good part of a frame.
const WAKEFUL: Duration = Duration::from_micros(300);

type Job<'a> = &'a (dyn Fn(usize) + Sync);
/// What the caller's thread does once, while the others work.
pub type Chore<'a> = &'a mut dyn FnMut();

#[derive(Default)]
struct Shared {
    /// Workers use the job only while they hold the read lock.
    job: RwLock<Option<Job<'static>>>,
    jobs_posted: AtomicUsize,
    panicked: AtomicBool,
    closed: AtomicBool,
}

/// Threads, each with its own `Scratch`.
pub struct Pool<Scratch> {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
    scratches: Vec<Mutex<Scratch>>,
}

impl<Scratch: Default + Send> Pool<Scratch> {
    /// `threads` counts the caller. If the system refuses a thread, the others do its fraction.
    pub fn new(threads: usize) -> Self {
        let shared = Arc::new(Shared::default());
        let spawn = |number| {
            let shared = Arc::clone(&shared);
            thread::Builder::new().spawn(move || shared.serve(number)).ok()
        };
        let workers: Vec<_> = (1..threads).map_while(spawn).collect();
        let scratches = (0..=workers.len()).map(|_| Mutex::default()).collect();
        Self { shared, workers, scratches }
    }

    pub fn threads(&self) -> usize {
        self.scratches.len()
    }

    pub fn scratches(&mut self) -> impl Iterator<Item = &mut Scratch> {
        self.scratches.iter_mut().map(|own| own.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Hands each item to whichever thread is free, and returns when all are done.
    pub fn for_each<Items: Iterator + Send>(
        &mut self,
        items: Items,
        work: impl Fn(&mut Scratch, Items::Item) + Sync,
    ) {
        self.for_each_beside(&mut || (), items, work);
    }

    /// As [`for_each`](Self::for_each), while the caller does a chore before it joins in.
    pub fn for_each_beside<Items: Iterator + Send>(
        &mut self,
        chore: Chore,
        items: Items,
        work: impl Fn(&mut Scratch, Items::Item) + Sync,
    ) {
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run(chore, &|number| {
            let mut scratch = self.scratches[number].lock().unwrap_or_else(PoisonError::into_inner);
            while let Some(item) = next() {
                work(&mut scratch, item);
            }
        });
    }

    #[allow(unsafe_code)]
    fn run(&self, chore: Chore, job: Job<'_>) {
        // Gain: a classic 640×480 frame on two threads takes 0.25 ms, against 0.29 to 0.31 ms with
        // `thread::scope`, which starts and allocates its threads anew.
        // SAFETY: only the lifetime changes. Workers reach the job under the read lock alone, and
        // `post(None)` takes the write lock before this function returns or resumes a panic, so no
        // use outlives the borrow.
        self.shared.post(Some(unsafe { std::mem::transmute::<Job<'_>, Job<'static>>(job) }));
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            self.shared.jobs_posted.fetch_add(1, Ordering::Release);
            self.workers.iter().for_each(|worker| worker.thread().unpark());
            chore();
            job(0);
        }));
        self.shared.post(None);
        if let Err(payload) = outcome {
            panic::resume_unwind(payload);
        }
        assert!(!self.shared.panicked.swap(false, Ordering::Relaxed), "a render thread panicked");
    }
}

impl Shared {
    /// Replaces the job, once no worker is inside it.
    fn post(&self, job: Option<Job<'static>>) {
        let slot = poll(|| self.job.try_write().ok());
        *slot.unwrap_or_else(|| self.job.write().unwrap_or_else(PoisonError::into_inner)) = job;
    }

    fn serve(&self, number: usize) {
        let mut jobs_seen = 0;
        while !self.closed.load(Ordering::Acquire) {
            let news =
                || Some(self.jobs_posted.load(Ordering::Acquire)).filter(|&n| n != jobs_seen);
            let Some(jobs_posted) = poll(news) else {
                thread::park();
                continue;
            };
            jobs_seen = jobs_posted;
            let slot = self.job.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(job) = *slot
                && panic::catch_unwind(AssertUnwindSafe(|| job(number))).is_err()
            {
                self.panicked.store(true, Ordering::Relaxed);
            }
        }
    }
}

/// Tries until it works or [`WAKEFUL`] has passed.
fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < WAKEFUL => thread::yield_now(),
            outcome => return outcome,
        }
    }
}

impl<Scratch> Drop for Pool<Scratch> {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::Release);
        for worker in self.workers.drain(..) {
            worker.thread().unpark();
            // Workers catch their jobs' panics, so there is nothing to report.
            let _ = worker.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_others_work_while_the_caller_does_its_chore() {
        let done = AtomicUsize::new(0);
        let mut wait = || {
            while done.load(Ordering::Acquire) < 10 {
                thread::yield_now();
            }
        };
        Pool::<()>::new(2)
            .for_each_beside(&mut wait, 0..10, |(), _| _ = done.fetch_add(1, Ordering::Release));
        assert_eq!(done.into_inner(), 10);
    }

    #[test]
    fn every_item_is_done_once_even_after_a_panic() {
        let mut pool = Pool::<()>::new(4);
        let failing = AssertUnwindSafe(|| pool.for_each(0..100, |(), item| assert_ne!(item, 50)));
        assert!(panic::catch_unwind(failing).is_err());

        let mut counts = [0; 100];
        (0..50).for_each(|_| pool.for_each(counts.iter_mut(), |(), count| *count += 1));
        assert_eq!(counts, [50; 100]);
    }
}

//! Putting off Ctrl-C for a moment, so that clingo is gone and the terminal clean before this process ends.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

pub struct Interrupts {
    act_at_once: Arc<AtomicBool>,
    /// The signal that was put off, or 0.
    pending: Arc<AtomicUsize>,
}

impl Interrupts {
    pub fn catch() -> io::Result<Self> {
        let interrupts = Self { act_at_once: Arc::new(true.into()), pending: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, interrupts.pending.clone(), signal as usize)?;
            flag::register_conditional_default(signal, interrupts.act_at_once.clone())?;
        }
        Ok(interrupts)
    }

    /// Does `work`, which should end soon after a signal is [pending](Self::pending), and then obeys that signal.
    pub fn after<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.act_at_once.store(false, SeqCst);
        let result = work();
        self.act_at_once.store(true, SeqCst);
        if self.pending() {
            low_level::emulate_default_handler(self.pending.load(SeqCst) as i32)?;
        }
        Ok(result)
    }

    pub fn pending(&self) -> bool {
        self.pending.load(SeqCst) != 0
    }
}

//! A run of clingo that obeys signals and shows its progress.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use safari_rush_asp::{Clingo, Error, Supervisor, Watch};

use crate::signals::Signals;

pub struct Supervised {
    clingo: Clingo,
    signals: Signals,
}

impl Supervised {
    pub fn new(clingo: Clingo) -> std::io::Result<Self> {
        Ok(Self { clingo, signals: Signals::catch()? })
    }
}

impl Supervisor for Supervised {
    /// Shows the horizon if stderr is a terminal.
    fn run<T>(
        &self,
        must_end: impl Fn(u32) -> bool,
        run: impl FnOnce(&Clingo, Watch) -> Result<ControlFlow<(), T>, Error>,
    ) -> Result<Option<T>, Error> {
        let should_end = |horizon| self.signals.must_end() || must_end(horizon);
        if should_end(0) {
            return Ok(None);
        }
        let result = self.signals.after(|| {
            let style = ProgressStyle::with_template("{spinner} clingo {prefix}: horizon {pos}, {elapsed}");
            let progress = ProgressBar::no_length().with_style(style.expect("a valid template"));
            progress.set_prefix(self.clingo.version().to_owned());
            let result = run(&self.clingo, &mut |running| {
                progress.set_position(running.horizon.into());
                self.signals.stop_if_asked(running);
                if should_end(running.horizon) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            progress.finish_and_clear();
            result
        });
        Ok(result??.continue_value())
    }
}

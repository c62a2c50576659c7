//! A child process that cannot outlive us, and neither can what it starts.

use std::io::{self, PipeReader, PipeWriter};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How long a program has to end once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Process {
    child: Child,
    /// Leads the child's process group.
    keeper: Option<Child>,
}

impl Process {
    pub fn spawn(mut command: Command, input: PipeReader, output: PipeWriter) -> io::Result<Self> {
        let mut keeper = group::keep(&mut command);
        let child = command.stdin(input).stdout(output).spawn().inspect_err(|_| release(&mut keeper))?;
        Ok(Self { child, keeper })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Whether the system has stopped it for using the terminal from the background.
    pub fn wants_terminal(&self) -> bool {
        group::wants_terminal(&self.child)
    }

    pub fn kill(&mut self) {
        if let Some(keeper) = &self.keeper {
            group::kill(keeper);
        }
        release(&mut self.keeper);
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Waiting closes the keeper's input, which ends it.
fn release(keeper: &mut Option<Child>) {
    if let Some(mut keeper) = keeper.take() {
        keeper.wait().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let started = Instant::now();
        while self.exit_status().is_none() && started.elapsed() < GRACE {
            std::thread::sleep(Duration::from_micros(200) + started.elapsed() / 8);
        }
        self.kill();
    }
}

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    /// Starts a process group for `command`. Its leader waits for its input to close, which happens
    /// however we end, SIGKILL included, and then kills the group. No text of the user's reaches it.
    pub fn keep(command: &mut Command) -> Option<Child> {
        let keeper = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM TTIN TTOU; read -r line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        command.process_group(Pid::from_child(&keeper).as_raw_pid());
        Some(keeper)
    }

    /// The signal goes to the whole group, so this holds too when it is the child's child that asks.
    pub fn wants_terminal(child: &Child) -> bool {
        let peek = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(child)), peek).ok().flatten();
        let signal = status.and_then(|status| status.stopping_signal());
        [Signal::TTIN, Signal::TTOU].iter().any(|stop| signal == Some(stop.as_raw()))
    }

    pub fn kill(keeper: &Child) {
        kill_process_group(Pid::from_child(keeper), Signal::KILL).ok();
    }
}

#[cfg(not(unix))]
mod group {
    use std::process::{Child, Command};

    pub fn keep(_command: &mut Command) -> Option<Child> {
        None
    }

    pub fn wants_terminal(_child: &Child) -> bool {
        false
    }

    pub fn kill(_keeper: &Child) {}
}

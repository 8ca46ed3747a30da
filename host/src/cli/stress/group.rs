//! A program and all that it starts, which die together and do not outlive us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// Dropping it kills the processes.
pub(super) struct Group {
    leader: Box<dyn ChildWrapper>,
    guard: Option<Child>,
    /// The leader has been waited for, so its id may by now be another process's.
    is_reaped: bool,
}

impl Group {
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let leader = command.spawn()?;
        Ok(Self {
            guard: start_guard(leader.id()),
            leader,
            is_reaped: false,
        })
    }

    /// The leader's standard output and error, which must have been piped.
    pub fn take_pipes(&mut self) -> (ChildStdout, ChildStderr) {
        let pipes = self.leader.stdout().take().zip(self.leader.stderr().take());
        pipes.expect("both are piped")
    }

    /// Whether the leader has ended. It is not reaped, since the group goes by its id.
    #[cfg(unix)]
    pub fn has_ended(&mut self) -> io::Result<bool> {
        use rustix::process::{Pid, WaitId, WaitIdOptions as Options, waitid};

        let leader = Pid::from_raw(self.leader.id() as i32).expect("a process has an id");
        let options = Options::EXITED | Options::NOHANG | Options::NOWAIT;
        Ok(waitid(WaitId::Pid(leader), options)?.is_some())
    }

    #[cfg(windows)]
    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.leader.inner_mut().try_wait()?.is_some())
    }

    /// Kills what still runs, and says how the leader ended.
    pub fn end(&mut self) -> io::Result<ExitStatus> {
        if !self.is_reaped {
            // Each of these fails only if there is nothing left for it to do. The second is for a
            // leader that has moved to another group.
            let _ = self.leader.start_kill();
            let _ = self.leader.inner_mut().start_kill();
            let _ = self.guard.as_mut().map(Child::wait);
            self.is_reaped = true;
        }
        self.leader.inner_mut().wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Adds to the `group` a shell that kills it when a pipe from us closes. That covers the deaths that
/// no handler of ours sees: by `SIGKILL` or a fault, or as the guest of another program.
#[cfg(unix)]
fn start_guard(group: u32) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read never; kill -s KILL 0"]).env_clear();
    shell
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    shell.process_group(group as i32).spawn().ok()
}

/// The program shares our console, so it gets Ctrl-C too.
#[cfg(windows)]
fn start_guard(_: u32) -> Option<Child> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn a_leader_that_has_ended_keeps_its_id_until_the_kill() {
        let mut group = Group::start(Command::new("true")).unwrap();
        let entry = format!("/proc/{}", group.leader.id());
        while !group.has_ended().unwrap() {
            std::thread::yield_now();
        }
        assert!(Path::new(&entry).exists());
        assert!(group.end().unwrap().success() && !Path::new(&entry).exists());
    }
}

//! Ends a program together with every process that it started, such as the bot behind a shell script.

use std::io;

use tokio::process::Command;

/// The group's processes are killed when this is dropped, or when the referee ends in any way.
pub struct ProcessGroup {
    #[cfg(unix)]
    _guard: tokio::process::Child,
}

impl ProcessGroup {
    /// Makes a new group, and has `command` start in it.
    ///
    /// A referee that is killed runs no more code, so the killing is left to a shell in the group,
    /// which waits for its standard input to close. It ignores the signals that a script may send
    /// to its own group.
    #[cfg(unix)]
    pub fn around(command: &mut Command) -> io::Result<Self> {
        use std::process::Stdio;

        let guard = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(guard.id().expect("it has not been waited for").cast_signed());
        Ok(Self { _guard: guard })
    }

    /// Other systems have no process groups, so only the program itself is ended.
    #[cfg(not(unix))]
    pub fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self {})
    }
}

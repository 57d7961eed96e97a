//! A command that runs beside others, and whose output is printed in one piece when it is waited for.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell};

pub struct Background {
    command_line: String,
    child: Child,
    output: PathBuf,
}

impl Background {
    /// Its output can be followed in `target/NAME.log`.
    pub fn start(sh: &Shell, name: &str, command: Cmd) -> Result<Self> {
        let command_line = command.to_string();
        eprintln!("$ {command_line} > target/{name}.log &");
        let output = sh.create_dir("target")?.join(name).with_extension("log");
        let file = File::create(&output)?;
        let mut command = Command::from(command);
        command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file);
        let child = command.spawn().with_context(|| format!("cannot run `{command_line}`"))?;
        Ok(Self { command_line, child, output })
    }

    pub fn wait(mut self) -> Result<()> {
        eprintln!("Waiting for `{}`", self.command_line);
        let status = self.child.wait()?;
        io::stdout().write_all(&fs::read(&self.output)?)?;
        ensure!(status.success(), "`{}` failed ({status})", self.command_line);
        Ok(())
    }
}

impl Drop for Background {
    /// Something else has failed, so the result is no longer wanted.
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

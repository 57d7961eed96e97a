//! Where rows wait on disk, until all the logs have been read and it is known which of them count.
//!
//! So each log is read once, and its rows are of the very bytes that were verified.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
    sync::Mutex,
};

/// A file with no name, which the system removes however the command ends.
pub struct Spool(Mutex<File>);

/// Where some bytes lie in a [`Spool`].
#[derive(Clone, Copy)]
pub struct Span {
    start: u64,
    length: usize,
}

impl Spool {
    /// On the disk that has, or will have, `folder`. The system's temporary folder may be in memory.
    pub fn near(folder: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(folder)?;
        let existing = folder.ancestors().find(|above| above.exists()).unwrap_or(&folder);
        Ok(Self(Mutex::new(tempfile::tempfile_in(existing)?)))
    }

    pub fn store(&self, bytes: &[u8]) -> io::Result<Span> {
        let mut file = self.0.lock().expect("no holder panics");
        let start = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        Ok(Span { start, length: bytes.len() })
    }

    pub fn load(&self, Span { start, length }: Span) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        let mut file = self.0.lock().expect("no holder panics");
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

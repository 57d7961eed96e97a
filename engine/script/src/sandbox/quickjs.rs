//! QuickJS's own interface, over any runtime. Nothing is ever freed, since the whole memory is put
//! back before the next call.

use super::runtime::{Function, Global, Runtime, Trap};
use crate::limits;

const PAGE_BYTES: usize = 1 << 16;
/// The stack lies below this address, and grows down. All that lasts between calls lies above.
const STACK_TOP: usize = 1 << 20;
const FIRST_PAGES: i32 = 18;
/// What is kept back of the stack, and added to the memory, for finding a line after a trap.
const RESERVE_BYTES: i32 = 128 << 10;
const RESERVE_PAGES: i32 = 16;
const RESERVE_WORK: i32 = 3_000_000;
const RESERVE_DEPTH: i32 = 64;
/// A call gets this beyond its limit. In that time the engine tries to stop it, and so learns its line.
const GRACE_WORK: i32 = 2_000_000;

/// Eval, RegExp, JSON, Proxy, Map and Set, typed arrays, promises and BigInt. That leaves out `Date`,
/// `performance`, and `WeakRef`, which would show when garbage is collected.
const BUILT_INS: i32 = 0b1_1111_1110;
const AS_MODULE: i32 = 1;
const FULFILLED: i32 = 1;
const REJECTED: i32 = 2;

/// The address of a JavaScript value.
#[derive(Clone, Copy)]
pub struct Handle(i32);

/// Why JavaScript gave no value.
pub enum Stop {
    Threw(Handle),
    /// The module awaits something that will never come.
    Stalled,
    /// A counter ran out, or else the host did, or the engine broke.
    Trapped,
}

impl From<Trap> for Stop {
    fn from(_: Trap) -> Self {
        Self::Trapped
    }
}

/// Which counter has run out.
pub enum Exhausted {
    Work,
    Stack,
    Memory,
}

/// All of the engine's memory that a call may read.
pub type Snapshot = Vec<u8>;

pub struct QuickJs<'a>(pub &'a mut dyn Runtime);

impl QuickJs<'_> {
    /// Starts the engine, in a runtime that has not been used.
    pub fn start(&mut self) -> Result<(), Stop> {
        self.reset_counters();
        self.0.call(Function::Initialize, &[])?;
        self.0.call(Function::Start, &[BUILT_INS])?;
        // A script could catch the error of QuickJS's own limit.
        self.0.call(Function::SetStackSize, &[0])?;
        self.0.call(Function::AllowInterrupts, &[1])?;
        Ok(())
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, Trap> {
        let end = self.0.get(Global::Pages) as usize * PAGE_BYTES;
        self.0.read(STACK_TOP, end - STACK_TOP)
    }

    pub fn restore(&mut self, bytes: &Snapshot, work: u32) -> Result<(), Trap> {
        self.reset_counters();
        let pages = ((STACK_TOP + bytes.len()) / PAGE_BYTES) as i32;
        self.0.call(Function::Grow, &[pages - FIRST_PAGES])?;
        self.0.set(Global::Work, work as i32 + GRACE_WORK);
        self.0.write(STACK_TOP, bytes)
    }

    fn reset_counters(&mut self) {
        let pages_max = (limits::MEMORY_BYTES as usize / PAGE_BYTES) as i32;
        self.0.set(Global::Work, i32::MAX);
        self.0.set(Global::Depth, limits::DEPTH as i32);
        self.0.set(Global::Pages, FIRST_PAGES);
        self.0.set(Global::SparePages, pages_max - FIRST_PAGES);
        self.0.set(Global::StackPointer, STACK_TOP as i32);
        self.0.set(Global::StackFloor, RESERVE_BYTES);
    }

    pub fn work_left(&mut self) -> u32 {
        (self.0.get(Global::Work).max(GRACE_WORK) - GRACE_WORK) as u32
    }

    pub fn exhausted(&mut self) -> Option<Exhausted> {
        if self.0.get(Global::Work) < GRACE_WORK {
            Some(Exhausted::Work)
        } else if self.0.get(Global::SparePages) < 0 {
            Some(Exhausted::Memory)
        } else {
            let is_too_deep =
                self.0.get(Global::Depth) < 0 || self.0.get(Global::StackPointer) < RESERVE_BYTES;
            is_too_deep.then_some(Exhausted::Stack)
        }
    }

    /// Allows a little more of everything, to ask where the script was.
    pub fn use_reserves(&mut self) {
        self.0.set(Global::Work, RESERVE_WORK);
        self.0.set(Global::Depth, RESERVE_DEPTH);
        self.0.set(Global::SparePages, RESERVE_PAGES);
        self.0.set(Global::StackFloor, 0);
    }

    /// After a trap the script's frames are still on the stack, so a new error has their lines.
    pub fn new_error(&mut self) -> Result<Handle, Stop> {
        self.value(Function::NewError, &[])
    }

    /// Gives a module's exports.
    pub fn evaluate(&mut self, name: &str, source: &str) -> Result<Handle, Stop> {
        let (text, name) = (self.copy(source.as_bytes())?, self.copy(name.as_bytes())?);
        let Handle(promise) =
            self.value(Function::Evaluate, &[text, source.len() as i32, name, AS_MODULE])?;
        while self.0.call(Function::RunJob, &[])? > 0 {}
        match self.0.call(Function::PromiseState, &[promise])? {
            FULFILLED => self.value(Function::PromiseResult, &[promise]),
            REJECTED => Err(Stop::Threw(self.value(Function::PromiseResult, &[promise])?)),
            _ => Err(Stop::Stalled),
        }
    }

    pub fn member(&mut self, Handle(object): Handle, name: &str) -> Result<Handle, Stop> {
        let name = self.copy(name.as_bytes())?;
        self.value(Function::Member, &[object, name])
    }

    /// The function that calls the runtime's [`Dice`](super::runtime::Dice).
    pub fn dice_function(&mut self) -> Result<Handle, Stop> {
        let name = "below";
        let address = self.copy(name.as_bytes())?;
        self.value(Function::NewCallback, &[address, name.len() as i32, 1])
    }

    pub fn string(&mut self, text: &str) -> Result<Handle, Stop> {
        let address = self.copy(text.as_bytes())?;
        self.value(Function::NewString, &[address, text.len() as i32])
    }

    pub fn call(&mut self, Handle(function): Handle, arguments: &[Handle]) -> Result<Handle, Stop> {
        let list = Vec::from_iter(arguments.iter().flat_map(|argument| argument.0.to_le_bytes()));
        let list = self.copy(&list)?;
        self.value(Function::Call, &[function, function, arguments.len() as i32, list])
    }

    /// `None` if it takes more than `bytes_max`.
    pub fn text(
        &mut self,
        Handle(string): Handle,
        bytes_max: usize,
    ) -> Result<Option<String>, Stop> {
        let room = self.copy(&[0; 4])?;
        let address = self.0.call(Function::ToText, &[string, room])?;
        let length = self.0.read(room as usize, 4)?.try_into().map_err(|_| Trap)?;
        let length = u32::from_le_bytes(length) as usize;
        let bytes = (length <= bytes_max).then(|| self.0.read(address as usize, length));
        Ok(bytes.transpose()?.map(|bytes| String::from_utf8_lossy(&bytes).into()))
    }

    /// Puts bytes into the engine's memory, with a zero after them.
    fn copy(&mut self, bytes: &[u8]) -> Result<i32, Trap> {
        let address = self.0.call(Function::Allocate, &[bytes.len() as i32 + 1])?;
        self.0.write(address as usize, bytes)?;
        self.0.write(address as usize + bytes.len(), &[0])?;
        Ok(address)
    }

    fn value(&mut self, function: Function, arguments: &[i32]) -> Result<Handle, Stop> {
        let value = self.0.call(function, arguments)?;
        match self.0.call(Function::IsException, &[value])? {
            // A promise can swallow the error that was to stop the script.
            0 if self.exhausted().is_some() => Err(Stop::Trapped),
            0 => Ok(Handle(value)),
            _ => Err(Stop::Threw(Handle(self.0.call(Function::TakeException, &[])?))),
        }
    }
}

//! The little that the sandbox needs of whatever runs wasm.

use gyoji_core::Stream;

/// The exported functions, each of which takes and gives 32-bit integers.
#[derive(Clone, Copy)]
pub enum Function {
    Initialize,
    Grow,
    Allocate,
    Start,
    SetStackSize,
    AllowInterrupts,
    Evaluate,
    RunJob,
    PromiseState,
    PromiseResult,
    IsException,
    TakeException,
    NewError,
    NewString,
    NewCallback,
    Member,
    Call,
    ToText,
}

impl Function {
    /// In the order of the variants.
    pub const NAMES: [&str; 18] = [
        "_initialize",
        "grow",
        "wasm_malloc",
        "qjs_init2",
        "qjs_set_max_stack_size",
        "qjs_set_interrupt_handler",
        "qjs_eval",
        "qjs_execute_pending_job",
        "qjs_promise_state",
        "qjs_promise_result",
        "qjs_is_exception",
        "qjs_get_exception",
        "qjs_new_error",
        "qjs_new_string",
        "qjs_new_host_function",
        "qjs_get_prop_string",
        "qjs_call",
        "qjs_get_string_len",
    ];
}

/// The exported globals. `xtask/src/quickjs/meter.rs` says what each counts.
#[derive(Clone, Copy)]
pub enum Global {
    Work,
    Depth,
    SparePages,
    Pages,
    StackFloor,
    StackPointer,
}

impl Global {
    /// In the order of the variants.
    pub const NAMES: [&str; 6] =
        ["work", "depth", "spare_pages", "pages", "stack_floor", "__stack_pointer"];
}

/// The wasm stopped in the middle of a call, or the memory does not reach that far.
pub struct Trap;

/// What answers the engine's one import.
#[derive(Default)]
pub struct Dice {
    pub stream: Option<Stream>,
    pub was_used: bool,
}

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.was_used = true;
        self.stream.as_mut().map_or(0, |stream| stream.below(bound.max(1)))
    }
}

/// One instance of `quickjs.wasm`.
pub trait Runtime {
    /// Gives 0 for a function that has no result.
    fn call(&mut self, function: Function, arguments: &[i32]) -> Result<i32, Trap>;

    fn get(&mut self, global: Global) -> i32;

    fn set(&mut self, global: Global, value: i32);

    fn read(&mut self, address: usize, length: usize) -> Result<Vec<u8>, Trap>;

    fn write(&mut self, address: usize, bytes: &[u8]) -> Result<(), Trap>;

    /// Gives the dice that it had.
    fn swap_dice(&mut self, dice: Dice) -> Dice;
}

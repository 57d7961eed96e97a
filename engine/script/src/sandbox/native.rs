//! Runs the engine outside a browser: on wasmi, an interpreter, and with the feature `compiler` also
//! on Wasmtime. The two libraries have nearly the same interface, so one macro serves both.

use std::{cell::RefCell, sync::LazyLock};

use super::runtime::{Dice, Function, Global, Runtime, Trap};

/// QuickJS, as `cargo xtask quickjs` made it.
pub const QUICKJS: &[u8] = include_bytes!("quickjs.wasm");

const IS_SOUND: &str = "the engine's wasm is pinned, and has this";

macro_rules! runtime {
    ($name:ident, $library:ident, $instantiate:ident) => {
        struct $name {
            store: $library::Store<Dice>,
            memory: $library::Memory,
            /// Each with the number of its results.
            functions: Vec<($library::Func, usize)>,
            globals: Vec<$library::Global>,
        }

        impl $name {
            /// `None` if the system has no memory for it.
            fn new(module: &$library::Module) -> Option<Self> {
                let mut store = $library::Store::new(module.engine(), Dice::default());
                let mut linker = $library::Linker::new(module.engine());
                let below = |mut caller: $library::Caller<'_, Dice>, bound: u32| {
                    caller.data_mut().below(bound)
                };
                linker.func_wrap("gyoji", "below", below).expect(IS_SOUND);
                let instance = linker.$instantiate(&mut store, module).ok()?;
                let functions = Function::NAMES.map(|name| {
                    let function = instance.get_func(&mut store, name).expect(IS_SOUND);
                    (function, function.ty(&store).results().len())
                });
                let globals = Global::NAMES
                    .map(|name| instance.get_global(&mut store, name).expect(IS_SOUND));
                let memory = instance.get_memory(&mut store, "memory").expect(IS_SOUND);
                Some(Self { store, memory, functions: functions.into(), globals: globals.into() })
            }
        }

        impl Runtime for $name {
            fn call(&mut self, function: Function, arguments: &[i32]) -> Result<i32, Trap> {
                let (function, results) = self.functions[function as usize];
                let arguments = Vec::from_iter(arguments.iter().copied().map($library::Val::I32));
                let mut result = [$library::Val::I32(0)];
                let called = function.call(&mut self.store, &arguments, &mut result[..results]);
                called.ok().and_then(|()| result[0].i32()).ok_or(Trap)
            }

            fn get(&mut self, global: Global) -> i32 {
                self.globals[global as usize].get(&mut self.store).i32().expect(IS_SOUND)
            }

            fn set(&mut self, global: Global, value: i32) {
                let value = $library::Val::I32(value);
                self.globals[global as usize].set(&mut self.store, value).expect(IS_SOUND);
            }

            fn read(&mut self, address: usize, length: usize) -> Result<Vec<u8>, Trap> {
                let rest = self.memory.data(&self.store).get(address..);
                rest.and_then(|rest| rest.get(..length)).map(Vec::from).ok_or(Trap)
            }

            fn write(&mut self, address: usize, bytes: &[u8]) -> Result<(), Trap> {
                self.memory.write(&mut self.store, address, bytes).map_err(|_| Trap)
            }

            fn swap_dice(&mut self, dice: Dice) -> Dice {
                std::mem::replace(self.store.data_mut(), dice)
            }
        }
    };
}

runtime!(Interpreted, wasmi, instantiate_and_start);

static INTERPRETED: LazyLock<wasmi::Module> = LazyLock::new(|| {
    let mut config = wasmi::Config::default();
    // The engine's own count of its depth must run out first.
    config.set_max_recursion_depth(1 << 16).set_max_stack_height(64 << 20);
    config.compilation_mode(wasmi::CompilationMode::Lazy);
    wasmi::Module::new(&wasmi::Engine::new(&config), QUICKJS).expect(IS_SOUND)
});

/// Lends this thread's instance, which holds nothing from one call to the next.
pub fn with_runtime<T>(work: impl FnOnce(&mut dyn Runtime) -> T) -> Option<T> {
    thread_local!(static OWN: RefCell<Option<Interpreted>> = Interpreted::new(&INTERPRETED).into());
    #[cfg(feature = "compiler")]
    if let Some(module) = compiler::module() {
        return compiler::with_runtime(module, work);
    }
    OWN.with_borrow_mut(|own| own.as_mut().map(|own| work(own)))
}

/// Compiling takes seconds, which one log does not repay. So a process interprets its first calls,
/// and goes on doing so while one thread compiles.
#[cfg(feature = "compiler")]
mod compiler {
    use std::sync::{
        OnceLock,
        atomic::{AtomicU32, Ordering},
    };

    use super::*;

    const CALLS_BEFORE_COMPILING: u32 = 5_000;

    runtime!(Compiled, wasmtime, instantiate);

    pub fn module() -> Option<&'static wasmtime::Module> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        static COMPILED: OnceLock<Option<wasmtime::Module>> = OnceLock::new();
        if COMPILED.get().is_none()
            && CALLS.fetch_add(1, Ordering::Relaxed) == CALLS_BEFORE_COMPILING
        {
            COMPILED.get_or_init(compile);
        }
        COMPILED.get()?.as_ref()
    }

    fn compile() -> Option<wasmtime::Module> {
        let mut config = wasmtime::Config::new();
        config.max_wasm_stack(1 << 20);
        wasmtime::Module::new(&wasmtime::Engine::new(&config).ok()?, QUICKJS).ok()
    }

    pub fn with_runtime<T>(
        module: &wasmtime::Module,
        work: impl FnOnce(&mut dyn Runtime) -> T,
    ) -> Option<T> {
        thread_local!(static OWN: RefCell<Option<Compiled>> = const { RefCell::new(None) });
        OWN.with_borrow_mut(|own| {
            *own = own.take().or_else(|| Compiled::new(module));
            own.as_mut().map(|own| work(own))
        })
    }
}

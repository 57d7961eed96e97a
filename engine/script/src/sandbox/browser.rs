//! Runs the engine on a browser's or Node's own WebAssembly.

use std::cell::RefCell;

use js_sys::{Array, Object, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;

use super::runtime::{Dice, Function, Global, Runtime, Trap};

thread_local! {
    static INSTALLED: RefCell<Option<Instance>> = const { RefCell::new(None) };
    static DICE: RefCell<Dice> = RefCell::default();
}

struct Instance {
    memory: WebAssembly::Memory,
    functions: [js_sys::Function; Function::NAMES.len()],
    globals: [WebAssembly::Global; Global::NAMES.len()],
}

/// Takes `quickjs.wasm`, compiled. Until then no script runs, and its log is unreadable. A call can
/// take seconds, so a page does this in a worker.
pub fn install(quickjs: &WebAssembly::Module) -> Result<(), JsValue> {
    let below =
        Closure::<dyn Fn(u32) -> u32>::new(|bound| DICE.with_borrow_mut(|dice| dice.below(bound)));
    let (imports, own) = (Object::new(), Object::new());
    Reflect::set(&own, &"below".into(), &below.into_js_value())?;
    Reflect::set(&imports, &"gyoji".into(), &own)?;
    let exports = WebAssembly::Instance::new(quickjs, &imports)?.exports();
    let export = |name: &str| Reflect::get(&exports, &name.into()).unwrap_or_default();
    INSTALLED.set(Some(Instance {
        memory: export("memory").dyn_into()?,
        functions: Function::NAMES.map(|name| export(name).unchecked_into()),
        globals: Global::NAMES.map(|name| export(name).unchecked_into()),
    }));
    Ok(())
}

pub fn with_runtime<T>(work: impl FnOnce(&mut dyn Runtime) -> T) -> Option<T> {
    INSTALLED.with_borrow_mut(|own| own.as_mut().map(|own| work(own)))
}

impl Instance {
    fn bytes(&self, address: usize, length: usize) -> Result<Uint8Array, Trap> {
        let all = Uint8Array::new(&self.memory.buffer());
        let end = address.checked_add(length).filter(|&end| end <= all.length() as usize);
        Ok(all.subarray(address as u32, end.ok_or(Trap)? as u32))
    }
}

impl Runtime for Instance {
    fn call(&mut self, function: Function, arguments: &[i32]) -> Result<i32, Trap> {
        let arguments = Array::from_iter(arguments.iter().copied().map(JsValue::from));
        let result = self.functions[function as usize].apply(&JsValue::UNDEFINED, &arguments);
        Ok(result.map_err(|_| Trap)?.as_f64().unwrap_or(0.0) as i32)
    }

    fn get(&mut self, global: Global) -> i32 {
        self.globals[global as usize].value().as_f64().unwrap_or(0.0) as i32
    }

    fn set(&mut self, global: Global, value: i32) {
        self.globals[global as usize].set_value(&value.into());
    }

    fn read(&mut self, address: usize, length: usize) -> Result<Vec<u8>, Trap> {
        Ok(self.bytes(address, length)?.to_vec())
    }

    fn write(&mut self, address: usize, bytes: &[u8]) -> Result<(), Trap> {
        self.bytes(address, bytes.len()).map(|room| room.copy_from(bytes))
    }

    fn swap_dice(&mut self, dice: Dice) -> Dice {
        DICE.replace(dice)
    }
}

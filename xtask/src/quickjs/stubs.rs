//! Answers each of the engine's imports within the wasm, so that no host can answer differently.
//! The one import that is left is `gyoji.below`, the game's dice.

use anyhow::Result;
use walrus::{
    GlobalId, ImportKind, Module, ValType,
    ir::{BinaryOp, LoadKind, MemArg, StoreKind, UnaryOp},
};

/// WASI's error for a file that is not open.
const BAD_FILE: i32 = 8;
/// With less work left than this, QuickJS is asked to stop, since it then knows the script's line.
const GRACE_WORK: i32 = 2_000_000;
const UNALIGNED: MemArg = MemArg { align: 1, offset: 0 };

pub fn replace_imports(module: &mut Module, work: GlobalId) -> Result<()> {
    let imports = Vec::from_iter(module.imports.iter().filter_map(|import| match import.kind {
        ImportKind::Function(function) => Some((import.name.clone(), function)),
        _ => None,
    }));
    let memory = module.get_memory_id()?;
    let to_number = module.exports.get_func("qjs_get_float64")?;
    let new_number = module.exports.get_func("qjs_new_number")?;
    let below = module.types.add(&[ValType::I32], &[ValType::I32]);
    let (below, _) = module.add_import_func("gyoji", "below", below);
    for (name, function) in imports {
        module.replace_imported_func(function, |(body, arguments)| {
            match name.as_str() {
                // The harness makes one host function, whose one argument is the bound.
                "host_call" => body
                    .local_get(arguments[4])
                    .load(memory, LoadKind::I32 { atomic: false }, UNALIGNED)
                    .call(to_number)
                    .unop(UnaryOp::I32TruncUSatF64)
                    .call(below)
                    .unop(UnaryOp::F64ConvertUI32)
                    .call(new_number),
                "clock_time_get" => body
                    .local_get(arguments[2])
                    .i64_const(0)
                    .store(memory, StoreKind::I64 { atomic: false }, UNALIGNED)
                    .i32_const(0),
                "random_get" => body
                    .local_get(arguments[0])
                    .i32_const(0)
                    .local_get(arguments[1])
                    .memory_fill(memory)
                    .i32_const(0),
                "host_interrupt" => {
                    body.global_get(work).i32_const(GRACE_WORK).binop(BinaryOp::I32LtS)
                }
                "host_promise_rejection" => body,
                name => body.i32_const(if name.starts_with("fd_") { BAD_FILE } else { 0 }),
            };
        })?;
    }
    Ok(())
}

//! Adds the counting of work, stack and memory to the engine's own code. Every host then stops a
//! script at the same instruction, with a trap, which the script cannot catch.
//!
//! The counters are exported globals, which `engine/script/src/sandbox` sets before each call.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use walrus::{
    ConstExpr, ExportItem, FunctionBuilder, FunctionId, GlobalId, InstrSeqBuilder, LocalFunction,
    LocalId, MemoryId, Module, ValType,
    ir::{self, BinaryOp, Instr, InstrSeqId, UnaryOp, Value},
};

/// 64 MiB, and 1 MiB more in which to find the script's line once it has used those.
const PAGES_MAX: u64 = 1040;
const PAGE_BITS: i32 = 16;
/// Copying or filling 32 bytes is one unit of work.
const BYTES_PER_UNIT_BITS: i32 = 5;

pub struct Meter {
    memory: MemoryId,
    stack_pointer: GlobalId,
    /// Each of these three is what is left, and the trap comes when one falls below zero.
    pub work: GlobalId,
    depth: GlobalId,
    spare_pages: GlobalId,
    stack_floor: GlobalId,
    /// The size of the memory as the engine sees it. A real memory cannot shrink between calls.
    pages: GlobalId,
    integer: LocalId,
    length: LocalId,
    single: LocalId,
    double: LocalId,
}

impl Meter {
    pub fn new(module: &mut Module) -> Result<Self> {
        let memory = module.get_memory_id()?;
        module.memories.get_mut(memory).maximum = Some(PAGES_MAX);
        let stack_pointer = module.exports.iter().find_map(|export| match export.item {
            ExportItem::Global(global) if export.name == "__stack_pointer" => Some(global),
            _ => None,
        });
        let [work, depth, spare_pages, stack_floor, pages] =
            ["work", "depth", "spare_pages", "stack_floor", "pages"].map(|name| {
                let zero = ConstExpr::Value(Value::I32(0));
                let global = module.globals.add_local(ValType::I32, true, false, zero);
                module.exports.add(name, global);
                global
            });
        Ok(Self {
            memory,
            stack_pointer: stack_pointer.context("the engine exports no stack pointer")?,
            work,
            depth,
            spare_pages,
            stack_floor,
            pages,
            integer: module.locals.add(ValType::I32),
            length: module.locals.add(ValType::I32),
            single: module.locals.add(ValType::F32),
            double: module.locals.add(ValType::F64),
        })
    }

    pub fn add_to(&self, module: &mut Module) {
        let recursive = recursive_calls(module);
        let grow = self.add_grow(module);
        for (id, function) in module.funcs.iter_local_mut().filter(|(id, _)| *id != grow) {
            self.rewrite(function, grow, |callee| recursive.contains(&(id, callee)));
        }
    }

    fn rewrite(
        &self,
        function: &mut LocalFunction,
        grow: FunctionId,
        may_recurse: impl Fn(FunctionId) -> bool,
    ) {
        let Contents { blocks, loops, .. } = Contents::of(function);
        for id in blocks {
            let code = &mut function.builder_mut().instr_seq(id);
            let original = std::mem::take(code.instrs_mut());
            if loops.contains(&id) {
                self.spend_one(code, self.work);
            }
            for (instruction, _) in original {
                match &instruction {
                    Instr::Call(call) if may_recurse(call.func) => self.nested(code, instruction),
                    Instr::CallIndirect(_) => self.nested(code, instruction),
                    Instr::MemorySize(_) => _ = code.global_get(self.pages),
                    Instr::MemoryGrow(_) => _ = code.call(grow),
                    Instr::MemoryCopy(_) | Instr::MemoryFill(_) => self.in_bulk(code, instruction),
                    Instr::GlobalSet(set) if set.global == self.stack_pointer => {
                        code.instr(instruction).global_get(self.stack_pointer);
                        trap_if(code.global_get(self.stack_floor).binop(BinaryOp::I32LtS));
                    }
                    _ => self.with_one_nan(code, instruction),
                }
            }
        }
    }

    /// Takes from a counter the amount that `amount` puts on the stack.
    fn spend(
        &self,
        code: &mut InstrSeqBuilder<'_>,
        counter: GlobalId,
        amount: impl FnOnce(&mut InstrSeqBuilder<'_>),
    ) {
        amount(code.global_get(counter));
        code.binop(BinaryOp::I32Sub).local_tee(self.integer).global_set(counter);
        trap_if(code.local_get(self.integer).i32_const(0).binop(BinaryOp::I32LtS));
    }

    fn spend_one(&self, code: &mut InstrSeqBuilder<'_>, counter: GlobalId) {
        self.spend(code, counter, |code| _ = code.i32_const(1));
    }

    /// Hosts have stacks of different sizes, so the depth is held well below the smallest.
    fn nested(&self, code: &mut InstrSeqBuilder<'_>, call: Instr) {
        self.spend_one(code, self.work);
        self.spend_one(code, self.depth);
        code.instr(call);
        code.global_get(self.depth).i32_const(1).binop(BinaryOp::I32Add).global_set(self.depth);
    }

    fn in_bulk(&self, code: &mut InstrSeqBuilder<'_>, instruction: Instr) {
        self.spend(code.local_tee(self.length), self.work, |code| {
            code.local_get(self.length).i32_const(BYTES_PER_UNIT_BITS).binop(BinaryOp::I32ShrU);
        });
        code.instr(instruction);
    }

    /// The bits of a NaN are the one result that wasm leaves to the processor.
    fn with_one_nan(&self, code: &mut InstrSeqBuilder<'_>, instruction: Instr) {
        let result = arithmetic_float(&instruction);
        code.instr(instruction);
        let (local, nan, equals) = match result {
            Some(ValType::F32) => {
                (self.single, Value::F32(f32::from_bits(0x7fc0 << 16)), BinaryOp::F32Eq)
            }
            Some(_) => (self.double, Value::F64(f64::from_bits(0x7ff8 << 48)), BinaryOp::F64Eq),
            None => return,
        };
        code.local_tee(local).const_(nan);
        code.local_get(local).local_get(local).binop(equals).select(None);
    }

    /// What takes the place of `memory.grow`. The pages that it gives are zeroed, like new ones.
    fn add_grow(&self, module: &mut Module) -> FunctionId {
        let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[ValType::I32]);
        let [more, lacking] = [(); 2].map(|()| module.locals.add(ValType::I32));
        let code = &mut builder.func_body();
        self.spend(code, self.spare_pages, |code| _ = code.local_get(more));

        code.global_get(self.pages).local_get(more).binop(BinaryOp::I32Add);
        code.memory_size(self.memory).binop(BinaryOp::I32Sub).local_tee(lacking);
        let really_grow = |code: &mut InstrSeqBuilder<'_>| {
            code.local_get(lacking).memory_grow(self.memory);
            trap_if(code.i32_const(0).binop(BinaryOp::I32LtS));
        };
        code.i32_const(0).binop(BinaryOp::I32GtS).if_else(None, really_grow, |_| {});

        code.global_get(self.pages).i32_const(PAGE_BITS).binop(BinaryOp::I32Shl).i32_const(0);
        code.local_get(more).i32_const(PAGE_BITS).binop(BinaryOp::I32Shl);
        self.in_bulk(code, ir::MemoryFill { memory: self.memory }.into());

        code.global_get(self.pages);
        code.global_get(self.pages).local_get(more).binop(BinaryOp::I32Add).global_set(self.pages);
        let grow = builder.finish(vec![more], &mut module.funcs);
        module.exports.add("grow", grow);
        grow
    }
}

fn trap_if(code: &mut InstrSeqBuilder<'_>) {
    code.if_else(None, |then| _ = then.unreachable(), |_| {});
}

/// The type of an instruction's result, if that is a float which it works out.
fn arithmetic_float(instruction: &Instr) -> Option<ValType> {
    use {BinaryOp::*, UnaryOp::*};
    match instruction {
        Instr::Binop(ir::Binop { op: F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max })
        | Instr::Unop(ir::Unop {
            op: F32Sqrt | F32Ceil | F32Floor | F32Trunc | F32Nearest | F32DemoteF64,
        }) => Some(ValType::F32),
        Instr::Binop(ir::Binop { op: F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max })
        | Instr::Unop(ir::Unop {
            op: F64Sqrt | F64Ceil | F64Floor | F64Trunc | F64Nearest | F64PromoteF32,
        }) => Some(ValType::F64),
        _ => None,
    }
}

#[derive(Default)]
struct Contents {
    blocks: Vec<InstrSeqId>,
    loops: BTreeSet<InstrSeqId>,
    callees: BTreeSet<FunctionId>,
}

impl Contents {
    fn of(function: &LocalFunction) -> Self {
        let mut contents = Self::default();
        ir::dfs_in_order(&mut contents, function, function.entry_block());
        contents
    }
}

impl<'a> ir::Visitor<'a> for Contents {
    fn start_instr_seq(&mut self, block: &'a ir::InstrSeq) {
        self.blocks.push(block.id());
    }

    fn visit_loop(&mut self, found: &ir::Loop) {
        self.loops.insert(found.seq);
    }

    fn visit_call(&mut self, call: &ir::Call) {
        self.callees.insert(call.func);
    }
}

/// Pairs of a caller and a callee, of which every cycle of direct calls has at least one. They are
/// the edges that lead back in a depth-first search.
fn recursive_calls(module: &Module) -> BTreeSet<(FunctionId, FunctionId)> {
    fn search(
        caller: FunctionId,
        unseen: &mut BTreeMap<FunctionId, BTreeSet<FunctionId>>,
        path: &mut Vec<FunctionId>,
        found: &mut BTreeSet<(FunctionId, FunctionId)>,
    ) {
        path.push(caller);
        for callee in unseen.remove(&caller).into_iter().flatten() {
            if path.contains(&callee) {
                found.insert((caller, callee));
            } else {
                search(callee, unseen, path, found);
            }
        }
        path.pop();
    }
    let callees = |(id, function)| (id, Contents::of(function).callees);
    let mut unseen = BTreeMap::from_iter(module.funcs.iter_local().map(callees));
    let mut found = BTreeSet::new();
    while let Some(&first) = unseen.keys().next() {
        search(first, &mut unseen, &mut Vec::new(), &mut found);
    }
    found
}

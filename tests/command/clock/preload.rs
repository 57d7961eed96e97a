//! A library for `LD_PRELOAD` that sets the time of day to `CLOCK_SECONDS`, counted from 1970.
//! It is no module of the tests: `clock.rs` compiles it by itself.

use std::ffi::{c_char, c_int, c_long, c_void};

const CLOCK_REALTIME: c_int = 0;
const RTLD_NEXT: *mut c_void = -1_isize as _;

type GetTime = unsafe extern "C" fn(c_int, *mut c_long) -> c_int;

unsafe extern "C" {
    fn dlsym(handle: *mut c_void, name: *const c_char) -> GetTime;
}

/// # Safety
/// `time` points to a `timespec`, whose first member is the seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clock_gettime(clock: c_int, time: *mut c_long) -> c_int {
    let status = unsafe { dlsym(RTLD_NEXT, c"clock_gettime".as_ptr())(clock, time) };
    if clock == CLOCK_REALTIME
        && let Some(seconds) = std::env::var("CLOCK_SECONDS").ok().and_then(|it| it.parse().ok())
    {
        unsafe { *time = seconds };
    }
    status
}

//! The module's imports.

use std::ffi::c_void;

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "gunheat_v1")]
unsafe extern "C" {
    pub fn attach(block: *mut c_void);
    pub fn exchange();
    pub fn guard(routine: *mut c_void) -> i32;
    pub fn unwind() -> !;
}

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    pub fn random_get(bytes: *mut u8, length: usize) -> i32;
    #[cfg(gunheat_unstable)]
    pub fn fd_write(fd: i32, pieces: *const [usize; 2], count: usize, written: *mut usize) -> i32;
}

#[cfg(not(target_family = "wasm"))]
pub use elsewhere::*;

/// Outside the sandbox the crate still compiles, for editors and for tests of a bot's own logic.
#[cfg(not(target_family = "wasm"))]
mod elsewhere {
    use super::c_void;

    pub unsafe fn attach(_block: *mut c_void) {}

    pub unsafe fn exchange() {
        unsafe { unwind() }
    }

    pub unsafe fn guard(_routine: *mut c_void) -> i32 {
        unsafe { unwind() }
    }

    pub unsafe fn random_get(_bytes: *mut u8, _length: usize) -> i32 {
        unsafe { unwind() }
    }

    pub unsafe fn unwind() -> ! {
        panic!("a bot runs only inside gunheat: try gunheat fight . sample/walls")
    }
}

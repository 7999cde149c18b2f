//! Standard output goes nowhere on this target, so it is captured, as it is for a test, and passed
//! on to the bot's log. That takes an unstable call, which only gunheat's own builder turns on.

#[cfg(gunheat_print)]
static PRINTED: std::sync::LazyLock<std::sync::Arc<std::sync::Mutex<Vec<u8>>>> =
    std::sync::LazyLock::new(Default::default);

pub fn capture() {
    #[cfg(gunheat_print)]
    std::io::set_output_capture(Some(PRINTED.clone()));
}

pub fn flush() {
    #[cfg(gunheat_print)]
    if let Ok(mut printed) = PRINTED.try_lock() {
        if !printed.is_empty() {
            unsafe { crate::host::fd_write(1, &[printed.as_ptr() as usize, printed.len()], 1, &mut 0) };
            printed.clear();
        }
    }
}

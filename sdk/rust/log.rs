//! Standard output goes nowhere on this target, so it is captured, as it is for a test, and passed
//! on to the bot's log. That takes an unstable call, which only gunheat's own builder turns on.

#[cfg(gunheat_unstable)]
static PRINTED: std::sync::LazyLock<std::sync::Arc<std::sync::Mutex<Vec<u8>>>> =
    std::sync::LazyLock::new(Default::default);

pub fn capture() {
    #[cfg(gunheat_unstable)]
    std::io::set_output_capture(Some(PRINTED.clone()));
}

pub fn flush() {
    #[cfg(gunheat_unstable)]
    if let Ok(mut printed) = PRINTED.try_lock() {
        if !printed.is_empty() {
            unsafe { crate::host::fd_write(1, &[printed.as_ptr() as usize, printed.len()], 1, &mut 0) };
            printed.clear();
        }
    }
}

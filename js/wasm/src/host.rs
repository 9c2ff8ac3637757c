//! Strings from JavaScript, and strings and bytes to it. Each is copied once.

use subtend::{Include, IncludedFile};

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Moves on to the next argument.
        pub safe fn next();
        /// The UTF-16 code units of it that have not been read.
        pub safe fn unread() -> usize;
        /// Writes as much of it as fits, in UTF-8, and returns the number of bytes.
        pub fn read(to: *mut u8, room: usize) -> usize;
        /// These two add a part to the answer, and return its position.
        pub safe fn text(from: *const u8, length: usize) -> u32;
        pub safe fn bytes(from: *const u8, length: usize) -> u32;
        /// Asks for the file that the last part describes. If there is one, its name and text are the next arguments.
        pub safe fn include() -> bool;
    }
}

/// The next argument.
pub fn receive() -> String {
    imports::next();
    let mut bytes = Vec::new();
    // Nearly every source is ASCII. A code unit of any other takes at most three bytes.
    for bytes_per_unit in [1, 3] {
        let (start, room) = (bytes.len(), imports::unread() * bytes_per_unit);
        if room > 0 {
            bytes.resize(start + room, 0);
            // SAFETY: the host writes at most `room` bytes, which `bytes` has from `start` on.
            let written = unsafe { imports::read(bytes[start..].as_mut_ptr(), room) };
            bytes.truncate(start + written);
        }
    }
    String::from_utf8(bytes).expect("`TextEncoder` writes UTF-8")
}

pub fn send_text(utf8: &[u8]) -> u32 {
    imports::text(utf8.as_ptr(), utf8.len())
}

pub fn send_bytes(bytes: &[u8]) -> u32 {
    imports::bytes(bytes.as_ptr(), bytes.len())
}

/// Asks the caller's `include` function.
pub fn include(Include { path, is_angled, includers, .. }: Include<'_>) -> Result<IncludedFile, String> {
    crate::reply::send(&serde_json::json!({"path": path, "angled": is_angled, "includers": includers}));
    let found = imports::include().then(|| IncludedFile { name: receive(), text: receive() });
    found.ok_or_else(|| "there is no such file".to_owned())
}

;; Writes 60 kB to stdout forever. Expect: log is capped, calls are charged.
(module
  (import "wasi_snapshot_preview1" "fd_write" (func $w (param i32 i32 i32 i32) (result i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\10\00\00\00\60\ea\00\00")
  (func (export "_start") (loop $l
    (drop (call $w (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))
    (br $l))))

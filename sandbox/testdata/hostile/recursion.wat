;; Unbounded recursion; address 0 counts frames. Expect: a trap at the same count everywhere.
(module
  (memory (export "memory") 1)
  (func $count (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1))))
  (func $f (export "_start") (call $count) (nop) (call $f)))

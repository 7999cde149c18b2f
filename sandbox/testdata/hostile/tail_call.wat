;; Loops by tail call. Expect: rejected.
(module (func $f (export "_start") (return_call $f))
  (memory (export "memory") 1))

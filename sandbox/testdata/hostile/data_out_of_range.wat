;; Places data outside its memory. Expect: rejected.
(module (memory (export "memory") 1) (data (i32.const 0x20000) "x") (func (export "_start")))

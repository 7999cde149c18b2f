;; Copies 8 MiB per instruction. Expect: pays by length before the copy runs.
(module (memory (export "memory") 256)
  (func (export "_start") (loop $l
    (memory.copy (i32.const 0) (i32.const 0x800000) (i32.const 0x800000))
    (br $l))))

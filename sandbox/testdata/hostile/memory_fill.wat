;; Fills 32 MiB per instruction. Expect: pays by length before the fill runs.
(module (memory (export "memory") 512)
  (func (export "_start") (loop $l
    (memory.fill (i32.const 0) (i32.const 1) (i32.const 0x2000000))
    (br $l))))

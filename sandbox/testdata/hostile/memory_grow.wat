;; Grows and touches memory forever. Expect: grow returns -1 at the cap.
(module (memory (export "memory") 1)
  (func (export "_start") (loop $l
    (drop (memory.grow (i32.const 16)))
    (i32.store (i32.sub (i32.shl (memory.size) (i32.const 16)) (i32.const 4)) (i32.const 1))
    (br $l))))

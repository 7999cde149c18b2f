;; Takes a page fault on every iteration. Expect: suspended every tick; the first ticks are slow.
(module (memory (export "memory") 512)
  (func (export "_start") (local $p i32) (loop $l
    (i32.store (local.tee $p (i32.and (i32.add (local.get $p) (i32.const 4096)) (i32.const 0x1ffffff))) (i32.const 1))
    (br $l))))

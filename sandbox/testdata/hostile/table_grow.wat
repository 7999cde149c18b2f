;; Grows a table, which the memory limit does not cover. Expect: rejected.
(module (table $t 1 funcref)
  (func (export "_start") (loop $l
    (drop (table.grow $t (ref.null func) (i32.const 0x40000000)))
    (br $l)))
  (memory (export "memory") 1))

;; Declares 4 GiB of memory. Expect: rejected.
(module (memory (export "memory") 65536) (func (export "_start")))

;; A zero-page maximum makes a naive mmap allocator fail. Expect: runs normally.
(module (memory (export "memory") 0 0) (func (export "_start")))

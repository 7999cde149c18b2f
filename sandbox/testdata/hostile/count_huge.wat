;; 15 bytes claiming 2^32-1 imports. Expect: rejected.
(assert_malformed (module binary "\00asm\01\00\00\00" "\02\05\ff\ff\ff\ff\0f") "over limit")
